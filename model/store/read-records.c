#include "model/store/read-records.h"

#include "model/base/input-limits.h"
#include "model/base/large-array.h"
#include "model/store/header.h"
#include "model/store/read-fields.h"

/* Each metric has up to three fields, and derivation adds some keys. */
#define MAX_FIELDS (4 * WG_MAX_COLUMNS)

/* A row of the SQL table "dimensions" or "metrics". */
typedef struct
{
  WgMetric metric;
  gboolean is_metric;
  guint fields[3]; /* field numbers of the values, lows and highs */
  guint label_table_number, label_field;
} SchemaEntry;

typedef struct
{
  GArray *values; /* in row-major order */
  guint n_columns, n_rows;
} LabelTable;

typedef struct
{
  WgStudyReader *reader;
  GHashTable *schemas;      /* schema number → array of SchemaEntry */
  GHashTable *label_tables; /* table number → LabelTable */
} SchemaCatalog;

typedef struct
{
  SchemaCatalog *catalog;
  WgTable *table;
  guint schema_number, first_row, constants_id;
  GArray *entries;
  GArray *fields; /* indexed by 1-based field number; element 0 is unused */
} PartitionReader;

#define get_field(partition, i) (&g_array_index ((partition)->fields, WgFieldBuffer, i))

static GArray *
get_schema_entries (SchemaCatalog *catalog, guint schema_number)
{
  GArray *entries = g_hash_table_lookup (catalog->schemas, GUINT_TO_POINTER (schema_number));

  if (entries == NULL)
    g_hash_table_insert (catalog->schemas, GUINT_TO_POINTER (schema_number),
                         entries = g_array_new (FALSE, FALSE, sizeof (SchemaEntry)));
  return entries;
}

static void
add_entry (SchemaCatalog *catalog, WgCursor *cursor, const SchemaEntry *entry)
{
  GArray *entries = get_schema_entries (catalog, wg_cursor_get_count (cursor, 0, G_MAXUINT));

  wg_cursor_require (cursor, 0, g_array_append_vals (entries, entry, 1)->len <= MAX_FIELDS);
}

static void
read_dimensions (SchemaCatalog *catalog)
{
  g_auto (WgCursor) cursor = wg_cursor_open (
      catalog->reader, "SELECT shape, name, field, labels, label_field FROM dimensions ORDER BY rowid");

  while (wg_cursor_next (&cursor))
    {
      SchemaEntry entry = { { wg_cursor_get_name (&cursor, 1) },
                            FALSE,
                            { wg_cursor_get_count (&cursor, 2, MAX_FIELDS) },
                            wg_cursor_get_count (&cursor, 3, G_MAXUINT),
                            wg_cursor_get_count (&cursor, 4, WG_FIELDS_PER_COLUMN_GROUP) };

      wg_cursor_require (&cursor, 3,
                         entry.label_table_number > 0 ? entry.label_field > 0 : entry.fields[0] > 0);
      add_entry (catalog, &cursor, &entry);
    }
}

static void
read_metrics (SchemaCatalog *catalog)
{
  g_auto (WgCursor) cursor = wg_cursor_open (
      catalog->reader,
      "SELECT shape, name, alias, unit, description, formula, rule, field, low_field, high_field, %s FROM metrics ORDER BY rowid",
      catalog->reader->version >= 2 ? "denominator, has_binary_prefixes" : "NULL, 0");

  while (wg_cursor_next (&cursor))
    {
      SchemaEntry entry = { { wg_cursor_get_name (&cursor, 1), wg_cursor_get_name_or_null (&cursor, 2),
                              wg_cursor_get_name (&cursor, 3), wg_cursor_get_name_or_null (&cursor, 4),
                              wg_cursor_get_name_or_null (&cursor, 5) },
                            TRUE };

      entry.metric.denominator = wg_cursor_get_name_or_null (&cursor, 10);
      entry.metric.has_binary_prefixes = wg_cursor_get_count (&cursor, 11, 1) != 0;
      for (int i = 0; i < 3; i++)
        entry.fields[i] = wg_cursor_get_count (&cursor, 7 + i, MAX_FIELDS);
      wg_cursor_require (
          &cursor, 6, wg_aggregation_from_text (wg_cursor_get_name (&cursor, 6), &entry.metric.aggregation));
      wg_cursor_require (&cursor, 5,
                         entry.metric.formula != NULL
                             || (entry.metric.aggregation != WG_AGGREGATION_FORMULA && entry.fields[0] > 0));
      add_entry (catalog, &cursor, &entry);
    }
}

static const LabelTable *
get_label_table (SchemaCatalog *catalog, guint number)
{
  LabelTable *label_table = g_hash_table_lookup (catalog->label_tables, GUINT_TO_POINTER (number));
  g_auto (WgCursor) cursor = { 0 };

  if (label_table != NULL)
    return label_table;
  cursor = wg_cursor_open (catalog->reader, "SELECT * FROM " WG_LABEL_TABLE " ORDER BY id", number);
  label_table = g_new (LabelTable, 1);
  *label_table =
      (LabelTable){ g_array_new (FALSE, FALSE, sizeof (WgValue)), sqlite3_column_count (cursor.statement) };
  g_hash_table_insert (catalog->label_tables, GUINT_TO_POINTER (number), label_table);

  while (wg_cursor_next (&cursor) && wg_study_reader_consume_budget (catalog->reader, label_table->n_columns))
    {
      wg_cursor_require (&cursor, 0, wg_cursor_get_count (&cursor, 0, G_MAXUINT) == ++label_table->n_rows);
      for (guint i = 0; i < label_table->n_columns; i++)
        g_array_append_vals (label_table->values, &(WgValue){ wg_cursor_get_value (&cursor, i) }, 1);
    }
  return label_table;
}

static void
free_label_table (gpointer label_table)
{
  g_array_unref (((LabelTable *) label_table)->values);
  g_free (label_table);
}

static void
prepare_field (PartitionReader *partition, guint number, gboolean is_metric)
{
  gsize count = MAX (partition->table->n_records, 1);
  WgFieldBuffer *field;

  if (number >= partition->fields->len)
    g_array_set_size (partition->fields, number + 1);
  field = get_field (partition, number);
  if (!wg_study_reader_require (partition->catalog->reader,
                                is_metric ? field->distinct_values == NULL : field->numbers == NULL, "field")
      || field->numbers != NULL || field->distinct_values != NULL
      || !wg_study_reader_consume_budget (partition->catalog->reader, count))
    return;
  if (is_metric)
    field->numbers = wg_table_take_block (partition->table, wg_new0_large (double, count));
  else
    {
      field->distinct_values = wg_tuples_new (1);
      field->codes = wg_new_large (guint32, count);
    }
}

static void
clear_field (gpointer data)
{
  WgFieldBuffer *field = data;

  g_clear_pointer (&field->distinct_values, wg_tuples_free);
  g_free (field->codes);
}

static void
read_column_group (PartitionReader *partition, guint group_number)
{
  WgStudyReader *reader = partition->catalog->reader;
  guint field_offset = (group_number - 1) * WG_FIELDS_PER_COLUMN_GROUP;
  g_autofree char *table = g_strdup_printf (WG_COLUMN_GROUP_TABLE, partition->schema_number, group_number);

  wg_read_fields (reader, table, partition->first_row, partition->table->n_records,
                  get_field (partition, field_offset) + 1,
                  MIN (partition->fields->len - 1 - field_offset, WG_FIELDS_PER_COLUMN_GROUP),
                  group_number == 1 ? reader->progress : NULL);
}

static WgValue
lookup_label (PartitionReader *partition, const SchemaEntry *entry, const LabelTable *label_table, WgValue id)
{
  gint64 row = wg_value_is_integer (id) ? wg_value_to_integer (id) : 0;

  if (!wg_study_reader_require (partition->catalog->reader,
                                row >= 1 && row <= label_table->n_rows
                                    && entry->label_field < label_table->n_columns,
                                entry->metric.name))
    return WG_VALUE_MISSING;
  return g_array_index (label_table->values, WgValue,
                        (gsize) (row - 1) * label_table->n_columns + entry->label_field);
}

static void
add_dimension (PartitionReader *partition, const SchemaEntry *entry, const WgKey *keys)
{
  const WgFieldBuffer *field = entry->fields[0] > 0 ? get_field (partition, entry->fields[0]) : NULL;
  const LabelTable *label_table =
      entry->label_table_number > 0 ? get_label_table (partition->catalog, entry->label_table_number) : NULL;
  WgValue constants_id = wg_value_from_integer (partition->constants_id);
  const WgValue *stored = field != NULL ? field->distinct_values->values : &constants_id;
  guint n_stored = field != NULL ? field->distinct_values->length : 1;
  WgDimension dimension = { entry->metric.name,
                            field != NULL ? keys[entry->fields[0]] : (WgKey){ .n_codes = 1 },
                            .is_distinct = label_table == NULL };
  WgValue *values;

  if (!wg_study_reader_consume_budget (partition->catalog->reader, n_stored))
    return;
  dimension.values = values = wg_table_take_block (partition->table, g_new0 (WgValue, dimension.key.n_codes));
  for (guint code = 0; code < n_stored; code++)
    values[code] =
        label_table != NULL ? lookup_label (partition, entry, label_table, stored[code]) : stored[code];
  g_array_append_val (partition->table->dimensions, dimension);
}

static void
fill_table (PartitionReader *partition)
{
  g_autofree WgKey *keys = g_new0 (WgKey, partition->fields->len);

  for (guint i = 0; i < partition->fields->len; i++)
    if (get_field (partition, i)->distinct_values != NULL)
      keys[i] = wg_table_pack_key (partition->table, get_field (partition, i)->codes,
                                   get_field (partition, i)->distinct_values->length);

  for (guint i = 0; i < partition->entries->len; i++)
    {
      const SchemaEntry *entry = &g_array_index (partition->entries, SchemaEntry, i);
      WgColumn column = { entry->metric, get_field (partition, entry->fields[0])->numbers,
                          get_field (partition, entry->fields[1])->numbers,
                          get_field (partition, entry->fields[2])->numbers };

      if (entry->is_metric)
        g_array_append_val (partition->table->columns, column);
      else
        add_dimension (partition, entry, keys);
    }
}

static void
read_records (PartitionReader *partition)
{
  WgStudyReader *reader = partition->catalog->reader;
  g_autoptr (GArray) fields = g_array_new (FALSE, TRUE, sizeof (WgFieldBuffer));

  g_array_set_clear_func (fields, clear_field);
  partition->fields = g_array_set_size (fields, 1);
  partition->entries = get_schema_entries (partition->catalog, partition->schema_number);
  wg_study_reader_consume_budget (reader, partition->entries->len);
  for (guint i = 0; i < partition->entries->len; i++)
    {
      const SchemaEntry *entry = &g_array_index (partition->entries, SchemaEntry, i);

      for (gsize j = 0; j < G_N_ELEMENTS (entry->fields); j++)
        if (entry->fields[j] > 0)
          prepare_field (partition, entry->fields[j], entry->is_metric);
    }

  for (guint group_number = 1; group_number <= wg_get_column_group_number (MAX (fields->len - 1, 1));
       group_number++)
    read_column_group (partition, group_number);
  if (wg_database_is_ok (reader->database))
    fill_table (partition);
  partition->fields = NULL;
}

static void
read_partition (SchemaCatalog *catalog, WgCursor *cursor, WgFile *file)
{
  const WgTableSchema *table_schema = wg_table_schema_find (wg_cursor_get_name (cursor, 1));
  PartitionReader partition = { catalog, NULL, wg_cursor_get_count (cursor, 5, G_MAXUINT),
                                wg_cursor_get_count (cursor, 6, G_MAXUINT),
                                wg_cursor_get_count (cursor, 8, G_MAXUINT) };

  if (!wg_cursor_require (cursor, 1, table_schema != NULL))
    return;

  partition.table = wg_table_new (table_schema, wg_cursor_get_count (cursor, 7, WG_MAX_RECORDS));
  partition.table->run = wg_cursor_get_count (cursor, 2, MAX (file->commands->len, 1) - 1);
  partition.table->first_record = wg_cursor_get_count (cursor, 3, G_MAXUINT);
  partition.table->is_replay = wg_cursor_get_count (cursor, 4, TRUE);
  g_ptr_array_add (file->tables, partition.table);
  read_records (&partition);
}

static void
set_progress_total (WgStudyReader *reader)
{
  g_auto (WgCursor) cursor = wg_cursor_open (reader, "SELECT n_records FROM parts");

  while (wg_cursor_next (&cursor))
    wg_progress_add_total (reader->progress,
                           wg_cursor_get_count (&cursor, 0, WG_MAX_RECORDS) / WG_RECORDS_PER_PROGRESS_STEP);
}

void
wg_read_partitions (WgStudyReader *reader)
{
  g_autoptr (GHashTable) schemas = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) label_tables = g_hash_table_new_full (NULL, NULL, NULL, free_label_table);
  g_auto (WgCursor) cursor = wg_cursor_open (
      reader,
      "SELECT file, kind, run, first_record, is_replay, shape, first_row, n_records, constants FROM parts ORDER BY part");
  SchemaCatalog catalog = { reader, schemas, label_tables };
  WgFile *file;

  set_progress_total (reader);
  read_dimensions (&catalog);
  read_metrics (&catalog);
  while (wg_cursor_next (&cursor) && (file = wg_cursor_get_file (&cursor, 0)) != NULL)
    read_partition (&catalog, &cursor, file);
}
