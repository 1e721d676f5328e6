/* Detects the auxiliary files that injectors write with their results. They contain no outcomes, so the
 * reader only reports an explanatory error. */
#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/readers/campaigns/readers.h"

/* Detects the header of a summary table whose label columns are not in their original positions. Its rows
 * omit repeated labels and have no fixed cell count, so they cannot be read by column. */
static gboolean
is_reordered_summary_header (WgSpan line)
{
  WgRow row;

  if (wg_span_find (line, "Masked: ") == NULL)
    return FALSE;
  wg_row_split_auto (&row, line);
  return wg_row_find_cell (&row, WG_NAMES ("IGID")) >= 0
         && wg_row_find_cell (&row, WG_NAMES ("Injection Model")) >= 0;
}

static const char *
get_explanation (WgSpan line)
{
  if (wg_span_starts_with (line, "NVBit-igprofile;") || wg_span_starts_with (line, "App\tTotal\t"))
    return N_ (
        "This is an injector’s profile of executed instructions, which has no outcomes. Open the results file, logs/APP/results-*.txt, instead");
  if (wg_span_starts_with (line, "inspecting: ") || wg_span_starts_with (line, "kernelName="))
    return N_ (
        "This is NVBitFI’s log of a single run, which has no outcome. Open the results file, logs/APP/results-*.txt, instead");
  if (is_reordered_summary_header (line))
    return N_ (
        "The first three columns of an injector’s summary table must be “App”, “IGID” and “Injection Model”. Restore that order, or open the results file in logs/ instead");
  return NULL;
}

static gboolean
is_signature_line (WgSpan line)
{
  return get_explanation (line) != NULL;
}

/* These files contain only numbers, so their content cannot be detected. */
static gboolean
is_auxiliary_file_name (const char *name)
{
  return g_strv_contains (WG_NAMES ("reverse.txt", "sdc_rate.txt"), name);
}

static void
read_file (WgReadContext *context)
{
  const char *explanation = get_explanation (wg_read_context_find_line (context, is_signature_line));

  if (explanation == NULL)
    explanation = N_ (
        "This is a working file of G-SEPM, which has no outcomes. Open outcome.txt, or a merged file such as result0.txt, instead");
  wg_read_context_set_error (context, WG_ERROR_NO_RESULTS, "%s", _ (explanation));
}

static WgConfidence
detect_format (const WgProbe *probe)
{
  return is_signature_line (probe->line)                                           ? WG_CONFIDENCE_HIGH
         : probe->line_reader != NULL && is_auxiliary_file_name (probe->file_name) ? WG_CONFIDENCE_LOW
                                                                                   : WG_CONFIDENCE_NONE;
}

const WgReader wg_auxiliary_file_reader = { "injector-side-file", WG_CONTAINER_TEXT, detect_format,
                                            read_file };
