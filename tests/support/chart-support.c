#include "tests/support/chart-support.h"

#include "charts/figure/command-line.h"
#include "charts/figure/text-check.h"
#include "model/study/predicate-format.h"

WgChart *
create_chart (const char *type, WgStudy *study, const char *options, const char *where)
{
  g_autoptr (WgSelection) selection = parse_selection (where);
  g_auto (GStrv) pairs = g_strsplit (options, ";", -1);
  WgChart *chart = wg_chart_new (wg_find_chart_type (type));
  g_autoptr (GError) error = NULL;

  wg_chart_set_data (chart, study, selection);
  for (char **pair = pairs; *pair != NULL; pair++)
    {
      g_auto (GStrv) name_and_value = g_strsplit (*pair, "=", 2);

      wg_chart_set_option (chart, name_and_value[0], name_and_value[1]);
    }
  wg_chart_check_options (chart, &error);
  g_assert_no_error (error);
  return chart;
}

void
assert_text_is_readable (const WgScene *scene)
{
  g_autoptr (GError) error = NULL;

  wg_scene_check_text (scene, &error);
  g_assert_no_error (error);
}

WgScene *
lay_out_chart (WgChart *chart, double width, double height)
{
  WgTheme theme = wg_theme_get_light ();
  WgScene *scene = wg_scene_new (&theme, width, height);

  scene->is_export = height == 0;
  wg_chart_lay_out (chart, scene);
  assert_text_is_readable (scene);
  return scene;
}

const WgShape *
find_text_shape (const WgScene *scene, const char *text)
{
  for (guint i = 0; i < scene->shapes->len; i++)
    if (wg_scene_get_shape (scene, i)->kind == WG_SHAPE_TEXT
        && g_str_equal (wg_scene_get_shape (scene, i)->text.string, text))
      return wg_scene_get_shape (scene, i);
  return NULL;
}

char *
simulate_click (WgChart *chart, const WgScene *scene, WgPoint point)
{
  WgGesture gesture = { WG_GESTURE_CLICK, wg_scene_find_region_at (scene, point), .point = point };
  g_auto (WgGestureResponse) response = { 0 };

  return gesture.region != NULL && chart->type->handle_gesture (chart, &gesture, &response)
                 && response.predicate != NULL
             ? wg_predicate_to_text (response.predicate)
             : NULL;
}

char *
export_chart_csv (WgChart *chart)
{
  return g_string_free (wg_chart_to_csv (chart), FALSE);
}

void
set_predicate (WgChart *chart, const char *selection_source, const char *text)
{
  g_autoptr (WgSelection) selection = wg_selection_copy (chart->selection);

  if (text != NULL)
    wg_selection_set_predicate (selection, wg_predicate_parse (selection_source, text, NULL));
  else
    wg_selection_remove_predicate (selection, selection_source);
  wg_chart_set_data (chart, chart->study, selection);
}

char *
format_chart_command (WgChart *chart, GFile *study_file)
{
  g_autoptr (WgFigureSpec) spec = wg_figure_spec_new_standalone (chart, study_file);

  return wg_figure_spec_to_command (spec, WG_SHELL_POSIX);
}

void
assert_csv_contains (WgChart *chart, const char *expected)
{
  g_autofree char *csv = export_chart_csv (chart);

  if (strstr (csv, expected) == NULL)
    g_assert_cmpstr (csv, ==, expected);
}
