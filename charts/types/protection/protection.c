#include "charts/types/protection/protection.h"

#include <glib/gi18n.h>

#include "charts/core/links.h"
#include "charts/types/protection/protection-private.h"
#include "model/base/number-format.h"
#include "model/gpu/dimension-registry.h"

/* In percent. */
#define DEFAULT_BUDGET 20

double
wg_protection_get_budget (const WgProtection *self)
{
  return wg_chart_option_parse_percentage (wg_chart_find_option (&self->chart, "budget")->value);
}

guint
wg_protection_count_steps (const WgProtection *self)
{
  return wg_protection_plan_count_steps (self->plan, wg_protection_get_budget (self) / 100);
}

static const WgOutcomeRate *
add_rate_option (WgChart *chart)
{
  WgChartOption *option =
      wg_chart_add_option (chart, "rate", _ ("Outcome"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_MENU);

  for (const WgOutcomeRate *rate = wg_outcome_rates; rate->metric != NULL; rate++)
    if (rate->color_severity != WG_SEVERITY_MASKED)
      wg_chart_option_add_value (option, rate->metric, wg_outcome_rate_get_coverage_label (rate));
  return wg_outcome_rate_find (wg_chart_resolve_option (chart, option, NULL));
}

/* The default budget admits at least the first item. */
static void
add_display_options (WgProtection *self)
{
  WgChart *chart = &self->chart;
  double first_cost =
      self->plan != NULL && self->plan->n_steps > 0 ? self->plan->steps[0].cumulative_cost : 0;
  WgChartOption *option = wg_chart_add_option (chart, "budget", _ ("Budget"), WG_CHART_OPTION_PERCENTAGE,
                                               WG_OPTION_LOCATION_HEADER);

  wg_chart_resolve_option (
      chart, option,
      wg_value_to_text (wg_value_from_number (fmax (DEFAULT_BUDGET, ceil (100 * first_cost)))));
  option = wg_chart_add_option (chart, "show", _ ("Show"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_MENU);
  wg_chart_option_add_value (option, "auto", _ ("Automatic"));
  wg_chart_option_add_value (option, "both", _ ("Curve and list"));
  wg_chart_option_add_value (option, "curve", _ ("Curve"));
  wg_chart_option_add_value (option, "list", _ ("List"));
  wg_chart_resolve_option (chart, option, NULL);
  if (chart->message == NULL)
    wg_chart_add_option (chart, "select",
                         wg_protection_has_line_items (self) ? _ ("Highlight") : _ ("Select Plan"),
                         WG_CHART_OPTION_BUTTON, WG_OPTION_LOCATION_HEADER);
}

static const char *
explain_empty_plan (const WgProtection *self, double failures)
{
  g_autofree char *message =
      failures == 0
          ? g_strdup_printf (_ ("%s is undefined, because no selected injection has that outcome"),
                             wg_outcome_rate_get_coverage_label (self->rate))
          : g_strdup_printf (_ ("The cost “%1$s” is 0 or missing for every %2$s. Choose another cost"),
                             self->cost_name,
                             wg_dimension_get_label (wg_protection_get_item_dimension (self)));

  return wg_intern_text (message);
}

static void
create_plan (WgProtection *self)
{
  g_autofree double *costs = wg_protection_query_costs (self);
  g_autofree WgProtectionSample *samples = g_new (WgProtectionSample, self->cells->len);
  WgProtectionInput input = { samples, 0, self->items->length, costs, self->has_fixed_sampling };
  g_autofree char *count_text = NULL;
  g_autofree char *unsampled_text = NULL;
  double failures = 0, n_without_cost = 0;

  self->outcomes = g_new0 (WgOutcomes, self->items->length);
  self->opcodes = g_new0 (WgValue, self->items->length);
  for (guint i = 0; i < self->cells->len; i++)
    {
      const WgProtectionCell *cell = wg_protection_get_cell (self, i);
      WgProtectionSample sample = { cell->item, wg_outcomes_count (&cell->outcomes, WG_RATED_SEVERITIES),
                                    wg_outcomes_count (&cell->outcomes, self->rate->severities),
                                    cell->weight };
      WgValue opcode = wg_tuples_get (self->sites, cell->site)[WG_SITE_OPCODE];

      if (cell->weight == 0)
        continue;
      samples[input.n_samples++] = sample;
      self->opcodes[cell->item] = wg_outcomes_count (&self->outcomes[cell->item], WG_RATED_SEVERITIES) == 0
                                          || self->opcodes[cell->item] == opcode
                                      ? opcode
                                      : WG_VALUE_MISSING;
      wg_outcomes_add (&self->outcomes[cell->item], &cell->outcomes);
      failures += sample.failures;
      n_without_cost += costs != NULL && isnan (costs[cell->item]) ? sample.injections : 0;
      for (guint j = 0; j + 1 < self->item_width; j++)
        self->varying_dimensions |=
            (guint) (wg_tuples_get (self->items, cell->item)[j] != wg_tuples_get (self->items, 0)[j]) << j;
    }
  self->plan = wg_protection_plan_new (&input);
  if (self->plan->n_sampled_steps == 0 && self->chart.message == NULL)
    self->chart.message = explain_empty_plan (self, failures);
  unsampled_text = wg_format_quantity (100 * self->plan->unsampled_fraction, "%");
  if (self->plan->unsampled_fraction > 0)
    wg_chart_add_footnote (
        &self->chart, _ ("An estimated %s of the executions are in code without injections"), unsampled_text);
  count_text = wg_format_fixed (n_without_cost, 0);
  if (n_without_cost > 0)
    wg_chart_add_footnote (&self->chart, _ ("Injections without a cost, which count as unprotected: %s"),
                           count_text);
}

static void
run_queries (WgChart *chart)
{
  WgProtection *self = (WgProtection *) chart;
  g_autofree char *title = NULL;

  wg_protection_add_item_option (self);
  self->rate = add_rate_option (chart);
  /* Translators: "SDC coverage against cost, by source line". */
  title = g_strdup_printf (_ ("%1$s against cost, by %2$s"), wg_outcome_rate_get_coverage_label (self->rate),
                           wg_dimension_get_label (wg_protection_get_item_dimension (self)));
  chart->title = wg_intern_text (title);
  self->filters = wg_campaigns_remove_outcome_filters (chart, chart->selection);
  self->scope = wg_campaigns_get_scope (chart, chart->selection, NULL);
  wg_protection_query_cells (self);
  wg_protection_weight_cells (self);
  create_plan (self);
  add_display_options (self);
  if (chart->message != NULL)
    return;
  /* xgettext:no-c-format */
  wg_chart_add_footnote (chart, "%s", _ ("Cross-validated, with a 95% interval; dashed: a random choice"));
  wg_campaigns_add_pooled_footnote (chart, self->scope, FALSE);
}

static void
clear_results (WgChart *chart)
{
  WgProtection *self = (WgProtection *) chart;

  g_clear_pointer (&self->filters, wg_selection_unref);
  g_clear_pointer (&self->scope, wg_selection_unref);
  g_clear_pointer (&self->sites, wg_tuples_free);
  g_clear_pointer (&self->items, wg_tuples_free);
  g_clear_pointer (&self->cells, g_array_unref);
  g_clear_pointer (&self->outcomes, g_free);
  g_clear_pointer (&self->opcodes, g_free);
  g_clear_pointer (&self->plan, wg_protection_plan_free);
  self->varying_dimensions = 0;
}

/* Returns the predicate for the items of the steps from @first to @end, or NULL if there are none. */
static WgPredicate *
select_steps (const WgProtection *self, guint first, guint end)
{
  WgPredicate *predicate =
      first < end ? wg_predicate_new (self->chart.type->selection_source, self->item_dimensions) : NULL;

  for (guint step = first; step < end; step++)
    {
      WgCondition term[G_N_ELEMENTS (self->item_dimensions)];

      for (guint i = 0; i < self->item_width; i++)
        term[i] = WG_EQUAL (wg_tuples_get (self->items, self->plan->steps[step].item)[i]);
      wg_predicate_add_term (predicate, term);
    }
  return predicate;
}

static gboolean
select_plan (const WgProtection *self, WgGestureResponse *response)
{
  response->predicate = select_steps (self, 0, wg_protection_count_steps (self));
  if (response->predicate == NULL || !wg_protection_has_line_items (self))
    return response->predicate != NULL;
  /* The window would deselect a predicate that is already selected. */
  if (wg_predicate_equal (wg_chart_get_own_predicate (&self->chart), response->predicate))
    g_clear_pointer (&response->predicate, wg_predicate_unref);
  /* Displays the listings, scrolled to the hottest selected line by their default metric. */
  response->option = (WgSetting){ WG_ALL_LISTINGS, "lead", NULL };
  return TRUE;
}

static gboolean
handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  const WgProtection *self = (WgProtection *) chart;
  const WgRegion *region = gesture->region;
  guint anchor_step;

  if (gesture->kind == WG_GESTURE_COMMAND)
    return g_str_equal (gesture->command, "select") && select_plan (self, response);
  if (region == NULL)
    return FALSE;
  if (region->kind == WG_PROTECTION_CURVE)
    {
      double budget = round (wg_scale_to_value (&self->cost_scale, gesture->point.x));

      if (gesture->kind != WG_GESTURE_CLICK && gesture->kind != WG_GESTURE_DRAG
          && gesture->kind != WG_GESTURE_DROP)
        return FALSE;
      wg_chart_set_option (chart, "budget",
                           wg_value_to_text (wg_value_from_integer ((gint64) CLAMP (budget, 0, 100))));
      return TRUE;
    }
  if (gesture->kind != WG_GESTURE_CLICK)
    return FALSE;
  anchor_step = gesture->anchor != NULL && gesture->anchor->kind == WG_PROTECTION_STEP
                        && gesture->anchor->index < self->plan->n_sampled_steps
                    ? gesture->anchor->index
                    : region->index;
  response->predicate =
      select_steps (self, MIN (anchor_step, region->index), MAX (anchor_step, region->index) + 1);
  return TRUE;
}

const WgChartType wg_protection_chart = {
  .name = "protection",
  .heading = N_ ("Protection"),
  .selection_source = WG_SELECTION_SOURCE_PROTECTION,
  .page_area = "effects",
  .instance_size = sizeof (WgProtection),
  .is_available = wg_protection_is_available,
  .run_queries = run_queries,
  .clear_results = clear_results,
  .lay_out = wg_protection_lay_out,
  .get_tooltip = wg_protection_get_tooltip,
  .handle_gesture = handle_gesture,
  .get_data_table = wg_protection_get_data_table,
};
