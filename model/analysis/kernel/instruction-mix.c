/* The executed instructions of a kernel, by opcode or by class. */
#include <glib/gi18n.h>

#include "model/analysis/glossary.h"
#include "model/analysis/kernel/breakdown.h"
#include "model/gpu/dimension-registry.h"
#include "model/gpu/opcode.h"

#define SASS_COUNT_METRIC "Instructions Executed"
#define PTX_COUNT_METRIC "count" /* of threads */

/* The classes that nvprof counts. */
static const struct
{
  const char *metric, *label;
} classes[] = {
  { "inst_fp_32", N_ ("FP32") },
  { "inst_fp_64", N_ ("FP64") },
  { "inst_fp_16", N_ ("FP16") },
  { "inst_integer", N_ ("Integer") },
  { "inst_compute_ld_st", N_ ("Load and store") },
  { "inst_control", N_ ("Control") },
  { "inst_bit_convert", N_ ("Conversion") },
  { "inst_inter_thread_communication", N_ ("Shuffle and vote") },
  { "inst_misc", N_ ("Miscellaneous") },
};

static const char *
find_line_metric (const WgStudy *study)
{
  for (const char *const *name = WG_NAMES (SASS_COUNT_METRIC, PTX_COUNT_METRIC); *name != NULL; name++)
    {
      const WgStudyMetric *metric = wg_study_find_metric (study, *name);

      if (metric != NULL && (metric->table_flags & WG_TABLE_HAS_LINES) != 0)
        return metric->metric.name;
    }
  return NULL;
}

/* Returns the launch metrics that count opcodes, or else classes. */
static GPtrArray *
list_launch_metrics (const WgStudy *study)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; i < study->metrics->len; i++)
    if (g_str_has_prefix (wg_study_get_metric (study, i)->metric.name, WG_METRIC_INSTRUCTION_MIX_PREFIX))
      g_ptr_array_add (names, (gpointer) wg_study_get_metric (study, i)->metric.name);
  for (gsize i = 0; i < G_N_ELEMENTS (classes); i++)
    if (wg_study_find_metric (study, "inst_integer") != NULL
        && wg_study_find_metric (study, classes[i].metric) != NULL)
      g_ptr_array_add (names, (gpointer) classes[i].metric);
  return names;
}

gboolean
wg_study_has_instruction_mix (const WgStudy *study)
{
  g_autoptr (GPtrArray) names = list_launch_metrics (study);

  return names->len > 0
         || (find_line_metric (study) != NULL
             && wg_study_has_values (study, WG_TABLE_HAS_LINES, WG_DIMENSION_OPCODE));
}

static WgBreakdownPart
describe_opcode (WgValue opcode, WgValue category)
{
  return (WgBreakdownPart){ wg_value_to_text (opcode), wg_value_to_text (opcode),
                            wg_value_get_explanation (WG_DIMENSION_OPCODE, opcode),
                            wg_value_get_label (WG_DIMENSION_CATEGORY, category) };
}

static WgBreakdownPart
describe_launch_metric (const char *name)
{
  WgValue opcode;

  for (gsize i = 0; i < G_N_ELEMENTS (classes); i++)
    if (g_str_equal (name, classes[i].metric))
      return (WgBreakdownPart){ name, _ (classes[i].label) };
  opcode = wg_value_from_text (name + strlen (WG_METRIC_INSTRUCTION_MIX_PREFIX));
  return describe_opcode (opcode, wg_opcode_get_category (opcode, WG_VALUE_MISSING));
}

static void
add_part (GArray *parts, WgBreakdownPart part, const char *line_metric, double count)
{
  part.line_metric = line_metric;
  part.percentage = count;
  if (count > 0)
    g_array_append_val (parts, part);
}

static void
add_line_counts (GArray *parts, const WgStudy *study, const WgSelection *selection, const char *line_metric)
{
  g_autoptr (WgResult) result =
      wg_query_run (&(WgQuery){ WG_NAMES (WG_DIMENSION_OPCODE, WG_DIMENSION_CATEGORY), WG_NAMES (line_metric),
                                selection, .table_flags = WG_TABLE_HAS_LINES },
                    study);

  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    if (wg_result_get_group (result, row)[0] != WG_VALUE_MISSING)
      add_part (parts,
                describe_opcode (wg_result_get_group (result, row)[0], wg_result_get_group (result, row)[1]),
                line_metric, wg_result_get_value (result, 0, row));
}

GArray *
wg_kernel_profile_list_instructions (const WgKernelProfile *profile, const WgStudy *study,
                                     const WgSelection *where)
{
  g_autoptr (GPtrArray) names = list_launch_metrics (study);
  g_autoptr (WgSelection) launches =
      wg_kernel_profile_to_selection (profile, study, where, WG_TABLE_HAS_LAUNCHES);
  g_autoptr (WgSelection) lines = wg_kernel_profile_to_selection (profile, study, where, WG_TABLE_HAS_LINES);
  g_autoptr (WgResult) result = wg_query_run (
      &(WgQuery){ NULL, (const char *const *) names->pdata, launches, .table_flags = WG_TABLE_HAS_LAUNCHES },
      study);
  const char *line_metric = find_line_metric (study);
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (WgBreakdownPart));

  for (guint i = 0; i < names->len && wg_result_get_row_count (result) > 0; i++)
    add_part (parts, describe_launch_metric (names->pdata[i]), line_metric,
              wg_result_get_value (result, i, 0));
  if (parts->len == 0 && line_metric != NULL)
    add_line_counts (parts, study, lines, line_metric);
  wg_breakdown_normalize (parts);
  return parts;
}

/* As in the profilers, only additions, multiplications and their fusion count. */
static double
get_operation_count (const char *opcode)
{
  return g_strv_contains (WG_NAMES ("fma", "mad"), opcode)
             ? 2
             : g_strv_contains (WG_NAMES ("add", "sub", "mul"), opcode);
}

static void
add_ptx_operations (WgKernelProfile *profile, const WgNamedListing *listing, gint64 line, double thread_count)
{
  static const char *const suffixes[] = {
    [WG_PRECISION_FP32] = ".f32", [WG_PRECISION_FP64] = ".f64", [WG_PRECISION_FP16] = ".f16"
  };
  const WgInstruction *instruction = wg_listing_get_instruction (listing->listing, line);

  for (guint i = 0; instruction != NULL && i < G_N_ELEMENTS (suffixes); i++)
    {
      double *flops = &profile->values[WG_KERNEL_FLOPS + i];

      *flops = fmax (*flops, 0);
      if (wg_span_find (wg_listing_get_line (listing->listing, instruction->first_line), suffixes[i]) != NULL)
        *flops += thread_count * get_operation_count (wg_value_to_text (instruction->opcode));
    }
}

void
wg_kernel_profiles_count_ptx_operations (WgKernelProfiles *profiles, const WgStudy *study,
                                         const WgSelection *where)
{
  g_autoptr (WgResult) result =
      wg_query_run (&(WgQuery){ WG_NAMES (WG_KERNEL_KEY_DIMENSIONS, WG_DIMENSION_FILE, WG_DIMENSION_LINE),
                                WG_NAMES (PTX_COUNT_METRIC), where, .table_flags = WG_TABLE_HAS_LINES },
                    study);

  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      const WgValue *group = wg_result_get_group (result, row);
      const WgNamedListing *listing = wg_study_find_listing (study, group[WG_N_KERNEL_KEYS]);
      WgKernelProfile *profile = listing != NULL ? wg_kernel_profiles_find (profiles, group) : NULL;

      if (profile != NULL && wg_result_get_value (result, 0, row) > 0)
        add_ptx_operations (profile, listing, wg_value_to_integer (group[WG_N_KERNEL_KEYS + 1]),
                            wg_result_get_value (result, 0, row));
    }
}
