#include "model/analysis/kernel/diagnosis.h"

#include <glib/gi18n.h>

#include "model/analysis/kernel/breakdown.h"
#include "model/base/number-format.h"

/* A unit explains its total if its utilization is at least this fraction of it. */
#define MIN_UNIT_FRACTION 0.9

static const char *const instruction_metrics[] = { "Instructions Executed", "count", NULL };
static const char *const global_metrics[] = { "L2 Theoretical Sectors Global", "gmem_access_generated",
                                              "memory_l2_sectors_global", NULL };
static const char *const shared_metrics[] = { "L1 Wavefronts Shared", "smem_bk_conflicts",
                                              "memory_l1_sectors_shared", NULL };
static const char *const latency_metrics[] = { "# Samples", "Sampling Data (All)", "latency", NULL };

static const struct
{
  WgUnitDescription description;
  const char *subject; /* of "… is at 85% of its peak" */
} units[WG_N_KERNEL_UTILIZATIONS] = {
  { { "compute", N_ ("Compute"), N_ ("The utilization of the busiest part of the multiprocessors."),
      instruction_metrics },
    N_ ("compute") },
  { { "fp32", N_ ("FP32"), N_ ("The pipeline for float arithmetic and integer multiplication."),
      instruction_metrics },
    N_ ("the FP32 pipeline") },
  { { "fp64", N_ ("FP64"), N_ ("The pipeline for double arithmetic."), latency_metrics },
    N_ ("the FP64 pipeline") },
  { { "fp16", N_ ("FP16"), N_ ("The pipeline for half arithmetic."), instruction_metrics },
    N_ ("the FP16 pipeline") },
  { { "tensor", N_ ("Tensor cores"), N_ ("The pipeline for matrix multiplication."), instruction_metrics },
    N_ ("the tensor pipeline") },
  { { "integer", N_ ("Integer and logic"), N_ ("The pipeline for integer addition, logic and comparison."),
      instruction_metrics },
    N_ ("the integer pipeline") },
  { { "special", N_ ("Special functions"), N_ ("The pipeline for sqrt, exp, sin and type conversion."),
      instruction_metrics },
    N_ ("the special function pipeline") },
  { { "issue", N_ ("Instruction issue"),
      N_ ("The fraction of cycles in which a scheduler issued an instruction."), instruction_metrics },
    N_ ("instruction issue") },
  { { "memory", N_ ("Memory"), N_ ("The utilization of the busiest part of the memory system."),
      latency_metrics },
    N_ ("memory") },
  { { "dram", N_ ("DRAM"), N_ ("The bandwidth of the GPU’s main memory."), global_metrics }, N_ ("DRAM") },
  { { "l2", N_ ("L2 cache"), N_ ("The cache that all multiprocessors share."), global_metrics },
    N_ ("the L2 cache") },
  { { "shared", N_ ("Shared memory"), N_ ("Accesses to shared memory, including bank conflicts."),
      shared_metrics },
    N_ ("shared memory") },
  { { "l1", N_ ("L1 and load/store"), N_ ("The path of all loads and stores within a multiprocessor."),
      latency_metrics },
    N_ ("the L1 and load/store unit") },
};

WgUnitDescription
wg_describe_unit (WgKernelMetric unit)
{
  WgUnitDescription description = units[unit].description;

  description.label = _ (description.label);
  description.explanation = _ (description.explanation);
  return description;
}

static WgKernelMetric
find_limiting_unit (const double *values, WgKernelMetric total)
{
  WgKernelMetric unit = wg_find_busiest_unit (values, total);

  if (unit == WG_KERNEL_L1 && values[WG_KERNEL_SHARED] >= MIN_UNIT_FRACTION * values[unit])
    return WG_KERNEL_SHARED;
  return values[unit] < MIN_UNIT_FRACTION * values[total] ? total : unit;
}

WgKernelMetric
wg_kernel_profile_find_saturated_unit (const WgKernelProfile *profile)
{
  WgKernelMetric unit = find_limiting_unit (
      profile->values, wg_classify_bottleneck (profile->values) == WG_BOTTLENECK_MEMORY ? WG_KERNEL_MEMORY
                                                                                        : WG_KERNEL_COMPUTE);

  return profile->values[unit] >= WG_SATURATION_THRESHOLD ? unit : WG_N_KERNEL_UTILIZATIONS;
}

static char *
format_percentage (double percentage)
{
  g_autofree char *number = wg_format_fixed (percentage, percentage < 0.95 && percentage > 0 ? 1 : 0);

  /* Translators: a percentage. */
  return g_strdup_printf (_ ("%s%%"), number);
}

static char *
format_latency_evidence (const WgKernelProfile *profile, const WgStudy *study, const WgSelection *where)
{
  g_autofree char *compute =
      format_percentage (wg_get_total_utilization (profile->values, WG_KERNEL_COMPUTE));
  g_autofree char *memory = format_percentage (wg_get_total_utilization (profile->values, WG_KERNEL_MEMORY));
  g_autoptr (GArray) stalls = wg_kernel_profile_list_stall_reasons (profile, study, where);
  g_autofree char *share = NULL;

  if (profile->values[WG_KERNEL_BLOCKS_PER_SM] < 1)
    return g_strdup_printf (_ ("compute is at %1$s of its peak and memory at %2$s, and the grid has fewer "
                               "blocks than the GPU has multiprocessors"),
                            compute, memory);
  for (guint i = 0; i < stalls->len; i++)
    if (!g_str_has_suffix (wg_breakdown_get_part (stalls, i)->name, "selected"))
      {
        share = format_percentage (wg_breakdown_get_part (stalls, i)->percentage);
        return g_strdup_printf (
            _ ("compute is at %1$s of its peak and memory at %2$s, and the main stall is “%3$s” (%4$s)"),
            compute, memory, wg_breakdown_get_part (stalls, i)->label, share);
      }
  return g_strdup_printf (_ ("compute is at %1$s of its peak and memory at %2$s"), compute, memory);
}

static char *
format_throughput_evidence (const double *values, WgKernelMetric total)
{
  WgKernelMetric unit = find_limiting_unit (values, total);
  WgKernelMetric other_total = total == WG_KERNEL_MEMORY ? WG_KERNEL_COMPUTE : WG_KERNEL_MEMORY;
  double other_utilization = wg_get_total_utilization (values, other_total);
  g_autofree char *utilization = format_percentage (values[unit]);
  g_autofree char *other_text = format_percentage (other_utilization);

  if (isnan (other_utilization))
    return g_strdup_printf (_ ("%1$s is at %2$s of its peak"), _ (units[unit].subject), utilization);
  return g_strdup_printf (_ ("%1$s is at %2$s of its peak, and %3$s at %4$s"), _ (units[unit].subject),
                          utilization, _ (units[other_total].subject), other_text);
}

char *
wg_kernel_profile_format_diagnosis (const WgKernelProfile *profile, const char *kernel_label,
                                    const WgStudy *study, const WgSelection *where)
{
  WgBottleneck bottleneck = wg_classify_bottleneck (profile->values);
  g_autofree char *evidence = NULL;

  if (bottleneck == WG_BOTTLENECK_UNKNOWN)
    return g_strdup_printf (_ ("The bottleneck of %s is unknown: its compute or memory utilization was not "
                               "measured."),
                            kernel_label);
  evidence = bottleneck == WG_BOTTLENECK_LATENCY
                 ? format_latency_evidence (profile, study, where)
                 : format_throughput_evidence (profile->values, bottleneck == WG_BOTTLENECK_MEMORY
                                                                    ? WG_KERNEL_MEMORY
                                                                    : WG_KERNEL_COMPUTE);
  return g_strdup_printf (bottleneck == WG_BOTTLENECK_MEMORY    ? _ ("%1$s is bound by memory: %2$s.")
                          : bottleneck == WG_BOTTLENECK_COMPUTE ? _ ("%1$s is bound by compute: %2$s.")
                                                                : _ ("%1$s is bound by latency: %2$s."),
                          kernel_label, evidence);
}

typedef enum
{
  PROFILER_NSIGHT,
  PROFILER_NVPROF,
  PROFILER_SIMULATOR,
  PROFILER_AMD
} Profiler;

static Profiler
detect_profiler (const WgStudy *study)
{
  for (guint i = 0; i < study->metrics->len; i++)
    {
      const char *name = wg_study_get_metric (study, i)->metric.name;

      if (g_str_equal (name, "gpu_sim_cycle"))
        return PROFILER_SIMULATOR;
      if (wg_text_matches_any_glob (name, WG_NAMES ("VALU*", "MemUnit*", "SQ_*")))
        return PROFILER_AMD;
      if (strstr (name, "__") == NULL
          && wg_text_matches_any_glob (
              name, WG_NAMES ("flop_*", "*_utilization", "achieved_occupancy", "stall_sync")))
        return PROFILER_NVPROF;
    }
  return PROFILER_NSIGHT;
}

gboolean
wg_study_can_count_operations (const WgStudy *study)
{
  return wg_study_has_kernel_metrics (study, WG_KERNEL_FLOPS, WG_KERNEL_PEAK_FLOP_RATE - 1)
         || wg_study_has_instruction_mix (study);
}

const char *
wg_study_get_roofline_hint (const WgStudy *study)
{
  static const char *const hints[] = {
    [PROFILER_NSIGHT] = N_ ("For a roofline, profile with “ncu --set full” or “--set roofline”, and open the "
                            "report or its “--page raw” export."),
    [PROFILER_NVPROF] = N_ ("For a roofline, profile with “nvprof --metrics flop_count_sp,flop_count_dp,"
                            "dram_read_transactions,dram_write_transactions,dram_read_throughput,"
                            "dram_write_throughput”."),
    [PROFILER_SIMULATOR] = N_ ("For a roofline, simulate with “-enable_ptx_file_line_stats 1”, and add "
                               "gpgpu_inst_stats.txt and the PTX file."),
    [PROFILER_AMD] = N_ ("A roofline needs floating-point operation counts, which these files do not have."),
  };

  return _ (hints[detect_profiler (study)]);
}

const char *
wg_study_get_profile_hint (const WgStudy *study)
{
  static const char *const hints[] = {
    [PROFILER_NSIGHT] = N_ ("Profile with “ncu --set full”, and open the report."),
    [PROFILER_NVPROF] =
        N_ ("For the utilization of each unit, stall reasons and the instruction mix, profile with “nvprof "
            "--metrics all”."),
    [PROFILER_SIMULATOR] = N_ (
        "Simulate with “-enable_ptx_file_line_stats 1”, and open the log with gpgpu_inst_stats.txt and the PTX file."),
    [PROFILER_AMD] = N_ ("Collect the counters VALUBusy and MemUnitBusy."),
  };

  return _ (hints[detect_profiler (study)]);
}

static const char *
get_metrics_hint (const WgKernelProfile *profile, const WgStudy *study, Profiler profiler)
{
  gboolean is_diagnosed = wg_classify_bottleneck (profile->values) != WG_BOTTLENECK_UNKNOWN;
  gboolean has_stalls = wg_study_has_stall_reasons (study), has_mix = wg_study_has_instruction_mix (study);

  if (profiler == PROFILER_AMD)
    return is_diagnosed ? NULL : wg_study_get_profile_hint (study);
  if (profiler == PROFILER_SIMULATOR)
    return has_mix ? NULL : wg_study_get_roofline_hint (study);
  if (is_diagnosed && has_stalls && has_mix)
    return NULL;
  if (profiler == PROFILER_NVPROF)
    return wg_study_get_profile_hint (study);
  if (!is_diagnosed)
    return _ ("For the bottleneck and the other parts of this page, profile with “ncu --set full”.");
  if (!wg_study_can_count_operations (study))
    return _ ("For a roofline and the other parts of this page, open a report of “ncu --set full”.");
  return has_stalls ? _ ("For the instruction mix, open a report of “ncu --set full”.")
                    : _ ("For stall reasons and the instruction mix, open a report of “ncu --set full”.");
}

char *
wg_kernel_profile_format_hints (const WgKernelProfile *profile, const WgStudy *study)
{
  Profiler profiler = detect_profiler (study);
  const char *metrics_hint = get_metrics_hint (profile, study, profiler);
  const char *lines_hint =
      profiler == PROFILER_NSIGHT
              && !wg_study_has_values (study, WG_TABLE_HAS_LINES, WG_DIMENSION_SOURCE_LINE)
          ? _ ("For source lines, compile with -lineinfo and profile with “--set full --import-source yes”.")
          : NULL;

  return metrics_hint != NULL ? g_strjoin (" ", metrics_hint, lines_hint, NULL)
                              : g_strjoin (" ", lines_hint, NULL);
}
