#include "model/io/archive.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/base/input-limits.h"
#include "model/io/archive-stream.h"
#include "model/io/decompress.h"

#define BLOCK_BYTES ((gsize) 64 << 10)
#define MAX_PATH_BYTES 4096U
#define MAX_PATH_COMPONENTS 64U

/* The totals of an archive and the archives nested in it. */
typedef struct
{
  gint64 compressed_size, decompressed_size;
  guint member_count;
} Usage;

struct WgArchive
{
  WgArchiveMember *root;
  GFile *temporary_file; /* NULL once it is deleted */
  GBytes *data;
  guint depth;
  Usage own_usage, *usage;
};

static void
free_member (gpointer data)
{
  WgArchiveMember *member = data;

  g_clear_pointer (&member->nested_archive, wg_archive_free);
  g_clear_pointer (&member->children, g_hash_table_unref);
  g_free (member->name);
  g_free (member);
}

static void
make_directory (WgArchiveMember *member)
{
  if (member->children == NULL)
    member->children = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_member);
}

static WgArchiveMember *
find_or_add_child (WgArchiveMember *directory, const char *name)
{
  WgArchiveMember *child;

  make_directory (directory);
  child = g_hash_table_lookup (directory->children, name);
  if (child == NULL)
    {
      child = g_new0 (WgArchiveMember, 1);
      child->name = g_strdup (name);
      g_hash_table_insert (directory->children, child->name, child);
    }
  return child;
}

/* Ignores empty, "." and ".." components, so that every member is below the root. */
static WgArchiveMember *
add_member (WgArchive *archive, const char *path, GError **error)
{
  g_auto (GStrv) components = g_strsplit_set (path, "/\\", MAX_PATH_COMPONENTS + 1);
  WgArchiveMember *member = archive->root;

  if (g_strv_length (components) > MAX_PATH_COMPONENTS)
    {
      wg_set_error (error, WG_ERROR_LIMIT, _ ("The path of an archive member has more than %u components"),
                    MAX_PATH_COMPONENTS);
      return NULL;
    }
  for (char **name = components; *name != NULL; name++)
    if (!g_strv_contains ((const char *const[]){ "", ".", "..", NULL }, *name))
      member = find_or_add_child (member, *name);
  return member;
}

static gboolean
read_next_header (WgArchiveStream *stream, Usage *usage, const char **path, gboolean *is_regular_file,
                  GError **error)
{
  if (!wg_archive_stream_next_member (stream, path, is_regular_file, error))
    return FALSE;
  if (*path != NULL && strlen (*path) > MAX_PATH_BYTES)
    return wg_set_error (error, WG_ERROR_LIMIT, _ ("The path of an archive member is longer than %u bytes"),
                         MAX_PATH_BYTES);
  return *path == NULL || ++usage->member_count <= WG_MAX_FILES
         || wg_set_error (error, WG_ERROR_LIMIT, _ ("The archive has more than %u members"), WG_MAX_FILES);
}

/* Reads @source to its end. Appends the data to @target, unless that is NULL, and adds its size to @size. */
static gboolean
copy_data (GInputStream *source, GOutputStream *target, gsize *size, Usage *usage, GCancellable *cancellable,
           GError **error)
{
  g_autofree char *block = g_malloc (BLOCK_BYTES);
  gssize count;

  while ((count = g_input_stream_read (source, block, BLOCK_BYTES, cancellable, error)) > 0)
    {
      *size += count;
      usage->decompressed_size += count;
      if (!wg_check_decompressed_size (usage->decompressed_size, usage->compressed_size, error)
          || (target != NULL && !g_output_stream_write_all (target, block, count, NULL, cancellable, error)))
        return FALSE;
    }
  return count == 0;
}

static gboolean
copy_members (WgArchive *archive, GInputStream *source, GOutputStream *target, GCancellable *cancellable,
              GError **error)
{
  g_autoptr (GInputStream) decompressed = wg_decompress_stream (source, cancellable, error);
  g_autoptr (WgArchiveStream) stream =
      decompressed != NULL ? wg_archive_stream_new (decompressed, cancellable, error) : NULL;
  gboolean is_regular_file = FALSE;
  const char *path;
  gsize offset = 0;

  while (stream != NULL && read_next_header (stream, archive->usage, &path, &is_regular_file, error))
    {
      WgArchiveMember *member;

      /* The checksum of a compressed archive follows its last member. */
      if (path == NULL)
        return decompressed == source
               || copy_data (decompressed, NULL, &offset, archive->usage, cancellable, error);
      if (!is_regular_file)
        continue;
      member = add_member (archive, path, error);
      if (member == NULL)
        return FALSE;
      member->offset = offset;
      if (!copy_data (G_INPUT_STREAM (stream), target, &offset, archive->usage, cancellable, error))
        return FALSE;
      member->size = offset - member->offset;
    }
  return FALSE;
}

static gboolean
load_archive (WgArchive *archive, GInputStream *source, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileIOStream) file_stream = NULL;
  g_autoptr (GMappedFile) mapping = NULL;

  archive->root = g_new0 (WgArchiveMember, 1);
  make_directory (archive->root);
  archive->temporary_file = g_file_new_tmp ("warpglass-XXXXXX", &file_stream, error);
  if (archive->temporary_file == NULL
      || !copy_members (archive, source, g_io_stream_get_output_stream (G_IO_STREAM (file_stream)),
                        cancellable, error)
      || !g_io_stream_close (G_IO_STREAM (file_stream), cancellable, error))
    return FALSE;
  mapping = g_mapped_file_new (g_file_peek_path (archive->temporary_file), FALSE, error);
  if (mapping == NULL)
    return FALSE;
  archive->data = g_mapped_file_get_bytes (mapping);
  /* Windows cannot delete a mapped file; wg_archive_free() retries. */
  if (g_file_delete (archive->temporary_file, NULL, NULL))
    g_clear_object (&archive->temporary_file);
  return TRUE;
}

WgArchive *
wg_archive_new (GInputStream *source, gint64 size, GCancellable *cancellable, GError **error)
{
  g_autoptr (WgArchive) archive = g_new0 (WgArchive, 1);

  archive->depth = 1;
  archive->usage = &archive->own_usage;
  archive->usage->compressed_size = size;
  return load_archive (archive, source, cancellable, error) ? g_steal_pointer (&archive) : NULL;
}

WgArchive *
wg_archive_open_nested (WgArchive *archive, WgArchiveMember *member, GCancellable *cancellable,
                        GError **error)
{
  g_autoptr (WgArchive) nested = NULL;
  g_autoptr (GInputStream) source = NULL;

  if (member->nested_archive != NULL)
    return member->nested_archive;
  if (archive->depth == WG_MAX_ARCHIVE_DEPTH)
    {
      wg_set_error (error, WG_ERROR_LIMIT, _ ("Archives are nested more than %u levels deep"),
                    WG_MAX_ARCHIVE_DEPTH);
      return NULL;
    }
  nested = g_new0 (WgArchive, 1);
  nested->depth = archive->depth + 1;
  nested->usage = archive->usage;
  source = wg_archive_read_member (archive, member);
  if (load_archive (nested, source, cancellable, error))
    member->nested_archive = g_steal_pointer (&nested);
  return member->nested_archive;
}

void
wg_archive_free (WgArchive *archive)
{
  g_clear_pointer (&archive->root, free_member);
  g_clear_pointer (&archive->data, g_bytes_unref);
  if (archive->temporary_file != NULL)
    g_file_delete (archive->temporary_file, NULL, NULL);
  g_clear_object (&archive->temporary_file);
  g_free (archive);
}

WgArchiveMember *
wg_archive_get_root (const WgArchive *archive)
{
  return archive->root;
}

GInputStream *
wg_archive_read_member (const WgArchive *archive, const WgArchiveMember *member)
{
  g_autoptr (GBytes) bytes = g_bytes_new_from_bytes (archive->data, member->offset, member->size);

  return g_memory_input_stream_new_from_bytes (bytes);
}

GStrv
wg_archive_list_paths (GInputStream *source, GCancellable *cancellable, GError **error)
{
  g_autoptr (WgArchiveStream) stream = wg_archive_stream_new (source, cancellable, error);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  gboolean is_regular_file;
  Usage usage = { 0 };
  const char *path;

  while (stream != NULL && read_next_header (stream, &usage, &path, &is_regular_file, error))
    {
      if (path == NULL)
        return g_strv_builder_end (paths);
      g_strv_builder_add (paths, path);
    }
  return NULL;
}
