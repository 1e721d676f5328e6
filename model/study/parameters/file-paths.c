#include "model/study/parameters/file-paths.h"

#include "model/study/host-names.h"

/* A directory of files that have a location. */
typedef struct
{
  GStrv components;
  guint n_components;
  guint max_depth; /* the number of trailing components that may be stored */
} Directory;

static void
free_directory (gpointer data)
{
  g_strfreev (((Directory *) data)->components);
  g_free (data);
}

static gboolean
is_private_name (const char *name)
{
  return g_str_equal (name, g_get_user_name ()) || g_str_equal (name, g_get_host_name ());
}

GHashTable *
wg_list_host_aliases (const GPtrArray *files)
{
  GHashTable *aliases = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < files->len; i++)
    {
      const char *name = ((const WgFile *) files->pdata[i])->directory_name;

      if (name != NULL && wg_starts_with_host_alias (name))
        g_hash_table_add (aliases, (gpointer) name);
    }
  return aliases;
}

void
wg_propagate_host_aliases (GPtrArray *files)
{
  g_autoptr (GHashTable) aliases = wg_list_host_aliases (files);

  for (guint i = 0; i < files->len; i++)
    {
      WgFile *file = files->pdata[i];

      file->directory_name = wg_find_host_alias (aliases, file->directory_name);
    }
}

static Directory *
create_directory (GFile *location, GHashTable *host_aliases)
{
  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ());
  g_autoptr (GFile) ancestor = g_object_ref (location);
  GPtrArray *components = g_ptr_array_new_null_terminated (8, NULL, TRUE);
  Directory *directory = g_new0 (Directory, 1);
  gboolean is_private = FALSE;

  for (GFile *parent; (parent = g_file_get_parent (ancestor)) != NULL;)
    {
      g_autofree char *basename = g_file_get_basename (ancestor);
      char *name = g_strdup (wg_find_host_alias (host_aliases, basename));

      /* With the top-level directory, the path would be absolute. */
      is_private |= g_file_equal (ancestor, home)
                    || (components->len > 0 && (is_private_name (name) || !g_file_has_parent (parent, NULL)));
      directory->max_depth += !is_private;
      g_ptr_array_insert (components, 0, name);
      g_object_unref (ancestor);
      ancestor = parent;
    }
  directory->n_components = components->len;
  directory->components = (GStrv) g_ptr_array_free (components, FALSE);
  return directory;
}

static const char *
join_components (const Directory *directory, guint depth)
{
  g_autofree char *path =
      g_strjoinv ("/", directory->components + directory->n_components - MIN (depth, directory->max_depth));

  return wg_intern_text (path);
}

static guint
count_common_components (const GPtrArray *directories)
{
  const Directory *first = directories->pdata[0];
  guint count = first->n_components;

  for (guint i = 1; i < directories->len; i++)
    for (guint j = 0; j < count; j++)
      if (g_strcmp0 (first->components[j], ((Directory *) directories->pdata[i])->components[j]) != 0)
        count = j;
  return count;
}

/* Returns TRUE if the common ancestor of @directories, which has @n_common components, may be stored. */
static gboolean
has_storable_ancestor (const GPtrArray *directories, guint n_common)
{
  for (guint i = 0; i < directories->len; i++)
    {
      const Directory *directory = directories->pdata[i];

      if (directory->n_components - n_common >= directory->max_depth)
        return FALSE;
    }
  return TRUE;
}

/* Returns the smallest number of trailing components beyond which no more @directories become distinct. */
static guint
compute_distinguishing_depth (const GPtrArray *directories)
{
  guint best_depth = 1, best_count = 0, max_depth = 0;

  for (guint i = 0; i < directories->len; i++)
    max_depth = MAX (max_depth, ((Directory *) directories->pdata[i])->max_depth);
  for (guint depth = 1; depth <= max_depth && best_count < directories->len; depth++)
    {
      g_autoptr (GHashTable) paths = g_hash_table_new (NULL, NULL);

      for (guint i = 0; i < directories->len; i++)
        g_hash_table_add (paths, (gpointer) join_components (directories->pdata[i], depth));
      if (g_hash_table_size (paths) > best_count)
        {
          best_count = g_hash_table_size (paths);
          best_depth = depth;
        }
    }
  return best_depth;
}

/* Returns the depth at which @directory is below one of the @roots of saved paths, or 0. */
static guint
find_saved_root (const Directory *directory, GHashTable *roots)
{
  for (guint depth = 1; depth <= directory->max_depth; depth++)
    if (g_hash_table_contains (roots, directory->components[directory->n_components - depth]))
      return depth;
  return 0;
}

static guint
count_pattern_directories (const WgStudy *study)
{
  const char *pattern = wg_settings_get (study->settings, WG_SETTING_STUDY, WG_SETTING_PATH_PATTERN);
  guint count = 0;

  for (; pattern != NULL && *pattern != '\0'; pattern++)
    count += *pattern == '/';
  return count;
}

/* Replaces the Directory of each file in @paths that has a location with its path. */
static void
resolve_paths (const WgStudy *study, GHashTable *paths, const GPtrArray *directories, GHashTable *saved_roots)
{
  guint n_common = count_common_components (directories);
  gboolean has_ancestor = has_storable_ancestor (directories, n_common);
  guint min_depth =
      MAX (count_pattern_directories (study), has_ancestor ? 1 : compute_distinguishing_depth (directories));
  GHashTableIter iter;
  gpointer file, value;

  for (g_hash_table_iter_init (&iter, paths); g_hash_table_iter_next (&iter, &file, &value);)
    if (((WgFile *) file)->location != NULL)
      {
        const Directory *directory = value;
        guint depth = MAX (min_depth, find_saved_root (directory, saved_roots));

        if (has_ancestor)
          depth = MAX (depth, directory->n_components - n_common + 1);
        g_hash_table_iter_replace (&iter, (gpointer) join_components (directory, depth));
      }
}

static const char *
get_saved_path (const WgFile *file)
{
  return file->origin.directory_path != NULL ? file->origin.directory_path
         : file->directory_name != NULL      ? file->directory_name
                                             : wg_intern_text ("");
}

GHashTable *
wg_study_list_directory_paths (const WgStudy *study)
{
  g_autoptr (GPtrArray) directories = g_ptr_array_new_with_free_func (free_directory);
  g_autoptr (GHashTable) directory_by_location =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, NULL);
  g_autoptr (GHashTable) saved_roots = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) host_aliases = wg_list_host_aliases (study->files);
  GHashTable *paths = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < study->files->len; i++)
    {
      WgFile *file = wg_study_get_file (study, i);
      g_autoptr (GFile) parent = NULL;

      if (file->tables->len == 0)
        continue;
      if (file->location == NULL)
        {
          const char *path = get_saved_path (file);

          g_hash_table_insert (paths, file, (gpointer) path);
          g_hash_table_add (saved_roots, g_strndup (path, strcspn (path, "/")));
          continue;
        }
      parent = g_file_get_parent (file->location);
      if (!g_hash_table_contains (directory_by_location, parent))
        {
          g_ptr_array_add (directories, create_directory (parent, host_aliases));
          g_hash_table_insert (directory_by_location, g_object_ref (parent),
                               directories->pdata[directories->len - 1]);
        }
      g_hash_table_insert (paths, file, g_hash_table_lookup (directory_by_location, parent));
    }
  if (directories->len > 0)
    resolve_paths (study, paths, directories, saved_roots);
  return paths;
}

char *
wg_study_build_file_path (const WgStudy *study, const WgFile *file)
{
  return g_build_path ("/", g_hash_table_lookup (study->directory_paths, file), file->name, NULL);
}

char *
wg_file_name_get_stem (const char *name)
{
  gboolean is_compressed = wg_text_matches_any_glob (name, WG_NAMES ("*.gz", "*.xz", "*.bz2", "*.zst"));
  char *stem = is_compressed ? g_strndup (name, strrchr (name, '.') - name) : g_strdup (name);
  char *dot = strrchr (stem, '.');

  if (dot != NULL && dot != stem && g_ascii_isalpha (dot[1]))
    *dot = '\0';
  return stem;
}
