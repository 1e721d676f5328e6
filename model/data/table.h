/* The columnar table that every reader fills: records with dimensions and metrics. A table is immutable once
 * it is in a study, so any thread may read it. */
#pragma once

#include <math.h>

#include "model/data/metric.h"
#include "model/data/schema.h"
#include "model/data/value.h"

/* The dictionary code of each record. Functionally dependent dimensions, such as a kernel and its template,
 * share a key and differ only in their dictionaries. */
typedef struct
{
  const void *codes; /* NULL if every record has code 0 */
  guint width;       /* bytes per code: 0, 1, 2 or 4 */
  guint n_codes;
} WgKey;

typedef struct
{
  const char *name; /* interned */
  WgKey key;
  const WgValue *values; /* the dictionary: one value per code; may contain duplicates */
  gboolean is_derived;   /* added by the derive step, and recomputed whenever the study's files change */
  gboolean is_distinct;  /* the used codes have distinct values, so grouping needs no hash lookup */
} WgDimension;

typedef struct
{
  WgMetric metric;
  const double *values; /* NAN where missing; NULL for a formula */
  const double *minima; /* per summary row: minimum and maximum of a single launch; NULL if unavailable */
  const double *maxima;
} WgColumn;

typedef struct WgTable WgTable;

struct WgTable
{
  const WgTableSchema *schema;
  guint n_records;
  guint run;          /* 0-based index of the run within its file */
  guint first_record; /* number of the table's first record within that run */
  gboolean is_replay; /* a replay pass over launches that an earlier table of the run already counts */
  GArray *dimensions; /* WgDimension */
  GArray *columns;    /* WgColumn */
  /* private */
  GPtrArray *blocks;
  WgTable *original;
  GArray *rollups;           /* cache of rollups, protected by rollup_cache_lock */
  GPtrArray *filter_bitmaps; /* cache of WgFilterBitmap, protected by bitmap_cache_lock */
};

typedef WgValue (*WgDeriveFunc) (const WgValue *inputs, gpointer data);

WgTable *wg_table_new (const WgTableSchema *schema, guint n_records);
/* Returns a mutable table that shares the storage of @table. */
WgTable *wg_table_copy (WgTable *table);
WgTable *wg_table_ref (WgTable *table);
void wg_table_unref (WgTable *table);

/* Transfers ownership of @block to @table, which frees it with g_free(). Returns @block. */
gpointer wg_table_take_block (WgTable *table, gpointer block);

/* These functions replace a dimension or column of the same name, and invalidate pointers to the other
 * dimensions or columns of @table. */
void wg_table_set_dimension (WgTable *table, WgDimension dimension);
void wg_table_set_constant (WgTable *table, const char *name, WgValue value);
/* Sets the dimension @name from @values, which has one value per record. */
void wg_table_set_values (WgTable *table, const char *name, const WgValue *values);
void wg_table_set_column (WgTable *table, WgColumn column);
void wg_table_remove_field (WgTable *table, const char *name);

/* Sets the dimension @name to a function of the dimensions @inputs. @derive is called once per combination of
 * their values, not per record. An input that is not in @table is passed as missing. */
void wg_table_derive_dimension (WgTable *table, const char *name, const char *const *inputs,
                                WgDeriveFunc derive, gpointer data);

const WgDimension *wg_table_find_dimension (const WgTable *table, const char *name);
/* @name is a metric name or alias. */
const WgColumn *wg_table_find_column (const WgTable *table, const char *name);
/* Returns the values of the column @name, or NULL. */
const double *wg_table_find_values (const WgTable *table, const char *name);
/* Returns TRUE if @dimension has a value for any record. */
gboolean wg_table_has_values (const WgTable *table, const char *dimension);

/* Returns TRUE if any of the @n_records records has @value. Scans the codes, because the dictionary may
 * contain unused values. */
gboolean wg_dimension_has_value (const WgDimension *dimension, guint n_records, WgValue value);

/* Returns the values of the weight column of the schema, or NULL if all counts are 1. */
const double *wg_table_get_weights (const WgTable *table);
/* Returns the weight column of the schema, or an internal name for the weights of a rollup if it has none. */
const char *wg_table_get_weight_name (const WgTable *table);

/* Returns a key that stores @codes, one per record, in the smallest width. @table owns the storage. */
WgKey wg_table_pack_key (WgTable *table, const guint32 *codes, guint n_codes);

guint wg_key_compute_width (guint n_codes);
/* Writes @count codes to @array, whose elements have @width bytes, starting at index @first. */
void wg_codes_write (void *array, guint width, gsize first, const guint32 *codes, gsize count);

static inline guint
wg_key_get_code (const WgKey *key, gsize record)
{
  switch (key->width)
    {
    case 1:
      return ((const guint8 *) key->codes)[record];
    case 2:
      return ((const guint16 *) key->codes)[record];
    case 4:
      return ((const guint32 *) key->codes)[record];
    default:
      return 0;
    }
}

/* Returns TRUE if @table has any of @flags. */
static inline gboolean
wg_table_has_flag (const WgTable *table, WgTableFlags flags)
{
  return (table->schema->flags & flags) != 0;
}

/* Returns the number of events that @record represents. @weights is the result of wg_table_get_weights(). A
 * missing weight counts as 1, and a negative weight as 0. */
static inline double
wg_get_record_weight (const double *weights, gsize record)
{
  return weights == NULL || isnan (weights[record]) ? 1 : MAX (weights[record], 0);
}

/* Returns WG_VALUE_MISSING if @dimension is NULL. */
static inline WgValue
wg_dimension_get_value (const WgDimension *dimension, gsize record)
{
  return dimension != NULL ? dimension->values[wg_key_get_code (&dimension->key, record)] : WG_VALUE_MISSING;
}

#define wg_table_get_dimension(table, i) (&g_array_index ((table)->dimensions, WgDimension, i))
#define wg_table_get_column(table, i) (&g_array_index ((table)->columns, WgColumn, i))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgTable, wg_table_unref)
