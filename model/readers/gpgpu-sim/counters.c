#include "model/readers/gpgpu-sim/counters.h"

struct WgCounters
{
  WgSpanIndex *index_by_key; /* lookup key → index into entries */
  GPtrArray *entries;        /* WgCounter, or NULL for an unsupported key */
  GString *key_buffer;
};

static const char *const breakdown_patterns[] = { "Total_core_cache_stats_breakdown[*]",
                                                  "L2_cache_stats_breakdown[*]", NULL };

/* These statistics cover the run up to that point and cannot be split by launch. Every launch gets the final
 * value, under a name with the suffix "(whole run)". */
static const char *const run_level_patterns[] = { "averagemflatency", "maxmflatency", NULL };

static const struct
{
  const char *const *patterns;
  const char *unit;
  WgAggregation aggregation;
  gboolean is_cumulative;
} counter_specs[] = {
  { WG_NAMES ("gpu_sim_cycle"), "cycle", WG_AGGREGATION_SUM },
  { WG_NAMES ("gpu_sim_insn"), "", WG_AGGREGATION_SUM },
  /* Unlike the two above, these count the cycles in which kernels overlap once. */
  { WG_NAMES ("gpu_tot_sim_cycle"), "cycle", WG_AGGREGATION_SUM, TRUE },
  { WG_NAMES ("gpu_tot_sim_insn", WG_DRAM_COMMANDS), "", WG_AGGREGATION_SUM, TRUE },
  { WG_NAMES ("gpu_occupancy"), "%", WG_AGGREGATION_TIME_WEIGHTED_MEAN },
  { WG_NAMES ("L2_BW"), "B/s", WG_AGGREGATION_TIME_WEIGHTED_MEAN },
  { WG_NAMES ("gpgpu_n_stall_shd_mem", "gpgpu_stall_shd_mem[*]", "gpu_stall_dramfull", "gpu_stall_icnt2sh"),
    "cycle", WG_AGGREGATION_SUM, TRUE },
  { WG_NAMES ("gpu_tot_issued_cta", "gpgpu_n_*_insn", "gpgpu_n_mem_*", "gpgpu_n_*conflict",
              "gpgpu_n_tot_w_icount", "gpgpu_n_intrawarp_mshr_merge", "gpu_reg_bank_conflict_stalls",
              "L*_total_cache_accesses", "L*_total_cache_misses", "L*_total_cache_pending_hits",
              "L*_total_cache_reservation_fails", "total dram reads", "total dram writes"),
    "", WG_AGGREGATION_SUM, TRUE },
  { breakdown_patterns, "", WG_AGGREGATION_SUM, TRUE },
  { run_level_patterns, "cycle", WG_AGGREGATION_MEDIAN },
};

#define MISS_RATE(cache)                                                                                     \
  {                                                                                                          \
    cache "_total_cache_miss_rate", .formula = cache "_total_cache_misses / " cache "_total_cache_accesses"  \
  }

static const WgMetric ratios[] = {
  { "gpu_ipc", .formula = "gpu_sim_insn / gpu_sim_cycle" },
  { "gpu_tot_ipc", .formula = "gpu_tot_sim_insn / gpu_tot_sim_cycle" },
  MISS_RATE ("L1D"),
  MISS_RATE ("L1I"),
  MISS_RATE ("L1C"),
  MISS_RATE ("L1T"),
  MISS_RATE ("L2"),
};

WgCounters *
wg_counters_new (void)
{
  WgCounters *counters = g_new (WgCounters, 1);

  *counters =
      (WgCounters){ wg_span_index_new (), g_ptr_array_new_with_free_func (g_free), g_string_new (NULL) };
  return counters;
}

void
wg_counters_free (WgCounters *counters)
{
  wg_span_index_free (counters->index_by_key);
  g_ptr_array_unref (counters->entries);
  g_string_free (counters->key_buffer, TRUE);
  g_free (counters);
}

/* One fork inserts a tag such as "[Stream_7]" into its keys. Each stream has a separate counter, but all map
 * to one metric. */
static char *
strip_stream_tag (WgSpan key)
{
  WgSpan remaining = key, prefix;

  if (!wg_span_cut (&remaining, "[Stream_", &prefix) || !wg_span_cut (&remaining, "]", NULL))
    return wg_span_copy (key);
  return g_strdup_printf ("%.*s%.*s", (int) prefix.length, prefix.text, (int) remaining.length,
                          remaining.text);
}

/* Returns TRUE if @name is a bin of the warp occupancy distribution. */
static gboolean
is_issue_bin (const char *name)
{
  return g_strv_contains (WG_NAMES ("Stall", "W0_Idle", "W0_Scoreboard"), name)
         || (name[0] == 'W' && wg_span_is_digits (wg_span_from_text (name + 1)));
}

static WgCounter *
create_counter (WgSpan key)
{
  g_autofree char *name = strip_stream_tag (key);
  WgCounter counter = { { name, .unit = "", .aggregation = WG_AGGREGATION_SUM }, TRUE };
  gsize i = 0;

  while (i < G_N_ELEMENTS (counter_specs) && !wg_text_matches_any_glob (name, counter_specs[i].patterns))
    i++;
  if (i < G_N_ELEMENTS (counter_specs))
    counter =
        (WgCounter){ { name, .unit = counter_specs[i].unit, .aggregation = counter_specs[i].aggregation },
                     counter_specs[i].is_cumulative,
                     counter_specs[i].patterns == breakdown_patterns,
                     counter_specs[i].patterns == run_level_patterns };
  else if (!is_issue_bin (name))
    return NULL;
  counter.metric = wg_metric_intern (counter.metric);
  return g_memdup2 (&counter, sizeof counter);
}

static WgCounter *
get_or_create_counter (WgCounters *counters, WgSpan lookup_key, WgSpan key)
{
  const WgSpanSlot *slot = wg_span_index_find (counters->index_by_key, lookup_key);

  if (slot != NULL)
    return counters->entries->pdata[slot->value];
  wg_span_index_insert (counters->index_by_key, lookup_key, counters->entries->len);
  g_ptr_array_add (counters->entries, create_counter (key));
  return counters->entries->pdata[counters->entries->len - 1];
}

WgCounter *
wg_counters_find (WgCounters *counters, WgSpan key, WgValue stream)
{
  WgCounter *counter = get_or_create_counter (counters, key, key);
  GString *lookup_key = counters->key_buffer;

  if (counter == NULL || !counter->is_breakdown || stream == WG_VALUE_MISSING
      || stream == wg_value_from_integer (0))
    return counter;

  /* If a block specifies its stream, its breakdowns cover only that stream. */
  g_string_append_len (g_string_truncate (lookup_key, 0), key.text, key.length);
  wg_value_append (g_string_append_c (lookup_key, '='), stream);
  return get_or_create_counter (counters, (WgSpan){ lookup_key->str, lookup_key->len }, key);
}

double
wg_compute_counter_increase (double previous_value, double value)
{
  /* The simulator prints an unsigned 32-bit counter as signed. */
  double previous_unsigned = previous_value < 0 ? previous_value + 0x1p32 : previous_value;
  double increase = (value < 0 ? value + 0x1p32 : value) - previous_unsigned;

  if (increase >= 0)
    return increase;
  return previous_unsigned >= 0x1p31 && previous_unsigned < 0x1p32 && increase < -0x1p30 ? increase + 0x1p32
                                                                                         : NAN;
}

void
wg_counter_record_value (WgCounter *counter, WgBuilder *builder, double logged_value)
{
  double value = logged_value;
  const double *values;
  guint slot;

  if (counter->is_run_level)
    {
      counter->previous_value = logged_value;
      return;
    }
  /* Skip breakdown entries that have always been 0: there are hundreds, and they would clutter the metric
   * list. */
  if (counter->is_breakdown && logged_value == 0 && counter->previous_value == 0 && !counter->has_decreased)
    return;
  if (counter->is_cumulative)
    {
      /* A counter that has decreased is not cumulative in this log, so its later differences are invalid
       * too. */
      value =
          counter->has_decreased ? NAN : wg_compute_counter_increase (counter->previous_value, logged_value);
      counter->has_decreased = isnan (value);
      counter->previous_value = logged_value;
    }

  slot = wg_builder_add_metric (builder, counter->metric);
  values = g_array_index (builder->metrics, WgMetricSlot, slot).arrays[WG_ARRAY_VALUES];
  if (counter->is_breakdown && values != NULL && !isnan (values[builder->n_records - 1]))
    value += values[builder->n_records - 1];
  wg_builder_set_number (builder, slot, value);
}

/* Replaces the missing values of metric @name with 0, except in truncated blocks. These are detected by the
 * absence of the L2 totals, which directly precede the L2 breakdown. */
static void
fill_with_zeros (WgTable *table, const char *name)
{
  double *values = (double *) wg_table_find_values (table, name);
  const double *l2_accesses = wg_table_find_values (table, "L2_total_cache_accesses");

  for (guint i = 0; values != NULL && l2_accesses != NULL && i < table->n_records; i++)
    if (isnan (values[i]) && !isnan (l2_accesses[i]))
      values[i] = 0;
}

static void
add_run_level_column (WgTable *table, const WgCounter *counter)
{
  g_autofree char *name = g_strconcat (counter->metric.name, " (whole run)", NULL);
  double *values = wg_table_take_block (table, g_new (double, table->n_records));
  WgMetric metric = counter->metric;

  for (guint i = 0; i < table->n_records; i++)
    values[i] = counter->previous_value;
  metric.name = wg_intern_text (name);
  wg_table_set_column (table, (WgColumn){ metric, values });
}

static gboolean
has_positive_value (const double *values, guint count)
{
  for (guint i = 0; values != NULL && i < count; i++)
    if (values[i] > 0)
      return TRUE;
  return FALSE;
}

/* Each read or write command of a channel transfers one access. The simulator's DRAM totals are only a
 * fallback: they include writes that are still queued, and some versions count a request of several accesses
 * once. */
static void
add_dram_bytes (WgTable *table)
{
  const double *access_sizes = wg_table_find_values (table, WG_DRAM_ACCESS_SIZE);
  const double *reads = wg_table_find_values (table, "total dram reads");
  const double *writes = wg_table_find_values (table, "total dram writes");
  const double *commands = wg_table_find_values (table, WG_DRAM_COMMANDS);
  gboolean uses_totals = reads != NULL && writes != NULL && !has_positive_value (commands, table->n_records);
  double *bytes;

  if (access_sizes == NULL || (!uses_totals && commands == NULL))
    return;
  bytes = wg_table_take_block (table, g_new (double, table->n_records));
  for (guint i = 0; i < table->n_records; i++)
    bytes[i] = access_sizes[i] * (uses_totals ? reads[i] + writes[i] : commands[i]);
  wg_table_set_column (table,
                       (WgColumn){ { "dram_bytes", .unit = "B", .aggregation = WG_AGGREGATION_SUM }, bytes });
}

const char *
wg_counters_end_run (WgCounters *counters, WgTable *table)
{
  const char *decreased_name = NULL;

  for (guint i = 0; i < counters->entries->len; i++)
    {
      WgCounter *counter = counters->entries->pdata[i];

      if (counter == NULL)
        continue;
      if (counter->has_decreased && decreased_name == NULL)
        decreased_name = counter->metric.name;
      if (counter->is_breakdown && counter->previous_value != 0 && !counter->has_decreased)
        fill_with_zeros (table, counter->metric.name);
      if (counter->is_run_level && counter->previous_value > 0)
        add_run_level_column (table, counter);
      counter->previous_value = 0;
      counter->has_decreased = FALSE;
    }

  add_dram_bytes (table);
  wg_table_remove_field (table, WG_DRAM_COMMANDS);
  for (gsize i = 0; i < G_N_ELEMENTS (ratios); i++)
    {
      WgMetric ratio = ratios[i];

      ratio.aggregation = WG_AGGREGATION_FORMULA;
      wg_table_set_column (table, (WgColumn){ wg_metric_intern (ratio) });
    }
  return decreased_name;
}
