#include "charts/types/outcomes/subset-option.h"

/* The option value that represents WG_VALUE_MISSING. */
#define MISSING_OPTION_VALUE "unknown"

typedef struct
{
  WgValue value;
  int priority;
  WgOutcomes outcomes;
} Subset;

static int
compare_subsets (gconstpointer a, gconstpointer b)
{
  const Subset *first = a, *second = b;
  double count_difference = wg_outcomes_count (&second->outcomes, WG_RATED_SEVERITIES)
                            - wg_outcomes_count (&first->outcomes, WG_RATED_SEVERITIES);

  if (first->priority != second->priority)
    return second->priority - first->priority;
  return count_difference != 0 ? (count_difference > 0) - (count_difference < 0)
                               : wg_value_compare (first->value, second->value);
}

static GArray *
list_subsets (const WgResult *result, int (*get_priority) (WgValue value))
{
  g_autoptr (WgTuples) values = wg_tuples_new (1);
  GArray *subsets = g_array_new (FALSE, FALSE, sizeof (Subset));

  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      const WgValue *group = wg_result_get_group (result, row);
      WgOutcomes outcomes = wg_result_get_outcomes (result, row);
      guint index;

      if (result->groups->width > 1 && group[result->groups->width - 1] == WG_VALUE_MISSING)
        continue;
      index = wg_tuples_add (values, group);
      if (index == subsets->len)
        g_array_append_vals (subsets,
                             &(Subset){ group[0], get_priority != NULL ? get_priority (group[0]) : 0 }, 1);
      wg_outcomes_add (&g_array_index (subsets, Subset, index).outcomes, &outcomes);
    }
  g_array_sort (subsets, compare_subsets);
  return subsets;
}

/* Returns the option value for @dimension in the first term of the chart's predicate, or NULL. */
static const char *
get_selected_subset (const WgChart *chart, const char *dimension)
{
  const WgPredicate *own_predicate = wg_chart_get_own_predicate (chart);

  if (own_predicate == NULL || own_predicate->n_terms == 0
      || !g_str_equal (own_predicate->dimensions[0], dimension))
    return NULL;
  return wg_value_to_text (wg_predicate_get_term (own_predicate, 0)->value);
}

GArray *
wg_chart_add_subset_option (WgChart *chart, const WgResult *result, const WgSubsetOption *subset_option)
{
  g_autoptr (GArray) subsets = list_subsets (result, subset_option->get_priority);
  GArray *selected_values = g_array_new (FALSE, FALSE, sizeof (WgValue));
  guint first_subset_index = subset_option->all_label != NULL && subsets->len > 1;
  WgChartOption *option;
  guint index;

  if (subsets->len == 0)
    return selected_values;
  option = wg_chart_add_option (chart, subset_option->dimension, subset_option->label, WG_CHART_OPTION_ENUM,
                                WG_OPTION_LOCATION_HEADER);
  if (first_subset_index > 0)
    wg_chart_option_add_value (option, "all", subset_option->all_label);
  for (guint i = 0; i < subsets->len; i++)
    {
      const Subset *subset = &g_array_index (subsets, Subset, i);
      g_autofree char *label = g_strdup_printf (
          "%s (%s)", wg_chart_get_value_label (chart, subset_option->dimension, subset->value),
          wg_outcomes_format_sample_size (&subset->outcomes));

      wg_chart_option_add_value (
          option, subset->value != WG_VALUE_MISSING ? wg_value_to_text (subset->value) : MISSING_OPTION_VALUE,
          label);
    }
  index = wg_chart_option_find_value (
      option, wg_chart_resolve_option (
                  chart, option,
                  first_subset_index > 0 ? NULL : get_selected_subset (chart, subset_option->dimension)));
  for (guint i = 0; i < subsets->len; i++)
    if (index < first_subset_index || index == first_subset_index + i)
      g_array_append_val (selected_values, g_array_index (subsets, Subset, i).value);
  return selected_values;
}
