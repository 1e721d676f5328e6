#include "model/query/csv.h"

#include "model/base/number-format.h"

void
wg_append_csv_value (GString *text, WgValue value)
{
  if (wg_value_is_integer (value))
    wg_value_append (text, value);
  else
    wg_append_csv_text (text, wg_value_to_text (value));
}

void
wg_result_append_csv (GString *text, const WgResult *result, const WgQuery *query)
{
  guint width = result->groups->width;
  guint n_columns = width + result->n_series;

  for (guint column = 0; column < n_columns; column++)
    {
      wg_append_csv_text (text, column < width ? query->group_by[column] : query->metrics[column - width]);
      g_string_append_c (text, column + 1 < n_columns ? ',' : '\n');
    }
  wg_result_append_csv_rows (text, result);
}

void
wg_result_append_csv_rows (GString *text, const WgResult *result)
{
  g_autofree guint *order = wg_tuples_get_sorted_indices (result->groups);
  guint width = result->groups->width, n_columns = width + result->n_series;

  for (guint i = 0; i < wg_result_get_row_count (result); i++)
    {
      const WgValue *group = wg_result_get_group (result, order[i]);
      gsize start = text->len;

      for (guint column = 0; column < n_columns; column++)
        {
          if (column > 0)
            g_string_append_c (text, ',');
          if (column >= width)
            wg_append_exact_number (text, wg_result_get_value (result, column - width, order[i]));
          else
            wg_append_csv_value (text, group[column]);
        }
      /* Quote a single empty cell, because CSV readers skip empty lines. */
      g_string_append (text, text->len == start ? "\"\"\n" : "\n");
    }
}
