#include "model/study/study.h"

#include "model/gpu/dimension-registry.h"

WgStudy *
wg_study_ref (WgStudy *study)
{
  return g_atomic_rc_box_acquire (study);
}

static void
clear_study (gpointer data)
{
  WgStudy *study = data;

  g_ptr_array_unref (study->files);
  wg_settings_free (study->settings);
  g_ptr_array_unref (study->tables);
  g_array_unref (study->runs);
  g_array_unref (study->parameters);
  g_array_unref (study->listings);
  g_ptr_array_unref (study->metrics);
  g_array_unref (study->notes);
  g_hash_table_unref (study->metric_by_name);
  g_ptr_array_unref (study->file_of_table);
  g_hash_table_unref (study->directory_paths);
}

void
wg_study_unref (WgStudy *study)
{
  g_atomic_rc_box_release_full (study, clear_study);
}

const WgStudyMetric *
wg_study_find_metric (const WgStudy *study, const char *name)
{
  return g_hash_table_lookup (study->metric_by_name, name);
}

const WgRun *
wg_study_find_run (const WgStudy *study, WgValue name)
{
  for (guint i = 0; i < study->runs->len; i++)
    if (wg_study_get_run (study, i)->name == name)
      return wg_study_get_run (study, i);
  return NULL;
}

const WgNamedListing *
wg_study_find_listing (const WgStudy *study, WgValue name)
{
  for (guint i = 0; i < study->listings->len; i++)
    if (wg_study_get_listing (study, i)->name == name)
      return wg_study_get_listing (study, i);
  return NULL;
}

guint64
wg_study_count_records (const WgStudy *study, const WgTableSchema *schema)
{
  guint64 count = 0;

  for (guint i = 0; i < study->tables->len; i++)
    count += wg_study_get_table (study, i)->schema == schema ? wg_study_get_table (study, i)->n_records : 0;
  return count;
}

gboolean
wg_study_has_values (const WgStudy *study, WgTableFlags table_flags, const char *dimension)
{
  for (guint i = 0; i < study->tables->len; i++)
    if (wg_table_has_flag (wg_study_get_table (study, i), table_flags)
        && wg_table_has_values (wg_study_get_table (study, i), dimension))
      return TRUE;
  return FALSE;
}

gboolean
wg_study_has_multiple_values (const WgStudy *study, WgTableFlags table_flags, const char *name)
{
  WgValue first = WG_VALUE_MISSING;

  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);
      const WgDimension *dimension =
          wg_table_has_flag (table, table_flags) ? wg_table_find_dimension (table, name) : NULL;

      for (guint code = 0; dimension != NULL && code < dimension->key.n_codes; code++)
        if (first == WG_VALUE_MISSING)
          first = dimension->values[code];
        else if (dimension->values[code] != first && dimension->values[code] != WG_VALUE_MISSING)
          return TRUE;
    }
  return FALSE;
}

GPtrArray *
wg_study_list_dimensions (const WgStudy *study, WgTableFlags table_flags)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (const WgDimensionInfo *info = wg_standard_dimensions; info->name != NULL; info++)
    if (g_str_equal (info->name, WG_DIMENSION_RECORD) || wg_study_has_values (study, table_flags, info->name))
      g_ptr_array_add (names, (gpointer) wg_intern_text (info->name));

  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);

      for (guint j = 0; j < table->dimensions->len && wg_table_has_flag (table, table_flags); j++)
        {
          const char *name = wg_table_get_dimension (table, j)->name;

          if (!g_ptr_array_find (names, name, NULL) && wg_table_has_values (table, name))
            g_ptr_array_add (names, (gpointer) name);
        }
    }
  return names;
}

char *
wg_location_query_file_id (GFile *location)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (location, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info != NULL ? g_strdup (g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE)) : NULL;
}

gboolean
wg_location_is_same_file (GFile *a, GFile *b)
{
  g_autofree char *first = wg_location_query_file_id (a);
  g_autofree char *second = first != NULL ? wg_location_query_file_id (b) : NULL;

  return second != NULL && g_str_equal (first, second);
}

gboolean
wg_study_has_input_file (const WgStudy *study, GFile *target)
{
  for (guint i = 0; i < study->files->len; i++)
    {
      const WgFile *file = wg_study_get_file (study, i);

      if (file->location != NULL && file->format != NULL && wg_location_is_same_file (target, file->location))
        return TRUE;
    }
  return FALSE;
}

char *
wg_study_note_to_text (const WgStudyNote *note)
{
  if (note->file == NULL)
    return g_strdup (note->text);
  return note->line > 0 ? g_strdup_printf ("%s:%u: %s", note->file->name, note->line, note->text)
                        : g_strdup_printf ("%s: %s", note->file->name, note->text);
}
