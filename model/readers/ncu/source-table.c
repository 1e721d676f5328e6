#include "model/readers/ncu/source-table.h"

#include "model/readers/ncu/metric-definitions.h"
#include "model/readers/ncu/values.h"

#define INSTRUCTIONS_EXECUTED "Instructions Executed"

typedef struct
{
  guint cell_index, slot;
  const char *name;
  gboolean is_text;
} Column;

/* CUDA rows contain the sum of these averages over their instructions, so they are recomputed with a
 * formula. */
static const struct
{
  const char *name, *total;
} averages[] = {
  { "Avg. Threads Executed", "Thread Instructions Executed" },
  { "Avg. Thread Executed", "Thread Instructions Executed" },
  { "Avg. Predicated-On Threads Executed", "Predicated-On Thread Instructions Executed" },
};

static gboolean
has_cell (const WgRow *row, const char *const *names)
{
  return wg_row_find_cell (row, names) >= 0;
}

gboolean
wg_ncu_is_source_header (const WgRow *row)
{
  gboolean has_source_column = has_cell (row, WG_NAMES ("Source"));
  gboolean has_location_column = has_cell (row, WG_NAMES ("Line No", "Address"));

  if (!has_source_column && !has_location_column)
    return FALSE;
  if (has_cell (row, WG_NAMES (INSTRUCTIONS_EXECUTED, "# Samples", "Live Registers",
                               "Warp Stall Sampling (All Samples)", "Warp Stall Sampling (All Cycles)",
                               "Sampling Data (All)")))
    return TRUE;
  /* The export has only metrics that were selected by name, or no metrics. */
  return has_source_column && has_location_column
         && (wg_row_count_used_cells (row) == 2 || wg_row_find_cell (row, WG_NAMES ("Line No")) == 0
             || wg_span_find (wg_row_get_raw_cells (row, 0, row->n_cells - 1), "__") != NULL);
}

static char *
build_average_formula (const WgRow *header, WgSpan name, const char *suffix)
{
  int executed_cell = wg_row_find_cell (header, WG_NAMES (INSTRUCTIONS_EXECUTED));

  for (gsize i = 0; i < G_N_ELEMENTS (averages) && executed_cell >= 0; i++)
    {
      int total_cell = wg_header_matches (name, WG_NAMES (averages[i].name))
                           ? wg_row_find_cell (header, WG_NAMES (averages[i].total))
                           : -1;

      if (total_cell >= 0)
        return g_strdup_printf ("[%s%s] / [%s%s]", wg_intern_span (wg_row_get_cell (header, total_cell)),
                                suffix, wg_intern_span (wg_row_get_cell (header, executed_cell)), suffix);
    }
  return NULL;
}

/* Returns the metric name in @builder that equals @name, ignoring case, or else @name. The tables of
 * concatenated exports may differ in letter case. */
static const char *
get_canonical_metric_name (const WgBuilder *builder, const char *name)
{
  for (guint i = 0; i < builder->metrics->len; i++)
    if (g_ascii_strcasecmp (g_array_index (builder->metrics, WgMetricSlot, i).metric.name, name) == 0)
      return g_array_index (builder->metrics, WgMetricSlot, i).metric.name;
  return name;
}

static void
add_column (WgNcuSourceTable *table, const WgRow *header, guint cell_index, WgBuilder *builder,
            const char *suffix)
{
  WgSpan header_cell = wg_row_get_cell (header, cell_index);
  Column column = { cell_index, .name = wg_intern_span (header_cell) };
  g_autofree char *lowercase_name = g_ascii_strdown (column.name, -1);
  g_autofree char *name = g_strconcat (column.name, suffix, NULL);
  g_autofree char *formula = build_average_formula (header, header_cell, suffix);
  WgAggregation aggregation =
      formula != NULL ? WG_AGGREGATION_FORMULA : wg_ncu_define_line_metric (column.name, "").aggregation;

  /* The GUI renders these columns graphically; they are exported empty or as lists. */
  if (wg_text_matches_any_glob (lowercase_name, WG_NAMES ("", "#", "label", "*dependencies", "*policies")))
    return;
  column.is_text = wg_text_matches_any_glob (lowercase_name,
                                             WG_NAMES ("*address space", "*access operation", "*access size",
                                                       "*access type", "*category", "*pipelines"));
  column.slot =
      column.is_text
          ? wg_builder_add_dimension (builder, column.name)
          : wg_builder_add_metric (builder, (WgMetric){ get_canonical_metric_name (builder, name),
                                                        .formula = formula, .aggregation = aggregation });
  if (formula == NULL)
    g_array_append_val (table->columns, column);
}

WgNcuSourceTable *
wg_ncu_source_table_new (const WgRow *header, char separator, WgBuilder *builder, const char *suffix)
{
  WgNcuSourceTable table = { separator,
                             wg_span_starts_with (wg_row_get_raw_cells (header, 0, 0), "\""),
                             wg_row_count_used_cells (header),
                             .line_number_cell = wg_row_find_cell (header, WG_NAMES ("Line No")),
                             .address_cell = wg_row_find_cell (header, WG_NAMES ("Address")),
                             .first_source_cell = wg_row_find_cell (header, WG_NAMES ("Source")),
                             .last_source_cell = -1,
                             .columns = g_array_new (FALSE, FALSE, sizeof (Column)) };

  for (int cell_index = 0; cell_index < (int) table.n_cells; cell_index++)
    if (wg_header_matches (wg_row_get_cell (header, cell_index), WG_NAMES ("Source")))
      table.last_source_cell = cell_index;
    else if (cell_index != table.line_number_cell && cell_index != table.address_cell)
      add_column (&table, header, cell_index, builder, suffix);
  /* In a SASS-only table, the "#" column is the instruction number, not the line number. */
  if (table.line_number_cell < 0
      && (table.address_cell < 0 || table.first_source_cell != table.last_source_cell))
    table.line_number_cell = wg_row_find_cell (header, WG_NAMES ("#"));
  return g_memdup2 (&table, sizeof table);
}

void
wg_ncu_source_table_free (WgNcuSourceTable *table)
{
  g_array_unref (table->columns);
  g_free (table);
}

/* The ncu command quotes every cell but does not escape quotes in source text. Splits @line at each
 * quote-separator-quote sequence, and assigns any excess cells to the source cell. */
static void
split_at_quotes (const WgNcuSourceTable *table, WgSpan line, WgRow *row)
{
  const char *delimiter = (const char[]){ '"', table->separator, '"', '\0' };
  guint n_delimiters = 0, n_embedded_delimiters;
  WgSpan remaining;

  for (remaining = line; wg_span_cut (&remaining, delimiter, NULL);
       remaining = wg_span_from_range (remaining.text - 1, wg_span_get_end (remaining)))
    n_delimiters++;
  n_embedded_delimiters = n_delimiters >= table->n_cells ? n_delimiters + 1 - table->n_cells : 0;

  row->n_cells = 1;
  for (remaining = line; wg_span_cut (&remaining, delimiter, NULL);
       remaining = wg_span_from_range (remaining.text - 1, wg_span_get_end (remaining)))
    if ((int) row->n_cells == MAX (table->first_source_cell, 0) + 1 && n_embedded_delimiters > 0)
      n_embedded_delimiters--;
    else
      row->cell_offsets[row->n_cells++] = remaining.text - 1 - line.text;
  row->cell_offsets[row->n_cells] = line.length + 1;
  row->is_malformed = remaining.length < 2 || !wg_span_ends_with (wg_span_trim (remaining), "\"");
}

static gboolean
has_unescaped_quotes (const WgNcuSourceTable *table, const WgRow *row)
{
  return table->is_all_quoted && wg_span_starts_with (wg_row_get_raw_cells (row, 0, 0), "\"");
}

void
wg_ncu_source_table_split_row (const WgNcuSourceTable *table, WgSpan line, WgRow *row)
{
  wg_row_split (row, line, table->separator);
  if ((row->is_malformed || row->n_cells > table->n_cells) && has_unescaped_quotes (table, row))
    split_at_quotes (table, line, row);
}

char *
wg_ncu_source_table_copy_line (const WgNcuSourceTable *table, const WgRow *row)
{
  WgSpan first = wg_row_get_cell (row, table->first_source_cell);
  /* In a CUDA row, the SASS cell is "-" or empty. */
  gboolean is_in_last_cell = (first.length == 0 || wg_span_equals_text (first, "-"))
                             && !wg_span_equals_text (wg_row_get_cell (row, table->last_source_cell), "-");
  guint cell_index = is_in_last_cell ? table->last_source_cell : table->first_source_cell;
  WgSpan cell =
      cell_index < row->n_cells ? wg_row_get_raw_cells (row, cell_index, cell_index) : WG_EMPTY_SPAN;
  GString *text;

  if (cell.length >= 2 && cell.text[0] == '"' && wg_span_ends_with (cell, "\""))
    cell = (WgSpan){ cell.text + 1, cell.length - 2 };
  text = g_string_new_len (cell.text, cell.length);
  if (!has_unescaped_quotes (table, row))
    g_string_replace (text, "\"\"", "\"", 0);
  return g_strchomp (g_string_free (text, FALSE));
}

WgSpan
wg_ncu_source_table_get_instruction (const WgNcuSourceTable *table, const WgRow *row)
{
  WgSpan last = wg_row_get_cell (row, table->last_source_cell);

  return last.length > 0 ? last : wg_row_get_cell (row, table->first_source_cell);
}

gboolean
wg_ncu_source_table_has_values (const WgNcuSourceTable *table, const WgRow *row)
{
  for (guint i = 0; i < table->columns->len; i++)
    if (wg_row_get_cell (row, g_array_index (table->columns, Column, i).cell_index).length > 0)
      return TRUE;
  return FALSE;
}

gboolean
wg_ncu_source_table_read_row (const WgNcuSourceTable *table, WgBuilder *builder, const WgRow *row)
{
  for (guint i = 0; i < table->columns->len; i++)
    {
      const Column *column = &g_array_index (table->columns, Column, i);
      WgSpan cell = wg_row_get_raw_cells (row, column->cell_index, column->cell_index);

      if (column->is_text)
        {
          if (!wg_span_equals_text (wg_cell_unquote (cell), "-")
              && !wg_builder_set_text (builder, column->slot, cell))
            return FALSE;
        }
      else
        wg_builder_set_number (
            builder, column->slot,
            wg_ncu_read_value (builder, wg_span_from_text (column->name), cell, WG_NO_UNIT));
    }
  return TRUE;
}
