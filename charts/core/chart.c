#include "charts/core/chart.h"

#include <glib/gi18n.h>

#include "charts/core/rates.h"
#include "charts/core/value-style.h"
#include "model/gpu/dimension-registry.h"
#include "model/gpu/outcome.h"

static void
clear_scope (gpointer data)
{
  wg_selection_unref (((WgChartScope *) data)->partition_filters);
}

static GArray *
create_scope_array (void)
{
  GArray *scopes = g_array_new (FALSE, FALSE, sizeof (WgChartScope));

  g_array_set_clear_func (scopes, clear_scope);
  return scopes;
}

WgChart *
wg_chart_new (const WgChartType *type)
{
  WgChart *chart = g_malloc0 (type->instance_size);

  chart->type = type;
  chart->explicit_options = g_hash_table_new (g_str_hash, g_str_equal);
  chart->options = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_chart_option_free);
  chart->scopes = create_scope_array ();
  chart->filter_labels = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  chart->footnotes = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  return chart;
}

static void
copy_option (gpointer name, gpointer value, gpointer chart)
{
  wg_chart_set_option (chart, name, value);
}

WgChart *
wg_chart_copy (const WgChart *chart)
{
  WgChart *copy = wg_chart_new (chart->type);

  wg_chart_set_data (copy, chart->study, chart->selection);
  g_hash_table_foreach (chart->explicit_options, copy_option, copy);
  copy->scroll_offset = chart->scroll_offset;
  copy->scroll_extent = chart->scroll_extent;
  copy->scroll_page_size = chart->scroll_page_size;
  copy->search_text = g_strdup (chart->search_text);
  if (chart->type->copy_state != NULL)
    chart->type->copy_state (copy, chart);
  return copy;
}

static void
clear_study_cache (WgChart *chart)
{
  chart->type->clear_results (chart);
  if (chart->type->clear_study_cache != NULL)
    chart->type->clear_study_cache (chart);
}

void
wg_chart_free (WgChart *chart)
{
  clear_study_cache (chart);
  g_clear_pointer (&chart->study, wg_study_unref);
  g_clear_pointer (&chart->selection, wg_selection_unref);
  g_hash_table_unref (chart->explicit_options);
  g_ptr_array_unref (chart->options);
  g_array_unref (chart->scopes);
  g_ptr_array_unref (chart->filter_labels);
  g_ptr_array_unref (chart->footnotes);
  g_free (chart->search_text);
  g_free (chart);
}

static gboolean
is_selection_equivalent (const WgChart *chart, const WgSelection *selection)
{
  g_autoptr (WgSelection) old_selection = wg_selection_copy (chart->selection);
  g_autoptr (WgSelection) new_selection = wg_selection_copy (selection);

  if (!chart->type->depends_on_own_predicate)
    {
      wg_selection_remove_predicate (old_selection, chart->type->selection_source);
      wg_selection_remove_predicate (new_selection, chart->type->selection_source);
    }
  return wg_selection_equal (old_selection, new_selection);
}

void
wg_chart_set_data (WgChart *chart, WgStudy *study, WgSelection *selection)
{
  g_autoptr (WgStudy) old_study = chart->study;
  G_GNUC_UNUSED g_autoptr (WgSelection) old_selection = chart->selection;

  chart->is_stale |= study != old_study || !is_selection_equivalent (chart, selection);
  if (study != old_study)
    clear_study_cache (chart);
  chart->study = wg_study_ref (study);
  chart->selection = selection != NULL ? wg_selection_ref (selection) : wg_selection_new ();
}

void
wg_chart_set_option (WgChart *chart, const char *name, const char *value)
{
  WgChartOption *option = (WgChartOption *) wg_chart_find_option (chart, name);

  if (option != NULL && option->kind == WG_CHART_OPTION_PERCENTAGE)
    option->value =
        !isnan (wg_chart_option_parse_percentage (value)) ? wg_intern_text (value) : option->default_value;
  else
    chart->is_stale |= g_strcmp0 (wg_chart_get_explicit_option (chart, name), value) != 0;
  if (value != NULL)
    g_hash_table_insert (chart->explicit_options, (gpointer) wg_intern_text (name),
                         (gpointer) wg_intern_text (value));
  else
    g_hash_table_remove (chart->explicit_options, name);
}

void
wg_chart_set_view_option (WgChart *chart, const char *name, const char *value)
{
  WgChartOption *option = (WgChartOption *) wg_chart_find_option (chart, name);
  gboolean was_stale = chart->is_stale;

  wg_chart_set_option (chart, name, value);
  chart->is_stale = was_stale;
  if (option != NULL)
    option->value = value != NULL ? wg_intern_text (value) : option->default_value;
}

gboolean
wg_chart_update (WgChart *chart)
{
  if (!chart->is_stale)
    return FALSE;

  chart->type->clear_results (chart);
  g_ptr_array_set_size (chart->options, 0);
  g_array_unref (chart->scopes);
  chart->scopes = create_scope_array ();
  g_ptr_array_set_size (chart->filter_labels, 0);
  g_ptr_array_set_size (chart->footnotes, 0);
  chart->heading = chart->title = _ (chart->type->heading);
  chart->message = chart->count_label = NULL;
  chart->unrecorded_injection_count = 0;
  if (chart->type->is_available (chart->study))
    chart->type->run_queries (chart);
  else
    chart->message = _ ("The files contain no data for this chart");
  chart->is_stale = FALSE;
  return TRUE;
}

static void
lay_out_message (WgChart *chart, WgScene *scene)
{
  WgTextStyle style =
      wg_scene_get_text_style (scene, WG_FACE_REGULAR, 1, scene->theme.dim_text, WG_ALIGN_CENTER);
  double em = scene->theme.font_size;

  if (scene->height == 0)
    scene->height = 6 * em;
  style.max_width = scene->width - 2 * em;
  wg_scene_add_paragraph (scene, scene->width / 2, MAX (scene->height / 2 - 1.5 * em, 0), chart->message,
                          &style);
}

void
wg_chart_lay_out (WgChart *chart, WgScene *scene)
{
  wg_chart_update (chart);
  if (chart->message == NULL)
    chart->type->lay_out (chart, scene);
  else
    {
      chart->scroll_extent = chart->scroll_page_size = 0;
      lay_out_message (chart, scene);
    }
}

/* Adds a column for the displayed run, and for each partition that the chart, not the user, has restricted to
 * one value. */
static void
add_default_partition_columns (const WgChart *chart, WgDataTable *table)
{
  const WgSelection *filters = NULL;

  for (guint i = 0; i < chart->scopes->len; i++)
    if (i == 0 || g_array_index (chart->scopes, WgChartScope, i).table_flags == WG_TABLE_HAS_OUTCOMES)
      filters = g_array_index (chart->scopes, WgChartScope, i).partition_filters;
  for (guint i = 0; i < wg_selection_get_count (filters); i++)
    {
      const WgPredicate *predicate = wg_selection_get_predicate (filters, i);
      gboolean is_single_run = g_strv_equal (predicate->dimensions, WG_NAMES (WG_DIMENSION_RUN))
                               && predicate->n_terms == 1
                               && wg_predicate_get_term (predicate, 0)->kind == WG_CONDITION_EQUAL;

      if (is_single_run
          || (predicate->source == NULL
              && (chart->selection == NULL
                  || !g_ptr_array_find (chart->selection->predicates, predicate, NULL))))
        wg_data_table_add_constant_column (table, predicate->dimensions[0],
                                           wg_predicate_get_term (predicate, 0)->value);
    }
}

GString *
wg_chart_to_csv (WgChart *chart)
{
  g_autoptr (WgDataTable) table = NULL;

  wg_chart_update (chart);
  if (chart->message != NULL)
    return g_string_new (NULL);
  table = chart->type->get_data_table (chart);
  add_default_partition_columns (chart, table);
  if (chart->unrecorded_injection_count > 0)
    wg_data_table_add_constant_column (table, "total_unrecorded_injections",
                                       wg_value_from_integer ((gint64) chart->unrecorded_injection_count));
  return wg_data_table_to_csv (table);
}

gboolean
wg_chart_set_search_text (WgChart *chart, const char *text)
{
  g_autofree char *previous_text = chart->search_text;

  chart->search_text = text != NULL && text[0] != '\0' ? g_strdup (text) : NULL;
  return g_strcmp0 (previous_text, chart->search_text) != 0;
}

void
wg_chart_add_footnote (WgChart *chart, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (!g_ptr_array_find (chart->footnotes, wg_intern_text (text), NULL))
    g_ptr_array_add (chart->footnotes, (gpointer) wg_intern_text (text));
}

const WgPredicate *
wg_chart_get_own_predicate (const WgChart *chart)
{
  return wg_selection_find_predicate (chart->selection, chart->type->selection_source);
}

const char *
wg_chart_get_value_label (const WgChart *chart, const char *dimension, WgValue value)
{
  const char *alias = wg_study_find_value_label (chart->study, dimension, value);

  if (alias == NULL && g_str_equal (dimension, WG_DIMENSION_SEVERITY)
      && value == wg_severity_to_value (WG_SEVERITY_SDC))
    return wg_study_get_sdc_label (chart->study);
  return alias != NULL ? alias : wg_value_get_label (dimension, value);
}

void
wg_chart_set_scroll_range (WgChart *chart, double extent, double page_size)
{
  /* Rows that were scaled to fit @page_size can exceed it by a rounding error. */
  chart->scroll_extent = extent - page_size < 1 ? MIN (extent, page_size) : extent;
  chart->scroll_page_size = page_size;
  chart->scroll_offset = MAX (MIN (chart->scroll_offset, extent - page_size), 0);
}

void
wg_gesture_response_clear (WgGestureResponse *response)
{
  g_clear_pointer (&response->predicate, wg_predicate_unref);
  g_free (response->clipboard_text);
}
