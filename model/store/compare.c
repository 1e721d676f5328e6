#include "model/store/compare.h"

#include <math.h>

/* With fewer records, a file that differs in its last record may be a different result. */
#define MIN_RECORDS_BEFORE_INCOMPLETE 10
#define HASHED_RECORDS 256

static gboolean
dimensions_equal (const WgDimension *a, const WgDimension *b, guint n_records)
{
  if (a->name != b->name)
    return FALSE;
  if (a->key.codes == b->key.codes && a->key.n_codes == b->key.n_codes
      && memcmp (a->values, b->values, a->key.n_codes * sizeof (WgValue)) == 0)
    return TRUE;
  for (guint i = 0; i < n_records; i++)
    if (wg_dimension_get_value (a, i) != wg_dimension_get_value (b, i))
      return FALSE;
  return TRUE;
}

static gboolean
numbers_equal (const double *a, const double *b, guint count)
{
  if (a == b || a == NULL || b == NULL)
    return a == b;
  for (guint i = 0; i < count; i++)
    if (a[i] != b[i] && !(isnan (a[i]) && isnan (b[i])))
      return FALSE;
  return TRUE;
}

static gboolean
columns_equal (const WgColumn *a, const WgColumn *b, guint n_records)
{
  return a->metric.name == b->metric.name && a->metric.alias == b->metric.alias
         && a->metric.unit == b->metric.unit && a->metric.description == b->metric.description
         && a->metric.formula == b->metric.formula && a->metric.aggregation == b->metric.aggregation
         && numbers_equal (a->values, b->values, n_records) && numbers_equal (a->minima, b->minima, n_records)
         && numbers_equal (a->maxima, b->maxima, n_records);
}

static gboolean
tables_equal (gconstpointer first, gconstpointer second)
{
  const WgTable *a = first, *b = second;
  gboolean is_equal = a->schema == b->schema && a->n_records == b->n_records && a->run == b->run
                      && a->is_replay == b->is_replay && a->dimensions->len == b->dimensions->len
                      && a->columns->len == b->columns->len;

  for (guint i = 0; is_equal && i < a->dimensions->len; i++)
    is_equal = dimensions_equal (wg_table_get_dimension (a, i), wg_table_get_dimension (b, i), a->n_records);
  for (guint i = 0; is_equal && i < a->columns->len; i++)
    is_equal = columns_equal (wg_table_get_column (a, i), wg_table_get_column (b, i), a->n_records);
  return is_equal;
}

static gboolean
listings_equal (gconstpointer first, gconstpointer second)
{
  const WgListing *a = first, *b = second;

  return a->kind == b->kind && a->name == b->name && g_str_equal (a->text, b->text);
}

static gboolean
arrays_equal (const GPtrArray *a, const GPtrArray *b, GEqualFunc equal)
{
  gboolean is_equal = a->len == b->len;

  for (guint i = 0; is_equal && i < a->len; i++)
    is_equal = equal (a->pdata[i], b->pdata[i]);
  return is_equal;
}

gboolean
wg_file_has_same_data (const WgFile *a, const WgFile *b)
{
  return g_strcmp0 (a->format, b->format) == 0 && arrays_equal (a->commands, b->commands, g_direct_equal)
         && arrays_equal (a->listings, b->listings, listings_equal)
         && arrays_equal (a->tables, b->tables, tables_equal);
}

/* Ignores the fields that only @other has: a column may have been empty in the first records. */
static gboolean
is_table_prefix_of (const WgTable *table, const WgTable *other)
{
  guint count = table->n_records
                - (table->n_records < other->n_records && table->n_records > MIN_RECORDS_BEFORE_INCOMPLETE);
  gboolean is_prefix =
      table->schema == other->schema && table->run == other->run && table->n_records <= other->n_records;

  for (guint i = 0; is_prefix && i < table->dimensions->len; i++)
    {
      const WgDimension *dimension = wg_table_get_dimension (table, i);
      const WgDimension *other_dimension = wg_table_find_dimension (other, dimension->name);

      is_prefix = other_dimension != NULL && dimensions_equal (dimension, other_dimension, count);
    }
  for (guint i = 0; is_prefix && i < table->columns->len; i++)
    is_prefix =
        numbers_equal (wg_table_get_column (table, i)->values,
                       wg_table_find_values (other, wg_table_get_column (table, i)->metric.name), count);
  return is_prefix;
}

static gboolean
are_tables_prefix_of (const WgFile *file, const WgFile *other)
{
  gboolean is_prefix = file->tables->len > 0 && file->tables->len <= other->tables->len;

  for (guint i = 0; is_prefix && i < file->tables->len; i++)
    is_prefix = is_table_prefix_of (file->tables->pdata[i], other->tables->pdata[i]);
  return is_prefix;
}

gboolean
wg_file_is_prefix_of (const WgFile *file, const WgFile *other)
{
  return g_strcmp0 (file->format, other->format) == 0 && are_tables_prefix_of (file, other);
}

gboolean
wg_file_has_same_records (const WgFile *a, const WgFile *b)
{
  return are_tables_prefix_of (a, b) && are_tables_prefix_of (b, a);
}

static guint64
mix_hash (guint64 hash, guint64 word)
{
  hash = (hash ^ word) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return hash ^ hash >> 32;
}

guint64
wg_file_hash_records (const WgFile *file)
{
  guint64 hash = 0;

  for (guint i = 0; i < file->tables->len; i++)
    {
      const WgTable *table = file->tables->pdata[i];

      hash = mix_hash (hash, table->n_records);
      for (guint record = 0; record < table->n_records; record += table->n_records / HASHED_RECORDS + 1)
        {
          for (guint j = 0; j < table->dimensions->len; j++)
            hash = mix_hash (hash, wg_dimension_get_value (wg_table_get_dimension (table, j), record));
          for (guint j = 0; j < table->columns->len; j++)
            {
              const double *values = wg_table_get_column (table, j)->values;

              if (values != NULL && !isnan (values[record]))
                hash = mix_hash (hash, g_double_hash (&values[record]));
            }
        }
    }
  return hash;
}

gboolean
wg_study_has_same_data (const WgStudy *a, const WgStudy *b)
{
  return a == b
         || (arrays_equal (a->files, b->files, g_direct_equal)
             && arrays_equal (a->tables, b->tables, tables_equal));
}
