#include "ui/chart/export-preferences.h"

#include "ui/session/preferences.h"

#define GROUP "export"

WgFigureStyle
wg_load_figure_style (void)
{
  WgFigureStyle style = { 0 };

  for (const WgStyleKey *key = wg_style_keys; key->name != NULL; key++)
    {
      g_autofree char *text = wg_preferences_get_text (GROUP, key->name);

      /* An invalid value leaves the default. */
      if (text != NULL)
        key->parse_value (key, &style, text, NULL);
    }
  return style;
}

void
wg_save_figure_style (WgFigureStyle style)
{
  style.title = NULL;
  for (const WgStyleKey *key = wg_style_keys; key->name != NULL; key++)
    {
      g_autofree char *text = key->format_value (key, &style);

      wg_preferences_set_text (GROUP, key->name, text);
    }
}
