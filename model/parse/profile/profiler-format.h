/* Describes the output of one profiler: its table formats and the banner lines between its tables. */
#pragma once

#include "model/data/metric-definition.h"
#include "model/parse/batch/column-schema.h"
#include "model/parse/batch/parallel-parse.h"

typedef struct WgTableParser WgTableParser;

typedef enum
{
  WG_ROW_KIND_LAUNCH,  /* one row per launch or memory copy */
  WG_ROW_KIND_SUMMARY, /* one row per kernel */
} WgRowKind;

typedef enum
{
  WG_TABLE_FORMAT_SHORT_ROWS = 1 << 0, /* a row may end at any cell after its duration */
  WG_TABLE_FORMAT_UNITS_ROW = 1 << 1,  /* a units row may follow the header */
  WG_TABLE_FORMAT_SPACE_DELIMITED =
      1 << 2, /* in text format, only the last cell contains spaces, and a group label may come first */
  WG_TABLE_FORMAT_HEX_TIMESTAMPS = 1 << 3, /* timestamps are hexadecimal */
  WG_TABLE_FORMAT_LONG = 1 << 4,           /* one row per metric; the table is pivoted */
} WgTableFormatFlags;

/* A table format. The column specs named "first tick" and "last tick" are the start and end timestamps in
 * nanoseconds. */
typedef struct
{
  const char *name;                    /* as printed by `info`; NULL terminates an array */
  const char *const *required_columns; /* header cells that must be present, with or without a unit suffix */
  const WgColumnSpec *column_specs;    /* NULL for a table that contains no kernels */
  WgRowKind row_kind;
  WgTableFormatFlags flags;

  /* The following members may be NULL. */
  const char *const
      *excluded_columns; /* header cells that indicate another format with a missing required column */
  const char *const *unwritten_columns; /* header cells for which some versions write no cell in their rows */
  gboolean (*is_row) (WgSpan line);     /* replaces required_columns for a table without a header */
  void (*read_rows) (WgTableParser *parser); /* replaces wg_table_parser_read_rows() */
  WgParseResult (*read_row) (const WgTableParser *parser, WgBuilder *builder,
                             const WgRow *row); /* called after the column_specs are read */
  void (*finalize_table) (WgTable *table);
} WgTableFormat;

/* The state accumulated from the banner lines read so far. */
typedef struct
{
  guint execution_id;  /* incremented at each banner that indicates a new profiler start */
  const char *command; /* interned, or NULL */
  WgValue device;
  gboolean skip_tables; /* the following tables are redundant or contain no kernels */
} WgBannerState;

typedef struct
{
  const char *name; /* the format name of a file that contains no table */
  const WgTableFormat *table_formats;
  gboolean has_binary_prefixes; /* 1 KB is 1024 bytes */
  /* Returns TRUE, and updates @banner_state, if @line is a banner of this profiler. A banner ends a table.
   * May be NULL. */
  gboolean (*parse_banner) (WgSpan line, WgBannerState *banner_state);
  const char *no_kernels_hint; /* untranslated note for a file without kernels */
  WgDefineMetricFunc define_metric;
} WgProfilerFormat;

/* The column specs that the summary tables of all profilers share. @unit is the default unit of the time
 * columns. */
#define WG_SUMMARY_COLUMNS(unit)                                                                             \
  { WG_NAMES ("Time(%)", "Percentage"), NULL, WG_COLUMN_ROLE_NONE },                                         \
      { WG_NAMES ("Time", "Total Time", "TotalDurationNs"), "duration", WG_COLUMN_ROLE_NUMBER, unit },       \
      { WG_NAMES ("Calls", "Instances"), "launches", WG_COLUMN_ROLE_NUMBER },                                \
      { WG_NAMES ("Avg", "Average", "AverageNs"), "Avg", WG_COLUMN_ROLE_NUMBER, unit },                      \
      { WG_NAMES ("Med", "Median"), "Med", WG_COLUMN_ROLE_NUMBER, unit },                                    \
      { WG_NAMES ("Min", "Minimum", "MinNs"), "Min", WG_COLUMN_ROLE_NUMBER, unit },                          \
      { WG_NAMES ("Max", "Maximum", "MaxNs"), "Max", WG_COLUMN_ROLE_NUMBER, unit },                          \
      { WG_NAMES ("StdDev"), "StdDev", WG_COLUMN_ROLE_NUMBER, unit },                                        \
  {                                                                                                          \
    WG_NAMES ("Name", "Operation"), "symbol", WG_COLUMN_ROLE_TEXT                                            \
  }
