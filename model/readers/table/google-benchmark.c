/* Converts the console, CSV and JSON output of Google Benchmark. */
#include <glib/gi18n.h>

#include "model/base/intern.h"
#include "model/parse/json/json-stream.h"
#include "model/parse/json/json.h"
#include "model/readers/table/readers.h"
#include "model/readers/table/si-suffix.h"

/* A result is an array of strings in which column names and cells alternate. The first cell is its name. */
#define get_name(result) ((const char *) ((const GPtrArray *) (result))->pdata[1])

static const char *const *const statistics = WG_NAMES ("_mean", "_median", "_stddev", "_cv", "_min", "_max");
static const char *const *const name_flags = WG_NAMES ("real_time", "manual_time", "process_time");
/* These columns are not measurements. */
static const char *const *const ignored_columns =
    WG_NAMES ("name", "run_name", "run_type", "family_index", "per_family_instance_index", "repetitions",
              "repetition_index", "time_unit", "aggregate_name", "aggregate_unit", "error_occurred",
              "error_message", "skipped", "skip_message");

static void
add_cell (GPtrArray *result, WgSpan column, WgSpan cell, WgSpan unit)
{
  g_ptr_array_add (result, wg_span_copy (column));
  g_ptr_array_add (result, g_strdup_printf ("%.*s%s%.*s", (int) cell.length, cell.text,
                                            unit.length > 0 ? " " : "", (int) unit.length, unit.text));
}

static GPtrArray *
add_result (GPtrArray *results, const char *column, WgSpan name)
{
  GPtrArray *result = g_ptr_array_new_with_free_func (g_free);

  add_cell (result, wg_span_from_text (column), name, WG_EMPTY_SPAN);
  g_ptr_array_add (results, result);
  return result;
}

/* Adds a cell of the CSV or JSON output. */
static void
add_measurement (GPtrArray *result, WgSpan column, WgSpan cell, WgSpan time_unit)
{
  if (cell.length > 0 && !wg_header_matches (column, ignored_columns))
    add_cell (result, column, cell,
              wg_header_matches (column, WG_NAMES ("real_time", "cpu_time")) ? time_unit
              : wg_span_equals_text (column, "bytes_per_second")             ? wg_span_from_text ("B/s")
                                                                             : WG_EMPTY_SPAN);
}

/* Splits "BM_copy/aligned/1024/threads:2" into function = "BM_copy/aligned", arg1 = 1024 and threads = 2. */
static void
set_name_fields (WgCsvSection *section, const char *name)
{
  g_auto (GStrv) parts = g_strsplit (name, "/", -1);
  g_autoptr (GString) function = g_string_new (parts[0]);
  guint argument_count = 0;

  wg_csv_section_set_field (section, "function", WG_EMPTY_SPAN);
  for (char **part = parts + (parts[0] != NULL); *part != NULL; part++)
    {
      char *colon = strchr (*part, ':');
      g_autofree char *column = NULL;

      if (wg_span_is_digits (wg_span_from_text (*part + (**part == '-'))))
        wg_csv_section_set_field (section, column = g_strdup_printf ("arg%u", ++argument_count),
                                  wg_span_from_text (*part));
      else if (g_strv_contains (name_flags, *part))
        continue;
      else if (colon == NULL || colon[1] == ':')
        g_string_append_printf (function, "/%s", *part);
      else if (!wg_text_matches_any_glob (*part, WG_NAMES ("repeats:*", "iterations:*", "min_*time:*")))
        wg_csv_section_set_field (section, column = g_strndup (*part, colon - *part),
                                  wg_span_from_text (colon + 1));
    }
  wg_csv_section_set_field (section, "function", (WgSpan){ function->str, function->len });
}

/* Returns the name of the benchmark that the result @name measures, or NULL if it is a statistic of other
 * results. The mean is a result only if the repetitions were not reported. */
static char *
resolve_name (const char *name, GHashTable *all_names)
{
  const char *suffix = strrchr (name, '_');
  g_autofree char *base = suffix != NULL ? g_strndup (name, suffix - name) : NULL;
  g_autofree char *deviation = g_strconcat (base, "_stddev", NULL);

  if (suffix != NULL && g_strv_contains (WG_NAMES ("_BigO", "_RMS"), suffix))
    return NULL;
  if (suffix == NULL || !g_strv_contains (statistics, suffix)
      || !g_hash_table_contains (all_names, deviation))
    return g_strdup (name);
  return g_str_equal (suffix, "_mean") && !g_hash_table_contains (all_names, base) ? g_steal_pointer (&base)
                                                                                   : NULL;
}

static void
add_section (GPtrArray *sections, const GPtrArray *results)
{
  WgCsvSection *section = wg_csv_sections_add (sections, WG_EMPTY_SPAN, WG_NO_LINE_OFFSET);
  g_autoptr (GHashTable) all_names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < results->len; i++)
    g_hash_table_add (all_names, (gpointer) get_name (results->pdata[i]));
  for (guint i = 0; i < results->len; i++)
    {
      const GPtrArray *result = results->pdata[i];
      g_autofree char *name = resolve_name (get_name (result), all_names);

      if (name == NULL)
        continue;
      set_name_fields (section, name);
      for (guint j = 2; j < result->len; j += 2)
        /* The iteration count of a mean is its number of repetitions. */
        if (g_str_equal (name, get_name (result)) || g_ascii_strcasecmp (result->pdata[j], "iterations") != 0)
          wg_csv_section_set_field (section, result->pdata[j], wg_span_from_text (result->pdata[j + 1]));
      wg_csv_section_set_field (section, result->pdata[0], wg_span_from_text (name));
      wg_csv_section_end_row (section);
    }
}

static void
add_failure_note (WgReadContext *context, WgSpan name)
{
  wg_notes_add (context->file->notes, 0, _ ("The benchmark “%s” failed or was skipped, and has no result"),
                wg_intern_span (name));
}

static void
read_json_result (WgReadContext *context, GPtrArray *results, const WgJsonNode *object)
{
  WgSpan name = wg_json_get_text (wg_json_find_member (object, "name"));
  g_autofree char *aggregate = g_strconcat (
      "_", wg_intern_span (wg_json_get_text (wg_json_find_member (object, "aggregate_name"))), NULL);
  GPtrArray *result;

  if (wg_span_equals_text (wg_json_get_text (wg_json_find_member (object, "error_occurred")), "true")
      || wg_span_equals_text (wg_json_get_text (wg_json_find_member (object, "skipped")), "true"))
    {
      add_failure_note (context, name);
      return;
    }
  if (aggregate[1] != '\0' && !g_strv_contains (statistics, aggregate))
    return;
  result = add_result (results, "name", name);
  WG_JSON_FOREACH_CHILD (member, object)
    add_measurement (result, wg_json_get_key (member), wg_json_get_text (member),
                     wg_json_get_text (wg_json_find_member (object, "time_unit")));
}

static void
convert_json (WgReadContext *context, GPtrArray *sections)
{
  g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (WgJsonStream) stream = wg_json_stream_new (context->byte_stream);
  g_autoptr (WgJsonParser) parser = wg_json_parser_new ();
  g_autoptr (GArray) texts = g_array_new (FALSE, FALSE, sizeof (WgSpan));
  GError *error = NULL;
  WgSpan key, value;

  wg_json_stream_enter (stream, '{');
  while (wg_json_stream_read_key (stream, &key))
    if (!wg_span_equals_text (key, "benchmarks") || !wg_json_stream_enter (stream, '['))
      wg_json_stream_read_value (stream, &value);
    else
      while (wg_json_stream_read_batch (stream, texts))
        for (guint i = 0; i < texts->len; i++)
          {
            const WgJsonNode *object = wg_json_parse_padded (parser, g_array_index (texts, WgSpan, i), 1);

            if (wg_json_find_member (object, "name") != NULL)
              read_json_result (context, results, object);
            else
              wg_read_context_skip_line (context, 0, _ ("a result is not a JSON object with a name"));
          }
  if (wg_json_stream_finish (stream, &error))
    add_section (sections, results);
  else
    wg_read_context_take_error (context, error);
}

static WgConfidence
detect_json (const WgProbe *probe)
{
  return wg_span_find (probe->prefix, "\"benchmarks\"") != NULL
                 && wg_span_find (probe->prefix, "\"cpu_time\"") != NULL
                 && wg_span_find (probe->prefix, "\"context\"") != NULL
             ? WG_CONFIDENCE_MEDIUM
             : WG_CONFIDENCE_NONE;
}

static gboolean
is_console_header (WgSpan line)
{
  if (!wg_span_starts_with (line, "Benchmark "))
    return FALSE;
  for (const char *const *name = WG_NAMES ("Benchmark", "Time", "CPU", "Iterations"); *name != NULL; name++)
    if (!wg_span_equals_text (wg_span_take_word (&line), *name))
      return FALSE;
  return TRUE;
}

static gboolean
is_csv_header (WgSpan line)
{
  WgRow row;

  if (!wg_span_starts_with (line, "name") && !wg_span_starts_with (line, "\"name\""))
    return FALSE;
  wg_row_split_auto (&row, line);
  return wg_row_find_cell (&row, WG_NAMES ("cpu_time")) >= 0
         && wg_row_find_cell (&row, WG_NAMES ("time_unit")) >= 0;
}

static void
read_csv_result (WgReadContext *context, GPtrArray *results, WgSpan header_line, WgSpan line)
{
  WgRow header, row;
  GPtrArray *result;

  wg_row_split (&row, line, wg_row_split_auto (&header, header_line));
  if (wg_header_matches (wg_row_get_cell (&row, wg_row_find_cell (&header, WG_NAMES ("error_occurred"))),
                         WG_NAMES ("true")))
    add_failure_note (context, wg_row_get_cell (&row, 0));
  else if ((int) row.n_cells <= wg_row_find_cell (&header, WG_NAMES ("time_unit")))
    wg_read_context_skip_short_row (context, row.n_cells, header.n_cells);
  else
    {
      result = add_result (results, "name", wg_row_get_cell (&row, 0));
      for (int cell = 1; cell < (int) header.n_cells; cell++)
        add_measurement (result, wg_row_get_cell (&header, cell), wg_row_get_cell (&row, cell),
                         wg_row_get_cell (&row, wg_row_find_cell (&header, WG_NAMES ("time_unit"))));
    }
}

/* Consumes a number and the word after it, if that is a unit of time or the percent sign of a statistic. */
static gboolean
take_time (WgSpan *text, WgSpan *time)
{
  WgSpan number = wg_span_take_word (text), unit = wg_span_take_word (text);

  *time = wg_span_from_range (number.text, wg_span_get_end (unit));
  return number.length > 0 && g_ascii_isdigit (number.text[0])
         && wg_header_matches (unit, WG_NAMES ("ns", "us", "ms", "s", "%"));
}

/* A counter is printed as NAME=VALUE, or in a column of the header. */
static void
read_console_counters (GPtrArray *result, WgSpan header, WgSpan text)
{
  wg_span_cut (&header, "Iterations", NULL);
  for (WgSpan cell; (cell = wg_span_take_word (&text)).length > 0;)
    {
      g_autofree char *number = NULL;
      WgSpan column;

      if (!wg_span_cut (&cell, "=", &column))
        column = wg_span_take_word (&header);
      number = wg_expand_si_suffix (cell);
      if (column.length > 0 && !wg_span_equals_text (column, "UserCounters..."))
        add_measurement (result, column, wg_span_from_text (number), WG_EMPTY_SPAN);
    }
}

/* A name can contain spaces, as in "BM_fill<unsigned int>". Other lines are output of the program. */
static void
read_console_result (WgReadContext *context, GPtrArray *results, WgSpan header, WgSpan line)
{
  WgSpan name = line, time, cpu_time;

  if (wg_span_cut (&line, " ERROR OCCURRED: ", &name) || wg_span_cut (&line, " SKIPPED: ", &name))
    {
      add_failure_note (context, wg_span_trim (name));
      return;
    }
  while (wg_span_take_word (&line).length > 0)
    {
      WgSpan text = line;
      GPtrArray *result;

      if (!take_time (&text, &time) || !take_time (&text, &cpu_time))
        continue;
      result = add_result (results, "Benchmark", wg_span_trim (wg_span_from_range (name.text, time.text)));
      add_cell (result, wg_span_from_text ("Time"), time, WG_EMPTY_SPAN);
      add_cell (result, wg_span_from_text ("CPU"), cpu_time, WG_EMPTY_SPAN);
      add_cell (result, wg_span_from_text ("Iterations"), wg_span_take_word (&text), WG_EMPTY_SPAN);
      read_console_counters (result, header, text);
      return;
    }
}

static void
convert_text (WgReadContext *context, GPtrArray *sections)
{
  g_autoptr (GPtrArray) results = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autofree char *header = NULL;
  gboolean is_csv = FALSE;
  WgSpan line;

  while (wg_line_reader_read_line (context->line_reader, &line))
    if (is_console_header (line) || is_csv_header (line))
      {
        g_free (header);
        header = wg_span_copy (line);
        is_csv = is_csv_header (line);
      }
    else if (header != NULL && !wg_line_is_blank (line))
      (is_csv ? read_csv_result : read_console_result) (context, results, wg_span_from_text (header), line);
  add_section (sections, results);
}

static WgConfidence
detect_text (const WgProbe *probe)
{
  return wg_confidence_from_signature (is_console_header (probe->line) || is_csv_header (probe->line));
}

const WgReader wg_google_benchmark_json_reader = { "google-benchmark", WG_CONTAINER_JSON, detect_json,
                                                   .convert = convert_json };
const WgReader wg_google_benchmark_text_reader = { "google-benchmark", WG_CONTAINER_TEXT, detect_text,
                                                   .convert = convert_text };
