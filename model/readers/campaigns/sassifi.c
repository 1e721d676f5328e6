/* Reads SASSIFI results:
 * kernel-launch-instr-regseed-bitseed:pc:opcode:tid:bit:seconds:code:dmesg:values
 * One fork inserts up to three counters before the opcode. */
#include "model/readers/campaigns/readers.h"
#include "model/readers/campaigns/sass-results.h"

enum
{
  FIRST_TIME_FIELD = 5,
  MAX_FIELDS = 12,
  MIN_DASHES = 4,
  MAX_BIT = 127 /* of a 128-bit store */
};

static gboolean
is_run_time (WgSpan text)
{
  WgSpan integer_part;

  return wg_span_cut (&text, ".", &integer_part) && wg_span_is_digits (integer_part)
         && wg_span_is_digits (text);
}

/* @target may start with a run ID. In an interval-based campaign it has no kernel name. */
static gboolean
parse_target (WgSpan target, WgSassRun *run)
{
  guint n_dashes = 0;

  for (gsize i = 0; i < target.length; i++)
    n_dashes += target.text[i] == '-';
  if (n_dashes < MIN_DASHES)
    return FALSE;
  wg_span_cut (&target, "-", &run->kernel);
  if (wg_span_is_digits (run->kernel))
    wg_span_cut (&target, "-", &run->kernel);
  wg_span_cut (&target, "-", &run->launch);
  if (run->kernel.length == 0 || !wg_span_is_digits (run->launch))
    run->launch = WG_EMPTY_SPAN;
  return TRUE;
}

/* The colon after the code shows that the code is not truncated. */
static gboolean
parse_run (WgSpan line, WgSassRun *run)
{
  WgSpan fields[MAX_FIELDS];
  guint64 bit;

  for (guint i = 0; i < MAX_FIELDS && wg_span_cut (&line, ":", &fields[i]); i++)
    if (i >= FIRST_TIME_FIELD && is_run_time (fields[i]))
      {
        *run = (WgSassRun){
          .pc = fields[1], .opcode = fields[i - 3], .thread = fields[i - 2], .seconds = fields[i]
        };
        run->bit = wg_unsigned_parse (fields[i - 1], 10, &bit) && bit <= MAX_BIT ? (int) bit : -1;
        return wg_span_cut (&line, ":", &run->code) && wg_span_is_digits (run->code)
               && parse_target (wg_span_trim (fields[0]), run);
      }
  return FALSE;
}

static gboolean
is_signature_line (WgSpan line)
{
  WgSassRun run;

  return parse_run (line, &run);
}

static void
read_file (WgReadContext *context)
{
  wg_read_sass_results (context, WG_SASS_TOOL_SASSIFI, parse_run);
}

static WgConfidence
detect_format (const WgProbe *probe)
{
  return wg_confidence_from_signature (is_signature_line (probe->line));
}

const WgReader wg_sassifi_reader = { "sassifi-results", WG_CONTAINER_TEXT, detect_format, read_file };
