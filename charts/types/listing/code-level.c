#include "charts/types/listing/code-level.h"

#include "model/gpu/dimension-registry.h"
#include "model/query/query.h"

const WgCodeLevel wg_source_level = { { WG_DIMENSION_SOURCE_FILE, WG_DIMENSION_SOURCE_LINE },
                                      { WG_DIMENSION_TEMPLATE } };
const WgCodeLevel wg_assembly_level = { { WG_DIMENSION_FILE, WG_DIMENSION_LINE },
                                        { WG_DIMENSION_OPCODE, WG_DIMENSION_REGISTER,
                                          WG_DIMENSION_REGISTER_TYPE, WG_DIMENSION_KERNEL } };

WgTableFlags
wg_code_level_get_table_flags (const WgCodeLevel *level, const WgStudy *study)
{
  return (wg_study_has_values (study, WG_COST_TABLES, level->dimensions[1]) ? WG_COST_TABLES : 0)
         | (wg_study_has_values (study, WG_FAULT_TABLES, level->dimensions[1]) ? WG_FAULT_TABLES : 0);
}

WgTuples *
wg_code_level_list_files (const WgCodeLevel *level, const WgStudy *study, WgTableFlags table_flags)
{
  WgTuples *files = wg_tuples_new (1);

  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);
      const WgDimension *file = wg_table_find_dimension (table, level->dimensions[0]);

      if (file == NULL || !wg_table_has_flag (table, table_flags))
        continue;
      for (guint code = 0; code < file->key.n_codes; code++)
        if (file->values[code] != WG_VALUE_MISSING
            && (code == 0 || file->values[code] != file->values[code - 1]))
          wg_tuples_add (files, &file->values[code]);
    }
  return files;
}

WgFileCounts
wg_code_level_count_files (const WgCodeLevel *level, const WgStudy *study, WgTableFlags table_flags,
                           const char *file_name)
{
  g_autoptr (WgTuples) files = wg_code_level_list_files (level, study, table_flags);
  WgFileCounts counts = { 0 };

  for (guint i = 0; i < files->length; i++)
    if (file_name == NULL || wg_tuples_get (files, i)[0] == wg_value_from_text (file_name))
      {
        gboolean has_listing = wg_find_listing (study, wg_tuples_get (files, i)[0]) != NULL;

        counts.n_with_listing += has_listing;
        counts.n_without_listing += !has_listing;
      }
  return counts;
}

gboolean
wg_files_have_overlap (const WgTuples *files, const WgTuples *other_files)
{
  for (guint i = 0; i < files->length; i++)
    if (wg_tuples_get (files, i)[0] != WG_VALUE_MISSING
        && wg_tuples_find (other_files, wg_tuples_get (files, i)) != WG_NOT_FOUND)
      return TRUE;
  return FALSE;
}

WgPredicate *
wg_code_level_select_line (const WgCodeLevel *level, const char *source, const WgValue *key)
{
  WgPredicate *predicate = wg_predicate_new (source, level->dimensions);

  wg_predicate_add_term (predicate, (WgCondition[]){ WG_EQUAL (key[0]), WG_EQUAL (key[1]) });
  return predicate;
}

gboolean
wg_code_level_is_line_selected (const WgCodeLevel *level, const WgPredicate *predicate, const WgValue *key)
{
  return predicate != NULL && g_strv_equal (predicate->dimensions, level->dimensions)
         && wg_predicate_matches (predicate, key);
}

const WgListing *
wg_find_listing (const WgStudy *study, WgValue file)
{
  const WgNamedListing *code = wg_study_find_listing (study, file);

  return code != NULL ? code->listing : NULL;
}

static void
add_attributes (WgLineAttributes *attributes, const WgCodeLevel *level, guint line_index,
                const WgValue *values, gboolean is_first)
{
  for (guint i = 0; level->attributes[i] != NULL; i++)
    {
      const char *label =
          values[i] != WG_VALUE_MISSING ? wg_value_get_label (level->attributes[i], values[i]) : NULL;

      attributes->labels[line_index][i] =
          is_first || attributes->labels[line_index][i] == label ? label : NULL;
      if (is_first && label != NULL)
        attributes->widths[i] = MAX (attributes->widths[i], (guint) g_utf8_strlen (label, -1));
    }
}

WgLineAttributes *
wg_line_attributes_query (const WgCodeLevel *level, const WgStudy *study)
{
  const char *group_by[2 + WG_MAX_LINE_ATTRIBUTES + 1] = { level->dimensions[0], level->dimensions[1] };
  WgLineAttributes *attributes = g_new0 (WgLineAttributes, 1);
  g_autoptr (WgResult) result = NULL;

  WgQuery query = { group_by };

  for (guint i = 0; level->attributes[i] != NULL; i++)
    {
      group_by[2 + i] = level->attributes[i];
      query.table_flags |=
          wg_study_has_values (study, WG_COST_TABLES, level->attributes[i]) ? WG_COST_TABLES : 0;
      query.table_flags |=
          wg_study_has_values (study, WG_FAULT_TABLES, level->attributes[i]) ? WG_FAULT_TABLES : 0;
    }
  attributes->keys = wg_tuples_new (2);
  if (query.table_flags == 0)
    return attributes;

  result = wg_query_run (&query, study);
  attributes->labels = g_malloc0_n (wg_result_get_row_count (result), sizeof *attributes->labels);
  for (guint i = 0; i < wg_result_get_row_count (result); i++)
    {
      guint n_existing_lines = attributes->keys->length;
      guint line_index = wg_tuples_add (attributes->keys, wg_result_get_group (result, i));

      add_attributes (attributes, level, line_index, wg_result_get_group (result, i) + 2,
                      line_index == n_existing_lines);
    }
  return attributes;
}

void
wg_line_attributes_free (WgLineAttributes *attributes)
{
  wg_tuples_free (attributes->keys);
  g_free (attributes->labels);
  g_free (attributes);
}
