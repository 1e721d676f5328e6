#include "model/parse/pivot.h"

#include "model/base/input-limits.h"
#include "model/base/large-array.h"
#include "model/base/parallel.h"
#include "model/data/tuples.h"

/* The attributes that identify a metric, in the order in which they are appended to a duplicate name. */
enum
{
  NAME,
  UNIT,
  SECTION,
  ITEM,
  N_ATTRIBUTES
};

#define ATTRIBUTE_DIMENSIONS WG_PIVOT_METRIC, WG_PIVOT_UNIT, WG_PIVOT_SECTION, WG_PIVOT_ITEM
#define METRIC_INDEX "metric number"
#define KERNEL_INDEX "kernel number"

typedef struct
{
  guint first_row;
  gboolean is_seen, has_values, has_bounds, is_dropped;
  WgAggregation aggregation;
  double *arrays[WG_N_ARRAYS];
} PivotMetric;

typedef struct
{
  WgTable *rows;
  WgTuples *attributes; /* one tuple per metric */
  PivotMetric *metrics;
  GArray *metric_order; /* metric indices in order of first occurrence in the file */
  WgDimension metric_indices;
  WgColumn values;
  guint32 *record_indices;
  GArray *first_rows; /* indexed by record */
  WgDefineMetricFunc define_metric;
  const double *launches; /* indexed by record, or NULL */
} Pivot;

static WgValue
get_tuple_index (const WgValue *tuple, gpointer tuples)
{
  return wg_value_from_integer (wg_tuples_add (tuples, tuple));
}

static WgValue
derive_metric_index (const WgValue *attributes, gpointer tuples)
{
  WgUnit unit;

  if (attributes[NAME] == WG_VALUE_MISSING)
    return WG_VALUE_MISSING;
  wg_unit_parse (wg_span_from_text (wg_value_to_text (attributes[UNIT])), FALSE, &unit);
  return get_tuple_index (
      (WgValue[]){ attributes[NAME], wg_value_from_text (unit.base), attributes[SECTION], attributes[ITEM] },
      tuples);
}

static gboolean
is_kernel_dimension (const WgDimension *dimension)
{
  return !g_strv_contains (WG_NAMES (ATTRIBUTE_DIMENSIONS, WG_PIVOT_DESCRIPTION, METRIC_INDEX, KERNEL_INDEX),
                           dimension->name);
}

/* Adds the dimension KERNEL_INDEX to @rows. Returns the number of distinct kernels. A tuple has a limited
 * width, so each pass refines the index of the previous pass with further dimensions. */
static guint
add_kernel_indices (WgTable *rows)
{
  guint n_dimensions = rows->dimensions->len, next = 0, n_kernels;

  do
    {
      const char *names[WG_MAX_TUPLE_WIDTH] = { KERNEL_INDEX };
      g_autoptr (WgTuples) kernels = NULL;
      guint count = 1;

      for (; next < n_dimensions && count + 1 < WG_MAX_TUPLE_WIDTH; next++)
        if (is_kernel_dimension (wg_table_get_dimension (rows, next)))
          names[count++] = wg_table_get_dimension (rows, next)->name;
      kernels = wg_tuples_new (count);
      wg_table_derive_dimension (rows, KERNEL_INDEX, names, get_tuple_index, kernels);
      n_kernels = kernels->length;
    }
  while (next < n_dimensions);
  return n_kernels;
}

static inline gboolean
has_bounds (const WgColumn *values, guint row)
{
  return values->minima != NULL && !isnan (values->minima[row]);
}

static void
register_metric_row (Pivot *pivot, guint metric_index, guint row)
{
  PivotMetric *metric = &pivot->metrics[metric_index];

  if (!metric->is_seen)
    {
      *metric = (PivotMetric){ row, TRUE };
      g_array_append_val (pivot->metric_order, metric_index);
    }
  metric->has_values |= !isnan (pivot->values.values[row]);
  metric->has_bounds |= has_bounds (&pivot->values, row);
}

static gboolean
check_size (const Pivot *pivot)
{
  return pivot->attributes->length <= WG_MAX_COLUMNS
         && (guint64) pivot->first_rows->len * pivot->attributes->length <= WG_MAX_VALUES;
}

static void
assign_records (Pivot *pivot)
{
  g_autofree guint32 *latest_records =
      g_new0 (guint32, add_kernel_indices (pivot->rows)); /* 1-based; 0 for none */
  const WgDimension *kernels = wg_table_find_dimension (pivot->rows, KERNEL_INDEX);
  gsize n_words = pivot->attributes->length / 64 + 1;
  g_autoptr (GArray) assigned_metrics =
      g_array_new (FALSE, TRUE, n_words * sizeof (guint64)); /* one bit per record and metric */

  for (guint row = 0; row < pivot->rows->n_records; row++)
    {
      WgValue metric = wg_dimension_get_value (&pivot->metric_indices, row);
      guint32 *record = &latest_records[wg_value_to_integer (wg_dimension_get_value (kernels, row))];
      guint metric_index = wg_value_to_integer (metric);
      guint64 bit = (guint64) 1 << metric_index % 64;

      if (metric == WG_VALUE_MISSING)
        continue;
      if (*record == 0
          || (((guint64 *) assigned_metrics->data)[(*record - 1) * n_words + metric_index / 64] & bit) != 0)
        {
          *record = g_array_append_val (pivot->first_rows, row)->len;
          if (!check_size (pivot))
            return;
          g_array_set_size (assigned_metrics, *record);
        }
      ((guint64 *) assigned_metrics->data)[(*record - 1) * n_words + metric_index / 64] |= bit;
      pivot->record_indices[row] = *record - 1;
      register_metric_row (pivot, metric_index, row);
    }
}

/* Returns TRUE if another metric equals metric @metric_index in the attributes before @attribute and differs
 * in @attribute. */
static gboolean
has_duplicate_name (const Pivot *pivot, guint metric_index, guint attribute)
{
  const WgValue *attributes = wg_tuples_get (pivot->attributes, metric_index);

  for (guint i = 0; i < pivot->attributes->length; i++)
    {
      const WgValue *other = wg_tuples_get (pivot->attributes, i);

      if (other[attribute] != attributes[attribute]
          && memcmp (other, attributes, attribute * sizeof *attributes) == 0 && pivot->metrics[i].is_seen
          && !pivot->metrics[i].is_dropped)
        return TRUE;
    }
  return FALSE;
}

static char *
build_metric_name (const Pivot *pivot, guint metric_index)
{
  const WgValue *attributes = wg_tuples_get (pivot->attributes, metric_index);
  GString *name = g_string_new (wg_value_to_text (attributes[NAME]));

  for (guint attribute = UNIT; attribute < N_ATTRIBUTES; attribute++)
    if (attributes[attribute] != WG_VALUE_MISSING && has_duplicate_name (pivot, metric_index, attribute))
      g_string_append_printf (name, " (%s)", wg_value_to_text (attributes[attribute]));
  return g_string_free (name, FALSE);
}

static double *
add_array (WgTable *table)
{
  double *array = wg_table_take_block (table, g_new (double, MAX (table->n_records, 1)));

  for (guint i = 0; i < table->n_records; i++)
    array[i] = NAN;
  return array;
}

static void
add_metric (Pivot *pivot, guint metric_index, WgTable *table)
{
  const WgValue *attributes = wg_tuples_get (pivot->attributes, metric_index);
  PivotMetric *metric = &pivot->metrics[metric_index];
  WgValue description =
      wg_dimension_get_value (wg_table_find_dimension (pivot->rows, WG_PIVOT_DESCRIPTION), metric->first_row);
  g_autofree char *name = build_metric_name (pivot, metric_index);
  const char *unit = wg_value_to_text (attributes[UNIT]);

  metric->aggregation = pivot->define_metric (wg_value_to_text (attributes[NAME]), unit).aggregation;
  for (guint i = 0; i < (metric->has_bounds ? WG_N_ARRAYS : 1); i++)
    metric->arrays[i] = add_array (table);
  wg_table_set_column (
      table,
      (WgColumn){ { name, NULL, unit, description != WG_VALUE_MISSING ? wg_value_to_text (description) : NULL,
                    .aggregation = metric->aggregation },
                  metric->arrays[WG_ARRAY_VALUES],
                  metric->arrays[WG_ARRAY_MINIMA],
                  metric->arrays[WG_ARRAY_MAXIMA] });
}

static void
add_metrics (Pivot *pivot, WgTable *table)
{
  /* A marker such as <OVERFLOW> has no unit, but it is not a separate metric. */
  for (guint i = 0; i < pivot->attributes->length; i++)
    pivot->metrics[i].is_dropped = !pivot->metrics[i].has_values && has_duplicate_name (pivot, i, UNIT);
  for (guint i = 0; i < pivot->metric_order->len; i++)
    if (!pivot->metrics[g_array_index (pivot->metric_order, guint, i)].is_dropped)
      add_metric (pivot, g_array_index (pivot->metric_order, guint, i), table);
}

/* No two rows have the same record and metric, so workers can process row ranges concurrently. */
static void
fill_metrics (guint worker, guint start, guint end, gpointer data)
{
  const Pivot *pivot = data;
  const double *launches = pivot->launches;
  const double *totals = wg_table_find_values (pivot->rows, WG_PIVOT_TOTAL);
  const WgColumn *values = &pivot->values;

  for (guint row = start; row < end; row++)
    {
      WgValue metric_index = wg_dimension_get_value (&pivot->metric_indices, row);
      const PivotMetric *metric = &pivot->metrics[wg_value_to_integer (metric_index)];
      double value = values->values[row];
      guint record;

      if (metric_index == WG_VALUE_MISSING || metric->arrays[WG_ARRAY_VALUES] == NULL)
        continue;
      record = pivot->record_indices[row];
      if (metric->has_bounds)
        {
          metric->arrays[WG_ARRAY_MINIMA][record] = has_bounds (values, row) ? values->minima[row] : value;
          metric->arrays[WG_ARRAY_MAXIMA][record] = has_bounds (values, row) ? values->maxima[row] : value;
        }
      if (metric->aggregation == WG_AGGREGATION_SUM && launches != NULL)
        value = totals != NULL && !isnan (totals[row]) ? totals[row] : value * launches[record];
      metric->arrays[WG_ARRAY_VALUES][record] = value;
    }
}

static void
copy_launch_counts (const WgDimension *dimension, const guint *first_rows, WgTable *table)
{
  double *launches = add_array (table);

  for (guint i = 0; i < table->n_records; i++)
    {
      WgValue count = wg_dimension_get_value (dimension, first_rows[i]);

      launches[i] = wg_value_is_integer (count) ? (double) wg_value_to_integer (count) : 1;
    }
  wg_table_set_column (table,
                       (WgColumn){ { WG_METRIC_LAUNCHES, .aggregation = WG_AGGREGATION_SUM }, launches });
}

static void
copy_dimension (const WgDimension *dimension, const guint *first_rows, WgTable *table)
{
  g_autofree guint32 *codes = g_new (guint32, table->n_records);
  g_autoptr (WgTuples) values = wg_tuples_new (1);
  WgKey key;

  for (guint i = 0; i < table->n_records; i++)
    codes[i] = wg_tuples_add (values, (WgValue[]){ wg_dimension_get_value (dimension, first_rows[i]) });
  key = wg_table_pack_key (table, codes, values->length);
  wg_table_set_dimension (
      table,
      (WgDimension){ dimension->name, key, wg_table_take_block (table, g_steal_pointer (&values->values)) });
}

static void
copy_column (const WgColumn *column, const guint *first_rows, WgTable *table)
{
  double *values = add_array (table);

  for (guint i = 0; i < table->n_records; i++)
    values[i] = column->values[first_rows[i]];
  wg_table_set_column (table, (WgColumn){ column->metric, values });
}

static WgTable *
build_table (Pivot *pivot)
{
  const WgTable *rows = pivot->rows;
  const guint *first_rows = (const guint *) pivot->first_rows->data;
  WgTable *table = wg_table_new (rows->schema, pivot->first_rows->len);

  for (guint i = 0; i < rows->dimensions->len; i++)
    if (g_str_equal (wg_table_get_dimension (rows, i)->name, WG_METRIC_LAUNCHES))
      copy_launch_counts (wg_table_get_dimension (rows, i), first_rows, table);
    else if (is_kernel_dimension (wg_table_get_dimension (rows, i)))
      copy_dimension (wg_table_get_dimension (rows, i), first_rows, table);
  for (guint i = 0; i < rows->columns->len; i++)
    if (!g_strv_contains (WG_NAMES (WG_PIVOT_VALUE, WG_PIVOT_TOTAL),
                          wg_table_get_column (rows, i)->metric.name))
      copy_column (wg_table_get_column (rows, i), first_rows, table);
  add_metrics (pivot, table);
  pivot->launches = wg_table_get_weights (table);
  wg_process_ranges_in_parallel (rows->n_records, fill_metrics, pivot);
  return table;
}

WgTable *
wg_pivot_table (WgReadContext *context, WgBuilder *builder, WgDefineMetricFunc define_metric)
{
  g_autoptr (WgTable) rows = NULL;
  g_autoptr (WgTuples) attributes = wg_tuples_new (N_ATTRIBUTES);
  g_autoptr (GArray) metric_order = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) first_rows = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree guint32 *record_indices = wg_new_large (guint32, builder->n_records);
  g_autofree PivotMetric *metrics = NULL;
  Pivot pivot;

  wg_builder_add_metric (builder, (WgMetric){ WG_PIVOT_VALUE });
  rows = wg_builder_finish (builder);
  wg_table_derive_dimension (rows, METRIC_INDEX, WG_NAMES (ATTRIBUTE_DIMENSIONS), derive_metric_index,
                             attributes);
  metrics = g_new0 (PivotMetric, attributes->length + 1);
  pivot = (Pivot){ rows,
                   attributes,
                   metrics,
                   metric_order,
                   *wg_table_find_dimension (rows, METRIC_INDEX),
                   *wg_table_find_column (rows, WG_PIVOT_VALUE),
                   record_indices,
                   first_rows,
                   define_metric };

  if (check_size (&pivot))
    assign_records (&pivot);
  return wg_read_context_check_counts (context, first_rows->len, attributes->length) && first_rows->len > 0
             ? build_table (&pivot)
             : wg_table_new (rows->schema, 0);
}

void
wg_add_entry_dimension (WgTable *table)
{
  const WgDimension *symbols = wg_table_find_dimension (table, WG_DIMENSION_SYMBOL);
  const WgDimension *devices = wg_table_find_dimension (table, WG_DIMENSION_DEVICE);
  g_autoptr (WgTuples) kernels = wg_tuples_new (2);
  g_autofree guint32 *codes = g_new (guint32, table->n_records);
  g_autofree guint *counts = g_new0 (guint, table->n_records);
  WgValue *names = wg_table_take_block (table, g_new (WgValue, table->n_records));
  WgValue *entries = wg_table_take_block (table, g_new (WgValue, table->n_records));
  WgKey key;

  for (guint i = 0; i < table->n_records; i++)
    {
      names[i] = wg_dimension_get_value (symbols, i);
      codes[i] = wg_tuples_add (kernels, (WgValue[]){ names[i], wg_dimension_get_value (devices, i) });
      entries[i] = wg_value_from_integer (++counts[codes[i]]);
    }
  if (kernels->length == table->n_records)
    return;

  for (guint i = 0; i < table->n_records; i++)
    {
      if (counts[codes[i]] == 1)
        entries[i] = WG_VALUE_MISSING;
      codes[i] = i;
    }
  key = wg_table_pack_key (table, codes, table->n_records);
  wg_table_set_dimension (table, (WgDimension){ WG_DIMENSION_SYMBOL, key, names });
  wg_table_set_dimension (table, (WgDimension){ WG_DIMENSION_ENTRY, key, entries });
}
