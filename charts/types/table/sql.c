/* Shows the result of an SQL statement as a table in result order, or configures a bar chart for it. */
#include <glib/gi18n.h>

#include "charts/types/table/cells.h"
#include "charts/types/table/types.h"
#include "model/base/number-format.h"

#define MAX_PLOTTED_DIMENSIONS 3U

typedef struct
{
  WgCells cells;
  WgSqlResult *result;
  const char *message;
} SqlChart;

static gboolean
is_available (const WgStudy *study)
{
  return TRUE;
}

static WgSqlCell
get_cell (WgCells *cells, guint row, guint column)
{
  return *wg_sql_result_get_cell (((SqlChart *) cells)->result, row, column);
}

static void
run_queries (WgChart *chart)
{
  SqlChart *self = (SqlChart *) chart;
  const WgSqlResult *result = self->result;
  g_autofree char *count = NULL, *heading = NULL;

  if (result == NULL)
    {
      chart->message = self->message != NULL ? self->message : "";
      return;
    }
  wg_cells_begin (&self->cells, result->n_rows, result->n_columns);
  self->cells.get_cell = get_cell;
  for (guint i = 0; i < result->n_columns; i++)
    self->cells.columns[i].name = result->column_names[i];

  count = wg_format_fixed (result->n_rows, 0);
  heading = g_strdup_printf (result->is_truncated
                                 ? ngettext ("The first %s row", "The first %s rows", result->n_rows)
                                 : ngettext ("%s row", "%s rows", result->n_rows),
                             count);
  chart->heading = wg_intern_text (heading);
  if (result->is_truncated)
    wg_chart_add_footnote (
        chart, _ ("The result is truncated, in exports too. “warpglass-cli sql” prints all rows"));
}

static void
clear_study_cache (WgChart *chart)
{
  g_clear_pointer (&((SqlChart *) chart)->result, wg_sql_result_unref);
}

void
wg_sql_chart_set_result (WgChart *chart, WgSqlResult *result, const char *message)
{
  SqlChart *self = (SqlChart *) chart;
  G_GNUC_UNUSED g_autoptr (WgSqlResult) previous_result = self->result;

  wg_cells_clear_results (chart);
  wg_cells_reset_scroll (&self->cells, TRUE);
  self->result = result != NULL ? wg_sql_result_ref (result) : NULL;
  self->message = wg_intern_text (message);
  chart->is_stale = TRUE;
}

static void
copy_state (WgChart *copy, const WgChart *chart)
{
  wg_sql_chart_set_result (copy, ((const SqlChart *) chart)->result, ((const SqlChart *) chart)->message);
  wg_cells_copy_state (copy, chart);
}

const WgChartType wg_sql_chart = {
  .name = "sql",
  .heading = N_ ("Result"),
  .selection_source = "sql",
  .instance_size = sizeof (SqlChart),
  .is_available = is_available,
  .run_queries = run_queries,
  .clear_results = wg_cells_clear_results,
  .lay_out = wg_cells_lay_out,
  .get_tooltip = wg_cells_get_tooltip,
  .handle_gesture = wg_cells_handle_gesture,
  .get_data_table = wg_cells_get_data_table,
  .clear_study_cache = clear_study_cache,
  .copy_state = copy_state,
};

WgStudy *
wg_sql_plot_new_study (const WgStudy *origin, const WgSqlResult *result)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_file_unref);

  g_ptr_array_add (files, wg_sql_result_to_file (result, WG_SQL_FILE_NAME));
  for (guint i = 0; i < origin->files->len; i++)
    {
      WgFile *file =
          wg_file_new (wg_study_get_file (origin, i)->name, wg_study_get_file (origin, i)->location);

      file->format = wg_study_get_file (origin, i)->format;
      g_ptr_array_add (files, file);
    }
  return wg_study_new (files, NULL);
}

/* The first dimensions, in column order, set the option "by". */
void
wg_sql_plot_set_options (WgChart *plot)
{
  const WgTable *table = wg_study_get_file (plot->study, 0)->tables->pdata[0];
  g_autoptr (GString) group_by = g_string_new (NULL);

  for (guint i = 0; i < MIN (table->dimensions->len, MAX_PLOTTED_DIMENSIONS); i++)
    g_string_append_printf (group_by, i > 0 ? ",%s" : "%s", wg_table_get_dimension (table, i)->name);
  wg_chart_set_option (plot, "by", group_by->str);
  wg_chart_set_option (plot, "metric",
                       table->columns->len > 0 ? wg_table_get_column (table, 0)->metric.name
                                               : WG_METRIC_RECORDS);
}
