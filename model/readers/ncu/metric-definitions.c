/* A raw name has the form UNIT__COUNTER.ROLLUP[.SUBMETRIC] or UNIT__RATIO.SUBMETRIC. The rollup (sum, avg,
 * min or max) is over the hardware instances within one launch, so every rollup of a counter is additive over
 * launches. The submetric names the divisor. */
#include "model/readers/ncu/metric-definitions.h"

#include <math.h>

#include "model/parse/number/unit.h"
#include "model/readers/ncu/metric-labels.h"

#define EXECUTED_INSTRUCTIONS                                                                                \
  "smsp__inst_executed.sum|sm__inst_executed.sum|Executed Instructions|inst_executed|"                       \
  "smsp__inst_executed.avg|sm__inst_executed.avg|Avg. Executed Instructions Per Scheduler"
/* Executed instructions differ from issued instructions only by replays. */
#define ISSUED_INSTRUCTIONS                                                                                  \
  "smsp__inst_issued.sum|sm__inst_issued.sum|Issued Instructions|smsp__inst_issued.avg|"                     \
  "Avg. Issued Instructions Per Scheduler|" EXECUTED_INSTRUCTIONS

/* The unit of a rule is omitted where it follows from the counter. */
static const WgMetricRule raw_name_rules[] = {
  /* Properties of the launch, the device and the profiler. */
  { WG_NAMES ("launch__*_pct", "derived__pct_occupancy_*", "sm__maximum_warps_*_pct"),
    { WG_AGGREGATION_MEDIAN, "%" } },
  { WG_NAMES ("launch__shared_mem_per_block*"), { WG_AGGREGATION_MEDIAN, "B/block" } },
  { WG_NAMES ("launch__shared_mem_config_size", "launch__persisting_l2_cache_size", "profiler__*_bytes*",
              "*__pcsamp_buffer_size_bytes"),
    { WG_AGGREGATION_MEDIAN, "B" } },
  { WG_NAMES ("launch__registers_per_thread*"), { WG_AGGREGATION_MEDIAN, "register/thread" } },
  { WG_NAMES ("launch__occupancy_limit_*", "launch__block_dim_*", "launch__cluster_max_potential_size"),
    { WG_AGGREGATION_MEDIAN, "block" } },
  { WG_NAMES ("launch__thread_count"), { WG_AGGREGATION_MEDIAN, "thread" } },
  { WG_NAMES ("launch__sm_count"), { WG_AGGREGATION_MEDIAN, "SM" } },
  { WG_NAMES ("launch__cluster_max_active"), { WG_AGGREGATION_MEDIAN, "cluster" } },
  { WG_NAMES ("*__maximum_warps_*"), { WG_AGGREGATION_MEDIAN, "warp" } },
  { WG_NAMES ("profiler__*_cycles", "*__pcsamp_interval_cycles"), { WG_AGGREGATION_MEDIAN, "cycle" } },
  { WG_NAMES ("profiler__pmsampler_interval_time"), { WG_AGGREGATION_MEDIAN, "s" } },
  { WG_NAMES ("profiler__replayer_passes*", "*__pcsamp_aggregated_passes"),
    { WG_AGGREGATION_MEDIAN, "pass" } },
  { WG_NAMES ("launch__*", "device__*", "profiler__*", "numa__*", "nvlink__*", "c2clink__*",
              "*__pcsamp_interval", "*__pcsamp_buffer_overflow", "memory_*type", "*_evict_type"),
    { WG_AGGREGATION_MEDIAN, "" } },

  /* Counters with a submetric. */
  { WG_NAMES ("*.peak_sustained", "*.peak_burst", "*.max_rate", "derived__sm__sass_*_pred_on_x*"),
    { WG_AGGREGATION_MEDIAN } },
  { WG_NAMES ("*.pct_of_peak_*"), { WG_AGGREGATION_TIME_WEIGHTED_MEAN, "%" } },
  { WG_NAMES ("*.per_second", "*.per_cycle_*", "derived__smsp__sass_*_pred_on_x*"),
    { WG_AGGREGATION_TIME_WEIGHTED_MEAN } },

  /* Ratios. */
  { WG_NAMES ("*_per_inst_executed.*", "*_per_inst_executed_realtime.*"),
    { WG_AGGREGATION_RATIO, .denominators = EXECUTED_INSTRUCTIONS } },
  { WG_NAMES ("derived__*avg_thread_*"), { WG_AGGREGATION_RATIO, "thread", EXECUTED_INSTRUCTIONS } },
  { WG_NAMES ("derived__smsp__inst_executed_op_branch_pct"),
    { WG_AGGREGATION_RATIO, "%", EXECUTED_INSTRUCTIONS } },
  { WG_NAMES ("*_per_inst_issued.*"), { WG_AGGREGATION_RATIO, .denominators = ISSUED_INSTRUCTIONS } },
  { WG_NAMES ("*_per_issue_active.*"),
    { WG_AGGREGATION_RATIO, .denominators = "smsp__issue_active.sum|" ISSUED_INSTRUCTIONS } },
  { WG_NAMES ("*__average_warp_latency*", "*_per_warp.*"),
    { WG_AGGREGATION_RATIO, .denominators = "smsp__warps_launched.sum|sm__warps_launched.sum" } },
  { WG_NAMES ("*_branch_targets_threads_uniform.pct", "*_branch_targets_threads_uniform.ratio"),
    { WG_AGGREGATION_RATIO,
      .denominators =
          "smsp__sass_branch_targets.sum|smsp__inst_executed_op_branch.sum|Branch Instructions" } },
  { WG_NAMES ("lts__average_gcomp_*"),
    { WG_AGGREGATION_RATIO, .denominators = "lts__gcomp_input_sectors.sum|L2 Compression Input Sectors" } },
  { WG_NAMES ("derived__lts__t_sectors_lookup_miss_*_pct"),
    { WG_AGGREGATION_RATIO, "%", "lts__t_sectors_lookup_miss.sum|L2 Sector Misses" } },
  { WG_NAMES ("derived__*_pct"), { WG_AGGREGATION_RATIO, "%" } },
  { WG_NAMES ("l1tex__t_sector_hit_rate.*"),
    { WG_AGGREGATION_RATIO,
      .denominators =
          "l1tex__t_sectors.sum|l1tex__t_sectors_lookup_hit.sum+l1tex__t_sectors_lookup_miss.sum|L1TEX Sectors" } },
  { WG_NAMES ("lts__t_sector_hit_rate.*"),
    { WG_AGGREGATION_RATIO,
      .denominators =
          "lts__t_sectors.sum|lts__t_sectors_lookup_hit.sum+lts__t_sectors_lookup_miss.sum|L2 Cache Sectors" } },
  { WG_NAMES ("*.pct", "*.ratio", "derived__*_nway"), { WG_AGGREGATION_RATIO } },

  /* Counters, and the totals of per-instruction metrics. */
  { WG_NAMES ("memory_l1_*", "memory_l2_*"), { WG_AGGREGATION_SUM, "sectors" } },
  { WG_NAMES ("derived__*", "*__pcsamp_sample_count", "sass__*_per_opcode*"), { WG_AGGREGATION_SUM, "" } },
  { WG_NAMES ("*__*", "*inst_executed", "thread_inst_executed_true"), { WG_AGGREGATION_SUM } },
  { NULL },
};

/* Families of labels. The unit determines the aggregation of all other labels that have no raw name. */
static const WgMetricRule label_rules[] = {
  { WG_NAMES ("theoretical *", "maximum *", "* peak *cycles", "# warps per *", "% occupancy per *",
              "active clusters", "grid dimensions", "*peak operations / cycle*"),
    { WG_AGGREGATION_MEDIAN } },
  { WG_NAMES ("* per cycle", "* per second", "*operations / *"), { WG_AGGREGATION_TIME_WEIGHTED_MEAN } },
  { WG_NAMES ("stall *", "selected"), { WG_AGGREGATION_RATIO, .denominators = ISSUED_INSTRUCTIONS } },
  { WG_NAMES ("*avg. *threads *executed"),
    { WG_AGGREGATION_RATIO, .denominators = EXECUTED_INSTRUCTIONS "|Instructions Executed" } },
  { WG_NAMES ("average bytes per sector *", "* n-way"), { WG_AGGREGATION_RATIO } },
  { WG_NAMES ("* instructions by *", "* excessive", "workid/clc requests*", "issues detected", "# samples",
              "src:*", "op:* src:*", "*# operations"),
    { WG_AGGREGATION_SUM } },
  { WG_NAMES ("*mc channel * cycles"), { WG_AGGREGATION_SUM, "cycle" } },
  { NULL },
};

/* The denominators that follow from the name of a ratio: a regular expression and its replacement. */
static const char *const denominator_rewrites[][2] = {
  { "^(\\w+)__(?:average_)?t_(sector|request)(\\w*?)_hit_rate\\.\\w+$",
    "\\1__t_\\2s\\3.sum|\\1__t_\\2s\\3_lookup_hit.sum+\\1__t_\\2s\\3_lookup_miss.sum" },
  { "^(\\w+)_request_hit_rate\\.\\w+$", "\\1_requests.sum" },
  { "^(\\w+)__average_t_sectors_per_request(\\w*)\\.\\w+$", "\\1__t_requests\\2.sum" },
  { "^smsp__sass_average_data_bytes_per_sector(\\w*)\\.\\w+$", "l1tex__t_sectors_pipe_lsu\\1.sum" },
  { "^smsp__sass_average_data_bytes_per_wavefront(\\w*)\\.\\w+$", "l1tex__data_pipe_lsu_wavefronts\\1.sum" },
};

static const char *
derive_denominators (const char *raw_name)
{
  static GRegex *regexes[G_N_ELEMENTS (denominator_rewrites)];

  for (gsize i = 0; i < G_N_ELEMENTS (denominator_rewrites); i++)
    {
      g_autoptr (GMatchInfo) match = NULL;

      if (g_once_init_enter (&regexes[i]))
        g_once_init_leave (&regexes[i], g_regex_new (denominator_rewrites[i][0], G_REGEX_CASELESS, 0, NULL));
      if (g_regex_match (regexes[i], raw_name, 0, &match))
        {
          g_autofree char *denominators =
              g_match_info_expand_references (match, denominator_rewrites[i][1], NULL);

          return wg_intern_text (denominators);
        }
    }
  return NULL;
}

/* The first word of a counter's name that denotes a quantity determines its unit. */
static const char *
find_counter_unit (const char *raw_name)
{
  static const char *const quantities[][2] = {
    { "bytes", "B" },        { "sectors", "sector" }, { "requests", "request" },   { "inst", "inst" },
    { "cycles", "cycle" },   { "active", "cycle" },   { "stalled", "cycle" },      { "warps", "warp" },
    { "threads", "thread" }, { "ctas", "block" },     { "registers", "register" }, { "branch", "branches" },
    { "time", "s" },
  };
  g_auto (GStrv) words = g_strsplit_set (raw_name, "_.", -1);

  for (char **word = words; *word != NULL && !g_strv_contains (WG_NAMES ("sum", "avg", "min", "max"), *word);
       word++)
    for (gsize i = 0; i < G_N_ELEMENTS (quantities); i++)
      if (g_str_equal (*word, quantities[i][0]))
        return quantities[i][1];
  return "";
}

/* The metrics whose unit is not that of their counter. */
static const struct
{
  const char *const *patterns;
  const char *unit;
} ratio_units[] = {
  { WG_NAMES ("*.pct"), "%" },
  { WG_NAMES ("*_bytes_per_sector*"), "B/sector" },
  { WG_NAMES ("*_sectors_per_request*"), "sector/request" },
  { WG_NAMES ("*_issue_stalled_*_per_issue_active.*"), "inst" },
  { WG_NAMES ("*_warp_latency*", "*_warps_active_per_inst_executed.*"), "cycle" },
  { WG_NAMES ("*.ratio", "*.max_rate", "smsp__issue_active.*"), "" },
  { WG_NAMES ("*__warps_*.per_cycle_*", "*__warps_*.peak_sustained"), "warp" },
};

static const char *
derive_unit (const char *raw_name)
{
  const char *unit = find_counter_unit (raw_name);
  const char *divisor = g_str_has_suffix (raw_name, ".per_second") ? "/s"
                        : wg_text_matches_any_glob (raw_name, WG_NAMES ("*.per_cycle_*", "*.peak_sustained"))
                            ? "/cycle"
                            : "";
  g_autofree char *quotient = g_strconcat (unit, divisor, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (ratio_units); i++)
    if (wg_text_matches_any_glob (raw_name, ratio_units[i].patterns))
      return ratio_units[i].unit;
  return unit[0] == '\0' ? "" : g_str_equal (quotient, "cycle/s") ? "Hz" : wg_intern_text (quotient);
}

static WgMetricDefinition
define_raw_metric (const char *raw_name)
{
  WgMetricDefinition definition = wg_metric_rules_find (raw_name_rules, raw_name)->definition;
  g_autofree char *lowercase_name = g_ascii_strdown (raw_name, -1);

  if (definition.aggregation == WG_AGGREGATION_RATIO && definition.denominators == NULL)
    definition.denominators = derive_denominators (raw_name);
  if (definition.unit == NULL)
    definition.unit = derive_unit (lowercase_name);
  definition.scale = g_str_equal (definition.unit, "s") ? 1e-9 : 1;
  return definition;
}

static gboolean
is_raw_name (const char *name)
{
  return strchr (name, ' ') == NULL && strchr (name, '_') != NULL
         && wg_metric_rules_find (raw_name_rules, name) != NULL;
}

/* Ignores the suffixes, such as " (%)", that distinguish metrics with the same label. */
static WgMetricDefinition
define_labeled_metric (const char *label, const char *unit)
{
  g_autofree char *prefix = g_strdup (label);

  for (;;)
    {
      const char *raw_name = is_raw_name (prefix) ? prefix : wg_ncu_find_raw_name (prefix, unit);
      char *suffix = g_str_has_suffix (prefix, ")") ? g_strrstr (prefix, " (") : NULL;

      if (raw_name != NULL)
        return define_raw_metric (raw_name);
      if (suffix == NULL)
        return wg_metric_rules_apply (label_rules, prefix, unit);
      *suffix = '\0';
    }
}

WgMetricDefinition
wg_ncu_define_metric (const char *name, const char *unit)
{
  WgMetricDefinition definition;
  WgUnit parsed_unit;

  wg_unit_parse (wg_span_from_text (unit != NULL ? unit : ""), FALSE, &parsed_unit);
  definition = define_labeled_metric (name, parsed_unit.base);
  if (unit != NULL)
    {
      definition.unit = parsed_unit.base;
      definition.scale = pow (10, parsed_unit.exponent) * parsed_unit.factor;
    }
  /* A percentage or rate is never additive, whatever its name. */
  if (definition.aggregation == WG_AGGREGATION_SUM
      && wg_text_matches_any_glob (definition.unit, WG_NAMES ("%", "*/s", "*/cycle")))
    definition.aggregation = WG_AGGREGATION_TIME_WEIGHTED_MEAN;
  return definition;
}

/* The aggregation over instructions. Every other column is a count. */
static const WgMetricRule line_rules[] = {
  { WG_NAMES ("*live registers", "*n-way", "derived__*_nway"), { WG_AGGREGATION_MAX } },
  { WG_NAMES ("avg*", "derivative avg*", "derived__*avg_*", "*.pct", "*.ratio", "*_pct"),
    { WG_AGGREGATION_MEAN } },
  { WG_NAMES ("*"), { WG_AGGREGATION_SUM } },
  { NULL },
};

WgMetricDefinition
wg_ncu_define_line_metric (const char *name, const char *unit)
{
  g_autofree char *base_name = g_strndup (
      name, strlen (name) - (g_str_has_suffix (name, WG_NCU_SASS_SUFFIX) ? strlen (WG_NCU_SASS_SUFFIX) : 0));

  return wg_metric_rules_apply (line_rules, base_name, unit);
}
