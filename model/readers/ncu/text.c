/* Reads the default text output of Nsight Compute: one line per launch, followed by tables delimited by lines
 * of dashes. */
#include <glib/gi18n.h>

#include "model/data/standard-names.h"
#include "model/parse/pivot.h"
#include "model/parse/text/text-table.h"
#include "model/readers/ncu/metric-rows.h"
#include "model/readers/ncu/pages.h"

#define CONNECTED_PREFIX "==PROF== Connected to process"

/* The fields that the lines before a table define for all of its rows. */
typedef enum
{
  FIELD_SYMBOL,
  FIELD_GRID,
  FIELD_BLOCK,
  FIELD_STREAM,
  FIELD_DEVICE,
  FIELD_LAUNCHES,
  FIELD_ID,
  FIELD_SECTION,
  N_LAUNCH_FIELDS
} LaunchField;

static const char *const dimension_names[N_LAUNCH_FIELDS] = {
  "symbol", "grid", "block", "stream", "device", "launches", "id", WG_PIVOT_SECTION
};

typedef enum
{
  STATE_OUTSIDE_TABLE,
  STATE_FIRST_ROW,
  STATE_AFTER_HEADER,
  STATE_DATA_ROWS
} ParserState;

typedef struct
{
  WgNcuMetricCells cells;
  gboolean has_metrics;
} TableLayout;

typedef struct
{
  WgBuilder *builder;
  guint name_slot, unit_slot;
  GString *fields[N_LAUNCH_FIELDS];
  guint32 field_codes[N_LAUNCH_FIELDS]; /* WG_NOT_FOUND until a row uses the field */
  const char *first_section;            /* interned name of the current launch's first section */
  guint n_launches;
  ParserState state;
  WgColumnBounds column_bounds;
  TableLayout layout;
  /* Every launch repeats the same headers, so each is parsed once. */
  WgSpanIndex *header_indexes; /* header line → index in @header_layouts */
  GArray *header_layouts;
} TextParser;

/* Removes the last comma-separated attribute that follows the kernel name from @line, and stores it in
 * @attribute. Commas within the name are inside parentheses or angle brackets. */
static gboolean
pop_attribute (WgSpan *line, WgSpan *attribute)
{
  gsize offset = line->length;

  while (offset > 1 && line->text[offset - 1] != ')' && line->text[offset - 1] != '>'
         && memcmp (line->text + offset - 2, ", ", 2) != 0)
    offset--;
  if (offset < 2 || line->text[offset - 1] != ' ')
    return FALSE;
  *attribute = wg_span_trim (wg_span_skip (*line, offset));
  line->length = offset - 2;
  return TRUE;
}

/* Removes a size such as "(64, 1, 1)" and the preceding @prefix from the end of @line. Returns the size, or
 * WG_NO_SPAN. */
static WgSpan
pop_size (WgSpan *line, char prefix)
{
  const char *end = wg_span_get_end (*line);
  gsize offset = line->length - wg_span_ends_with (*line, ")");

  while (offset > 0 && strchr ("0123456789, ", line->text[offset - 1]) != NULL)
    offset--;
  if (offset < 2 || line->text[offset - 1] != '(' || line->text[offset - 2] != prefix)
    return WG_EMPTY_SPAN;
  line->length = offset - 2;
  return wg_span_from_range (line->text + offset - 1, end);
}

static gboolean
parse_launch (WgSpan line, WgSpan *fields)
{
  static const char *const labels[N_LAUNCH_FIELDS] = { [FIELD_GRID] = "Grid Size ",
                                                       [FIELD_BLOCK] = "Block Size ",
                                                       [FIELD_STREAM] = "Stream ",
                                                       [FIELD_DEVICE] = "Device ",
                                                       [FIELD_LAUNCHES] = "Invocations " };
  gboolean has_context = FALSE;
  WgSpan attribute;

  if (wg_span_find (line, ", ") == NULL)
    return FALSE;
  for (LaunchField i = 0; i < N_LAUNCH_FIELDS; i++)
    fields[i] = WG_EMPTY_SPAN;
  while (pop_attribute (&line, &attribute))
    {
      has_context |= wg_span_starts_with (attribute, "Context ");
      if (wg_span_ends_with (attribute, " invocations"))
        fields[FIELD_LAUNCHES] = wg_span_take_word (&attribute);
      for (LaunchField i = 0; i < N_LAUNCH_FIELDS; i++)
        if (labels[i] != NULL && wg_span_starts_with (attribute, labels[i]))
          fields[i] = wg_span_skip (attribute, strlen (labels[i]));
    }
  attribute = pop_size (&line, 'x');
  if (attribute.length > 0)
    {
      fields[FIELD_BLOCK] = attribute;
      fields[FIELD_GRID] = pop_size (&line, ' ');
    }
  fields[FIELD_SYMBOL] = wg_span_trim (line);
  return (has_context && wg_ncu_is_count (fields[FIELD_STREAM]))
         || (fields[FIELD_GRID].length > 0 && wg_ncu_is_count (fields[FIELD_LAUNCHES]));
}

static gboolean
is_section_line (WgSpan line)
{
  return wg_span_starts_with (wg_span_trim (line), "Section: ");
}

/* Sections that are pasted without their launch line are detected by their titles. */
static gboolean
is_stock_section_line (WgSpan line)
{
  g_autofree char *text = is_section_line (line) ? wg_span_copy (wg_span_trim (line)) : NULL;

  return text != NULL
         && wg_text_matches_any_glob (text + strlen ("Section: "),
                                      WG_NAMES ("GPU Speed Of Light*", "* Workload Analysis*",
                                                "* Workload Distribution", "Launch Statistics",
                                                "Scheduler Statistics", "Warp State Statistics",
                                                "Instruction Statistics", "Occupancy", "Source Counters",
                                                "Command line profiler metrics"));
}

/* Returns the device number of a line such as "Device 0, CC 9.0", or WG_NO_SPAN. In a summary, this line
 * precedes kernels that have no device attribute. */
static WgSpan
parse_device (WgSpan line)
{
  WgSpan number;

  return wg_span_equals_text (wg_span_take_word (&line), "Device") && wg_span_cut (&line, ", CC ", &number)
                 && wg_span_is_digits (wg_span_trim (number))
             ? wg_span_trim (number)
             : WG_EMPTY_SPAN;
}

static gboolean
detect_format (WgSpan line)
{
  WgSpan fields[N_LAUNCH_FIELDS];

  return parse_launch (line, fields) || parse_device (line).length > 0 || is_stock_section_line (line);
}

static void
set_field (TextParser *parser, LaunchField field, WgSpan value)
{
  g_string_append_len (g_string_truncate (parser->fields[field], 0), value.text, value.length);
  parser->field_codes[field] = WG_NOT_FOUND;
}

static void
begin_launch (TextParser *parser, const WgSpan *fields)
{
  for (LaunchField i = 0; i < N_LAUNCH_FIELDS; i++)
    if (i != FIELD_DEVICE || (fields != NULL && fields[i].length > 0))
      set_field (parser, i, fields != NULL ? fields[i] : WG_EMPTY_SPAN);
  for (const char *group_separator = ",.' "; *group_separator != '\0'; group_separator++)
    g_string_replace (parser->fields[FIELD_LAUNCHES], (char[]){ *group_separator, '\0' }, "", 0);
  g_string_printf (parser->fields[FIELD_ID], "%u", parser->n_launches++);
  parser->first_section = NULL;
  parser->state = STATE_OUTSIDE_TABLE;
}

static void
begin_section (TextParser *parser, WgSpan line)
{
  const char *name;

  wg_span_cut (&line, ":", NULL);
  name = wg_intern_span (wg_span_trim (line));
  /* A repeated first section means that a launch line is missing; the following values belong to a new
   * launch. */
  if (name == parser->first_section)
    begin_launch (parser, NULL);
  if (parser->first_section == NULL)
    parser->first_section = name;
  set_field (parser, FIELD_SECTION, wg_span_from_text (name));
  parser->state = STATE_OUTSIDE_TABLE;
}

/* Versions before 2023 print no header row, so the cell indices are first inferred from the column count. */
static void
handle_dash_line (TextParser *parser)
{
  if (parser->state == STATE_OUTSIDE_TABLE)
    {
      parser->layout.cells = parser->column_bounds.n_columns == 3 ? (WgNcuMetricCells){ 0, 1, 2, -1, -1 }
                                                                  : (WgNcuMetricCells){ 0, 1, 4, 2, 3 };
      parser->layout.has_metrics =
          parser->column_bounds.n_columns == 3 || parser->column_bounds.n_columns == 5;
    }
  parser->state = parser->state == STATE_OUTSIDE_TABLE  ? STATE_FIRST_ROW
                  : parser->state == STATE_AFTER_HEADER ? STATE_DATA_ROWS
                                                        : STATE_OUTSIDE_TABLE;
}

static gboolean
is_header (const WgRow *row)
{
  WgUnit unit = WG_NO_UNIT;
  double value;

  return wg_row_get_cell (row, 1).length > 0
         && g_ascii_isupper (wg_row_get_cell (row, row->n_cells - 1).text[0])
         && !wg_quantity_parse (wg_row_get_cell (row, row->n_cells - 1), &(WgDialect){ 0 }, &unit, &value);
}

static gboolean
read_metric (TextParser *parser, const WgRow *row, WgSpan name)
{
  WgBuilder *builder = parser->builder;

  for (LaunchField i = 0; i < N_LAUNCH_FIELDS; i++)
    {
      WgKeySlot *key = &g_array_index (builder->keys, WgKeySlot, i);
      WgSpan text = { parser->fields[i]->str, parser->fields[i]->len };

      if (parser->field_codes[i] == WG_NOT_FOUND
          && !wg_builder_encode_text (builder, key, text, &parser->field_codes[i]))
        return FALSE;
      wg_key_slot_set_code (key, builder->n_records - 1, parser->field_codes[i]);
    }
  return wg_builder_set_text (builder, parser->name_slot, name)
         && wg_builder_set_text (builder, parser->unit_slot, wg_row_get_cell (row, parser->layout.cells.unit))
         && wg_ncu_read_metric_values (builder, row, &parser->layout.cells);
}

/* Returns FALSE if @line, which is split into @row, is not a header. */
static gboolean
read_header (TextParser *parser, WgSpan line, const WgRow *row)
{
  const WgSpanSlot *cached = wg_span_index_find (parser->header_indexes, line);

  if (cached != NULL)
    {
      parser->layout = g_array_index (parser->header_layouts, TableLayout, cached->value);
      return TRUE;
    }
  if (!is_header (row))
    return FALSE;
  parser->layout.has_metrics = wg_ncu_find_metric_cells (row, &parser->layout.cells);
  wg_span_index_insert (parser->header_indexes, line, parser->header_layouts->len);
  g_array_append_val (parser->header_layouts, parser->layout);
  return TRUE;
}

static void
read_row (WgReadContext *context, TextParser *parser, WgSpan line)
{
  WgSpan name;
  WgRow row;

  wg_row_split_by_bounds (&row, line, &parser->column_bounds);
  if (parser->state == STATE_FIRST_ROW && read_header (parser, line, &row))
    {
      parser->state = STATE_AFTER_HEADER;
      return;
    }
  parser->state = STATE_DATA_ROWS;
  /* A row without a metric name continues a list of instance values. */
  if (!parser->layout.has_metrics || (name = wg_row_get_cell (&row, parser->layout.cells.name)).length == 0)
    return;

  wg_builder_append_record (parser->builder);
  /* Values are right-aligned with the dashes, so a shorter unterminated line has a truncated value. */
  if (context->line_reader->is_truncated
      && line.length < parser->column_bounds.ends[parser->column_bounds.n_columns - 1])
    row.n_cells = MIN (row.n_cells, parser->column_bounds.n_columns - 1);
  if (!read_metric (parser, &row, name))
    wg_read_context_skip_record (context, parser->builder);
  wg_read_context_flush_invalid_cells (context, parser->builder);
}

/* Returns TRUE for a line such as "[1234] program@host", which precedes the launches of a process. */
static gboolean
is_process_line (WgSpan line)
{
  WgSpan number;

  return wg_span_starts_with (line, "[") && wg_span_cut (&line, "] ", &number)
         && wg_span_is_digits (wg_span_skip (number, 1)) && wg_span_find (line, "@") != NULL;
}

/* Returns FALSE if @line belongs to another run. */
static gboolean
read_line (WgReadContext *context, TextParser *parser, WgSpan line)
{
  WgSpan fields[N_LAUNCH_FIELDS], text = wg_span_trim (line);

  if (text.length == 0)
    return TRUE;
  if (text.text[0] == '-' && wg_column_bounds_parse (line, &parser->column_bounds))
    handle_dash_line (parser);
  else if (is_section_line (text))
    begin_section (parser, line);
  else if (parse_launch (line, fields))
    begin_launch (parser, fields);
  else if (text.text[0] == 'D' && parse_device (line).length > 0)
    set_field (parser, FIELD_DEVICE, parse_device (line));
  else if (wg_span_starts_with (line, CONNECTED_PREFIX) || is_process_line (line))
    return FALSE;
  else if (parser->state != STATE_OUTSIDE_TABLE && !wg_line_is_blank (text)
           && !wg_span_starts_with (line, "=="))
    read_row (context, parser, line);
  else if (!wg_span_starts_with (line, " "))
    return !wg_ncu_is_page_end (context, line);
  return TRUE;
}

static void
read_page (WgReadContext *context)
{
  g_autoptr (WgSpanIndex) header_indexes = wg_span_index_new ();
  g_autoptr (GArray) header_layouts = g_array_new (FALSE, FALSE, sizeof (TableLayout));
  TextParser parser = { wg_ncu_metric_rows_new ((WgDialect){ .decimal_mark = WG_DECIMAL_UNKNOWN }),
                        .header_indexes = header_indexes, .header_layouts = header_layouts };
  WgTable *table;
  WgSpan line;

  for (LaunchField i = 0; i < N_LAUNCH_FIELDS; i++)
    {
      (i == FIELD_ID || i == FIELD_LAUNCHES ? wg_builder_add_integer_dimension
                                            : wg_builder_add_dimension) (parser.builder, dimension_names[i]);
      parser.fields[i] = g_string_new (NULL);
    }
  parser.name_slot = wg_builder_add_dimension (parser.builder, WG_PIVOT_METRIC);
  parser.unit_slot = wg_builder_add_dimension (parser.builder, WG_PIVOT_UNIT);
  begin_launch (&parser, NULL);

  while (wg_read_context_check_size (context, parser.builder)
         && wg_line_reader_read_line (context->line_reader, &line))
    if (!read_line (context, &parser, line))
      {
        wg_line_reader_unread_line (context->line_reader);
        break;
      }

  for (LaunchField i = 0; i < N_LAUNCH_FIELDS; i++)
    g_string_free (parser.fields[i], TRUE);
  table = wg_ncu_metric_rows_finish (context, parser.builder);
  wg_table_remove_field (table, "id");
  if (table->n_records > 0 && !wg_table_has_values (table, WG_DIMENSION_SYMBOL))
    wg_notes_add (context->file->notes, 0,
                  _ ("The sections lack the line that names their kernel, so the launches have no name"));
  wg_ncu_add_launches (context, table);
}

const WgNcuPage wg_ncu_text_page = { "ncu-text", detect_format, read_page };
