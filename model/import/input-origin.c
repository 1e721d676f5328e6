#include "model/import/input-origin.h"

#include "model/io/archive-path.h"
#include "model/study/host-names.h"

static const char *
intern_uri (GFile *location)
{
  g_autofree char *uri = location != NULL ? g_file_get_uri (location) : NULL;

  return wg_intern_text (uri);
}

static GFileInfo *
query_state (GFile *location)
{
  return g_file_query_info (location, "standard::size,time::modified,time::modified-usec",
                            G_FILE_QUERY_INFO_NONE, NULL, NULL);
}

WgFileOrigin
wg_location_query_origin (GFile *location, GFile *input)
{
  g_autoptr (GFileInfo) info = NULL;
  g_autoptr (GFile) archive = NULL;

  if (g_file_is_native (location) && (info = query_state (location)) == NULL
      && (archive = wg_location_find_enclosing_file (location)) != NULL)
    info = query_state (archive);
  if (info == NULL)
    return (WgFileOrigin){ 0 };
  return (WgFileOrigin){
    .uri = intern_uri (location),
    .input_uri = intern_uri (input),
    .size = (double) g_file_info_get_size (info),
    .modified = (double) g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED)
                + g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC) / 1e6,
  };
}

/* Returns the interned URI of the parent of @uri, or NULL. */
static const char *
get_parent_uri (const char *uri)
{
  const char *slash = uri != NULL ? strrchr (uri, '/') : NULL;

  return slash != NULL ? wg_intern_span (wg_span_from_range (uri, slash)) : NULL;
}

void
wg_inherit_origins (GPtrArray *added, const WgStudy *base)
{
  g_autoptr (GHashTable) input_uris = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) saved_file_by_directory = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < base->files->len; i++)
    {
      WgFile *file = wg_study_get_file (base, i);

      if (file->origin.input_uri != NULL)
        g_hash_table_add (input_uris, (gpointer) file->origin.input_uri);
      if (file->origin.uri != NULL && file->origin.directory_path != NULL)
        g_hash_table_insert (saved_file_by_directory, (gpointer) get_parent_uri (file->origin.uri), file);
    }
  for (guint i = 0; i < added->len; i++)
    {
      WgFile *file = added->pdata[i];
      const char *uri = get_parent_uri (file->origin.uri);
      const WgFile *sibling = g_hash_table_lookup (saved_file_by_directory, uri);

      if (sibling != NULL)
        file->directory_id = sibling->directory_id;
      if (sibling != NULL && sibling->directory_name != NULL
          && wg_starts_with_host_alias (sibling->directory_name))
        file->directory_name = sibling->directory_name;
      for (; uri != NULL && file->origin.input_uri == NULL; uri = get_parent_uri (uri))
        file->origin.input_uri = g_hash_table_lookup (input_uris, uri);
    }
}
