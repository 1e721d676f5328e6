#include "model/store/write-records.h"

#include "model/store/header.h"

/* The overhead of an INSERT equals the cost of several rows, so each INSERT binds about this many values. */
#define VALUES_PER_INSERT 1000U

/* The fields of a partition that are stored in one SQL table. */
typedef struct
{
  char *name;
  const WgStoredColumn *fields;
  guint n_fields;
} ColumnGroup;

/* A real number that is not in its shortest form, such as "1.10", is stored as text to retain its spelling.
 */
static inline void
bind_value (sqlite3_stmt *statement, int index, WgValue value)
{
  if (wg_value_is_integer (value))
    sqlite3_bind_int64 (statement, index, wg_value_to_integer (value));
  else if (value == WG_VALUE_MISSING)
    sqlite3_bind_null (statement, index);
  else if (wg_value_is_number (value) && wg_value_from_number (wg_value_to_number (value)) == value)
    sqlite3_bind_double (statement, index, wg_value_to_number (value));
  else
    sqlite3_bind_text (statement, index, wg_value_to_text (value), -1, SQLITE_STATIC);
}

/* Only metric columns declare a type. Type affinity on other columns would make SQLite convert the text "007"
 * to a number, or the reverse. */
static void
create_table (WgDatabase *database, const char *name, char **columns, const WgStoredColumn *fields,
              guint n_columns)
{
  g_autoptr (GString) column_list = g_string_new (NULL);

  for (guint i = 0; i < n_columns; i++)
    g_string_append_printf (column_list, ", %s%s", columns[i],
                            fields != NULL && fields[i].numbers != NULL ? " REAL" : "");
  wg_database_execute (database, "CREATE TABLE %s (id INTEGER PRIMARY KEY%s)", name, column_list->str);
}

/* SQLite assigns the row ids. OR FAIL avoids the statement journal that a partial rollback needs. */
static sqlite3_stmt *
prepare_insert (WgDatabase *database, const char *table, guint n_columns, guint n_rows)
{
  g_autoptr (GString) rows = g_string_new (NULL);

  for (guint row = 0; row < n_rows; row++)
    {
      g_string_append (rows, row > 0 ? ",(NULL" : "(NULL");
      for (guint i = 0; i < n_columns; i++)
        g_string_append (rows, ",?");
      g_string_append_c (rows, ')');
    }
  return wg_database_prepare (database, "INSERT OR FAIL INTO %s VALUES %s", table, rows->str);
}

static void
write_label_table (WgDatabase *database, const WgLabelTable *label_table)
{
  g_autofree char *name = g_strdup_printf (WG_LABEL_TABLE, label_table->number);
  g_autoptr (sqlite3_stmt) insert = NULL;

  create_table (database, name, (char **) label_table->columns->pdata, NULL, label_table->columns->len);
  insert = prepare_insert (database, name, label_table->columns->len, 1);
  for (guint row = 0; row < label_table->rows->length && wg_database_is_ok (database); row++)
    {
      for (guint i = 0; i < label_table->columns->len; i++)
        bind_value (insert, i + 1, wg_tuples_get (label_table->rows, row)[i]);
      wg_database_step (database, insert);
    }
}

/* SQLite stores NAN as NULL. */
static void
bind_records (sqlite3_stmt *insert, const ColumnGroup *column_group, guint first, guint count)
{
  for (guint i = 0; i < column_group->n_fields; i++)
    {
      const WgStoredColumn field = column_group->fields[i];
      int index = i + 1;

      for (guint record = first; record < first + count; record++, index += column_group->n_fields)
        if (field.numbers != NULL)
          sqlite3_bind_double (insert, index, field.numbers[record]);
        else
          bind_value (insert, index, field.values[wg_key_get_code (&field.key, record)]);
    }
}

static void
insert_records (WgDatabase *database, const ColumnGroup *column_group, guint first, guint end,
                guint rows_per_insert, WgProgress *progress)
{
  g_autoptr (sqlite3_stmt) insert =
      first < end ? prepare_insert (database, column_group->name, column_group->n_fields, rows_per_insert)
                  : NULL;

  for (; first < end && wg_database_is_ok (database); first += rows_per_insert)
    {
      bind_records (insert, column_group, first, rows_per_insert);
      wg_database_step (database, insert);
      wg_progress_advance (progress, rows_per_insert);
    }
}

static guint
count_column_groups (const WgPartition *partition)
{
  return wg_get_column_group_number (MAX (partition->fields->len, 1));
}

static void
write_column_group (WgDatabase *database, const WgPartition *partition, guint group_number, gboolean is_new,
                    WgProgress *progress)
{
  g_autofree char *name = g_strdup_printf (WG_COLUMN_GROUP_TABLE, partition->schema->number, group_number);
  guint first_field = (group_number - 1) * WG_FIELDS_PER_COLUMN_GROUP;
  ColumnGroup column_group = { name, NULL,
                               MIN (partition->fields->len - first_field, WG_FIELDS_PER_COLUMN_GROUP) };
  char **columns = NULL;
  guint n_records = partition->table->n_records;
  guint rows_per_insert = MAX (VALUES_PER_INSERT / (column_group.n_fields + 4), 1);
  /* Preparing a multi-row INSERT costs more than it saves for a small table. */
  guint n_batched = n_records > 16 * rows_per_insert ? n_records - n_records % rows_per_insert : 0;

  if (column_group.n_fields > 0)
    {
      column_group.fields = &g_array_index (partition->fields, WgStoredColumn, first_field);
      columns = (char **) &partition->schema->columns->pdata[first_field];
    }
  if (is_new)
    create_table (database, name, columns, column_group.fields, column_group.n_fields);
  insert_records (database, &column_group, 0, n_batched, rows_per_insert, progress);
  insert_records (database, &column_group, n_batched, n_records, 1, progress);
}

void
wg_write_records (WgDatabase *database, const WgStorageLayout *layout, WgProgress *progress)
{
  guint n_created_schemas = 0;

  for (guint i = 0; i < layout->partitions->len; i++)
    wg_progress_add_total (progress, wg_storage_layout_get_partition (layout, i)->table->n_records
                                         * count_column_groups (wg_storage_layout_get_partition (layout, i)));
  for (guint i = 0; i < layout->label_tables->len; i++)
    write_label_table (database, layout->label_tables->pdata[i]);

  /* Schemas are numbered in the order of their first partitions. */
  for (guint i = 0; i < layout->partitions->len; i++)
    {
      const WgPartition *partition = wg_storage_layout_get_partition (layout, i);

      for (guint group_number = 1; group_number <= count_column_groups (partition); group_number++)
        write_column_group (database, partition, group_number, partition->schema->number > n_created_schemas,
                            progress);
      n_created_schemas = MAX (n_created_schemas, partition->schema->number);
    }
}
