/* Reads G-SEPM's outcome.txt: run ID, outcome and error. The fault sites are in SITES_FILE_NAME in the same
 * directory. */
#include <glib/gi18n.h>

#include "model/parse/batch/parallel-parse.h"
#include "model/readers/campaigns/headerless.h"
#include "model/readers/campaigns/readers.h"

#define SITES_FILE_NAME "basic.txt"
#define SITE 5

enum
{
  OUTCOME = 1,
  MAGNITUDE,
  N_CELLS
};

/* A further cell must be a comment: with a number there, the row could be from any table. */
static gboolean
has_valid_cell_count (const WgRow *row)
{
  WgSpan comment = wg_row_get_cell (row, N_CELLS);

  return row->n_cells == N_CELLS
         || (row->n_cells == N_CELLS + 1 && comment.length > 0 && !g_ascii_isdigit (comment.text[0]));
}

static gboolean
is_signature_line (WgSpan line)
{
  WgRow row;

  return wg_headerless_detect_row (&row, line) && has_valid_cell_count (&row)
         && wg_injections_classify_outcome (wg_value_from_span (wg_row_get_cell (&row, OUTCOME)))
                != WG_SEVERITY_OTHER;
}

/* The builder has one key and one metric, so both are in slot 0. */
static WgParseResult
read_line (WgBuilder *builder, WgSpan line, gconstpointer data)
{
  WgRow row;

  wg_headerless_split_row (&row, line, builder->dialect.separator);
  if (!has_valid_cell_count (&row) || !wg_headerless_is_outcome (wg_row_get_cell (&row, OUTCOME)))
    return wg_builder_set_error (builder, _ ("the row does not end in an outcome and an error"));
  wg_injections_set_metric (builder, 0, wg_row_get_cell (&row, MAGNITUDE), WG_NO_UNIT);
  return wg_builder_set_text (builder, 0, wg_row_get_cell (&row, OUTCOME));
}

/* Consumes lines of @site_reader up to the site of run @id. The injector appends to both files, so they have
 * the same order. */
static gboolean
find_site (WgLineReader *site_reader, WgSpan id, char separator, WgSpan *site)
{
  WgRow row;

  while (wg_line_reader_read_line (site_reader, site))
    {
      wg_headerless_split_row (&row, *site, separator);
      if (wg_headerless_has_site (&row, SITE)
          && wg_value_from_span (wg_row_get_cell (&row, 0)) == wg_value_from_span (id))
        {
          *site = wg_row_get_raw_cells (&row, 0, row.n_cells - 1);
          return TRUE;
        }
    }
  return FALSE;
}

/* Returns the rows that the merge script would write, with unchanged line numbers, or NULL if a run has no
 * site. */
static GString *
merge_rows (WgSpan outcomes, WgLineReader *site_reader, char separator)
{
  g_autoptr (GString) merged = g_string_new (NULL);
  WgSpan line, site;
  WgRow row;

  while (wg_block_read_line (&outcomes, &line))
    {
      if (is_signature_line (line))
        {
          wg_row_split (&row, line, separator);
          if (!find_site (site_reader, wg_row_get_cell (&row, 0), separator, &site))
            return NULL;
          g_string_append_len (merged, site.text, (gssize) site.length);
          line = wg_span_skip (line, wg_row_get_raw_cells (&row, 0, 0).length);
        }
      g_string_append_len (merged, line.text, (gssize) line.length);
      if (wg_span_get_end (line) < outcomes.text)
        g_string_append_c (merged, '\n');
    }
  return wg_line_reader_finish (site_reader, NULL) ? g_steal_pointer (&merged) : NULL;
}

/* Merges the remainder of the file with SITES_FILE_NAME and reads the result. Returns FALSE if the files
 * cannot be merged. */
static gboolean
read_with_sites (WgReadContext *context, char separator)
{
  g_autoptr (GFile) directory = g_file_get_parent (context->file->location);
  g_autoptr (GFile) location = g_file_get_child (directory, SITES_FILE_NAME);
  g_autoptr (WgLineReader) site_reader = wg_line_reader_open (location, NULL, NULL);
  g_autoptr (GString) merged = NULL;
  WgSpan outcomes;

  if (site_reader == NULL)
    return FALSE;
  outcomes = wg_line_reader_read_remaining (context->line_reader);
  merged = merge_rows (outcomes, site_reader, separator);
  wg_line_reader_unread (context->line_reader,
                         merged != NULL ? (WgSpan){ merged->str, merged->len } : outcomes);
  wg_notes_add (context->file->notes, 0,
                merged != NULL
                    ? _ ("Instructions and bits are read from %s, joined on the run ID")
                    : _ ("%s is ignored, because it does not list the same run IDs in the same order"),
                SITES_FILE_NAME);
  if (merged != NULL)
    wg_gsepm_reader.read (context);
  return merged != NULL;
}

static void
read_file (WgReadContext *context)
{
  g_autoptr (WgBuilder) builder = wg_headerless_create_builder (context, is_signature_line);

  if (read_with_sites (context, builder->dialect.separator))
    return;
  wg_builder_add_dimension (builder, WG_DIMENSION_OUTCOME);
  wg_builder_add_metric (builder, WG_RUN_ERROR_METRIC);
  wg_read_records (context, builder, read_line, NULL);
  wg_read_context_warn_if_truncated (context);
  wg_notes_add (
      context->file->notes, 0,
      _ ("The file has only outcomes. For instructions and bits, put G-SEPM’s basic.txt beside it, or open a merged file such as result0.txt instead"));
  wg_injections_add_table (context, wg_builder_finish (g_steal_pointer (&builder)));
}

static WgConfidence
detect_format (const WgProbe *probe)
{
  return wg_headerless_detect_format (probe, is_signature_line);
}

const WgReader wg_gsepm_outcomes_reader = { "g-sepm-outcomes", WG_CONTAINER_TEXT, detect_format, read_file };
