/* The kernels of both sides on the roofline, joined by arrows. */
#include "charts/core/roofline.h"

#include <glib/gi18n.h>

#include "charts/types/compare/compare-chart.h"
#include "model/analysis/kernel/breakdown.h"

#define MAX_PAIRS 6

typedef struct
{
  WgCompareChart base;
  WgRoofline roofline;
  GPtrArray *profiles; /* WgKernelProfiles */
} RooflineChart;

static gboolean
is_available (const WgStudy *study)
{
  return wg_study_has_kernel_metrics (study, WG_KERNEL_DRAM_BYTES, WG_KERNEL_DRAM_BYTES)
         && wg_study_has_kernel_metrics (study, WG_KERNEL_FLOPS, WG_KERNEL_PEAK_FLOP_RATE - 1)
         && wg_compare_chart_is_available (study);
}

/* Returns the profile of @side of @match, or NULL. */
static const WgKernelProfile *
query_profile (RooflineChart *self, const WgMatch *match, WgSide side)
{
  const WgComparison *comparison = self->base.comparison;
  g_autoptr (WgSelection) launches =
      wg_comparison_select_match (comparison, match, side, WG_TABLE_HAS_LAUNCHES);
  g_autoptr (WgSelection) lines = wg_comparison_select_match (comparison, match, side, WG_TABLE_HAS_LINES);
  WgKernelProfiles *profiles = wg_study_query_kernel_profiles (comparison->study, launches);

  g_ptr_array_add (self->profiles, profiles);
  wg_kernel_profiles_count_ptx_operations (profiles, comparison->study, lines);
  return profiles->keys->length > 0 ? &profiles->items[0] : NULL;
}

static const char *
get_point_label (const WgComparison *comparison, const WgMatch *match, WgSide side, gboolean is_first)
{
  g_autofree char *label = NULL;

  if (comparison->kernels->len == 1 || !is_first)
    return comparison->kernels->len == 1 ? comparison->labels[side] : match->label;
  label = g_strdup_printf ("%s (%s)", match->label, comparison->labels[side]);
  return wg_intern_text (label);
}

/* Adds the point of the other side, followed by that of the baseline. Only the first pair gets footnotes. */
static void
add_pair (RooflineChart *self, const WgMatch *match, gboolean is_first)
{
  GArray *points = self->roofline.points;
  guint first_index = points->len;

  for (guint side = WG_N_SIDES; side-- > 0;)
    {
      const WgKernelProfile *profile = query_profile (self, match, side);
      const char *label = get_point_label (self->base.comparison, match, side, is_first);
      WgRooflinePoint point;
      WgRooflineOmission omission =
          profile != NULL ? wg_roofline_point_init (&point, profile, label) : WG_OMISSION_NOT_MEASURED;
      g_autofree char *footnote =
          omission != WG_OMISSION_NONE ? wg_format_roofline_omission (omission, label) : NULL;

      if (footnote != NULL && is_first)
        wg_chart_add_footnote (&self->base.chart, "%s", footnote);
      if (footnote != NULL)
        continue;
      point.is_baseline = side == WG_SIDE_BASELINE && points->len > first_index;
      if (point.is_baseline
          && wg_kernel_profile_has_other_peaks (
              profile, wg_roofline_get_point (&self->roofline, first_index)->profile))
        wg_chart_add_footnote (&self->base.chart, "%s",
                               _ ("The GPUs differ; each roof is the higher of the two"));
      g_array_append_val (points, point);
    }
  if (!is_first && points->len < first_index + WG_N_SIDES)
    g_array_set_size (points, first_index);
}

static void
run_queries (WgChart *chart)
{
  RooflineChart *self = (RooflineChart *) chart;
  const WgComparison *comparison;
  guint pair_count = 0;

  self->roofline.points = g_array_new (FALSE, FALSE, sizeof (WgRooflinePoint));
  self->profiles = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_kernel_profiles_free);
  if (!wg_compare_chart_run_queries (&self->base))
    return;
  comparison = self->base.comparison;
  wg_compare_chart_set_title (&self->base, _ ("Roofline"));
  for (guint i = 0; comparison->table_flag == WG_TABLE_HAS_LAUNCHES && i < comparison->kernels->len; i++)
    if (wg_match_has_both_sides (wg_matches_get_at (comparison->kernels, i)) && pair_count++ < MAX_PAIRS)
      add_pair (self, wg_matches_get_at (comparison->kernels, i), pair_count == 1);
  if (pair_count > MAX_PAIRS)
    wg_chart_add_footnote (chart, _ ("Limited to the %u kernels that changed most"), MAX_PAIRS);
  if (self->roofline.points->len == 0)
    chart->message = _ ("No kernel has both counted floating-point operations and DRAM traffic");
  else
    wg_roofline_compute_roofs (&self->roofline, wg_roofline_get_point (&self->roofline, 0)->profile, 0);
}

static void
clear_results (WgChart *chart)
{
  g_clear_pointer (&((RooflineChart *) chart)->roofline.points, g_array_unref);
  g_clear_pointer (&((RooflineChart *) chart)->profiles, g_ptr_array_unref);
  wg_compare_chart_clear_results (chart);
}

static void
lay_out (WgChart *chart, WgScene *scene)
{
  wg_roofline_draw (&((RooflineChart *) chart)->roofline, scene, TRUE);
}

static char *
get_tooltip (WgChart *chart, const WgRegion *region)
{
  const WgRooflinePoint *point = wg_roofline_get_point (&((RooflineChart *) chart)->roofline, region->index);
  g_autofree char *details = wg_roofline_point_format_details (point);

  return g_strjoin ("\n", point->label, details, NULL);
}

static gboolean
handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  return FALSE;
}

static WgDataTable *
get_data_table (WgChart *chart)
{
  return wg_roofline_to_data_table (&((RooflineChart *) chart)->roofline);
}

const WgChartType wg_compare_roofline_chart = {
  .name = "compare-roofline",
  .heading = N_ ("Roofline"),
  .page_area = "compare-causes",
  .instance_size = sizeof (RooflineChart),
  .is_available = is_available,
  .run_queries = run_queries,
  .clear_results = clear_results,
  .lay_out = lay_out,
  .get_tooltip = get_tooltip,
  .handle_gesture = handle_gesture,
  .get_data_table = get_data_table,
  .depends_on_own_predicate = TRUE,
  .option_source = &wg_compare_chart,
  .shared_options = WG_NAMES (WG_COMPARE_SIDE_OPTIONS, "metric"),
  WG_COMPARE_CHART_MEMBERS,
};
