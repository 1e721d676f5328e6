#include "model/data/grouping.h"

#include "model/base/large-array.h"
#include "model/base/parallel.h"

/* With more cells than both this value and twice the record count, most cells would be empty. */
#define MIN_CELL_LIMIT 65536U
/* Tuples collected per batch of hash lookups. */
#define BATCH_SIZE 256U

/* The dimensions that share one key. */
typedef struct
{
  WgKey key;
  guint positions[WG_MAX_TUPLE_WIDTH]; /* indices of its dimensions in the grouping */
  WgTuples *distinct;
  guint32 *offsets; /* per code: tuple index times stride */
  guint stride;
  guint32 *owned_codes;
} Axis;

#define get_axis(grouping, i) (&g_array_index ((grouping)->axes, Axis, i))

static void
clear_axis (gpointer data)
{
  Axis *axis = data;

  wg_tuples_free (axis->distinct);
  g_free (axis->offsets);
  g_free (axis->owned_codes);
}

static void
add_key_axis (WgGrouping *grouping, const WgDimension **dimensions, guint first)
{
  Axis axis = { .key = dimensions[first]->key };
  const WgValue *columns[WG_MAX_TUPLE_WIDTH];
  gboolean is_distinct = FALSE;
  guint width = 0;

  for (guint i = first; i < grouping->width; i++)
    if (dimensions[i] != NULL && dimensions[i]->key.codes == axis.key.codes)
      {
        is_distinct |= dimensions[i]->is_distinct;
        axis.positions[width] = i;
        columns[width++] = dimensions[i]->values;
        dimensions[i] = NULL;
      }

  axis.distinct = wg_tuples_new (width);
  if (is_distinct)
    wg_tuples_append (axis.distinct, axis.key.n_codes);
  axis.offsets = wg_new_large (guint32, axis.key.n_codes);
  for (guint code = 0; code < axis.key.n_codes; code += BATCH_SIZE)
    {
      guint count = MIN (BATCH_SIZE, axis.key.n_codes - code);
      WgValue gathered[BATCH_SIZE * WG_MAX_TUPLE_WIDTH];
      WgValue *tuples = is_distinct ? (WgValue *) wg_tuples_get (axis.distinct, code) : gathered;

      for (guint i = 0; i < width; i++)
        for (guint j = 0; j < count; j++)
          tuples[j * width + i] = columns[i][code + j];
      for (guint j = 0; is_distinct && j < count; j++)
        axis.offsets[code + j] = code + j;
      if (!is_distinct)
        wg_tuples_add_all (axis.distinct, tuples, count, axis.offsets + code);
    }
  g_array_append_val (grouping->axes, axis);
}

/* Packs the tuple indices of the axes into as few values as possible, as mixed-radix numbers. Sets the value
 * and the multiplier of each axis, and returns the number of values. */
static guint
pack_axes (const WgGrouping *grouping, guint *value_indices, guint64 *multipliers)
{
  guint64 product = 1;
  guint width = 1;

  for (guint i = 0; i < grouping->axes->len; i++)
    {
      guint radix = MAX (get_axis (grouping, i)->distinct->length, 1);

      if (product > G_MAXINT64 / radix)
        {
          product = 1;
          width++;
        }
      value_indices[i] = width - 1;
      multipliers[i] = product;
      product *= radix;
    }
  return width;
}

/* Stores in @indices the index of each record's combination of axis tuples, and returns the first record of
 * each combination. */
static GArray *
index_combinations (const WgGrouping *grouping, guint32 *indices)
{
  guint value_indices[WG_MAX_TUPLE_WIDTH];
  guint64 multipliers[WG_MAX_TUPLE_WIDTH];
  guint width = pack_axes (grouping, value_indices, multipliers), n_records = grouping->table->n_records;
  g_autoptr (WgTuples) combinations = wg_tuples_new (width);
  GArray *first_records = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint first = 0; first < n_records; first += BATCH_SIZE)
    {
      guint count = MIN (BATCH_SIZE, n_records - first);
      WgValue tuples[BATCH_SIZE * WG_MAX_TUPLE_WIDTH];

      memset (tuples, 0, sizeof (WgValue) * count * width);
      for (guint i = 0; i < grouping->axes->len; i++)
        {
          const Axis *axis = get_axis (grouping, i);

          for (guint j = 0; j < count; j++)
            tuples[j * width + value_indices[i]] +=
                multipliers[i] * axis->offsets[wg_key_get_code (&axis->key, first + j)];
        }
      wg_tuples_add_all (combinations, tuples, count, indices + first);
      for (guint record = first; record < first + count; record++)
        if (indices[record] == first_records->len)
          g_array_append_val (first_records, record);
    }
  return first_records;
}

/* Replaces all axes with one, built by hashing every record: slower, but no cell is empty. If @by_ordinal,
 * each record is its own cell. */
static void
merge_axes (WgGrouping *grouping, const char *const *names, gboolean by_ordinal)
{
  const WgTable *table = grouping->table;
  Axis axis = { .distinct = wg_tuples_new (grouping->width),
                .owned_codes = g_new (guint32, table->n_records) };
  g_autoptr (GArray) first_records = !by_ordinal ? index_combinations (grouping, axis.owned_codes) : NULL;
  guint count = by_ordinal ? table->n_records : first_records->len;
  WgValue *tuples = wg_tuples_append (axis.distinct, count);

  for (guint i = 0; i < grouping->width; i++)
    {
      const WgDimension *dimension = wg_table_find_dimension (table, names[i]);
      gboolean is_ordinal = dimension == NULL && g_str_equal (names[i], WG_DIMENSION_RECORD);

      axis.positions[i] = i;
      for (gsize cell = 0; cell < count; cell++)
        {
          guint record = by_ordinal ? cell : g_array_index (first_records, guint, cell);

          tuples[cell * grouping->width + i] = is_ordinal
                                                   ? wg_value_from_integer (table->first_record + record)
                                                   : wg_dimension_get_value (dimension, record);
        }
    }

  axis.key = (WgKey){ axis.owned_codes, sizeof (guint32), count };
  axis.offsets = g_new (guint32, count);
  for (guint code = 0; code < count; code++)
    axis.offsets[code] = code;
  if (by_ordinal && count > 0)
    memcpy (axis.owned_codes, axis.offsets, count * sizeof (guint32));
  g_array_append_val (g_array_set_size (grouping->axes, 0), axis);
}

WgGrouping *
wg_grouping_new (const WgTable *table, const char *const *dimensions)
{
  WgGrouping *grouping = g_new0 (WgGrouping, 1);
  const WgDimension *pending[WG_MAX_TUPLE_WIDTH];
  gboolean by_ordinal = FALSE;
  double n_cells = 1;

  grouping->table = table;
  grouping->axes = g_array_new (FALSE, FALSE, sizeof (Axis));
  g_array_set_clear_func (grouping->axes, clear_axis);
  for (guint i = 0; dimensions[i] != NULL; i++, grouping->width++)
    {
      g_assert (i < WG_MAX_TUPLE_WIDTH);
      pending[i] = wg_table_find_dimension (table, dimensions[i]);
      by_ordinal |= pending[i] == NULL && g_str_equal (dimensions[i], WG_DIMENSION_RECORD);
    }

  for (guint i = 0; i < grouping->width && !by_ordinal; i++)
    if (pending[i] != NULL)
      {
        add_key_axis (grouping, pending, i);
        n_cells *= get_axis (grouping, grouping->axes->len - 1)->distinct->length;
      }
  if (by_ordinal || n_cells > MAX (MIN_CELL_LIMIT, 2.0 * table->n_records))
    merge_axes (grouping, dimensions, by_ordinal);

  grouping->n_cells = 1;
  for (guint i = grouping->axes->len; i-- > 0;)
    {
      Axis *axis = get_axis (grouping, i);

      axis->stride = grouping->n_cells;
      for (guint code = 0; code < axis->key.n_codes; code++)
        axis->offsets[code] *= axis->stride;
      grouping->n_cells *= axis->distinct->length;
    }
  return grouping;
}

void
wg_grouping_free (WgGrouping *grouping)
{
  g_array_unref (grouping->axes);
  g_free (grouping);
}

/* Inlined with a constant @width, so that each code width compiles to specialized loops. */
G_ALWAYS_INLINE static inline void
add_offsets (const Axis *axis, guint width, guint first, const guint32 *records, guint count,
             guint32 *restrict cells)
{
  const WgKey key = { axis->key.codes, width };
  const guint32 *restrict offsets = axis->offsets;

  if (records != NULL)
    {
#pragma GCC unroll 4
      for (gsize i = 0; i < count; i++)
        cells[i] += offsets[wg_key_get_code (&key, records[i])];
    }
  else
    {
#pragma GCC unroll 4
      for (gsize i = 0; i < count; i++)
        cells[i] += offsets[wg_key_get_code (&key, first + i)];
    }
}

void
wg_grouping_compute_cells (const WgGrouping *grouping, guint first, const guint32 *records, guint count,
                           guint32 *cells)
{
  memset (cells, 0, count * sizeof *cells);
  for (guint i = 0; i < grouping->axes->len; i++)
    {
      const Axis *axis = get_axis (grouping, i);

      if (axis->distinct->length == 1)
        continue;
      if (axis->key.width == 1)
        add_offsets (axis, 1, first, records, count, cells);
      else if (axis->key.width == 2)
        add_offsets (axis, 2, first, records, count, cells);
      else
        add_offsets (axis, 4, first, records, count, cells);
    }
}

void
wg_grouping_get_values (const WgGrouping *grouping, guint cell, WgValue *values)
{
  for (guint i = 0; i < grouping->width; i++)
    values[i] = WG_VALUE_MISSING;
  for (guint i = 0; i < grouping->axes->len; i++)
    {
      const Axis *axis = get_axis (grouping, i);
      const WgValue *tuple = wg_tuples_get (axis->distinct, cell / axis->stride);

      cell %= axis->stride;
      for (guint j = 0; j < axis->distinct->width; j++)
        values[axis->positions[j]] = tuple[j];
    }
}

typedef struct
{
  const WgGrouping *grouping;
  gboolean *is_used;
} UsedGroupScan;

static void
mark_used_cells (guint worker, guint start, guint end, gpointer data)
{
  const UsedGroupScan *scan = data;
  gboolean *is_used = scan->is_used;

  for (guint first = start; first < end; first += WG_BLOCK_SIZE)
    {
      guint count = MIN (WG_BLOCK_SIZE, end - first);
      guint32 cells[WG_BLOCK_SIZE];

      wg_grouping_compute_cells (scan->grouping, first, NULL, count, cells);
      for (gsize i = 0; i < count; i++)
        if (G_UNLIKELY (!g_atomic_int_get (&is_used[cells[i]])))
          g_atomic_int_set (&is_used[cells[i]], TRUE);
    }
}

gboolean *
wg_grouping_find_used_cells (const WgGrouping *grouping)
{
  UsedGroupScan scan = { grouping, g_new0 (gboolean, grouping->n_cells) };

  wg_process_ranges_in_parallel (grouping->n_cells == 1 ? MIN (grouping->table->n_records, 1)
                                                        : grouping->table->n_records,
                                 mark_used_cells, &scan);
  return scan.is_used;
}

WgTuples *
wg_table_list_distinct (const WgTable *table, const char *const *dimensions)
{
  g_autoptr (WgGrouping) grouping = wg_grouping_new (table, dimensions);
  g_autofree gboolean *is_used = wg_grouping_find_used_cells (grouping);
  WgTuples *distinct = wg_tuples_new (grouping->width);
  WgValue tuple[WG_MAX_TUPLE_WIDTH];

  for (guint cell = 0; cell < grouping->n_cells; cell++)
    if (is_used[cell])
      {
        wg_grouping_get_values (grouping, cell, tuple);
        wg_tuples_add (distinct, tuple);
      }
  return distinct;
}
