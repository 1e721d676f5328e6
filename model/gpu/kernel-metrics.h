/* The metrics that diagnose a kernel, independent of the profiler that measured them. */
#pragma once

#include <glib.h>

typedef enum
{
  /* The utilization of hardware units, in percent of their peak. Each total precedes its units. */
  WG_KERNEL_COMPUTE,
  WG_KERNEL_FP32,
  WG_KERNEL_FP64,
  WG_KERNEL_FP16,
  WG_KERNEL_TENSOR,
  WG_KERNEL_INTEGER,
  WG_KERNEL_SPECIAL,
  WG_KERNEL_ISSUE,
  WG_KERNEL_MEMORY,
  WG_KERNEL_DRAM,
  WG_KERNEL_L2,
  WG_KERNEL_SHARED,
  WG_KERNEL_L1, /* includes shared memory */
  WG_N_KERNEL_UTILIZATIONS,

  WG_KERNEL_DURATION = WG_N_KERNEL_UTILIZATIONS,
  WG_KERNEL_LAUNCHES,
  WG_KERNEL_ACTIVE_THREADS, /* in percent of the threads of the executed warps */
  WG_KERNEL_GLOBAL_SECTORS,
  WG_KERNEL_IDEAL_GLOBAL_SECTORS,
  WG_KERNEL_SHARED_PASSES,
  WG_KERNEL_IDEAL_SHARED_PASSES,
  WG_KERNEL_FP64_SLOWDOWN, /* the FP32 peak divided by the FP64 peak */

  WG_KERNEL_ACHIEVED_OCCUPANCY,
  WG_KERNEL_THEORETICAL_OCCUPANCY,
  WG_KERNEL_BLOCKS_PER_SM, /* the grid size divided by the multiprocessor count */
  /* The number of blocks that fit on a multiprocessor, by resource. */
  WG_KERNEL_THREAD_LIMIT,
  WG_KERNEL_REGISTER_LIMIT,
  WG_KERNEL_SHARED_MEMORY_LIMIT,
  WG_KERNEL_BARRIER_LIMIT,
  WG_KERNEL_BLOCK_LIMIT,

  WG_KERNEL_DRAM_BYTES,
  WG_KERNEL_DRAM_PEAK,
  /* Each is followed by the same metric for the other values of WgPrecision. */
  WG_KERNEL_FLOPS,
  WG_KERNEL_PEAK_FLOP_RATE = WG_KERNEL_FLOPS + 4,
  WG_N_KERNEL_METRICS = WG_KERNEL_PEAK_FLOP_RATE + 4
} WgKernelMetric;

typedef enum
{
  WG_PRECISION_FP32,
  WG_PRECISION_FP64,
  WG_PRECISION_FP16,
  WG_PRECISION_TENSOR,
  WG_N_PRECISIONS
} WgPrecision;

typedef enum
{
  WG_BOTTLENECK_UNKNOWN,
  WG_BOTTLENECK_MEMORY,
  WG_BOTTLENECK_COMPUTE,
  WG_BOTTLENECK_LATENCY
} WgBottleneck;

/* A kernel whose compute and memory utilization are both below this percentage is bound by latency. */
#define WG_BOTTLENECK_THRESHOLD 60
/* From this utilization on, a unit limits its kernel whatever the other units do. */
#define WG_SATURATION_THRESHOLD 80

/* Returns the values of the profiler metric @name in @source, or NULL. */
typedef const double *(*WgFindValuesFunc) (gconstpointer source, const char *name);

/* Returns a NULL-terminated array of the profiler metrics from which kernel metrics are computed. */
const char *const *wg_list_kernel_metric_operands (void);
/* Returns @n_rows values of @metric, NAN where missing, or NULL if @source lacks its operands. */
double *wg_kernel_metric_evaluate (WgKernelMetric metric, WgFindValuesFunc find_values, gconstpointer source,
                                   guint n_rows);

/* In these functions, @values is indexed by WgKernelMetric, and @total is WG_KERNEL_COMPUTE or
 * WG_KERNEL_MEMORY. */

/* Returns the most utilized unit of @total, or @total if no unit has a value. */
WgKernelMetric wg_find_busiest_unit (const double *values, WgKernelMetric total);
/* Returns the profiler's own value for @total, else that of its busiest unit, else NAN. */
double wg_get_total_utilization (const double *values, WgKernelMetric total);
WgBottleneck wg_classify_bottleneck (const double *values);

/* Returns "memory", "compute", "latency" or "". */
const char *wg_bottleneck_to_text (WgBottleneck bottleneck);
