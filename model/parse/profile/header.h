/* Detects the table headers and banner lines of profilers within other text. */
#pragma once

#include "model/parse/profile/profiler-format.h"

typedef struct
{
  const WgProfilerFormat *profiler;
  const WgTableFormat *format;
  char separator; /* 0 for a text table */
} WgHeaderMatch;

typedef struct
{
  const char *missing_column;
  guint n_known_columns; /* column specs found in the row; 0 unless exactly one required column is missing */
} WgPartialMatch;

/* Returns TRUE if @row has the required columns of @format, and none of its excluded columns. */
gboolean wg_table_format_matches (const WgTableFormat *format, const WgRow *row);

/* Returns TRUE, and fills @match, if @line begins a table of @profiler. */
gboolean wg_match_table_header (const WgProfilerFormat *profiler, WgSpan line, WgHeaderMatch *match);

/* Returns the best match of @line among the @table_formats of which it lacks exactly one required column, or
 * zeros. */
WgPartialMatch wg_match_partial_header (const WgTableFormat *table_formats, WgSpan line);

/* Returns TRUE, and updates @banner_state, if @line is a banner of @profiler. */
gboolean wg_parse_banner (const WgProfilerFormat *profiler, WgSpan line, WgBannerState *banner_state);

/* Returns TRUE if @line is a banner or the header of any table, of a known format or not. @row is @line split
 * into cells. */
gboolean wg_line_ends_table (const WgReadContext *context, WgSpan line, const WgRow *row);
