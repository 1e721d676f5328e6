#include "model/gpu/kernel-metrics.h"

#include <math.h>

#include "model/data/formula.h"

/* A total at this percentage is the bottleneck even if the other total was not measured. */

#define ELAPSED ".avg.pct_of_peak_sustained_elapsed"
#define ACTIVE ".avg.pct_of_peak_sustained_active"
#define SIMULATED_SM_CYCLES "(gpu_sim_cycle * sm_count)"
#define SM_UTILIZATION(metric, counter)                                                                      \
  { metric, "sm__" counter ELAPSED }, { metric, "sm__" counter ACTIVE }
/* nvprof gives a level from 0 to 10. */
#define LEVEL(metric, unit)                                                                                  \
  {                                                                                                          \
    metric, "10 * " unit "_utilization"                                                                      \
  }
#define PRECISION(precision, prefix)                                                                         \
  { WG_KERNEL_FLOPS + (precision), prefix "_flops" },                                                        \
  {                                                                                                          \
    WG_KERNEL_PEAK_FLOP_RATE + (precision), prefix "_peak_flop_rate"                                         \
  }

/* A row gets the value of the first definition of a metric that is not missing. */
static const struct
{
  WgKernelMetric metric;
  const char *formula;
} definitions[] = {
  { WG_KERNEL_COMPUTE, "sm__throughput" ELAPSED },
  { WG_KERNEL_COMPUTE, "VALUBusy" },
  SM_UTILIZATION (WG_KERNEL_FP32, "pipe_fma_cycles_active"),
  SM_UTILIZATION (WG_KERNEL_FP32, "inst_executed_pipe_fma"),
  LEVEL (WG_KERNEL_FP32, "single_precision_fu"),
  { WG_KERNEL_FP32, "flop_sp_efficiency" },
  SM_UTILIZATION (WG_KERNEL_FP64, "pipe_fp64_cycles_active"),
  SM_UTILIZATION (WG_KERNEL_FP64, "inst_executed_pipe_fp64"),
  LEVEL (WG_KERNEL_FP64, "double_precision_fu"),
  { WG_KERNEL_FP64, "flop_dp_efficiency" },
  SM_UTILIZATION (WG_KERNEL_FP16, "inst_executed_pipe_fp16"),
  LEVEL (WG_KERNEL_FP16, "half_precision_fu"),
  SM_UTILIZATION (WG_KERNEL_TENSOR, "pipe_tensor_cycles_active"),
  SM_UTILIZATION (WG_KERNEL_TENSOR, "pipe_tensor_op_hmma_cycles_active"),
  SM_UTILIZATION (WG_KERNEL_TENSOR, "inst_executed_pipe_tensor_op_hmma"),
  LEVEL (WG_KERNEL_TENSOR, "tensor_precision_fu"),
  SM_UTILIZATION (WG_KERNEL_INTEGER, "pipe_alu_cycles_active"),
  SM_UTILIZATION (WG_KERNEL_INTEGER, "inst_executed_pipe_alu"),
  LEVEL (WG_KERNEL_INTEGER, "alu_fu"),
  SM_UTILIZATION (WG_KERNEL_SPECIAL, "inst_executed_pipe_xu"),
  LEVEL (WG_KERNEL_SPECIAL, "special_fu"),
  SM_UTILIZATION (WG_KERNEL_ISSUE, "issue_active"),
  { WG_KERNEL_ISSUE, "smsp__issue_active" ACTIVE },
  { WG_KERNEL_ISSUE, "[Issue Slots Busy]" },
  { WG_KERNEL_ISSUE, "issue_slot_utilization" },
  { WG_KERNEL_ISSUE,
    "100 * gpgpu_n_tot_w_icount / (gpgpu_n_tot_w_icount + Stall + W0_Idle + W0_Scoreboard)" },

  { WG_KERNEL_MEMORY, "gpu__compute_memory_throughput" ELAPSED },
  { WG_KERNEL_MEMORY, "MemUnitBusy" },
  { WG_KERNEL_DRAM, "gpu__dram_throughput" ELAPSED },
  { WG_KERNEL_DRAM, "dram__throughput" ELAPSED },
  LEVEL (WG_KERNEL_DRAM, "dram"),
  { WG_KERNEL_DRAM, "100 * dram_bytes / duration / dram_peak_bandwidth" },
  { WG_KERNEL_L2, "lts__throughput" ELAPSED },
  LEVEL (WG_KERNEL_L2, "l2"),
  { WG_KERNEL_SHARED, "l1tex__data_pipe_lsu_wavefronts_mem_shared.sum.pct_of_peak_sustained_elapsed" },
  LEVEL (WG_KERNEL_SHARED, "shared"),
  /* The simulator counts memory instructions per thread, and each further cycle of a warp as a stall. */
  { WG_KERNEL_SHARED, "100 * (gpgpu_n_shmem_insn / 32 + gpgpu_n_shmem_bkconflict) / " SIMULATED_SM_CYCLES },
  { WG_KERNEL_L1, "l1tex__throughput" ACTIVE },
  { WG_KERNEL_L1, "l1tex__throughput" ELAPSED },
  LEVEL (WG_KERNEL_L1, "l1_shared"),
  LEVEL (WG_KERNEL_L1, "tex"),
  { WG_KERNEL_L1, "100 * ((gpgpu_n_load_insn + gpgpu_n_store_insn + gpgpu_n_shmem_insn) / 32"
                  " + gpgpu_n_stall_shd_mem) / " SIMULATED_SM_CYCLES },

  { WG_KERNEL_DURATION, "duration" },
  /* A table of nvprof metrics has no times. */
  { WG_KERNEL_DURATION, "dram_bytes / (dram_read_throughput + dram_write_throughput)" },
  { WG_KERNEL_LAUNCHES, "launches" },
  { WG_KERNEL_ACTIVE_THREADS, "100 * smsp__thread_inst_executed_per_inst_executed.ratio / 32" },
  { WG_KERNEL_ACTIVE_THREADS, "warp_execution_efficiency" },
  { WG_KERNEL_ACTIVE_THREADS, "100 * gpu_sim_insn / gpgpu_n_tot_w_icount / 32" },
  { WG_KERNEL_GLOBAL_SECTORS, "memory_l2_theoretical_sectors_global" },
  { WG_KERNEL_GLOBAL_SECTORS, "memory_l2_sectors_global" },
  { WG_KERNEL_IDEAL_GLOBAL_SECTORS, "memory_l2_theoretical_sectors_global_ideal" },
  { WG_KERNEL_IDEAL_GLOBAL_SECTORS, "memory_l2_sectors_global_ideal" },
  { WG_KERNEL_IDEAL_GLOBAL_SECTORS,
    "(gld_transactions * gld_efficiency + gst_transactions * gst_efficiency) / 100" },
  { WG_KERNEL_SHARED_PASSES, "memory_l1_wavefronts_shared" },
  { WG_KERNEL_SHARED_PASSES, "memory_l1_sectors_shared" },
  { WG_KERNEL_IDEAL_SHARED_PASSES, "memory_l1_wavefronts_shared_ideal" },
  { WG_KERNEL_IDEAL_SHARED_PASSES, "memory_l1_sectors_shared_ideal" },
  { WG_KERNEL_FP64_SLOWDOWN, "fp32_peak_flop_rate / fp64_peak_flop_rate" },

  { WG_KERNEL_ACHIEVED_OCCUPANCY, "sm__warps_active" ACTIVE },
  { WG_KERNEL_ACHIEVED_OCCUPANCY, "100 * achieved_occupancy" },
  { WG_KERNEL_ACHIEVED_OCCUPANCY, "gpu_occupancy" },
  { WG_KERNEL_ACHIEVED_OCCUPANCY, "OccupancyPercent" },
  { WG_KERNEL_THEORETICAL_OCCUPANCY, "sm__maximum_warps_per_active_cycle_pct" },
  { WG_KERNEL_THEORETICAL_OCCUPANCY, "theoretical_occupancy" },
  { WG_KERNEL_BLOCKS_PER_SM, "launch__grid_size / launch__sm_count" },
  { WG_KERNEL_BLOCKS_PER_SM, "launch__grid_size / device__attribute_multiprocessor_count" },
  { WG_KERNEL_BLOCKS_PER_SM, "grid_size / sm_count" },
  { WG_KERNEL_THREAD_LIMIT, "launch__occupancy_limit_warps" },
  { WG_KERNEL_THREAD_LIMIT, "block_limit_threads" },
  { WG_KERNEL_REGISTER_LIMIT, "launch__occupancy_limit_registers" },
  { WG_KERNEL_REGISTER_LIMIT, "block_limit_regs" },
  { WG_KERNEL_SHARED_MEMORY_LIMIT, "launch__occupancy_limit_shared_mem" },
  { WG_KERNEL_SHARED_MEMORY_LIMIT, "block_limit_shmem" },
  { WG_KERNEL_BARRIER_LIMIT, "launch__occupancy_limit_barriers" },
  { WG_KERNEL_BLOCK_LIMIT, "launch__occupancy_limit_blocks" },
  { WG_KERNEL_BLOCK_LIMIT, "block_limit_cta" },

  { WG_KERNEL_DRAM_BYTES, "dram_bytes" },
  { WG_KERNEL_DRAM_PEAK, "dram_peak_bandwidth" },
  PRECISION (WG_PRECISION_FP32, "fp32"),
  PRECISION (WG_PRECISION_FP64, "fp64"),
  PRECISION (WG_PRECISION_FP16, "fp16"),
  PRECISION (WG_PRECISION_TENSOR, "tensor"),
};

typedef struct
{
  WgFormula *formulas[G_N_ELEMENTS (definitions)];
  GPtrArray *operands;
} ParsedDefinitions;

static const ParsedDefinitions *
get_parsed_definitions (void)
{
  static ParsedDefinitions parsed;
  static gsize is_initialized;

  if (!g_once_init_enter (&is_initialized))
    return &parsed;
  parsed.operands = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (definitions); i++)
    {
      WgFormula *formula = parsed.formulas[i] = wg_formula_parse (definitions[i].formula, NULL);

      for (guint j = 0; j < formula->operands->len; j++)
        if (!g_ptr_array_find (parsed.operands, formula->operands->pdata[j], NULL))
          g_ptr_array_add (parsed.operands, formula->operands->pdata[j]);
    }
  g_once_init_leave (&is_initialized, TRUE);
  return &parsed;
}

const char *const *
wg_list_kernel_metric_operands (void)
{
  return (const char *const *) get_parsed_definitions ()->operands->pdata;
}

static double *
evaluate_formula (const WgFormula *formula, WgFindValuesFunc find_values, gconstpointer source, guint n_rows)
{
  g_autofree const double **operands = g_new (const double *, formula->operands->len);
  double *values;

  for (guint i = 0; i < formula->operands->len; i++)
    if ((operands[i] = find_values (source, formula->operands->pdata[i])) == NULL)
      return NULL;
  values = g_new (double, n_rows + 1);
  wg_formula_evaluate_all (formula, operands, n_rows, values);
  return values;
}

double *
wg_kernel_metric_evaluate (WgKernelMetric metric, WgFindValuesFunc find_values, gconstpointer source,
                           guint n_rows)
{
  double *values = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (definitions); i++)
    {
      g_autofree double *fallbacks =
          definitions[i].metric == metric
              ? evaluate_formula (get_parsed_definitions ()->formulas[i], find_values, source, n_rows)
              : NULL;

      if (values == NULL)
        values = g_steal_pointer (&fallbacks);
      for (guint row = 0; fallbacks != NULL && row < n_rows; row++)
        values[row] = isnan (values[row]) ? fallbacks[row] : values[row];
    }
  return values;
}

WgKernelMetric
wg_find_busiest_unit (const double *values, WgKernelMetric total)
{
  guint end = total == WG_KERNEL_COMPUTE ? WG_KERNEL_MEMORY : WG_N_KERNEL_UTILIZATIONS;
  WgKernelMetric busiest = total;

  for (guint unit = total + 1; unit < end; unit++)
    if (!isnan (values[unit]) && (busiest == total || values[unit] > values[busiest]))
      busiest = unit;
  return busiest;
}

double
wg_get_total_utilization (const double *values, WgKernelMetric total)
{
  return values[isnan (values[total]) ? wg_find_busiest_unit (values, total) : total];
}

WgBottleneck
wg_classify_bottleneck (const double *values)
{
  double compute = wg_get_total_utilization (values, WG_KERNEL_COMPUTE);
  double memory = wg_get_total_utilization (values, WG_KERNEL_MEMORY);
  /* Without its main units, a total is only a lower bound. */
  gboolean is_complete =
      (values[WG_KERNEL_COMPUTE] >= 0 || values[WG_KERNEL_ISSUE] >= 0 || values[WG_KERNEL_FP32] >= 0)
      && (values[WG_KERNEL_MEMORY] >= 0 || values[WG_KERNEL_DRAM] >= 0);

  if (!is_complete && !(fmax (compute, memory) >= WG_SATURATION_THRESHOLD))
    return WG_BOTTLENECK_UNKNOWN;
  if (fmax (compute, memory) < WG_BOTTLENECK_THRESHOLD)
    return WG_BOTTLENECK_LATENCY;
  /* Both totals include the load/store pipeline, so they are equal if it is the busiest unit. */
  return isnan (compute) || memory >= compute ? WG_BOTTLENECK_MEMORY : WG_BOTTLENECK_COMPUTE;
}

const char *
wg_bottleneck_to_text (WgBottleneck bottleneck)
{
  static const char *const names[] = { "", "memory", "compute", "latency" };

  return names[bottleneck];
}
