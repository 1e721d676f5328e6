#include "model/parse/batch/column-schema.h"

#include <glib/gi18n.h>

#include "model/gpu/dimension-registry.h"

typedef struct
{
  const WgColumnSpec *spec;
  const char *name;   /* NULL for an empty header cell */
  const char *header; /* without the unit suffix */
  WgUnit unit;
} Column;

typedef struct
{
  guint first, last, slot;
} KeyBinding;

typedef struct
{
  guint cell, slot;
  WgUnit unit;
} MetricBinding;

struct WgColumnSchema
{
  GArray *columns;
  GArray *keys;    /* KeyBinding */
  GArray *metrics; /* MetricBinding */
};

#define get_column(schema, i) (&g_array_index ((schema)->columns, Column, i))

gboolean
wg_header_extract_unit (WgSpan *header, gboolean is_binary, WgUnit *unit)
{
  char open_bracket = wg_span_ends_with (*header, ")") ? '(' : wg_span_ends_with (*header, "]") ? '[' : '\0';
  const char *start = wg_span_get_end (*header);

  while (open_bracket != '\0' && start > header->text && start[-1] != open_bracket)
    start--;
  if (open_bracket == '\0' || start <= header->text + 1 || *start == '%'
      || !wg_unit_parse (wg_span_from_range (start, wg_span_get_end (*header) - 1), is_binary, unit))
    return FALSE;
  *header = wg_span_trim (wg_span_from_range (header->text, start - 1));
  return TRUE;
}

static Column
parse_column_header (const WgColumnSpec *specs, WgSpan header, WgSpan unit, gboolean is_binary,
                     GHashTable *used_names)
{
  Column column = { specs };
  gboolean has_unit = wg_header_extract_unit (&header, is_binary, &column.unit);

  while (column.spec->headers != NULL && !wg_header_matches (header, column.spec->headers))
    column.spec++;
  if (!has_unit)
    wg_unit_parse (unit.length == 0 && column.spec->unit != NULL ? wg_span_from_text (column.spec->unit)
                                                                 : unit,
                   is_binary, &column.unit);
  if (header.length == 0)
    return column;

  column.header = wg_intern_span (header);
  /* An unknown column must not have the name of a standard dimension, which is derived later. */
  if (column.spec->headers == NULL && wg_is_standard_dimension (column.header)
      && !g_hash_table_contains (used_names, column.header))
    wg_reserve_unique_name (used_names, column.header);
  column.name =
      wg_reserve_unique_name (used_names, column.spec->name != NULL ? column.spec->name : column.header);
  return column;
}

static void
add_metric (WgColumnSchema *schema, WgBuilder *builder, guint cell)
{
  const Column *column = get_column (schema, cell);
  gboolean is_renamed =
      g_strcmp0 (column->name, column->spec->name) == 0 && !g_str_equal (column->name, column->header);
  WgMetric metric = { column->name, is_renamed ? column->header : NULL, column->unit.base,
                      .aggregation = wg_infer_aggregation (column->name, column->unit.base) };
  MetricBinding binding = { cell, wg_builder_add_metric (builder, metric), column->unit };

  g_array_append_val (schema->metrics, binding);
}

/* Returns the number of cells in the key. */
static guint
add_key (WgColumnSchema *schema, WgBuilder *builder, guint first)
{
  guint group = builder->dialect.separator != '\0' ? get_column (schema, first)->spec->group : 0;
  WgKeySpec key_spec = { 0 };

  do
    {
      const Column *column = get_column (schema, first + key_spec.width);

      key_spec.names[key_spec.width] = column->spec->role != WG_COLUMN_ROLE_NONE ? column->name : NULL;
      key_spec.integer_cell_mask |= (column->spec->role == WG_COLUMN_ROLE_INTEGER) << key_spec.width;
      key_spec.width++;
    }
  while (group != 0 && key_spec.width < WG_MAX_KEY_CELLS && first + key_spec.width < schema->columns->len
         && get_column (schema, first + key_spec.width)->spec->group == group);

  g_array_append_vals (
      schema->keys,
      &(KeyBinding){ first, first + key_spec.width - 1, wg_builder_add_key (builder, &key_spec) }, 1);
  return key_spec.width;
}

WgColumnSchema *
wg_column_schema_new (WgBuilder *builder, const WgColumnSpec *specs, const WgRow *header, const WgRow *units)
{
  g_autoptr (GHashTable) used_names = g_hash_table_new (NULL, NULL);
  WgColumnSchema *schema = g_new0 (WgColumnSchema, 1);
  guint n_cells = wg_row_count_used_cells (header);

  schema->columns = g_array_new (FALSE, FALSE, sizeof (Column));
  schema->keys = g_array_new (FALSE, FALSE, sizeof (KeyBinding));
  schema->metrics = g_array_new (FALSE, FALSE, sizeof (MetricBinding));

  for (guint cell = 0; cell < n_cells; cell++)
    {
      Column column = parse_column_header (specs, wg_row_get_cell (header, cell),
                                           units != NULL ? wg_row_get_cell (units, cell) : WG_EMPTY_SPAN,
                                           builder->dialect.is_binary, used_names);

      g_array_append_val (schema->columns, column);
    }

  for (guint cell = 0; cell < n_cells; cell++)
    {
      WgColumnRole role = get_column (schema, cell)->name != NULL ? get_column (schema, cell)->spec->role
                                                                  : WG_COLUMN_ROLE_NONE;

      if (role == WG_COLUMN_ROLE_NUMBER)
        add_metric (schema, builder, cell);
      else if (role != WG_COLUMN_ROLE_NONE)
        cell += add_key (schema, builder, cell) - 1;
    }
  return schema;
}

void
wg_column_schema_free (WgColumnSchema *schema)
{
  g_array_unref (schema->columns);
  g_array_unref (schema->keys);
  g_array_unref (schema->metrics);
  g_free (schema);
}

int
wg_column_schema_find_column (const WgColumnSchema *schema, const char *name)
{
  for (guint i = 0; i < schema->columns->len; i++)
    if (g_strcmp0 (get_column (schema, i)->name, name) == 0)
      return i;
  return -1;
}

guint
wg_column_schema_count_columns (const WgColumnSchema *schema)
{
  return schema->columns->len;
}

/* If the header specifies no unit, the metric in @slot adopts the first @unit found in a cell. A different
 * unit is an error. */
static gboolean
unify_unit (WgBuilder *builder, guint slot, const char *unit)
{
  WgMetric *metric = &g_array_index (builder->metrics, WgMetricSlot, slot).metric;

  if (g_str_equal (metric->unit, unit))
    return TRUE;
  if (metric->unit[0] != '\0')
    return wg_builder_set_error (builder, _ ("the %1$s has the unit %2$s, but other rows have %3$s"),
                                 metric->name, unit, metric->unit);
  metric->unit = wg_intern_text (unit);
  metric->aggregation = wg_infer_aggregation (metric->name, unit);
  return TRUE;
}

static gboolean
read_metric_column (const WgColumnSchema *schema, WgBatch *batch, const MetricBinding *binding)
{
  WgColumnSlice cells = wg_batch_get_slice (batch, binding->cell, binding->cell);
  double *values = wg_batch_get_metric_values (batch, binding->slot);
  WgFallbackRows fallback;

  wg_column_slice_parse_numbers (&cells, '\0', &batch->builder->dialect, binding->unit, values, &fallback);
  for (guint i = 0; i < fallback.count && fallback.rows[i] < batch->n_rows; i++)
    {
      guint row = fallback.rows[i];
      WgSpan cell = wg_span_trim (wg_column_slice_get_cell (&cells, row));
      WgUnit unit = binding->unit;

      if (cell.length == 0)
        values[row] = NAN;
      else if (!wg_quantity_parse (cell, &batch->builder->dialect, &unit, &values[row]))
        {
          values[row] = NAN;
          wg_batch_reject_cell (batch, row, get_column (schema, binding->cell)->header, cell);
        }
      else if (unit.base != binding->unit.base && !unify_unit (batch->builder, binding->slot, unit.base))
        return wg_batch_truncate (batch, row);
    }
  return TRUE;
}

gboolean
wg_column_schema_read_batch (const WgColumnSchema *schema, WgBatch *batch)
{
  const KeyBinding *keys = (const KeyBinding *) schema->keys->data;
  const MetricBinding *metrics = (const MetricBinding *) schema->metrics->data;

  if (batch->is_malformed)
    return wg_builder_set_error (batch->builder, _ ("a quote is not closed"));
  for (guint i = 0; i < schema->keys->len && keys[i].first < batch->n_cells; i++)
    if (!wg_batch_set_optional_key (batch, keys[i].slot, keys[i].first,
                                    MIN (keys[i].last, batch->n_cells - 1)))
      return FALSE;
  for (guint i = 0; i < schema->metrics->len && metrics[i].cell < batch->n_cells; i++)
    if (!read_metric_column (schema, batch, &metrics[i]))
      return FALSE;
  return TRUE;
}
