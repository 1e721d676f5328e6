#include "charts/types/timeline/range-index.h"

#include <math.h>

#define MAX_LEVELS 256
/* A search reads the contiguous ends of the blocks first, which avoids most cache misses. */
#define RANGE_BLOCK_SIZE 16
/* Traces with a resolution of one microsecond let consecutive ranges overlap by that much. */
#define MAX_SIBLING_OVERLAP 1.5e-6
#define ROUNDING_ERROR 1e-10

typedef struct
{
  double end;
  guint row;
} Level;

static WgRangeRowType
get_row_type (WgValue range_type)
{
  static const char *const names[WG_N_ROW_TYPES] = { NULL, "python", "operator", "api" };

  for (WgRangeRowType type = 0; type < WG_N_ROW_TYPES; type++)
    if (g_strcmp0 (names[type], wg_value_to_text (range_type)) == 0)
      return type;
  return WG_ROW_ANNOTATIONS;
}

/* Returns the lowest of @levels in which @range overlaps no earlier range. */
static guint
find_free_level (const GArray *levels, WgTimeRange range)
{
  for (guint level = 0; level < levels->len; level++)
    {
      double end = g_array_index (levels, Level, level).end;
      gboolean is_nested = range.high <= end + ROUNDING_ERROR;

      if (end <= range.low + (is_nested ? ROUNDING_ERROR : MAX_SIBLING_OVERLAP))
        return level;
    }
  return levels->len;
}

/* @row has the thread and the type to which @levels belong. */
static void
add_record (WgRangeIndex *index, GArray *levels, WgRangeRow row, guint32 record)
{
  WgTimeRange range = wg_range_index_get_times (index, record);
  Level *level;

  row.level = find_free_level (levels, range);
  if (row.level == MAX_LEVELS || !isfinite (range.high) || range.high < range.low)
    {
      index->n_omitted++;
      return;
    }
  if (row.level == levels->len)
    {
      row.records = g_array_new (FALSE, FALSE, sizeof (guint32));
      row.block_ends = g_array_new (FALSE, FALSE, sizeof (double));
      g_array_append_vals (levels, &(Level){ .row = index->rows->len }, 1);
      g_array_append_val (index->rows, row);
    }
  level = &g_array_index (levels, Level, row.level);
  level->end = range.high;
  row = *wg_range_index_get_row (index, level->row);
  if (g_array_append_val (row.records, record)->len % RANGE_BLOCK_SIZE == 0)
    g_array_append_val (row.block_ends, range.high);
  index->full_range =
      (WgTimeRange){ MIN (index->full_range.low, range.low), MAX (index->full_range.high, range.high) };
}

static void
add_records (WgRangeIndex *index)
{
  const WgDimension *processes = wg_table_find_dimension (index->table, WG_DIMENSION_PROCESS);
  const WgDimension *threads = wg_table_find_dimension (index->table, WG_DIMENSION_THREAD);
  const WgDimension *types = wg_table_find_dimension (index->table, WG_DIMENSION_RANGE_TYPE);
  const double *gpu_times = wg_table_find_values (index->table, WG_METRIC_RANGE_GPU_DURATION);
  g_autoptr (WgTuples) thread_ids = wg_tuples_new (2), launching_threads = wg_tuples_new (2);
  g_autoptr (GPtrArray) levels = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint record = 0; record < index->table->n_records; record++)
    {
      WgValue id[] = { wg_dimension_get_value (processes, record), wg_dimension_get_value (threads, record) };
      WgRangeRow row = { id[0], id[1], get_row_type (wg_dimension_get_value (types, record)) };
      guint stack = wg_tuples_add (thread_ids, id) * WG_N_ROW_TYPES + row.type;

      while (levels->len <= stack)
        g_ptr_array_add (levels, g_array_new (FALSE, FALSE, sizeof (Level)));
      add_record (index, levels->pdata[stack], row, record);
      if (gpu_times != NULL && gpu_times[record] > 0)
        wg_tuples_add (launching_threads, id);
    }
  for (guint i = 0; i < index->rows->len; i++)
    {
      WgRangeRow *row = wg_range_index_get_row (index, i);

      row->launches_gpu_work =
          wg_tuples_find (launching_threads, (WgValue[]){ row->process, row->thread }) != WG_NOT_FOUND;
    }
}

/* The threads that launch GPU work come first. */
static int
compare_rows (gconstpointer a, gconstpointer b)
{
  const WgRangeRow *first = a, *second = b;

  if (first->launches_gpu_work != second->launches_gpu_work)
    return second->launches_gpu_work - first->launches_gpu_work;
  if (first->process != second->process)
    return wg_value_compare (first->process, second->process);
  if (first->thread != second->thread)
    return wg_value_compare (first->thread, second->thread);
  return first->type != second->type ? (int) first->type - (int) second->type
                                     : (int) first->level - (int) second->level;
}

WgRangeIndex *
wg_range_index_new (const WgTable *table)
{
  WgRangeIndex index = { table,
                         wg_table_find_values (table, WG_METRIC_RANGE_START),
                         wg_table_find_values (table, WG_METRIC_RANGE_DURATION),
                         wg_table_find_dimension (table, WG_DIMENSION_RANGE),
                         wg_table_find_dimension (table, WG_DIMENSION_PARENT_RECORD),
                         g_array_new (FALSE, FALSE, sizeof (WgRangeRow)),
                         g_new (guint32, table->n_records),
                         .full_range = { INFINITY, -INFINITY } };

  add_records (&index);
  g_array_sort (index.rows, compare_rows);
  memset (index.row_of_record, 0xff, table->n_records * sizeof (guint32));
  for (guint row = 0; row < index.rows->len; row++)
    {
      const GArray *records = wg_range_index_get_row (&index, row)->records;

      for (guint i = 0; i < records->len; i++)
        index.row_of_record[g_array_index (records, guint32, i)] = row;
    }
  return g_memdup2 (&index, sizeof index);
}

void
wg_range_index_free (WgRangeIndex *index)
{
  for (guint i = 0; i < index->rows->len; i++)
    {
      g_array_unref (wg_range_index_get_row (index, i)->records);
      g_array_unref (wg_range_index_get_row (index, i)->block_ends);
    }
  g_array_unref (index->rows);
  g_free (index->row_of_record);
  g_free (index);
}

/* Returns the first block of @row, @first or above, that ends after @time, or the number of full blocks. */
static guint
find_block (const WgRangeRow *row, guint first, double time)
{
  for (guint end = row->block_ends->len; first < end;)
    {
      guint middle = first + (end - first) / 2;

      if (g_array_index (row->block_ends, double, middle) <= time)
        first = middle + 1;
      else
        end = middle;
    }
  return first;
}

guint
wg_range_index_find (const WgRangeIndex *index, const WgRangeRow *row, guint first, double time)
{
  guint block_start = RANGE_BLOCK_SIZE * find_block (row, first / RANGE_BLOCK_SIZE, time);

  first = MAX (first, block_start);
  for (guint end = MIN (block_start + RANGE_BLOCK_SIZE, row->records->len); first < end;)
    {
      guint middle = first + (end - first) / 2;

      if (wg_range_index_get_times (index, g_array_index (row->records, guint32, middle)).high <= time)
        first = middle + 1;
      else
        end = middle;
    }
  return first;
}

guint
wg_range_index_get_parent (const WgRangeIndex *index, const WgDimension *parents, guint child)
{
  WgValue number = wg_dimension_get_value (parents, child);
  guint64 record = (guint64) wg_value_to_integer (number) - 1;

  /* A parent precedes its children, which excludes cycles. */
  return wg_value_is_integer (number)
                 && record < (parents == index->parents ? child : index->table->n_records)
             ? (guint) record
             : WG_NOT_FOUND;
}
