#include "model/store/write-views.h"

#include "model/store/header.h"

/* SQLite allows at most 500 SELECTs in a UNION ALL, so they are nested in groups. */
#define SELECTS_PER_GROUP 400
/* Every view starts with the columns "part" and "record". */
#define N_COMMON_COLUMNS 2U

/* The view columns for one table schema. Columns that exceed the limit of one view continue in the next
 * view. */
typedef struct
{
  const WgTableSchema *table_schema;
  GPtrArray *names;
  GHashTable *index_by_name[2]; /* [0] for dimensions, [1] for metrics: name → index + 1 */
  guint weight_index;           /* the index of the weight column, or 0 */
} ViewColumns;

static guint
add_column (ViewColumns *columns, const char *name, gboolean is_metric)
{
  /* A numeric column of a user's table is a dimension and a metric, but one column of the view. */
  is_metric = is_metric && (columns->table_schema->flags & WG_TABLE_HAS_MEASUREMENTS) == 0;
  if (!g_hash_table_contains (columns->index_by_name[is_metric], name))
    {
      g_ptr_array_add (columns->names, (gpointer) name);
      g_hash_table_insert (columns->index_by_name[is_metric], (gpointer) name,
                           GUINT_TO_POINTER (columns->names->len));
    }
  return GPOINTER_TO_UINT (g_hash_table_lookup (columns->index_by_name[is_metric], name)) - 1;
}

static void
add_schema_columns (ViewColumns *columns, const WgStorageLayout *layout, gboolean is_metric)
{
  for (guint i = 0; i < layout->schemas->len; i++)
    {
      const WgRecordSchema *schema = layout->schemas->pdata[i];

      for (guint j = 0; j < schema->locations->len && schema->table_schema == columns->table_schema; j++)
        if (wg_record_schema_get_location (schema, j)->is_in_views
            && wg_record_schema_get_location (schema, j)->is_metric == is_metric)
          add_column (columns, wg_record_schema_get_location (schema, j)->metric.name, is_metric);
    }
}

static void
list_columns (ViewColumns *columns, const WgStorageLayout *layout, const WgStudy *study)
{
  g_autoptr (GPtrArray) dimensions = wg_study_list_dimensions (study, columns->table_schema->flags);

  g_ptr_array_add (columns->names, (gpointer) "part");
  add_column (columns, WG_DIMENSION_RECORD, FALSE);
  add_column (columns, WG_DIMENSION_RUN, FALSE);
  for (guint i = 0; i < dimensions->len; i++)
    add_column (columns, dimensions->pdata[i], FALSE);
  add_schema_columns (columns, layout, FALSE);
  if (columns->table_schema->weight_column != NULL)
    columns->weight_index = add_column (columns, columns->table_schema->weight_column, TRUE);
  add_schema_columns (columns, layout, TRUE);
}

/* Uses subqueries instead of joins: SQLite joins at most 64 tables, and evaluates only the subqueries of
 * selected columns. */
static void
append_field (GString *sql, const WgRecordSchema *schema, guint field)
{
  const char *column = field > 0 ? schema->columns->pdata[field - 1] : NULL;

  if (field == 0)
    g_string_append (sql, "p.constants");
  else if (wg_get_column_group_number (field) == 1)
    g_string_append_printf (sql, "r.%s", column);
  else
    g_string_append_printf (sql, "(SELECT s.%s FROM " WG_COLUMN_GROUP_TABLE " s WHERE s.id = r.id)", column,
                            schema->number, wg_get_column_group_number (field));
}

static void
append_location (GString *sql, const WgRecordSchema *schema, const WgColumnLocation *location)
{
  if (location->label_table != NULL)
    g_string_append_printf (sql, "(SELECT l.%s FROM " WG_LABEL_TABLE " l WHERE l.id = ",
                            (const char *) location->label_table->columns->pdata[location->label_field - 1],
                            location->label_table->number);
  append_field (sql, schema, location->field);
  if (location->label_table != NULL)
    g_string_append_c (sql, ')');
}

/* Returns the SELECT for the columns from @first up to but excluding @end, or NULL if @schema has none of
 * them. */
static char *
build_schema_select (ViewColumns *columns, const WgRecordSchema *schema, guint first, guint end)
{
  g_autofree const WgColumnLocation **locations = g_new0 (const WgColumnLocation *, columns->names->len);
  g_autoptr (GString) sql = g_string_new ("SELECT p.part, ");
  gboolean has_any_column = FALSE;

  for (guint i = 0; i < schema->locations->len; i++)
    {
      const WgColumnLocation *location = wg_record_schema_get_location (schema, i);
      guint index =
          location->is_in_views ? add_column (columns, location->metric.name, location->is_metric) : 0;

      if (location->is_in_views
          && (locations[index] == NULL || location->is_metric > locations[index]->is_metric))
        locations[index] = location;
    }

  if (locations[1] != NULL)
    append_location (sql, schema, locations[1]);
  else
    g_string_append (sql, "r.id - p.first_row + p.first_record");
  for (guint i = first; i < end; i++)
    {
      g_string_append (sql, i == columns->weight_index ? ", coalesce(" : ", ");
      if (locations[i] != NULL)
        append_location (sql, schema, locations[i]);
      else
        g_string_append (sql, "NULL");
      g_string_append (sql, i == columns->weight_index ? ", 1.0)" : "");
      has_any_column |= locations[i] != NULL || i == columns->weight_index;
    }
  return has_any_column
             ? g_strdup_printf ("%s FROM parts p CROSS JOIN " WG_COLUMN_GROUP_TABLE " r WHERE p.shape = %u"
                                " AND r.id >= p.first_row AND r.id < p.first_row + p.n_records",
                                sql->str, schema->number, 1, schema->number)
             : NULL;
}

static void
append_union (GString *sql, const GPtrArray *selects, guint n_columns)
{
  gboolean is_nested = selects->len > SELECTS_PER_GROUP;

  for (guint i = 0; i < selects->len; i++)
    {
      g_string_append (sql, i > 0 ? "\nUNION ALL " : "");
      if (is_nested && i % SELECTS_PER_GROUP == 0)
        g_string_append (sql, "SELECT * FROM (");
      g_string_append (sql, selects->pdata[i]);
      if (is_nested && ((i + 1) % SELECTS_PER_GROUP == 0 || i + 1 == selects->len))
        g_string_append_c (sql, ')');
    }
  for (guint i = 0; i < n_columns && selects->len == 0; i++)
    g_string_append (sql, i > 0 ? ", NULL" : "SELECT NULL");
  if (selects->len == 0)
    g_string_append (sql, " WHERE 0");
}

static void
create_view (WgDatabase *database, const WgStorageLayout *layout, ViewColumns *columns,
             const GPtrArray *quoted_names, guint first)
{
  g_autoptr (GString) sql = g_string_new (columns->table_schema->name);
  g_autoptr (GPtrArray) selects = g_ptr_array_new_with_free_func (g_free);
  guint end = MIN (first + WG_FIELDS_PER_COLUMN_GROUP, quoted_names->len);

  for (guint i = 0; i < layout->schemas->len; i++)
    {
      const WgRecordSchema *schema = layout->schemas->pdata[i];
      char *select = schema->table_schema == columns->table_schema
                         ? build_schema_select (columns, schema, first, end)
                         : NULL;

      if (select != NULL)
        g_ptr_array_add (selects, select);
    }

  if (first > N_COMMON_COLUMNS)
    g_string_append_printf (sql, "_%u", wg_get_column_group_number (first));
  g_string_append (sql, " (part, record");
  for (guint i = first; i < end; i++)
    g_string_append_printf (sql, ", %s", (const char *) quoted_names->pdata[i]);
  append_union (g_string_append (sql, ") AS\n"), selects, N_COMMON_COLUMNS + end - first);
  wg_database_execute (database, "CREATE VIEW %s", sql->str);
}

void
wg_write_views (WgDatabase *database, const WgStorageLayout *layout, const WgStudy *study)
{
  for (const WgTableSchema *const *schema = wg_table_schemas; *schema != NULL; schema++)
    {
      g_autoptr (GPtrArray) names = g_ptr_array_new ();
      g_autoptr (GHashTable) dimensions = g_hash_table_new (g_str_hash, g_str_equal);
      g_autoptr (GHashTable) metrics = g_hash_table_new (g_str_hash, g_str_equal);
      g_autoptr (GPtrArray) quoted_names = NULL;
      ViewColumns columns = { *schema, names, { dimensions, metrics } };

      list_columns (&columns, layout, study);
      quoted_names = wg_quote_column_names (names, NULL);
      for (guint first = N_COMMON_COLUMNS; first < names->len && wg_database_is_ok (database);
           first += WG_FIELDS_PER_COLUMN_GROUP)
        create_view (database, layout, &columns, quoted_names, first);
    }
}
