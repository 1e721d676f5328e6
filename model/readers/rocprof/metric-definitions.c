/* A hardware counter is named BLOCK_EVENT and counts events or cycles. The suffixes _sum, _avr, _min and _max
 * reduce over the block's instances within one dispatch, so they are additive too. Each derived counter is an
 * expression in rocprofiler's derived_counters.xml or counter_defs.yaml, whose divisor determines its rule.
 */
#include "model/readers/rocprof/metric-definitions.h"

#define WAVES "SQ_WAVES|SQ_WAVES_sum|Wavefronts"
#define RATIO(unit, denominators)                                                                            \
  {                                                                                                          \
    WG_AGGREGATION_RATIO, unit, denominators                                                                 \
  }

static const WgMetricRule rules[] = {
  /* Properties of the dispatch and the device. */
  { WG_NAMES ("grid_size*", "workgroup_size*", "workgroups", "wave_size", "*gpr", "*gpr_count", "fbar",
              "lds_block_size", "scratch_size", "*_segment_size", "cu_num", "simd_num", "se_num", "xcc_num",
              "max_wave_size", "kernel_duration"),
    { WG_AGGREGATION_MEDIAN } },

  /* Totals. */
  { WG_NAMES ("fetch_size", "fetchsize", "write_size", "writesize"),
    { WG_AGGREGATION_SUM, "B", .scale = 1024 } },
  { WG_NAMES ("rdata1_size", "wdata1_size", "tcc_ea_readbw"), { WG_AGGREGATION_SUM, "B" } },
  { WG_NAMES ("aggsyscycles"), { WG_AGGREGATION_SUM, "cycle" } },
  { WG_NAMES ("wavefronts", "write_req_32b", "memwrites32b", "total_*_ops", "valuiops", "mfmaflops*"),
    { WG_AGGREGATION_SUM } },

  /* Divided by the cycles in which a block is active. Before gfx10, LDSBankConflict is divided by those of
   * the dispatch, and SQC_LDS_IDX_ACTIVE does not exist. */
  { WG_NAMES ("ldsbankconflict"), RATIO ("%", "SQC_LDS_IDX_ACTIVE") },
  { WG_NAMES ("vl1dcacheutil"), RATIO ("%", "TCP_GATE_EN1_sum") },
  { WG_NAMES ("meanoccupancyperactivecu"), RATIO ("", "SQ_BUSY_CU_CYCLES|SQ_BUSY_CYCLES") },

  /* Divided by the cycles of the dispatch. */
  { WG_NAMES ("gpubusy", "valubusy", "salubusy", "memunitbusy", "memunitstalled", "writeunitstalled",
              "alustalledbylds", "*util", "*percent"),
    { WG_AGGREGATION_TIME_WEIGHTED_MEAN, "%" } },
  { WG_NAMES ("cu_utilization", "simd_utilization", "cu_occupancy", "waveoccupancy", "meanoccupancypercu"),
    { WG_AGGREGATION_TIME_WEIGHTED_MEAN } },
  { WG_NAMES ("bandwidth_ea"), { WG_AGGREGATION_TIME_WEIGHTED_MEAN, "B/cycle" } },

  /* Divided by waves or instructions. */
  { WG_NAMES ("valuinsts", "saluinsts", "vfetchinsts", "sfetchinsts", "vwriteinsts", "flatvmeminsts",
              "flatldsinsts", "ldsinsts", "gdsinsts"),
    RATIO ("", WAVES) },
  { WG_NAMES ("waveduration"), RATIO ("cycle", WAVES) },
  { WG_NAMES ("wavedepwait", "waveissuewait", "waveexec", "wave_dep_wait", "wave_issue_wait"),
    RATIO ("%", "SQ_WAVE_CYCLES") },
  { WG_NAMES ("valuutilization"), RATIO ("%", "SQ_ACTIVE_INST_VALU") },
  { WG_NAMES ("avgnumactivethreads"), RATIO ("thread", "SQ_ACTIVE_INST_VALU") },

  /* Hit rates and stall rates. */
  { WG_NAMES ("l2cachehit", "l2cachehitrate"),
    RATIO ("%", "TCC_HIT_sum+TCC_MISS_sum|GL2C_HIT_sum+GL2C_MISS_sum") },
  { WG_NAMES ("l1icachehitrate"), RATIO ("%", "SQC_ICACHE_REQ") },
  { WG_NAMES ("sl1dcachehitrate"), RATIO ("%", "SQC_DCACHE_REQ") },
  { WG_NAMES ("vl1dcachetcbhitrate"), RATIO ("%", "TCP_UTCL1_REQUEST_sum") },
  { WG_NAMES ("vl1dbufcoalescerate"), RATIO ("%", "TCP_TOTAL_ACCESSES_sum") },
  { WG_NAMES ("vl1ddataretstallrate"), RATIO ("%", "TD_TD_BUSY_sum") },
  { WG_NAMES ("vl1d*stallrate", "vl1ddatapendrate"), RATIO ("%", "TCP_GATE_EN2_sum") },
  { WG_NAMES ("ea*stallrate", "eawrstarverate", "l2cachetagramstallrate"), RATIO ("%", "TCC_BUSY_sum") },

  /* Mean latencies. Hardware counters such as TCP_TCP_LATENCY are totals. */
  { WG_NAMES ("instrfetchlatency"), RATIO ("cycle", "SQ_IFETCH") },
  { WG_NAMES ("vmemlatency"), RATIO ("cycle", "SQ_INSTS_VMEM") },
  { WG_NAMES ("smemlatency"), RATIO ("cycle", "SQ_INSTS_SMEM_NORM") },
  { WG_NAMES ("ldslatency"), RATIO ("cycle", "SQ_INSTS_LDS") },
  { WG_NAMES ("vl1dcachewavelatency"), RATIO ("cycle", "TCP_TA_TCP_STATE_READ_sum") },
  { WG_NAMES ("vl1dreadfroml2latency"),
    RATIO ("cycle", "TCP_TCC_READ_REQ_sum+TCP_TCC_ATOMIC_WITH_RET_REQ_sum") },
  { WG_NAMES ("vl1dwritetol2latency"),
    RATIO ("cycle", "TCP_TCC_WRITE_REQ_sum+TCP_TCC_ATOMIC_WITHOUT_RET_REQ_sum") },
  { WG_NAMES ("eardlatency"), RATIO ("cycle", "TCC_EA_RDREQ_sum|TCC_EA0_RDREQ_sum") },
  { WG_NAMES ("eawrlatency"), RATIO ("cycle", "TCC_EA_WRREQ_sum|TCC_EA0_WRREQ_sum") },
  { WG_NAMES ("eaatomiclatency"), RATIO ("cycle", "TCC_EA_ATOMIC_sum|TCC_EA0_ATOMIC_sum") },
  { WG_NAMES ("tcc_ea_read_latency"), RATIO ("cycle", "TCC_BUBBLE_sum+TCC_EA0_RDREQ_sum") },

  /* Hardware counters, by block. */
  { WG_NAMES ("cpc_*", "cpf_*", "cpg_*", "gcea_*", "gds_*", "gl1a_*", "gl1c_*", "gl2a_*", "gl2c_*", "grbm_*",
              "grbmse_*", "rpb_*", "sdma_*", "spi_*", "sq_*", "sqc_*", "sqg_*", "sx_*", "ta_*", "tca_*",
              "tcc_*", "tcp_*", "td_*", "utcl1_*"),
    { WG_AGGREGATION_SUM } },
  { NULL },
};

WgMetricDefinition
wg_rocprof_define_metric (const char *name, const char *unit)
{
  /* Conflicts per access, whereas LDSBankConflict is a percentage. */
  if (g_str_equal (name, "LdsBankConflict"))
    return (WgMetricDefinition){ WG_AGGREGATION_RATIO, unit, "SQ_LDS_IDX_ACTIVE - SQ_LDS_BANK_CONFLICT", 1 };
  return wg_metric_rules_apply (rules, name, unit);
}
