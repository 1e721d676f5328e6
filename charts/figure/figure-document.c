#include "charts/figure/figure-document.h"

#include <glib/gi18n.h>

#include "charts/figure/export-file.h"
#include "charts/figure/figure-file.h"
#include "model/base/error.h"
#include "model/io/atomic-write.h"
#include "model/io/directory.h"
#include "model/io/path.h"
#include "model/parse/mapping/column-overrides.h"

#define HEADER_GROUP "warpglass"
#define FORMAT_VERSION 1
#define NEW_FILE_TEXT                                                                                        \
  "# Rewrite these figures with: warpglass-cli render FILE\n[" HEADER_GROUP                                  \
  "]\nformat=" G_STRINGIFY (FORMAT_VERSION) "\n"
#define MAX_FILE_SIZE (1 << 20)
#define MAX_FIGURE_COUNT 1000
#define UTF8_BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef char *(*ConvertPathFunc) (const char *directory, const char *path);

gboolean
wg_location_is_figure_file (GFile *location)
{
  g_autofree char *name = wg_location_get_name (location);
  const char *dot = strrchr (name, '.');

  return dot != NULL && g_ascii_strcasecmp (dot, WG_FIGURE_FILE_SUFFIX) == 0;
}

static gboolean
update_index (WgFigureDocument *document, GError **error)
{
  g_clear_pointer (&document->settings, wg_settings_free);
  g_clear_pointer (&document->names, g_ptr_array_unref);
  document->settings = wg_figure_settings_from_key_file (document->key_file);
  document->names = wg_figure_settings_list_names (document->settings);
  return document->names->len <= MAX_FIGURE_COUNT
         || wg_set_error (error, WG_ERROR_LIMIT, _ ("The file contains more than %u figures"),
                          MAX_FIGURE_COUNT);
}

/* GKeyFile would silently use the last value, and cannot remove such a key. */
static gboolean
check_unique_keys (GKeyFile *key_file, GError **error)
{
  g_auto (GStrv) groups = g_key_file_get_groups (key_file, NULL);

  for (char **group = groups; *group != NULL; group++)
    {
      g_auto (GStrv) keys = g_key_file_get_keys (key_file, *group, NULL, NULL);
      g_autoptr (GHashTable) visited_keys = g_hash_table_new (g_str_hash, g_str_equal);

      for (char **key = keys; *key != NULL; key++)
        if (!g_hash_table_add (visited_keys, *key))
          return wg_set_error (error, WG_ERROR_BAD_INPUT, _ ("The group [%1$s] has the key “%2$s” twice"),
                               *group, *key);
    }
  return TRUE;
}

static gboolean
parse_text (WgFigureDocument *document, WgSpan text, GError **error)
{
  int version;

  if (wg_span_starts_with (text, UTF8_BYTE_ORDER_MARK))
    wg_span_cut (&text, UTF8_BYTE_ORDER_MARK, NULL);
  if (!g_utf8_validate_len (text.text, text.length, NULL))
    return wg_set_error (error, WG_ERROR_BAD_INPUT, _ ("A figure file must be UTF-8 text"));
  if (text.length > 0
      && !g_key_file_load_from_data (document->key_file, text.text, text.length,
                                     G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS, error))
    return FALSE;
  version = g_key_file_get_integer (document->key_file, HEADER_GROUP, "format", NULL);
  if (version < 1)
    return wg_set_error (error, WG_ERROR_BAD_INPUT,
                         _ ("This is not a figure file: the group [%s] with the key “format” is missing"),
                         HEADER_GROUP);
  if (version > FORMAT_VERSION)
    return wg_set_error (error, WG_ERROR_BAD_INPUT,
                         _ ("Figure file format %d requires a newer version of Warpglass"), version);
  return check_unique_keys (document->key_file, error) && update_index (document, error);
}

static gpointer
prefix_error_with_name (GError **error, GFile *location)
{
  g_autofree char *name = wg_location_get_name (location);

  g_prefix_error (error, "%s: ", name);
  return NULL;
}

WgFigureDocument *
wg_figure_document_parse (GFile *location, WgSpan text, GError **error)
{
  g_autoptr (WgFigureDocument) document = g_new0 (WgFigureDocument, 1);
  g_autofree char *parent =
      g_file_peek_path (location) != NULL ? g_path_get_dirname (g_file_peek_path (location)) : NULL;

  document->location = g_object_ref (location);
  document->directory = parent != NULL ? wg_path_resolve (parent) : NULL;
  document->key_file = g_key_file_new ();
  if (document->directory == NULL)
    wg_set_error (error, WG_ERROR_BAD_INPUT, _ ("A figure file must be in a local directory"));
  else if (parse_text (document, text, error))
    return g_steal_pointer (&document);
  return prefix_error_with_name (error, location);
}

WgFigureDocument *
wg_figure_document_read (GFile *location, gboolean may_create, GError **error)
{
  g_autofree char *version = wg_location_get_version (location);
  g_autofree char *text = NULL;
  WgFigureDocument *document;
  gsize length = 0;

  if (!may_create || version[0] != '\0')
    {
      g_autoptr (GFileInfo) info = wg_location_query_info (location, NULL, error);

      if (info != NULL
          && (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR
              || g_file_info_get_size (info) > MAX_FILE_SIZE))
        wg_set_error (error, WG_ERROR_LIMIT, _ ("A figure file must be a regular file of at most %u KiB"),
                      MAX_FILE_SIZE >> 10);
      else if (info != NULL)
        g_file_load_contents (location, NULL, &text, &length, NULL, error);
      if (text == NULL)
        return prefix_error_with_name (error, location);
    }
  document = wg_figure_document_parse (
      location, may_create && length == 0 ? wg_span_from_text (NEW_FILE_TEXT) : (WgSpan){ text, length },
      error);
  if (document != NULL)
    document->version = g_steal_pointer (&version);
  return document;
}

gboolean
wg_figure_document_write (WgFigureDocument *document, GError **error)
{
  gsize length;
  char *text = g_key_file_to_data (document->key_file, &length, NULL);
  g_autoptr (GBytes) contents = g_bytes_new_take (text, length);

  return wg_replace_file_contents (document->location, contents, &document->version, error);
}

void
wg_figure_document_free (WgFigureDocument *document)
{
  g_clear_pointer (&document->names, g_ptr_array_unref);
  g_clear_pointer (&document->settings, wg_settings_free);
  g_object_unref (document->location);
  g_key_file_unref (document->key_file);
  g_free (document->directory);
  g_free (document->version);
  g_free (document);
}

static char *
make_absolute_path (const char *directory, const char *path)
{
  g_autofree char *joined =
      g_path_is_absolute (path) ? g_strdup (path) : g_build_filename (directory, path, NULL);
  g_autoptr (GFile) location = wg_location_new_for_path (joined);

  return g_file_get_path (location);
}

/* Returns NULL if @path is not below @directory. Uses "/" on all platforms. */
static char *
get_descendant_path (const char *directory, const char *path)
{
  g_autoptr (GFile) parent = g_file_new_for_path (directory);
  g_autoptr (GFile) descendant = g_file_new_for_path (path);
  char *relative_path = g_file_get_relative_path (parent, descendant);

  return relative_path != NULL ? g_strdelimit (relative_path, G_DIR_SEPARATOR_S, '/') : NULL;
}

/* The result is absolute only if @path is on another drive than @directory. */
static char *
make_relative_path (const char *directory, const char *path)
{
  g_autoptr (GFile) location = wg_location_new_for_path (path);
  g_autoptr (GString) prefix = g_string_new (NULL);
  g_autofree char *parent = g_path_get_dirname (g_file_peek_path (location));
  g_autofree char *resolved_parent = wg_path_resolve (parent);
  g_autofree char *base_name = g_file_get_basename (location);
  g_autofree char *absolute_path =
      g_build_filename (resolved_parent != NULL ? resolved_parent : parent, base_name, NULL);
  /* A symbolic link inside @directory is preserved, because its target depends on the machine. */
  char *direct_path = get_descendant_path (directory, g_file_peek_path (location));

  if (direct_path != NULL)
    return direct_path;
  for (g_autofree char *ancestor = g_strdup (directory);; g_string_append (prefix, "../"))
    {
      g_autofree char *suffix = get_descendant_path (ancestor, absolute_path);
      g_autofree char *child = ancestor;

      ancestor = g_path_get_dirname (child);
      if (suffix != NULL)
        return g_strconcat (prefix->str, suffix, NULL);
      if (g_str_equal (child, absolute_path))
        return prefix->len > 0 ? g_strndup (prefix->str, prefix->len - 1) : g_strdup (".");
      if (g_str_equal (child, ancestor))
        return g_steal_pointer (&absolute_path);
    }
}

/* Returns TRUE if @path is an exclusion, and not an input whose name starts with that prefix. */
static gboolean
is_exclusion (const char *directory, const char *path)
{
  g_autofree char *literal_path = g_build_filename (directory, path, NULL);

  return g_str_has_prefix (path, WG_EXCLUDED_PATH_PREFIX) && !g_file_test (literal_path, G_FILE_TEST_EXISTS);
}

static void
convert_input_paths (WgInputSpec *inputs, const char *directory, ConvertPathFunc convert_path)
{
  for (char **path = inputs->paths; path != NULL && *path != NULL; path++)
    {
      g_autofree char *old_path = *path;
      const char *prefix = is_exclusion (directory, old_path) ? WG_EXCLUDED_PATH_PREFIX : "";
      g_autofree char *new_path = convert_path (directory, old_path + strlen (prefix));

      *path = g_strconcat (prefix, new_path, NULL);
    }
  for (char **override = inputs->columns; override != NULL && *override != NULL; override++)
    if (g_str_has_prefix (*override, WG_COLUMN_OVERRIDE_FILE_PREFIX))
      {
        g_autofree char *path = convert_path (directory, *override + strlen (WG_COLUMN_OVERRIDE_FILE_PREFIX));

        g_free (*override);
        *override = g_strconcat (WG_COLUMN_OVERRIDE_FILE_PREFIX, path, NULL);
      }
}

WgFigureSpec *
wg_figure_document_get_figure (const WgFigureDocument *document, const char *name, GError **error)
{
  WgFigureSpec *spec = wg_figure_spec_read (document->settings, name, error);

  if (spec != NULL)
    convert_input_paths (&spec->inputs, document->directory, make_absolute_path);
  return spec;
}

char *
wg_figure_document_resolve_output (const WgFigureDocument *document, const char *output_path, GError **error)
{
  g_autofree char *joined = g_path_is_absolute (output_path)
                                ? g_strdup (output_path)
                                : g_build_filename (document->directory, output_path, NULL);
  g_autofree char *resolved_path = wg_path_resolve (joined);
  g_autofree char *relative_path =
      resolved_path != NULL ? get_descendant_path (document->directory, resolved_path) : NULL;

  if (relative_path != NULL)
    return g_steal_pointer (&resolved_path);
  wg_set_error (error, WG_ERROR_USAGE, _ ("The output “%s” is outside the directory of the figure file"),
                output_path);
  return NULL;
}

const char *
wg_figure_document_choose_name (const WgFigureDocument *document, const char *output_path)
{
  g_autofree char *resolved_path = wg_figure_document_resolve_output (document, output_path, NULL);
  g_autofree char *stem = g_path_get_basename (output_path);
  char *dot = strrchr (stem, '.');

  for (guint i = 0; resolved_path != NULL && i < document->names->len; i++)
    {
      g_autoptr (WgFigureSpec) spec =
          wg_figure_spec_read (document->settings, document->names->pdata[i], NULL);
      g_autofree char *other_path =
          spec != NULL && spec->output_path != NULL
              ? wg_figure_document_resolve_output (document, spec->output_path, NULL)
              : NULL;

      if (g_strcmp0 (resolved_path, other_path) == 0)
        return document->names->pdata[i];
    }
  if (dot != NULL && dot != stem)
    *dot = '\0';
  return wg_figure_settings_make_unique_name (document->settings, stem);
}

gboolean
wg_figure_document_set_figure (WgFigureDocument *document, const WgFigureSpec *spec, GError **error)
{
  g_autoptr (WgFigureSpec) copy = wg_figure_spec_copy (spec);
  g_autofree char *output_path = wg_figure_document_resolve_output (document, spec->output_path, error);

  if (output_path == NULL)
    return FALSE;
  g_free (copy->output_path);
  copy->output_path = get_descendant_path (document->directory, output_path);
  convert_input_paths (&copy->inputs, document->directory, make_relative_path);
  wg_key_file_set_figure (document->key_file, copy->name, copy);
  return update_index (document, error);
}

void
wg_figure_document_remove_figure (WgFigureDocument *document, const char *name)
{
  wg_key_file_set_figure (document->key_file, name, NULL);
  update_index (document, NULL);
}
