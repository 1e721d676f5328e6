#include "model/import/source-lookup.h"

#include <glib/gi18n.h>

#include "model/import/read-file.h"
#include "model/io/directory.h"
#include "model/parse/text/line-reader.h"
#include "model/study/derive/line-constraints.h"

/* Limits the bytes of unrelated PTX that are read when one file is opened. */
#define MAX_CANDIDATE_BYTES ((goffset) 64 << 20)

typedef struct
{
  GArray *entries;
  GHashTable *entries_by_name;
  GPtrArray *ptx_entries;
} DirectoryIndex;

typedef struct
{
  GPtrArray *files;
  GHashTable *file_indices; /* location → its first index in @files, plus 1 */
  GHashTable *directories;  /* location → DirectoryIndex */
  GHashTable *candidates;   /* location → WgFile, or NULL if it is unreadable */
  GCancellable *cancellable;
} SourceLookup;

static int
find_file (const SourceLookup *lookup, GFile *location)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (lookup->file_indices, location)) - 1;
}

static void
index_file (SourceLookup *lookup, guint index)
{
  GFile *location = ((WgFile *) lookup->files->pdata[index])->location;

  if (location != NULL && find_file (lookup, location) < 0)
    g_hash_table_insert (lookup->file_indices, g_object_ref (location), GUINT_TO_POINTER (index + 1));
}

/* Takes ownership of @file. */
static void
add_file (SourceLookup *lookup, WgFile *file)
{
  g_ptr_array_add (lookup->files, file);
  index_file (lookup, lookup->files->len - 1);
}

gboolean
wg_is_source_file_name (const char *name)
{
  return wg_text_matches_any_glob (
      name, WG_NAMES ("*.cu", "*.cuh", "*.h", "*.hpp", "*.c", "*.cc", "*.cpp", "*.inl", "*.py", "*.jl"));
}

WgFile *
wg_read_source_file (GFile *location, GError **error)
{
  g_autofree char *name = wg_location_get_name (location);
  g_autoptr (WgLineReader) line_reader = wg_line_reader_open (location, NULL, error);
  g_autoptr (WgFile) file = wg_file_new (name, location);

  if (line_reader == NULL)
    return NULL;
  file->format = wg_intern_text ("source");
  g_ptr_array_add (file->listings,
                   wg_listing_new (WG_LISTING_SOURCE, name, wg_line_reader_read_remaining (line_reader)));
  return wg_line_reader_finish (line_reader, error) ? g_steal_pointer (&file) : NULL;
}

static void
free_directory_index (gpointer data)
{
  DirectoryIndex *index = data;

  g_ptr_array_unref (index->ptx_entries);
  g_hash_table_unref (index->entries_by_name);
  g_array_unref (index->entries);
  g_free (index);
}

static const DirectoryIndex *
get_directory_index (SourceLookup *lookup, GFile *directory)
{
  DirectoryIndex *index = g_hash_table_lookup (lookup->directories, directory);

  if (index != NULL)
    return index;
  index = g_new (DirectoryIndex, 1);
  *index = (DirectoryIndex){ wg_directory_entries_new (), g_hash_table_new (g_str_hash, g_str_equal),
                             g_ptr_array_new () };
  /* A directory that cannot be listed contributes no candidates; this is not an error. */
  wg_directory_list_files (directory, FALSE, index->entries, lookup->cancellable, NULL);
  for (guint i = 0; i < index->entries->len; i++)
    {
      WgDirectoryEntry *entry = wg_directory_entries_get_at (index->entries, i);

      g_hash_table_insert (index->entries_by_name, entry->name, entry);
      if (wg_text_matches_any_glob (
              entry->name, WG_NAMES ("*.ptx", "*.PTX", "*.ptx.gz", "*.ptx.xz", "*.ptx.bz2", "*.ptx.zst")))
        g_ptr_array_add (index->ptx_entries, entry);
    }
  g_hash_table_insert (lookup->directories, g_object_ref (directory), index);
  return index;
}

/* Returns the WgDirectoryEntry of each file called @name, or of each PTX file if that is NULL, in the
 * directory of @file and then in its parent. */
static GPtrArray *
list_candidates (SourceLookup *lookup, const WgFile *file, const char *name)
{
  g_autoptr (GFile) directory = g_file_get_parent (file->location);
  g_autoptr (GFile) parent = g_file_get_parent (directory);
  GFile *search_path[] = { directory, parent, NULL };
  GPtrArray *entries = g_ptr_array_new ();

  for (GFile **location = search_path; *location != NULL; location++)
    {
      const DirectoryIndex *index = get_directory_index (lookup, *location);

      if (name == NULL)
        g_ptr_array_extend (entries, index->ptx_entries, NULL, NULL);
      else if (g_hash_table_contains (index->entries_by_name, name))
        g_ptr_array_add (entries, g_hash_table_lookup (index->entries_by_name, name));
    }
  return entries;
}

static const WgListing *
get_ptx (const WgFile *file)
{
  const WgListing *listing =
      file != NULL && file->tables->len == 0 && file->listings->len == 1 ? file->listings->pdata[0] : NULL;

  return listing != NULL && listing->kind == WG_LISTING_PTX ? listing : NULL;
}

static WgFile *
read_candidate (SourceLookup *lookup, const WgDirectoryEntry *entry)
{
  WgFile *file = NULL;

  if (!g_hash_table_lookup_extended (lookup->candidates, entry->location, NULL, (gpointer *) &file))
    {
      file = wg_read_file (entry->location, NULL,
                           &(WgProgress){ lookup->cancellable, .forbids_external_programs = TRUE }, NULL);
      g_hash_table_insert (lookup->candidates, g_object_ref (entry->location), file);
    }
  return get_ptx (file) != NULL ? file : NULL;
}

/* PTX files whose name matches the program name in @constraints are tried first. */
static void
find_ptx (SourceLookup *lookup, WgFile *file, const WgLineConstraints *constraints, const GPtrArray *entries)
{
  g_autofree char *mismatch_message = NULL;
  gboolean has_match = FALSE;
  goffset scanned_bytes = 0;

  for (int is_preferred = TRUE; is_preferred >= (constraints->lines->len < WG_MIN_CONCLUSIVE_LINES);
       is_preferred--)
    for (guint i = 0; i < entries->len; i++)
      {
        const WgDirectoryEntry *entry = entries->pdata[i];
        g_autofree char *reason = NULL;
        WgFile *candidate;

        if (wg_program_matches_ptx_name (constraints->program, entry->name) != is_preferred
            || (!is_preferred && (scanned_bytes += entry->size) > MAX_CANDIDATE_BYTES))
          continue;
        candidate = read_candidate (lookup, entry);
        if (candidate == NULL)
          continue;

        reason = wg_line_constraints_check (constraints, get_ptx (candidate));
        if (reason == NULL)
          {
            if (find_file (lookup, entry->location) < 0)
              add_file (lookup, wg_file_ref (candidate));
            if (!wg_line_constraints_are_ambiguous (constraints, entry->name))
              return;
            has_match = TRUE;
          }
        /* The derive step reports the mismatch of a PTX file that is already loaded. */
        else if (mismatch_message == NULL && is_preferred && find_file (lookup, entry->location) < 0)
          mismatch_message = wg_format_ptx_mismatch (entry->name, reason);
      }
  if (mismatch_message != NULL && !has_match)
    wg_notes_add (file->notes, 0, "%s", mismatch_message);
}

static void
find_ptx_files (SourceLookup *lookup, WgFile *file)
{
  for (guint i = 0; i < file->tables->len; i++)
    {
      const WgTable *table = file->tables->pdata[i];
      g_autoptr (GArray) constraint_sets = NULL;
      g_autoptr (GPtrArray) entries = NULL;

      if (wg_table_get_program_dimension (table) == NULL)
        continue;
      entries = list_candidates (lookup, file, NULL);
      if (entries->len == 0)
        continue;
      constraint_sets = wg_table_list_line_constraints (table);
      for (guint j = 0; j < constraint_sets->len; j++)
        find_ptx (lookup, file, &g_array_index (constraint_sets, WgLineConstraints, j), entries);
    }
}

/* The size in @expected is from compile time; the line endings may have been converted since. */
static gboolean
is_same_version (const WgSourceFile *expected, const WgListing *listing, goffset size)
{
  guint64 difference = ABS ((gint64) expected->size - size);

  return listing->n_lines >= expected->last_line
         && (expected->size == 0 || difference == 0 || difference == listing->n_lines
             || difference == listing->n_lines - 1);
}

static void
find_source (SourceLookup *lookup, WgFile *referrer, const WgSourceFile *expected)
{
  g_autoptr (GPtrArray) entries = list_candidates (lookup, referrer, wg_value_to_text (expected->name));
  gboolean has_other_version = FALSE;

  for (guint i = 0; i < entries->len; i++)
    {
      const WgDirectoryEntry *entry = entries->pdata[i];
      g_autoptr (WgFile) source = wg_read_source_file (entry->location, NULL);
      int index = source != NULL ? find_file (lookup, entry->location) : -1;

      if (source == NULL)
        continue;
      has_other_version = !is_same_version (expected, source->listings->pdata[0], entry->size);
      if (has_other_version)
        continue;

      /* The derive step associates a source file with the referring file that has the same directory_id. */
      source->directory_id = referrer->directory_id;
      if (index >= 0
          && (((WgFile *) lookup->files->pdata[index])->format == NULL
              || ((WgFile *) lookup->files->pdata[index])->directory_id == referrer->directory_id))
        {
          wg_file_unref (lookup->files->pdata[index]);
          lookup->files->pdata[index] = g_steal_pointer (&source);
        }
      else
        add_file (lookup, g_steal_pointer (&source));
      return;
    }
  if (has_other_version)
    wg_notes_add (referrer->notes, 0, _ ("%s is ignored, because it was modified after compilation"),
                  wg_value_to_text (expected->name));
}

/* A profiler quotes only the lines that generated code. An @excerpt with only empty lines cannot identify a
 * file. */
static void
find_complete_source (SourceLookup *lookup, const WgFile *file, const WgListing *excerpt)
{
  g_autoptr (GPtrArray) entries = NULL;

  if (excerpt->kind != WG_LISTING_SOURCE || strlen (excerpt->text) == excerpt->n_lines)
    return;
  entries = list_candidates (lookup, file, excerpt->name);
  for (guint i = 0; i < entries->len; i++)
    {
      const WgDirectoryEntry *entry = entries->pdata[i];
      g_autoptr (WgFile) source = wg_read_source_file (entry->location, NULL);
      int index = source != NULL ? find_file (lookup, entry->location) : -1;

      if (source == NULL || !wg_listing_contains_excerpt (source->listings->pdata[0], excerpt))
        continue;
      if (index < 0)
        add_file (lookup, g_steal_pointer (&source));
      else if (((WgFile *) lookup->files->pdata[index])->format == NULL)
        {
          wg_file_unref (lookup->files->pdata[index]);
          lookup->files->pdata[index] = g_steal_pointer (&source);
        }
      return;
    }
}

static void
unref_candidate (gpointer file)
{
  if (file != NULL)
    wg_file_unref (file);
}

void
wg_add_associated_sources (GPtrArray *files, guint first, GCancellable *cancellable)
{
  g_autoptr (GHashTable) file_indices =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, NULL);
  g_autoptr (GHashTable) directories =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, free_directory_index);
  g_autoptr (GHashTable) candidates =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, unref_candidate);
  SourceLookup lookup = { files, file_indices, directories, candidates, cancellable };

  for (guint i = 0; i < files->len; i++)
    index_file (&lookup, i);
  /* A PTX file found here is appended to @files, so a later iteration looks up its sources. */
  for (guint i = first; i < files->len; i++)
    {
      WgFile *file = files->pdata[i];
      const WgListing *ptx = get_ptx (file);

      if (file->location == NULL)
        continue;
      find_ptx_files (&lookup, file);
      for (guint j = 0; file->tables->len > 0 && j < file->listings->len; j++)
        find_complete_source (&lookup, file, file->listings->pdata[j]);
      for (guint j = 0; j < file->missing_sources->len; j++)
        if (wg_is_source_file_name (
                wg_value_to_text (g_array_index (file->missing_sources, WgSourceFile, j).name)))
          find_source (&lookup, file, &g_array_index (file->missing_sources, WgSourceFile, j));
      for (guint j = 0; ptx != NULL && j < ptx->sources->len; j++)
        if (g_array_index (ptx->sources, WgSourceFile, j).last_line > 0)
          find_source (&lookup, file, &g_array_index (ptx->sources, WgSourceFile, j));
    }
}
