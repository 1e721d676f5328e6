#include "ui/session/preferences.h"

#include "ui/session/locations.h"

#define MAX_RECENT_FILES 6

static char *
get_preferences_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "warpglass", "settings.ini", NULL);
}

static GKeyFile *
get_key_file (void)
{
  static GKeyFile *key_file;

  if (key_file == NULL)
    {
      g_autofree char *path = get_preferences_path ();

      /* Errors are ignored: without the file, every preference has its default value. */
      g_key_file_load_from_file (key_file = g_key_file_new (), path, G_KEY_FILE_NONE, NULL);
    }
  return key_file;
}

double
wg_preferences_get_number (const char *group, const char *key, double min_value, double max_value,
                           double default_value)
{
  g_autoptr (GError) error = NULL;
  double value = g_key_file_get_double (get_key_file (), group, key, &error);

  return error == NULL && value >= min_value && value <= max_value ? value : default_value;
}

void
wg_preferences_set_number (const char *group, const char *key, double value)
{
  g_key_file_set_double (get_key_file (), group, key, value);
}

char *
wg_preferences_get_text (const char *group, const char *key)
{
  return g_key_file_get_string (get_key_file (), group, key, NULL);
}

void
wg_preferences_set_text (const char *group, const char *key, const char *text)
{
  if (text != NULL)
    g_key_file_set_string (get_key_file (), group, key, text);
  else
    g_key_file_remove_key (get_key_file (), group, key, NULL);
}

void
wg_preferences_remove_group (const char *group)
{
  g_key_file_remove_group (get_key_file (), group, NULL);
}

GFile *
wg_preferences_get_last_directory (void)
{
  g_autofree char *uri = g_key_file_get_string (get_key_file (), "files", "folder", NULL);
  g_autoptr (GFile) directory = uri != NULL ? g_file_new_for_uri (uri) : NULL;

  return directory != NULL && g_file_query_exists (directory, NULL) ? g_steal_pointer (&directory) : NULL;
}

void
wg_preferences_set_last_directory (GFile *directory)
{
  g_autofree char *uri = g_file_get_uri (directory);

  g_key_file_set_string (get_key_file (), "files", "folder", uri);
}

GPtrArray *
wg_preferences_list_recent_files (void)
{
  g_auto (GStrv) uris = g_key_file_get_string_list (get_key_file (), "files", "recent", NULL, NULL);
  GPtrArray *locations = wg_locations_new (NULL);

  for (char **uri = uris; uri != NULL && *uri != NULL; uri++)
    g_ptr_array_add (locations, g_file_new_for_uri (*uri));
  return locations;
}

void
wg_preferences_add_recent_file (GFile *location)
{
  g_autoptr (GPtrArray) previous_locations = wg_preferences_list_recent_files ();
  g_autoptr (GPtrArray) uris = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (uris, g_file_get_uri (location));
  for (guint i = 0; i < previous_locations->len && uris->len < MAX_RECENT_FILES; i++)
    if (!g_file_equal (previous_locations->pdata[i], location))
      g_ptr_array_add (uris, g_file_get_uri (previous_locations->pdata[i]));
  g_key_file_set_string_list (get_key_file (), "files", "recent", (const char *const *) uris->pdata,
                              uris->len);
}

void
wg_preferences_save (void)
{
  g_autofree char *path = get_preferences_path ();
  g_autofree char *directory = g_path_get_dirname (path);
  g_autoptr (GError) error = NULL;

  g_mkdir_with_parents (directory, 0700);
  if (!g_key_file_save_to_file (get_key_file (), path, &error))
    g_debug ("The settings were not saved: %s", error->message);
}
