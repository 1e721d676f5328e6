#include "model/store/merge.h"

#include <glib/gi18n.h>

#include "model/data/tuples.h"
#include "model/store/compare.h"
#include "model/study/host-names.h"

typedef struct
{
  GPtrArray *files;
  guint first_new_index;
  int *duplicate_indexes; /* for each file: the index of a loaded file that is another version of it, or -1 */
  WgTuples *names;        /* the distinct names and directory names of the loaded files */
  GArray *last_indexes;   /* for each of @names: the index of the last loaded file that has it */
  int *previous_indexes;  /* for each loaded file: the index of the previous one with the same names, or -1 */
} MergeContext;

#define get_file(context, i) ((WgFile *) g_ptr_array_index ((context)->files, i))

/* @a and @b have the same name key. */
static gboolean
has_ambiguous_name (const WgFile *a, const WgFile *b)
{
  return a->location == NULL || b->location == NULL;
}

/* A saved study can have the host name where a file that is read now has its alias. */
#define get_name_key(file)                                                                                   \
  ((WgValue[]){ (gintptr) wg_redact_host_in_file_name ((file)->name),                                        \
                (gintptr) wg_redact_host_in_directory_name ((file)->directory_name, (file)->name) })

static void
index_loaded_files (MergeContext *context)
{
  for (int i = 0; i < (int) context->first_new_index; i++)
    {
      guint name_index = wg_tuples_add (context->names, get_name_key (get_file (context, i)));

      if (name_index == context->last_indexes->len)
        g_array_append_vals (context->last_indexes, &(int){ -1 }, 1);
      context->previous_indexes[i] = g_array_index (context->last_indexes, int, name_index);
      g_array_index (context->last_indexes, int, name_index) = i;
    }
}

/* Returns the index of the last loaded file with the name and directory name of @file, or -1. */
static int
find_last_with_name (const MergeContext *context, const WgFile *file)
{
  guint name_index = wg_tuples_find (context->names, get_name_key (file));

  return name_index != WG_NOT_FOUND ? g_array_index (context->last_indexes, int, name_index) : -1;
}

static gboolean
is_same_or_grown (const WgFile *a, const WgFile *b)
{
  guint64 count = wg_file_count_records (a), other_count = wg_file_count_records (b);

  return count == other_count  ? wg_file_has_same_data (a, b)
         : count < other_count ? wg_file_is_prefix_of (a, b)
                               : wg_file_is_prefix_of (b, a);
}

/* Prefers a file of the same directory: the points of an experiment can have equal names and records. */
static int
find_duplicate (const MergeContext *context, const WgFile *file)
{
  for (int is_moved = FALSE; is_moved <= TRUE; is_moved++)
    for (int i = find_last_with_name (context, file); i >= 0; i = context->previous_indexes[i])
      if ((get_file (context, i)->directory_id != file->directory_id) == is_moved
          && has_ambiguous_name (get_file (context, i), file)
          && is_same_or_grown (get_file (context, i), file))
        return i;
  return -1;
}

/* Returns TRUE if @file has the directory and name of a loaded file. These identify a run, so the records of
 * both would be combined. */
static gboolean
has_run_conflict (const MergeContext *context, const WgFile *file)
{
  for (int i = find_last_with_name (context, file); i >= 0 && file->format != NULL;
       i = context->previous_indexes[i])
    if (has_ambiguous_name (get_file (context, i), file)
        && get_file (context, i)->directory_id == file->directory_id && get_file (context, i)->format != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
has_new_file_in_directory (const MergeContext *context, guint32 directory)
{
  for (guint i = context->first_new_index; i < context->files->len; i++)
    if (get_file (context, i)->directory_id == directory)
      return TRUE;
  return FALSE;
}

/* A run key starts with the directory ID: see WgRun. */
static const char *
remap_run_key (const char *text, guint32 old_id, guint32 new_id)
{
  g_autofree char *old_prefix = g_strdup_printf (WG_RUN_KEY_PREFIX_FORMAT, old_id);
  const char *suffix = g_str_has_prefix (text, old_prefix) ? text + strlen (old_prefix) : NULL;
  g_autofree char *new_key = suffix != NULL && (*suffix == '\0' || *suffix == '/')
                                 ? g_strdup_printf (WG_RUN_KEY_PREFIX_FORMAT "%s", new_id, suffix)
                                 : NULL;

  return new_key != NULL ? wg_intern_text (new_key) : text;
}

static void
reassign_directory_id (MergeContext *context, guint32 old_id, WgSettings *settings)
{
  guint32 new_id = old_id;

  while (has_new_file_in_directory (context, new_id))
    new_id++;
  for (guint i = context->first_new_index; i < context->files->len; i++)
    if (get_file (context, i)->directory_id == old_id)
      {
        get_file (context, i)->directory_id = new_id;
        /* Listings are matched within a directory, so retain this one. A duplicate listing adds no
         * records. */
        if (get_file (context, i)->tables->len == 0 && get_file (context, i)->listings->len > 0)
          context->duplicate_indexes[i] = -1;
      }
  for (guint i = 0; settings != NULL && i < settings->len; i++)
    {
      WgSetting *setting = wg_settings_get_at (settings, i);

      setting->name = remap_run_key (setting->name, old_id, new_id);
      setting->value = remap_run_key (setting->value, old_id, new_id);
    }
}

/* Of two versions, the one with more records is retained. Of two duplicates, the one with a location is
 * retained: it can be reloaded, and must not be overwritten. */
static void
remove_duplicates (MergeContext *context)
{
  guint n_retained = context->first_new_index;

  for (guint i = context->first_new_index; i < context->files->len; i++)
    {
      WgFile *file = get_file (context, i);
      int duplicate_index = context->duplicate_indexes[i];
      guint64 count = wg_file_count_records (file);
      guint64 loaded_count =
          duplicate_index >= 0 ? wg_file_count_records (get_file (context, duplicate_index)) : 0;
      guint target_index;

      if (duplicate_index < 0)
        target_index = n_retained++;
      else if (count > loaded_count || (count == loaded_count && file->location != NULL))
        {
          target_index = duplicate_index;
          file->directory_id = get_file (context, duplicate_index)->directory_id;
          if (count > loaded_count)
            wg_notes_add (file->notes, 0, _ ("This file replaces an older version that has fewer records"));
        }
      else
        continue;
      context->files->pdata[i] = get_file (context, target_index);
      context->files->pdata[target_index] = file;
    }
  g_ptr_array_set_size (context->files, n_retained);
}

void
wg_merge_files (GPtrArray *files, guint first_new_index, WgSettings *settings)
{
  g_autofree int *duplicate_indexes = g_new0 (int, files->len);
  g_autofree int *previous_indexes = g_new0 (int, first_new_index);
  g_autoptr (WgTuples) names = wg_tuples_new (2);
  g_autoptr (GArray) last_indexes = g_array_new (FALSE, FALSE, sizeof (int));
  MergeContext context = { files, first_new_index, duplicate_indexes, names, last_indexes, previous_indexes };

  index_loaded_files (&context);
  for (guint i = first_new_index; i < files->len; i++)
    duplicate_indexes[i] = find_duplicate (&context, files->pdata[i]);
  for (guint i = first_new_index; i < files->len; i++)
    while (duplicate_indexes[i] < 0 && has_run_conflict (&context, files->pdata[i]))
      reassign_directory_id (&context, get_file (&context, i)->directory_id, settings);
  remove_duplicates (&context);
}

void
wg_merge_settings (WgSettings *settings, const WgSettings *added)
{
  g_autoptr (WgSettings) original = wg_settings_copy (settings);

  for (guint i = 0; i < added->len; i++)
    if (wg_settings_get (original, wg_settings_get_at (added, i)->section,
                         wg_settings_get_at (added, i)->name)
        == NULL)
      g_array_append_vals (settings, wg_settings_get_at (added, i), 1);
}
