/* Completes the fields of a user's table after its rows are parsed. */
#pragma once

#include "model/parse/mapping/table-columns.h"
#include "model/parse/read-context.h"

/* A column that is not ignored. While the rows are parsed, a numeric column has a metric with its numbers and
 * a dimension of the same name with its other cells. */
typedef struct
{
  const char *name; /* interned */
  guint cell;
  WgFieldRole role;
  WgFieldType type;
  guint dimension_slot, metric_slot;
  guint text_slot; /* of the dimension with the cells, if the type can have versions */
} WgTableField;

/* Removes total rows, and makes the numbers of each of @fields (WgTableField) values of its dimension. Takes
 * ownership of @table. */
WgTable *wg_table_finish_fields (WgReadContext *context, WgTable *table, const GArray *fields);
