#include "model/query/scope-tables.h"

#include "model/query/filter-bitmap.h"
#include "model/study/selection-source.h"

/* Tables that share a value of one of these describe the same program. */
static const char *const *const program_dimensions = WG_NAMES (
    WG_DIMENSION_RUN, WG_DIMENSION_TEMPLATE, WG_DIMENSION_FILE, WG_DIMENSION_SOURCE_FILE, WG_DIMENSION_APP);

GPtrArray *
wg_query_list_displayable_tables (const WgQuery *query, const WgStudy *study)
{
  g_autoptr (GPtrArray) tables = wg_query_list_tables (query, study);
  g_autoptr (GPtrArray) tables_with_files = g_ptr_array_new ();
  const char *dimension = query->group_by != NULL ? query->group_by[0] : NULL;

  if (dimension == NULL
      || !g_strv_contains (WG_NAMES (WG_DIMENSION_FILE, WG_DIMENSION_SOURCE_FILE), dimension))
    return g_steal_pointer (&tables);
  for (guint i = 0; i < tables->len; i++)
    if (wg_table_has_values (tables->pdata[i], dimension))
      g_ptr_array_add (tables_with_files, tables->pdata[i]);
  return g_ptr_array_ref (tables_with_files->len > 0 ? tables_with_files : tables);
}

static gboolean
is_in_selected_partitions (const WgTable *table, const WgSelection *selection, const WgStudy *study)
{
  for (guint i = 0; i < wg_selection_get_count (selection); i++)
    {
      const WgPredicate *predicate = wg_selection_get_predicate (selection, i);

      if (wg_predicate_is_partition_filter (predicate)
          && wg_predicate_applies_to_table (predicate, table, study)
          && !wg_predicate_can_match_table (predicate, table))
        return FALSE;
    }
  return table->n_records > 0;
}

GPtrArray *
wg_tables_apply_partition_filters (const GPtrArray *tables, const WgSelection *selection,
                                   const WgStudy *study)
{
  GPtrArray *selected_tables = g_ptr_array_new ();

  for (guint i = 0; i < tables->len; i++)
    if (is_in_selected_partitions (tables->pdata[i], selection, study))
      g_ptr_array_add (selected_tables, tables->pdata[i]);
  return selected_tables;
}

GPtrArray *
wg_selection_list_tables (const WgSelection *selection, const WgQuery *query, const WgStudy *study)
{
  g_autoptr (GPtrArray) tables = wg_query_list_displayable_tables (query, study);
  g_autoptr (GPtrArray) selected_tables = wg_tables_apply_partition_filters (tables, selection, study);

  return g_ptr_array_ref (selected_tables->len > 0 ? selected_tables : tables);
}

WgTuples *
wg_tables_list_values (const GPtrArray *tables, const char *dimension)
{
  WgTuples *values = wg_tuples_new (1);

  for (guint i = 0; i < tables->len; i++)
    {
      const WgDimension *column = wg_table_find_dimension (tables->pdata[i], dimension);

      for (guint code = 0; column != NULL && code < column->key.n_codes; code++)
        if (column->values[code] != WG_VALUE_MISSING
            && (code == 0 || column->values[code] != column->values[code - 1]))
          wg_tuples_add (values, &column->values[code]);
    }
  return values;
}

WgTableFlags
wg_tables_get_flags (const GPtrArray *tables)
{
  WgTableFlags table_flags = 0;

  for (guint i = 0; i < tables->len; i++)
    table_flags |= ((const WgTable *) tables->pdata[i])->schema->flags;
  return table_flags;
}

static gboolean
have_common_value (const GPtrArray *tables, const GPtrArray *other_tables, const char *dimension)
{
  g_autoptr (WgTuples) values = wg_tables_list_values (tables, dimension);
  g_autoptr (WgTuples) other_values = wg_tables_list_values (other_tables, dimension);

  for (guint i = 0; i < values->length; i++)
    if (wg_tuples_find (other_values, wg_tuples_get (values, i)) != WG_NOT_FOUND)
      return TRUE;
  return FALSE;
}

static GPtrArray *
list_matching_tables (const WgPredicate *predicate, const GPtrArray *tables, const WgStudy *study)
{
  GPtrArray *matching_tables = g_ptr_array_new ();

  for (guint i = 0; i < tables->len; i++)
    if (wg_predicate_applies_to_table (predicate, tables->pdata[i], study)
        && wg_predicate_can_match_table (predicate, tables->pdata[i]))
      g_ptr_array_add (matching_tables, tables->pdata[i]);
  return matching_tables;
}

gboolean
wg_predicate_selects_other_program (const WgPredicate *predicate, const GPtrArray *tables,
                                    const WgStudy *study)
{
  g_autoptr (GPtrArray) matching_tables = list_matching_tables (predicate, tables, study);
  g_autoptr (GPtrArray) other_tables = NULL;

  if (matching_tables->len > 0 || tables->len == 0)
    return FALSE;
  other_tables = list_matching_tables (predicate, study->tables, study);
  for (const char *const *dimension = program_dimensions; *dimension != NULL; dimension++)
    if (have_common_value (tables, other_tables, *dimension))
      return FALSE;
  return other_tables->len > 0;
}
