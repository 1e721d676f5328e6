/* The roofline: the floating-point rate of each kernel against its arithmetic intensity. */
#include "charts/core/roofline.h"

#include <glib/gi18n.h>

#include "charts/types/kernel/kernel-chart.h"
#include "charts/types/kernel/types.h"
#include "model/analysis/kernel/breakdown.h"
#include "model/analysis/kernel/diagnosis.h"

#define AUTOMATIC "auto"

typedef struct
{
  WgKernelChart base;
  WgRoofline roofline; /* the selected kernel is its first point */
} RooflineChart;

static const struct
{
  const char *name, *label;
} peak_options[WG_N_PRECISIONS] = {
  { "fp32-peak", N_ ("FP32 Peak (GFLOP/s)…") },
  { "fp64-peak", N_ ("FP64 Peak (GFLOP/s)…") },
  { "fp16-peak", N_ ("FP16 Peak (GFLOP/s)…") },
  { "tensor-peak", N_ ("Tensor Peak (GFLOP/s)…") },
};

/* Adds an option for a peak in units of 1e9. A valid value replaces @metric in every profile. */
static void
add_peak_option (RooflineChart *self, WgKernelMetric metric, const char *name, const char *label,
                 gboolean is_needed)
{
  WgChart *chart = &self->base.chart;
  WgChartOption *option = wg_chart_add_option (
      chart, name, label, WG_CHART_OPTION_ENUM,
      is_needed && !wg_study_has_kernel_metrics (chart->study, metric, metric) ? WG_OPTION_LOCATION_HEADER
                                                                               : WG_OPTION_LOCATION_MENU);
  const char *text = wg_chart_resolve_option (chart, option, AUTOMATIC);
  char *end;
  double peak = 1e9 * g_ascii_strtod (text, &end);

  if (g_str_equal (text, AUTOMATIC))
    return;
  if (end[strspn (end, " ")] != '\0' || !(peak >= 1 && peak <= 1e30))
    {
      wg_chart_add_footnote (chart, _ ("The peak “%s” is not a positive number such as 1234.5"), text);
      option->value = option->default_value;
      return;
    }
  for (guint i = 0; i < self->base.profiles->keys->length; i++)
    self->base.profiles->items[i].values[metric] = peak;
}

static WgRooflineOmission
add_point (RooflineChart *self, const WgKernelProfile *profile)
{
  WgRooflinePoint point;
  WgRooflineOmission omission =
      wg_kernel_profile_has_other_peaks (profile, self->base.profile)
          ? WG_OMISSION_OTHER_GPU
          : wg_roofline_point_init (&point, profile, wg_kernel_chart_get_label (&self->base, profile));

  if (omission == WG_OMISSION_NONE)
    g_array_insert_val (self->roofline.points, profile == self->base.profile ? 0 : self->roofline.points->len,
                        point);
  return omission;
}

/* Returns FALSE if no kernel has the measurements for a roofline. */
static gboolean
add_points (RooflineChart *self)
{
  const WgKernelProfile *examples[WG_N_OMISSIONS] = { NULL };
  guint counts[WG_N_OMISSIONS] = { 0 };

  for (guint i = 0; i < self->base.sorted_profiles->len; i++)
    {
      WgRooflineOmission omission = add_point (self, self->base.sorted_profiles->pdata[i]);

      examples[omission] = self->base.sorted_profiles->pdata[i];
      counts[omission]++;
    }
  if (counts[WG_OMISSION_NOT_MEASURED] == self->base.sorted_profiles->len)
    return FALSE;
  for (guint omission = WG_OMISSION_NONE + 1; omission < WG_N_OMISSIONS; omission++)
    {
      g_autofree char *kernels =
          counts[omission] == 1
              ? g_strdup (wg_kernel_chart_get_short_label (&self->base, examples[omission]))
              : g_strdup_printf (ngettext ("%u kernel", "%u kernels", counts[omission]), counts[omission]);
      g_autofree char *footnote = wg_format_roofline_omission (omission, kernels);

      if (counts[omission] > 0)
        wg_chart_add_footnote (&self->base.chart, "%s", footnote);
    }
  return TRUE;
}

/* A kernel that is on the roofline of several runs is labeled with its run. */
static void
disambiguate_labels (RooflineChart *self)
{
  g_autoptr (GHashTable) labels = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) repeated_labels = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; self->base.has_multiple_runs && i < self->roofline.points->len; i++)
    if (!g_hash_table_add (labels, (gpointer) wg_roofline_get_point (&self->roofline, i)->label))
      g_hash_table_add (repeated_labels, (gpointer) wg_roofline_get_point (&self->roofline, i)->label);
  for (guint i = 0; i < self->roofline.points->len; i++)
    {
      WgRooflinePoint *point = wg_roofline_get_point (&self->roofline, i);
      g_autofree char *label = g_strdup_printf ("%s (%s)", point->label,
                                                wg_value_to_text (point->profile->keys[WG_KERNEL_KEY_RUN]));

      if (g_hash_table_contains (repeated_labels, point->label))
        point->label = wg_intern_text (label);
    }
}

static void
run_queries (WgChart *chart)
{
  RooflineChart *self = (RooflineChart *) chart;
  gboolean has_counts =
      wg_study_has_kernel_metrics (chart->study, WG_KERNEL_FLOPS, WG_KERNEL_PEAK_FLOP_RATE - 1)
      && wg_study_has_kernel_metrics (chart->study, WG_KERNEL_DRAM_BYTES, WG_KERNEL_DRAM_BYTES);
  gboolean has_roofs;
  guint explicit_precisions = 0;

  self->roofline.points = g_array_new (FALSE, FALSE, sizeof (WgRooflinePoint));
  if (!wg_kernel_chart_run_queries (&self->base, WG_OPTION_LOCATION_HIDDEN, "%s"))
    return;
  chart->title = _ ("Roofline");
  wg_kernel_profiles_count_ptx_operations (self->base.profiles, chart->study, self->base.scope);
  add_peak_option (self, WG_KERNEL_DRAM_PEAK, "dram-peak", _ ("DRAM Peak (GB/s)…"), has_counts);
  for (guint i = 0; i < WG_N_PRECISIONS; i++)
    {
      add_peak_option (self, WG_KERNEL_PEAK_FLOP_RATE + i, peak_options[i].name, _ (peak_options[i].label),
                       has_counts && i == wg_kernel_profile_find_main_precision (self->base.profile));
      explicit_precisions |= (guint) (wg_chart_get_explicit_option (chart, peak_options[i].name) != NULL)
                             << i;
    }
  if (!add_points (self))
    {
      chart->message = wg_study_get_roofline_hint (chart->study);
      return;
    }
  disambiguate_labels (self);
  wg_roofline_compute_roofs (&self->roofline, self->base.profile, explicit_precisions);
  has_roofs =
      self->roofline.points->len > 0
          ? !isnan (self->roofline.peak_bandwidth
                    + self->roofline.peak_rates[wg_roofline_get_point (&self->roofline, 0)->precision])
          : !isnan (self->roofline.peak_bandwidth + self->roofline.peak_rates[WG_PRECISION_FP32]);
  if (!has_roofs && self->roofline.points->len > 0)
    wg_chart_add_footnote (chart, "%s", _ ("For the roofs, enter the GPU’s peaks in the chart’s options"));
  else if (!has_roofs)
    chart->message = _ ("No kernel has both counted floating-point operations and DRAM traffic");
}

static void
clear_results (WgChart *chart)
{
  g_clear_pointer (&((RooflineChart *) chart)->roofline.points, g_array_unref);
  wg_kernel_chart_clear_results (chart);
}

/* A click on another kernel selects it; a click on the selected kernel displays its lines. */
static const char *
find_line_metric (const RooflineChart *self, const WgRooflinePoint *point)
{
  return point->profile == self->base.profile ? wg_kernel_chart_find_line_metric (
             &self->base, wg_describe_unit (WG_KERNEL_MEMORY).line_metrics)
                                              : NULL;
}

static char *
get_tooltip (WgChart *chart, const WgRegion *region)
{
  const RooflineChart *self = (RooflineChart *) chart;
  const WgRooflinePoint *point = wg_roofline_get_point (&self->roofline, region->index);
  g_autofree char *details = wg_roofline_point_format_details (point);

  return wg_format_kernel_tooltip (point->label, details, find_line_metric (self, point));
}

static gboolean
handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  const RooflineChart *self = (RooflineChart *) chart;
  const WgRooflinePoint *point;

  if (gesture->kind != WG_GESTURE_CLICK)
    return FALSE;
  point = wg_roofline_get_point (&self->roofline, gesture->region->index);
  if (!wg_kernel_chart_show_lines (&self->base, find_line_metric (self, point), response))
    wg_kernel_chart_select_kernel (&self->base, point->profile, response);
  return TRUE;
}

/* An export emphasizes a kernel only if it is the only one or the user selected it. */
static void
lay_out (WgChart *chart, WgScene *scene)
{
  const RooflineChart *self = (RooflineChart *) chart;
  guint point_count = self->roofline.points->len;

  wg_roofline_draw (
      &self->roofline, scene,
      point_count > 0 && wg_roofline_get_point (&self->roofline, 0)->profile == self->base.profile
          && (!scene->is_export || point_count == 1 || wg_chart_get_own_predicate (chart) != NULL));
}

static WgDataTable *
get_data_table (WgChart *chart)
{
  return wg_roofline_to_data_table (&((RooflineChart *) chart)->roofline);
}

static gboolean
is_available (const WgStudy *study)
{
  return wg_kernel_chart_is_available (study) && wg_study_can_count_operations (study);
}

const WgChartType wg_roofline_chart = {
  .name = "roofline",
  .heading = N_ ("Roofline"),
  .page_area = "kernel-roofline",
  .instance_size = sizeof (RooflineChart),
  .is_available = is_available,
  .run_queries = run_queries,
  .clear_results = clear_results,
  .lay_out = lay_out,
  .get_tooltip = get_tooltip,
  .handle_gesture = handle_gesture,
  .get_data_table = get_data_table,
  WG_KERNEL_CHART_MEMBERS,
};
