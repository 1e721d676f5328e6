#include "model/readers/ncu/export-hints.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/base/path-redaction.h"
#include "model/readers/ncu/readers.h"

#define REPORT_WRITTEN_PREFIX "==PROF== Report: "
#define NO_KERNELS_PREFIX "==WARNING== No kernels were profiled"
#define NO_PERMISSION_PREFIX "==ERROR== ERR_NVGPUCTRPERM"

char *
wg_ncu_format_source_export_command (const char *report_name)
{
  return g_strdup_printf ("ncu --import %s --page source --print-source cuda,sass --csv > source.csv",
                          report_name);
}

static gboolean
is_source_text_header (WgSpan line)
{
  WgSpan word = wg_span_take_word (&line);

  if (wg_span_equals_text (word, "#"))
    word = wg_span_take_word (&line);
  if (wg_span_equals_text (word, "Line") ? !wg_span_equals_text (wg_span_take_word (&line), "No")
                                         : !wg_span_equals_text (word, "Address"))
    return FALSE;
  return wg_span_equals_text (wg_span_take_word (&line), "Source")
         && (line.length == 0 || wg_span_starts_with (line, "  "));
}

static void
reject_source_text (WgReadContext *context)
{
  g_autofree char *command = wg_ncu_format_source_export_command ("REPORT.ncu-rep");

  wg_read_context_set_error (
      context, WG_ERROR_NO_RESULTS,
      _ ("This is the source page of Nsight Compute as text, which truncates the metric names. Export it with “%s”"),
      command);
}

gboolean
wg_ncu_is_no_results_message (WgSpan line)
{
  return wg_span_starts_with (line, REPORT_WRITTEN_PREFIX) || wg_span_starts_with (line, NO_KERNELS_PREFIX)
         || wg_span_starts_with (line, NO_PERMISSION_PREFIX);
}

void
wg_ncu_report_no_results (WgReadContext *context, WgSpan message)
{
  if (wg_span_starts_with (message, REPORT_WRITTEN_PREFIX))
    {
      const char *report_name = wg_intern_span (
          wg_path_get_basename (wg_span_trim (wg_span_skip (message, strlen (REPORT_WRITTEN_PREFIX)))));

      wg_read_context_set_error (
          context, WG_ERROR_NO_RESULTS,
          _ ("Nsight Compute wrote the results of this run to the report %s. Open that file"), report_name);
    }
  else if (wg_span_starts_with (message, NO_PERMISSION_PREFIX))
    wg_notes_add (
        context->file->notes, 0,
        _ ("Nsight Compute profiled no kernels, because it had no permission to read the GPU’s counters (ERR_NVGPUCTRPERM)"));
  else if (wg_span_starts_with (message, NO_KERNELS_PREFIX))
    wg_notes_add (
        context->file->notes, 0,
        _ ("Nsight Compute profiled no kernels. Check its kernel filter, and add “--target-processes all” if a script starts the program"));
}

static WgConfidence
detect_source_text (const WgProbe *probe)
{
  return wg_confidence_from_signature (is_source_text_header (probe->line));
}

/* Detects the first row of the GUI's raw page, "ID,0,1", with the label in another column. */
static WgConfidence
detect_moved_labels (const WgProbe *probe)
{
  int label_cell;
  WgRow row;

  if (wg_span_find (probe->line, "ID") == NULL)
    return WG_CONFIDENCE_NONE;
  wg_row_split_auto (&row, probe->line);
  label_cell = wg_row_find_cell (&row, WG_NAMES ("ID"));
  for (int i = 0; label_cell > 0 && i < (int) wg_row_count_used_cells (&row); i++)
    if (i != label_cell && !wg_span_is_digits (wg_row_get_cell (&row, i)))
      return WG_CONFIDENCE_NONE;
  return label_cell > 0 ? WG_CONFIDENCE_LOW : WG_CONFIDENCE_NONE;
}

static void
reject_moved_labels (WgReadContext *context)
{
  wg_read_context_set_error (
      context, WG_ERROR_NO_RESULTS,
      _ ("In the Raw page of Nsight Compute, the column of labels, which starts with “ID”, must be the first. Move it back, or export the page again"));
}

const WgReader wg_ncu_moved_labels_reader = { "ncu-moved-labels", WG_CONTAINER_TEXT, detect_moved_labels,
                                              reject_moved_labels };
const WgReader wg_ncu_source_text_reader = { "ncu-source-text", WG_CONTAINER_TEXT, detect_source_text,
                                             reject_source_text };
