#include "model/store/relative-path.h"

#include "model/data/value.h"
#include "model/study/host-names.h"

#define HIDDEN_PREFIX "#"

/* The digest has 16 bits, so that many names share it. A file name that contains a host name has a longer
 * digest, of its redacted form, because a directory can have hundreds of such files. */
static char *
hide_component (const char *name)
{
  const char *redacted_name = wg_redact_host_in_file_name (name);
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, redacted_name, -1);

  return g_strdup_printf (HIDDEN_PREFIX "%.*s", g_str_equal (name, redacted_name) ? 4 : 16, digest);
}

static gboolean
is_private_component (const char *name, GHashTable *host_aliases)
{
  return g_str_equal (name, g_get_user_name ()) || !g_str_equal (name, wg_redact_host_in_file_name (name))
         || !g_str_equal (name, wg_find_host_alias (host_aliases, name));
}

char *
wg_encode_relative_path (GFile *directory, const char *uri, guint n_visible, GHashTable *host_aliases)
{
  g_autoptr (GFile) location = directory != NULL && uri != NULL ? g_file_new_for_uri (uri) : NULL;
  g_autofree char *path = location != NULL ? g_file_get_relative_path (directory, location) : NULL;
  g_auto (GStrv) components = path != NULL ? g_strsplit_set (path, "/" G_DIR_SEPARATOR_S, -1) : NULL;

  if (path == NULL)
    return location != NULL && g_file_equal (location, directory) ? g_strdup (".") : NULL;
  for (guint i = 0, count = g_strv_length (components); i < count; i++)
    {
      g_autofree char *name = components[i];

      components[i] = count - i > n_visible || is_private_component (name, host_aliases)
                          ? hide_component (name)
                          : g_uri_escape_string (name, "=, ", TRUE);
    }
  return g_strjoinv ("/", components);
}

GHashTable *
wg_listing_cache_new (void)
{
  return g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref,
                                (GDestroyNotify) g_hash_table_unref);
}

/* Returns a table from the hidden form of each name in @directory to the name, or to NULL if several names
 * have that form. */
static GHashTable *
list_hidden_names (GFile *directory)
{
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GFileEnumerator) children = g_file_enumerate_children (
      directory, G_FILE_ATTRIBUTE_STANDARD_NAME, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);
  GFileInfo *info;

  while (children != NULL && g_file_enumerator_iterate (children, &info, NULL, NULL, NULL) && info != NULL)
    {
      char *key = hide_component (g_file_info_get_name (info));

      g_hash_table_insert (
          names, key, g_hash_table_contains (names, key) ? NULL : g_strdup (g_file_info_get_name (info)));
    }
  return names;
}

static char *
decode_component (GFile *parent, const char *component, GHashTable *listing_cache)
{
  if (!g_str_has_prefix (component, HIDDEN_PREFIX))
    return g_uri_unescape_string (component, "/");
  if (!g_hash_table_contains (listing_cache, parent))
    g_hash_table_insert (listing_cache, g_object_ref (parent), list_hidden_names (parent));
  return g_strdup (g_hash_table_lookup (g_hash_table_lookup (listing_cache, parent), component));
}

/* Limits the time for a corrupt path. */
#define MAX_PATH_LENGTH 16384

const char *
wg_decode_relative_path (GFile *directory, const char *path, GHashTable *listing_cache)
{
  g_auto (GStrv) components = NULL;
  g_autoptr (GFile) location = NULL;
  g_autofree char *uri = NULL;

  if (path == NULL || strlen (path) > MAX_PATH_LENGTH)
    return NULL;
  components = g_strsplit (path, "/", -1);
  location = g_object_ref (directory);
  for (char **component = components; *component != NULL; component++)
    {
      g_autoptr (GFile) parent = g_steal_pointer (&location);
      g_autofree char *name = decode_component (parent, *component, listing_cache);

      location = name != NULL ? g_file_resolve_relative_path (parent, name) : NULL;
      if (location == NULL || !(g_file_equal (location, parent) || g_file_has_prefix (location, parent)))
        return NULL;
    }
  uri = g_file_get_uri (location);
  return wg_intern_text (uri);
}
