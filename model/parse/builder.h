/* Builds a table record by record. Keys and metrics are registered by name once, then set by slot index. */
#pragma once

#include <math.h>

#include "model/base/span-index.h"
#include "model/data/table.h"
#include "model/data/tuples.h"
#include "model/parse/number/digits.h"
#include "model/parse/number/number.h"

#define WG_MAX_KEY_CELLS 8
#define WG_CELL_COUNT_ERROR N_ ("the row has %1$u of %2$u cells")

/* One dimension, or several adjacent CSV columns whose values are correlated, such as an opcode and its
 * register. Their combined text is one lookup key; it is split and validated only on a cache miss. */
typedef struct
{
  guint width;
  const char *names[WG_MAX_KEY_CELLS]; /* NULL for an ignored cell */
  guint integer_cell_mask;             /* bit i is set if cell i must contain an integer */
} WgKeySpec;

typedef struct
{
  WgKeySpec spec;
  WgTuples *values;        /* indexed by code; code 0 is the missing value */
  WgSpanIndex *text_index; /* cache from raw text to code */
  guint32 *small_codes;    /* integer keys only: compact cache for the values below WG_SMALL_INTEGER_LIMIT */
  void *codes;
  guint code_width;
  GArray *parent_codes; /* in a child builder: maps each code to the code in the parent */
} WgKeySlot;

enum
{
  WG_ARRAY_VALUES,
  WG_ARRAY_MINIMA,
  WG_ARRAY_MAXIMA,
  WG_N_ARRAYS
};

typedef struct
{
  WgMetric metric;
  double *arrays[WG_N_ARRAYS]; /* NULL until a value is set */
} WgMetricSlot;

typedef struct
{
  const WgTableSchema *table_schema;
  WgDialect dialect;
  guint n_records;
  char *error_message;   /* set by the last call that returned FALSE */
  guint n_invalid_cells; /* in the current line; see wg_builder_reject_cell() */
  /* private */
  guint n_initialized, capacity;
  gboolean has_discarded;
  GArray *keys;    /* WgKeySlot */
  GArray *metrics; /* WgMetricSlot */
  GHashTable *metric_slots;
} WgBuilder;

WgBuilder *wg_builder_new (const WgTableSchema *table_schema, WgDialect dialect);
void wg_builder_free (WgBuilder *builder);

/* These functions return a slot index. Adding a name again returns its existing slot. */
guint wg_builder_add_key (WgBuilder *builder, const WgKeySpec *spec);
guint wg_builder_add_dimension (WgBuilder *builder, const char *name);
guint wg_builder_add_integer_dimension (WgBuilder *builder, const char *name);
guint wg_builder_add_metric (WgBuilder *builder, WgMetric metric);

/* Removes the records from index @n_records on. */
void wg_builder_truncate (WgBuilder *builder, guint n_records);
/* Removes the last record. */
void wg_builder_discard_record (WgBuilder *builder);

/* Sets builder->error_message to the reason why a record is invalid. Returns FALSE. */
gboolean wg_builder_set_error (WgBuilder *builder, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Sets the error for a @cell of column @name that is not a valid number. Returns FALSE. */
gboolean wg_builder_set_number_error (WgBuilder *builder, const char *name, WgSpan cell);

/* Reports that @cell of column @name is not a valid number. The caller stores a missing value, and the record
 * is kept. */
void wg_builder_reject_cell (WgBuilder *builder, const char *name, WgSpan cell);
/* Parses @cell of column @name like wg_quantity_parse(). If it is invalid, rejects it and returns NAN. */
double wg_builder_parse_cell (WgBuilder *builder, const char *name, WgSpan cell, WgUnit *unit);
/* Sets the error for a row that has @n_cells cells instead of @n_expected. Returns FALSE. */
gboolean wg_builder_set_cell_count_error (WgBuilder *builder, guint n_cells, guint n_expected);

/* Returns TRUE if the table exceeds WG_MAX_RECORDS, WG_MAX_COLUMNS or WG_MAX_VALUES. */
gboolean wg_builder_is_too_large (const WgBuilder *builder);

/* Preallocates capacity for @n_records, which avoids repeated reallocation of long columns. */
void wg_builder_reserve (WgBuilder *builder, guint n_records);

/* Returns an empty builder with the slots of @parent, for use on another thread. */
WgBuilder *wg_builder_new_child (const WgBuilder *parent);
/* Moves the records of @child to the end of @parent. */
void wg_builder_merge_child (WgBuilder *parent, WgBuilder *child);

/* Returns the table and frees @builder. */
WgTable *wg_builder_finish (WgBuilder *builder);

/* Slow paths of the inline functions below. */
void wg_builder_grow (WgBuilder *builder);
gboolean wg_builder_insert_text (WgBuilder *builder, WgKeySlot *key, WgSpan text, guint32 *code);
guint32 wg_builder_insert_value (WgBuilder *builder, WgKeySlot *key, WgValue value);
void wg_builder_allocate_array (WgBuilder *builder, double **array);

/* Appends @count records in which all values are missing. */
static inline void
wg_builder_append_records (WgBuilder *builder, guint count)
{
  while (G_UNLIKELY (builder->n_records + count > builder->n_initialized))
    wg_builder_grow (builder);
  builder->n_records += count;
}

/* Appends one record. The setters below write to the last record. */
static inline void
wg_builder_append_record (WgBuilder *builder)
{
  wg_builder_append_records (builder, 1);
}

static inline void
wg_key_slot_set_code (WgKeySlot *key, gsize record, guint32 code)
{
  if (key->code_width == 1)
    ((guint8 *) key->codes)[record] = code;
  else if (key->code_width == 2)
    ((guint16 *) key->codes)[record] = code;
  else
    ((guint32 *) key->codes)[record] = code;
}

/* Returns the cached code of @text, or WG_NOT_FOUND. */
G_ALWAYS_INLINE static inline guint32
wg_lookup_key_code (const WgSpanIndex *text_index, const guint32 *small_codes, WgSpan text)
{
  const WgSpanSlot *entry;
  guint small_value;

  if (small_codes != NULL && wg_small_integer_parse (text, &small_value))
    return small_codes[small_value];
  entry = wg_span_index_find (text_index, text);
  return entry != NULL ? entry->value : WG_NOT_FOUND;
}

/* Sets *@code for @text, which is raw text including any whitespace and quotes. Returns FALSE if it is
 * invalid. */
G_ALWAYS_INLINE static inline gboolean
wg_builder_encode_text (WgBuilder *builder, WgKeySlot *key, WgSpan text, guint32 *code)
{
  *code = wg_lookup_key_code (key->text_index, key->small_codes, text);
  return G_LIKELY (*code != WG_NOT_FOUND) || wg_builder_insert_text (builder, key, text, code);
}

G_ALWAYS_INLINE static inline gboolean
wg_builder_set_text (WgBuilder *builder, guint slot, WgSpan text)
{
  WgKeySlot *key = &g_array_index (builder->keys, WgKeySlot, slot);
  guint32 code;

  if (!wg_builder_encode_text (builder, key, text, &code))
    return FALSE;
  wg_key_slot_set_code (key, builder->n_records - 1, code);
  return TRUE;
}

/* Like wg_builder_set_text(), but rejects each invalid integer cell, which is then a missing value. */
gboolean wg_builder_set_valid_cells (WgBuilder *builder, guint slot, WgSpan text);

/* Sets the key in @slot from an already parsed @value. The key must have width 1. */
void wg_builder_set_value (WgBuilder *builder, guint slot, WgValue value);

static inline double *
wg_builder_get_array (WgBuilder *builder, guint slot, guint array_index)
{
  double **array = &g_array_index (builder->metrics, WgMetricSlot, slot).arrays[array_index];

  if (G_UNLIKELY (*array == NULL))
    wg_builder_allocate_array (builder, array);
  return *array;
}

static inline void
wg_builder_set_in_array (WgBuilder *builder, guint slot, guint array_index, double value)
{
  wg_builder_get_array (builder, slot, array_index)[builder->n_records - 1] = value;
}

/* @value is in base units. For a summed metric, a summary row stores the total over its launches. */
static inline void
wg_builder_set_number (WgBuilder *builder, guint slot, double value)
{
  wg_builder_set_in_array (builder, slot, WG_ARRAY_VALUES, value);
}

/* Sets the minimum and maximum over the launches of a summary row. */
static inline void
wg_builder_set_bounds (WgBuilder *builder, guint slot, double minimum, double maximum)
{
  wg_builder_set_in_array (builder, slot, WG_ARRAY_MINIMA, minimum);
  wg_builder_set_in_array (builder, slot, WG_ARRAY_MAXIMA, maximum);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgBuilder, wg_builder_free)
