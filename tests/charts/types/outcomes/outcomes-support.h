/* Helpers for the tests of campaign charts. */
#pragma once

#include "charts/core/campaigns.h"
#include "model/study/predicate-format.h"
#include "tests/support/chart-support.h"
#include "tests/support/study-factory.h"

/* Returns the region whose tooltip has @name as its first line. */
static inline const WgRegion *
find_region_by_name (WgChart *chart, const WgScene *scene, const char *name)
{
  for (guint i = 0; i < scene->regions->len; i++)
    {
      g_autofree char *text = chart->type->get_tooltip (chart, wg_scene_get_region (scene, i));

      if (text != NULL && g_str_has_prefix (text, name)
          && (text[strlen (name)] == '\n' || text[strlen (name)] == '\0'))
        return wg_scene_get_region (scene, i);
    }
  g_error ("No region is called “%s”", name);
}

/* Returns the text of the setting or predicate that @gesture produces, or NULL if it produces neither. */
static inline char *
send_gesture (WgChart *chart, WgGesture gesture)
{
  g_auto (WgGestureResponse) response = { 0 };

  chart->type->handle_gesture (chart, &gesture, &response);
  if (response.setting.section != NULL)
    return g_strjoin ("/", response.setting.section, response.setting.name, response.setting.value, NULL);
  return response.predicate != NULL ? wg_predicate_to_text (response.predicate) : NULL;
}

/* Clicks the region @name. If @anchor is not NULL, this is a Shift-click that extends from the region
 * @anchor. */
static inline char *
click_region (WgChart *chart, const WgScene *scene, const char *anchor, const char *name)
{
  return send_gesture (chart,
                       (WgGesture){ WG_GESTURE_CLICK, find_region_by_name (chart, scene, name),
                                    anchor != NULL ? find_region_by_name (chart, scene, anchor) : NULL });
}

/* Returns the columns @names (comma-separated) of the CSV export of @chart, without the header. */
static inline char *
export_csv_columns (WgChart *chart, const char *names)
{
  g_autofree char *csv = export_chart_csv (chart);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (csv), "\n", -1);
  g_auto (GStrv) header = g_strsplit (lines[0], ",", -1);
  g_auto (GStrv) requested_columns = g_strsplit (names, ",", -1);
  GString *text = g_string_new (NULL);

  for (char **line = lines + 1; *line != NULL; line++)
    {
      g_auto (GStrv) cells = g_strsplit (*line, ",", -1);

      g_assert_cmpuint (g_strv_length (cells), ==, g_strv_length (header));
      for (char **name = requested_columns; *name != NULL; name++)
        for (guint i = 0; header[i] != NULL; i++)
          if (g_str_equal (header[i], *name))
            g_string_append_printf (text, "%s%s", cells[i], name[1] != NULL ? "," : "\n");
    }
  return g_string_free (text, FALSE);
}

static inline gboolean
has_footnote (const WgChart *chart, const char *text)
{
  return g_ptr_array_find (chart->footnotes, wg_intern_text (text), NULL);
}
