#include "model/readers/table/fields.h"

#include "model/base/large-array.h"
#include "model/base/parallel.h"
#include "model/base/span-index.h"
#include "model/parse/label-redaction.h"
#include "model/parse/total-rows.h"
#include "model/readers/table/long-format.h"

/* A column with more distinct numbers is a dimension only if the user sets that role. */
#define MAX_DISTINCT_NUMBERS 10000U
/* A longer table is searched for totals only if its first or last row could be one. */
#define MAX_ROWS_WITH_SUBTOTALS 100000U
#define CODE_CACHE_BITS 10

#define get_field(fields, i) (&g_array_index (fields, WgTableField, i))

static gboolean
has_number (const WgTable *table, const WgTableField *field, guint record)
{
  return field->type.is_numeric && !isnan (wg_table_find_values (table, field->name)[record]);
}

/* Counts the cells of @record that have no number in a numeric column, or no value that the table repeats. */
static guint
count_total_markers (const WgTable *table, const GArray *fields, guint record)
{
  guint count = 0;

  for (guint i = 0; i < fields->len; i++)
    {
      const WgDimension *dimension = wg_table_find_dimension (table, get_field (fields, i)->name);
      guint code = wg_key_get_code (&dimension->key, record), other = record == 0;

      if (get_field (fields, i)->type.is_numeric)
        {
          count += !has_number (table, get_field (fields, i), record);
          continue;
        }
      while (other < table->n_records && wg_key_get_code (&dimension->key, other) != code)
        other++;
      count += other == record || other == table->n_records;
    }
  return count;
}

/* A total leaves the numeric parameters of the table empty, so the summed columns are those in which the
 * first or last row, whichever more resembles a total, has a number. */
static WgTable *
remove_totals (WgReadContext *context, WgTable *table, const GArray *fields)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GPtrArray) values = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  guint first_count = count_total_markers (table, fields, 0);
  guint last_count = count_total_markers (table, fields, table->n_records - 1);
  guint record = first_count > last_count ? 0 : table->n_records - 1;

  for (guint i = 0; i < fields->len; i++)
    g_ptr_array_add (has_number (table, get_field (fields, i), record) ? values : keys,
                     (gpointer) get_field (fields, i)->name);
  if (values->len == 0 || (table->n_records > MAX_ROWS_WITH_SUBTOTALS && first_count + last_count == 0))
    return table;
  return wg_table_remove_totals (context, table,
                                 &(WgTotalRowSpec){ (const char *const *) keys->pdata,
                                                    (const char *const *) values->pdata,
                                                    .requires_marker = TRUE });
}

/* Returns @number in the unit of the header, which is part of the name of the dimension. */
static WgValue
convert_to_value (const WgTableField *field, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (field->type.unit.exponent == 0 && field->type.unit.factor == 1)
    return wg_value_from_number (number);
  g_ascii_formatd (text, sizeof text, "%.15g",
                   number / field->type.unit.factor * pow (10, -field->type.unit.exponent));
  return wg_value_from_number (g_ascii_strtod (text, NULL));
}

/* The dimension of a numeric column. Its codes are those of the cells that are not numbers, followed by one
 * for each distinct number. */
typedef struct
{
  guint32 *codes; /* NULL if the column has too many distinct numbers */
  WgValue *values;
  guint code_count;
  gboolean has_numbers;
} NumberCodes;

static NumberCodes
encode_numbers (const WgTable *table, const WgTableField *field)
{
  const WgDimension *labels = wg_table_find_dimension (table, field->name);
  const double *numbers = wg_table_find_values (table, field->name);
  guint limit = field->role == WG_FIELD_ROLE_DIMENSION ? G_MAXUINT : MAX_DISTINCT_NUMBERS;
  g_autofree guint32 *codes = wg_new_large (guint32, table->n_records);
  g_autoptr (WgTuples) distinct = wg_tuples_new (1);
  guint label_count = labels->key.n_codes;
  WgValue *values;
  union
  {
    double number;
    WgValue bits;
  } cell;
  /* A direct-mapped cache of the codes. Its initial key is a NAN, which is never looked up. */
  struct
  {
    WgValue bits;
    guint32 code;
  } cache[1 << CODE_CACHE_BITS], *entry;

  memset (cache, 0xff, sizeof cache);
  for (guint record = 0; record < table->n_records; record++)
    {
      cell.number = numbers[record] + 0.0;
      entry = &cache[(guint64) cell.bits * WG_HASH_FACTOR >> (64 - CODE_CACHE_BITS)];
      if (!isnan (cell.number) && entry->bits != cell.bits)
        {
          entry->bits = cell.bits;
          entry->code = label_count + wg_tuples_add (distinct, &cell.bits);
        }
      codes[record] = isnan (cell.number) ? wg_key_get_code (&labels->key, record) : entry->code;
      if (distinct->length > limit)
        return (NumberCodes){ .has_numbers = TRUE };
    }
  values = g_new (WgValue, label_count + distinct->length);
  memcpy (values, labels->values, label_count * sizeof (WgValue));
  for (guint i = 0; i < distinct->length; i++)
    {
      cell.bits = *wg_tuples_get (distinct, i);
      values[label_count + i] = convert_to_value (field, cell.number);
    }
  return (NumberCodes){ g_steal_pointer (&codes), values, label_count + distinct->length,
                        distinct->length > 0 };
}

typedef struct
{
  const WgTable *table;
  const GArray *fields;
  NumberCodes *results;
  gint next_field;
} EncodeJob;

static void
encode_fields (guint worker, guint n_workers, gpointer data)
{
  EncodeJob *job = data;

  for (guint i; (i = g_atomic_int_add (&job->next_field, 1)) < job->fields->len;)
    if (get_field (job->fields, i)->type.is_numeric)
      job->results[i] = get_field (job->fields, i)->role == WG_FIELD_ROLE_METRIC
                            ? (NumberCodes){ .has_numbers = TRUE }
                            : encode_numbers (job->table, get_field (job->fields, i));
}

static void
set_numeric_field (WgTable *table, const WgTableField *field, NumberCodes result)
{
  g_autofree guint32 *codes = result.codes;

  if (codes == NULL)
    wg_table_remove_field (table, field->name);
  else
    wg_table_set_dimension (table,
                            (WgDimension){ field->name, wg_table_pack_key (table, codes, result.code_count),
                                           wg_table_take_block (table, result.values) });
  if (field->role == WG_FIELD_ROLE_DIMENSION || !result.has_numbers)
    g_array_remove_index (table->columns,
                          wg_table_find_column (table, field->name) - wg_table_get_column (table, 0));
}

WgTable *
wg_table_finish_fields (WgReadContext *context, WgTable *table, const GArray *fields)
{
  g_autofree NumberCodes *results = g_new0 (NumberCodes, fields->len);

  if (table->n_records == 0)
    return table;
  table = remove_totals (context, table, fields);
  wg_run_workers (table->n_records > MAX_DISTINCT_NUMBERS ? wg_count_workers () : 1, encode_fields,
                  &(EncodeJob){ table, fields, results });
  for (guint i = 0; i < fields->len; i++)
    if (get_field (fields, i)->type.is_numeric)
      set_numeric_field (table, get_field (fields, i), results[i]);
  wg_table_redact_labels (table);
  wg_table_split_value_column (table);
  return table;
}
