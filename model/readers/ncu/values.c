#include "model/readers/ncu/values.h"

#include "model/parse/text/row.h"

/* Nsight Compute prints two or six decimals, so a mark followed by three digits is a group separator. Only a
 * spreadsheet, which removes quotes and trailing zeros, can produce three decimals. */
static WgDialect
infer_decimal_mark (WgDialect dialect, WgSpan cell)
{
  if (dialect.separator == '\0' || wg_span_starts_with (cell, "\""))
    dialect.decimal_mark = memchr (cell.text, '.', cell.length) != NULL ? WG_DECIMAL_COMMA : WG_DECIMAL_POINT;
  else if (dialect.separator == ',')
    dialect.decimal_mark = WG_DECIMAL_POINT;
  return dialect;
}

static gboolean
is_text_value (WgSpan name, WgSpan cell)
{
  g_autofree char *metric_name = wg_span_copy (name);

  cell = wg_cell_unquote (cell);
  return (cell.length > 0 && g_ascii_isalpha (cell.text[0]) && !g_ascii_isdigit (cell.text[cell.length - 1]))
         || wg_text_matches_any_glob (metric_name,
                                      WG_NAMES ("launch__*", "device__*", "numa__*", "profiler__*",
                                                "breakdown:*", "group:*", "Enabled TPC*"));
}

double
wg_ncu_read_value (WgBuilder *builder, WgSpan name, WgSpan cell, WgUnit unit)
{
  WgDialect dialect = builder->dialect.decimal_mark == WG_DECIMAL_UNKNOWN
                          ? infer_decimal_mark (builder->dialect, cell)
                          : builder->dialect;
  const char *base_unit = unit.base;
  g_autofree char *metric_name = NULL;
  double value;

  if (wg_quantity_parse (cell, &dialect, &unit, &value)
      && (unit.base == base_unit || g_str_equal (unit.base, base_unit)))
    return value;
  name = wg_cell_unquote (name);
  if (base_unit[0] == '\0' && is_text_value (name, cell))
    return NAN;
  metric_name = g_utf8_make_valid (name.text, name.length);
  wg_builder_reject_cell (builder, metric_name, cell);
  return NAN;
}

static gboolean
is_column_empty (const WgTable *table, const WgColumn *column)
{
  for (guint i = 0; i < table->n_records; i++)
    if (column->values == NULL || !isnan (column->values[i]))
      return FALSE;
  return TRUE;
}

void
wg_ncu_remove_non_numeric_columns (WgTable *table)
{
  for (guint i = table->columns->len; i-- > 0;)
    if (wg_table_get_column (table, i)->metric.unit[0] == '\0'
        && is_column_empty (table, wg_table_get_column (table, i)))
      g_array_remove_index (table->columns, i);
}
