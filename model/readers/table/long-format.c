#include "model/readers/table/long-format.h"

#include "model/base/input-limits.h"
#include "model/parse/number/unit.h"
#include "model/parse/text/row.h"

#define MAX_SPLIT_METRICS 256U

static const WgDimension *
find_dimension (const WgTable *table, const char *const *names)
{
  for (guint i = 0; i < table->dimensions->len; i++)
    if (wg_header_matches (wg_span_from_text (wg_table_get_dimension (table, i)->name), names))
      return wg_table_get_dimension (table, i);
  return NULL;
}

static WgColumn *
find_value_column (const WgTable *table)
{
  for (guint i = 0; i < table->columns->len; i++)
    if (wg_header_matches (wg_span_from_text (wg_table_get_column (table, i)->metric.name),
                           WG_NAMES ("value", "metric value")))
      return wg_table_get_column (table, i);
  return NULL;
}

/* Records that a value has the unit @base. Values with different units have the common unit "". */
static void
merge_unit (const char **common_unit, const char *base)
{
  *common_unit = *common_unit == NULL || g_str_equal (*common_unit, base) ? base : "";
}

/* Converts @column to base units, and returns the unit of each code of @unit_names. */
static WgUnit *
convert_to_base_units (WgTable *table, WgColumn *column, const WgDimension *unit_names)
{
  WgUnit *units = g_new (WgUnit, unit_names->key.n_codes);
  double *values = wg_table_take_block (table, g_new (double, table->n_records));
  const char *common_unit = NULL;

  for (guint code = 0; code < unit_names->key.n_codes; code++)
    wg_unit_parse (wg_span_from_text (wg_value_to_text (unit_names->values[code])), FALSE, &units[code]);
  for (guint record = 0; record < table->n_records; record++)
    {
      WgUnit unit = units[wg_key_get_code (&unit_names->key, record)];
      double value = column->values[record] * unit.factor, scale = pow (10, ABS (unit.exponent));

      values[record] = unit.exponent < 0 ? value / scale : value * scale;
      merge_unit (&common_unit, unit.base);
    }
  column->values = values;
  column->metric.unit = wg_intern_text (common_unit);
  return units;
}

void
wg_table_split_value_column (WgTable *table)
{
  WgColumn *column = find_value_column (table), source;
  const WgDimension *names =
      find_dimension (table, WG_NAMES ("metric", "metric name", "variable", "counter"));
  const WgDimension *unit_names = find_dimension (table, WG_NAMES ("unit", "units", "metric unit"));
  g_autofree WgUnit *units = NULL;

  if (column == NULL)
    return;
  if (unit_names != NULL && column->metric.unit[0] == '\0')
    units = convert_to_base_units (table, column, unit_names);
  if (names == NULL || names->key.n_codes > MAX_SPLIT_METRICS
      || (guint64) names->key.n_codes * table->n_records > WG_MAX_VALUES / 8)
    return;
  source = *column;
  for (guint code = 0; code < names->key.n_codes; code++)
    {
      WgMetric metric = { wg_value_to_text (names->values[code]), .aggregation = source.metric.aggregation };
      double *values;

      if (metric.name[0] == '\0' || wg_table_find_column (table, metric.name) != NULL)
        continue;
      values = wg_table_take_block (table, g_new (double, table->n_records));
      for (guint record = 0; record < table->n_records; record++)
        {
          gboolean is_match = wg_dimension_get_value (names, record) == names->values[code];

          values[record] = is_match ? source.values[record] : NAN;
          if (is_match)
            merge_unit (&metric.unit, units != NULL ? units[wg_key_get_code (&unit_names->key, record)].base
                                                    : source.metric.unit);
        }
      wg_table_set_column (table, (WgColumn){ metric, values });
    }
}
