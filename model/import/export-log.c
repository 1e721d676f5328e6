#include "model/import/export-log.h"

#include <gio/gio.h>

struct WgExportDigest
{
  GChecksum *checksum;
  guint64 size;
};

WgExportDigest *
wg_export_digest_new (void)
{
  WgExportDigest *digest = g_new0 (WgExportDigest, 1);

  digest->checksum = g_checksum_new (G_CHECKSUM_SHA256);
  return digest;
}

void
wg_export_digest_free (WgExportDigest *digest)
{
  g_checksum_free (digest->checksum);
  g_free (digest);
}

void
wg_export_digest_update (WgExportDigest *digest, const char *text, gsize length)
{
  g_checksum_update (digest->checksum, (const guchar *) text, (gssize) length);
  digest->size += length;
}

/* There is one log per size, so an input is hashed only if an export has its size. */
static char *
build_log_path (double size)
{
  g_autofree char *name = g_strdup_printf ("size-%.0f", size);

  return g_build_filename (g_get_user_cache_dir (), "warpglass", "exports", name, NULL);
}

/* Returns TRUE if the checksum of @file is a substring of @checksums. */
static gboolean
has_listed_checksum (const WgFile *file, const char *checksums)
{
  g_autoptr (GBytes) contents =
      file->location != NULL ? g_file_load_bytes (file->location, NULL, NULL, NULL) : NULL;
  g_autofree char *checksum =
      contents != NULL ? g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, contents) : NULL;

  return checksum != NULL && strstr (checksums, checksum) != NULL;
}

static gboolean
equals_any_input (WgExportDigest *digest, const WgStudy *study)
{
  for (guint i = 0; i < study->files->len; i++)
    if (wg_study_get_file (study, i)->origin.size == (double) digest->size
        && has_listed_checksum (wg_study_get_file (study, i), g_checksum_get_string (digest->checksum)))
      return TRUE;
  return FALSE;
}

void
wg_export_log_add (WgExportDigest *digest, const WgStudy *study)
{
  const char *checksum = g_checksum_get_string (digest->checksum);
  g_autofree char *path = build_log_path ((double) digest->size);
  g_autofree char *directory = g_path_get_dirname (path);
  g_autofree char *checksums = NULL;
  g_autoptr (GFile) location = g_file_new_for_path (path);
  g_autoptr (GFileOutputStream) stream = NULL;

  if ((g_file_get_contents (path, &checksums, NULL, NULL) && strstr (checksums, checksum) != NULL)
      || equals_any_input (digest, study))
    return;
  g_mkdir_with_parents (directory, 0700);
  stream = g_file_append_to (location, G_FILE_CREATE_PRIVATE, NULL, NULL);
  if (stream != NULL)
    g_output_stream_printf (G_OUTPUT_STREAM (stream), NULL, NULL, NULL, "%s\n", checksum);
}

void
wg_export_log_add_text (const char *text, gsize length, const WgStudy *study)
{
  g_autoptr (WgExportDigest) digest = wg_export_digest_new ();

  if (length == 0)
    return;
  wg_export_digest_update (digest, text, length);
  wg_export_log_add (digest, study);
}

gboolean
wg_export_log_contains (const WgFile *file)
{
  g_autofree char *path = build_log_path (file->origin.size);
  g_autofree char *checksums = NULL;

  return g_file_get_contents (path, &checksums, NULL, NULL) && has_listed_checksum (file, checksums);
}
