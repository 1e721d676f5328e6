/* Maps the cells of a row to dimensions and metrics by header name. */
#pragma once

#include "model/parse/batch/batch.h"

typedef enum
{
  WG_COLUMN_ROLE_NONE,    /* ignored, or parsed by the reader itself */
  WG_COLUMN_ROLE_TEXT,    /* a text dimension */
  WG_COLUMN_ROLE_INTEGER, /* an integer dimension */
  WG_COLUMN_ROLE_NUMBER,  /* a metric */
} WgColumnRole;

/* A known column of a format. An array of specs ends with an element whose headers is NULL; the role of that
 * element applies to all unknown columns, which keep their header names. */
typedef struct // NOLINT(clang-analyzer-optin.performance.Padding): positional initializers use this order
{
  const char *const *headers; /* compared with wg_header_matches() */
  const char *name;           /* canonical name; NULL keeps the header name */
  WgColumnRole role;
  const char *unit; /* default if the file specifies no unit, in the notation of the tool */
  gsize group;      /* adjacent columns with the same nonzero group are correlated and are read as one key */
} WgColumnSpec;

typedef struct WgColumnSchema WgColumnSchema;

/* Adds a slot to @builder for each column of @header. The unit comes from a bracketed suffix of the header
 * cell, or from @units, which may be NULL. */
WgColumnSchema *wg_column_schema_new (WgBuilder *builder, const WgColumnSpec *specs, const WgRow *header,
                                      const WgRow *units);
void wg_column_schema_free (WgColumnSchema *schema);

/* Moves a bracketed unit suffix from @header to @unit, as in "Duration (ns)" or "Duration [us]". Returns
 * FALSE if there is none. "Time(%)" is unchanged, because it is not a time. */
gboolean wg_header_extract_unit (WgSpan *header, gboolean is_binary, WgUnit *unit);

/* Returns the cell index of the column with the canonical @name, or -1. */
int wg_column_schema_find_column (const WgColumnSchema *schema, const char *name);
/* Returns the number of header cells, excluding trailing empty cells. */
guint wg_column_schema_count_columns (const WgColumnSchema *schema);

/* Fills the records of @batch. Cells beyond the end of a short row are missing values. */
gboolean wg_column_schema_read_batch (const WgColumnSchema *schema, WgBatch *batch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgColumnSchema, wg_column_schema_free)
