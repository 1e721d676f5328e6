#include "model/query/partitions.h"

#include <glib/gi18n.h>

#include "model/base/number-format.h"
#include "model/gpu/dimension-registry.h"
#include "model/query/scan.h"

/* Returns TRUE if the records selected by @where, in those @tables that match @table_flags, have more than
 * one value of @dimension. */
static gboolean
has_multiple_values (const GPtrArray *tables, WgTableFlags table_flags, const WgSelection *where,
                     const char *dimension, gboolean include_missing)
{
  g_autoptr (WgTuples) dictionary_values = wg_tuples_new (1);
  g_autoptr (WgTuples) selected_values = wg_tuples_new (1);
  WgValue missing = WG_VALUE_MISSING;

  /* The first iteration reads only the dictionaries, which is usually sufficient. */
  for (WgTuples *values = dictionary_values; values != NULL;
       values = values == dictionary_values ? selected_values : NULL)
    {
      for (guint i = 0; i < tables->len; i++)
        {
          const WgTable *table = tables->pdata[i];
          const WgDimension *column = wg_table_find_dimension (table, dimension);

          if (!wg_table_has_flag (table, table_flags))
            continue;
          if (values == selected_values)
            wg_scan_free (wg_scan_table (table, WG_NAMES (dimension), where, 0, selected_values));
          else
            for (guint code = 0; code < (column != NULL ? column->key.n_codes : 1); code++)
              wg_tuples_add (dictionary_values, column != NULL ? &column->values[code] : &missing);
        }
      if (values->length - (!include_missing && wg_tuples_find (values, &missing) != WG_NOT_FOUND) < 2)
        return FALSE;
    }
  return TRUE;
}

/* Returns TRUE if @name has one value in each table, as a parameter of a run has. */
static gboolean
is_constant_per_table (const GPtrArray *tables, const char *name)
{
  for (guint i = 0; i < tables->len; i++)
    {
      const WgDimension *dimension = wg_table_find_dimension (tables->pdata[i], name);

      if (dimension != NULL && dimension->key.n_codes > 1)
        return FALSE;
    }
  return TRUE;
}

/* Returns TRUE if @name is a column of a campaign file from which the condition may be derived. */
static gboolean
is_custom_campaign_column (const GPtrArray *tables, const char *name)
{
  if (wg_is_standard_dimension (name) && !g_str_equal (name, WG_DIMENSION_VARIANT))
    return FALSE;
  for (guint i = 0; i < tables->len; i++)
    {
      const WgDimension *dimension = wg_table_find_dimension (tables->pdata[i], name);

      if (dimension != NULL && !dimension->is_derived
          && wg_table_has_flag (tables->pdata[i], WG_TABLE_HAS_OUTCOMES))
        return TRUE;
    }
  return FALSE;
}

/* Returns TRUE if grouping by @name can replace grouping by @partition. Kernels or files that happen to
 * differ between runs do not identify those runs, and the name of a run does not state its device or fault
 * model. */
static gboolean
can_determine (const GPtrArray *tables, const char *name, const char *partition)
{
  if (g_str_equal (partition, WG_DIMENSION_REGISTER_TYPE))
    return !g_strv_contains (WG_NAMES (WG_DIMENSION_BIT, WG_DIMENSION_FIELD), name);
  if (g_str_equal (partition, WG_DIMENSION_CONDITION)
      && (g_strv_contains (WG_NAMES (WG_DIMENSION_RUN, WG_DIMENSION_APP), name)
          || is_custom_campaign_column (tables, name)))
    return TRUE;
  return (!wg_is_standard_dimension (name)
          || g_strv_contains (WG_NAMES (WG_DIMENSION_APP, WG_DIMENSION_VARIANT), name))
         && is_constant_per_table (tables, name);
}

static void
add_determinants (GPtrArray *determinants, const char *const *names, const GPtrArray *tables,
                  const char *partition)
{
  for (; names != NULL && *names != NULL && determinants->len < WG_MAX_QUERY_DIMENSIONS; names++)
    if (can_determine (tables, *names, partition))
      g_ptr_array_add (determinants, (gpointer) *names);
}

/* Returns TRUE if selected records with equal values of the grouped and the @pooled dimensions have one value
 * of @partition. */
static gboolean
is_determined (const WgQuery *query, const char *const *pooled, const GPtrArray *tables,
               WgTableFlags table_flags, const char *partition)
{
  g_autoptr (GPtrArray) dimensions = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (WgTuples) groups = NULL;
  g_autoptr (WgTuples) keys = NULL;

  add_determinants (dimensions, query->group_by, tables, partition);
  add_determinants (dimensions, pooled, tables, partition);
  if (dimensions->len == 0)
    return FALSE;
  keys = wg_tuples_new (dimensions->len);
  g_ptr_array_add (dimensions, (gpointer) partition);
  groups = wg_tuples_new (dimensions->len);
  for (guint i = 0; i < tables->len; i++)
    if (wg_table_has_flag (tables->pdata[i], table_flags))
      wg_scan_free (
          wg_scan_table (tables->pdata[i], (const char *const *) dimensions->pdata, query->where, 0, groups));
  for (guint i = 0; i < groups->length; i++)
    wg_tuples_add (keys, wg_tuples_get (groups, i));
  return keys->length == groups->length;
}

static gboolean
contains_name (const char *const *names, const char *name)
{
  return names != NULL && g_strv_contains (names, name);
}

static gboolean
uses_dimension (const WgQuery *query, const char *name)
{
  for (guint i = 0; i < wg_selection_get_count (query->where); i++)
    if (wg_predicate_constrains_dimension (wg_selection_get_predicate (query->where, i), name))
      return TRUE;
  return contains_name (query->group_by, name);
}

/* @pooled may be NULL. */
static GPtrArray *
list_partitions (const WgQuery *query, const WgStudy *study, const char *const *pooled)
{
  g_autoptr (GPtrArray) tables = wg_query_list_tables (query, study);
  GPtrArray *partitions = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  gboolean uses_bits = uses_dimension (query, WG_DIMENSION_BIT) || uses_dimension (query, WG_DIMENSION_FIELD);
  gboolean needs_register_type = FALSE;

  for (const WgDimensionInfo *info = wg_standard_dimensions; info->name != NULL; info++)
    {
      /* A bit position has a different meaning in each number format. */
      gboolean is_number_format = uses_bits && g_str_equal (info->name, WG_DIMENSION_REGISTER_TYPE);
      gboolean is_campaign_partition = info->is_campaign_partition || is_number_format;
      WgTableFlags table_flags =
          is_campaign_partition ? WG_TABLE_HAS_OUTCOMES : WG_TABLE_ANY & ~WG_TABLE_HAS_OUTCOMES;

      if ((!info->is_partition && !is_number_format) || contains_name (query->group_by, info->name)
          || contains_name (pooled, info->name)
          || !has_multiple_values (tables, table_flags, query->where, info->name, is_campaign_partition)
          || is_determined (query, pooled, tables, table_flags, info->name))
        continue;
      if (is_number_format)
        needs_register_type = TRUE;
      else
        g_ptr_array_add (partitions, (gpointer) info->name);
    }
  /* It is last, so that charts choose a default number format within the default fault model. */
  if (needs_register_type)
    g_ptr_array_add (partitions, (gpointer) WG_DIMENSION_REGISTER_TYPE);
  return partitions;
}

GPtrArray *
wg_query_list_required_partitions (const WgQuery *query, const WgStudy *study)
{
  g_auto (GStrv) pooled = wg_settings_list_pooled_dimensions (study->settings);

  return list_partitions (query, study, (const char *const *) pooled);
}

GPtrArray *
wg_query_list_pooled_partitions (const WgQuery *query, const WgStudy *study)
{
  g_autoptr (GPtrArray) required = NULL;
  GPtrArray *partitions;

  if (wg_settings_get (study->settings, WG_SETTING_STUDY, WG_SETTING_POOL) == NULL)
    return g_ptr_array_new_null_terminated (1, NULL, TRUE);
  partitions = list_partitions (query, study, NULL);
  required = wg_query_list_required_partitions (query, study);
  for (guint i = 0; i < required->len; i++)
    g_ptr_array_remove (partitions, required->pdata[i]);
  return partitions;
}

gboolean
wg_study_pools_partition (const WgStudy *study, const char *partition)
{
  g_autoptr (GPtrArray) partitions = wg_query_list_pooled_partitions (&(WgQuery){ 0 }, study);

  return g_strv_contains ((const char *const *) partitions->pdata, partition);
}

double
wg_study_count_injections (const WgStudy *study, const WgSelection *where)
{
  g_autoptr (WgResult) result =
      wg_query_run (&(WgQuery){ NULL, WG_NAMES (WG_METRIC_INJECTIONS), where }, study);

  return wg_result_get_value (result, 0, 0);
}

char *
wg_study_format_injection_count (const WgStudy *study, double count)
{
  g_autofree char *count_text = wg_format_fixed (count, 0);
  g_autofree char *total_text = NULL;
  double total = 0;
  gulong plural_count;

  for (guint i = 0; i < study->runs->len; i++)
    total += wg_run_is_campaign (wg_study_get_run (study, i)) ? wg_study_get_run (study, i)->size : 0;
  total_text = wg_format_fixed (total, 0);
  plural_count = (gulong) MIN (total, G_MAXINT);
  if (g_str_equal (count_text, total_text))
    return g_strdup_printf (ngettext ("%s injection", "%s injections", plural_count), total_text);
  return g_strdup_printf (ngettext ("%1$s of %2$s injection", "%1$s of %2$s injections", plural_count),
                          count_text, total_text);
}

char *
wg_format_pooled_label (const char *partition)
{
  /* Translators: "fault model: pooled". */
  return g_strdup_printf (_ ("%s: pooled"), wg_dimension_get_label (partition));
}
