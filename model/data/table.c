#include "model/data/table.h"

#include "model/data/tuples.h"

WgTable *
wg_table_new (const WgTableSchema *schema, guint n_records)
{
  WgTable *table = g_atomic_rc_box_new0 (WgTable);

  table->schema = schema;
  table->n_records = n_records;
  table->first_record = 1;
  table->dimensions = g_array_new (FALSE, FALSE, sizeof (WgDimension));
  table->columns = g_array_new (FALSE, FALSE, sizeof (WgColumn));
  table->blocks = g_ptr_array_new_with_free_func (g_free);
  return table;
}

WgTable *
wg_table_copy (WgTable *table)
{
  WgTable *copy = g_atomic_rc_box_new0 (WgTable);

  memcpy (copy, table, G_STRUCT_OFFSET (WgTable, dimensions));
  copy->dimensions = g_array_copy (table->dimensions);
  copy->columns = g_array_copy (table->columns);
  copy->blocks = g_ptr_array_new_with_free_func (g_free);
  copy->original = wg_table_ref (table);
  return copy;
}

WgTable *
wg_table_ref (WgTable *table)
{
  return g_atomic_rc_box_acquire (table);
}

static void
clear_table (gpointer data)
{
  WgTable *table = data;

  g_array_unref (table->dimensions);
  g_array_unref (table->columns);
  g_ptr_array_unref (table->blocks);
  g_clear_pointer (&table->rollups, g_array_unref);
  g_clear_pointer (&table->filter_bitmaps, g_ptr_array_unref);
  g_clear_pointer (&table->original, wg_table_unref);
}

void
wg_table_unref (WgTable *table)
{
  g_atomic_rc_box_release_full (table, clear_table);
}

gpointer
wg_table_take_block (WgTable *table, gpointer block)
{
  g_ptr_array_add (table->blocks, block);
  return block;
}

const WgDimension *
wg_table_find_dimension (const WgTable *table, const char *name)
{
  for (guint i = 0; i < table->dimensions->len; i++)
    if (g_str_equal (wg_table_get_dimension (table, i)->name, name))
      return wg_table_get_dimension (table, i);
  return NULL;
}

const WgColumn *
wg_table_find_column (const WgTable *table, const char *name)
{
  for (guint i = 0; i < table->columns->len; i++)
    {
      const WgColumn *column = wg_table_get_column (table, i);

      if (g_str_equal (column->metric.name, name)
          || (column->metric.alias != NULL && g_str_equal (column->metric.alias, name)))
        return column;
    }
  return NULL;
}

const double *
wg_table_find_values (const WgTable *table, const char *name)
{
  const WgColumn *column = wg_table_find_column (table, name);

  return column != NULL ? column->values : NULL;
}

gboolean
wg_table_has_values (const WgTable *table, const char *dimension)
{
  const WgDimension *found = wg_table_find_dimension (table, dimension);

  for (guint code = 0; found != NULL && code < found->key.n_codes; code++)
    if (found->values[code] != WG_VALUE_MISSING)
      return TRUE;
  return FALSE;
}

gboolean
wg_dimension_has_value (const WgDimension *dimension, guint n_records, WgValue value)
{
  const WgKey key = dimension->key;
  guint min_code = G_MAXUINT, max_code = 0;

  for (guint code = 0; code < key.n_codes; code++)
    if (dimension->values[code] == value)
      {
        min_code = MIN (min_code, code);
        max_code = code;
      }
  if (min_code == max_code && key.width == 1)
    return memchr (key.codes, min_code, n_records) != NULL;
  for (gsize i = 0; i < n_records && min_code <= max_code; i++)
    if (dimension->values[wg_key_get_code (&key, i)] == value)
      return TRUE;
  return FALSE;
}

const char *
wg_table_get_weight_name (const WgTable *table)
{
  return table->schema->weight_column != NULL ? table->schema->weight_column : "#weight";
}

const double *
wg_table_get_weights (const WgTable *table)
{
  return wg_table_find_values (table, wg_table_get_weight_name (table));
}

void
wg_table_set_dimension (WgTable *table, WgDimension dimension)
{
  WgDimension *existing = (WgDimension *) wg_table_find_dimension (table, dimension.name);

  dimension.name = wg_intern_text (dimension.name);
  if (existing != NULL)
    *existing = dimension;
  else
    g_array_append_val (table->dimensions, dimension);
}

void
wg_table_set_constant (WgTable *table, const char *name, WgValue value)
{
  const WgValue *values = wg_table_take_block (table, g_memdup2 (&value, sizeof value));

  wg_table_set_dimension (table, (WgDimension){ name, { .n_codes = 1 }, values });
}

void
wg_table_set_values (WgTable *table, const char *name, const WgValue *values)
{
  g_autoptr (WgTuples) distinct = wg_tuples_new (1);
  g_autofree guint32 *codes = g_new (guint32, table->n_records);
  WgKey key;

  for (guint i = 0; i < table->n_records; i++)
    codes[i] = wg_tuples_add (distinct, &values[i]);
  if (table->n_records == 0)
    wg_tuples_add (distinct, &(WgValue){ WG_VALUE_MISSING });
  key = wg_table_pack_key (table, codes, distinct->length);
  wg_table_set_dimension (
      table, (WgDimension){ name, key, wg_table_take_block (table, g_steal_pointer (&distinct->values)) });
}

void
wg_table_set_column (WgTable *table, WgColumn column)
{
  WgColumn *existing = (WgColumn *) wg_table_find_column (table, column.metric.name);

  column.metric = wg_metric_intern (column.metric);
  if (existing != NULL)
    *existing = column;
  else
    g_array_append_val (table->columns, column);
}

void
wg_table_remove_field (WgTable *table, const char *name)
{
  const WgDimension *dimension = wg_table_find_dimension (table, name);
  const WgColumn *column = wg_table_find_column (table, name);

  if (dimension != NULL)
    g_array_remove_index (table->dimensions, dimension - wg_table_get_dimension (table, 0));
  else if (column != NULL)
    g_array_remove_index (table->columns, column - wg_table_get_column (table, 0));
}

guint
wg_key_compute_width (guint n_codes)
{
  return n_codes <= 1 ? 0 : n_codes <= 1 << 8 ? 1 : n_codes <= 1 << 16 ? 2 : 4;
}

void
wg_codes_write (void *array, guint width, gsize first, const guint32 *codes, gsize count)
{
  if (width == 1)
    for (gsize i = 0; i < count; i++)
      ((guint8 *) array)[first + i] = codes[i];
  else if (width == 2)
    for (gsize i = 0; i < count; i++)
      ((guint16 *) array)[first + i] = codes[i];
  else if (width == 4 && count > 0)
    memcpy ((guint32 *) array + first, codes, count * sizeof *codes);
}

WgKey
wg_table_pack_key (WgTable *table, const guint32 *codes, guint n_codes)
{
  guint width = wg_key_compute_width (n_codes);
  void *packed = wg_table_take_block (table, g_malloc_n (table->n_records, width));

  wg_codes_write (packed, width, 0, codes, table->n_records);
  return (WgKey){ packed, width, MAX (n_codes, 1) };
}
