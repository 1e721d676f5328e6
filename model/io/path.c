#include "model/io/path.h"

#include <string.h>

#define MAX_SYMLINK_COUNT 40

/* Resolves @path relative to @directory, which is absolute and contains no symbolic links. */
static char *
resolve_components (const char *directory, const char *path, guint *symlink_count)
{
  const char *relative_path = g_path_is_absolute (path) ? g_path_skip_root (path) : path;
  g_auto (GStrv) components = g_strsplit_set (relative_path, "/" G_DIR_SEPARATOR_S, -1);
  char *resolved_path = relative_path != path ? g_strndup (path, relative_path - path) : g_strdup (directory);

  for (char **component = components; *component != NULL && resolved_path != NULL; component++)
    {
      g_autofree char *parent = resolved_path;
      g_autofree char *child = g_canonicalize_filename (*component, parent);
      g_autofree char *link_target = g_file_read_link (child, NULL);

      if (link_target == NULL)
        resolved_path = g_steal_pointer (&child);
      else if (++*symlink_count <= MAX_SYMLINK_COUNT)
        resolved_path = resolve_components (parent, link_target, symlink_count);
      else
        resolved_path = NULL;
    }
  return resolved_path;
}

char *
wg_path_resolve (const char *path)
{
  /* The current directory can contain symbolic links too, because GLib takes it from $PWD. */
  g_autofree char *current_directory = g_get_current_dir ();
  g_autofree char *absolute_path =
      g_path_is_absolute (path) ? g_strdup (path) : g_build_filename (current_directory, path, NULL);
  guint symlink_count = 0;

  return resolve_components (current_directory, absolute_path, &symlink_count);
}

GFile *
wg_location_new_for_path (const char *path)
{
  g_autofree char *directory = NULL;
  g_autofree char *resolved_directory = NULL;
  const char *suffix = path;

  for (const char *dots = path; (dots = strstr (dots, "..")) != NULL; dots += 2)
    if ((dots == path || G_IS_DIR_SEPARATOR (dots[-1])) && (dots[2] == '\0' || G_IS_DIR_SEPARATOR (dots[2])))
      suffix = dots + 2;
  if (suffix != path)
    resolved_directory = wg_path_resolve (directory = g_strndup (path, suffix - path));
  return resolved_directory != NULL ? g_file_new_build_filename (resolved_directory, suffix, NULL)
                                    : g_file_new_for_path (path);
}
