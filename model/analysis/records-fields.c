#include "model/analysis/records-fields.h"

#include <math.h>

#include "model/analysis/catalog.h"

static gboolean
has_numbers (const WgStudy *study, const WgTableSchema *schema, const WgRecordField *field)
{
  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);
      g_autoptr (WgFieldReader) reader =
          table->schema == schema ? wg_field_reader_new (study, table, field) : NULL;

      if (reader == NULL || (reader->values == NULL && reader->formula == NULL))
        continue;
      for (guint record = 0; record < table->n_records; record++)
        if (!isnan (wg_field_reader_get_number (reader, record)))
          return TRUE;
    }
  return FALSE;
}

static void
add_metric (GArray *fields, const WgStudy *study, const WgTableSchema *schema, const WgMetric *metric)
{
  WgRecordField field = { metric->name, metric };

  if (has_numbers (study, schema, &field))
    g_array_append_val (fields, field);
}

/* If @is_primary, adds the default metric and then the other visible metrics; otherwise adds the hidden
 * metrics. */
static void
add_metrics (GArray *fields, const WgStudy *study, const WgTableSchema *schema, const GArray *catalog,
             gboolean is_primary)
{
  const char *default_metric = wg_study_suggest_metric (study, schema->flags);

  if (is_primary && default_metric != NULL)
    add_metric (fields, study, schema, &wg_study_find_metric (study, default_metric)->metric);
  for (guint i = 0; i < catalog->len; i++)
    {
      const WgCatalogEntry *entry = wg_catalog_get_entry (catalog, i);

      if (entry->name != default_metric && (entry->hidden_reason == WG_HIDDEN_REASON_NONE) == is_primary)
        add_metric (fields, study, schema, entry->metric);
    }
}

/* Moves the dimension @name from @pending to @fields. */
static void
add_dimension (GArray *fields, GPtrArray *pending, const char *name)
{
  WgRecordField field = { wg_intern_text (name) };

  if (g_ptr_array_remove (pending, (gpointer) field.name))
    g_array_append_val (fields, field);
}

GArray *
wg_study_list_fields (const WgStudy *study, const WgTableSchema *schema)
{
  g_autoptr (GPtrArray) pending = wg_study_list_dimensions (study, schema->flags);
  g_autoptr (GArray) catalog = wg_study_list_metrics (study, schema->flags);
  GArray *fields = g_array_new (FALSE, FALSE, sizeof (WgRecordField));

  add_dimension (fields, pending, WG_DIMENSION_RECORD);
  for (const char *const *name = schema->leading_dimensions; *name != NULL; name++)
    if (wg_study_has_multiple_values (study, schema->flags, *name))
      add_dimension (fields, pending, *name);
  /* A numeric column of a user's table is listed once, as a metric, after the text columns. */
  while ((schema->flags & WG_TABLE_HAS_MEASUREMENTS) != 0 && pending->len > 0)
    if (wg_study_find_metric (study, pending->pdata[0]) != NULL)
      g_ptr_array_remove_index (pending, 0);
    else
      add_dimension (fields, pending, pending->pdata[0]);
  add_metrics (fields, study, schema, catalog, TRUE);
  while (pending->len > 0)
    add_dimension (fields, pending, pending->pdata[0]);
  add_metrics (fields, study, schema, catalog, FALSE);
  return fields;
}
