#include "model/readers/campaigns/csv-rows.h"

#include <glib/gi18n.h>

#include "model/parse/batch/parallel-parse.h"
#include "model/readers/campaigns/csv-counts.h"
#include "model/readers/campaigns/injections.h"

typedef struct
{
  guint cell, slot;
  WgUnit unit;
} MetricColumn;

typedef struct
{
  const WgColumnMapping *mapping;
  GArray *column_specs; /* WgColumnSpec */
  WgColumnSchema *label_schema;
  GArray *metric_columns;
  WgCountParser *count_parser;
  int outcome_cell;     /* -1 in a table with one count column per outcome */
  int last_result_cell; /* the outcome or the last count, which a row must have */
  gsize outcome_header_length;
} RowParser;

static gboolean
is_metric_value (const char *cell, const WgDialect *dialect)
{
  return !g_str_has_prefix (cell, "0x") && wg_cell_is_quantity (cell, dialect);
}

static gboolean
is_metric_column (const WgTablePreview *preview, guint cell)
{
  gboolean has_fraction = FALSE;
  double value;

  for (guint row = 0; row < preview->rows->len; row++)
    has_fraction |= wg_number_parse (wg_span_from_text (wg_table_preview_get_cell (preview, row, cell)),
                                     &preview->dialect, &value)
                    && value > floor (value);
  return has_fraction && wg_table_preview_has_majority (preview, cell, is_metric_value)
         && !wg_table_preview_has_versions (preview, cell)
         && !wg_table_preview_has_colliding_numbers (preview, cell);
}

/* Run IDs and masks would create one group per row, and a kernel log is private data. In a table of counts,
 * "REG_SDC" is a subset of "SDC". */
static gboolean
is_ignored_header (const char *header, gboolean has_counts)
{
  g_autofree char *lowercase = g_ascii_strdown (header, -1);

  return header[0] == '\0'
         || wg_header_matches (wg_span_from_text (header),
                               WG_NAMES ("run id", "run", "id", "#", "index", "injection id", "trial", "mask",
                                         "run no", "run no.", "no."))
         || strstr (lowercase, "dmesg") != NULL
         || (has_counts
             && (wg_campaign_column_find_count (header) != NULL
                 || wg_text_matches_any_glob (
                     lowercase, WG_NAMES ("*masked*", "*sdc*", "*_due*", "due*", "*others", "*rate"))));
}

static void
add_metric_column (RowParser *parser, WgBuilder *builder, guint cell, const WgCampaignColumn *column)
{
  MetricColumn metric_column = { cell };
  g_autofree char *name =
      wg_span_copy (wg_header_strip_unit (parser->mapping->preview->header[cell], &metric_column.unit));
  WgMetric metric = { name, .aggregation = WG_AGGREGATION_MEAN };
  g_autofree char *numbered_name = g_strdup_printf ("%s (%u)", name, cell + 1);

  if (parser->mapping->fields[cell].unit != NULL)
    wg_unit_parse (wg_span_from_text (parser->mapping->fields[cell].unit), FALSE, &metric_column.unit);
  metric.unit = metric_column.unit.base;
  if (column != NULL)
    metric = g_str_equal (column->name, "time") ? WG_RUN_TIME_METRIC : WG_RUN_ERROR_METRIC;
  else if (wg_campaign_column_find (name) != NULL || g_hash_table_contains (builder->metric_slots, name))
    metric.name = numbered_name;
  metric_column.slot = wg_builder_add_metric (builder, metric);
  g_array_append_val (parser->metric_columns, metric_column);
}

/* Returns TRUE if a nonstandard column named @header would collide with a standard name. */
static gboolean
is_reserved_header (const char *header)
{
  WgUnit unit;
  WgSpan name = wg_header_strip_unit (header, &unit);

  for (const WgCampaignColumn *column = wg_campaign_columns; column->name != NULL; column++)
    if (wg_header_matches (name, WG_NAMES (column->name, "verdict", "entry", "ptx")))
      return TRUE;
  return FALSE;
}

/* Registers column @cell in @parser. Returns its header for the label schema, or NULL if it is not a
 * label. */
static char *
classify_column (RowParser *parser, WgBuilder *builder, guint cell, gboolean has_counts)
{
  const WgTablePreview *preview = parser->mapping->preview;
  const WgCampaignColumn *column = parser->mapping->columns[cell];
  const char *header = preview->header[cell];
  WgFieldRole role = parser->mapping->fields[cell].role;

  if (wg_campaign_column_is_label (column))
    return g_strdup (column->name);
  if (wg_count_parser_has_cell (parser->count_parser, cell) || role == WG_FIELD_ROLE_IGNORED
      || (column == NULL && role == WG_FIELD_ROLE_AUTOMATIC && is_ignored_header (header, has_counts)))
    return NULL;
  if (column != NULL || role == WG_FIELD_ROLE_METRIC
      || (role == WG_FIELD_ROLE_AUTOMATIC && is_metric_column (preview, cell)))
    {
      /* A row of counts has no single run time or error. */
      if (!has_counts || column == NULL)
        add_metric_column (parser, builder, cell, column);
      return NULL;
    }
  return g_strconcat (header, is_reserved_header (header) ? " (2)" : NULL, NULL);
}

static WgColumnSchema *
build_label_schema (RowParser *parser, WgBuilder *builder, gboolean has_counts)
{
  g_autoptr (GString) line = g_string_new (NULL);
  WgRow header;

  for (guint cell = 0; cell < parser->mapping->n_columns; cell++)
    {
      g_autofree char *name = classify_column (parser, builder, cell, has_counts);

      g_string_append_printf (line, "%s\t", name != NULL ? g_strdelimit (name, "\t\"", ' ') : "");
    }
  wg_row_split (&header, (WgSpan){ line->str, line->len }, '\t');
  return wg_column_schema_new (builder, (const WgColumnSpec *) parser->column_specs->data, &header, NULL);
}

/* @headers takes ownership of the one-element header list of each spec. */
static GArray *
build_column_specs (GPtrArray *headers)
{
  /* As in any other table, a column with this name replaces the instantiation of the kernel. */
  static const char *const variant_headers[] = { WG_DIMENSION_VARIANT, NULL };
  GArray *column_specs = g_array_new (FALSE, FALSE, sizeof (WgColumnSpec));

  for (const WgCampaignColumn *column = wg_campaign_columns; wg_campaign_column_is_label (column); column++)
    {
      const char *const *header = g_memdup2 (WG_NAMES (column->name), 2 * sizeof (char *));
      WgColumnSpec spec = { header, g_str_equal (column->name, "kernel") ? "symbol" : column->name,
                            column->role, .group = column->group };

      g_ptr_array_add (headers, (gpointer) header);
      g_array_append_val (column_specs, spec);
    }
  g_array_append_vals (column_specs,
                       &(WgColumnSpec){ variant_headers, WG_DIMENSION_VARIANT, WG_COLUMN_ROLE_TEXT }, 1);
  return g_array_append_vals (column_specs, &(WgColumnSpec){ NULL, .role = WG_COLUMN_ROLE_TEXT }, 1);
}

/* Returns TRUE for the dashes of a units row or of a separator row. */
static inline gboolean
is_placeholder (WgSpan cell)
{
  cell = cell.length > 0 && g_ascii_isalnum (cell.text[0]) ? cell : wg_cell_unquote (cell);
  while (cell.length > 0 && cell.text[0] == '-')
    cell = wg_span_skip (cell, 1);
  return cell.length == 0;
}

/* A row without an outcome is a run if it has a count, a number or two labels; otherwise it is a title or a
 * comment. */
static gboolean
is_run (const RowParser *parser, const WgBatch *batch, guint row)
{
  guint n_labels = 0;

  if (G_LIKELY (!is_placeholder (wg_batch_get_raw_cell (batch, row, parser->outcome_cell))))
    return TRUE;
  if (wg_header_matches (wg_batch_get_cell (batch, row, 0), WG_NAMES ("total", "sum", "mean", "average")))
    return wg_column_mapping_find_cell (parser->mapping, "injections") >= 0;
  for (int cell = 0; cell < (int) batch->n_cells; cell++)
    {
      WgSpan text = wg_batch_get_cell (batch, row, cell);

      n_labels += wg_span_is_digits (text) ? 2 : !is_placeholder (text);
    }
  return n_labels >= MIN (2, parser->mapping->n_columns - 1);
}

static gboolean
read_runs (const RowParser *parser, WgBatch *batch)
{
  const MetricColumn *metric_columns = (const MetricColumn *) parser->metric_columns->data;
  guint row = 0;

  while (row < batch->n_rows && is_run (parser, batch, row))
    row++;
  if (!wg_batch_truncate (batch, row))
    return wg_builder_set_error (batch->builder, _ ("the row has no outcome"));
  for (guint i = 0; i < parser->metric_columns->len && metric_columns[i].cell < batch->n_cells; i++)
    wg_injections_set_metric_column (batch, metric_columns[i].slot, metric_columns[i].cell,
                                     metric_columns[i].unit);
  return TRUE;
}

static G_NO_INLINE WgHeaderSimilarity
match_header (const RowParser *parser, const WgBatch *batch, guint index)
{
  WgHeaderSimilarity match;
  WgRow row;

  wg_batch_get_row (batch, index, &row);
  match = wg_table_preview_match_header (parser->mapping->preview, &row);
  return match == WG_HEADER_NONE
                 && (parser->outcome_cell < 0
                     || wg_row_find_cell (&row, wg_campaign_column_find ("outcome")->headers) >= 0)
                 && wg_line_is_campaign_header (batch->lines[index])
             ? WG_HEADER_OTHER
             : match;
}

/* A fast test that most rows fail: another header has no leading number, and repeats the header of the
 * outcome. */
static inline gboolean
may_be_header (const RowParser *parser, const WgBatch *batch, guint row)
{
  if (G_LIKELY (g_ascii_isdigit (batch->lines[row].text[0])))
    return FALSE;
  if (parser->outcome_cell < 0 || batch->n_cells != parser->mapping->n_columns)
    return TRUE;
  for (guint cell = 0; cell < batch->n_cells; cell++)
    if (wg_batch_get_raw_cell (batch, row, cell).length - parser->outcome_header_length <= strlen (" \"\"")
        && wg_span_equals_ignore_case (wg_batch_get_cell (batch, row, (int) cell),
                                       parser->mapping->preview->header[parser->outcome_cell]))
      return TRUE;
  return FALSE;
}

/* Rows with another cell count are checked one at a time. */
static gboolean
check_cell_count (const RowParser *parser, WgBatch *batch)
{
  WgRow row;

  if (G_LIKELY (batch->n_cells == parser->mapping->n_columns))
    return TRUE;
  wg_batch_truncate (batch, 1);
  wg_batch_get_row (batch, 0, &row);
  return ((int) batch->n_cells > parser->last_result_cell
          && wg_table_preview_fits_row (parser->mapping->preview, &row)
          && (parser->outcome_cell < 0 || batch->n_cells > parser->mapping->n_columns
              || !wg_span_is_digits (wg_row_get_cell (&row, parser->outcome_cell))))
         || wg_builder_set_cell_count_error (batch->builder, batch->n_cells, parser->mapping->n_columns);
}

static WgParseResult
read_batch (WgBatch *batch, gconstpointer data)
{
  const RowParser *parser = data;
  WgHeaderSimilarity match = WG_HEADER_NONE;
  WgParseResult result;
  guint n_rows = 0;

  while (n_rows < batch->n_rows
         && (!may_be_header (parser, batch, n_rows)
             || (match = match_header (parser, batch, n_rows)) == WG_HEADER_NONE))
    n_rows++;
  if (!wg_batch_truncate (batch, n_rows))
    return match == WG_HEADER_SAME ? WG_PARSE_IGNORED : WG_PARSE_END_OF_TABLE;
  if (!check_cell_count (parser, batch) || (parser->outcome_cell >= 0 && !read_runs (parser, batch)))
    return WG_PARSE_ERROR;
  result = wg_count_parser_read_batch (parser->count_parser, batch);
  return result == WG_PARSE_OK
             ? wg_parse_result_from_success (wg_column_schema_read_batch (parser->label_schema, batch))
             : result;
}

WgTable *
wg_read_campaign_rows (WgReadContext *context, const WgColumnMapping *mapping)
{
  WgBuilder *builder = wg_builder_new (&wg_injections_schema, mapping->preview->dialect);
  g_autoptr (GPtrArray) headers = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) column_specs = build_column_specs (headers);
  g_autoptr (GArray) metric_columns = g_array_new (FALSE, FALSE, sizeof (MetricColumn));
  g_autoptr (WgCountParser) count_parser = wg_count_parser_new (mapping, builder);
  int outcome_cell = wg_column_mapping_find_cell (mapping, "outcome");
  RowParser parser = {
    mapping,      column_specs,
    NULL,         metric_columns,
    count_parser, outcome_cell,
    outcome_cell, outcome_cell >= 0 ? strlen (mapping->preview->header[outcome_cell]) : 0
  };
  g_autoptr (WgColumnSchema) label_schema = build_label_schema (&parser, builder, outcome_cell < 0);

  parser.label_schema = label_schema;
  for (guint cell = 0; cell < mapping->n_columns; cell++)
    if (wg_count_parser_has_cell (count_parser, cell))
      parser.last_result_cell = MAX (parser.last_result_cell, (int) cell);
  wg_read_batches (context, builder, &(WgBatchReader){ read_batch, mapping->n_columns }, &parser);
  return wg_count_parser_finish (count_parser, context, wg_builder_finish (builder));
}
