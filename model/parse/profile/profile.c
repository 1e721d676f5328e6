#include "model/parse/profile/profile.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/parse/profile/kernels.h"
#include "model/parse/profile/line-recovery.h"
#include "model/parse/profile/passes.h"
#include "model/parse/profile/table-parser.h"
#include "model/parse/text/record.h"

#define PARSER_KEY "profile-parser"

/* Shared by all profilers in a file, so that their passes can form one run. */
typedef struct
{
  WgReadContext *context;
  WgPassTracker *pass_tracker;
  WgBannerState banner_state;
  const WgProfilerFormat *profiler; /* of the last banner or header */
  gboolean has_kernels;
} ProfileParser;

static void
free_parser (gpointer parser)
{
  wg_pass_tracker_free (((ProfileParser *) parser)->pass_tracker);
  g_free (parser);
}

static ProfileParser *
get_parser (WgReadContext *context)
{
  ProfileParser *parser = g_datalist_get_data (&context->reader_data, PARSER_KEY);

  if (parser == NULL)
    {
      parser = g_memdup2 (&(ProfileParser){ context, wg_pass_tracker_new (context) }, sizeof *parser);
      g_datalist_set_data_full (&context->reader_data, PARSER_KEY, parser, free_parser);
    }
  return parser;
}

/* If several profilers detect the header, the one that knows the most columns wins. */
WgConfidence
wg_profile_detect_partial_header (const WgTableFormat *table_formats, WgSpan line)
{
  WgPartialMatch match = wg_match_partial_header (table_formats, line);

  return match.missing_column != NULL
             ? MIN (WG_CONFIDENCE_LOW + match.n_known_columns, WG_CONFIDENCE_MEDIUM - 1U)
             : WG_CONFIDENCE_NONE;
}

WgConfidence
wg_profile_detect_section (const WgProfilerFormat *profiler, WgSpan line)
{
  WgHeaderMatch match;

  return wg_parse_banner (profiler, line, &(WgBannerState){ 0 })
                 || wg_match_table_header (profiler, line, &match)
             ? WG_CONFIDENCE_HIGH
             : wg_profile_detect_partial_header (profiler->table_formats, line);
}

/* If @table, which contains API calls, does not start with one, returns the header of the column of @format
 * that distinguishes them from kernels; otherwise NULL. */
static const char *
find_missing_activity_column (const WgTable *table, const WgTableFormat *format)
{
  const WgDimension *symbols = wg_table_find_dimension (table, WG_DIMENSION_SYMBOL);
  const WgColumnSpec *spec = &format->column_specs[0];

  return g_strcmp0 (spec->name, "activity") == 0
                 && !g_str_has_prefix (wg_value_to_text (wg_dimension_get_value (symbols, 0)), "cu")
             ? spec->headers[0]
             : NULL;
}

static void
read_table (ProfileParser *parser, const WgHeaderMatch *match, WgSpan line)
{
  WgReadContext *context = parser->context;
  guint first_line = context->line_reader->line_number;
  g_autoptr (WgTable) table = wg_table_parser_read_table (context, match, line);
  const WgColumn *durations = wg_table_find_column (table, WG_METRIC_DURATION);

  if (table->n_records == 0)
    return;
  if (match->format->row_kind == WG_ROW_KIND_SUMMARY && wg_table_has_api_calls (table))
    {
      const char *column = find_missing_activity_column (table, match->format);
      g_autofree char *reason =
          column != NULL ? g_strdup_printf (
              _ ("the summary lacks its column “%s”, which distinguishes kernels from API calls"), column)
                         : NULL;

      if (reason != NULL)
        wg_read_context_skip_line (context, first_line, reason);
      return;
    }
  if (durations != NULL && !g_str_equal (durations->metric.unit, "s"))
    {
      context->line_reader->line_number = first_line;
      wg_read_context_set_error (
          context, WG_ERROR_BAD_INPUT,
          _ ("The times have no unit. Keep the row of units that the profiler writes below this header"));
      return;
    }
  wg_read_context_warn_if_truncated (context);
  wg_normalize_kernel_table (table, match, parser->banner_state.device);
  parser->has_kernels = parser->has_kernels || wg_table_has_kernels (table);
  wg_pass_tracker_add_table (parser->pass_tracker, g_steal_pointer (&table), match->format,
                             &parser->banner_state, first_line);
}

void
wg_profile_report_partial_header (WgReadContext *context, const WgTableFormat *table_formats, WgSpan line)
{
  const char *missing_column = wg_match_partial_header (table_formats, line).missing_column;
  g_autofree char *reason = NULL;

  if (missing_column == NULL || get_parser (context)->banner_state.skip_tables)
    return;
  reason = g_strdup_printf (_ ("a profiler’s table lacks its column “%s”"), missing_column);
  wg_read_context_skip_line (context, context->line_reader->line_number, reason);
}

void
wg_profile_read_section (WgReadContext *context, const WgProfilerFormat *profiler)
{
  ProfileParser *parser = get_parser (context);
  WgBannerState next_state = parser->banner_state;
  WgHeaderMatch match = { profiler };
  WgSpan line = WG_EMPTY_SPAN;

  wg_line_reader_read_record (context->line_reader, &line);
  if (!wg_parse_banner (profiler, line, &next_state) && !wg_match_table_header (profiler, line, &match))
    {
      wg_profile_report_partial_header (context, profiler->table_formats, line);
      return;
    }
  if (wg_restore_line_breaks (profiler, context->line_reader, line))
    return;

  /* The banner state of one profiler does not apply to another. */
  if (parser->profiler != NULL && parser->profiler != profiler)
    {
      next_state = (WgBannerState){ next_state.execution_id + 1 };
      wg_parse_banner (profiler, line, &next_state);
    }
  parser->banner_state = next_state;
  parser->profiler = profiler;
  if (match.format != NULL && match.format->column_specs != NULL && !next_state.skip_tables)
    read_table (parser, &match, line);
}

void
wg_profile_finish (WgReadContext *context)
{
  const ProfileParser *parser = g_datalist_get_data (&context->reader_data, PARSER_KEY);

  if (parser != NULL && parser->profiler != NULL && !parser->has_kernels)
    {
      if (context->file->tables->len == 0)
        context->file->format = parser->profiler->name;
      wg_notes_add (context->file->notes, 0, "%s", _ (parser->profiler->no_kernels_hint));
    }
  g_datalist_remove_data (&context->reader_data, PARSER_KEY);
}

void
wg_profile_reject_binary_report (WgReadContext *context, const char *profiler_name,
                                 const char *command_prefix, const char *command_suffix)
{
  g_autofree char *quoted_name = g_shell_quote (context->file->name);
  g_autofree char *command = g_strjoin (" ", command_prefix, quoted_name, command_suffix, NULL);

  wg_read_context_set_error (
      context, WG_ERROR_NO_RESULTS,
      _ ("This is a binary report of %1$s. Open the CSV file that this command exports from it: %2$s"),
      profiler_name, command);
}
