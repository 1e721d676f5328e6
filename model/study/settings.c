#include "model/study/settings.h"

#include <math.h>

#include "model/data/value.h"

WgSettings *
wg_settings_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (WgSetting));
}

WgSettings *
wg_settings_copy (const WgSettings *settings)
{
  WgSettings *copy = wg_settings_new ();

  return settings != NULL ? g_array_append_vals (copy, settings->data, settings->len) : copy;
}

void
wg_settings_free (WgSettings *settings)
{
  g_array_unref (settings);
}

static WgSetting *
find_setting (const WgSettings *settings, const char *section, const char *name)
{
  for (guint i = 0; settings != NULL && i < settings->len; i++)
    if (g_str_equal (wg_settings_get_at (settings, i)->name, name)
        && g_str_equal (wg_settings_get_at (settings, i)->section, section))
      return wg_settings_get_at (settings, i);
  return NULL;
}

const char *
wg_settings_get (const WgSettings *settings, const char *section, const char *name)
{
  const WgSetting *setting = find_setting (settings, section, name);

  return setting != NULL ? setting->value : NULL;
}

void
wg_settings_set (WgSettings *settings, const char *section, const char *name, const char *value)
{
  WgSetting setting = { wg_intern_text (section), wg_intern_text (name), wg_intern_text (value) };
  WgSetting *existing = find_setting (settings, setting.section, setting.name);

  if (existing != NULL && value != NULL)
    *existing = setting;
  else if (existing != NULL)
    g_array_remove_index (settings, existing - wg_settings_get_at (settings, 0));
  else if (value != NULL)
    g_array_append_val (settings, setting);
}

void
wg_settings_clear_section (WgSettings *settings, const char *section)
{
  for (guint i = settings->len; i-- > 0;)
    if (g_str_equal (wg_settings_get_at (settings, i)->section, section))
      g_array_remove_index (settings, i);
}

double
wg_settings_get_threshold (const WgSettings *settings)
{
  const char *text = wg_settings_get (settings, WG_SETTING_STUDY, WG_SETTING_THRESHOLD);

  return text != NULL ? g_ascii_strtod (text, NULL) : NAN;
}

GStrv
wg_settings_list_pooled_dimensions (const WgSettings *settings)
{
  const char *text = wg_settings_get (settings, WG_SETTING_STUDY, WG_SETTING_POOL);

  return g_strsplit (text != NULL ? text : "", ",", -1);
}
