/* Table of the selected records, one schema at a time. A click on a header sorts by that column. */
#include "model/query/record-view.h"

#include <glib/gi18n.h>

#include "charts/core/scope.h"
#include "charts/types/table/cells.h"
#include "charts/types/table/types.h"
#include "model/analysis/records-fields.h"
#include "model/base/number-format.h"

#define UNSORTED "none"

typedef struct
{
  WgCells cells;
  GHashTable *fields_by_schema; /* WgTableSchema → GArray of WgRecordField; filled on first use */
  WgRecordView *records;
  const char *table; /* value of the option "table" in the last query */
} RecordsChart;

static gboolean
is_available (const WgStudy *study)
{
  for (const WgTableSchema *const *schema = wg_table_schemas; *schema != NULL; schema++)
    if (wg_study_count_records (study, *schema) > 0)
      return TRUE;
  return FALSE;
}

static const WgTableSchema *
add_table_option (RecordsChart *self)
{
  WgChart *chart = &self->cells.chart;
  WgChartOption *option =
      wg_chart_add_option (chart, "table", _ ("Table"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_HEADER);

  for (const WgTableSchema *const *schema = wg_table_schemas; *schema != NULL; schema++)
    if (wg_study_count_records (chart->study, *schema) > 0)
      wg_chart_option_add_value (option, (*schema)->name, _ ((*schema)->label));
  if (wg_chart_resolve_option (chart, option, NULL) != self->table && self->table != NULL)
    wg_cells_reset_scroll (&self->cells, TRUE);
  self->table = option->value;
  return wg_table_schema_find (self->table);
}

static void
add_sort_options (RecordsChart *self)
{
  WgCells *cells = &self->cells;
  WgChartOption *option = wg_chart_add_option (&cells->chart, "sort", _ ("Sort by"), WG_CHART_OPTION_ENUM,
                                               WG_OPTION_LOCATION_HIDDEN);
  gboolean is_descending = wg_chart_add_flag_option (&cells->chart, "descending", _ ("Descending"),
                                                     WG_OPTION_LOCATION_HIDDEN, FALSE);
  int column;

  wg_chart_option_add_value (option, UNSORTED, NULL);
  for (guint i = 0; i < cells->n_columns; i++)
    wg_chart_option_add_value (option, cells->columns[i].name, NULL);
  column = wg_chart_option_find_value (option, wg_chart_resolve_option (&cells->chart, option, NULL)) - 1;
  if (column < 0)
    return;
  cells->columns[column].sort_direction = is_descending ? -1 : 1;
  wg_record_view_sort (self->records, column, is_descending);
}

static void
set_titles (WgChart *chart, const char *table, guint count, guint64 total)
{
  g_autofree char *count_text = wg_format_fixed (count, 0), *total_text = wg_format_fixed (total, 0);
  g_autofree char *heading =
      count == total ? g_strdup_printf (ngettext ("%s record", "%s records", count), count_text)
                     : g_strdup_printf (ngettext ("%1$s of %2$s record", "%1$s of %2$s records", total),
                                        count_text, total_text);
  /* Translators: as in "Injections: 3,000 records". */
  g_autofree char *title = g_strdup_printf (_ ("%1$s: %2$s"), table, heading);

  chart->heading = wg_intern_text (heading);
  chart->title = wg_intern_text (title);
  if (count == 0)
    chart->message = _ ("The selection contains no record of this kind");
}

static WgSqlCell
get_cell (WgCells *cells, guint row, guint column)
{
  return wg_record_view_get_cell (((RecordsChart *) cells)->records, row, column);
}

static const GArray *
get_fields (RecordsChart *self, const WgTableSchema *schema)
{
  if (self->fields_by_schema == NULL)
    self->fields_by_schema = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  if (!g_hash_table_contains (self->fields_by_schema, schema))
    g_hash_table_insert (self->fields_by_schema, (gpointer) schema,
                         wg_study_list_fields (self->cells.chart.study, schema));
  return g_hash_table_lookup (self->fields_by_schema, schema);
}

static void
run_queries (WgChart *chart)
{
  RecordsChart *self = (RecordsChart *) chart;
  const WgTableSchema *schema = add_table_option (self);
  g_autoptr (WgSelection) scope = wg_chart_build_scope (chart, &(WgQuery){ .table_flags = schema->flags });
  const GArray *fields = get_fields (self, schema);

  self->records = wg_record_view_new (chart->study, schema, fields, scope);

  wg_cells_begin (&self->cells, wg_record_view_get_row_count (self->records), fields->len);
  self->cells.get_cell = get_cell;
  self->cells.n_pinned_columns =
      fields->len > 1
              && g_strv_contains (WG_NAMES (WG_DIMENSION_KERNEL, WG_DIMENSION_LINE),
                                  wg_record_fields_get_at (fields, 1)->name)
          ? 2
          : 1;
  for (guint i = 0; i < fields->len; i++)
    self->cells.columns[i] = (WgCellColumn){ wg_record_fields_get_at (fields, i)->name,
                                             wg_record_fields_get_at (fields, i)->metric };
  add_sort_options (self);
  set_titles (chart, _ (schema->label), self->cells.n_rows, wg_study_count_records (chart->study, schema));
}

static void
clear_results (WgChart *chart)
{
  wg_cells_clear_results (chart);
  g_clear_pointer (&((RecordsChart *) chart)->records, wg_record_view_free);
}

static void
clear_study_cache (WgChart *chart)
{
  g_clear_pointer (&((RecordsChart *) chart)->fields_by_schema, g_hash_table_unref);
}

/* Cycles through the initial direction (descending for a metric, ascending for a dimension), the reverse
 * direction, and unsorted. */
static void
cycle_sort_order (WgCells *cells, const WgCellColumn *column)
{
  int initial_direction = column->metric != NULL ? -1 : 1;
  int next_direction = column->sort_direction == 0                   ? initial_direction
                       : column->sort_direction == initial_direction ? -initial_direction
                                                                     : 0;

  wg_chart_set_option (&cells->chart, "sort", next_direction != 0 ? column->name : NULL);
  wg_chart_set_option (&cells->chart, "descending", next_direction < 0 ? "yes" : NULL);
  wg_cells_reset_scroll (cells, FALSE);
}

static gboolean
handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  WgCells *cells = (WgCells *) chart;

  if (gesture->kind != WG_GESTURE_CLICK || gesture->region->kind != WG_CELLS_HEADER)
    return wg_cells_handle_gesture (chart, gesture, response);
  cycle_sort_order (cells, &cells->columns[gesture->region->index]);
  return TRUE;
}

const WgChartType wg_records_chart = {
  .name = "records",
  .heading = N_ ("Records"),
  .selection_source = "records",
  .page_area = "data",
  .instance_size = sizeof (RecordsChart),
  .is_available = is_available,
  .run_queries = run_queries,
  .clear_results = clear_results,
  .lay_out = wg_cells_lay_out,
  .get_tooltip = wg_cells_get_tooltip,
  .handle_gesture = handle_gesture,
  .get_data_table = wg_cells_get_data_table,
  .clear_study_cache = clear_study_cache,
  .copy_state = wg_cells_copy_state,
  .is_excluded_from_reports = TRUE,
};
