#include "model/store/sql-suggestions.h"

#include <sqlite3.h>

#include "model/analysis/records-fields.h"

/* Quotes @name only if SQLite requires it. */
static char *
quote_identifier (const char *name)
{
  gboolean is_plain_identifier =
      name[strspn (name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")] == '\0' && !g_ascii_isdigit (name[0]);
  GString *text = g_string_new (name);

  if (!is_plain_identifier || sqlite3_keyword_check (name, (int) text->len))
    {
      g_string_replace (text, "\"", "\"\"", 0);
      g_string_append_c (g_string_prepend_c (text, '"'), '"');
    }
  return g_string_free (text, FALSE);
}

static gboolean
is_stored (const WgRecordField *field)
{
  return field->metric == NULL || field->metric->aggregation != WG_AGGREGATION_FORMULA;
}

GStrv
wg_sql_list_columns (const WgStudy *study, const WgTableSchema *schema)
{
  g_autoptr (GArray) fields = wg_study_list_fields (study, schema);
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < fields->len; i++)
    if (is_stored (wg_record_fields_get_at (fields, i)))
      g_ptr_array_add (names, quote_identifier (wg_record_fields_get_at (fields, i)->name));
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

/* Returns a GROUP BY list: each of @partitions that varies, then the first of @candidates that varies, or
 * "run" if none does. */
static char *
build_group_by_list (const WgStudy *study, const WgTableSchema *schema, const char *const *partitions,
                     const char *const *candidates)
{
  GString *groups = g_string_new (NULL);

  for (; *partitions != NULL; partitions++)
    if (wg_study_has_multiple_values (study, schema->flags, *partitions))
      {
        g_autofree char *name = quote_identifier (*partitions);

        g_string_append_printf (groups, "%s, ", name);
      }
  while (*candidates != NULL && !wg_study_has_multiple_values (study, schema->flags, *candidates))
    candidates++;
  return g_string_free (g_string_append (groups, *candidates != NULL ? *candidates : WG_DIMENSION_RUN),
                        FALSE);
}

static char *
suggest_campaign_statement (const WgStudy *study)
{
  g_autofree char *groups = build_group_by_list (
      study, &wg_injections_schema, WG_NAMES (WG_DIMENSION_MODEL, WG_DIMENSION_GROUP),
      WG_NAMES (WG_DIMENSION_OPCODE, WG_DIMENSION_KERNEL, WG_DIMENSION_APP, WG_DIMENSION_BIT));

  return g_strdup_printf (
      "SELECT %s,\n  100 * sum(injections * (class = 'sdc'))\n    / sum(injections) AS sdc_percent,\n  sum(injections) AS n\n"
      "FROM injections\nWHERE class IN ('masked', 'sdc', 'due')\nGROUP BY %s\nORDER BY sdc_percent DESC",
      groups, groups);
}

/* Uses max(), which is valid for every aggregation and for several replay passes. */
static char *
suggest_measurement_statement (const WgStudy *study, const WgTableSchema *schema)
{
  g_autoptr (GArray) fields = wg_study_list_fields (study, schema);
  g_autofree char *groups = build_group_by_list (study, schema, WG_NAMES (WG_DIMENSION_RUN),
                                                 (schema->flags & WG_TABLE_HAS_LINES) != 0
                                                     ? WG_NAMES (WG_DIMENSION_LINE, WG_DIMENSION_SOURCE_LINE)
                                                     : WG_NAMES (WG_DIMENSION_KERNEL));

  for (guint i = 0; i < fields->len; i++)
    if (wg_record_fields_get_at (fields, i)->metric != NULL
        && is_stored (wg_record_fields_get_at (fields, i)))
      {
        g_autofree char *metric = quote_identifier (wg_record_fields_get_at (fields, i)->name);

        return g_strdup_printf (
            "SELECT %s,\n  max(%s) AS highest\nFROM %s\nGROUP BY %s\nORDER BY highest DESC\nLIMIT 20", groups,
            metric, schema->name, groups);
      }
  return g_strdup_printf ("SELECT * FROM %s LIMIT 100", schema->name);
}

char *
wg_sql_suggest_statement (const WgStudy *study)
{
  if (wg_study_has_values (study, WG_TABLE_HAS_OUTCOMES, WG_DIMENSION_CLASS))
    return suggest_campaign_statement (study);
  for (const WgTableSchema *const *schema = wg_table_schemas; *schema != NULL; schema++)
    if (((*schema)->flags & WG_TABLE_HAS_OUTCOMES) == 0 && wg_study_count_records (study, *schema) > 0)
      return suggest_measurement_statement (study, *schema);
  return suggest_measurement_statement (study, &wg_samples_schema);
}
