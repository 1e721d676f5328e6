/* Reads a PTX file as a listing, which provides the text for PTX line numbers. */
#include "model/readers/gpgpu-sim/readers.h"

static gboolean
is_signature_line (WgSpan line)
{
  WgSpan directive = wg_span_take_word (&line);
  WgSpan operand = wg_span_take_word (&line);

  return wg_span_equals_text (directive, ".target")
         && (wg_span_starts_with (operand, "sm_") || wg_span_starts_with (operand, "compute_"));
}

static void
read_file (WgReadContext *context)
{
  g_ptr_array_add (context->file->listings,
                   wg_listing_new (WG_LISTING_PTX, context->file->name,
                                   wg_line_reader_read_remaining (context->line_reader)));
}

static WgConfidence
detect_format (const WgProbe *probe)
{
  return wg_confidence_from_signature (is_signature_line (probe->line));
}

const WgReader wg_ptx_reader = { "ptx", WG_CONTAINER_TEXT, detect_format, read_file };
