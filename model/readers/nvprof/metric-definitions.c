/* nvprof's list of metrics is final. The rules cover every metric that is not a count; all others, and all
 * events, are counts. */
#include "model/readers/nvprof/metric-definitions.h"

#define EXECUTED_INSTRUCTIONS "inst_executed|Instructions Executed"
#define RATIO(denominators)                                                                                  \
  {                                                                                                          \
    WG_AGGREGATION_RATIO, NULL, denominators                                                                 \
  }
/* A metric table has no durations, but a throughput and its amount imply the time. */
#define THROUGHPUT(prefix, amount)                                                                           \
  {                                                                                                          \
    WG_NAMES (prefix "_throughput"), RATIO (amount " / " prefix "_throughput")                               \
  }
/* The transactions per request and the transactions imply the requests. */
#define PER_REQUEST(prefix)                                                                                  \
  {                                                                                                          \
    WG_NAMES (prefix "_transactions_per_request"),                                                           \
        RATIO (prefix "_transactions / " prefix "_transactions_per_request")                                 \
  }

static const WgMetricRule rules[] = {
  { WG_NAMES ("grid x", "grid y", "grid z", "block x", "block y", "block z", "registers per thread",
              "static smem", "dynamic smem"),
    { WG_AGGREGATION_MEDIAN } },

  /* Divided by time or cycles. */
  THROUGHPUT ("dram_read", "dram_read_transactions"),
  THROUGHPUT ("dram_write", "dram_write_transactions"),
  THROUGHPUT ("l2_read", "l2_read_transactions"),
  THROUGHPUT ("l2_write", "l2_write_transactions"),
  THROUGHPUT ("l2_tex_read", "l2_tex_read_transactions"),
  THROUGHPUT ("l2_tex_write", "l2_tex_write_transactions"),
  THROUGHPUT ("l2_l1_read", "l2_l1_read_transactions"),
  THROUGHPUT ("l2_l1_write", "l2_l1_write_transactions"),
  THROUGHPUT ("l2_atomic", "l2_atomic_transactions"),
  THROUGHPUT ("nc_l2_read", "nc_l2_read_transactions"),
  THROUGHPUT ("sysmem_read", "sysmem_read_transactions"),
  THROUGHPUT ("sysmem_write", "sysmem_write_transactions"),
  THROUGHPUT ("ecc", "ecc_transactions"),
  THROUGHPUT ("atomic", "atomic_transactions"),
  THROUGHPUT ("local_load", "local_load_transactions"),
  THROUGHPUT ("local_store", "local_store_transactions"),
  THROUGHPUT ("tex_cache", "tex_cache_transactions"),
  THROUGHPUT ("gld", "gld_transactions"),
  THROUGHPUT ("gst", "gst_transactions"),
  THROUGHPUT ("shared_load", "shared_load_transactions"),
  THROUGHPUT ("shared_store", "shared_store_transactions"),
  { WG_NAMES ("*throughput*", "ipc*", "*_ipc", "executed ipc*", "issued ipc*", "achieved*occupancy",
              "eligible*warps*cycle", "sm_efficiency*", "sm_activity*", "multiprocessor activity*",
              "flop*efficiency*", "issue*slot*utilization", "stall_*", "issue stall reasons*"),
    { WG_AGGREGATION_TIME_WEIGHTED_MEAN } },
  { WG_NAMES ("*utilization"), { WG_AGGREGATION_MEDIAN } },

  /* Divided by a count. */
  PER_REQUEST ("gld"),
  PER_REQUEST ("gst"),
  PER_REQUEST ("shared_load"),
  PER_REQUEST ("shared_store"),
  PER_REQUEST ("local_load"),
  PER_REQUEST ("local_store"),
  PER_REQUEST ("atomic"),
  { WG_NAMES ("inst_per_warp"),
    RATIO ("warps_launched|unique_warps_launched|inst_executed / inst_per_warp") },
  { WG_NAMES ("warp*execution*efficiency", "*replay*overhead"), RATIO (EXECUTED_INSTRUCTIONS) },
  { WG_NAMES ("branch*efficiency"), RATIO ("branch|cf_executed|Executed Control-Flow Instructions") },
  { WG_NAMES ("gld_efficiency", "global memory load efficiency", "global_hit_rate",
              "l1_cache_global_hit_rate", "l1 global hit rate"),
    RATIO ("gld_transactions|Global Load Transactions") },
  { WG_NAMES ("gst_efficiency", "global memory store efficiency"),
    RATIO ("gst_transactions|Global Store Transactions") },
  { WG_NAMES ("shared_efficiency", "shared memory efficiency"),
    RATIO ("shared_load_transactions+shared_store_transactions|"
           "Shared Load Transactions+Shared Store Transactions") },
  { WG_NAMES ("local_hit_rate", "l1_cache_local_hit_rate", "l1 local hit rate"),
    RATIO (
        "local_load_transactions+local_store_transactions|Local Load Transactions+Local Store Transactions") },
  { WG_NAMES ("tex_cache_hit_rate", "texture cache hit rate"),
    RATIO ("tex_cache_transactions|Texture Cache Transactions") },
  { WG_NAMES ("l2_tex_read_hit_rate", "l2_texture_read_hit_rate"), RATIO ("l2_tex_read_transactions") },
  { WG_NAMES ("l2_tex_write_hit_rate"), RATIO ("l2_tex_write_transactions") },
  { WG_NAMES ("l2_tex_hit_rate"), RATIO ("l2_tex_read_transactions+l2_tex_write_transactions") },
  { WG_NAMES ("l2_l1_read_hit_rate"), RATIO ("l2_l1_read_transactions") },
  { WG_NAMES ("*hit_rate", "*hit rate*", "*efficiency", "*overhead*", "*_per_request", "* per request",
              "instructions per warp"),
    RATIO (NULL) },

  { WG_NAMES ("*_bytes", "nvlink_*_data_*", "pcie_*_data_*"), { WG_AGGREGATION_SUM, "B" } },
  { NULL },
};

WgMetricDefinition
wg_nvprof_define_metric (const char *name, const char *unit)
{
  /* --aggregate-mode off appends the index of the hardware instance, and a repeated description has a number
   * too. */
  const char *suffix = g_strrstr (name, " (");
  g_autofree char *base_name =
      suffix != NULL && g_ascii_isdigit (suffix[2]) ? g_strndup (name, suffix - name) : g_strdup (name);
  WgMetricDefinition definition = wg_metric_rules_apply (rules, base_name, unit);

  if (unit[0] == '\0' && definition.aggregation == WG_AGGREGATION_MEAN)
    definition.aggregation = WG_AGGREGATION_SUM;
  return definition;
}
