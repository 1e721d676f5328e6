#include "model/readers/table/rows.h"

#include "model/base/path-redaction.h"
#include "model/parse/batch/parallel-parse.h"
#include "model/readers/table/fields.h"
#include "model/readers/table/versions.h"

#define MAX_LINES_BEFORE_NEXT_TABLE 10000

typedef struct
{
  const WgTablePreview *preview;
  guint column_count;
  GArray *fields;    /* WgTableField */
  char *next_header; /* the first header after a blank line, or NULL */
  gboolean has_numeric_field;
} RowParser;

/* The study gives these dimensions a meaning that a user's column does not have. For example, repetitions
 * that are numbered in a column "run" would not be averaged. */
static gboolean
is_reserved_name (const char *name)
{
  return g_strv_contains (WG_NAMES (WG_DIMENSION_RUN, WG_DIMENSION_RECORD, WG_DIMENSION_CLASS,
                                    WG_DIMENSION_SEVERITY, WG_DIMENSION_SYMBOL),
                          name);
}

static char *
build_field_name (const char *header, guint cell)
{
  /* NumPy writes the header as a comment. */
  g_autoptr (GString) name =
      g_string_new (cell == 0 && g_str_has_prefix (header, "# ") && !g_str_has_prefix (header, "# of ")
                        ? header + strlen ("# ")
                        : header);

  g_string_replace (name, "\"\"", "\"", 0);
  return name->len == 0 ? g_strdup_printf ("column_%u", cell + 1)
                        : g_strconcat (name->str, is_reserved_name (name->str) ? "_column" : NULL, NULL);
}

static void
add_fields (RowParser *parser, const WgColumnMapping *mapping, WgBuilder *builder)
{
  g_autoptr (GHashTable) used_names = g_hash_table_new (NULL, NULL);

  for (guint cell = 0; cell < mapping->n_columns; cell++)
    {
      g_autofree char *header = wg_redact_paths (wg_span_from_text (mapping->preview->header[cell]));
      g_autofree char *name = build_field_name (header, cell);
      WgTableField field = { wg_reserve_unique_name (used_names, name), cell, mapping->fields[cell].role,
                             wg_field_type_infer (mapping->preview, cell, &mapping->fields[cell]) };

      if (field.role == WG_FIELD_ROLE_IGNORED
          || (field.role == WG_FIELD_ROLE_AUTOMATIC && field.type.is_row_index))
        continue;
      field.dimension_slot = wg_builder_add_dimension (builder, field.name);
      if (field.type.is_numeric)
        field.metric_slot =
            wg_builder_add_metric (builder, (WgMetric){ field.name, .unit = field.type.base_unit,
                                                        .aggregation = WG_AGGREGATION_MEAN });
      if (field.type.can_have_versions)
        field.text_slot = wg_builder_add_dimension (builder, wg_table_field_get_text_name (&field));
      parser->has_numeric_field |= field.type.is_numeric;
      g_array_append_val (parser->fields, field);
    }
}

/* Returns a header that follows a blank line and precedes a row with a number. */
static char *
find_next_header (WgSpan text)
{
  WgSpan line, header = WG_EMPTY_SPAN;
  gboolean follows_blank_line = FALSE, has_rows = FALSE;

  for (guint i = 0; i < MAX_LINES_BEFORE_NEXT_TABLE && wg_block_read_line (&text, &line); i++)
    {
      if (wg_line_is_blank (line))
        {
          follows_blank_line = has_rows;
          continue;
        }
      if (header.length > 0 && !wg_line_is_header_candidate (line))
        return wg_span_copy (header);
      header = follows_blank_line && wg_line_is_table_header (line) ? line : WG_EMPTY_SPAN;
      follows_blank_line = follows_blank_line && wg_line_is_header_candidate (line);
      has_rows = TRUE;
    }
  return NULL;
}

/* Detects a header that repeats a column name, as "n,Time (s)" does after "n,Time (ms)". */
static gboolean
is_related_header (const RowParser *parser, WgSpan line, const WgRow *row)
{
  if (!parser->has_numeric_field || !wg_line_is_header_candidate (line) || wg_row_count_used_cells (row) < 2)
    return FALSE;
  for (guint cell = 0; cell < MIN (row->n_cells, parser->column_count); cell++)
    if (parser->preview->header[cell][0] != '\0'
        && wg_span_equals_text (wg_row_get_cell (row, (int) cell), parser->preview->header[cell]))
      return TRUE;
  return FALSE;
}

/* Checks the only row of @batch, which has an unexpected cell count or text in a numeric column. */
static WgParseResult
check_irregular_row (const RowParser *parser, const WgBatch *batch)
{
  WgHeaderSimilarity match;
  guint equal_count = 0, nonempty_count = 0;
  WgRow row;

  wg_batch_get_row (batch, 0, &row);
  for (guint cell = 0; cell < MIN (row.n_cells, parser->column_count); cell++)
    {
      equal_count += wg_span_equals_text (wg_row_get_cell (&row, (int) cell), parser->preview->header[cell]);
      nonempty_count += wg_row_get_cell (&row, (int) cell).length > 0;
    }
  match = wg_table_preview_match_header (parser->preview, &row);
  if (equal_count == row.n_cells || batch->lines[0].text[0] == '#')
    return WG_PARSE_IGNORED;
  if (match == WG_HEADER_OTHER || is_related_header (parser, batch->lines[0], &row)
      || (parser->next_header != NULL && wg_span_equals_text (batch->lines[0], parser->next_header)))
    return WG_PARSE_END_OF_TABLE;
  /* A row with one cell is a comment. */
  return wg_parse_result_from_success (
      (!row.is_malformed && row.n_cells == parser->column_count && nonempty_count >= MIN (2, row.n_cells))
      || wg_builder_set_cell_count_error (batch->builder,
                                          row.n_cells == parser->column_count ? nonempty_count : row.n_cells,
                                          parser->column_count));
}

/* A row with a cell that is not a number is alone in its batch. */
static WgParseResult
read_numbers (const RowParser *parser, const WgTableField *field, WgBatch *batch)
{
  WgColumnSlice cells = wg_batch_get_slice (batch, field->cell, field->cell);
  double *values = wg_batch_get_metric_values (batch, field->metric_slot);
  const WgDialect *dialect = &batch->builder->dialect;
  gboolean has_cell_units = !g_str_equal (field->type.unit.base, field->type.base_unit);
  WgFallbackRows fallback = { cells.count };

  if (!has_cell_units)
    wg_column_slice_parse_numbers (&cells, '\0', dialect, field->type.unit, values, &fallback);
  for (guint i = 0; i < fallback.count; i++)
    {
      guint row = has_cell_units ? i : fallback.rows[i];
      WgSpan cell = wg_column_slice_get_cell (&cells, row);
      WgParseResult result;

      if (wg_field_type_parse_cell (&field->type, cell, dialect, &values[row]))
        continue;
      wg_batch_truncate (batch, MAX (row, 1));
      if (row > 0)
        break;
      values[0] = NAN;
      result = check_irregular_row (parser, batch);
      if (result != WG_PARSE_OK)
        return result;
      if (field->role != WG_FIELD_ROLE_DIMENSION)
        wg_builder_reject_cell (batch->builder, field->name, cell);
      return wg_parse_result_from_success (
          wg_batch_set_key (batch, field->dimension_slot, field->cell, field->cell));
    }
  return WG_PARSE_OK;
}

static WgParseResult
read_batch (WgBatch *batch, gconstpointer data)
{
  const RowParser *parser = data;
  WgParseResult result = WG_PARSE_OK;

  if (batch->n_cells != parser->column_count || batch->is_malformed || !parser->has_numeric_field)
    {
      wg_batch_truncate (batch, 1);
      result = check_irregular_row (parser, batch);
    }
  for (guint i = 0; result == WG_PARSE_OK && i < parser->fields->len; i++)
    {
      const WgTableField *field = &g_array_index (parser->fields, WgTableField, i);

      result = field->type.is_numeric ? read_numbers (parser, field, batch)
                                      : wg_parse_result_from_success (wg_batch_set_key (
                                          batch, field->dimension_slot, field->cell, field->cell));
      if (result == WG_PARSE_OK && field->type.can_have_versions
          && wg_batch_has_padded_version (batch, field))
        result = wg_parse_result_from_success (
            wg_batch_set_key (batch, field->text_slot, field->cell, field->cell));
    }
  return result;
}

static void
skip_unit_row (WgLineReader *line_reader)
{
  WgSpan line;

  while (wg_line_reader_read_line (line_reader, &line) && wg_line_is_blank (line))
    continue;
}

WgTable *
wg_read_table_rows (WgReadContext *context, const WgColumnMapping *mapping)
{
  WgBuilder *builder = wg_builder_new (&wg_measurements_schema, mapping->preview->dialect);
  g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (WgTableField));
  g_autofree char *next_header = find_next_header (wg_line_reader_peek (context->line_reader));
  RowParser parser = { mapping->preview, mapping->n_columns, fields, next_header };
  WgTable *table;

  add_fields (&parser, mapping, builder);
  if (wg_table_preview_has_unit_row (mapping->preview))
    skip_unit_row (context->line_reader);
  wg_read_batches (context, builder, &(WgBatchReader){ read_batch, mapping->n_columns }, &parser);
  table = wg_table_finish_fields (context, wg_builder_finish (builder), fields);
  for (guint i = 0; i < fields->len; i++)
    if (g_array_index (fields, WgTableField, i).type.can_have_versions)
      wg_table_restore_versions (table, &g_array_index (fields, WgTableField, i));
  return table;
}
