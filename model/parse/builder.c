#include "model/parse/builder.h"

#include <glib/gi18n.h>

#include "model/base/large-array.h"
#include "model/parse/text/row.h"

/* Records are initialized to missing in chunks of this size just before use, so that they are still in the
 * cache. */
#define INIT_CHUNK_RECORDS 256U
#define MAX_QUOTED_BYTES 40
/* Above this cache size, parsing an integer again is faster than looking up its text. */
#define MAX_CACHED_INTEGER_TEXTS 4096U
/* A child builder resets the dictionary of an integer key that exceeds this size, because it no longer fits
 * in the CPU cache. */
#define MAX_CHILD_CODES 20000U

#define get_key_slot(builder, i) (&g_array_index ((builder)->keys, WgKeySlot, i))
#define get_metric_slot(builder, i) (&g_array_index ((builder)->metrics, WgMetricSlot, i))

static void
clear_dictionary (WgKeySlot *key)
{
  wg_tuples_free (key->values);
  wg_span_index_free (key->text_index);
  g_free (key->small_codes);
  g_array_unref (key->parent_codes);
}

static void
init_dictionary (WgKeySlot *key)
{
  gboolean is_integer_key = key->spec.width == 1 && key->spec.integer_cell_mask != 0;

  key->values = wg_tuples_new (key->spec.width);
  key->text_index = wg_span_index_new ();
  key->small_codes = is_integer_key ? g_new (guint32, WG_SMALL_INTEGER_LIMIT + 1) : NULL;
  key->parent_codes = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint i = 0; is_integer_key && i <= WG_SMALL_INTEGER_LIMIT; i++)
    key->small_codes[i] = WG_NOT_FOUND;
  wg_tuples_add (key->values, (WgValue[WG_MAX_KEY_CELLS]){ 0 });
}

static void
clear_key (gpointer data)
{
  clear_dictionary (data);
  g_free (((WgKeySlot *) data)->codes);
}

static void
clear_metric (gpointer data)
{
  for (int i = 0; i < WG_N_ARRAYS; i++)
    g_free (((WgMetricSlot *) data)->arrays[i]);
}

WgBuilder *
wg_builder_new (const WgTableSchema *table_schema, WgDialect dialect)
{
  WgBuilder *builder = g_new0 (WgBuilder, 1);

  builder->table_schema = table_schema;
  builder->dialect = dialect;
  builder->keys = g_array_new (FALSE, FALSE, sizeof (WgKeySlot));
  builder->metrics = g_array_new (FALSE, FALSE, sizeof (WgMetricSlot));
  builder->metric_slots = g_hash_table_new (g_str_hash, g_str_equal);
  g_array_set_clear_func (builder->keys, clear_key);
  g_array_set_clear_func (builder->metrics, clear_metric);
  return builder;
}

void
wg_builder_free (WgBuilder *builder)
{
  g_array_unref (builder->keys);
  g_array_unref (builder->metrics);
  g_hash_table_unref (builder->metric_slots);
  g_free (builder->error_message);
  g_free (builder);
}

/* Increases key->code_width if it cannot represent all codes of @key. */
static void
widen_codes (const WgBuilder *builder, WgKeySlot *key)
{
  WgKey old_key = { key->codes, key->code_width };

  if (wg_key_compute_width (key->values->length) <= key->code_width)
    return;
  key->code_width = wg_key_compute_width (key->values->length);
  key->codes = wg_realloc_large (NULL, builder->capacity, key->code_width);
  for (guint i = 0; i < builder->n_initialized; i++)
    wg_key_slot_set_code (key, i, wg_key_get_code (&old_key, i));
  g_free ((void *) old_key.codes);
}

guint
wg_builder_add_key (WgBuilder *builder, const WgKeySpec *spec)
{
  WgKeySlot key = { *spec, .code_width = 1 };

  for (guint i = 0; i < spec->width; i++)
    key.spec.names[i] = wg_intern_text (spec->names[i]);
  for (guint i = 0; i < builder->keys->len; i++)
    if (get_key_slot (builder, i)->spec.width == spec->width
        && memcmp (get_key_slot (builder, i)->spec.names, key.spec.names, spec->width * sizeof (char *)) == 0)
      return i;

  init_dictionary (&key);
  key.codes = g_malloc0 (builder->capacity);
  return g_array_append_val (builder->keys, key)->len - 1;
}

guint
wg_builder_add_dimension (WgBuilder *builder, const char *name)
{
  return wg_builder_add_key (builder, &(WgKeySpec){ 1, { name } });
}

guint
wg_builder_add_integer_dimension (WgBuilder *builder, const char *name)
{
  return wg_builder_add_key (builder, &(WgKeySpec){ 1, { name }, 1 });
}

guint
wg_builder_add_metric (WgBuilder *builder, WgMetric metric)
{
  gpointer existing_slot;

  if (g_hash_table_lookup_extended (builder->metric_slots, metric.name, NULL, &existing_slot))
    return GPOINTER_TO_UINT (existing_slot);
  metric = wg_metric_intern (metric);
  g_hash_table_insert (builder->metric_slots, (gpointer) metric.name,
                       GUINT_TO_POINTER (builder->metrics->len));
  return g_array_append_vals (builder->metrics, &(WgMetricSlot){ metric }, 1)->len - 1;
}

static void
fill_missing (double *array, gsize from, gsize to)
{
  if (array != NULL)
    for (gsize i = from; i < to; i++)
      array[i] = NAN;
}

static void
clear_records (WgBuilder *builder, guint from, guint to)
{
  for (guint i = 0; i < builder->keys->len; i++)
    {
      const WgKeySlot *key = get_key_slot (builder, i);

      memset ((char *) key->codes + (gsize) from * key->code_width, 0, (gsize) (to - from) * key->code_width);
    }
  for (guint i = 0; i < builder->metrics->len; i++)
    for (int j = 0; j < WG_N_ARRAYS; j++)
      fill_missing (get_metric_slot (builder, i)->arrays[j], from, to);
}

static void
resize_columns (WgBuilder *builder, guint capacity)
{
  builder->capacity = capacity;
  for (guint i = 0; i < builder->keys->len; i++)
    get_key_slot (builder, i)->codes =
        wg_realloc_large (get_key_slot (builder, i)->codes, capacity, get_key_slot (builder, i)->code_width);
  for (guint i = 0; i < builder->metrics->len; i++)
    for (double **array = get_metric_slot (builder, i)->arrays;
         array < get_metric_slot (builder, i)->arrays + WG_N_ARRAYS; array++)
      if (*array != NULL)
        *array = wg_realloc_large (*array, capacity, sizeof (double));
}

void
wg_builder_reserve (WgBuilder *builder, guint n_records)
{
  if (n_records > builder->capacity)
    resize_columns (builder, MAX (n_records, 2 * builder->capacity));
}

void
wg_builder_grow (WgBuilder *builder)
{
  guint end = builder->n_initialized + CLAMP (builder->capacity, 4, INIT_CHUNK_RECORDS);

  wg_builder_reserve (builder, end);
  clear_records (builder, builder->n_initialized, end);
  builder->n_initialized = end;
}

void
wg_builder_allocate_array (WgBuilder *builder, double **array)
{
  *array = wg_new_large (double, MAX (builder->capacity, 1));
  fill_missing (*array, 0, builder->n_initialized);
}

void
wg_builder_truncate (WgBuilder *builder, guint n_records)
{
  clear_records (builder, n_records, builder->n_records);
  builder->n_records = n_records;
  builder->has_discarded = TRUE;
}

void
wg_builder_discard_record (WgBuilder *builder)
{
  wg_builder_truncate (builder, builder->n_records - 1);
}

gboolean
wg_builder_set_error (WgBuilder *builder, const char *format, ...)
{
  va_list arguments;

  g_free (builder->error_message);
  va_start (arguments, format);
  builder->error_message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return FALSE;
}

gboolean
wg_builder_set_number_error (WgBuilder *builder, const char *name, WgSpan cell)
{
  WgSpan clean = wg_cell_unquote (cell);
  g_autofree char *display_text = g_utf8_make_valid (clean.text, MIN (clean.length, MAX_QUOTED_BYTES));

  if (builder->dialect.decimal_mark == WG_DECIMAL_UNKNOWN && wg_number_is_ambiguous (cell))
    return wg_builder_set_error (
        builder,
        _ ("the %1$s “%2$s” may have decimals or grouped thousands; save the file with commas between its cells"),
        name, display_text);
  return wg_builder_set_error (builder, _ ("the %1$s “%2$s” is not a valid number"), name, display_text);
}

void
wg_builder_reject_cell (WgBuilder *builder, const char *name, WgSpan cell)
{
  if (builder->n_invalid_cells++ == 0)
    wg_builder_set_number_error (builder, name, cell);
}

double
wg_builder_parse_cell (WgBuilder *builder, const char *name, WgSpan cell, WgUnit *unit)
{
  double value;

  if (wg_quantity_parse (cell, &builder->dialect, unit, &value))
    return value;
  wg_builder_reject_cell (builder, name, cell);
  return NAN;
}

gboolean
wg_builder_set_cell_count_error (WgBuilder *builder, guint n_cells, guint n_expected)
{
  return wg_builder_set_error (builder, _ (WG_CELL_COUNT_ERROR), n_cells, n_expected);
}

static gboolean
read_integer (WgBuilder *builder, const char *name, WgSpan cell, WgValue *value)
{
  double number;

  if (!wg_number_parse (cell, &builder->dialect, &number)
      || (!isnan (number) && (number != floor (number) || fabs (number) > 0x1p53)))
    return wg_builder_set_number_error (builder, name, cell);
  *value = isnan (number) ? WG_VALUE_MISSING : wg_value_from_integer ((gint64) number);
  return TRUE;
}

static gboolean
read_text (WgBuilder *builder, const char *name, WgSpan cell, WgValue *value)
{
  g_autoptr (GString) unescaped = NULL;

  cell = wg_cell_unquote (cell);
  if (cell.length > WG_MAX_NAME_BYTES)
    return wg_builder_set_error (builder, _ ("the %1$s is longer than %2$u bytes"), name, WG_MAX_NAME_BYTES);
  if (wg_span_find (cell, "\"\"") != NULL)
    {
      unescaped = g_string_new_len (cell.text, cell.length);
      g_string_replace (unescaped, "\"\"", "\"", 0);
      cell = (WgSpan){ unescaped->str, unescaped->len };
    }
  *value = wg_value_from_span (cell);
  return TRUE;
}

static void
cache_code (WgKeySlot *key, WgSpan text, guint32 code)
{
  guint small_value;

  if (key->small_codes != NULL && wg_small_integer_parse (text, &small_value))
    key->small_codes[small_value] = code;
  else if (key->small_codes == NULL || key->text_index->n_used < MAX_CACHED_INTEGER_TEXTS)
    wg_span_index_insert (key->text_index, text, code);
}

/* If @rejects_cells, an invalid integer is a missing value instead of an error, and @text is not cached. */
static gboolean
insert_text (WgBuilder *builder, WgKeySlot *key, WgSpan text, gboolean rejects_cells, guint32 *code)
{
  WgValue values[WG_MAX_KEY_CELLS] = { 0 };
  const WgKeySpec *spec = &key->spec;
  guint n_cells = 1;
  WgRow row;

  if (spec->width > 1)
    {
      wg_row_split (&row, text, builder->dialect.separator);
      n_cells = MIN (row.n_cells, spec->width);
    }
  for (guint i = 0; i < n_cells; i++)
    {
      WgSpan cell = spec->width > 1 ? wg_row_get_raw_cells (&row, i, i) : text;
      gboolean is_integer = (spec->integer_cell_mask >> i & 1) != 0;

      if (spec->names[i] == NULL
          || (is_integer ? read_integer : read_text) (builder, spec->names[i], cell, &values[i]))
        continue;
      if (!is_integer || !rejects_cells)
        return FALSE;
      wg_builder_reject_cell (builder, spec->names[i], cell);
    }
  *code = wg_tuples_add (key->values, values);
  if (!rejects_cells)
    cache_code (key, text, *code);
  widen_codes (builder, key);
  return TRUE;
}

gboolean
wg_builder_insert_text (WgBuilder *builder, WgKeySlot *key, WgSpan text, guint32 *code)
{
  return insert_text (builder, key, text, FALSE, code);
}

gboolean
wg_builder_set_valid_cells (WgBuilder *builder, guint slot, WgSpan text)
{
  guint32 code;

  if (!insert_text (builder, get_key_slot (builder, slot), text, TRUE, &code))
    return FALSE;
  wg_key_slot_set_code (get_key_slot (builder, slot), builder->n_records - 1, code);
  return TRUE;
}

guint32
wg_builder_insert_value (WgBuilder *builder, WgKeySlot *key, WgValue value)
{
  guint code = wg_tuples_add (key->values, &value);

  widen_codes (builder, key);
  return code;
}

void
wg_builder_set_value (WgBuilder *builder, guint slot, WgValue value)
{
  wg_key_slot_set_code (get_key_slot (builder, slot), builder->n_records - 1,
                        wg_builder_insert_value (builder, get_key_slot (builder, slot), value));
}

gboolean
wg_builder_is_too_large (const WgBuilder *builder)
{
  guint n_columns = builder->keys->len + builder->metrics->len;

  return builder->n_records > WG_MAX_RECORDS || n_columns > WG_MAX_COLUMNS
         || (guint64) builder->n_records * builder->metrics->len > WG_MAX_VALUES;
}

static void
copy_slots (WgBuilder *to, const WgBuilder *from)
{
  for (guint i = 0; i < from->keys->len; i++)
    wg_builder_add_key (to, &get_key_slot (from, i)->spec);
  for (guint i = 0; i < from->metrics->len; i++)
    wg_builder_add_metric (to, get_metric_slot (from, i)->metric);
}

WgBuilder *
wg_builder_new_child (const WgBuilder *parent)
{
  WgBuilder *child = wg_builder_new (parent->table_schema, parent->dialect);

  copy_slots (child, parent);
  return child;
}

/* Inlined with constant code widths for the common cases, so that the compiler specializes the loop. */
G_ALWAYS_INLINE static inline void
translate_codes (WgKey from, WgKeySlot to, const guint32 *map, gsize first, gsize count)
{
#pragma GCC unroll 4
  for (gsize i = 0; i < count; i++)
    wg_key_slot_set_code (&to, first + i, map[wg_key_get_code (&from, i)]);
}

static void
merge_key (WgBuilder *parent, WgKeySlot *from, guint count)
{
  guint slot = wg_builder_add_key (parent, &from->spec);
  WgKeySlot *to = get_key_slot (parent, slot);
  guint n_mapped = from->parent_codes->len;
  guint32 *map = (guint32 *) g_array_set_size (from->parent_codes, from->values->length)->data;

  wg_tuples_add_all (to->values, wg_tuples_get (from->values, n_mapped), from->values->length - n_mapped,
                     map + n_mapped);
  widen_codes (parent, to);
  if (from->code_width == 1 && to->code_width == 1)
    translate_codes ((WgKey){ from->codes, 1 }, (WgKeySlot){ .codes = to->codes, .code_width = 1 }, map,
                     parent->n_records, count);
  else if (from->code_width == 2 && to->code_width == 2)
    translate_codes ((WgKey){ from->codes, 2 }, (WgKeySlot){ .codes = to->codes, .code_width = 2 }, map,
                     parent->n_records, count);
  else
    translate_codes ((WgKey){ from->codes, from->code_width }, *to, map, parent->n_records, count);

  if (from->values->length > MAX_CHILD_CODES && from->small_codes != NULL)
    {
      clear_dictionary (from);
      init_dictionary (from);
    }
}

static void
merge_metric (WgBuilder *parent, const WgMetricSlot *from, guint count)
{
  guint slot = wg_builder_add_metric (parent, from->metric);

  if (get_metric_slot (parent, slot)->metric.unit[0] == '\0')
    get_metric_slot (parent, slot)->metric = from->metric;
  for (int i = 0; i < WG_N_ARRAYS; i++)
    {
      double **to = &get_metric_slot (parent, slot)->arrays[i];

      if (from->arrays[i] == NULL)
        {
          fill_missing (*to, parent->n_records, parent->n_records + count);
          continue;
        }
      if (*to == NULL)
        wg_builder_allocate_array (parent, to);
      memcpy (*to + parent->n_records, from->arrays[i], count * sizeof (double));
    }
}

void
wg_builder_merge_child (WgBuilder *parent, WgBuilder *child)
{
  guint end = parent->n_records + child->n_records;

  parent->has_discarded |= child->has_discarded;
  if (child->n_records == 0)
    return;

  /* Another child may have added slots to @parent, and every slot must be written for every record. */
  copy_slots (child, parent);
  wg_builder_reserve (parent, end);
  for (guint i = 0; i < child->keys->len; i++)
    merge_key (parent, get_key_slot (child, i), child->n_records);
  for (guint i = 0; i < child->metrics->len; i++)
    merge_metric (parent, get_metric_slot (child, i), child->n_records);
  parent->n_records = parent->n_initialized = end;
  child->n_records = child->n_initialized = 0;
}

/* Sets the dictionary values that only discarded records used to missing, so that the table does not list
 * them. */
static void
clear_unused_values (WgKeySlot *slot, const WgKey *key, guint n_records)
{
  g_autofree gboolean *is_used = g_new0 (gboolean, key->n_codes);

  for (guint i = 0; i < n_records; i++)
    is_used[wg_key_get_code (key, i)] = TRUE;
  for (gsize i = 0; i < (gsize) key->n_codes * slot->spec.width; i++)
    if (!is_used[i / slot->spec.width])
      slot->values->values[i] = WG_VALUE_MISSING;
}

static void
finish_key (const WgBuilder *builder, WgKeySlot *slot, WgTable *table)
{
  WgKey key = { slot->codes, slot->code_width, slot->values->length };
  guint width = slot->spec.width;
  guint first_code = 0;

  if (builder->has_discarded)
    clear_unused_values (slot, &key, table->n_records);
  if (key.n_codes == 1 || table->n_records == 0
      || (key.n_codes == 2 && memchr (key.codes, 0, table->n_records) == NULL))
    {
      first_code = table->n_records > 0 ? key.n_codes - 1 : 0;
      key = (WgKey){ .n_codes = 1 };
    }
  else
    wg_table_take_block (table, g_steal_pointer (&slot->codes));

  for (guint cell = 0; cell < width; cell++)
    {
      WgValue *values;

      if (slot->spec.names[cell] == NULL)
        continue;
      values = wg_table_take_block (table, g_new (WgValue, key.n_codes));
      for (guint code = 0; code < key.n_codes; code++)
        values[code] = wg_tuples_get (slot->values, first_code + code)[cell];
      wg_table_set_dimension (
          table, (WgDimension){ slot->spec.names[cell], key, values, .is_distinct = width == 1 });
    }
}

WgTable *
wg_builder_finish (WgBuilder *builder)
{
  WgTable *table = wg_table_new (builder->table_schema, builder->n_records);

  builder->n_initialized = builder->n_records;
  resize_columns (builder, MAX (builder->n_records, 1));
  for (guint i = 0; i < builder->keys->len; i++)
    finish_key (builder, get_key_slot (builder, i), table);
  for (guint i = 0; i < builder->metrics->len; i++)
    {
      WgMetricSlot *slot = get_metric_slot (builder, i);

      if (slot->arrays[WG_ARRAY_VALUES] == NULL && slot->metric.formula == NULL)
        wg_builder_allocate_array (builder, &slot->arrays[WG_ARRAY_VALUES]);
      wg_table_set_column (table, (WgColumn){ slot->metric, slot->arrays[WG_ARRAY_VALUES],
                                              slot->arrays[WG_ARRAY_MINIMA], slot->arrays[WG_ARRAY_MAXIMA] });
      for (int j = 0; j < WG_N_ARRAYS; j++)
        wg_table_take_block (table, g_steal_pointer (&slot->arrays[j]));
    }
  wg_builder_free (builder);
  return table;
}
