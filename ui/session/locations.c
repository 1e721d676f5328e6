#include "ui/session/locations.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/io/directory.h"
#include "model/store/study-file.h"

char *
wg_location_get_title (GFile *location)
{
  char *name =
      wg_location_is_sample (location) ? g_strdup (_ ("Sample study")) : wg_location_get_name (location);

  if (g_str_has_suffix (name, WG_STUDY_SUFFIX))
    name[strlen (name) - strlen (WG_STUDY_SUFFIX)] = '\0';
  return name;
}

char *
wg_locations_get_title (const GPtrArray *locations)
{
  g_autofree char *first_title = wg_location_get_title (locations->pdata[0]);
  guint n_remaining = locations->len - 1;

  return n_remaining == 0
             ? g_steal_pointer (&first_title)
             : g_strdup_printf (ngettext ("%1$s and %2$u more", "%1$s and %2$u more", n_remaining),
                                first_title, n_remaining);
}

GPtrArray *
wg_locations_new (GFile *first)
{
  GPtrArray *locations = g_ptr_array_new_with_free_func (g_object_unref);

  if (first != NULL)
    g_ptr_array_add (locations, g_object_ref (first));
  return locations;
}

gboolean
wg_location_is_sample (GFile *location)
{
  return g_file_has_uri_scheme (location, "resource");
}

gboolean
wg_location_ensure_suffix (GFile **location, const char *suffix, GError **error)
{
  g_autofree char *uri = g_file_get_uri (*location);
  g_autofree char *lowercase_uri = g_ascii_strdown (uri, -1);
  g_autofree char *suffixed_uri = g_strconcat (uri, suffix, NULL);
  g_autofree char *name = NULL;

  if (g_str_has_suffix (lowercase_uri, suffix))
    return TRUE;
  g_object_unref (*location);
  *location = g_file_new_for_uri (suffixed_uri);
  name = wg_location_get_name (*location);
  return !g_file_query_exists (*location, NULL)
         || wg_set_error (error, WG_ERROR_USAGE,
                          _ ("The file “%s” already exists. Enter the name with its extension to replace it"),
                          name);
}
