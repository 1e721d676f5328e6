/* One pass over a table that finds the selected records and the group of each. */
#pragma once

#include "model/base/parallel.h"
#include "model/data/selection.h"
#include "model/gpu/outcome.h"

/* The record count and weight of one severity in one group. */
typedef struct
{
  guint group;
  WgSeverity severity;
  double records, weight;
} WgGroupCount;

/* A chunk of the selected records, in table order. */
typedef struct
{
  guint length;
  guint32 *records;
  guint32 *groups;
} WgRowChunk;

typedef struct
{
  const WgTable *table;
  WgGroupCount *counts; /* only with WG_SCAN_COUNTS */
  guint n_counts;
  guint n_chunks;
  WgRowChunk chunks[WG_MAX_WORKERS];
  GHashTable *columns_by_name; /* only with WG_SCAN_COLUMN_INDEX */
} WgScan;

typedef enum
{
  WG_SCAN_SEVERITIES = 1 << 0,   /* split the counts by severity */
  WG_SCAN_RECORDS = 1 << 1,      /* store the selected records in chunks */
  WG_SCAN_COUNTS = 1 << 2,       /* store the count of each group */
  WG_SCAN_COLUMN_INDEX = 1 << 3, /* index the columns by name, for a query of many metrics */
} WgScanFlags;

/* Adds the groups found in @table to @groups. */
WgScan *wg_scan_table (const WgTable *table, const char *const *group_by, const WgSelection *where,
                       WgScanFlags flags, WgTuples *groups);
/* Like wg_table_find_column() on the table of @scan. */
const WgColumn *wg_scan_find_column (const WgScan *scan, const char *name);
void wg_scan_free (WgScan *scan);
