/* Heatmap of CUDA source, or of PTX and SASS: options and queries. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/core/scope.h"
#include "charts/types/listing/heatmap-private.h"
#include "charts/types/listing/lines-data-table.h"
#include "charts/types/listing/lines-format.h"
#include "charts/types/listing/types.h"

#include "model/analysis/glossary.h"
#include "model/gpu/dimension-registry.h"

#define MIN_READABLE_FRACTION 0.002

static const WgCodeLevel *
get_level (const WgChartType *type)
{
  return type == &wg_source_chart ? &wg_source_level : &wg_assembly_level;
}

static gboolean
has_source_lines (const WgStudy *study)
{
  return wg_code_level_get_table_flags (&wg_source_level, study) != 0;
}

static gboolean
has_code_lines (const WgStudy *study)
{
  return wg_code_level_get_table_flags (&wg_assembly_level, study) != 0;
}

static void
add_button (WgChart *chart, const char *name, const char *label, const char *icon)
{
  wg_chart_add_option (chart, name, label, WG_CHART_OPTION_BUTTON, WG_OPTION_LOCATION_HEADER)->icon_name =
      icon;
}

static void
query_lines (WgHeatmap *self)
{
  WgChart *chart = &self->chart;
  WgTableFlags table_flags = wg_code_level_get_table_flags (self->level, chart->study);
  g_autoptr (GPtrArray) default_metrics = wg_heatmap_list_default_metrics (self);
  g_auto (GStrv) metrics =
      wg_chart_add_metric_option (chart, _ ("Columns"), WG_CHART_OPTION_METRIC_LIST, table_flags,
                                  (const char *const *) default_metrics->pdata);
  WgLinesQuery query = { self->level, (const char *const *) metrics,
                         .baseline = wg_study_get_baseline (chart->study) };

  if (self->attributes == NULL
      && wg_code_level_count_files (self->level, chart->study, table_flags, NULL).n_without_listing > 0)
    self->attributes = wg_line_attributes_query (self->level, chart->study);
  query.attributes = self->attributes;
  if (query.baseline != NULL
      && ((query.baseline->table_flags & WG_COST_TABLES) == 0
          || !wg_chart_add_flag_option (chart, "compare", _ ("Change from the Baseline"),
                                        WG_OPTION_LOCATION_MENU, TRUE)))
    query.baseline = NULL;
  self->lines = wg_lines_run_query (chart, &query);
}

static void
resolve_primary_column (WgHeatmap *self)
{
  WgChartOption *option =
      wg_chart_add_option (&self->chart, "lead", _ ("Rank Lines By"), WG_CHART_OPTION_ENUM,
                           self->lines->n_columns > 1 ? WG_OPTION_LOCATION_MENU : WG_OPTION_LOCATION_HIDDEN);

  for (guint i = 0; i < self->lines->n_columns; i++)
    wg_chart_option_add_value (option, wg_lines_get_column (self->lines, i)->metric->name,
                               wg_metric_get_label (wg_lines_get_column (self->lines, i)->metric));
  self->primary_column =
      wg_lines_find_column (self->lines, wg_chart_resolve_option (&self->chart, option, NULL));
  if (self->primary_column->scale_max == 0 && self->primary_column->baselines == NULL
      && !self->primary_column->is_fault_metric
      && wg_metric_get_caveat (self->primary_column->metric) != NULL)
    wg_chart_add_footnote (&self->chart, "%s", wg_metric_get_caveat (self->primary_column->metric));
}

gboolean
wg_heatmap_find_hottest_file (const WgHeatmap *self, const WgPredicate *predicate, WgValue *file)
{
  const WgLines *lines = self->lines;
  double max_rank = NAN;

  for (guint i = 0; i < lines->keys->length; i++)
    {
      double rank =
          wg_lines_get_line_number (lines, i) > 0 ? wg_lines_get_rank (lines, self->primary_column, i) : NAN;

      if (isnan (rank) || rank <= max_rank
          || (predicate != NULL
              && !wg_code_level_is_line_selected (self->level, predicate, wg_tuples_get (lines->keys, i))))
        continue;
      max_rank = rank;
      *file = wg_lines_get_file (lines, i);
    }
  return !isnan (max_rank);
}

static gboolean
resolve_file (WgHeatmap *self, WgValue *file)
{
  g_autoptr (WgTuples) files = wg_tuples_new (1);
  g_autofree guint *order = NULL;
  WgChartOption *option;

  if (!wg_heatmap_find_hottest_file (self, NULL, file))
    return FALSE;
  wg_tuples_add (files, file);
  for (guint i = 0; i < self->lines->keys->length; i++)
    if (wg_lines_get_file (self->lines, i) != *file && wg_lines_get_line_number (self->lines, i) > 0)
      wg_tuples_add (files, wg_tuples_get (self->lines->keys, i));

  option = wg_chart_add_option (&self->chart, "file", _ ("File"), WG_CHART_OPTION_ENUM,
                                files->length > 1 ? WG_OPTION_LOCATION_HEADER : WG_OPTION_LOCATION_HIDDEN);
  order = wg_tuples_get_sorted_indices (files);
  for (guint i = 0; i < files->length; i++)
    wg_chart_option_add_value (option, wg_value_to_text (wg_tuples_get (files, order[i])[0]),
                               wg_value_get_label (WG_DIMENSION_FILE, wg_tuples_get (files, order[i])[0]));
  *file = wg_value_from_text (wg_chart_resolve_option (&self->chart, option, wg_value_to_text (*file)));
  return TRUE;
}

void
wg_heatmap_show_file (WgHeatmap *self, WgValue file)
{
  const char *metric = wg_metric_get_label (self->primary_column->metric);
  const char *name = wg_value_get_label (WG_DIMENSION_FILE, file);
  g_autofree char *title = self->primary_column->baselines != NULL
                               ? g_strdup_printf (_ ("%1$s by line of %2$s: change from %3$s"), metric, name,
                                                  wg_value_to_text (self->lines->baseline->name))
                               : g_strdup_printf (_ ("%1$s by line of %2$s"), metric, name);

  g_clear_pointer (&self->listing_rows, wg_listing_rows_free);
  self->listing_rows = wg_listing_rows_new (self->lines, self->primary_column, file);
  for (guint i = 0; i < self->lines->n_columns; i++)
    wg_lines_get_column (self->lines, i)->is_empty =
        wg_listing_rows_is_column_empty (self->listing_rows, wg_lines_get_column (self->lines, i));
  self->hot_row = self->marked_row = WG_NOT_FOUND;
  g_clear_pointer (&self->status, g_free);
  self->row_height = 0;
  self->chart.heading = wg_intern_text (name);
  self->chart.title = wg_intern_text (title);
}

/* Returns FALSE if the total is spread over so many lines that every percentage would round to 0.0%. */
static gboolean
has_readable_percentages (const WgLineColumn *primary_column)
{
  return !primary_column->is_additive || primary_column->baselines != NULL
         || primary_column->scale_max >= MIN_READABLE_FRACTION * primary_column->total;
}

static void
run_queries (WgChart *chart)
{
  WgHeatmap *self = (WgHeatmap *) chart;
  WgValue file = WG_VALUE_MISSING;

  self->level = get_level (chart->type);
  query_lines (self);
  resolve_primary_column (self);
  self->shows_percentages =
      wg_chart_add_flag_option (chart, "shares", _ ("Percent of Total"), WG_OPTION_LOCATION_MENU,
                                has_readable_percentages (self->primary_column));
  if (resolve_file (self, &file))
    wg_heatmap_show_file (self, file);
  else
    chart->message = _ ("No line of code has records in this selection");
  wg_heatmap_add_viewport_options (self);
  if (self->listing_rows == NULL)
    return;

  /* The injections may belong to another file, or to another program. */
  if (!self->listing_rows->has_outcomes && self->lines->first_count_column >= 0)
    {
      g_ptr_array_remove (chart->filter_labels, (gpointer) chart->count_label);
      chart->count_label = NULL;
    }
  if (self->listing_rows->listing == NULL)
    add_button (chart, "locate", self->level == &wg_source_level ? _ ("Locate Source…") : _ ("Locate PTX…"),
                NULL);
  add_button (chart, "previous", _ ("Previous Hottest Line"), "go-up-symbolic");
  add_button (chart, "next", _ ("Next Hottest Line"), "go-down-symbolic");
  wg_chart_add_option (chart, "find", _ ("Find"), WG_CHART_OPTION_SEARCH, WG_OPTION_LOCATION_HEADER);
  wg_chart_add_option (chart, "copy", _ ("Copy Lines"), WG_CHART_OPTION_BUTTON, WG_OPTION_LOCATION_MENU);
}

static void
clear_results (WgChart *chart)
{
  WgHeatmap *self = (WgHeatmap *) chart;

  g_clear_pointer (&self->listing_rows, wg_listing_rows_free);
  g_clear_pointer (&self->lines, wg_lines_free);
  g_clear_pointer (&self->status, g_free);
}

static void
clear_study_cache (WgChart *chart)
{
  g_clear_pointer (&((WgHeatmap *) chart)->attributes, wg_line_attributes_free);
}

static char *
get_row_tooltip (const WgListingRows *listing_rows, guint row)
{
  if (listing_rows->rows[row].index != WG_NOT_FOUND)
    return wg_lines_get_tooltip (listing_rows->lines, listing_rows->rows[row].index);
  return wg_listing_get_line_tooltip (listing_rows->listing, listing_rows->file,
                                      listing_rows->rows[row].line);
}

static char *
get_tooltip (WgChart *chart, const WgRegion *region)
{
  const WgHeatmap *self = (WgHeatmap *) chart;

  switch (region->kind)
    {
    case WG_HEATMAP_ROW:
      return get_row_tooltip (self->listing_rows, region->index);
    case WG_HEATMAP_HEADER:
      return wg_line_column_get_tooltip (wg_lines_get_column (self->lines, region->index));
    case WG_HEATMAP_OUTCOMES:
    case WG_HEATMAP_LEGEND:
      return g_strdup (_ (
          "Fault outcomes\nThe outcome distribution of each line: masked (blue), SDC (orange, or red if unacceptable) or DUE (purple). A faded bar has a small sample."));
    default:
      return g_strdup (_ ("File overview\nClick or drag to scroll to a hotspot."));
    }
}

static WgDataTable *
get_data_table (WgChart *chart)
{
  const WgLines *lines = ((WgHeatmap *) chart)->lines;
  g_autofree guint *order = wg_tuples_get_sorted_indices (lines->keys);
  WgDataTable *table = wg_lines_create_data_table (lines);

  for (guint i = 0; i < lines->keys->length; i++)
    wg_data_table_add_line (table, lines, order[i]);
  return table;
}

const WgChartType wg_source_chart = {
  .name = "source",
  .heading = N_ ("Source"),
  .selection_source = WG_SELECTION_SOURCE_SOURCE_LINES,
  .page_area = "listings",
  .supports_baseline = TRUE,
  .instance_size = sizeof (WgHeatmap),
  .is_available = has_source_lines,
  .run_queries = run_queries,
  .clear_results = clear_results,
  .lay_out = wg_heatmap_lay_out,
  .get_tooltip = get_tooltip,
  .handle_gesture = wg_heatmap_handle_gesture,
  .get_data_table = get_data_table,
  .clear_study_cache = clear_study_cache,
};

const WgChartType wg_code_chart = {
  .name = "code",
  .heading = N_ ("Code"),
  .selection_source = WG_SELECTION_SOURCE_CODE_LINES,
  .page_area = "listings",
  .supports_baseline = TRUE,
  .instance_size = sizeof (WgHeatmap),
  .is_available = has_code_lines,
  .run_queries = run_queries,
  .clear_results = clear_results,
  .lay_out = wg_heatmap_lay_out,
  .get_tooltip = get_tooltip,
  .handle_gesture = wg_heatmap_handle_gesture,
  .get_data_table = get_data_table,
  .clear_study_cache = clear_study_cache,
};
