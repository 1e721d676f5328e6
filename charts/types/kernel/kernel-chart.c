#include "charts/types/kernel/kernel-chart.h"

#include <glib/gi18n.h>

#include "charts/core/kernel-label.h"
#include "charts/core/links.h"
#include "charts/core/scope.h"
#include "charts/types/kernel/types.h"
#include "model/analysis/kernel/breakdown.h"
#include "model/analysis/kernel/diagnosis.h"

#define MAX_CHOOSER_KERNELS 40
#define MAX_LABEL_LENGTH 48

gboolean
wg_kernel_chart_is_available (const WgStudy *study)
{
  return wg_study_has_kernel_metrics (study, 0, WG_N_KERNEL_UTILIZATIONS - 1)
         || wg_study_has_kernel_metrics (study, WG_KERNEL_ACHIEVED_OCCUPANCY, WG_KERNEL_THEORETICAL_OCCUPANCY)
         || wg_study_has_kernel_metrics (study, WG_KERNEL_FLOPS, WG_KERNEL_PEAK_FLOP_RATE - 1)
         || wg_study_has_stall_reasons (study);
}

gboolean
wg_study_is_single_profile (const WgStudy *study)
{
  return study->runs->len == 1 && wg_kernel_chart_is_available (study)
         && (wg_study_has_kernel_metrics (study, WG_KERNEL_COMPUTE, WG_KERNEL_COMPUTE)
             || wg_study_find_metric (study, "launch__occupancy_limit_warps") != NULL);
}

const char *
wg_get_profiling_hint (const WgChartType *type, const WgStudy *study)
{
  const WgChartType *types[] = { &wg_diagnosis_chart, &wg_utilization_chart, &wg_occupancy_chart,
                                 &wg_advice_chart,    &wg_stalls_chart,      &wg_instructions_chart };

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (type == types[i])
      return wg_study_get_profile_hint (study);
  return type == &wg_roofline_chart ? wg_study_get_roofline_hint (study) : NULL;
}

static int
compare_profiles (gconstpointer a, gconstpointer b, gpointer study)
{
  const WgKernelProfile *first = *(WgKernelProfile **) a, *second = *(WgKernelProfile **) b;
  double first_time = fmax (first->values[WG_KERNEL_DURATION], 0);
  double second_time = fmax (second->values[WG_KERNEL_DURATION], 0);

  if (first->keys[WG_KERNEL_KEY_RUN] != second->keys[WG_KERNEL_KEY_RUN])
    return wg_study_find_run (study, first->keys[WG_KERNEL_KEY_RUN])
                   < wg_study_find_run (study, second->keys[WG_KERNEL_KEY_RUN])
               ? -1
               : 1;
  return (first_time < second_time) - (first_time > second_time);
}

static gboolean
has_diagnostic_values (const WgKernelProfile *profile)
{
  for (guint metric = 0; metric < WG_N_KERNEL_METRICS; metric++)
    if (metric != WG_KERNEL_DURATION && metric != WG_KERNEL_LAUNCHES && !isnan (profile->values[metric]))
      return TRUE;
  return FALSE;
}

/* A trace that is open beside a profile has the same kernels, with only their durations. */
static void
sort_profiles (WgKernelChart *self)
{
  guint count = self->profiles->keys->length;

  self->sorted_profiles = g_ptr_array_new ();
  for (guint i = 0; i < count; i++)
    if (has_diagnostic_values (&self->profiles->items[i]))
      g_ptr_array_add (self->sorted_profiles, &self->profiles->items[i]);
  for (guint i = self->sorted_profiles->len > 0 ? count : 0; i < count; i++)
    g_ptr_array_add (self->sorted_profiles, &self->profiles->items[i]);
  g_ptr_array_sort_with_data (self->sorted_profiles, compare_profiles, self->chart.study);
}

static const WgKernelProfile *
find_selected_profile (WgKernelChart *self)
{
  const WgPredicate *predicate = wg_chart_get_own_predicate (&self->chart);
  g_autoptr (WgSelection) where = wg_selection_copy (self->scope);
  g_autoptr (WgResult) result = NULL;

  if (predicate == NULL)
    return self->sorted_profiles->pdata[0];
  g_ptr_array_add (where->predicates, wg_predicate_ref ((WgPredicate *) predicate));
  result = wg_query_run (
      &(WgQuery){ WG_NAMES (WG_KERNEL_KEY_DIMENSIONS), NULL, where, .table_flags = WG_TABLE_HAS_LAUNCHES },
      self->chart.study);
  for (guint i = 0; i < self->sorted_profiles->len; i++)
    if (wg_tuples_find (result->groups, ((WgKernelProfile *) self->sorted_profiles->pdata[i])->keys)
        != WG_NOT_FOUND)
      return self->sorted_profiles->pdata[i];
  wg_chart_add_footnote (&self->chart, "%s", _ ("The selection contains no profiled kernel"));
  return self->sorted_profiles->pdata[0];
}

static const char *
get_kernel_name (const WgKernelProfile *profile)
{
  return wg_value_to_text (profile->keys[WG_KERNEL_KEY_KERNEL]);
}

static const char *
ellipsize_label (const char *label)
{
  g_autofree char *truncated = NULL;

  if (g_utf8_strlen (label, -1) <= MAX_LABEL_LENGTH)
    return label;
  truncated = g_strdup_printf ("%.*s…",
                               (int) (g_utf8_offset_to_pointer (label, MAX_LABEL_LENGTH - 1) - label), label);
  return wg_intern_text (truncated);
}

static void
add_kernel_option (WgKernelChart *self, WgOptionLocation location)
{
  WgChartOption *option =
      wg_chart_add_option (&self->chart, WG_KERNEL_CHOOSER, _ ("Kernel"), WG_CHART_OPTION_ENUM, location);
  const char *explicit_name = wg_chart_get_explicit_option (&self->chart, WG_KERNEL_CHOOSER);
  const char *selected_name = get_kernel_name (self->profile);

  for (guint i = 0; i < self->sorted_profiles->len; i++)
    {
      const WgKernelProfile *profile = self->sorted_profiles->pdata[i];
      gboolean is_explicit = g_strcmp0 (get_kernel_name (profile), explicit_name) == 0;

      self->has_multiple_runs |= profile->keys[WG_KERNEL_KEY_RUN] != self->profile->keys[WG_KERNEL_KEY_RUN];
      if ((option->allowed_values->len >= MAX_CHOOSER_KERNELS && profile != self->profile && !is_explicit)
          || wg_chart_option_find_value (option, get_kernel_name (profile)) >= 0)
        continue;
      wg_chart_option_add_value (option, get_kernel_name (profile),
                                 ellipsize_label (wg_kernel_chart_get_label (self, profile)));
      if (is_explicit)
        self->profile = profile;
    }
  wg_chart_resolve_option (&self->chart, option, selected_name);
}

gboolean
wg_kernel_chart_run_queries (WgKernelChart *self, WgOptionLocation location, const char *title_format)
{
  WgChart *chart = &self->chart;
  g_autoptr (WgSelection) filters = wg_selection_copy_partition_filters (chart->selection);
  g_autofree char *subject = NULL, *title = NULL;

  self->scope = wg_chart_build_scope_from (
      chart, filters,
      &(WgQuery){ WG_NAMES (WG_KERNEL_KEY_DIMENSIONS), .table_flags = WG_TABLE_HAS_LAUNCHES });
  self->profiles = wg_study_query_kernel_profiles (chart->study, self->scope);
  sort_profiles (self);
  if (self->sorted_profiles->len == 0)
    {
      chart->message = _ ("The selection contains no profiled kernel");
      return FALSE;
    }
  self->profile = find_selected_profile (self);
  add_kernel_option (self, location);
  subject = self->has_multiple_runs
                ? g_strdup_printf ("%s (%s)", wg_kernel_chart_get_label (self, self->profile),
                                   wg_value_to_text (self->profile->keys[WG_KERNEL_KEY_RUN]))
                : g_strdup (wg_kernel_chart_get_label (self, self->profile));
  title = g_strdup_printf (title_format, subject);
  chart->title = wg_intern_text (title);
  return TRUE;
}

void
wg_kernel_chart_clear_results (WgChart *chart)
{
  WgKernelChart *self = (WgKernelChart *) chart;

  g_clear_pointer (&self->scope, wg_selection_unref);
  g_clear_pointer (&self->profiles, wg_kernel_profiles_free);
  g_clear_pointer (&self->sorted_profiles, g_ptr_array_unref);
  self->profile = NULL;
  self->has_multiple_runs = FALSE;
}

const char *
wg_kernel_chart_get_label (const WgKernelChart *self, const WgKernelProfile *profile)
{
  return wg_abbreviate_name (
      wg_chart_get_value_label (&self->chart, WG_DIMENSION_KERNEL, profile->keys[WG_KERNEL_KEY_KERNEL]));
}

const char *
wg_kernel_chart_get_short_label (const WgKernelChart *self, const WgKernelProfile *profile)
{
  const char *label = wg_kernel_chart_get_label (self, profile);

  return g_utf8_strlen (label, -1) <= MAX_LABEL_LENGTH
             ? label
             : wg_abbreviate_name (wg_chart_get_value_label (&self->chart, WG_DIMENSION_FAMILY,
                                                             profile->keys[WG_KERNEL_KEY_FAMILY]));
}

void
wg_kernel_chart_select_kernel (const WgKernelChart *self, const WgKernelProfile *profile,
                               WgGestureResponse *response)
{
  g_autoptr (WgPredicate) predicate =
      wg_predicate_new (WG_SELECTION_SOURCE_KERNELS, WG_NAMES (WG_DIMENSION_FAMILY, WG_DIMENSION_KERNEL));

  wg_predicate_add_term (predicate, (WgCondition[]){ WG_EQUAL (profile->keys[WG_KERNEL_KEY_FAMILY]),
                                                     WG_EQUAL (profile->keys[WG_KERNEL_KEY_KERNEL]) });
  if (!wg_predicate_equal (wg_chart_get_own_predicate (&self->chart), predicate))
    response->predicate = g_steal_pointer (&predicate);
}

const char *
wg_kernel_chart_find_line_metric (const WgKernelChart *self, const char *const *names)
{
  for (; *names != NULL; names++)
    {
      const WgStudyMetric *metric = wg_study_find_metric (self->chart.study, *names);

      if (metric != NULL && metric->line_metric_name != NULL)
        return metric->line_metric_name;
      if (metric != NULL && (metric->table_flags & WG_TABLE_HAS_LINES) != 0)
        return metric->metric.name;
    }
  return NULL;
}

gboolean
wg_kernel_chart_show_lines (const WgKernelChart *self, const char *line_metric, WgGestureResponse *response)
{
  if (line_metric == NULL)
    return FALSE;
  wg_kernel_chart_select_kernel (self, self->profile, response);
  response->option = (WgSetting){ WG_ALL_LISTINGS, "metric", line_metric };
  return TRUE;
}

char *
wg_format_kernel_tooltip (const char *heading, const char *details, const char *line_metric)
{
  GString *text = g_string_new (heading);

  if (details != NULL)
    g_string_append_printf (text, "\n%s", details);
  if (line_metric != NULL)
    g_string_append_printf (text, "\n%s", _ ("Click to see the lines"));
  return g_string_free (text, FALSE);
}
