#include "model/store/storage-layout.h"

#include "model/store/header.h"

typedef struct
{
  WgStorageLayout *layout;
  WgPartition *partition;
  GArray *locations;
  GPtrArray *dimensions; /* one for each of the leading elements of @locations */
  GHashTable *field_by_numbers;
} LayoutBuilder;

#define get_location(builder, i) (&g_array_index ((builder)->locations, WgColumnLocation, i))
#define get_dimension(builder, i) ((const WgDimension *) g_ptr_array_index ((builder)->dimensions, i))

GPtrArray *
wg_quote_column_names (const GPtrArray *names, const char *reserved_name)
{
  g_autoptr (GHashTable) used_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *columns = g_ptr_array_new_with_free_func (g_free);

  if (reserved_name != NULL)
    g_hash_table_add (used_names, g_strdup (reserved_name));
  for (guint i = 0; i < names->len; i++)
    {
      GString *column = g_string_new (names->pdata[i]);

      for (guint number = 2; !g_hash_table_add (used_names, g_ascii_strdown (column->str, -1)); number++)
        g_string_printf (column, "%s (%u)", (const char *) names->pdata[i], number);
      g_string_replace (column, "\"", "\"\"", 0);
      g_string_append_c (g_string_prepend_c (column, '"'), '"');
      g_ptr_array_add (columns, g_string_free (column, FALSE));
    }
  return columns;
}

static WgLabelTable *
find_or_add_label_table (WgStorageLayout *layout, const GPtrArray *names)
{
  g_autoptr (GBytes) signature = g_bytes_new (names->pdata, names->len * sizeof (char *));
  WgLabelTable *label_table = g_hash_table_lookup (layout->label_table_by_signature, signature);

  if (label_table == NULL)
    {
      label_table = g_new (WgLabelTable, 1);
      *label_table = (WgLabelTable){ layout->label_tables->len + 1, wg_quote_column_names (names, "id"),
                                     wg_tuples_new (names->len) };
      g_ptr_array_add (layout->label_tables, label_table);
      g_hash_table_insert (layout->label_table_by_signature, g_steal_pointer (&signature), label_table);
    }
  return label_table;
}

static gboolean
has_only_integers (const WgDimension *dimension)
{
  for (guint code = 0; code < dimension->key.n_codes; code++)
    if (dimension->values[code] != WG_VALUE_MISSING && !wg_value_is_integer (dimension->values[code]))
      return FALSE;
  return TRUE;
}

/* @members are the indexes of the dimensions that share a key. Returns the label row id for each code. */
static WgValue *
add_label_rows (LayoutBuilder *builder, const GArray *members, guint n_codes)
{
  const guint *member = (const guint *) members->data;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree WgValue *row = g_new (WgValue, members->len);
  WgValue *ids = g_new0 (WgValue, n_codes);
  WgLabelTable *label_table;

  for (guint i = 0; i < members->len; i++)
    g_ptr_array_add (names, (gpointer) get_dimension (builder, member[i])->name);
  label_table = find_or_add_label_table (builder->layout, names);
  for (guint i = 0; i < members->len; i++)
    {
      get_location (builder, member[i])->label_table = label_table;
      get_location (builder, member[i])->label_field = i + 1;
    }

  for (guint code = 0; code < n_codes; code++)
    {
      for (guint i = 0; i < members->len; i++)
        row[i] = get_dimension (builder, member[i])->values[code];
      ids[code] = wg_value_from_integer (wg_tuples_add (label_table->rows, row) + 1);
    }
  return ids;
}

static void
lay_out_key (LayoutBuilder *builder, const GArray *members)
{
  const WgDimension *first = get_dimension (builder, g_array_index (members, guint, 0));
  WgStoredColumn field = { first->name, .key = first->key };

  if (first->key.codes == NULL && builder->partition->constants_id == 0)
    {
      g_autofree WgValue *ids = add_label_rows (builder, members, 1);

      builder->partition->constants_id = wg_value_to_integer (ids[0]);
      return;
    }
  if (members->len == 1 && has_only_integers (first))
    field.values = g_memdup2 (first->values, first->key.n_codes * sizeof (WgValue));
  else
    {
      g_autofree char *name = g_strconcat (first->name, "_id", NULL);

      field.name = wg_intern_text (name);
      field.values = add_label_rows (builder, members, first->key.n_codes);
    }
  g_array_append_val (builder->partition->fields, field);
  for (guint i = 0; i < members->len; i++)
    get_location (builder, g_array_index (members, guint, i))->field = builder->partition->fields->len;
}

static void
lay_out_keys (LayoutBuilder *builder)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) members_by_codes = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < builder->dimensions->len; i++)
    {
      gpointer codes = (gpointer) get_dimension (builder, i)->key.codes;
      GArray *members = g_hash_table_lookup (members_by_codes, codes);

      if (members == NULL || members->len == WG_FIELDS_PER_COLUMN_GROUP)
        {
          members = g_array_new (FALSE, FALSE, sizeof (guint));
          g_ptr_array_add (keys, members);
          g_hash_table_insert (members_by_codes, codes, members);
        }
      g_array_append_val (members, i);
    }
  for (guint i = 0; i < keys->len; i++)
    lay_out_key (builder, keys->pdata[i]);
}

static void
add_dimension (LayoutBuilder *builder, const WgDimension *dimension, gboolean is_from_file)
{
  WgColumnLocation location = { { dimension->name },
                                .is_from_file = is_from_file,
                                .is_in_views = !is_from_file };

  g_array_append_val (builder->locations, location);
  g_ptr_array_add (builder->dimensions, (gpointer) dimension);
}

/* Derivation appends to a copy of @file_table, so an unchanged dimension has the same index in
 * @derived_table. */
static void
lay_out_dimensions (LayoutBuilder *builder, const WgTable *file_table, const WgTable *derived_table)
{
  for (guint i = 0; i < file_table->dimensions->len; i++)
    add_dimension (builder, wg_table_get_dimension (file_table, i), TRUE);
  for (guint i = 0; i < derived_table->dimensions->len; i++)
    if (i < file_table->dimensions->len
        && wg_table_get_dimension (file_table, i)->values == wg_table_get_dimension (derived_table, i)->values
        && wg_table_get_dimension (file_table, i)->name == wg_table_get_dimension (derived_table, i)->name)
      get_location (builder, i)->is_in_views = TRUE;
    else
      add_dimension (builder, wg_table_get_dimension (derived_table, i), FALSE);
  lay_out_keys (builder);
}

static guint
lay_out_numbers (LayoutBuilder *builder, const double *numbers, const char *name, const char *suffix)
{
  guint field = GPOINTER_TO_UINT (g_hash_table_lookup (builder->field_by_numbers, numbers));

  if (field == 0 && numbers != NULL)
    {
      g_autofree char *full_name = g_strconcat (name, suffix, NULL);

      field = g_array_append_vals (builder->partition->fields,
                                   &(WgStoredColumn){ wg_intern_text (full_name), numbers }, 1)
                  ->len;
      g_hash_table_insert (builder->field_by_numbers, (gpointer) numbers, GUINT_TO_POINTER (field));
    }
  return field;
}

/* Derivation may rename a metric, so each metric has two locations, which share their fields. */
static void
lay_out_metrics (LayoutBuilder *builder, const WgTable *table, gboolean is_from_file)
{
  for (guint i = 0; i < table->columns->len; i++)
    {
      const WgColumn *column = wg_table_get_column (table, i);
      WgColumnLocation location = { column->metric, .is_metric = TRUE, .is_from_file = is_from_file,
                                    .is_in_views = !is_from_file && column->values != NULL };

      location.field = lay_out_numbers (builder, column->values, column->metric.name, "");
      location.low_field = lay_out_numbers (builder, column->minima, column->metric.name, " (min)");
      location.high_field = lay_out_numbers (builder, column->maxima, column->metric.name, " (max)");
      g_array_append_val (builder->locations, location);
    }
}

/* The strings are interned, so their addresses identify them. */
static GBytes *
build_schema_signature (const WgTableSchema *table_schema, const GArray *locations)
{
  GByteArray *signature =
      g_byte_array_append (g_byte_array_new (), (const guint8 *) &table_schema, sizeof (gpointer));

  for (guint i = 0; i < locations->len; i++)
    {
      const WgColumnLocation *location = &g_array_index (locations, WgColumnLocation, i);
      const WgMetric *metric = &location->metric;
      const void *pointers[] = { metric->name,         metric->alias,   metric->unit,
                                 metric->description,  metric->formula, metric->denominator,
                                 location->label_table };
      guint numbers[] = { metric->aggregation,    metric->has_binary_prefixes,
                          location->is_from_file, location->is_in_views,
                          location->field,        location->low_field,
                          location->high_field,   location->label_field };

      g_byte_array_append (signature, (const guint8 *) pointers, sizeof pointers);
      g_byte_array_append (signature, (const guint8 *) numbers, sizeof numbers);
    }
  return g_byte_array_free_to_bytes (signature);
}

static WgRecordSchema *
find_or_add_schema (WgStorageLayout *layout, const WgPartition *partition, GArray *locations)
{
  g_autoptr (GBytes) signature = build_schema_signature (partition->table->schema, locations);
  WgRecordSchema *schema = g_hash_table_lookup (layout->schema_by_signature, signature);

  if (schema == NULL)
    {
      g_autoptr (GPtrArray) names = g_ptr_array_new ();

      for (guint i = 0; i < partition->fields->len; i++)
        g_ptr_array_add (names, (gpointer) g_array_index (partition->fields, WgStoredColumn, i).name);
      schema = g_new (WgRecordSchema, 1);
      *schema = (WgRecordSchema){ layout->schemas->len + 1, partition->table->schema, g_array_ref (locations),
                                  wg_quote_column_names (names, "id") };
      g_ptr_array_add (layout->schemas, schema);
      g_hash_table_insert (layout->schema_by_signature, g_steal_pointer (&signature), schema);
    }
  return schema;
}

static void
clear_stored_column (gpointer field)
{
  g_free (((WgStoredColumn *) field)->values);
}

static void
add_partition (WgStorageLayout *layout, guint file_number, const WgTable *file_table,
               const WgTable *derived_table)
{
  g_autoptr (GArray) locations = g_array_new (FALSE, FALSE, sizeof (WgColumnLocation));
  g_autoptr (GPtrArray) dimensions = g_ptr_array_new ();
  g_autoptr (GHashTable) field_by_numbers = g_hash_table_new (NULL, NULL);
  WgPartition partition = { file_number, derived_table,
                            .fields = g_array_new (FALSE, FALSE, sizeof (WgStoredColumn)) };
  LayoutBuilder builder = { layout, &partition, locations, dimensions, field_by_numbers };
  WgRecordSchema *schema;

  g_array_set_clear_func (partition.fields, clear_stored_column);
  lay_out_dimensions (&builder, file_table, derived_table);
  lay_out_metrics (&builder, file_table, TRUE);
  lay_out_metrics (&builder, derived_table, FALSE);

  partition.schema = schema = find_or_add_schema (layout, &partition, locations);
  partition.first_row = schema->n_rows + 1;
  schema->n_rows += derived_table->n_records;
  g_array_append_val (layout->partitions, partition);
}

static void
clear_partition (gpointer partition)
{
  g_array_unref (((WgPartition *) partition)->fields);
}

static void
free_schema (gpointer data)
{
  WgRecordSchema *schema = data;

  g_array_unref (schema->locations);
  g_ptr_array_unref (schema->columns);
  g_free (schema);
}

static void
free_label_table (gpointer data)
{
  WgLabelTable *label_table = data;

  g_ptr_array_unref (label_table->columns);
  wg_tuples_free (label_table->rows);
  g_free (label_table);
}

WgStorageLayout *
wg_storage_layout_new (const WgStudy *study)
{
  WgStorageLayout *layout = g_new (WgStorageLayout, 1);

  layout->partitions = g_array_new (FALSE, FALSE, sizeof (WgPartition));
  g_array_set_clear_func (layout->partitions, clear_partition);
  layout->schemas = g_ptr_array_new_with_free_func (free_schema);
  layout->label_tables = g_ptr_array_new_with_free_func (free_label_table);
  layout->schema_by_signature =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  layout->label_table_by_signature = g_hash_table_new_similar (layout->schema_by_signature);

  for (guint i = 0; i < study->files->len; i++)
    {
      const GPtrArray *tables = wg_study_get_file (study, i)->tables;

      for (guint j = 0; j < tables->len; j++)
        add_partition (layout, i + 1, tables->pdata[j], wg_study_get_table (study, layout->partitions->len));
    }
  return layout;
}

void
wg_storage_layout_free (WgStorageLayout *layout)
{
  g_array_unref (layout->partitions);
  g_ptr_array_unref (layout->schemas);
  g_ptr_array_unref (layout->label_tables);
  g_hash_table_unref (layout->schema_by_signature);
  g_hash_table_unref (layout->label_table_by_signature);
  g_free (layout);
}
