#include "model/query/scan.h"

#include "model/base/large-array.h"
#include "model/data/grouping.h"
#include "model/query/filter.h"
#include "model/query/rollup.h"

typedef struct
{
  WgScan *scan;
  const WgTable *table; /* the scanned table, or a rollup of it */
  const WgFilter *filter;
  const WgGrouping *grouping;
  WgScanFlags flags;
  guint32 *counts[WG_MAX_WORKERS];
  double *weights[WG_MAX_WORKERS];
} ScanJob;

static void
count_cells (guint worker, guint start, guint end, gpointer data)
{
  ScanJob *job = data;
  const double *record_weights =
      (job->flags & WG_SCAN_COUNTS) != 0 ? wg_table_get_weights (job->table) : NULL;
  gboolean matches_all = wg_filter_matches_all (job->filter);
  gboolean stores_records = (job->flags & WG_SCAN_RECORDS) != 0;
  guint32 *restrict counts = job->counts[worker] = wg_new0_large (guint32, job->grouping->n_cells);
  double *weights = job->weights[worker] =
      record_weights != NULL ? g_new0 (double, job->grouping->n_cells) : NULL;
  WgRowChunk chunk = { 0, stores_records ? g_new (guint32, end - start) : NULL,
                       stores_records ? g_new (guint32, end - start) : NULL };

  for (guint first = start; first < end; first += WG_BLOCK_SIZE)
    {
      guint32 local_records[WG_BLOCK_SIZE], local_cells[WG_BLOCK_SIZE];
      guint32 *records = stores_records ? chunk.records + chunk.length : local_records;
      guint32 *cells = stores_records ? chunk.groups + chunk.length : local_cells;
      guint count = MIN (WG_BLOCK_SIZE, end - first);

      if (!matches_all || stores_records || weights != NULL)
        count = wg_filter_select_records (job->filter, first, count, records);
      wg_grouping_compute_cells (job->grouping, first, matches_all ? NULL : records, count, cells);
      for (gsize i = 0; i < count; i++)
        counts[cells[i]]++;
      for (gsize i = 0; weights != NULL && i < count; i++)
        weights[cells[i]] += wg_get_record_weight (record_weights, records[i]);
      chunk.length += stores_records ? count : 0;
    }
  job->scan->chunks[worker] = chunk;
}

/* Adds the counts of the other workers to those of the first. Returns the number of non-empty cells. */
static guint
merge_counts (const ScanJob *job)
{
  const guint n_cells = job->grouping->n_cells;
  guint32 *restrict counts = job->counts[0];
  guint n_used_cells = 0;

  for (guint worker = 1; worker < job->scan->n_chunks; worker++)
    {
      for (gsize cell = 0; cell < n_cells; cell++)
        counts[cell] += job->counts[worker][cell];
      for (gsize cell = 0; job->weights[0] != NULL && cell < n_cells; cell++)
        job->weights[0][cell] += job->weights[worker][cell];
    }
  for (gsize cell = 0; cell < n_cells; cell++)
    n_used_cells += counts[cell] != 0;
  return n_used_cells;
}

/* Assigns a group to each non-empty cell, and overwrites the first worker's count for that cell with the
 * group index. */
static void
assign_cell_groups (ScanJob *job, guint width, WgTuples *groups)
{
  gboolean by_severity = (job->flags & WG_SCAN_SEVERITIES) != 0;
  /* Cells have distinct values, so an empty @groups needs no lookups. */
  gboolean are_groups_new = groups->length == 0 && !by_severity;
  guint n_used_cells = merge_counts (job), n_new_groups = 0;

  if (are_groups_new)
    wg_tuples_append (groups, n_used_cells);
  if ((job->flags & WG_SCAN_COUNTS) != 0)
    job->scan->counts = wg_new_large (WgGroupCount, n_used_cells);
  for (guint cell = 0; cell < job->grouping->n_cells; cell++)
    {
      WgValue tuple[WG_MAX_TUPLE_WIDTH];
      guint32 n_records = job->counts[0][cell], group;
      double weight;

      if (n_records == 0)
        continue;
      wg_grouping_get_values (job->grouping, cell,
                              are_groups_new ? (WgValue *) wg_tuples_get (groups, n_new_groups) : tuple);
      job->counts[0][cell] = group = are_groups_new ? n_new_groups++ : wg_tuples_add (groups, tuple);
      if (job->scan->counts == NULL)
        continue;
      weight = job->weights[0] != NULL ? job->weights[0][cell] : n_records;
      job->scan->counts[job->scan->n_counts++] =
          (WgGroupCount){ group, by_severity ? wg_severity_from_value (tuple[width]) : WG_SEVERITY_OTHER,
                          job->table == job->scan->table ? n_records : weight, weight };
    }
}

/* Inserts in reverse order, so that the first column with a name or alias takes precedence. */
static GHashTable *
index_columns (const WgTable *table)
{
  GHashTable *columns_by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = table->columns->len; i-- > 0;)
    {
      WgColumn *column = wg_table_get_column (table, i);

      g_hash_table_insert (columns_by_name, (gpointer) column->metric.name, column);
      if (column->metric.alias != NULL)
        g_hash_table_insert (columns_by_name, (gpointer) column->metric.alias, column);
    }
  return columns_by_name;
}

const WgColumn *
wg_scan_find_column (const WgScan *scan, const char *name)
{
  return scan->columns_by_name != NULL ? g_hash_table_lookup (scan->columns_by_name, name)
                                       : wg_table_find_column (scan->table, name);
}

WgScan *
wg_scan_table (const WgTable *table, const char *const *group_by, const WgSelection *where, WgScanFlags flags,
               WgTuples *groups)
{
  WgScan *scan = g_new0 (WgScan, 1);
  g_autoptr (WgFilter) filter = NULL;
  g_autoptr (WgGrouping) grouping = NULL;
  const char *dimensions[WG_MAX_TUPLE_WIDTH + 1] = { NULL };
  ScanJob job = { scan, .flags = flags };

  scan->table = table;
  if ((flags & WG_SCAN_COLUMN_INDEX) != 0)
    scan->columns_by_name = index_columns (table);
  for (guint i = 0; i < groups->width; i++)
    dimensions[i] = group_by[i];
  if ((flags & WG_SCAN_SEVERITIES) != 0)
    dimensions[groups->width] = WG_DIMENSION_SEVERITY;
  if ((flags & WG_SCAN_RECORDS) == 0)
    job.table = wg_table_get_rollup (table, dimensions, where);
  if (job.table == NULL)
    job.table = table;

  job.filter = filter = wg_filter_new (job.table, where);
  if (wg_filter_matches_none (filter) || table->n_records == 0)
    return scan;
  job.grouping = grouping = wg_grouping_new (job.table, dimensions);
  scan->n_chunks = wg_process_ranges_in_parallel (job.table->n_records, count_cells, &job);
  assign_cell_groups (&job, groups->width, groups);

  for (guint worker = 0; worker < scan->n_chunks; worker++)
    {
      WgRowChunk chunk = scan->chunks[worker];

      for (gsize i = 0; i < chunk.length; i++)
        chunk.groups[i] = job.counts[0][chunk.groups[i]];
    }
  for (guint worker = 0; worker < scan->n_chunks; worker++)
    {
      g_free (job.counts[worker]);
      g_free (job.weights[worker]);
    }
  return scan;
}

void
wg_scan_free (WgScan *scan)
{
  for (guint i = 0; i < scan->n_chunks; i++)
    {
      g_free (scan->chunks[i].records);
      g_free (scan->chunks[i].groups);
    }
  g_free (scan->counts);
  g_clear_pointer (&scan->columns_by_name, g_hash_table_unref);
  g_free (scan);
}
