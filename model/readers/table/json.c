/* Converts JSON objects to rows: one object per line (JSON Lines), or the elements of an array. */
#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/parse/json/json-stream.h"
#include "model/parse/json/json.h"
#include "model/readers/table/readers.h"

#define MAX_DEPTH 8

/* The members of a nested object are named "outer.inner". Arrays have no column. */
static void
set_fields (WgCsvSection *section, const WgJsonNode *object, GString *name)
{
  gsize prefix_length = name->len;

  WG_JSON_FOREACH_CHILD (member, object)
    {
      g_string_append_len (name, member->key, member->key_length);
      if (member->type == WG_JSON_OBJECT)
        set_fields (section, member, g_string_append_c (name, '.'));
      else if (member->type != WG_JSON_ARRAY && member->type != WG_JSON_NULL)
        wg_csv_section_set_field (section, name->str, wg_json_get_text (member));
      g_string_truncate (name, prefix_length);
    }
}

static gboolean
is_object (const WgJsonNode *node)
{
  return node != NULL && node->type == WG_JSON_OBJECT;
}

/* Returns @line without a trailing comma, or an empty span for a comment or a code fence. */
static WgSpan
strip_line (WgSpan line)
{
  line = wg_span_trim (line);
  line.length -= wg_span_ends_with (line, ",");
  return wg_span_starts_with (line, "#") || wg_span_starts_with (line, "//")
                 || wg_span_starts_with (line, "```")
             ? WG_EMPTY_SPAN
             : line;
}

static void
convert_lines (WgReadContext *context, GPtrArray *sections)
{
  g_autoptr (WgJsonParser) parser = wg_json_parser_new ();
  g_autoptr (GString) name = g_string_new (NULL);
  WgCsvSection *section = wg_csv_sections_add (sections, WG_EMPTY_SPAN, -1);
  WgSpan line;

  for (; !section->is_too_large && wg_line_reader_read_line (context->line_reader, &line);
       wg_csv_section_end_row (section))
    {
      const WgJsonNode *object = wg_json_parse (parser, strip_line (line), MAX_DEPTH);

      if (is_object (object))
        set_fields (section, object, name);
      else if (strip_line (line).length > 0)
        wg_read_context_skip_line (context, context->line_reader->line_number,
                                   _ ("the line is not a valid JSON object"));
    }
}

/* A single object is usually a configuration, so it is a table only if the file name says so. */
static WgConfidence
detect_lines (const WgProbe *probe)
{
  g_autoptr (WgJsonParser) parser = NULL;
  guint required_count =
      wg_text_matches_any_glob (probe->file_name, WG_NAMES ("*.jsonl*", "*.ndjson*")) ? 1 : 2;
  WgSpan text, line;

  if (probe->line_reader == NULL)
    return WG_CONFIDENCE_NONE;
  wg_line_reader_rewind (probe->line_reader);
  for (text = wg_line_reader_peek (probe->line_reader); wg_block_read_line (&text, &line);)
    {
      line = strip_line (line);
      if (line.length == 0)
        continue;
      if (line.text[0] != '{')
        break;
      parser = parser != NULL ? parser : wg_json_parser_new ();
      if (is_object (wg_json_parse (parser, line, 1)) && --required_count == 0)
        return WG_CONFIDENCE_LOWEST;
    }
  return WG_CONFIDENCE_NONE;
}

static void
convert_array (WgReadContext *context, GPtrArray *sections)
{
  g_autoptr (WgJsonStream) stream = wg_json_stream_new (context->byte_stream);
  g_autoptr (WgJsonParser) parser = wg_json_parser_new ();
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GArray) texts = g_array_new (FALSE, FALSE, sizeof (WgSpan));
  WgCsvSection *section = wg_csv_sections_add (sections, WG_EMPTY_SPAN, WG_NO_LINE_OFFSET);
  GError *error = NULL;

  wg_json_stream_enter (stream, '[');
  while (!section->is_too_large && wg_json_stream_read_batch (stream, texts))
    for (guint i = 0; i < texts->len; i++)
      {
        const WgJsonNode *object = wg_json_parse_padded (parser, g_array_index (texts, WgSpan, i), MAX_DEPTH);

        if (!is_object (object))
          {
            wg_read_context_set_error (context, WG_ERROR_BAD_INPUT,
                                       _ ("Element %u of the array is not a valid JSON object"),
                                       section->row_count + 1);
            return;
          }
        set_fields (section, object, name);
        wg_csv_section_end_row (section);
      }
  if (!section->is_too_large && !wg_json_stream_finish (stream, &error))
    wg_read_context_take_error (context, error);
}

static WgConfidence
detect_array (const WgProbe *probe)
{
  WgSpan text = probe->prefix, before;

  return wg_span_cut (&text, "{", &before) && wg_span_ends_with (wg_span_trim (before), "[")
                 && wg_span_find (before, "[") == wg_span_get_end (wg_span_trim (before)) - 1
             ? WG_CONFIDENCE_LOWEST
             : WG_CONFIDENCE_NONE;
}

const WgReader wg_json_lines_reader = { "json-lines", WG_CONTAINER_TEXT, detect_lines,
                                        .convert = convert_lines };
const WgReader wg_json_array_reader = { "json-array", WG_CONTAINER_JSON, detect_array,
                                        .convert = convert_array };
