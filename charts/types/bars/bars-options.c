/* Options, run selection, footnotes and titles of the bar chart. */
#include <glib/gi18n.h>

#include "charts/core/scope.h"
#include "charts/types/bars/bars.h"
#include "model/analysis/glossary.h"
#include "model/gpu/dimension-registry.h"
#include "model/query/scope-tables.h"

/* With more rows than this, a ranking displays only its top rows, and collapses the templates. */
#define MAX_UNLIMITED_ROWS 15

/* A metric that the user chose for another run must not hide the data of the selected run. */
static GStrv
add_metric_option (WgChart *chart, WgChartOptionKind kind)
{
  g_auto (GStrv) names = wg_chart_add_metric_option (
      chart, _ ("Metric"), kind, WG_TABLE_ANY, WG_NAMES (wg_bars_get_default_metric (chart, WG_TABLE_ANY)));
  WgChartOption *option = (WgChartOption *) wg_chart_find_option (chart, "metric");

  if (option->value == option->default_value
      || !wg_bars_is_metric_missing_from_run (chart, (const char *const *) names))
    return g_steal_pointer (&names);
  wg_chart_add_footnote (chart, _ ("The selected run does not record “%s”"),
                         wg_metric_get_label (&wg_study_find_metric (chart->study, names[0])->metric));
  option->value = option->default_value;
  return g_strdupv ((char **) WG_NAMES (option->value));
}

/* Kernel tables and line tables hold the same quantity, so only one kind is read; a formula may need both. */
static WgTableFlags
get_metric_table_flags (const WgChart *chart, const WgStudyMetric *study_metric)
{
  WgQuery query = { .metrics = WG_NAMES (study_metric->metric.name),
                    .table_flags = study_metric->table_flags };
  g_autoptr (GPtrArray) tables = wg_selection_list_tables (chart->selection, &query, chart->study);

  if (study_metric->metric.formula != NULL || tables->len == 0)
    return study_metric->table_flags;
  return wg_bars_select_preferred_flag (wg_tables_get_flags (tables));
}

/* Returns the flags of the tables that the metrics are read from. */
static WgTableFlags
add_metric_options (WgChart *chart, WgBarData *data)
{
  const char *explicit_value = wg_chart_get_explicit_option (chart, "metric");
  gboolean allows_multiple =
      wg_chart_add_flag_option (chart, "several", _ ("Multiple Metrics"), WG_OPTION_LOCATION_MENU,
                                explicit_value != NULL && strstr (explicit_value, WG_LIST_SEPARATOR) != NULL);
  g_auto (GStrv) names =
      add_metric_option (chart, allows_multiple ? WG_CHART_OPTION_METRIC_LIST : WG_CHART_OPTION_METRIC);
  WgTableFlags table_flags = 0;

  data->metrics = g_array_new (FALSE, FALSE, sizeof (WgBarMetric));
  for (char **name = names; *name != NULL; name++)
    {
      const WgStudyMetric *study_metric = wg_study_find_metric (chart->study, *name);
      const char *formula = study_metric->metric.formula;
      g_autofree char *low_metric_name = g_strconcat (*name, "_low", NULL);
      WgBarMetric metric = { study_metric->metric, get_metric_table_flags (chart, study_metric) };

      metric.is_rate = formula != NULL && (study_metric->table_flags & WG_TABLE_HAS_OUTCOMES) != 0
                       && wg_study_find_metric (chart->study, low_metric_name) != NULL;
      g_array_append_val (data->metrics, metric);
      table_flags |= metric.table_flags;
    }
  return table_flags;
}

static void
add_aggregation_option (WgChart *chart, WgBarData *data, WgTableFlags table_flags)
{
  WgChartOption *option =
      wg_chart_add_option (chart, "combine", _ ("Aggregate"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_MENU);

  if ((table_flags & WG_TABLE_HAS_LAUNCHES) != 0)
    wg_chart_option_add_value (option, "per-launch", _ ("Per launch"));
  else
    wg_chart_option_add_value (option, "own", _ ("Automatic"));
  wg_chart_option_add_value (option, "total", _ ("Total"));
  wg_chart_option_add_value (option, "mean", _ ("Unweighted mean"));
  wg_chart_option_add_value (option, "min", _ ("Minimum"));
  wg_chart_option_add_value (option, "max", _ ("Maximum"));
  wg_chart_resolve_option (chart, option,
                           !data->uses_old_defaults && wg_bars_should_show_totals ((WgBars *) chart) ? "total"
                                                                                                     : NULL);
  wg_aggregation_mode_from_text (option->value, &data->aggregation_mode);
  data->has_totals =
      data->aggregation_mode == WG_AGGREGATION_MODE_TOTAL && wg_bars_has_additive_rows ((WgBars *) chart);
}

const char *
wg_bars_get_partition_source (const WgBarData *data, const WgFacet *facet)
{
  if (!wg_facet_has_name (facet, WG_DIMENSION_RUN))
    return facet->name;
  return wg_bars_get_metric (data, 0)->table_flags == WG_TABLE_HAS_OUTCOMES ? WG_SELECTION_SOURCE_CAMPAIGNS
                                                                            : WG_SELECTION_SOURCE_RUNS;
}

static const WgRun *
find_baseline (const WgChart *chart, WgTableFlags table_flags)
{
  const WgRun *baseline = wg_study_get_baseline (chart->study);

  return baseline != NULL && (baseline->table_flags & table_flags) != 0 ? baseline : NULL;
}

/* Several campaigns are aggregated, but several timing runs can only be compared side by side. */
static gboolean
is_comparing_runs (const WgChart *chart, const WgBarData *data, WgTableFlags table_flags)
{
  for (guint i = 0; i < wg_selection_get_count (chart->selection) && table_flags != WG_TABLE_HAS_OUTCOMES;
       i++)
    {
      const WgPredicate *predicate = wg_selection_get_predicate (chart->selection, i);

      if (predicate->n_terms > 1 && wg_predicate_constrains_dimension (predicate, WG_DIMENSION_RUN)
          && g_strcmp0 (predicate->source, WG_SELECTION_SOURCE_CAMPAIGNS) != 0)
        return TRUE;
    }
  return find_baseline (chart, table_flags) != NULL
         || (!data->uses_old_defaults && data->baseline.dimension == NULL
             && wg_study_find_parameter (chart->study, data->rows.name) == NULL
             && wg_study_find_parameter (chart->study, data->groups.name) == NULL
             && wg_bars_should_show_all_runs ((const WgBars *) chart));
}

/* Returns the chart's selection without the predicates that would reduce a compared partition to one
 * value. */
static WgSelection *
build_comparison_selection (const WgChart *chart, const WgBarData *data, WgTableFlags table_flags)
{
  const WgFacet *facets[] = { &data->groups, &data->rows, &data->series };
  const WgRun *baseline = find_baseline (chart, table_flags);
  WgSelection *selection = wg_selection_copy (chart->selection);

  for (gsize i = 0; i < G_N_ELEMENTS (facets); i++)
    {
      const char *selection_source =
          wg_facet_is_partition (facets[i]) ? wg_bars_get_partition_source (data, facets[i]) : NULL;
      const WgPredicate *selected = wg_selection_find_predicate (chart->selection, selection_source);
      g_autoptr (WgPredicate) compared = NULL;

      if (selected == NULL)
        continue;
      wg_selection_remove_predicate (selection, selection_source);
      if (facets[i] != &data->series)
        continue;
      compared = wg_predicate_copy (selected);
      if (baseline != NULL && wg_facet_has_name (facets[i], WG_DIMENSION_RUN))
        wg_predicate_add_term (compared, &WG_EQUAL (baseline->name));
      if (compared->n_terms > 1)
        wg_selection_set_predicate (selection, g_steal_pointer (&compared));
    }
  return selection;
}

static gboolean
has_record_kind (const WgStudy *study, WgTableFlags table_flags, const char *kind)
{
  WgValue kind_value = wg_value_from_text (kind);

  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);
      const WgDimension *dimension = wg_table_find_dimension (table, WG_DIMENSION_KIND);

      for (guint code = 0;
           dimension != NULL && wg_table_has_flag (table, table_flags) && code < dimension->key.n_codes;
           code++)
        if (dimension->values[code] == kind_value)
          return TRUE;
    }
  return FALSE;
}

static gboolean
add_copies_option (WgChart *chart, const WgBarData *data, WgTableFlags table_flags)
{
  gboolean default_value = g_strv_contains (data->dimensions, WG_DIMENSION_KIND)
                           || !has_record_kind (chart->study, table_flags, "kernel");

  if (!has_record_kind (chart->study, table_flags, "copy"))
    return TRUE;
  for (guint i = 0; i < wg_selection_get_count (chart->selection); i++)
    default_value |= wg_predicate_constrains_dimension (wg_selection_get_predicate (chart->selection, i),
                                                        WG_DIMENSION_KIND);
  return wg_chart_add_flag_option (chart, "copies", _ ("Memory Copies"), WG_OPTION_LOCATION_MENU,
                                   default_value);
}

/* Metrics share a panel only if their units are equal and colors do not encode series. */
static void
assign_panels (WgChart *chart, WgBarData *data)
{
  const char *arrangement = "apart";
  guint retained_count = 0;

  if (data->metrics->len > 1 && data->series.name == NULL)
    {
      WgChartOption *option = wg_chart_add_option (chart, "arrange", _ ("Arrange Metrics"),
                                                   WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_MENU);

      wg_chart_option_add_value (option, "beside", _ ("Side by side"));
      wg_chart_option_add_value (option, "stacked", _ ("Stacked"));
      wg_chart_option_add_value (option, "apart", _ ("Separate axes"));
      arrangement = wg_chart_resolve_option (chart, option, NULL);
    }
  data->is_stacked = g_str_equal (arrangement, "stacked");
  for (guint i = 0; i < data->metrics->len; i++)
    {
      WgBarMetric metric = *wg_bars_get_metric (data, i);

      metric.panel = data->n_panels;
      for (guint j = 0; j < retained_count && !g_str_equal (arrangement, "apart"); j++)
        if (g_str_equal (wg_bars_get_metric (data, j)->metric.unit, metric.metric.unit))
          metric.panel = wg_bars_get_metric (data, j)->panel;
      if (metric.panel == WG_MAX_PANELS || retained_count == WG_MAX_SERIES)
        wg_chart_add_footnote (chart, _ ("%s is omitted: too many axes or series"),
                               wg_metric_get_label (&metric.metric));
      else
        {
          data->n_panels = MAX (data->n_panels, metric.panel + 1);
          *wg_bars_get_metric (data, retained_count++) = metric;
        }
    }
  g_array_set_size (data->metrics, retained_count);
}

static void
add_facet_options (WgChart *chart, WgBarData *data, WgTableFlags table_flags)
{
  const WgFacet *facets[] = { &data->groups, &data->rows, &data->series };

  wg_chart_add_grouping_option (chart, table_flags, &data->groups, &data->rows);
  data->series = wg_chart_add_series_option (chart, table_flags, &data->groups, &data->rows,
                                             is_comparing_runs (chart, data, table_flags) ? WG_DIMENSION_RUN
                                             : g_strcmp0 (data->baseline.dimension, WG_DIMENSION_RUN) != 0
                                                 ? data->baseline.dimension
                                                 : NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (facets); i++)
    memcpy (data->dimensions + facets[i]->offset, facets[i]->dimensions, facets[i]->width * sizeof (char *));
  data->can_collapse = data->groups.name != NULL && !wg_facet_is_partition (&data->rows);
}

/* Returns TRUE if the rows are instantiations, which are best read in the order of their arguments. */
static gboolean
is_sweep (const WgBarData *data, WgTableFlags table_flags)
{
  if (!data->rows.is_instantiation)
    return FALSE;
  if (data->uses_old_defaults || (table_flags & WG_TABLE_HAS_LAUNCHES) == 0)
    return data->row_keys->length >= 2 * data->n_groups;
  return data->kernels.is_sweep && !data->has_totals;
}

/* Returns TRUE if the rows are sorted by value. */
static gboolean
add_sort_option (WgChart *chart, const WgBarData *data, WgTableFlags table_flags)
{
  WgChartOption *option =
      wg_chart_add_option (chart, "sort", _ ("Sort By"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_MENU);

  wg_chart_option_add_value (option, "value", _ ("Value"));
  wg_chart_option_add_value (option, "argument", _ ("Name"));
  wg_chart_resolve_option (chart, option,
                           is_sweep (data, table_flags) || wg_facet_is_ordered (&data->rows) ? "argument"
                                                                                             : "value");
  return g_str_equal (option->value, "value");
}

/* Sorts the rows, and determines which of them are displayed. */
static void
arrange_rows (WgBars *self, WgTableFlags table_flags)
{
  WgChart *chart = &self->chart;
  WgBarData *data = &self->data;
  gboolean is_sorted_by_value = add_sort_option (chart, data, table_flags);
  gboolean is_long = !data->uses_old_defaults && data->row_keys->length > MAX_UNLIMITED_ROWS;
  gboolean has_numbered_rows =
      data->kernels.has_numbered_kernels && g_strv_contains (data->dimensions, WG_DIMENSION_KERNEL);

  if (data->groups.name != NULL && !wg_facet_is_partition (&data->rows))
    wg_bars_add_collapse_options (chart, is_long && data->has_totals && data->n_groups > 1);
  wg_bars_sort_rows (data, is_sorted_by_value);
  wg_bars_shorten_labels (self);
  if (data->has_totals && !data->uses_old_defaults && !data->has_baseline && data->metrics->len == 1
      && data->row_keys->length > 1)
    wg_bars_compute_shares (data);
  wg_bars_apply_limit (data, is_sorted_by_value ? wg_bars_add_limit_option (
                                 chart, is_long && (data->has_totals || has_numbered_rows))
                                                : G_MAXUINT);
}

static void
add_footnotes (WgChart *chart, const WgBarData *data)
{
  if (data->omits_copies)
    wg_bars_add_copies_footnote (chart, data);
  for (guint i = 0; i < data->metrics->len; i++)
    {
      const WgMetric *metric = &wg_bars_get_metric (data, i)->metric;

      if (data->aggregation_mode == WG_AGGREGATION_MODE_TOTAL && metric->aggregation != WG_AGGREGATION_SUM
          && metric->aggregation != WG_AGGREGATION_FORMULA)
        wg_chart_add_footnote (chart, _ ("%s is not additive, so its total is not meaningful"),
                               wg_metric_get_label (metric));
      if (wg_metric_get_caveat (metric) != NULL && !wg_bars_get_metric (data, i)->is_rate)
        wg_chart_add_footnote (chart, "%s", wg_metric_get_caveat (metric));
    }
  if (data->has_baseline && !wg_facet_has_name (&data->series, data->baseline.dimension))
    wg_chart_add_footnote (chart, _ ("Compared with %s"),
                           wg_chart_get_value_label (chart, data->baseline.dimension, data->baseline.value));
  for (guint i = 0; i < data->bars->len && data->is_log; i++)
    if (wg_bars_get_bar (data, i)->value <= 0)
      {
        wg_chart_add_footnote (chart, _ ("Values of zero or less have no bar on a log scale"));
        break;
      }
}

static void
set_titles (WgChart *chart, const WgBarData *data)
{
  const WgFacet *outer_facet = data->groups.name != NULL ? &data->groups : &data->rows;
  g_autofree char *axis_title =
      data->n_panels == 1 && data->metrics->len == 1 ? wg_bars_format_axis_title (data, 0) : NULL;
  g_autoptr (GString) labels = g_string_new (NULL);
  g_autofree char *title = NULL;

  for (guint i = 0; i < data->metrics->len && axis_title == NULL && i < WG_MAX_PANELS; i++)
    g_string_append_printf (labels, "%s%s", i > 0 ? ", " : "",
                            wg_metric_get_label (&wg_bars_get_metric (data, i)->metric));
  g_string_append (labels, axis_title != NULL ? axis_title : data->metrics->len > WG_MAX_PANELS ? "…" : "");
  if (outer_facet == &data->rows || data->rows.is_instantiation)
    /* Translators: as in "Cycles per launch, by template". */
    title = g_strdup_printf (_ ("%1$s, by %2$s"), labels->str, outer_facet->label);
  else
    title = g_strdup_printf (_ ("%1$s, by %2$s and %3$s"), labels->str, outer_facet->label, data->rows.label);
  chart->title = wg_intern_text (title);
  if (!g_strv_contains (data->dimensions, WG_DIMENSION_FAMILY))
    chart->heading = g_str_has_suffix (outer_facet->name, WG_DIMENSION_LINE) ? _ ("Lines") : _ ("Bars");
}

void
wg_bars_run_queries (WgChart *chart)
{
  WgBars *self = (WgBars *) chart;
  WgBarData *data = &self->data;
  WgTableFlags table_flags = add_metric_options (chart, data);
  g_autoptr (WgSelection) selection = NULL;

  data->baseline = wg_study_get_baseline_value (chart->study);
  data->uses_old_defaults = wg_chart_add_defaults_option (chart);
  if (!data->uses_old_defaults && (table_flags & WG_TABLE_HAS_LAUNCHES) != 0)
    data->kernels = wg_bars_summarize_kernels (chart);
  add_facet_options (chart, data, table_flags);
  add_aggregation_option (chart, data, table_flags);
  assign_panels (chart, data);
  data->has_copies = add_copies_option (chart, data, table_flags);
  data->is_log = !data->is_stacked
                 && wg_chart_add_flag_option (chart, "log", _ ("Log Scale"), WG_OPTION_LOCATION_MENU, FALSE);
  data->has_spread = (table_flags & WG_TABLE_HAS_LAUNCHES) != 0 && !data->is_stacked
                     && wg_chart_add_flag_option (chart, "spread", _ ("Error Bars (Min–Max)"),
                                                  WG_OPTION_LOCATION_MENU, TRUE);

  selection = build_comparison_selection (chart, data, table_flags);
  wg_bars_build_rows (self, selection);
  arrange_rows (self, table_flags);
  /* Lines that cannot collapse do not depend on the page size and may number a million, so they are laid out
   * once. */
  if (!data->can_collapse)
    wg_bars_lay_out_lines (self, 0, 0);
  add_footnotes (chart, data);
  set_titles (chart, data);
  if (data->row_keys->length == 0)
    chart->message = _ ("The selection has no values of this metric");
}
