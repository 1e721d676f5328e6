#include "model/parse/mapping/column-overrides.h"

#include <string.h>

GFile *
wg_column_override_get_file (const char *override)
{
  return g_str_has_prefix (override, WG_COLUMN_OVERRIDE_FILE_PREFIX)
             ? g_file_parse_name (override + strlen (WG_COLUMN_OVERRIDE_FILE_PREFIX))
             : NULL;
}

GStrv
wg_column_overrides_get_for_file (const char *const *all_overrides, GFile *location)
{
  g_autoptr (GPtrArray) selected = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  gboolean is_in_section = FALSE, applies = TRUE, has_section = FALSE;
  guint n_global = 0;

  for (; all_overrides != NULL && *all_overrides != NULL; all_overrides++)
    {
      g_autoptr (GFile) section_file = wg_column_override_get_file (*all_overrides);

      if (section_file != NULL)
        {
          is_in_section = TRUE;
          applies = g_file_equal (section_file, location);
          has_section |= applies;
          if (applies)
            g_ptr_array_set_size (selected, n_global);
        }
      else if (applies)
        {
          g_ptr_array_add (selected, (gpointer) *all_overrides);
          n_global += !is_in_section;
        }
    }
  if (selected->len == 0)
    return has_section ? g_new0 (char *, 1) : NULL;
  return g_strdupv ((GStrv) selected->pdata);
}

void
wg_column_overrides_add_file (GStrvBuilder *all_overrides, GFile *location, const char *const *overrides)
{
  g_autofree char *name = g_file_get_parse_name (location);
  g_autofree char *section_header = g_strconcat (WG_COLUMN_OVERRIDE_FILE_PREFIX, name, NULL);

  g_strv_builder_add (all_overrides, section_header);
  g_strv_builder_addv (all_overrides, (const char **) overrides);
}
