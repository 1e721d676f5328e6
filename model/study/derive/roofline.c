/* Each precision gets a count of operations per launch. Its rate and intensity are formulas, so over several
 * launches they divide total operations by total time and total bytes. */
#include <math.h>

#include "model/study/derive/derive.h"

#define TENSOR_PREFIX "sm__ops_path_tensor_"
#define MAX_TENSOR_PATHS 256U
#define SM_FREQUENCY                                                                                         \
  "smsp__cycles_elapsed.avg.per_second", "sm__cycles_elapsed.avg.per_second",                                \
      "gpc__cycles_elapsed.avg.per_second"

typedef struct
{
  const char *name;
  char letter;                /* in the names of the instructions: fadd, fmul and ffma */
  guint n_lanes;              /* a half-precision instruction operates on two values */
  const char *flop_count;     /* the metric of profilers that count operations themselves */
  gboolean may_have_only_fma; /* some GPUs have no counters for the other instructions */
} Precision;

static const Precision precisions[] = {
  { "fp32", 'f', 1, "flop_count_sp" },
  { "fp64", 'd', 1, "flop_count_dp" },
  { "fp16", 'h', 2, "flop_count_hp", TRUE },
};

/* A tensor counter is named [op_OPERATION_]src_TYPES[_dst_TYPE][_sparsity_STATE]. It includes all values of
 * the parts that it omits. */
enum
{
  PART_OPERATION = 1,
  PART_SOURCES,
  PART_DESTINATION,
  PART_SPARSITY,
  N_PARTS
};

typedef struct
{
  char *parts[N_PARTS]; /* element 0 is the name of the counter */
  double *counts;
  const double *peaks; /* per cycle, or NULL */
} TensorPath;

static const double *
find_first_values (const WgTable *table, const char *const *names)
{
  const double *values = NULL;

  for (; *names != NULL && values == NULL; names++)
    values = wg_table_find_values (table, *names);
  return values;
}

static const double *
find_submetric (const WgTable *table, const char *counter, const char *suffix)
{
  g_autofree char *name = g_strconcat (counter, suffix, NULL);

  return wg_table_find_values (table, name);
}

/* Returns @factor × @a × @b for each record, or NULL if an array is NULL. */
static double *
multiply_values (const WgTable *table, double factor, const double *a, const double *b)
{
  double *products = a != NULL && b != NULL ? g_new (double, table->n_records) : NULL;

  for (guint i = 0; products != NULL && i < table->n_records; i++)
    products[i] = factor * a[i] * b[i];
  return products;
}

static double *
copy_values (const WgTable *table, const double *values)
{
  return g_memdup2 (values, table->n_records * sizeof *values);
}

/* Returns the total of @counter for each record, or NULL. */
static double *
count_events (const WgTable *table, const char *counter, const double *cycles)
{
  const double *totals = find_submetric (table, counter, ".sum");

  return totals != NULL
             ? copy_values (table, totals)
             : multiply_values (table, 1, find_submetric (table, counter, ".sum.per_cycle_elapsed"), cycles);
}

/* Takes ownership of @values, which may be NULL. */
static void
add_column (WgTable *table, const char *prefix, const char *suffix, WgMetric metric, double *values)
{
  g_autofree char *name = g_strconcat (prefix, suffix, NULL);

  metric.name = name;
  if (values != NULL)
    wg_table_take_block (table, values);
  if ((values != NULL || metric.formula != NULL) && wg_table_find_column (table, name) == NULL)
    wg_table_set_column (table, (WgColumn){ metric, values });
}

/* Takes ownership of @operations and @peak_rates. Either may be NULL. */
static void
add_columns (WgTable *table, const char *prefix, double *operations, double *peak_rates)
{
  g_autofree char *rate = g_strconcat (prefix, "_flops / " WG_METRIC_DURATION, NULL);
  g_autofree char *intensity = g_strconcat (prefix, "_flops / dram_bytes", NULL);

  add_column (table, prefix, "_peak_flop_rate",
              (WgMetric){ .unit = "FLOP/s", .aggregation = WG_AGGREGATION_TIME_WEIGHTED_MEAN }, peak_rates);
  if (operations == NULL)
    return;
  add_column (table, prefix, "_flops", (WgMetric){ .unit = "FLOP" }, operations);
  add_column (table, prefix, "_flop_rate",
              (WgMetric){ .unit = "FLOP/s", .formula = rate, .aggregation = WG_AGGREGATION_FORMULA }, NULL);
  add_column (table, prefix, "_intensity",
              (WgMetric){ .unit = "FLOP/B", .formula = intensity, .aggregation = WG_AGGREGATION_FORMULA },
              NULL);
}

static char *
format_counter_name (const char *unit, const Precision *precision, const char *operation)
{
  return g_strdup_printf ("%s__sass_thread_inst_executed_op_%c%s_pred_on", unit, precision->letter,
                          operation);
}

static double *
count_instructions (const WgTable *table, const Precision *precision, const char *operation,
                    const double *cycles)
{
  g_autofree char *partition_counter = format_counter_name ("smsp", precision, operation);
  g_autofree char *sm_counter = format_counter_name ("sm", precision, operation);
  double *counts = count_events (table, partition_counter, cycles);

  return counts != NULL ? counts : count_events (table, sm_counter, cycles);
}

static double *
count_operations (const WgTable *table, const Precision *precision, const double *cycles)
{
  g_autofree double *fmas = count_instructions (table, precision, "fma", cycles);
  g_autofree double *adds = count_instructions (table, precision, "add", cycles);
  g_autofree double *multiplies = count_instructions (table, precision, "mul", cycles);

  if (fmas == NULL || (!precision->may_have_only_fma && (adds == NULL || multiplies == NULL)))
    return copy_values (table, wg_table_find_values (table, precision->flop_count));
  for (guint i = 0; i < table->n_records; i++)
    fmas[i] = precision->n_lanes
              * (2 * fmas[i] + (adds != NULL ? adds[i] : 0) + (multiplies != NULL ? multiplies[i] : 0));
  return g_steal_pointer (&fmas);
}

static void
clear_tensor_path (gpointer data)
{
  TensorPath *path = data;

  for (guint i = 0; i < N_PARTS; i++)
    g_free (path->parts[i]);
  g_free (path->counts);
}

static GArray *
list_tensor_paths (const WgTable *table, const double *cycles)
{
  static GRegex *regex;
  GArray *paths = g_array_new (FALSE, FALSE, sizeof (TensorPath));

  if (g_once_init_enter (&regex))
    g_once_init_leave (&regex, g_regex_new ("^" TENSOR_PREFIX "(?:op_([a-z]+)_)?src_(\\w+?)(?:_dst_(\\w+?))?"
                                            "(?:_sparsity_(on|off))?(?=\\.sum(?:\\.per_cycle_elapsed)?$)",
                                            0, 0, NULL));
  g_array_set_clear_func (paths, clear_tensor_path);
  for (guint i = 0; i < table->columns->len && paths->len < MAX_TENSOR_PATHS; i++)
    {
      const char *name = wg_table_get_column (table, i)->metric.name;
      g_autoptr (GMatchInfo) match = NULL;
      TensorPath path;

      if (!g_str_has_prefix (name, TENSOR_PREFIX) || !g_regex_match (regex, name, 0, &match))
        continue;
      for (int part = 0; part < N_PARTS; part++)
        path.parts[part] =
            part < g_match_info_get_match_count (match) ? g_match_info_fetch (match, part) : g_strdup ("");
      path.counts = count_events (table, path.parts[0], cycles);
      path.peaks = find_submetric (table, path.parts[0], ".sum.peak_sustained");
      if (path.counts != NULL)
        g_array_append_val (paths, path);
      else
        clear_tensor_path (&path);
    }
  return paths;
}

static gboolean
includes_path (const TensorPath *outer, const TensorPath *inner)
{
  for (guint part = PART_OPERATION; part < N_PARTS; part++)
    if (part == PART_SOURCES
            ? strstr (outer->parts[part], inner->parts[part]) == NULL
            : outer->parts[part][0] != '\0' && !g_str_equal (outer->parts[part], inner->parts[part]))
      return FALSE;
  return TRUE;
}

/* Returns TRUE if another path counts the operations of the path at @index. Of equal paths, the first counts.
 */
static gboolean
is_counted_by_other_path (const GArray *paths, guint index)
{
  const TensorPath *all = (const TensorPath *) paths->data;

  for (guint i = 0; i < paths->len; i++)
    if (i != index && includes_path (&all[i], &all[index])
        && (i < index || !includes_path (&all[index], &all[i])))
      return TRUE;
  return FALSE;
}

/* Returns the peak per cycle of the most specific path that has most of the operations of @record. */
static double
find_tensor_peak (const GArray *paths, guint record)
{
  const TensorPath *best = NULL;

  for (guint i = 0; i < paths->len; i++)
    {
      const TensorPath *path = &g_array_index (paths, TensorPath, i);

      if (path->peaks == NULL || !(path->counts[record] > 0))
        continue;
      if (best == NULL
          || (includes_path (best, path)   ? 2 * path->counts[record] > best->counts[record]
              : includes_path (path, best) ? path->counts[record] >= 2 * best->counts[record]
                                           : path->counts[record] > best->counts[record]))
        best = path;
    }
  return best != NULL ? best->peaks[record] : NAN;
}

static void
add_tensor_columns (WgTable *table, const double *cycles, const double *frequencies)
{
  g_autoptr (GArray) paths = list_tensor_paths (table, cycles);
  g_autofree double *peaks = NULL;
  double *operations;

  if (paths->len == 0)
    return;
  operations = g_new0 (double, table->n_records);
  peaks = g_new (double, table->n_records);
  for (guint i = 0; i < paths->len; i++)
    if (!is_counted_by_other_path (paths, i))
      for (guint record = 0; record < table->n_records; record++)
        operations[record] += g_array_index (paths, TensorPath, i).counts[record];
  for (guint record = 0; record < table->n_records; record++)
    peaks[record] = find_tensor_peak (paths, record);
  add_columns (table, "tensor", operations, multiply_values (table, 1, peaks, frequencies));
}

static void
add_roofline_columns (WgTable *table)
{
  const double *frequencies = find_first_values (table, WG_NAMES (SM_FREQUENCY));
  g_autofree double *cycles =
      multiply_values (table, 1, frequencies, wg_table_find_values (table, WG_METRIC_DURATION));

  for (gsize i = 0; i < G_N_ELEMENTS (precisions); i++)
    {
      g_autofree char *counter = format_counter_name ("sm", &precisions[i], "fma");

      add_columns (table, precisions[i].name, count_operations (table, &precisions[i], cycles),
                   multiply_values (table, 2 * precisions[i].n_lanes,
                                    find_submetric (table, counter, ".sum.peak_sustained"), frequencies));
    }
  add_tensor_columns (table, cycles, frequencies);
  add_column (table, "dram", "_peak_bandwidth",
              (WgMetric){ .unit = "B/s", .aggregation = WG_AGGREGATION_TIME_WEIGHTED_MEAN },
              multiply_values (table, 1, wg_table_find_values (table, "dram__bytes.sum.peak_sustained"),
                               wg_table_find_values (table, "dram__cycles_elapsed.avg.per_second")));
}

void
wg_derive_roofline (WgStudy *study)
{
  for (guint i = 0; i < study->tables->len; i++)
    if (wg_table_has_flag (wg_study_get_table (study, i), WG_TABLE_HAS_LAUNCHES))
      add_roofline_columns (wg_study_get_table (study, i));
}
