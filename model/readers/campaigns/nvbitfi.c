/* Reads NVBitFI results:
 * id;kernel;launch;instr;regseed;bitseed:pc:opcode:tid:mask:seconds:code:dmesg:values */
#include "model/readers/campaigns/readers.h"
#include "model/readers/campaigns/sass-results.h"

/* Upper bound on the length of two 64-bit values with their labels. */
#define MAX_VALUES_BYTES 80

/* @remaining ends with the values field. The text before it is the kernel log of the host, which is never
 * stored. */
static const char *
parse_direction (WgSpan remaining, guint64 mask)
{
  WgSpan text;
  guint64 value_before;

  remaining = wg_span_skip (remaining, remaining.length - MIN (remaining.length, MAX_VALUES_BYTES));
  if (!wg_span_cut (&remaining, "value_before", NULL) || !wg_span_cut (&remaining, ":", &text)
      || !wg_unsigned_parse (text, 16, &value_before))
    return NULL;
  return (value_before & mask) == 0 ? WG_FLIP_0_TO_1 : WG_FLIP_1_TO_0;
}

/* Splits at semicolons first, because a kernel name may contain colons. The colon after the code shows that
 * the code is not truncated. */
static gboolean
parse_run (WgSpan line, WgSassRun *run)
{
  WgSpan id, mask_text;
  guint64 mask;

  *run = (WgSassRun){ .bit = -1 };
  if (!wg_span_cut (&line, ";", &id) || !wg_span_is_digits (wg_span_trim (id))
      || !wg_span_cut (&line, ";", &run->kernel) || !wg_span_cut (&line, ";", &run->launch)
      || !wg_span_cut (&line, ";", NULL) || !wg_span_cut (&line, ";", NULL))
    return FALSE;
  if (!wg_span_cut (&line, ":", NULL) || !wg_span_cut (&line, ":", &run->pc)
      || !wg_span_cut (&line, ":", &run->opcode) || !wg_span_cut (&line, ":", &run->thread)
      || !wg_span_cut (&line, ":", &mask_text) || !wg_span_cut (&line, ":", &run->seconds)
      || !wg_span_cut (&line, ":", &run->code))
    return FALSE;

  if (wg_unsigned_parse (mask_text, 16, &mask) && mask != 0)
    {
      run->is_multi_bit = (mask & (mask - 1)) != 0;
      run->bit = run->is_multi_bit ? -1 : __builtin_ctzll (mask);
      run->direction = run->is_multi_bit ? NULL : parse_direction (line, mask);
    }
  return wg_span_is_digits (wg_span_trim (run->code));
}

static gboolean
is_signature_line (WgSpan line)
{
  WgSassRun run;

  return parse_run (line, &run) && wg_span_is_digits (run.launch);
}

static void
read_file (WgReadContext *context)
{
  wg_read_sass_results (context, WG_SASS_TOOL_NVBITFI, parse_run);
}

static WgConfidence
detect_format (const WgProbe *probe)
{
  return wg_confidence_from_signature (is_signature_line (probe->line));
}

const WgReader wg_nvbitfi_reader = { "nvbitfi-results", WG_CONTAINER_TEXT, detect_format, read_file };
