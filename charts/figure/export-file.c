#include "charts/figure/export-file.h"

#include <glib/gi18n.h>

#include "charts/scene/paint.h"
#include "model/base/error.h"
#include "model/import/export-log.h"
#include "model/io/archive-path.h"
#include "model/io/atomic-write.h"
#include "model/io/path.h"

/* The number of leading bytes from which the format and the writer of a file are recognized. */
#define PREFIX_SIZE 4096
#define PNG_FIRST_CHUNK_OFFSET 37 /* of the type of the chunk after the header */
#define PNG_CHUNK_OVERHEAD 12
#define PNG_RESOLUTION_CHUNK_SIZE (9 + PNG_CHUNK_OVERHEAD)
#define PNG_SOFTWARE_CHUNK "tEXtSoftware\0" WG_SOFTWARE_NAME
#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

typedef struct
{
  char data[PREFIX_SIZE + 1]; /* NUL-padded */
  gsize length;
} FilePrefix;

static gboolean
read_prefix (GFile *location, FilePrefix *prefix, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (location, NULL, error);

  return stream != NULL
         && g_input_stream_read_all (G_INPUT_STREAM (stream), prefix->data, PREFIX_SIZE, &prefix->length,
                                     NULL, error);
}

static gboolean
has_format (const FilePrefix *prefix, WgExportFormat format)
{
  switch (format)
    {
    case WG_EXPORT_FORMAT_PNG:
      return g_str_has_prefix (prefix->data, PNG_SIGNATURE);
    case WG_EXPORT_FORMAT_PDF:
      return g_str_has_prefix (prefix->data, "%PDF-");
    case WG_EXPORT_FORMAT_SVG:
      return strstr (prefix->data, "<svg") != NULL;
    default:
      return strlen (prefix->data) == prefix->length;
    }
}

/* Returns the offset of the first chunk after the resolution and the software name that wg_scene_to_png ()
 * writes, or 0 if @prefix does not have them. */
static gsize
skip_own_png_metadata (const FilePrefix *prefix)
{
  gsize offset = PNG_FIRST_CHUNK_OFFSET + PNG_RESOLUTION_CHUNK_SIZE;

  return memcmp (prefix->data + offset, PNG_SOFTWARE_CHUNK, sizeof PNG_SOFTWARE_CHUNK - 1) == 0
             ? offset + sizeof PNG_SOFTWARE_CHUNK - sizeof "tEXt" + PNG_CHUNK_OVERHEAD
             : 0;
}

/* Returns the part of @prefix that depends on the program that wrote it, and not on the data. */
static char *
get_writer_signature (const FilePrefix *prefix, WgExportFormat format)
{
  const char *data = prefix->data;
  GString *signature = g_string_new (NULL);
  gboolean is_in_quotes = FALSE;

  /* The pixel format, and the type and first two bytes of the chunk after the header. */
  if (format == WG_EXPORT_FORMAT_PNG)
    g_string_printf (signature, "%d %d %.6s", data[24], data[25],
                     data + MAX (skip_own_png_metadata (prefix), PNG_FIRST_CHUNK_OFFSET));
  /* The comment that marks the file as binary, whose bytes differ between programs. */
  else if (format == WG_EXPORT_FORMAT_PDF)
    g_string_printf (signature, "%.6s", data + strcspn (data, "\r\n"));
  /* The header line. */
  else if (format == WG_EXPORT_FORMAT_CSV)
    g_string_append_len (signature, data, strcspn (data, "\r\n"));
  /* The markup up to the title, without attribute values. */
  else
    for (const char *c = data; *c != '\0' && !g_str_has_prefix (c, "<title>"); c++)
      if (!(is_in_quotes ^= *c == '"'))
        g_string_append_c (signature, *c);
  return g_string_free (signature, FALSE);
}

static gboolean
has_same_writer (const FilePrefix *existing, GBytes *contents, WgExportFormat format)
{
  FilePrefix prefix = { .length = MIN (g_bytes_get_size (contents), PREFIX_SIZE) };
  g_autofree char *existing_signature = get_writer_signature (existing, format);
  g_autofree char *signature = NULL;

  if (prefix.length > 0)
    memcpy (prefix.data, g_bytes_get_data (contents, NULL), prefix.length);
  signature = get_writer_signature (&prefix, format);
  return g_str_equal (signature, existing_signature);
}

/* A CSV file cannot name its writer, and its header changes with the chart's options. The version of each CSV
 * export is therefore recorded in the cache directory, under the hash of its path. */
static char *
build_record_path (GFile *target)
{
  g_autofree char *path =
      g_file_peek_path (target) != NULL ? wg_path_resolve (g_file_peek_path (target)) : NULL;
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, path != NULL ? path : "", -1);

  return g_build_filename (g_get_user_cache_dir (), "warpglass", "exports", hash, NULL);
}

/* Errors are ignored: without the record, an export is still recognized by its header. */
static void
record_export (GFile *target, const char *version)
{
  g_autofree char *path = build_record_path (target);
  g_autofree char *directory = g_path_get_dirname (path);

  g_mkdir_with_parents (directory, 0700);
  g_file_set_contents_full (path, version, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

static gboolean
is_recorded_export (GFile *target)
{
  g_autofree char *path = build_record_path (target);
  g_autofree char *version = wg_location_get_version (target);
  g_autofree char *recorded_version = NULL;

  return g_file_get_contents (path, &recorded_version, NULL, NULL) && g_str_equal (version, recorded_version);
}

static WgFile *
find_file (const WgStudy *study, GFile *location)
{
  for (guint i = 0; i < study->files->len; i++)
    if (wg_study_get_file (study, i)->location != NULL
        && wg_location_is_same_file (location, wg_study_get_file (study, i)->location))
      return wg_study_get_file (study, i);
  return NULL;
}

static gboolean
is_input_archive (const WgStudy *study, GFile *location)
{
  for (guint i = 0; i < study->files->len; i++)
    {
      GFile *input = wg_study_get_file (study, i)->location;
      g_autoptr (GFile) archive = input != NULL ? wg_location_find_enclosing_file (input) : NULL;

      if (archive != NULL && wg_location_is_same_file (location, archive))
        return TRUE;
    }
  return FALSE;
}

/* Returns the location of @uri without symbolic links. */
static GFile *
resolve_uri (const char *uri)
{
  g_autofree char *path = g_filename_from_uri (uri, NULL, NULL);
  g_autofree char *resolved_path = path != NULL ? wg_path_resolve (path) : NULL;

  return resolved_path != NULL ? g_file_new_for_path (resolved_path) : g_file_new_for_uri (uri);
}

/* The images in an input directory are not read, so they are not files of @study. */
static gboolean
is_in_input_directory (const WgStudy *study, GFile *location)
{
  g_autoptr (GHashTable) input_uris = g_hash_table_new (NULL, NULL);
  g_autofree char *uri = g_file_get_uri (location);
  g_autoptr (GFile) resolved_location = resolve_uri (uri);

  for (guint i = 0; i < study->files->len; i++)
    {
      const char *input_uri = wg_study_get_file (study, i)->origin.input_uri;
      g_autoptr (GFile) directory = input_uri != NULL && g_hash_table_add (input_uris, (gpointer) input_uri)
                                        ? resolve_uri (input_uri)
                                        : NULL;

      if (directory != NULL && g_file_has_prefix (resolved_location, directory))
        return TRUE;
    }
  return FALSE;
}

WgStudy *
wg_study_exclude_previous_export (WgStudy *study, GFile *target)
{
  WgFile *file = is_recorded_export (target) ? find_file (study, target) : NULL;
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  if (file == NULL || file->is_explicit)
    return wg_study_ref (study);
  g_ptr_array_add (files, file);
  return wg_study_copy_without_files (study, files);
}

/* Unlike has_same_writer (), does not accept the output of another program that uses the same library. */
static gboolean
is_own_figure (GFile *target, const FilePrefix *prefix, GBytes *contents, WgExportFormat format)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (g_file_peek_path (target), FALSE, NULL);
  g_autoptr (GBytes) bytes = file != NULL ? g_mapped_file_get_bytes (file) : NULL;
  WgSpan text = { NULL };

  if (bytes == NULL)
    return FALSE;
  text.text = g_bytes_get_data (bytes, &text.length);
  switch (format)
    {
    case WG_EXPORT_FORMAT_PNG:
      return skip_own_png_metadata (prefix) > 0;
    case WG_EXPORT_FORMAT_PDF:
      /* A document that includes a figure contains its metadata too, but has another writer. */
      return has_same_writer (prefix, contents, format)
             && wg_span_cut (&text, "/Creator (" WG_SOFTWARE_NAME ")", NULL);
    case WG_EXPORT_FORMAT_SVG:
      return has_same_writer (prefix, contents, format);
    default:
      return is_recorded_export (target) || g_bytes_equal (bytes, contents);
    }
}

static gboolean
check_target (const WgStudy *study, GFile *target, GBytes *contents, WgExportFormat format,
              WgOverwritePolicy policy, GError **error)
{
  g_autofree char *format_name = g_ascii_strup (wg_export_format_get_extension (format), -1);
  const WgFile *file;
  FilePrefix prefix = { 0 };

  if (g_file_query_file_type (target, G_FILE_QUERY_INFO_NONE, NULL) != G_FILE_TYPE_REGULAR)
    return policy != WG_OVERWRITE_OWN_FIGURES || !g_file_query_exists (target, NULL)
           || wg_set_error (error, WG_ERROR_USAGE, _ ("It is not a regular file. Choose another name"));
  file = find_file (study, target);
  if ((file != NULL && file->format != NULL) || is_input_archive (study, target))
    return wg_set_error (error, WG_ERROR_USAGE, _ ("It is an input file. Choose another name"));
  if (!read_prefix (target, &prefix, error))
    return FALSE;
  if (prefix.length == 0)
    return TRUE;
  if (!has_format (&prefix, format))
    return wg_set_error (error, WG_ERROR_USAGE,
                         _ ("The existing file does not have the format %s. Choose another name"),
                         format_name);
  return (policy == WG_OVERWRITE_OWN_FIGURES
              ? is_own_figure (target, &prefix, contents, format)
              : policy == WG_OVERWRITE_CONFIRMED
                    || (file == NULL && format != WG_EXPORT_FORMAT_CSV
                        && !is_in_input_directory (study, target))
                    || has_same_writer (&prefix, contents, format) || is_recorded_export (target))
         || wg_set_error (
             error, WG_ERROR_USAGE,
             _ ("The existing file is not an earlier export. Choose another name, or delete it"));
}

static gboolean
write_bytes (const char *path, gpointer contents, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GOutputStream) stream =
      G_OUTPUT_STREAM (g_file_append_to (file, G_FILE_CREATE_NONE, NULL, error));

  return stream != NULL
         && (g_bytes_get_size (contents) == 0
             || g_output_stream_write_all (stream, g_bytes_get_data (contents, NULL),
                                           g_bytes_get_size (contents), NULL, NULL, error))
         && g_output_stream_close (stream, NULL, error);
}

gboolean
wg_replace_file_contents (GFile *target, GBytes *contents, char **version, GError **error)
{
  return wg_replace_file_atomically (target, &(WgFileWriter){ write_bytes, NULL, contents }, version, error);
}

gboolean
wg_write_export_file (const WgStudy *study, GFile *target, GBytes *contents, WgExportFormat format,
                      WgOverwritePolicy policy, GError **error)
{
  g_autofree char *version = NULL;

  if (!check_target (study, target, contents, format, policy, error))
    return wg_prefix_write_error (error, target);
  if (!wg_replace_file_contents (target, contents, &version, error))
    return FALSE;
  if (format == WG_EXPORT_FORMAT_CSV)
    {
      record_export (target, version);
      wg_export_log_add_text (g_bytes_get_data (contents, NULL), g_bytes_get_size (contents), study);
    }
  return TRUE;
}
