#include "model/data/record-copy.h"

static const double *
copy_values (WgTable *copy, const double *values, const GArray *records)
{
  double *copied = values != NULL ? wg_table_take_block (copy, g_new (double, MAX (records->len, 1))) : NULL;

  for (guint i = 0; copied != NULL && i < records->len; i++)
    copied[i] = values[g_array_index (records, guint, i)];
  return copied;
}

WgTable *
wg_table_copy_records (const WgTable *table, const GArray *records)
{
  g_autofree WgValue *labels = g_new (WgValue, records->len);
  WgTable *copy = wg_table_new (table->schema, records->len);

  for (guint i = 0; i < table->dimensions->len; i++)
    {
      const WgDimension *dimension = wg_table_get_dimension (table, i);

      for (guint j = 0; j < records->len; j++)
        labels[j] = wg_dimension_get_value (dimension, g_array_index (records, guint, j));
      wg_table_set_values (copy, dimension->name, labels);
    }
  for (guint i = 0; i < table->columns->len; i++)
    {
      const WgColumn *column = wg_table_get_column (table, i);

      wg_table_set_column (copy, (WgColumn){ column->metric, copy_values (copy, column->values, records),
                                             copy_values (copy, column->minima, records),
                                             copy_values (copy, column->maxima, records) });
    }
  return copy;
}

void
wg_table_copy_dimensions (WgTable *table, WgKey key, const WgTable *source, const guint *records,
                          const char *const *names)
{
  for (; *names != NULL; names++)
    {
      const WgDimension *dimension = wg_table_find_dimension (source, *names);
      WgValue *values = wg_table_take_block (table, g_new (WgValue, key.n_codes));

      for (guint i = 0; i < key.n_codes; i++)
        values[i] = wg_dimension_get_value (dimension, records != NULL ? records[i] : i);
      wg_table_set_dimension (table, (WgDimension){ *names, key, values });
    }
}
