#include "charts/core/option.h"

#include "model/gpu/dimension-registry.h"

void
wg_chart_option_add_value (WgChartOption *option, const char *value, const char *label)
{
  WgOptionValue option_value = { wg_intern_text (value), wg_intern_text (label) };

  g_array_append_val (option->allowed_values, option_value);
}

void
wg_chart_option_add_dimension (WgChartOption *option, const char *name)
{
  const char *label = wg_dimension_get_label (name);
  gboolean is_built_in = wg_is_standard_dimension (name) || wg_dimension_get_info (name)->name != NULL;
  g_autoptr (GString) capitalized = g_string_new (g_utf8_next_char (label));

  g_string_prepend_unichar (capitalized, g_unichar_totitle (g_utf8_get_char (label)));
  if (wg_chart_option_find_value (option, name) < 0)
    wg_chart_option_add_value (option, name, is_built_in ? capitalized->str : label);
}

int
wg_chart_option_find_value (const WgChartOption *option, const char *value)
{
  for (guint i = 0; i < option->allowed_values->len; i++)
    if (g_strcmp0 (wg_chart_option_get_value_at (option, i)->value, value) == 0)
      return i;
  return -1;
}

double
wg_chart_option_parse_percentage (const char *text)
{
  char *end = NULL;
  double percentage = text != NULL ? g_ascii_strtod (text, &end) : NAN;

  return percentage >= 0 && percentage <= 100 && end != text && (*end == '\0' || g_strcmp0 (end, "%") == 0)
             ? percentage
             : NAN;
}

void
wg_chart_option_free (WgChartOption *option)
{
  g_array_unref (option->allowed_values);
  g_clear_pointer (&option->value_styles, g_array_unref);
  g_free (option);
}
