#include "charts/types/listing/lines-data-table.h"

#include "charts/types/listing/lines-format.h"

WgDataTable *
wg_lines_create_data_table (const WgLines *lines)
{
  WgDataTable *table = wg_data_table_new (lines->level->dimensions);

  for (guint i = 0; i < lines->n_columns; i++)
    {
      const WgLineColumn *column = wg_lines_get_column (lines, i);

      if (column->is_outcome_metric)
        continue;
      wg_data_table_add_column (table, "%s", column->metric->name);
      if (column->lower_bounds != NULL)
        {
          wg_data_table_add_column (table, "%s_low", column->metric->name);
          wg_data_table_add_column (table, "%s_high", column->metric->name);
        }
      if (column->baselines != NULL)
        {
          wg_data_table_add_column (table, "%s_baseline", column->metric->name);
          wg_data_table_add_column (table, "%s_change", column->metric->name);
        }
    }
  if (lines->first_count_column >= 0)
    wg_data_table_add_outcome_columns (table, "");
  wg_data_table_add_column (table, "text");
  return table;
}

void
wg_data_table_add_line (WgDataTable *table, const WgLines *lines, guint index)
{
  g_autofree char *code = wg_lines_get_code (lines, index);
  WgOutcomes outcomes = wg_lines_get_outcomes (lines, index);

  wg_data_table_add_value (table, wg_lines_get_file (lines, index));
  wg_data_table_add_value (table, wg_tuples_get (lines->keys, index)[1]);
  for (guint i = 0; i < lines->n_columns; i++)
    {
      const WgLineColumn *column = wg_lines_get_column (lines, i);

      if (column->is_outcome_metric)
        continue;
      wg_data_table_add_number (table, column->values[index]);
      if (column->lower_bounds != NULL)
        {
          wg_data_table_add_number (table, column->lower_bounds[index]);
          wg_data_table_add_number (table, column->upper_bounds[index]);
        }
      if (column->baselines != NULL)
        {
          wg_data_table_add_number (table, column->baselines[index]);
          wg_data_table_add_number (table, wg_line_column_get_value (column, index));
        }
    }
  if (lines->first_count_column >= 0)
    wg_data_table_add_outcomes (table, wg_lines_has_outcomes (lines, index) ? &outcomes : NULL);
  wg_data_table_add_text (table, code);
}
