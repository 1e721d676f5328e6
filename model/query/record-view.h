/* A sortable view of the records of one schema that match a selection. */
#pragma once

#include "model/data/selection.h"
#include "model/query/cell.h"
#include "model/query/field-reader.h"

typedef struct WgRecordView WgRecordView;

/* @study and @fields must outlive the view, which is not thread-safe. Rows are initially in file order. */
WgRecordView *wg_record_view_new (const WgStudy *study, const WgTableSchema *schema, const GArray *fields,
                                  const WgSelection *where);
void wg_record_view_free (WgRecordView *view);

guint wg_record_view_get_row_count (const WgRecordView *view);
/* The cell is an integer or text for a dimension, and a real for a metric. */
WgSqlCell wg_record_view_get_cell (WgRecordView *view, guint row, guint field);

/* Stable sort by @field, with missing values last in both directions. It is fast for any row count, because
 * the position of a row is computed only when the row is read. */
void wg_record_view_sort (WgRecordView *view, guint field, gboolean is_descending);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgRecordView, wg_record_view_free)
