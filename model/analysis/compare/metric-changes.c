#include "model/analysis/compare/metric-changes.h"

#include <glib/gi18n.h>

#include "model/analysis/compare/comparison-private.h"
#include "model/analysis/factors.h"
#include "model/analysis/glossary.h"
#include "model/analysis/kernel/breakdown.h"

/* A smaller score is measurement noise. */
#define MIN_SCORE 0.01
/* The offsets of WgMetricChange.score. */
#define PERCENTAGE_OFFSET 2
#define COUNT_OFFSET 10
#define PEER_FRACTION 0.02
/* Log ratios that differ by less than this fraction are the same change. */
#define SIMILARITY_TOLERANCE 0.01
/* With fewer named metrics, the user selected each of them, so none is omitted. */
#define MIN_NAMED_METRICS 30

/* Identifiers, points in time, properties of the device, data about the profiler itself, the coordinates
 * of the roofline, and ratios that are defined only for a single instruction. */
static const char *const *const excluded_patterns =
    WG_NAMES (WG_METRIC_RECORDS, WG_METRIC_START, WG_METRIC_LAUNCH_START, "*timestamp", "gpu_tot_*",
              "gpgpu_coalesce_arch", "gpgpu_shmem_warp_parts", "gpgpu_perf_sim_memcpy",
              "gpgpu_shader_core_pipeline", "dram_access_size", "*_id", "device__*", "profiler__*",
              "nvlink__*", "numa__*", "c2clink__*", "*pcsamp_interval*", "*pcsamp_buffer*",
              "launch__function_pcs", "launch__occupancy_per_*", "*_flop_rate", "*_intensity",
              "*peak_bandwidth", "*.peak_sustained*", "*Not-issued*", "*(Not Issued)", "threads_per_access");

/* A change, with the properties that rank it and identify its duplicates. */
typedef struct
{
  WgMetricChange change;
  WgTableFlags table_flag;
  const char *group; /* of the glossary */
  guint order;       /* of preference among duplicates */
} Entry;

#define get_entry(entries, i) (&g_array_index (entries, Entry, i))

/* Raw counters are Nsight Compute's "unit__counter", and GPGPU-Sim's array elements that have no label. */
static gboolean
is_counter (const WgMetric *metric)
{
  return (strstr (metric->name, "__") != NULL
          || (wg_text_matches_any_glob (metric->name, WG_NAMES ("*_breakdown[*]", "gpgpu_*[*]"))
              && wg_metric_get_label (metric) == metric->name))
         && !g_str_has_prefix (metric->name, WG_METRIC_INSTRUCTION_MIX_PREFIX);
}

static const char *
get_label (const WgMetric *metric)
{
  const char *stall_reason = wg_find_stall_reason_label (metric->name);
  g_autofree char *label = NULL;

  if (stall_reason != NULL)
    label = g_strdup_printf (_ ("Stall: %s"), stall_reason);
  else if (g_str_has_prefix (metric->name, WG_METRIC_INSTRUCTION_MIX_PREFIX))
    label = g_strdup_printf (_ ("%s instructions"), metric->name + strlen (WG_METRIC_INSTRUCTION_MIX_PREFIX));
  else
    return wg_metric_get_label (metric);
  return wg_intern_text (label);
}

static GPtrArray *
list_metric_names (const WgComparison *comparison, WgTableFlags table_flag)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; i < comparison->study->metrics->len; i++)
    {
      const WgStudyMetric *metric = wg_study_get_metric (comparison->study, i);
      const char *name = metric->metric.name;

      if ((metric->table_flags & table_flag) != 0
          && (table_flag == comparison->table_flag || (metric->table_flags & comparison->table_flag) == 0)
          && !g_ptr_array_find (comparison->key_dimensions, name, NULL)
          && (table_flag == WG_TABLE_HAS_MEASUREMENTS
                  ? !wg_dimension_is_repetition (name) && !g_str_equal (name, WG_METRIC_RECORDS)
                  : !wg_text_matches_any_glob (name, excluded_patterns)))
        g_ptr_array_add (names, (gpointer) name);
    }
  return names;
}

static gboolean
is_additive (const WgMetric *metric)
{
  return metric->aggregation == WG_AGGREGATION_SUM && !g_str_equal (metric->name, WG_METRIC_LAUNCHES);
}

static void
add_entry (GArray *entries, const WgComparison *comparison, const char *name, WgTableFlags table_flag,
           const double values[WG_N_SIDES])
{
  Entry entry = { { &wg_study_find_metric (comparison->study, name)->metric,
                    .values = { values[0], values[1] } },
                  table_flag };

  if (isfinite (values[0] + values[1]))
    g_array_append_val (entries, entry);
}

static gboolean
has_instruction_mix (const WgResult *result)
{
  for (guint i = 0; i < result->n_series; i++)
    if (g_str_has_prefix (result->series[i].metric.name, WG_METRIC_INSTRUCTION_MIX_PREFIX)
        && !isnan (wg_result_get_value (result, i, 0)))
      return TRUE;
  return FALSE;
}

static void
query_match (GArray *entries, const WgComparison *comparison, const WgMatch *match, gboolean is_per_launch,
             WgTableFlags table_flag)
{
  g_autoptr (GPtrArray) names = list_metric_names (comparison, table_flag);
  g_autofree double (*values)[WG_N_SIDES] = g_malloc_n (names->len + 1, sizeof *values);

  for (guint side = 0; side < WG_N_SIDES && names->len > 0; side++)
    {
      g_autoptr (WgSelection) where = wg_comparison_select_match (comparison, match, side, table_flag);
      g_autoptr (WgResult) result = wg_query_run (
          &(WgQuery){ NULL, (const char *const *) names->pdata, where,
                      is_per_launch && table_flag == WG_TABLE_HAS_LAUNCHES ? WG_AGGREGATION_MODE_PER_LAUNCH
                                                                           : WG_AGGREGATION_MODE_DEFAULT,
                      table_flag },
          comparison->study);
      gboolean has_rows = wg_result_get_row_count (result) > 0,
               has_mix = has_rows && has_instruction_mix (result);

      for (guint i = 0; i < names->len; i++)
        {
          values[i][side] = has_rows ? wg_result_get_value (result, i, 0) : NAN;
          if (is_per_launch && table_flag == WG_TABLE_HAS_LINES && is_additive (&result->series[i].metric))
            values[i][side] /= match->launch_counts[side];
          /* A profiler lists only the opcodes that were executed. */
          if (has_mix && isnan (values[i][side])
              && g_str_has_prefix (names->pdata[i], WG_METRIC_INSTRUCTION_MIX_PREFIX))
            values[i][side] = 0;
        }
    }
  for (guint i = 0; i < names->len; i++)
    add_entry (entries, comparison, names->pdata[i], table_flag, values[i]);
}

static void
query_strata (GArray *entries, const WgComparison *comparison, gboolean is_per_launch)
{
  g_autoptr (GPtrArray) names = list_metric_names (comparison, comparison->table_flag);
  g_autoptr (WgSelection) where = wg_comparison_copy_filter (comparison, comparison->table_flag);
  g_autoptr (WgResult) result = wg_query_run (
      &(WgQuery){ (const char *const *) comparison->key_dimensions->pdata, (const char *const *) names->pdata,
                  where, is_per_launch ? WG_AGGREGATION_MODE_PER_LAUNCH : WG_AGGREGATION_MODE_DEFAULT,
                  comparison->table_flag },
      comparison->study);
  guint count = comparison->strata->len;
  g_autofree guint (*rows)[WG_N_SIDES] = g_malloc_n (count, sizeof *rows);
  g_autofree double (*values)[WG_N_SIDES] = g_malloc_n (count, sizeof *values);

  for (guint i = 0; i < count; i++)
    for (guint side = 0; side < WG_N_SIDES; side++)
      rows[i][side] = wg_tuples_find (result->groups, wg_matches_get_at (comparison->strata, i)->keys[side]);
  for (guint series = 0; series < names->len; series++)
    {
      double means[WG_N_SIDES];

      for (guint i = 0; i < count; i++)
        for (guint side = 0; side < WG_N_SIDES; side++)
          values[i][side] =
              rows[i][side] != WG_NOT_FOUND ? wg_result_get_value (result, series, rows[i][side]) : NAN;
      wg_average_sides ((const double (*)[WG_N_SIDES]) values, count, means);
      add_entry (entries, comparison, names->pdata[series], comparison->table_flag,
                 names->pdata[series] == comparison->metric->name ? comparison->overall.values : means);
    }
}

static double
get_magnitude (const Entry *entry)
{
  return fmax (fabs (entry->change.values[0]), fabs (entry->change.values[1]));
}

static gboolean
are_peers (const Entry *first, const Entry *second)
{
  return (first->table_flag != WG_TABLE_HAS_MEASUREMENTS && first->table_flag == second->table_flag
          && first->group == second->group && first->change.metric->unit == second->change.metric->unit
          && is_additive (first->change.metric) && is_additive (second->change.metric));
}

static double
compute_score (const GArray *entries, const Entry *entry)
{
  const double *values = entry->change.values;
  double offset = 0;

  for (guint i = 0; i < entries->len; i++)
    if (get_entry (entries, i) != entry && are_peers (entry, get_entry (entries, i)))
      offset = fmax (offset, PEER_FRACTION * get_magnitude (get_entry (entries, i)));
  if (g_str_equal (entry->change.metric->unit, "%"))
    offset = PERCENTAGE_OFFSET;
  else if (is_additive (entry->change.metric) && !g_str_equal (entry->change.metric->unit, "s")
           && entry->table_flag != WG_TABLE_HAS_MEASUREMENTS)
    offset = fmax (offset, COUNT_OFFSET);
  if (values[0] * values[1] <= 0)
    offset = fmax (offset, PEER_FRACTION * get_magnitude (entry));
  return copysign (
      log1p (fabs (values[1] - values[0]) / (fmin (fabs (values[0]), fabs (values[1])) + offset)),
      values[1] - values[0]);
}

static double
get_log_ratio (const Entry *entry)
{
  return log (entry->change.values[WG_SIDE_OTHER] / entry->change.values[WG_SIDE_BASELINE]);
}

static gboolean
are_close (double first, double second)
{
  return fabs (first - second) <= SIMILARITY_TOLERANCE * fabs (first);
}

/* Equal values are one metric under two names. A ratio that equals that of the time, or its inverse, is a
 * consequence of the speedup. Within a group, an equal ratio is the same quantity in another unit. */
static gboolean
repeats_change (const WgComparison *comparison, const Entry *entry, const Entry *original)
{
  const double *values = entry->change.values, *original_values = original->change.values;
  double log_ratio = get_log_ratio (entry), original_log_ratio = get_log_ratio (original);

  if (values[0] == original_values[0] && values[1] == original_values[1])
    return TRUE;
  if (!isfinite (log_ratio + original_log_ratio))
    return FALSE;
  return original->change.metric == comparison->metric
             ? are_close (fabs (original_log_ratio), fabs (log_ratio))
             : entry->group == original->group && are_close (original_log_ratio, log_ratio);
}

static int
compare_orders (gconstpointer a, gconstpointer b)
{
  const Entry *first = a, *second = b;

  return (first->order > second->order) - (first->order < second->order);
}

static int
compare_scores (gconstpointer a, gconstpointer b)
{
  double first = fabs (((const WgMetricChange *) a)->score),
         second = fabs (((const WgMetricChange *) b)->score);

  return (first < second) - (first > second);
}

/* Returns the number of the changed raw counters, which it removes unless @includes_counters. */
static guint
filter_counters (GArray *entries, gboolean includes_counters)
{
  guint named_count = 0, counter_count = 0, length = 0;

  for (guint i = 0; i < entries->len; i++)
    named_count += !is_counter (get_entry (entries, i)->change.metric);
  if (named_count < MIN_NAMED_METRICS)
    return 0;
  for (guint i = 0; i < entries->len; i++)
    {
      const WgMetricChange *change = &get_entry (entries, i)->change;

      counter_count += is_counter (change->metric) && change->values[0] != change->values[1];
      if (includes_counters || !is_counter (change->metric))
        *get_entry (entries, length++) = *get_entry (entries, i);
    }
  g_array_set_size (entries, length);
  return counter_count;
}

static void
describe_entry (const WgComparison *comparison, Entry *entry)
{
  const WgMetric *metric = entry->change.metric;

  entry->change.label = get_label (metric);
  entry->group = wg_metric_get_group (metric);
  entry->order = metric == comparison->metric          ? 0
                 : is_counter (metric)                 ? 3
                 : entry->change.label == metric->name ? 2
                                                       : 1;
}

static void
rank_entries (WgMetricChanges *changes, const WgComparison *comparison, GArray *entries)
{
  g_autoptr (GPtrArray) originals = g_ptr_array_new ();
  gboolean omits_duplicates =
      entries->len >= MIN_NAMED_METRICS && comparison->table_flag != WG_TABLE_HAS_MEASUREMENTS;

  for (guint i = 0; i < entries->len; i++)
    if (get_magnitude (get_entry (entries, i)) > 0)
      describe_entry (comparison, get_entry (entries, i));
  g_array_sort (entries, compare_orders);
  for (guint i = 0; i < entries->len; i++)
    {
      Entry *entry = get_entry (entries, i);
      guint index = 0;

      entry->change.score =
          entry->change.values[0] != entry->change.values[1] ? compute_score (entries, entry) : 0;
      if (fabs (entry->change.score) < MIN_SCORE)
        {
          changes->unchanged_count++;
          continue;
        }
      while (index < originals->len
             && !(omits_duplicates && repeats_change (comparison, entry, originals->pdata[index])))
        index++;
      if (index < originals->len)
        ((Entry *) originals->pdata[index])->change.similar_count++;
      else
        g_ptr_array_add (originals, entry);
    }
  for (guint i = 0; i < originals->len; i++)
    g_array_append_val (changes->items, ((Entry *) originals->pdata[i])->change);
  g_array_sort (changes->items, compare_scores);
}

WgMetricChanges *
wg_comparison_query_metric_changes (const WgComparison *comparison, gboolean includes_counters)
{
  const WgMatch *match = wg_comparison_get_main_match (comparison);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  WgMetricChanges changes = { g_array_new (FALSE, FALSE, sizeof (WgMetricChange)),
                              .is_per_launch = comparison->basis == WG_BASIS_PER_LAUNCH };

  if (comparison->strata->len > 1)
    query_strata (entries, comparison, changes.is_per_launch);
  else
    {
      changes.kernel = match->is_kernel ? match : NULL;
      query_match (entries, comparison, match, changes.is_per_launch, comparison->table_flag);
      if (comparison->table_flag == WG_TABLE_HAS_LAUNCHES
          && wg_study_has_values (comparison->study, WG_TABLE_HAS_LINES, WG_DIMENSION_KERNEL))
        query_match (entries, comparison, match, changes.is_per_launch, WG_TABLE_HAS_LINES);
    }
  changes.counter_count = filter_counters (entries, includes_counters);
  rank_entries (&changes, comparison, entries);
  return g_memdup2 (&changes, sizeof changes);
}

void
wg_metric_changes_free (WgMetricChanges *changes)
{
  g_array_unref (changes->items);
  g_free (changes);
}
