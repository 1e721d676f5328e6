#include "model/query/record-view.h"

#include <math.h>

#include "model/data/grouping.h"
#include "model/query/filter.h"
#include "model/query/partial-sort.h"

/* Up to this size, sorting the dictionary of a dimension is faster than comparing the values of the
 * records. */
#define MAX_RANKED_CODES 16384

/* The range of unsorted rows that belongs to one table. */
typedef struct
{
  const WgTable *table;
  guint start, end;
  GPtrArray *readers; /* one WgFieldReader per field, created on first use */
} TableRange;

struct WgRecordView
{
  const WgStudy *study;
  const GArray *fields;
  GArray *ranges;
  guint32 *record_indices; /* per unsorted row: the index of its record in its table */
  guint n_rows;
  WgPartialSort *partial_sort;
};

#define get_range(view, i) (&g_array_index ((view)->ranges, TableRange, i))

static void
add_table (WgRecordView *view, const WgTable *table, const WgSelection *where)
{
  g_autoptr (WgFilter) filter = wg_filter_new (table, where);
  TableRange range = { table, view->n_rows };

  for (guint first = 0; first < table->n_records; first += WG_BLOCK_SIZE)
    view->n_rows += wg_filter_select_records (filter, first, MIN (WG_BLOCK_SIZE, table->n_records - first),
                                              view->record_indices + view->n_rows);
  range.end = view->n_rows;
  if (range.end == range.start)
    return;
  range.readers = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_field_reader_free);
  g_array_append_val (view->ranges, range);
}

WgRecordView *
wg_record_view_new (const WgStudy *study, const WgTableSchema *schema, const GArray *fields,
                    const WgSelection *where)
{
  WgRecordView *view = g_new (WgRecordView, 1);

  *view = (WgRecordView){ study, fields, g_array_new (FALSE, FALSE, sizeof (TableRange)),
                          g_new (guint32, wg_study_count_records (study, schema)) };
  for (guint i = 0; i < study->tables->len; i++)
    if (wg_study_get_table (study, i)->schema == schema)
      add_table (view, wg_study_get_table (study, i), where);
  return view;
}

void
wg_record_view_free (WgRecordView *view)
{
  for (guint i = 0; i < view->ranges->len; i++)
    g_ptr_array_unref (get_range (view, i)->readers);
  g_array_unref (view->ranges);
  g_clear_pointer (&view->partial_sort, wg_partial_sort_free);
  g_free (view->record_indices);
  g_free (view);
}

guint
wg_record_view_get_row_count (const WgRecordView *view)
{
  return view->n_rows;
}

static const WgFieldReader *
get_reader (WgRecordView *view, const TableRange *range, guint field)
{
  if (range->readers->len <= field)
    g_ptr_array_set_size (range->readers, field + 1);
  if (range->readers->pdata[field] == NULL)
    range->readers->pdata[field] =
        wg_field_reader_new (view->study, range->table, wg_record_fields_get_at (view->fields, field));
  return range->readers->pdata[field];
}

static int
compare_row_with_range (const void *row, const void *range)
{
  return (*(const guint *) row >= ((const TableRange *) range)->end)
         - (*(const guint *) row < ((const TableRange *) range)->start);
}

WgSqlCell
wg_record_view_get_cell (WgRecordView *view, guint row, guint field)
{
  guint unsorted_row = view->partial_sort != NULL ? wg_partial_sort_get_id (view->partial_sort, row) : row;
  const TableRange *range = bsearch (&unsorted_row, view->ranges->data, view->ranges->len,
                                     sizeof (TableRange), compare_row_with_range);
  const WgFieldReader *reader = get_reader (view, range, field);
  WgValue value = wg_field_reader_get_value (reader, view->record_indices[unsorted_row]);
  double number = wg_field_reader_get_number (reader, view->record_indices[unsorted_row]);

  if (!isnan (number))
    return (WgSqlCell){ WG_SQL_CELL_REAL, .real = number };
  if (wg_value_is_integer (value))
    return (WgSqlCell){ WG_SQL_CELL_INTEGER, .integer = wg_value_to_integer (value) };
  return (WgSqlCell){ value != WG_VALUE_MISSING ? WG_SQL_CELL_TEXT : WG_SQL_CELL_NULL,
                      .text = wg_value_to_text (value) };
}

/* Returns the distinct values of the dimension @field, or NULL if there are more than MAX_RANKED_CODES. */
static WgTuples *
collect_distinct_values (WgRecordView *view, guint field)
{
  g_autoptr (WgTuples) values = wg_tuples_new (1);

  for (guint i = 0; i < view->ranges->len; i++)
    {
      const WgFieldReader *reader = get_reader (view, get_range (view, i), field);

      if (reader->is_ordinal)
        return NULL;
      for (guint code = 0; reader->dimension != NULL && code < reader->dimension->key.n_codes; code++)
        if (wg_tuples_add (values, &reader->dimension->values[code]) == MAX_RANKED_CODES)
          return NULL;
    }
  return g_steal_pointer (&values);
}

static void
fill_keys_with_ranks (WgRecordView *view, guint field, const WgTuples *values, double sign, WgSortKey *keys)
{
  g_autofree guint *sorted = wg_tuples_get_sorted_indices (values);
  g_autofree double *ranks = g_new0 (double, values->length + 1);

  for (guint i = 0; i < values->length; i++)
    ranks[sorted[i]] = *wg_tuples_get (values, sorted[i]) != WG_VALUE_MISSING ? sign * i : INFINITY;
  for (guint i = 0; i < view->ranges->len; i++)
    {
      const TableRange *range = get_range (view, i);
      const WgDimension *dimension = get_reader (view, range, field)->dimension;
      WgKey key = dimension != NULL ? dimension->key : (WgKey){ .n_codes = 1 };
      g_autofree double *rank_of_code = g_new (double, key.n_codes);

      for (guint code = 0; code < key.n_codes; code++)
        rank_of_code[code] =
            dimension != NULL ? ranks[wg_tuples_find (values, &dimension->values[code])] : INFINITY;
      for (guint row = range->start; row < range->end; row++)
        keys[row] =
            (WgSortKey){ .number = rank_of_code[wg_key_get_code (&key, view->record_indices[row])], row };
    }
}

static void
fill_keys_with_values (WgRecordView *view, guint field, double sign, WgSortKey *keys)
{
  gboolean is_metric = wg_record_fields_get_at (view->fields, field)->metric != NULL;

  for (guint i = 0; i < view->ranges->len; i++)
    {
      const TableRange *range = get_range (view, i);
      const WgFieldReader *reader = get_reader (view, range, field);

      for (guint row = range->start; row < range->end; row++)
        if (is_metric)
          {
            double number = wg_field_reader_get_number (reader, view->record_indices[row]);

            keys[row] = (WgSortKey){ .number = !isnan (number) ? sign * number : INFINITY, row };
          }
        else
          keys[row] =
              (WgSortKey){ .value = wg_field_reader_get_value (reader, view->record_indices[row]), row };
    }
}

void
wg_record_view_sort (WgRecordView *view, guint field, gboolean is_descending)
{
  gboolean is_metric = wg_record_fields_get_at (view->fields, field)->metric != NULL;
  g_autoptr (WgTuples) values = !is_metric ? collect_distinct_values (view, field) : NULL;
  WgSortKey *keys = g_new (WgSortKey, view->n_rows);
  double sign = is_descending ? -1 : 1;

  if (values != NULL)
    fill_keys_with_ranks (view, field, values, sign, keys);
  else
    fill_keys_with_values (view, field, sign, keys);
  g_clear_pointer (&view->partial_sort, wg_partial_sort_free);
  view->partial_sort = wg_partial_sort_new (keys, view->n_rows,
                                            is_metric || values != NULL ? WG_SORT_NUMBERS
                                            : is_descending             ? WG_SORT_VALUES_DESCENDING
                                                                        : WG_SORT_VALUES_ASCENDING);
}
