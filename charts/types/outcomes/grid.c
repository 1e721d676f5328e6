#include "charts/types/outcomes/grid.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/glossary.h"
#include "model/gpu/dimension-registry.h"

/* A rectangle of cells with inclusive bounds. */
typedef struct
{
  guint left, right, top, bottom;
} CellRange;

void
wg_grid_begin (WgGrid *grid, const char *const *dimensions)
{
  WgChartOption *option = wg_chart_add_option (&grid->chart, "metric", _ ("Colour By"), WG_CHART_OPTION_ENUM,
                                               WG_OPTION_LOCATION_HEADER);
  const char *default_metric = NULL;
  int selected_index;

  for (const WgOutcomeRate *rate = wg_outcome_rates; rate->metric != NULL; rate++)
    {
      wg_chart_option_add_value (option, rate->metric,
                                 wg_metric_get_label (&(WgMetric){ rate->metric, .unit = "%" }));
      if (rate->severities == wg_campaigns_get_selected_severities (&grid->chart))
        default_metric = rate->metric;
    }
  selected_index =
      wg_chart_option_find_value (option, wg_chart_resolve_option (&grid->chart, option, default_metric));
  grid->severities = wg_outcome_rates[selected_index].severities;
  grid->rate_label = wg_chart_option_get_value_at (option, selected_index)->label;
  grid->dimensions = dimensions;
  grid->columns = g_array_new (FALSE, FALSE, sizeof (WgGridBand));
  grid->rows = g_array_new (FALSE, FALSE, sizeof (WgGridBand));
}

void
wg_grid_allocate_cells (WgGrid *grid)
{
  grid->cells = g_new0 (WgOutcomes, (gsize) grid->columns->len * grid->rows->len);
}

static CellRange
get_full_range (const WgGrid *grid)
{
  return (CellRange){ 0, grid->columns->len - 1, 0, grid->rows->len - 1 };
}

static WgOutcomes
sum_outcomes (const WgGrid *grid, CellRange range)
{
  WgOutcomes sum = { 0 };

  for (guint row = range.top; row <= range.bottom; row++)
    for (guint column = range.left; column <= range.right; column++)
      wg_outcomes_add (&sum, wg_grid_get_cell (grid, column, row));
  return sum;
}

void
wg_grid_finish (WgGrid *grid)
{
  WgOutcomes total = sum_outcomes (grid, get_full_range (grid));

  wg_campaigns_add_rate_footnotes (&grid->chart, &total);
  if (wg_outcomes_count (&total, WG_RATED_SEVERITIES) == 0)
    wg_campaigns_set_no_rates_message (&grid->chart);
}

void
wg_grid_clear_results (WgChart *chart)
{
  WgGrid *grid = (WgGrid *) chart;

  g_clear_pointer (&grid->columns, g_array_unref);
  g_clear_pointer (&grid->rows, g_array_unref);
  g_clear_pointer (&grid->cells, g_free);
  grid->drag_rect = (WgRect){ 0 };
}

static CellRange
get_region_range (const WgGrid *grid, const WgRegion *region)
{
  CellRange range = get_full_range (grid);

  if (region->kind != WG_GRID_ROW)
    range.left = range.right = region->index % grid->columns->len;
  if (region->kind != WG_GRID_COLUMN)
    range.top = range.bottom = MIN (region->index / grid->columns->len, range.bottom);
  return range;
}

static CellRange
merge_ranges (CellRange a, CellRange b)
{
  return (CellRange){ MIN (a.left, b.left), MAX (a.right, b.right), MIN (a.top, b.top),
                      MAX (a.bottom, b.bottom) };
}

static void
append_band_label (GString *text, const char *dimension, const WgGridBand *band)
{
  g_string_append (text, text->len > 0 ? " · " : "");
  if (wg_value_is_integer (band->first))
    g_string_append_printf (text, "%s ", wg_dimension_get_label (dimension));
  g_string_append (text, wg_value_get_label (dimension, band->first));
  if (band->last != band->first)
    wg_value_append (g_string_append (text, "–"), band->last);
}

char *
wg_grid_get_tooltip (WgChart *chart, const WgRegion *region)
{
  const WgGrid *grid = (WgGrid *) chart;
  CellRange range = get_region_range (grid, region);
  WgOutcomes outcomes = sum_outcomes (grid, range);
  GString *text = g_string_new (NULL);

  if (region->kind != WG_GRID_ROW)
    append_band_label (text, grid->dimensions[WG_GRID_COLUMN], wg_grid_get_band (grid->columns, range.left));
  if (region->kind != WG_GRID_COLUMN && !wg_grid_is_one_dimensional (grid))
    append_band_label (text, grid->dimensions[WG_GRID_ROW], wg_grid_get_band (grid->rows, range.top));
  if (wg_grid_has_sections (grid))
    g_string_append_printf (text, " · %s",
                            wg_value_get_label (grid->dimensions[WG_GRID_SECTION],
                                                wg_grid_get_band (grid->rows, range.top)->section));
  wg_outcomes_append_description (text, &outcomes);
  return g_string_free (text, FALSE);
}

static WgCondition
make_band_condition (const GArray *bands, guint first, guint last)
{
  return first == 0 && last + 1 == bands->len
             ? WG_ANY
             : wg_condition_make_range (wg_grid_get_band (bands, first)->first,
                                        wg_grid_get_band (bands, last)->last);
}

static WgPredicate *
select_range (const WgGrid *grid, CellRange range)
{
  WgPredicate *predicate = wg_predicate_new (grid->chart.type->selection_source, grid->dimensions);
  WgCondition term[WG_GRID_N_DIMENSIONS] = { WG_EQUAL (wg_grid_get_band (grid->rows, range.top)->section),
                                             make_band_condition (grid->columns, range.left, range.right),
                                             make_band_condition (grid->rows, range.top, range.bottom) };

  if (grid->is_binned
      || (term[WG_GRID_ROW].kind == WG_CONDITION_ANY && grid->rows->len > 1 && !wg_grid_has_sections (grid)))
    {
      wg_predicate_add_term (predicate, term);
      return predicate;
    }
  for (guint row = range.top; row <= range.bottom; row++)
    {
      term[WG_GRID_SECTION] = WG_EQUAL (wg_grid_get_band (grid->rows, row)->section);
      term[WG_GRID_ROW] = WG_EQUAL (wg_grid_get_band (grid->rows, row)->first);
      wg_predicate_add_term (predicate, term);
    }
  return predicate;
}

static WgPoint
clamp_point (WgRect rect, WgPoint point)
{
  return (WgPoint){ CLAMP (point.x, rect.x, rect.x + rect.width - 0.01),
                    CLAMP (point.y, rect.y, rect.y + rect.height - 0.01) };
}

static CellRange
find_cell_at (const WgGrid *grid, WgPoint point)
{
  guint column = (point.x - grid->plot.x) / grid->plot.width * grid->columns->len;
  guint row = grid->first_row + (guint) ((point.y - grid->plot.y) / grid->row_height);

  return get_region_range (grid, &(WgRegion){ WG_GRID_CELL, row * grid->columns->len + column });
}

gboolean
wg_grid_handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  WgGrid *grid = (WgGrid *) chart;
  WgPoint start = clamp_point (grid->plot, gesture->start), end = clamp_point (grid->plot, gesture->point);

  if (gesture->kind == WG_GESTURE_CLICK)
    {
      response->predicate = select_range (
          grid, merge_ranges (
                    get_region_range (grid, gesture->region),
                    get_region_range (grid, gesture->anchor != NULL ? gesture->anchor : gesture->region)));
      return TRUE;
    }
  if ((gesture->kind != WG_GESTURE_DRAG && gesture->kind != WG_GESTURE_DROP) || chart->message != NULL
      || !wg_rect_contains (grid->plot, gesture->start))
    return FALSE;

  grid->drag_rect = (WgRect){ 0 };
  if (gesture->kind == WG_GESTURE_DROP)
    response->predicate =
        select_range (grid, merge_ranges (find_cell_at (grid, start), find_cell_at (grid, end)));
  else
    grid->drag_rect = (WgRect){ MIN (start.x, end.x), MIN (start.y, end.y), fabs (end.x - start.x),
                                fabs (end.y - start.y) };
  return TRUE;
}

static void
add_band (WgDataTable *table, const WgGrid *grid, const WgGridBand *band)
{
  wg_data_table_add_value (table, band->first);
  if (grid->is_binned)
    wg_data_table_add_value (table, band->last);
}

WgDataTable *
wg_grid_get_data_table (WgChart *chart)
{
  const WgGrid *grid = (WgGrid *) chart;
  WgDataTable *table = wg_data_table_new (WG_NAMES (grid->dimensions[WG_GRID_SECTION]));

  for (guint i = WG_GRID_COLUMN; i < WG_GRID_N_DIMENSIONS; i++)
    {
      wg_data_table_add_column (table, "%s%s", grid->dimensions[i], grid->is_binned ? "_from" : "");
      if (grid->is_binned)
        wg_data_table_add_column (table, "%s_to", grid->dimensions[i]);
    }
  wg_data_table_add_outcome_columns (table, grid->is_weighted ? "effective_" : "");

  for (guint row = 0; row < grid->rows->len; row++)
    for (guint column = 0; column < grid->columns->len; column++)
      {
        if (wg_outcomes_count (wg_grid_get_cell (grid, column, row), WG_ALL_SEVERITIES) == 0)
          continue;
        wg_data_table_add_value (table, wg_grid_get_band (grid->rows, row)->section);
        add_band (table, grid, wg_grid_get_band (grid->columns, column));
        add_band (table, grid, wg_grid_get_band (grid->rows, row));
        wg_data_table_add_outcomes (table, wg_grid_get_cell (grid, column, row));
      }
  return table;
}
