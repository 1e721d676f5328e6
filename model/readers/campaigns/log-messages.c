/* Reads the injectors that report outcomes in log messages instead of a table: GPU-Qin and gpuFI-4. */
#include "model/parse/batch/parallel-parse.h"
#include "model/readers/campaigns/injections.h"
#include "model/readers/campaigns/readers.h"

enum
{
  OUTCOME,
  VERDICT,
  REGISTER
};

typedef struct
{
  const char *text, *verdict;
} OutcomePattern;

static const OutcomePattern trial_patterns[] = { { "executed correctly", "masked" },
                                                 { "executed incorrectly", "sdc" },
                                                 { "crashed", "due" },
                                                 { "trapped", "due" },
                                                 { "is hang", "due" },
                                                 { NULL } };
static const OutcomePattern total_patterns[] = {
  { "Masked", "masked" }, { "SDCs", "sdc" }, { "DUEs", "due" }, { NULL }
};

static const OutcomePattern *
find_pattern (const OutcomePattern *patterns, WgSpan text)
{
  /* GPU-Qin appends the latency of a crash. */
  wg_span_cut (&(WgSpan){ text.text, text.length }, " latency", &text);
  while (patterns->text != NULL && !wg_span_equals_ignore_case (wg_span_trim (text), patterns->text))
    patterns++;
  return patterns->text != NULL ? patterns : NULL;
}

static gboolean
set_outcome (WgBuilder *builder, const OutcomePattern *pattern)
{
  return wg_builder_set_text (builder, OUTCOME, wg_span_from_text (pattern->text))
         && wg_builder_set_text (builder, VERDICT, wg_span_from_text (pattern->verdict));
}

static void
read_log_messages (WgReadContext *context, WgLineFunc read_line)
{
  WgBuilder *builder = wg_builder_new (&wg_injections_schema, (WgDialect){ 0 });

  wg_builder_add_dimension (builder, WG_DIMENSION_OUTCOME);
  wg_builder_add_dimension (builder, WG_DIMENSION_VERDICT);
  wg_builder_add_dimension (builder, WG_DIMENSION_REGISTER);
  wg_read_records (context, builder, read_line, NULL);
  wg_read_context_warn_if_truncated (context);
  wg_injections_add_table (context, wg_builder_finish (builder));
}

/* Example: "INFO At trial 7 fault in register R2 crashed". Other lines with this prefix report only whether
 * the value was used. */
static gboolean
consume_trial_prefix (WgSpan *line)
{
  return wg_span_starts_with (*line, "INFO ") && wg_span_cut (line, "At trial ", NULL)
         && wg_span_cut (line, " fault in register ", NULL);
}

static gboolean
is_gpu_qin_line (WgSpan line)
{
  return consume_trial_prefix (&line);
}

static WgParseResult
read_trial (WgBuilder *builder, WgSpan line, gconstpointer data)
{
  WgSpan register_name = consume_trial_prefix (&line) ? wg_span_take_word (&line) : WG_EMPTY_SPAN;
  const OutcomePattern *pattern = register_name.length > 0 ? find_pattern (trial_patterns, line) : NULL;

  if (pattern == NULL)
    return WG_PARSE_IGNORED;
  return set_outcome (builder, pattern) && wg_builder_set_text (builder, REGISTER, register_name);
}

static void
read_gpu_qin (WgReadContext *context)
{
  read_log_messages (context, read_trial);
}

/* Example: "Masked: 5 (performance = 1)". The 5 includes the runs in which only the timing changed. */
static gboolean
is_gpufi_line (WgSpan line)
{
  return wg_span_starts_with (line, "Masked: ") && wg_span_find (line, "(performance =") != NULL;
}

static WgParseResult
read_total (WgBuilder *builder, WgSpan line, gconstpointer data)
{
  WgSpan label;
  const OutcomePattern *pattern =
      wg_span_cut (&line, ":", &label) ? find_pattern (total_patterns, label) : NULL;
  WgSpan digits = wg_span_take_word (&line);
  guint64 count;

  if (pattern == NULL)
    return WG_PARSE_IGNORED;
  if (!wg_unsigned_parse (digits, 10, &count))
    return wg_builder_set_number_error (builder, pattern->text, digits);
  wg_builder_set_number (builder, wg_builder_add_metric (builder, WG_RUN_COUNT_METRIC), (double) count);
  return set_outcome (builder, pattern);
}

static void
read_gpufi (WgReadContext *context)
{
  read_log_messages (context, read_total);
}

static WgConfidence
detect_gpu_qin (const WgProbe *probe)
{
  return wg_confidence_from_signature (is_gpu_qin_line (probe->line));
}

static WgConfidence
detect_gpufi (const WgProbe *probe)
{
  return wg_confidence_from_signature (is_gpufi_line (probe->line));
}

const WgReader wg_gpu_qin_reader = { "gpu-qin", WG_CONTAINER_TEXT, detect_gpu_qin, read_gpu_qin };
const WgReader wg_gpufi_reader = { "gpufi-totals", WG_CONTAINER_TEXT, detect_gpufi, read_gpufi };
