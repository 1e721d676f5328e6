/* Matrix of a rate by instruction and bit. */
#include <glib/gi18n.h>

#include "charts/types/outcomes/grid.h"
#include "charts/types/outcomes/outcomes.h"
#include "charts/types/outcomes/registers.h"

/* More distinct bits than this indicate memory offsets, for which a matrix is not useful. */
#define MAX_COLUMNS 512

static const char *const dimensions[] = { WG_DIMENSION_REGISTER_TYPE, WG_DIMENSION_BIT, WG_DIMENSION_OPCODE,
                                          NULL };
static const char *const group_by[] = { WG_DIMENSION_REGISTER_TYPE, WG_DIMENSION_OPCODE, WG_DIMENSION_BIT,
                                        NULL };

static gboolean
is_available (const WgStudy *study)
{
  return wg_campaigns_has_dimension (study, WG_DIMENSION_BIT)
         && wg_campaigns_has_dimension (study, WG_DIMENSION_OPCODE);
}

/* Returns (register type, opcode) rows, sorted by opcode name within each type, so that the order is stable
 * across selection changes. */
static WgTuples *
list_rows (const WgResult *result, const GArray *types)
{
  g_autofree guint *order = wg_tuples_get_sorted_indices (result->groups);
  WgTuples *rows = wg_tuples_new (2);

  for (guint type = 0; type < types->len; type++)
    for (guint i = 0; i < wg_result_get_row_count (result); i++)
      {
        const WgValue *group = wg_result_get_group (result, order[i]);

        if (group[0] == g_array_index (types, WgValue, type) && group[2] != WG_VALUE_MISSING)
          wg_tuples_add (rows, group);
      }
  return rows;
}

static void
fill_grid (WgGrid *grid, const WgResult *result, const GArray *types, const WgTuples *bits)
{
  g_autoptr (WgTuples) rows = list_rows (result, types);

  for (guint i = 0; i < bits->length; i++)
    g_array_append_vals (grid->columns, &(WgGridBand){ *wg_tuples_get (bits, i), *wg_tuples_get (bits, i) },
                         1);
  for (guint i = 0; i < rows->length; i++)
    {
      const WgValue *row = wg_tuples_get (rows, i);

      g_array_append_vals (grid->rows, &(WgGridBand){ row[1], row[1], .section = row[0] }, 1);
    }
  wg_grid_allocate_cells (grid);
  for (guint i = 0; i < wg_result_get_row_count (result); i++)
    {
      const WgValue *group = wg_result_get_group (result, i);
      guint row = wg_tuples_find (rows, group);

      if (row != WG_NOT_FOUND && group[2] != WG_VALUE_MISSING)
        *wg_grid_get_cell (grid, wg_tuples_find (bits, &group[2]), row) = wg_result_get_outcomes (result, i);
    }
  wg_grid_finish (grid);
}

static void
run_queries (WgChart *chart)
{
  WgGrid *grid = (WgGrid *) chart;
  g_autoptr (WgSelection) scope = wg_campaigns_get_scope (chart, chart->selection, group_by);
  g_autoptr (WgResult) result = NULL;
  g_autoptr (WgTuples) bits = NULL;
  g_autoptr (GArray) types = NULL;
  g_autofree char *title = NULL;

  wg_grid_begin (grid, dimensions);
  grid->is_weighted = wg_campaigns_add_weight_option (chart);
  result = wg_campaigns_count_outcomes (chart->study, group_by, scope, grid->is_weighted);
  types = wg_registers_add_type_option (chart, result, _ ("All register types"));
  if (types->len == 0)
    return;
  /* Translators: "SDC rate by instruction and bit". */
  title = g_strdup_printf (_ ("%s by instruction and bit"), grid->rate_label);
  chart->title = wg_registers_format_title (title, types->len == 1 ? g_array_index (types, WgValue, 0)
                                                                   : WG_VALUE_MISSING);
  bits = wg_registers_list_bits (result, types);
  if (bits->length > MAX_COLUMNS)
    {
      g_autofree char *message =
          g_strdup_printf (_ ("The selection has %1$u distinct bits; the matrix shows at most %2$d"),
                           bits->length, MAX_COLUMNS);

      chart->message = wg_intern_text (message);
    }
  else
    fill_grid (grid, result, types, bits);
}

const WgChartType wg_matrix_chart = {
  .name = "matrix",
  .heading = N_ ("Instructions and bits"),
  .selection_source = "matrix",
  .page_area = "places",
  .instance_size = sizeof (WgGrid),
  .depends_on_own_predicate = TRUE,
  .is_available = is_available,
  .run_queries = run_queries,
  .clear_results = wg_grid_clear_results,
  .lay_out = wg_grid_lay_out,
  .get_tooltip = wg_grid_get_tooltip,
  .handle_gesture = wg_grid_handle_gesture,
  .get_data_table = wg_grid_get_data_table,
};
