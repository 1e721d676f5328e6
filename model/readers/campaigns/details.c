/* Reads the summary tables of NVBitFI and SASSIFI: one count per outcome, by application, group and model.
 * Repeated labels are omitted and a row of zeros has no line break, so the table is parsed cell by cell. */
#include <glib/gi18n.h>
#include <math.h>

#include "model/base/error.h"
#include "model/parse/text/row.h"
#include "model/readers/campaigns/injections.h"
#include "model/readers/campaigns/readers.h"
#include "model/readers/campaigns/sass-names.h"

enum
{
  APP,
  GROUP,
  MODEL,
  N_LABELS
};

typedef struct
{
  WgReadContext *context;
  WgBuilder *builder; /* its key slots are the labels, then the outcome */
  GPtrArray *outcomes;
  guint n_counts; /* per complete row; the NVBitFI header has a last outcome that is never written */
  const char *labels[N_LABELS];
  const char *pending_labels[MODEL];
  guint n_pending_labels;
  GArray *counts; /* of the current row */
  gboolean is_in_row;
} DetailsParser;

static gboolean
is_signature_line (WgSpan line)
{
  WgRow row;

  if (line.length < 3
      || !wg_span_equals_ignore_case ((WgSpan){ line.text + (line.text[0] == '"'), MIN (line.length - 1, 3) },
                                      "App"))
    return FALSE;
  wg_row_split_auto (&row, line);
  return wg_span_equals_ignore_case (wg_row_get_cell (&row, GROUP), "IGID")
         && wg_header_matches (wg_row_get_cell (&row, MODEL), WG_NAMES ("Injection Model"));
}

static void
add_record (DetailsParser *parser, guint outcome, double count)
{
  const char *texts[] = { parser->labels[APP], parser->labels[GROUP], parser->labels[MODEL],
                          parser->outcomes->pdata[outcome] };

  wg_builder_append_record (parser->builder);
  wg_builder_set_number (parser->builder, 0, count);
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    if (!wg_builder_set_text (parser->builder, i, wg_span_from_text (texts[i])))
      {
        wg_read_context_skip_record (parser->context, parser->builder);
        return;
      }
}

static void
finish_row (DetailsParser *parser)
{
  if (parser->counts->len > parser->outcomes->len)
    wg_read_context_set_error (
        parser->context, WG_ERROR_BAD_INPUT,
        _ ("The row has more counts than outcomes. Save the table without thousands separators"));
  else if (parser->is_in_row && parser->counts->len < parser->n_counts)
    wg_read_context_skip_line (parser->context, parser->context->line_reader->line_number,
                               _ ("the row does not have one count for each outcome"));
  else
    for (guint i = 0; i < parser->counts->len; i++)
      if (g_array_index (parser->counts, guint64, i) > 0)
        add_record (parser, i, (double) g_array_index (parser->counts, guint64, i));
  g_array_set_size (parser->counts, 0);
  parser->is_in_row = FALSE;
}

/* A model name is the last label of a row. The label before it replaces the group, and the one before that
 * the application. */
static void
read_label (DetailsParser *parser, WgSpan label)
{
  finish_row (parser);
  if (!wg_is_fault_model (label))
    {
      parser->pending_labels[APP] = parser->pending_labels[GROUP];
      parser->pending_labels[GROUP] = wg_intern_span (label);
      parser->n_pending_labels++;
      return;
    }
  for (guint i = MODEL - MIN (parser->n_pending_labels, MODEL); i < MODEL; i++)
    parser->labels[i] = parser->pending_labels[i];
  parser->labels[MODEL] = wg_intern_span (label);
  parser->n_pending_labels = 0;
  parser->is_in_row = TRUE;
}

/* Parses an integer, whose digits a spreadsheet may have grouped: "1,234", "1.234" or "1 234". */
static gboolean
parse_count (WgSpan cell, guint64 *count)
{
  double value;

  if (wg_unsigned_parse (cell, 10, count))
    return TRUE;
  /* A count has no fraction, so the only separator of an ambiguous number groups thousands. */
  if (!wg_number_parse (
          cell,
          &(WgDialect){ .decimal_mark = wg_number_is_ambiguous (cell) && wg_span_find (cell, ".") != NULL
                                            ? WG_DECIMAL_COMMA
                                            : WG_DECIMAL_POINT },
          &value)
      || !(value >= 1000 && value < (double) G_MAXINT64) || value > floor (value))
    return FALSE;
  *count = (guint64) value;
  return TRUE;
}

static void
read_cell (DetailsParser *parser, WgSpan cell)
{
  guint64 count = 0;
  double value;

  /* pandas appends ".0" to the integers of a table with rows of unequal length. */
  if (cell.length > strlen (".0") && wg_span_ends_with (cell, ".0") && parser->is_in_row
      && parser->counts->len < parser->n_counts)
    cell.length -= strlen (".0");
  if (parser->is_in_row && parse_count (cell, &count))
    g_array_append_val (parser->counts, count);
  else if (parser->is_in_row && parser->counts->len < parser->n_counts
           && wg_number_parse (cell, &(WgDialect){ 0 }, &value) && !isnan (value))
    wg_read_context_set_error (parser->context, WG_ERROR_BAD_INPUT,
                               _ ("“%s” is not a count. Save the table with whole numbers"),
                               wg_intern_span (cell));
  else if (parser->is_in_row && parser->counts->len + 1 == parser->n_counts && cell.text[0] == '0')
    {
      g_array_append_val (parser->counts, count);
      read_label (parser, wg_span_skip (cell, 1));
    }
  else
    read_label (parser, cell);
}

static void
read_rows (DetailsParser *parser, char separator)
{
  WgReadContext *context = parser->context;
  guint previous_record_count = 0;
  WgSpan line;
  WgRow row;

  while (wg_read_context_check_size (context, parser->builder)
         && wg_line_reader_read_line (context->line_reader, &line))
    {
      previous_record_count = parser->builder->n_records;
      wg_row_split (&row, is_signature_line (line) ? WG_EMPTY_SPAN : line, separator);
      for (guint i = 0; i < row.n_cells; i++)
        if (wg_row_get_cell (&row, (int) i).length > 0)
          read_cell (parser, wg_row_get_cell (&row, (int) i));
      finish_row (parser);
      if (parser->n_pending_labels > 0)
        wg_read_context_skip_line (context, context->line_reader->line_number,
                                   _ ("the row has no fault model"));
      parser->n_pending_labels = 0;
    }
  if (parser->builder->n_records > previous_record_count)
    wg_read_context_warn_if_truncated (context);
}

static WgValue
derive_group (const WgValue *group, gpointer file_name)
{
  return wg_sass_add_mode_to_group (*group, file_name);
}

static void
read_file (WgReadContext *context)
{
  g_autoptr (GPtrArray) outcomes = g_ptr_array_new ();
  g_autoptr (GArray) counts = g_array_new (FALSE, FALSE, sizeof (guint64));
  DetailsParser parser = { context, .outcomes = outcomes, .labels = { "", "", "" }, .counts = counts };
  WgTable *table;
  WgRow header;
  char separator = wg_row_split_auto (&header, wg_read_context_find_line (context, is_signature_line));

  for (int i = N_LABELS; wg_row_get_cell (&header, i).length > 0; i++)
    g_ptr_array_add (outcomes, (gpointer) wg_intern_span (wg_row_get_cell (&header, i)));
  if (outcomes->len == 0 || wg_row_find_cell (&header, WG_NAMES ("Num Jobs")) >= 0)
    {
      wg_read_context_set_error (
          context, WG_ERROR_NO_RESULTS,
          _ ("This is an injector’s table of run times, which has no outcomes. Open the “details” table beside it, or the results file in logs/, instead"));
      return;
    }

  context->file->format = wg_row_find_cell (&header, WG_NAMES ("Pot DUE: Xid 43 recorded in dmesg")) >= 0
                              ? "nvbitfi-details"
                              : "sassifi-details";
  parser.n_counts = outcomes->len - (wg_row_find_cell (&header, WG_NAMES ("Uncategorized")) >= 0);
  parser.builder = wg_builder_new (&wg_injections_schema, (WgDialect){ 0 });
  for (const char *const *name = WG_NAMES ("app", "group", "model", "outcome"); *name != NULL; name++)
    wg_builder_add_dimension (parser.builder, *name);
  wg_builder_add_metric (parser.builder, WG_RUN_COUNT_METRIC);
  read_rows (&parser, separator);

  if (parser.builder->n_records == 0 && context->last_skipped_line == 0 && parser.labels[MODEL][0] != '\0')
    {
      add_record (&parser, 0, 0);
      wg_notes_add (
          context->file->notes, 0,
          _ ("Every count is 0. The table omits runs that could not be classified; the results file in logs/ has them"));
    }
  table = wg_builder_finish (parser.builder);
  wg_table_derive_dimension (table, WG_DIMENSION_GROUP, WG_NAMES (WG_DIMENSION_GROUP), derive_group,
                             (gpointer) context->file->name);
  wg_injections_add_table (context, table);
}

static WgConfidence
detect_format (const WgProbe *probe)
{
  return wg_confidence_from_signature (is_signature_line (probe->line));
}

const WgReader wg_sass_details_reader = { "nvbitfi-details", WG_CONTAINER_TEXT, detect_format, read_file };
