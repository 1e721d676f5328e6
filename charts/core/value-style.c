#include "charts/core/value-style.h"

#include <pango/pango.h>

#include "charts/core/option.h"
#include "model/gpu/dimension-registry.h"

#define BASELINE_COLOR 0xd2d2d6ff

static const char *
get_setting_name (const char *dimension, WgValue value)
{
  g_autofree char *name = g_strconcat (dimension, "=", wg_value_to_text (value), NULL);

  return wg_intern_text (name);
}

static WgValue
get_baseline_value (WgBaseline baseline, const char *dimension)
{
  return g_strcmp0 (baseline.dimension, dimension) == 0 ? baseline.value : WG_VALUE_MISSING;
}

static void
add_if_present (WgTuples *sorted_values, const WgTuples *values, WgValue value)
{
  if (value != WG_VALUE_MISSING && wg_tuples_find (values, &value) != WG_NOT_FOUND)
    wg_tuples_add (sorted_values, &value);
}

static void
add_named_values (WgTuples *sorted_values, const WgTuples *values, const char *const *names)
{
  for (; *names != NULL; names++)
    add_if_present (sorted_values, values, wg_value_from_text (*names));
}

static void
add_in_default_order (WgTuples *sorted_values, const WgTuples *values, WgValue baseline)
{
  g_autofree guint *order = wg_tuples_get_sorted_indices (values);

  if (!wg_value_is_number (baseline))
    add_if_present (sorted_values, values, baseline);
  add_named_values (sorted_values, values, wg_reference_names);
  for (guint i = 0; i < values->length; i++)
    wg_tuples_add (sorted_values, wg_tuples_get (values, order[i]));
}

WgTuples *
wg_study_sort_values (const WgStudy *study, const char *dimension, const WgTuples *values,
                      WgBaseline baseline)
{
  const char *order = wg_settings_get (study->settings, WG_SETTING_VALUE_ORDER, dimension);
  g_auto (GStrv) names = g_strsplit (order != NULL ? order : "", WG_LIST_SEPARATOR, -1);
  WgTuples *sorted_values = wg_tuples_new (1);

  add_named_values (sorted_values, values, (const char *const *) names);
  add_in_default_order (sorted_values, values, get_baseline_value (baseline, dimension));
  return sorted_values;
}

GArray *
wg_study_list_value_styles (const WgStudy *study, const char *dimension, const WgTuples *values,
                            WgBaseline baseline)
{
  g_autoptr (WgTuples) all_values =
      wg_study_list_values (study, WG_TABLE_ANY, dimension, 2 * WG_N_PLOT_COLORS + 1);
  g_autoptr (WgTuples) palette_order = wg_tuples_new (1);
  WgValue baseline_value = get_baseline_value (baseline, dimension);
  GArray *styles = g_array_new (FALSE, FALSE, sizeof (WgValueStyle));

  /* The baseline is gray, and takes no color of the palette. */
  wg_tuples_add (palette_order, &baseline_value);
  add_in_default_order (palette_order, all_values->length <= 2 * WG_N_PLOT_COLORS ? all_values : values,
                        baseline_value);
  for (guint i = 0; i < values->length; i++)
    {
      WgValue value = wg_tuples_get (values, i)[0];
      guint rank = wg_tuples_add (palette_order, &value);
      const char *label = wg_study_find_value_label (study, dimension, value);
      WgValueStyle style = { value, label != NULL ? label : wg_value_get_label (dimension, value),
                             wg_study_get_value_color (study, dimension, value,
                                                       rank == 0 ? BASELINE_COLOR
                                                                 : wg_get_plot_color (rank - 1)),
                             rank == 0 ? WG_N_PLOT_COLORS - 1 : rank - 1 };

      g_array_append_val (styles, style);
    }
  return styles;
}

/* Avoids interning a name for each value of a large dimension. */
static const char *
find_setting (const WgStudy *study, const char *section, const char *dimension, WgValue value)
{
  for (guint i = 0; i < study->settings->len; i++)
    if (g_str_equal (wg_settings_get_at (study->settings, i)->section, section))
      return wg_settings_get (study->settings, section, get_setting_name (dimension, value));
  return NULL;
}

const char *
wg_study_find_value_label (const WgStudy *study, const char *dimension, WgValue value)
{
  return wg_dimension_get_info (dimension)->is_kernel_name
             ? wg_settings_get (study->settings, WG_SETTING_ALIAS, wg_value_to_text (value))
             : find_setting (study, WG_SETTING_VALUE_LABEL, dimension, value);
}

WgColor
wg_study_get_value_color (const WgStudy *study, const char *dimension, WgValue value, WgColor default_color)
{
  const char *text = find_setting (study, WG_SETTING_VALUE_COLOR, dimension, value);
  PangoColor color;

  if (text == NULL || !pango_color_parse (&color, text))
    return default_color;
  return (WgColor) (color.red >> 8) << 24 | (WgColor) (color.green >> 8) << 16
         | (WgColor) (color.blue >> 8) << 8 | 0xff;
}

gboolean
wg_study_has_styled_value (const WgStudy *study, const WgSetting *setting)
{
  g_auto (GStrv) fields = g_strsplit (setting->name, "=", 2);
  g_autoptr (WgTuples) values = NULL;

  if (g_str_equal (setting->section, WG_SETTING_VALUE_ORDER))
    return g_str_equal (setting->name, WG_METRIC_STYLE_DIMENSION)
           || wg_study_has_values (study, WG_TABLE_ANY, setting->name);
  if (g_strv_length (fields) != 2)
    return FALSE;
  values = wg_study_list_values (study, WG_TABLE_ANY, fields[0], G_MAXUINT);
  return wg_tuples_find (values, &(WgValue){ wg_value_from_text (fields[1]) }) != WG_NOT_FOUND
         || (g_str_equal (fields[0], WG_METRIC_STYLE_DIMENSION)
             && wg_study_find_metric (study, fields[1]) != NULL);
}

WgSetting
wg_make_value_label_setting (const char *dimension, WgValue value, const char *label)
{
  if (wg_dimension_get_info (dimension)->is_kernel_name)
    return (WgSetting){ WG_SETTING_ALIAS, wg_value_to_text (value), wg_intern_text (label) };
  return (WgSetting){ WG_SETTING_VALUE_LABEL, get_setting_name (dimension, value), wg_intern_text (label) };
}

WgSetting
wg_make_value_color_setting (const char *dimension, WgValue value, WgColor color)
{
  g_autofree char *text = color != 0 ? g_strdup_printf ("#%06x", color >> 8) : NULL;

  return (WgSetting){ WG_SETTING_VALUE_COLOR, get_setting_name (dimension, value), wg_intern_text (text) };
}

WgSetting
wg_make_value_order_setting (const char *dimension, const WgValue *values, guint n_values)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < n_values; i++)
    wg_value_append (g_string_append (text, i > 0 ? WG_LIST_SEPARATOR : ""), values[i]);
  return (WgSetting){ WG_SETTING_VALUE_ORDER, wg_intern_text (dimension),
                      n_values > 0 ? wg_intern_text (text->str) : NULL };
}
