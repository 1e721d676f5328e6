/* A rate by thread of one kernel, in bins. */
#include <glib/gi18n.h>

#include "charts/types/outcomes/grid.h"
#include "charts/types/outcomes/injections.h"
#include "charts/types/outcomes/outcomes.h"
#include "charts/types/outcomes/subset-option.h"

#define MAX_BINS 64
/* The default bin size doubles until the bins average this many injections, or there would be fewer than
 * MIN_BINS. */
#define TARGET_SAMPLE_SIZE 40
#define MIN_BINS 8
#define N_BIN_SIZES 6

static const char *const dimensions[] = { WG_DIMENSION_KERNEL, WG_DIMENSION_THREAD_X, WG_DIMENSION_THREAD_Y,
                                          NULL };

/* The bin width is 1 << shift, so that bins align with warp and block boundaries. */
typedef struct
{
  gint64 min, max;
  guint shift;
} ThreadRange;

typedef struct
{
  WgGrid *grid;
  ThreadRange x, y;
  double n_binned, n_unbinned;
} ThreadMap;

static gboolean
is_available (const WgStudy *study)
{
  return wg_campaigns_has_dimension (study, WG_DIMENSION_THREAD_X);
}

static guint
get_bin (const ThreadRange *range, gint64 thread)
{
  return (thread >> range->shift) - (range->min >> range->shift);
}

static guint64
count_bins (const ThreadRange *range, guint shift)
{
  return (range->max >> shift) - (range->min >> shift) + 1;
}

static void
extend_range (ThreadRange *range, gint64 thread)
{
  range->min = MIN (range->min, thread);
  range->max = MAX (range->max, thread);
}

/* Sets @x and @y. Returns FALSE if @record has no valid thread coordinates. */
static inline gboolean
get_thread_coordinates (const WgDimension *x_dimension, const WgDimension *y_dimension, guint record,
                        gint64 *x, gint64 *y)
{
  WgValue x_value = wg_dimension_get_value (x_dimension, record),
          y_value = wg_dimension_get_value (y_dimension, record);

  *x = wg_value_to_integer (x_value);
  *y = wg_value_to_integer (y_value);
  return wg_value_is_integer (x_value) && (wg_value_is_integer (y_value) || y_value == WG_VALUE_MISSING)
         && *x >= 0 && *y >= 0;
}

static void
measure_ranges (const WgInjectionBatch *batch, gpointer data)
{
  const WgDimension *x_dimension = wg_table_find_dimension (batch->table, WG_DIMENSION_THREAD_X);
  const WgDimension *y_dimension = wg_table_find_dimension (batch->table, WG_DIMENSION_THREAD_Y);
  ThreadMap *map = data;
  gint64 x, y;

  for (guint i = 0; i < batch->length; i++)
    if (get_thread_coordinates (x_dimension, y_dimension, batch->records[i], &x, &y))
      {
        map->n_binned += wg_injection_batch_get_weight (batch, i);
        extend_range (&map->x, x);
        extend_range (&map->y, y);
      }
    else
      map->n_unbinned += wg_injection_batch_get_weight (batch, i);
}

static void
fill_cells (const WgInjectionBatch *batch, gpointer data)
{
  const WgDimension *x_dimension = wg_table_find_dimension (batch->table, WG_DIMENSION_THREAD_X);
  const WgDimension *y_dimension = wg_table_find_dimension (batch->table, WG_DIMENSION_THREAD_Y);
  const ThreadMap *map = data;
  gint64 x, y;

  for (guint i = 0; i < batch->length; i++)
    if (get_thread_coordinates (x_dimension, y_dimension, batch->records[i], &x, &y))
      wg_grid_get_cell (map->grid, get_bin (&map->x, x), get_bin (&map->y, y))
          ->counts[batch->severities[i]] += wg_injection_batch_get_weight (batch, i);
}

static void
set_shift (ThreadMap *map, guint shift)
{
  map->x.shift = shift;
  map->y.shift = shift;
  /* Use smaller bins in y if there are few rows, so that they are not merged. */
  while (map->y.shift > 0 && count_bins (&map->y, map->y.shift) < MIN_BINS)
    map->y.shift--;
  while (count_bins (&map->y, map->y.shift) > MAX_BINS)
    map->y.shift++;
}

static void
add_bin_size_option (WgChart *chart, ThreadMap *map)
{
  WgChartOption *option =
      wg_chart_add_option (chart, "bin", _ ("Cell Size"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_MENU);
  const char *default_size = NULL;
  gboolean has_target_sample_size = FALSE;
  guint min_shift = 0;

  while (count_bins (&map->x, min_shift) > MAX_BINS)
    min_shift++;
  for (guint shift = min_shift;
       shift == min_shift || (shift < min_shift + N_BIN_SIZES && count_bins (&map->x, shift) > 1); shift++)
    {
      const char *size = wg_value_to_text (wg_value_from_integer ((gint64) 1 << shift));

      wg_chart_option_add_value (option, size, size);
      set_shift (map, shift);
      if (!has_target_sample_size && count_bins (&map->x, shift) >= MIN_BINS)
        default_size = size;
      has_target_sample_size |= map->n_binned >= TARGET_SAMPLE_SIZE * count_bins (&map->x, shift)
                                                     * count_bins (&map->y, map->y.shift);
    }
  set_shift (
      map,
      min_shift + wg_chart_option_find_value (option, wg_chart_resolve_option (chart, option, default_size)));
}

static void
add_bands (GArray *bands, const ThreadRange *range, WgValue section)
{
  for (gint64 bin = range->min >> range->shift; bin <= range->max >> range->shift; bin++)
    {
      WgGridBand band = { wg_value_from_integer (bin << range->shift),
                          wg_value_from_integer (((bin + 1) << range->shift) - 1), section };

      g_array_append_val (bands, band);
    }
}

static void
set_title (WgGrid *grid, WgValue kernel)
{
  WgChart *chart = &grid->chart;
  g_autofree char *title =
      kernel == WG_VALUE_MISSING
          ? g_strdup_printf (_ ("%s by thread"), grid->rate_label)
          /* Translators: "SDC rate by thread of matmul". */
          : g_strdup_printf (_ ("%1$s by thread of %2$s"), grid->rate_label,
                             wg_chart_get_value_label (chart, WG_DIMENSION_KERNEL, kernel));

  chart->title = wg_intern_text (title);
}

static void
run_queries (WgChart *chart)
{
  WgGrid *grid = (WgGrid *) chart;
  g_autoptr (WgSelection) scope = wg_campaigns_get_scope (chart, chart->selection, NULL);
  g_autoptr (WgResult) kernels =
      wg_campaigns_count_outcomes (chart->study, WG_NAMES (WG_DIMENSION_KERNEL), scope, FALSE);
  g_autoptr (GArray) selected_kernels = NULL;
  WgValue kernel = WG_VALUE_MISSING;
  ThreadMap map = { grid, { G_MAXINT64, 0 }, { G_MAXINT64, 0 } };

  wg_grid_begin (grid, dimensions);
  grid->is_binned = TRUE;
  selected_kernels =
      wg_chart_add_subset_option (chart, kernels, &(WgSubsetOption){ WG_DIMENSION_KERNEL, _ ("Kernel") });
  if (selected_kernels->len > 0)
    {
      kernel = g_array_index (selected_kernels, WgValue, 0);
      set_title (grid, kernel);
      wg_selection_set_predicate (scope, wg_predicate_new_equal (NULL, WG_DIMENSION_KERNEL, kernel));
      wg_injections_visit_batches (chart->study, scope, measure_ranges, &map);
    }
  wg_campaigns_add_missing_value_footnote (chart, map.n_unbinned, WG_DIMENSION_THREAD_X);
  if (map.n_binned == 0)
    {
      wg_campaigns_set_empty_message (chart);
      return;
    }

  add_bin_size_option (chart, &map);
  add_bands (grid->columns, &map.x, kernel);
  add_bands (grid->rows, &map.y, kernel);
  wg_grid_allocate_cells (grid);
  wg_injections_visit_batches (chart->study, scope, fill_cells, &map);
  wg_grid_finish (grid);
}

const WgChartType wg_threads_chart = {
  .name = "threads",
  .heading = N_ ("Threads"),
  .selection_source = "threads",
  .page_area = "places",
  .instance_size = sizeof (WgGrid),
  .is_available = is_available,
  .run_queries = run_queries,
  .clear_results = wg_grid_clear_results,
  .lay_out = wg_grid_lay_out,
  .get_tooltip = wg_grid_get_tooltip,
  .handle_gesture = wg_grid_handle_gesture,
  .get_data_table = wg_grid_get_data_table,
};
