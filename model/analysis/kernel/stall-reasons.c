/* The reasons why warps wait, in plain words. */
#include <glib/gi18n.h>

#include "model/analysis/kernel/breakdown.h"

/* A profile with fewer reasons has only those that the user requested, whose shares would mislead. */
#define MIN_REASON_COUNT 4

typedef struct
{
  const char *name; /* as in the metrics of Nsight Compute */
  const char *label, *explanation;
  const char *line_metric;
  const char *other_metric; /* of nvprof or the simulator */
} StallReason;

static const StallReason reasons[] = {
  { "long_scoreboard", N_ ("Global memory data"),
    N_ ("The warp needs the result of a global, local or texture load. Coalesce or reuse the data, or load "
        "it earlier."),
    "stall_long_sb", "stall_memory_dependency" },
  { "short_scoreboard", N_ ("Shared memory or slow math"),
    N_ ("The warp needs the result of a shared memory load, a special function or, on most GPUs, FP64 "
        "arithmetic."),
    "stall_short_sb" },
  { "barrier", N_ ("Barrier"),
    N_ ("The warp waits in __syncthreads () for the rest of its block. Balance the work before the barrier."),
    "stall_barrier", "stall_sync" },
  { "mio_throttle", N_ ("Shared memory queue"),
    N_ ("The queue for shared memory and special functions is full. Remove bank conflicts, or use fewer and "
        "wider accesses."),
    "stall_mio" },
  { "lg_throttle", N_ ("Global memory queue"),
    N_ ("The queue for global and local accesses is full. Use fewer, wider and coalesced accesses."),
    "stall_lg", "stall_memory_throttle" },
  { "tex_throttle", N_ ("Texture or FP64 queue"),
    N_ ("The queue for texture instructions is full. GPUs with few FP64 units send FP64 arithmetic through "
        "it too."),
    "stall_tex", "stall_texture" },
  { "math_pipe_throttle", N_ ("Busy arithmetic unit"),
    N_ ("The arithmetic pipeline for the next instruction is occupied."), "stall_math", "stall_pipe_busy" },
  { "wait", N_ ("Previous instruction"),
    N_ ("The warp needs the result of recent arithmetic. More warps or independent instructions hide this."),
    "stall_wait", "stall_exec_dependency" },
  { "not_selected", N_ ("Its turn to issue"),
    N_ ("The warp was ready, and the scheduler chose another. This means that there are enough warps."),
    "stall_not_selected", "stall_not_selected" },
  { "selected", N_ ("Nothing (issuing)"), N_ ("The warp issued an instruction."), "stall_selected",
    "gpgpu_n_tot_w_icount" },
  { "drain", N_ ("Stores to finish"), N_ ("The warp has exited, and its stores are not complete."),
    "stall_drain" },
  { "branch_resolving", N_ ("Branch target"), N_ ("The target of a branch is being computed."),
    "stall_branch_resolving" },
  { "no_instruction", N_ ("Instruction fetch"),
    N_ ("The next instruction is not in the cache. This is common in very short or very large kernels."),
    "stall_no_inst", "stall_inst_fetch" },
  { "imc_miss", N_ ("Constant memory"), N_ ("A constant or a kernel argument is not in the cache."),
    "stall_imc", "stall_constant_memory_dependency" },
  { "membar", N_ ("Memory fence"), N_ ("The warp waits in a fence until its accesses are visible."),
    "stall_membar" },
  { "dispatch_stall", N_ ("Dispatcher"), N_ ("The dispatcher holds the instruction because of a conflict."),
    "stall_dispatch" },
  { "gmma", N_ ("Tensor core result"), N_ ("The warp waits for a matrix operation of its warp group."),
    "stall_gmma" },
  { "sleeping", N_ ("Sleep"), N_ ("All threads of the warp sleep or have yielded."), "stall_sleep",
    "stall_sleeping" },
  { "misc", N_ ("Other hardware"), N_ ("The profiler gives no specific reason."), "stall_misc",
    "stall_other" },
  { "scoreboard", N_ ("Memory or arithmetic results"),
    N_ ("Every warp of the scheduler needs the result of an earlier instruction, usually a load."), "latency",
    "W0_Scoreboard" },
  { "pipeline", N_ ("Busy pipeline"),
    N_ ("A warp is ready, but its pipeline is full. Scattered accesses and bank conflicts cause this."),
    "latency", "Stall" },
  { "idle", N_ ("Barrier, branch or no work"),
    N_ ("The scheduler has no instruction: its warps wait at a barrier or a branch, or it has no warps."),
    NULL, "W0_Idle" },
};

/* The notations of Nsight Compute, in order of preference. A NULL prefix stands for the other profilers. */
static const struct
{
  const char *prefix, *suffix;
} notations[] = {
  { "smsp__average_warps_issue_stalled_", "_per_issue_active.ratio" },
  { "smsp__warp_issue_stalled_", "_per_warp_active.pct" },
  { "smsp__average_warp_latency_issue_stalled_", ".ratio" },
  { "smsp__pcsamp_warps_issue_stalled_", "" },
  { NULL },
};

/* Sets @names to the launch metric of each reason, or "". Returns FALSE if too few of them exist. */
static gboolean
find_metrics (const WgStudy *study, guint notation, const char **names)
{
  guint count = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (reasons); i++)
    {
      /* The sampling metric of this reason is in the plural. */
      gboolean is_plural =
          g_str_equal (reasons[i].name, "no_instruction") && g_strcmp0 (notations[notation].suffix, "") == 0;
      g_autofree char *name = notations[notation].prefix != NULL
                                  ? g_strconcat (notations[notation].prefix, reasons[i].name,
                                                 is_plural ? "s" : notations[notation].suffix, NULL)
                                  : g_strdup (reasons[i].other_metric);
      const WgStudyMetric *metric = name != NULL ? wg_study_find_metric (study, name) : NULL;

      names[i] =
          metric != NULL && (metric->table_flags & WG_TABLE_HAS_LAUNCHES) != 0 ? wg_intern_text (name) : "";
      count += names[i][0] != '\0';
    }
  return count >= MIN_REASON_COUNT;
}

const char *
wg_find_stall_reason_label (const char *metric)
{
  for (gsize i = 0; i < G_N_ELEMENTS (reasons) && g_str_has_prefix (metric, "stall_"); i++)
    if (g_strcmp0 (reasons[i].line_metric, metric) == 0 || g_strcmp0 (reasons[i].other_metric, metric) == 0)
      return _ (reasons[i].label);
  return NULL;
}

gboolean
wg_study_has_stall_reasons (const WgStudy *study)
{
  const char *names[G_N_ELEMENTS (reasons)];

  for (guint notation = 0; notation < G_N_ELEMENTS (notations); notation++)
    if (find_metrics (study, notation, names))
      return TRUE;
  return FALSE;
}

/* Returns the profiler's own term for @reason, or NULL if it equals the label. */
static const char *
get_profiler_term (const StallReason *reason, guint notation)
{
  const char *term = notations[notation].prefix != NULL ? reason->name : reason->other_metric;

  term += g_str_has_prefix (term, "stall_") ? strlen ("stall_") : 0;
  return g_ascii_strcasecmp (term, _ (reason->label)) != 0 ? term : NULL;
}

GArray *
wg_kernel_profile_list_stall_reasons (const WgKernelProfile *profile, const WgStudy *study,
                                      const WgSelection *where)
{
  g_autoptr (WgSelection) selection =
      wg_kernel_profile_to_selection (profile, study, where, WG_TABLE_HAS_LAUNCHES);
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (WgBreakdownPart));
  const char *names[G_N_ELEMENTS (reasons) + 1] = { NULL };

  for (guint notation = 0; notation < G_N_ELEMENTS (notations) && parts->len == 0; notation++)
    {
      g_autoptr (WgResult) result =
          find_metrics (study, notation, names) ? wg_query_run (
              &(WgQuery){ NULL, names, selection, .table_flags = WG_TABLE_HAS_LAUNCHES }, study)
                                                : NULL;

      for (guint i = 0; result != NULL && wg_result_get_row_count (result) > 0 && i < result->n_series; i++)
        if (wg_result_get_value (result, i, 0) > 0)
          g_array_append_vals (
              parts,
              &(WgBreakdownPart){ reasons[i].name, _ (reasons[i].label), _ (reasons[i].explanation),
                                  get_profiler_term (&reasons[i], notation), reasons[i].line_metric,
                                  wg_result_get_value (result, i, 0) },
              1);
    }
  wg_breakdown_normalize (parts);
  return parts;
}
