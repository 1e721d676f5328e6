#include "model/readers/ncu/metric-labels.h"

#include "model/data/value.h"

#define ELAPSED ".avg.pct_of_peak_sustained_elapsed"
#define ACTIVE ".avg.pct_of_peak_sustained_active"

/* The first label is that of current versions. */
static const struct
{
  const char *const *labels;
  const char *raw_name;
  const char *unit; /* the required unit, if the label is ambiguous */
} labeled_metrics[] = {
  /* Speed of light */
  { WG_NAMES ("Duration"), "gpu__time_duration.sum" },
  { WG_NAMES ("Elapsed Cycles"), "gpc__cycles_elapsed.max" },
  { WG_NAMES ("SM Active Cycles", "Average SM Active Cycles"), "sm__cycles_active.avg" },
  { WG_NAMES ("SM Frequency"), "gpc__cycles_elapsed.avg.per_second" },
  { WG_NAMES ("DRAM Frequency", "Memory Frequency"), "dram__cycles_elapsed.avg.per_second" },
  { WG_NAMES ("Compute (SM) Throughput", "Compute (SM) [%]", "SM [%]"), "sm__throughput" ELAPSED },
  { WG_NAMES ("Memory Throughput", "DRAM Bandwidth"), "dram__bytes.sum.per_second", "B/s" },
  { WG_NAMES ("Memory Throughput", "Memory [%]"), "gpu__compute_memory_throughput" ELAPSED },
  { WG_NAMES ("DRAM Throughput", "SOL DRAM", "SOL FB"), "gpu__dram_throughput" ELAPSED },
  { WG_NAMES ("L1/TEX Cache Throughput", "SOL L1/TEX Cache", "SOL TEX"), "l1tex__throughput" ACTIVE },
  { WG_NAMES ("L2 Cache Throughput", "SOL L2 Cache", "SOL L2"), "lts__throughput" ELAPSED },
  /* Compute workload */
  { WG_NAMES ("Executed Ipc Elapsed"), "sm__inst_executed.avg.per_cycle_elapsed" },
  { WG_NAMES ("Executed Ipc Active"), "sm__inst_executed.avg.per_cycle_active" },
  { WG_NAMES ("Issued Ipc Active"), "sm__inst_issued.avg.per_cycle_active" },
  /* Memory workload */
  { WG_NAMES ("Mem Busy"), "gpu__compute_memory_access_throughput" ELAPSED },
  { WG_NAMES ("Max Bandwidth"), "gpu__compute_memory_request_throughput" ELAPSED },
  { WG_NAMES ("Mem Pipes Busy"), "sm__memory_throughput" ELAPSED },
  { WG_NAMES ("L1/TEX Hit Rate", "L1 Hit Rate"), "l1tex__t_sector_hit_rate.pct" },
  { WG_NAMES ("L2 Hit Rate"), "lts__t_sector_hit_rate.pct" },
  { WG_NAMES ("L2 Hit Rate For Loads"), "lts__t_sector_op_read_hit_rate.pct" },
  { WG_NAMES ("L2 Hit Rate For Stores"), "lts__t_sector_op_write_hit_rate.pct" },
  { WG_NAMES ("L1TEX Hit Rate For Global Loads"), "l1tex__t_sector_pipe_lsu_mem_global_op_ld_hit_rate.pct" },
  { WG_NAMES ("L1TEX Hit Rate For Global Stores"), "l1tex__t_sector_pipe_lsu_mem_global_op_st_hit_rate.pct" },
  { WG_NAMES ("L1TEX Hit Rate For Local Loads"), "l1tex__t_sector_pipe_lsu_mem_local_op_ld_hit_rate.pct" },
  { WG_NAMES ("L1TEX Hit Rate For Local Stores"), "l1tex__t_sector_pipe_lsu_mem_local_op_st_hit_rate.pct" },
  { WG_NAMES ("L2 Compression Success Rate"), "lts__average_gcomp_input_sector_success_rate.pct" },
  { WG_NAMES ("L2 Compression Ratio"), "lts__average_gcomp_output_sector_compression_achieved_rate.ratio" },
  { WG_NAMES ("Local Memory Spilling Requests"), "derived__local_spilling_requests" },
  { WG_NAMES ("Shared Memory Spilling Requests"), "derived__shared_spilling_requests" },
  { WG_NAMES ("L2 Sector Promotion Misses"), "derived__lts__t_sectors_lookup_miss_data_promoted_pct" },
  { WG_NAMES ("L2 Persisting Size"), "launch__persisting_l2_cache_size" },
  /* Schedulers and warp states */
  { WG_NAMES ("One or More Eligible"), "smsp__issue_active" ACTIVE },
  { WG_NAMES ("No Eligible"), "smsp__issue_inst0" ACTIVE },
  { WG_NAMES ("Issued Warp Per Scheduler"), "smsp__issue_active.avg.per_cycle_active" },
  { WG_NAMES ("Active Warps Per Scheduler"), "smsp__warps_active.avg.per_cycle_active" },
  { WG_NAMES ("Eligible Warps Per Scheduler"), "smsp__warps_eligible.avg.per_cycle_active" },
  { WG_NAMES ("GPU Maximum Warps Per Scheduler"), "smsp__warps_active.avg.peak_sustained" },
  { WG_NAMES ("Warp Cycles Per Issued Instruction"), "smsp__average_warp_latency_per_inst_issued.ratio" },
  { WG_NAMES ("Warp Cycles Per Executed Instruction"), "smsp__average_warps_active_per_inst_executed.ratio" },
  { WG_NAMES ("Warp Cycles Per Issue Active"), "smsp__average_warps_active_per_issue_active.ratio" },
  { WG_NAMES ("Avg. Active Threads Per Warp"), "smsp__thread_inst_executed_per_inst_executed.ratio" },
  { WG_NAMES ("Avg. Not Predicated Off Threads Per Warp"),
    "smsp__thread_inst_executed_pred_on_per_inst_executed.ratio" },
  /* Instructions and branches */
  { WG_NAMES ("Executed Instructions"), "smsp__inst_executed.sum" },
  { WG_NAMES ("Issued Instructions"), "smsp__inst_issued.sum" },
  { WG_NAMES ("Avg. Executed Instructions Per Scheduler"), "smsp__inst_executed.avg" },
  { WG_NAMES ("Avg. Issued Instructions Per Scheduler"), "smsp__inst_issued.avg" },
  { WG_NAMES ("Branch Instructions"), "smsp__inst_executed_op_branch.sum" },
  { WG_NAMES ("Branch Instructions Ratio"), "derived__smsp__inst_executed_op_branch_pct" },
  { WG_NAMES ("Branch Efficiency"), "smsp__sass_average_branch_targets_threads_uniform.pct" },
  { WG_NAMES ("Avg. Divergent Branches"), "smsp__sass_branch_targets_threads_divergent.avg" },
  /* Launch configuration */
  { WG_NAMES ("Grid Size", "#Thread Blocks Launched"), "launch__grid_size" },
  { WG_NAMES ("Block Size", "Block Size (Chosen by Compiler)"), "launch__block_size" },
  { WG_NAMES ("#Tile Blocks Specified"), "launch__user_grid_size" },
  { WG_NAMES ("Threads"), "launch__thread_count" },
  { WG_NAMES ("Registers Per Thread", "# Registers"), "launch__registers_per_thread" },
  { WG_NAMES ("Waves Per SM"), "launch__waves_per_multiprocessor" },
  { WG_NAMES ("Shared Memory Per Block"), "launch__shared_mem_per_block" },
  { WG_NAMES ("Static Shared Memory Per Block"), "launch__shared_mem_per_block_static" },
  { WG_NAMES ("Dynamic Shared Memory Per Block"), "launch__shared_mem_per_block_dynamic" },
  { WG_NAMES ("Driver Shared Memory Per Block"), "launch__shared_mem_per_block_driver" },
  { WG_NAMES ("Shared Memory Configuration Size"), "launch__shared_mem_config_size" },
  { WG_NAMES ("Stack Size"), "launch__stack_size" },
  { WG_NAMES ("Block Barrier Count"), "launch__barrier_count" },
  { WG_NAMES ("# SMs"), "launch__sm_count" },
  { WG_NAMES ("# TPCs"), "launch__tpc_count" },
  { WG_NAMES ("Cluster Size"), "launch__cluster_size" },
  { WG_NAMES ("Preferred Cluster Size"), "launch__preferred_cluster_size" },
  { WG_NAMES ("Uses Green Context"), "launch__uses_green_context" },
  { WG_NAMES ("Blocks as Clusters"), "launch__uses_blocks_as_clusters" },
  /* Occupancy */
  { WG_NAMES ("Achieved Occupancy"), "sm__warps_active" ACTIVE },
  { WG_NAMES ("Achieved Active Warps Per SM"), "sm__warps_active.avg.per_cycle_active" },
  { WG_NAMES ("Theoretical Occupancy"), "sm__maximum_warps_per_active_cycle_pct" },
  { WG_NAMES ("Theoretical Active Warps per SM"), "sm__maximum_warps_avg_per_active_cycle" },
  { WG_NAMES ("Block Limit Registers"), "launch__occupancy_limit_registers" },
  { WG_NAMES ("Block Limit Shared Mem"), "launch__occupancy_limit_shared_mem" },
  { WG_NAMES ("Block Limit Warps"), "launch__occupancy_limit_warps" },
  { WG_NAMES ("Block Limit SM"), "launch__occupancy_limit_blocks" },
  { WG_NAMES ("Block Limit Barriers"), "launch__occupancy_limit_barriers" },
  { WG_NAMES ("Cluster Occupancy"), "launch__occupancy_cluster_pct" },
  { WG_NAMES ("Overall GPU Occupancy"), "launch__occupancy_cluster_gpu_pct" },
  { WG_NAMES ("Max Active Clusters"), "launch__cluster_max_active" },
  { WG_NAMES ("Max Cluster Size"), "launch__cluster_max_potential_size" },
  /* The system and the profiler */
  { WG_NAMES ("Physical Links"), "nvlink__count_physical" },
  { WG_NAMES ("Logical Links"), "nvlink__count_logical" },
  { WG_NAMES ("# Pass Groups"), "profiler__pmsampler_pass_groups" },
  { WG_NAMES ("Maximum Buffer Size"), "profiler__pmsampler_buffer_size_bytes" },
};

const char *
wg_ncu_find_raw_name (const char *label, const char *unit)
{
  for (gsize i = 0; i < G_N_ELEMENTS (labeled_metrics); i++)
    for (const char *const *candidate = labeled_metrics[i].labels; *candidate != NULL; candidate++)
      if (g_ascii_strcasecmp (*candidate, label) == 0
          && (labeled_metrics[i].unit == NULL || g_str_equal (labeled_metrics[i].unit, unit)))
        return labeled_metrics[i].raw_name;
  return NULL;
}

const char *
wg_ncu_find_label (const char *raw_name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (labeled_metrics); i++)
    if (g_str_equal (labeled_metrics[i].raw_name, raw_name))
      return labeled_metrics[i].labels[0];
  return NULL;
}

enum
{
  LABEL,
  RAW_NAME
};

#define STALL(label, reason)                                                                                 \
  {                                                                                                          \
    "stall_" label, "smsp__pcsamp_warps_issue_stalled_" reason                                               \
  }

static const char *const source_metrics[][2] = {
  { "Warp Stall Sampling (All Samples)", "group:smsp__pcsamp_warp_stall_reasons" },
  { "Warp Stall Sampling (Not-issued Samples)", "group:smsp__pcsamp_warp_stall_reasons_not_issued" },
  { "# Samples", "smsp__pcsamp_sample_count" },
  { "Instructions Executed", "inst_executed" },
  { "Thread Instructions Executed", "thread_inst_executed" },
  { "Predicated-On Thread Instructions Executed", "thread_inst_executed_true" },
  { "Divergent Branches", "smsp__branch_targets_threads_divergent" },
  { "L1 Tag Requests Global", "memory_l1_tag_requests_global" },
  { "L1 Conflicts Shared N-Way", "derived__memory_l1_conflicts_shared_nway" },
  { "L1 Wavefronts Shared", "memory_l1_wavefronts_shared" },
  { "L1 Wavefronts Shared Ideal", "memory_l1_wavefronts_shared_ideal" },
  { "L1 Wavefronts Shared Excessive", "derived__memory_l1_wavefronts_shared_excessive" },
  { "L2 Theoretical Sectors Global", "memory_l2_theoretical_sectors_global" },
  { "L2 Theoretical Sectors Global Ideal", "memory_l2_theoretical_sectors_global_ideal" },
  { "L2 Theoretical Sectors Global Excessive", "derived__memory_l2_theoretical_sectors_global_excessive" },
  { "L2 Theoretical Sectors Local", "memory_l2_theoretical_sectors_local" },
  STALL ("barrier", "barrier"),
  STALL ("branch_resolving", "branch_resolving"),
  STALL ("dispatch", "dispatch_stall"),
  STALL ("drain", "drain"),
  STALL ("gmma", "gmma"),
  STALL ("imc", "imc_miss"),
  STALL ("lg", "lg_throttle"),
  STALL ("long_sb", "long_scoreboard"),
  STALL ("math", "math_pipe_throttle"),
  STALL ("membar", "membar"),
  STALL ("mio", "mio_throttle"),
  STALL ("misc", "misc"),
  STALL ("no_inst", "no_instructions"),
  STALL ("not_selected", "not_selected"),
  STALL ("selected", "selected"),
  STALL ("short_sb", "short_scoreboard"),
  STALL ("sleep", "sleeping"),
  STALL ("tex", "tex_throttle"),
  STALL ("wait", "wait"),
};

/* @from is LABEL or RAW_NAME. */
static char *
convert_source_name (const char *name, guint from)
{
  static const char *const not_issued_suffixes[] = { [LABEL] = " (Not Issued)", [RAW_NAME] = "_not_issued" };

  for (gsize i = 0; i < G_N_ELEMENTS (source_metrics); i++)
    if (g_str_equal (name, source_metrics[i][from]))
      return g_strdup (source_metrics[i][!from]);
  for (gsize i = 0; i < G_N_ELEMENTS (source_metrics); i++)
    if (g_str_has_prefix (name, source_metrics[i][from])
        && g_str_equal (name + strlen (source_metrics[i][from]), not_issued_suffixes[from]))
      return g_strconcat (source_metrics[i][!from], not_issued_suffixes[!from], NULL);
  return NULL;
}

char *
wg_ncu_find_source_raw_name (const char *label)
{
  return convert_source_name (label, LABEL);
}

char *
wg_ncu_find_source_label (const char *raw_name)
{
  return convert_source_name (raw_name, RAW_NAME);
}
