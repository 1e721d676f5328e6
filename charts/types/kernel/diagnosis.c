/* One sentence that says what limits the selected kernel, and the kernel chooser. */
#include "model/analysis/kernel/diagnosis.h"

#include <glib/gi18n.h>

#include "charts/core/links.h"
#include "charts/types/kernel/kernel-chart.h"
#include "charts/types/kernel/types.h"
#include "model/base/number-format.h"

typedef struct
{
  WgKernelChart base;
  char *sentence, *details;
} Diagnosis;

static char *
format_details (const WgKernelChart *base)
{
  const WgKernelProfile *profile = base->profile;
  guint launch_count = (guint) fmin (fmax (profile->values[WG_KERNEL_LAUNCHES], 1), G_MAXUINT);
  g_autofree char *duration = wg_format_quantity (profile->values[WG_KERNEL_DURATION], "s");
  g_autofree char *share = wg_format_quantity (100 * profile->time_fraction, "%");
  g_autofree char *hints = wg_kernel_profile_format_hints (profile, base->chart.study);
  GString *text = g_string_new (NULL);

  if (base->has_multiple_runs)
    g_string_append_printf (text, "%s · ", wg_value_to_text (profile->keys[WG_KERNEL_KEY_RUN]));
  g_string_append_printf (text, ngettext ("%u launch", "%u launches", launch_count), launch_count);
  if (profile->values[WG_KERNEL_DURATION] > 0)
    g_string_append_printf (text, " · %s", duration);
  if (profile->time_fraction < 1)
    g_string_append_printf (g_string_append (text, " · "), _ ("%s of the run’s kernel time"), share);
  if (hints[0] != '\0')
    g_string_append_printf (text, " · %s", hints);
  return g_string_free (text, FALSE);
}

static void
run_queries (WgChart *chart)
{
  Diagnosis *self = (Diagnosis *) chart;

  if (!wg_kernel_chart_run_queries (&self->base, WG_OPTION_LOCATION_HEADER, _ ("What limits %s")))
    return;
  self->sentence = wg_kernel_profile_format_diagnosis (
      self->base.profile, wg_kernel_chart_get_short_label (&self->base, self->base.profile), chart->study,
      self->base.scope);
  self->details = format_details (&self->base);
}

static void
clear_results (WgChart *chart)
{
  g_clear_pointer (&((Diagnosis *) chart)->sentence, g_free);
  g_clear_pointer (&((Diagnosis *) chart)->details, g_free);
  wg_kernel_chart_clear_results (chart);
}

static void
lay_out (WgChart *chart, WgScene *scene)
{
  const Diagnosis *self = (Diagnosis *) chart;

  wg_chart_lay_out_statement (chart, scene, self->sentence, self->details, 1.15);
}

static const char *
find_line_metric (const Diagnosis *self)
{
  return wg_kernel_chart_find_line_metric (&self->base, wg_describe_unit (WG_KERNEL_MEMORY).line_metrics);
}

static char *
get_tooltip (WgChart *chart, const WgRegion *region)
{
  const Diagnosis *self = (Diagnosis *) chart;

  return wg_format_kernel_tooltip (self->sentence, self->details, find_line_metric (self));
}

static gboolean
handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  const Diagnosis *self = (Diagnosis *) chart;

  if (gesture->kind == WG_GESTURE_CLICK)
    return wg_kernel_chart_show_lines (&self->base, find_line_metric (self), response);
  if (gesture->kind != WG_GESTURE_COMMAND || !g_str_equal (gesture->command, WG_KERNEL_CHOOSER)
      || self->base.profile == NULL)
    return FALSE;
  for (guint i = 0; i < self->base.sorted_profiles->len; i++)
    {
      const WgKernelProfile *profile = self->base.sorted_profiles->pdata[i];

      if (g_strcmp0 (wg_value_to_text (profile->keys[WG_KERNEL_KEY_KERNEL]), gesture->text) == 0)
        {
          wg_kernel_chart_select_kernel (&self->base, profile, response);
          return TRUE;
        }
    }
  return FALSE;
}

static WgDataTable *
get_data_table (WgChart *chart)
{
  const Diagnosis *self = (Diagnosis *) chart;
  const WgKernelProfile *profile = self->base.profile;
  WgDataTable *table = wg_data_table_new (WG_NAMES (
      WG_DIMENSION_RUN, WG_DIMENSION_KERNEL, WG_DIMENSION_BOTTLENECK, "compute_percent", "memory_percent"));

  wg_data_table_add_value (table, profile->keys[WG_KERNEL_KEY_RUN]);
  wg_data_table_add_value (table, profile->keys[WG_KERNEL_KEY_KERNEL]);
  wg_data_table_add_text (table, wg_bottleneck_to_text (wg_classify_bottleneck (profile->values)));
  wg_data_table_add_number (table, wg_get_total_utilization (profile->values, WG_KERNEL_COMPUTE));
  wg_data_table_add_number (table, wg_get_total_utilization (profile->values, WG_KERNEL_MEMORY));
  return table;
}

const WgChartType wg_diagnosis_chart = {
  .name = "diagnosis",
  .heading = N_ ("Diagnosis"),
  .page_area = "kernel",
  .instance_size = sizeof (Diagnosis),
  .is_available = wg_kernel_chart_is_available,
  .run_queries = run_queries,
  .clear_results = clear_results,
  .lay_out = lay_out,
  .get_tooltip = get_tooltip,
  .handle_gesture = handle_gesture,
  .get_data_table = get_data_table,
  WG_KERNEL_CHART_MEMBERS,
};
