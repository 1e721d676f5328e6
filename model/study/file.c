#include "model/study/file.h"

#include "model/study/host-names.h"

static void
set_directory (WgFile *file, GFile *directory)
{
  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ());
  g_autofree char *uri = g_file_get_uri (directory);
  g_autofree char *name = g_file_get_basename (directory);

  file->directory_id = g_str_hash (uri);
  /* Omit the name of the home directory, which is the user name. */
  if (!g_file_equal (directory, home) && g_file_has_parent (directory, NULL))
    file->directory_name = wg_redact_host_in_directory_name (name, file->name);
}

WgFile *
wg_file_new (const char *name, GFile *location)
{
  WgFile *file = g_atomic_rc_box_new0 (WgFile);
  g_autoptr (GFile) directory = location != NULL ? g_file_get_parent (location) : NULL;

  /* The run names of a saved study derive from the stored file name, so that is not changed. */
  file->name = location != NULL ? wg_redact_host_in_file_name (name) : wg_intern_text (name);
  g_set_object (&file->location, location);
  if (directory != NULL)
    set_directory (file, directory);
  file->commands = g_ptr_array_new ();
  file->tables = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_table_unref);
  file->listings = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_listing_unref);
  file->notes = wg_notes_new ();
  file->advice = wg_advice_array_new ();
  file->missing_sources = g_array_new (FALSE, FALSE, sizeof (WgSourceFile));
  return file;
}

WgFile *
wg_file_ref (WgFile *file)
{
  return g_atomic_rc_box_acquire (file);
}

static void
clear_file (gpointer data)
{
  WgFile *file = data;

  g_clear_object (&file->location);
  g_ptr_array_unref (file->commands);
  g_ptr_array_unref (file->tables);
  g_ptr_array_unref (file->listings);
  g_array_unref (file->notes);
  g_array_unref (file->advice);
  g_array_unref (file->missing_sources);
  g_strfreev (file->column_overrides);
  g_clear_pointer (&file->original, wg_file_unref);
}

void
wg_file_unref (WgFile *file)
{
  g_atomic_rc_box_release_full (file, clear_file);
}

guint64
wg_file_count_records (const WgFile *file)
{
  guint64 count = 0;

  for (guint i = 0; i < file->tables->len; i++)
    count += ((const WgTable *) file->tables->pdata[i])->n_records;
  return count;
}

WgFile *
wg_files_skip_at (GPtrArray *files, guint index)
{
  g_autoptr (WgFile) file = files->pdata[index];
  WgFile *skipped_file = files->pdata[index] = wg_file_new (file->name, file->location);

  skipped_file->directory_id = file->directory_id;
  skipped_file->directory_name = file->directory_name;
  skipped_file->is_explicit = file->is_explicit;
  skipped_file->origin = file->origin;
  return skipped_file;
}

static void
clear_note (gpointer data)
{
  g_free (((WgNote *) data)->text);
}

GArray *
wg_notes_new (void)
{
  GArray *notes = g_array_new (FALSE, FALSE, sizeof (WgNote));

  g_array_set_clear_func (notes, clear_note);
  return notes;
}

void
wg_notes_add (GArray *notes, guint line, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;
  WgNote note;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  note = (WgNote){ line, g_utf8_make_valid (text, -1) };
  g_array_append_val (notes, note);
}
