#include "charts/types/compare/compare-chart.h"

#include <glib/gi18n.h>

#include "charts/core/kernel-label.h"
#include "charts/core/scope.h"
#include "model/analysis/glossary.h"
#include "model/gpu/dimension-registry.h"

#define MAX_CHOICES 100
#define MAX_LABEL_LENGTH 60
#define AUTOMATIC "auto"

static const char *const side_option_names[WG_N_SIDES] = { "baseline", "with" };

gboolean
wg_compare_chart_is_available (const WgStudy *study)
{
  g_autoptr (GPtrArray) dimensions = wg_study_list_compared_dimensions (study);

  return dimensions->len > 0;
}

static gboolean
uses_comparison_metric (const WgChartType *type)
{
  return type->option_source == NULL || g_strv_contains (type->shared_options, "metric");
}

/* Other clicks, such as on a line or an outcome, would select unrelated records on each side. */
static WgSelection *
build_filter (const WgChart *chart)
{
  WgSelection *where = wg_selection_copy_partition_filters (chart->selection);

  for (const char *const *source =
           WG_NAMES (WG_SELECTION_SOURCE_KERNELS,
                     chart->type->depends_on_own_predicate ? chart->type->selection_source : NULL);
       *source != NULL; source++)
    if (wg_selection_find_predicate (chart->selection, *source) != NULL)
      wg_selection_set_predicate (where,
                                  wg_predicate_ref (wg_selection_find_predicate (chart->selection, *source)));
  return where;
}

static WgComparison *
create_comparison (const WgChart *chart, GError **error)
{
  g_autoptr (WgSelection) where = build_filter (chart);
  WgComparisonRequest request = {
    wg_chart_get_explicit_option (chart, "by"),
    .metric = uses_comparison_metric (chart->type) ? wg_chart_get_explicit_option (chart, "metric") : NULL,
    .basis = wg_basis_from_text (wg_chart_get_explicit_option (chart, "combine")), .where = where
  };

  for (guint side = 0; side < WG_N_SIDES; side++)
    if (wg_chart_get_explicit_option (chart, side_option_names[side]) != NULL)
      request.values[side] =
          wg_value_from_text (wg_chart_get_explicit_option (chart, side_option_names[side]));
  return wg_comparison_new (chart->study, &request, error);
}

static const char *
get_side_label (const WgCompareChart *self, WgValue value)
{
  const char *dimension = self->comparison->dimension,
             *label = wg_chart_get_value_label (&self->chart, dimension, value);
  g_autofree char *start = NULL, *shortened = NULL;

  if (wg_dimension_get_info (dimension)->is_kernel_name)
    label = wg_abbreviate_name (label);
  if (g_utf8_strlen (label, -1) <= MAX_LABEL_LENGTH)
    return label;
  start = g_utf8_substring (label, 0, MAX_LABEL_LENGTH / 2);
  shortened =
      g_strjoin ("…", start, g_utf8_offset_to_pointer (label + strlen (label), -MAX_LABEL_LENGTH / 2), NULL);
  return wg_intern_text (shortened);
}

/* The option has no default value, so that a saved figure states it and never changes its direction. */
static WgChartOption *
add_option (WgChart *chart, const char *name, const char *label, const char *value)
{
  WgChartOption *option = wg_chart_add_option (
      chart, name, label, WG_CHART_OPTION_ENUM,
      chart->type->option_source == NULL ? WG_OPTION_LOCATION_HEADER : WG_OPTION_LOCATION_EXPORT);

  option->value = wg_intern_text (value);
  return option;
}

static void
add_dimension_option (WgChart *chart, const GPtrArray *dimensions, const char *dimension)
{
  WgChartOption *option = add_option (chart, "by", _ ("Compare"), dimension);

  for (guint i = 0; i < dimensions->len; i++)
    wg_chart_option_add_value (option, dimensions->pdata[i], wg_dimension_get_label (dimensions->pdata[i]));
}

static void
add_side_option (WgCompareChart *self, WgSide side)
{
  WgComparison *comparison = self->comparison;
  WgChartOption *option = add_option (&self->chart, side_option_names[side],
                                      side == WG_SIDE_BASELINE ? _ ("Baseline") : _ ("With"),
                                      wg_value_to_text (comparison->values[side]));

  comparison->labels[side] = get_side_label (self, comparison->values[side]);
  for (guint i = 0; i < comparison->choices[side]->len; i++)
    {
      WgValue value = g_array_index (comparison->choices[side], WgValue, i);

      if (i < MAX_CHOICES || value == comparison->values[WG_SIDE_BASELINE]
          || value == comparison->values[WG_SIDE_OTHER])
        wg_chart_option_add_value (option, wg_value_to_text (value), get_side_label (self, value));
    }
}

static void
add_metric_option (WgCompareChart *self)
{
  WgChartOption *option = add_option (&self->chart, "metric", _ ("Metric"), self->comparison->metric->name);

  if (!wg_comparison_has_campaigns (self->comparison))
    {
      option->kind = WG_CHART_OPTION_METRIC;
      option->table_flags = self->comparison->table_flag;
      return;
    }
  for (const WgComparedRate *rate = wg_compared_rates; rate->metric != NULL; rate++)
    wg_chart_option_add_value (
        option, rate->metric,
        wg_metric_get_label (&wg_study_find_metric (self->chart.study, rate->metric)->metric));
}

/* The bases differ only if the launch counts or the kernels do. */
static void
add_basis_option (WgCompareChart *self)
{
  const WgComparison *comparison = self->comparison;
  WgChartOption *option = add_option (&self->chart, "combine", _ ("Aggregate"), NULL);
  gboolean is_relevant = wg_chart_get_explicit_option (&self->chart, "combine") != NULL;

  for (guint i = 0; comparison->basis != WG_BASIS_DEFAULT && i < comparison->kernels->len; i++)
    {
      const double *launch_counts = wg_matches_get_at (comparison->kernels, i)->launch_counts;

      is_relevant |= fabs (launch_counts[WG_SIDE_OTHER] - launch_counts[WG_SIDE_BASELINE]) > 0;
    }
  if (!is_relevant)
    option->location = WG_OPTION_LOCATION_HIDDEN;
  wg_chart_option_add_value (option, AUTOMATIC, _ ("Automatic"));
  wg_chart_option_add_value (option, wg_basis_to_text (WG_BASIS_TOTAL), _ ("Total"));
  wg_chart_option_add_value (option, wg_basis_to_text (WG_BASIS_PER_LAUNCH), _ ("Per Launch"));
  wg_chart_resolve_option (&self->chart, option, AUTOMATIC);
}

static void
add_options (WgCompareChart *self)
{
  add_dimension_option (&self->chart, self->comparison->dimensions, self->comparison->dimension);
  add_side_option (self, WG_SIDE_BASELINE);
  add_side_option (self, WG_SIDE_OTHER);
  if (self->chart.type->option_source == NULL)
    wg_chart_add_option (&self->chart, "swap", _ ("Swap"), WG_CHART_OPTION_BUTTON, WG_OPTION_LOCATION_HEADER);
  if (uses_comparison_metric (self->chart.type))
    add_metric_option (self);
  add_basis_option (self);
}

static void
set_scope (WgCompareChart *self)
{
  const WgComparison *comparison = self->comparison;
  WgSelection *scope = wg_selection_copy_partition_filters (comparison->where);
  WgPredicate *sides =
      wg_predicate_new (self->chart.type->selection_source, WG_NAMES (comparison->dimension));

  for (guint side = 0; side < WG_N_SIDES; side++)
    wg_predicate_add_term (sides, &WG_EQUAL (comparison->values[side]));
  wg_selection_set_predicate (scope, sides);
  g_array_append_vals (self->chart.scopes, &(WgChartScope){ scope, comparison->table_flag }, 1);
  for (guint i = 0; i < wg_selection_get_count (comparison->where); i++)
    {
      g_autofree char *label =
          wg_study_format_filter_label (self->chart.study, wg_selection_get_predicate (comparison->where, i));

      g_ptr_array_add (self->chart.filter_labels, (gpointer) wg_intern_text (label));
    }
}

gboolean
wg_compare_chart_run_queries (WgCompareChart *self)
{
  g_autoptr (GError) error = NULL;

  self->comparison = create_comparison (&self->chart, &error);
  if (self->comparison != NULL)
    {
      add_options (self);
      set_scope (self);
      if (wg_comparison_check (self->comparison, &error))
        return TRUE;
    }
  else
    {
      g_autoptr (GPtrArray) dimensions = wg_study_list_compared_dimensions (self->chart.study);
      const char *dimension = wg_chart_get_explicit_option (&self->chart, "by");

      add_dimension_option (&self->chart, dimensions, dimension != NULL ? dimension : dimensions->pdata[0]);
    }
  self->chart.message = wg_intern_text (error->message);
  return FALSE;
}

void
wg_compare_chart_clear_results (WgChart *chart)
{
  g_clear_pointer (&((WgCompareChart *) chart)->comparison, wg_comparison_free);
}

void
wg_compare_chart_set_title (WgCompareChart *self, const char *subject)
{
  g_autofree char *title =
      g_strdup_printf ("%s: %s → %s", subject, self->comparison->labels[WG_SIDE_BASELINE],
                       self->comparison->labels[WG_SIDE_OTHER]);

  self->chart.title = wg_intern_text (title);
}

WgDataTable *
wg_compare_chart_create_table (const char *const *column_names)
{
  WgDataTable *table = wg_data_table_new (WG_NAMES ("compared_dimension", "baseline", "with"));

  for (; *column_names != NULL; column_names++)
    wg_data_table_add_column (table, "%s", *column_names);
  return table;
}

void
wg_compare_chart_begin_row (const WgCompareChart *self, WgDataTable *table)
{
  wg_data_table_add_text (table, self->comparison->dimension);
  for (guint side = 0; side < WG_N_SIDES; side++)
    wg_data_table_add_value (table, self->comparison->values[side]);
}

static void
add_numbers (WgDataTable *table, const double *numbers, guint count)
{
  for (guint i = 0; i < count; i++)
    wg_data_table_add_number (table, isfinite (numbers[i]) ? numbers[i] : NAN);
}

void
wg_data_table_add_side_values (WgDataTable *table, const double values[WG_N_SIDES])
{
  add_numbers (table, (double[]){ values[0], values[1], values[WG_SIDE_OTHER] / values[WG_SIDE_BASELINE] },
               3);
}

void
wg_data_table_add_rate_change (WgDataTable *table, const WgRateChange *change)
{
  const double numbers[] = { change->sample_sizes[WG_SIDE_BASELINE],
                             change->sample_sizes[WG_SIDE_OTHER],
                             100 * change->difference,
                             100 * change->difference_interval.low,
                             100 * change->difference_interval.high,
                             change->reduction_factor,
                             change->factor_interval.low,
                             change->factor_interval.high,
                             change->p_value,
                             change->adjusted_p_value };

  wg_data_table_add_side_values (table, (double[]){ 100 * change->rates[0], 100 * change->rates[1] });
  add_numbers (table, numbers, G_N_ELEMENTS (numbers));
}
