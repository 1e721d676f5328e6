/* The data table of the bar chart: one row per bar. */
#include "charts/types/bars/bars.h"

/* The columns after "metric" and "unit". Those from "ratio" need a baseline, and the last two also a rate. */
static const char *const number_columns[] = { "value",          "low", "high", "n", "ratio", "difference_low",
                                              "difference_high" };

static guint
count_number_columns (const WgBarData *data)
{
  gboolean has_rates = FALSE;

  for (guint i = 0; i < data->metrics->len; i++)
    has_rates |= wg_bars_get_metric (data, i)->is_rate;
  return !data->has_baseline ? 4 : has_rates ? 7 : 5;
}

/* The table has the selectable dimensions, the label dimension, and those that disambiguate duplicate names.
 */
static guint
count_facet_columns (const WgFacet *facet)
{
  return facet->has_duplicate_names ? facet->width : MIN (facet->width, MAX (facet->n_selectable, 1));
}

static void
add_facet_values (WgDataTable *table, const WgFacet *facet, const WgValue *key)
{
  for (guint i = 0; i < count_facet_columns (facet); i++)
    wg_data_table_add_value (table, key[facet->offset + i]);
}

static void
add_bar (WgDataTable *table, const WgBarData *data, const WgBar *bar, guint n_numbers)
{
  const WgBarMetric *metric = wg_bars_get_metric (data, bar->metric);
  WgInterval difference = metric->is_rate ? wg_bar_compare_rates (bar) : (WgInterval){ NAN, NAN };
  double numbers[] = { bar->value,
                       bar->low,
                       bar->high,
                       bar->sample_size,
                       wg_compute_baseline_ratio (bar->value, bar->baseline_value),
                       difference.low,
                       difference.high };

  add_facet_values (table, &data->groups, wg_bars_get_row (data, bar->row)->key);
  add_facet_values (table, &data->rows, wg_bars_get_row (data, bar->row)->key);
  add_facet_values (table, &data->series, wg_tuples_get (data->series_keys, bar->series));
  wg_data_table_add_text (table, metric->metric.name);
  wg_data_table_add_text (table, metric->metric.unit);
  for (guint i = 0; i < n_numbers; i++)
    wg_data_table_add_number (table, numbers[i]);
  if (data->has_shares)
    wg_data_table_add_number (table, bar->share);
}

WgDataTable *
wg_bars_get_data_table (WgChart *chart)
{
  const WgBarData *data = &((WgBars *) chart)->data;
  const WgFacet *facets[] = { &data->groups, &data->rows, &data->series };
  guint n_numbers = count_number_columns (data);
  WgDataTable *table = wg_data_table_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (facets); i++)
    for (guint j = 0; j < count_facet_columns (facets[i]); j++)
      wg_data_table_add_column (table, "%s", facets[i]->dimensions[j]);
  wg_data_table_add_column (table, "metric");
  wg_data_table_add_column (table, "unit");
  for (guint i = 0; i < n_numbers; i++)
    wg_data_table_add_column (table, "%s", number_columns[i]);
  if (data->has_shares)
    wg_data_table_add_column (table, "percent");
  for (guint i = data->n_groups; i < wg_bars_count_ordered_rows (data); i++)
    {
      const WgBarRow *row = wg_bars_get_row (data, data->display_order[i]);

      for (guint j = 0; j < row->n_bars; j++)
        add_bar (table, data, wg_bars_get_bar (data, row->first_bar + j), n_numbers);
    }
  return table;
}
