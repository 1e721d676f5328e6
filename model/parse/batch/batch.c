#include "model/parse/batch/batch.h"

#define NO_NUMBER G_MAXUINT64

void
wg_batch_get_row (const WgBatch *batch, guint index, WgRow *row)
{
  row->text = batch->text;
  row->n_cells = batch->n_cells;
  row->is_malformed = batch->is_malformed;
  memcpy (row->cell_offsets, batch->cell_offsets + (gsize) index * batch->stride,
          (batch->n_cells + 1) * sizeof (guint32));
}

void
wg_batch_join_cells (WgBatch *batch, guint first)
{
  for (gsize i = 0; i < batch->n_rows; i++)
    batch->cell_offsets[i * batch->stride + first + 1] =
        batch->cell_offsets[i * batch->stride + batch->n_cells];
  batch->n_cells = first + 1;
}

gboolean
wg_batch_truncate (WgBatch *batch, guint row)
{
  if (row > 0 && row < batch->n_rows)
    {
      batch->n_rows = row;
      wg_builder_truncate (batch->builder, batch->first_record + row);
    }
  return row > 0;
}

void
wg_batch_reject_cell (WgBatch *batch, guint row, const char *name, WgSpan cell)
{
  wg_batch_truncate (batch, MAX (row, 1));
  if (row == 0)
    wg_builder_reject_cell (batch->builder, name, cell);
}

static void
lookup_small_integer_codes (const WgKeySlot *key, const guint64 *numbers, gsize count,
                            guint32 *restrict codes)
{
#pragma GCC unroll 4
  for (gsize row = 0; row < count; row++)
    codes[row] = key->small_codes[MIN (numbers[row], WG_SMALL_INTEGER_LIMIT)];
}

/* Inlined with a constant @has_runs. In a long-format table, a kernel name can repeat in a hundred
 * consecutive rows. */
G_ALWAYS_INLINE static inline void
lookup_text_codes (const WgSpanIndex text_index, const WgColumnSlice texts, gboolean has_runs,
                   guint32 *restrict codes)
{
  if (!has_runs && wg_span_index_is_large (&text_index))
    for (gsize row = 0; row < texts.count; row++)
      wg_span_index_prefetch (&text_index, wg_column_slice_get_cell (&texts, row));
  for (gsize row = 0; row < texts.count; row++)
    {
      WgSpan text = wg_column_slice_get_cell (&texts, row);

      codes[row] = has_runs && row > 0 && wg_span_equal (text, wg_column_slice_get_cell (&texts, row - 1))
                       ? codes[row - 1]
                       : wg_lookup_key_code (&text_index, NULL, text);
    }
}

/* Sets @codes for the @texts that @key has cached, and WG_NOT_FOUND for the others. For an integer key,
 * @numbers is NULL unless @key has small_codes. It receives the value of each cell that has only digits, and
 * NO_NUMBER otherwise. */
static void
lookup_codes (const WgKeySlot *key, const WgColumnSlice *texts, guint64 *numbers, guint32 *codes)
{
  WgSpan first = wg_column_slice_get_cell (texts, 0);
  WgFallbackRows fallback;

  if (numbers != NULL)
    {
      wg_column_slice_parse_unsigned (texts, WG_DIGIT_FORMAT_SHORT, numbers, &fallback);
      for (guint i = 0; i < fallback.count; i++)
        numbers[fallback.rows[i]] = NO_NUMBER;
      lookup_small_integer_codes (key, numbers, texts->count, codes);
    }
  else if (texts->count > 2 && first.length > WG_INLINE_KEY_BYTES
           && wg_span_equal (first, wg_column_slice_get_cell (texts, 1)))
    lookup_text_codes (*key->text_index, *texts, TRUE, codes);
  else
    lookup_text_codes (*key->text_index, *texts, FALSE, codes);
}

static gboolean
has_unresolved_codes (const guint32 *codes, gsize count)
{
  guint32 bits = 0;

  for (gsize row = 0; row < count; row++)
    bits |= codes[row];
  return bits == WG_NOT_FOUND;
}

/* Returns the index of the first row with invalid text, or texts->count if all are valid. */
static guint
insert_unresolved_texts (WgBuilder *builder, WgKeySlot *key, const WgColumnSlice *texts,
                         const guint64 *numbers, guint32 *codes)
{
  for (guint row = 0; row < texts->count; row++)
    if (codes[row] == WG_NOT_FOUND)
      {
        WgSpan text = wg_column_slice_get_cell (texts, row);

        if (numbers != NULL && key->small_codes != NULL && numbers[row] >= WG_SMALL_INTEGER_LIMIT
            && numbers[row] != NO_NUMBER)
          codes[row] = wg_builder_insert_value (builder, key, wg_value_from_integer ((gint64) numbers[row]));
        else if (row > 0 && wg_span_equal (text, wg_column_slice_get_cell (texts, row - 1)))
          codes[row] = codes[row - 1];
        else if (!wg_builder_encode_text (builder, key, text, &codes[row]))
          return row;
      }
  return texts->count;
}

gboolean
wg_batch_set_key_from_slice (WgBatch *batch, guint slot, const WgColumnSlice *texts)
{
  WgKeySlot *key = &g_array_index (batch->builder->keys, WgKeySlot, slot);
  guint32 codes[WG_BATCH_ROWS];
  guint64 number_buffer[WG_BATCH_ROWS];
  guint64 *numbers = key->small_codes != NULL ? number_buffer : NULL;
  guint n_read;

  lookup_codes (key, texts, numbers, codes);
  n_read = has_unresolved_codes (codes, texts->count)
               ? insert_unresolved_texts (batch->builder, key, texts, numbers, codes)
               : texts->count;
  wg_codes_write (key->codes, key->code_width, batch->first_record, codes, n_read);
  return wg_batch_truncate (batch, n_read);
}

gboolean
wg_batch_set_key (WgBatch *batch, guint slot, guint first, guint last)
{
  WgColumnSlice texts = wg_batch_get_slice (batch, first, last);

  return wg_batch_set_key_from_slice (batch, slot, &texts);
}

gboolean
wg_batch_set_optional_key (WgBatch *batch, guint slot, guint first, guint last)
{
  WgColumnSlice texts = wg_batch_get_slice (batch, first, last);

  return wg_batch_set_key_from_slice (batch, slot, &texts)
         || (wg_batch_truncate (batch, 1)
             && wg_builder_set_valid_cells (batch->builder, slot, wg_column_slice_get_cell (&texts, 0)));
}

double *
wg_batch_get_metric_values (WgBatch *batch, guint slot)
{
  return wg_builder_get_array (batch->builder, slot, WG_ARRAY_VALUES) + batch->first_record;
}

WgParseResult
wg_batch_read_rows (WgBatch *batch, WgRowFunc read_row, gconstpointer data)
{
  WgParseResult result = WG_PARSE_OK;
  guint index;
  WgRow row;

  for (index = 0; index < batch->n_rows; index++)
    {
      batch->builder->n_records = batch->first_record + index + 1;
      wg_batch_get_row (batch, index, &row);
      result = read_row (batch->builder, &row, data);
      if (result != WG_PARSE_OK || batch->builder->n_invalid_cells > 0)
        break;
    }
  batch->builder->n_records = batch->first_record + batch->n_rows;
  /* A row with an invalid cell is alone in its batch. */
  if (index > 0)
    batch->builder->n_invalid_cells = 0;
  else if (result == WG_PARSE_OK)
    index = 1;
  return wg_batch_truncate (batch, index) ? WG_PARSE_OK : result;
}
