/* Functions shared by the Nsight Compute pages that list launches. */
#pragma once

#include "model/parse/profile/header.h"

/* The columns that identify a launch. All other columns are ignored. */
extern const WgColumnSpec wg_ncu_launch_columns[];

/* The required columns of the details page and the raw page. */
extern const WgTableFormat wg_ncu_table_formats[];

/* Returns TRUE if @header matches an element of wg_ncu_table_formats named @format_name. */
gboolean wg_ncu_header_has_format (const WgRow *header, const char *format_name);

/* Returns TRUE if @header names a column of wg_ncu_launch_columns, or another column that is not a metric. */
gboolean wg_ncu_is_launch_column (WgSpan header);

/* Returns TRUE if @cell, a launch ID or launch count, starts with a digit, which marks its row as a
 * record. */
gboolean wg_ncu_is_count (WgSpan cell);

/* Classifies a CSV @line that has fewer than @min_cells cells, or no number in its launch ID or launch count
 * cell. */
WgParseResult wg_ncu_classify_non_record_line (const WgReadContext *context, WgBuilder *builder, WgSpan line,
                                               guint min_cells);

/* Converts the duration, device, grid and block of @table to the standard names and formats. */
void wg_ncu_normalize_launches (WgTable *table);

/* Normalizes @table, and adds it as a new run. */
void wg_ncu_add_launches (WgReadContext *context, WgTable *table);
