/* Parses one profiler table in CSV or text format, from its header to its last row. */
#pragma once

#include "model/parse/profile/header.h"
#include "model/parse/text/text-table.h"

/* The first timestamp read. It is subtracted from the others in integer arithmetic, because a double would
 * round them. */
typedef struct
{
  gsize is_set;
  guint64 timestamp;
} WgTimeOrigin;

#define WG_MAX_CUSTOM_CELLS 5

struct WgTableParser
{
  WgReadContext *context;
  const WgTableFormat *format;
  WgBuilder *builder;
  WgColumnSchema *schema; /* NULL if the table has no header */
  /* Cell indices and builder slots reserved for the callbacks of the table format. */
  int custom_cells[WG_MAX_CUSTOM_CELLS];
  guint custom_slots[WG_MAX_CUSTOM_CELLS];
  /* private */
  WgColumnBounds column_bounds;
  guint n_cells, min_cells;
  int symbol_cell, metric_cell, start_cell, end_cell; /* cell indices, or -1 */
  guint start_slot, duration_slot;
  WgTimeOrigin *time_origin;
};

/* Reads the table that begins with @line, which must be the last line read from @context. */
WgTable *wg_table_parser_read_table (WgReadContext *context, const WgHeaderMatch *match, WgSpan line);

void wg_table_parser_read_rows (WgTableParser *parser);

/* Splits @line into @row with the method of the table. In text format, the last of @max_cells cells contains
 * the remainder of @line. */
void wg_table_parser_split_row (const WgTableParser *parser, WgRow *row, WgSpan line, guint max_cells);

guint wg_row_count_numbers (const WgRow *row, const WgDialect *dialect);

/* Converts @timestamp, in nanoseconds, to seconds since the time origin. Returns NAN if @timestamp is 0. */
double wg_table_parser_get_start_time (const WgTableParser *parser, guint64 timestamp);
