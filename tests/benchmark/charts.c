/* Measures open, click and export times for the charts of the Explore page, without a window.
 * Usage: charts PATH… | charts --list PATH…, which prints the names of all charts that can show the inputs.
 */
#include "charts/figure/figure.h"
#include "charts/scene/paint.h"
#include "charts/types/registry.h"
#include "model/import/loader.h"
#include "tests/benchmark/samples.h"

/* Approximate size of a pane in a window of 1440 by 900 pixels. */
#define PANE_WIDTH 620
#define PANE_HEIGHT 330

static WgScene *
lay_out_chart (WgChart *chart)
{
  WgTheme theme = wg_theme_get_light ();
  WgScene *scene = wg_scene_new (&theme, PANE_WIDTH, PANE_HEIGHT);

  wg_chart_lay_out (chart, scene);
  return scene;
}

static void
update_charts (GPtrArray *charts, WgStudy *study, WgSelection *selection)
{
  for (guint i = 0; i < charts->len; i++)
    {
      wg_chart_set_data (charts->pdata[i], study, selection);
      wg_chart_update (charts->pdata[i]);
    }
}

static void
paint_charts (GPtrArray *charts)
{
  for (guint i = 0; i < charts->len; i++)
    {
      g_autoptr (WgScene) scene = lay_out_chart (charts->pdata[i]);

      cairo_surface_destroy (wg_scene_to_image (scene, 1));
    }
}

static void
measure_click (GPtrArray *charts, WgStudy *study, WgChart *clicked_chart, guint click_index)
{
  g_autoptr (WgScene) scene = lay_out_chart (clicked_chart);
  g_autoptr (WgSelection) selection = wg_selection_new ();
  g_auto (WgGestureResponse) response = { 0 };
  WgGesture gesture = { WG_GESTURE_CLICK };
  gint64 start_time = g_get_monotonic_time ();

  if (scene->regions->len == 0)
    return;
  gesture.region = wg_scene_get_region (scene, get_click_region_index (click_index, scene->regions->len));
  if (!clicked_chart->type->handle_gesture (clicked_chart, &gesture, &response) || response.predicate == NULL)
    return;
  wg_selection_set_predicate (selection, wg_predicate_ref (response.predicate));
  update_charts (charts, study, selection);
  print_elapsed_time ("queries", clicked_chart->type->name, start_time);
  paint_charts (charts);
  print_elapsed_time ("click", clicked_chart->type->name, start_time);
  update_charts (charts, study, NULL);
}

static gboolean
measure_export (WgChart *chart, GError **error)
{
  gint64 start_time = g_get_monotonic_time ();
  g_autoptr (GBytes) image = wg_figure_render (&chart, 1, &(WgFigureStyle){ 0 }, WG_EXPORT_FORMAT_PNG, error);

  print_elapsed_time ("export", chart->type->name, start_time);
  return image != NULL;
}

static gboolean
print_available_charts (WgStudy *study)
{
  for (const WgChartType *const *type = wg_list_chart_types (); *type != NULL; type++)
    if ((*type)->is_available (study))
      g_print ("%s\n", (*type)->name);
  return TRUE;
}

static gboolean
run_benchmark (WgStudy *study, gint64 start_time, GError **error)
{
  g_autoptr (GPtrArray) charts = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_chart_free);

  for (const char *const *name = WG_NAMES ("source", "code", "bars", "pies", "bits"); *name != NULL; name++)
    if (wg_find_chart_type (*name)->is_available (study))
      g_ptr_array_add (charts, wg_chart_new (wg_find_chart_type (*name)));
  update_charts (charts, study, NULL);
  paint_charts (charts);
  print_elapsed_time ("open", "all", start_time);

  for (guint i = 0; i < charts->len; i++)
    {
      for (guint click_index = 0; click_index < CLICKS_PER_CHART; click_index++)
        measure_click (charts, study, charts->pdata[i], click_index);
      if (!measure_export (charts->pdata[i], error))
        return FALSE;
    }
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GPtrArray) locations = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GError) error = NULL;
  g_autoptr (WgStudy) study = NULL;
  gboolean lists_charts = argc > 1 && g_str_equal (argv[1], "--list");
  gint64 start_time = g_get_monotonic_time ();

  for (int i = 1 + lists_charts; i < argc; i++)
    g_ptr_array_add (locations, g_file_new_for_path (argv[i]));
  study = wg_study_load (NULL, &(WgLoadRequest){ locations }, &error);
  if (study != NULL
      && (lists_charts ? print_available_charts (study) : run_benchmark (study, start_time, &error)))
    return 0;
  g_printerr ("%s\n", error->message);
  return 1;
}
