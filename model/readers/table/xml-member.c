#include "model/readers/table/xml-member.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/parse/text/csv-section.h"

#define CHUNK_BYTES ((gsize) 64 << 10)

static gboolean
parse_stream (WgByteStream *stream, GMarkupParseContext *markup, GError **error)
{
  g_autofree char *chunk = g_malloc (CHUNK_BYTES);
  gsize total_bytes = 0;
  gssize count;

  if (!wg_byte_stream_rewind_as_text (stream, error))
    return FALSE;
  while ((count = wg_byte_stream_read (stream, chunk, CHUNK_BYTES, error)) > 0)
    {
      total_bytes += count;
      if (total_bytes > WG_MAX_CSV_SECTION_BYTES)
        return wg_set_error (error, WG_ERROR_LIMIT,
                             _ ("The file is longer than %d MiB, the limit for its format"),
                             (int) (WG_MAX_CSV_SECTION_BYTES >> 20));
      if (!g_markup_parse_context_parse (markup, chunk, count, error))
        return FALSE;
    }
  return count == 0 && g_markup_parse_context_end_parse (markup, error);
}

gboolean
wg_parse_xml_member (WgReadContext *context, const char *path, gboolean is_required,
                     const GMarkupParser *parser, gpointer data)
{
  g_autoptr (GFile) location = g_file_resolve_relative_path (context->file->location, path);
  g_autoptr (GMarkupParseContext) markup =
      g_markup_parse_context_new (parser, G_MARKUP_TREAT_CDATA_AS_TEXT, data, NULL);
  WgProgress progress = { wg_progress_get_cancellable (context->progress) };
  g_autoptr (WgByteStream) stream = NULL;
  g_autoptr (GError) error = NULL;

  if (g_file_has_prefix (location, context->file->location))
    stream = wg_byte_stream_open (location, &progress, &error);
  else
    wg_set_error (&error, WG_ERROR_BAD_INPUT, _ ("The path is outside the archive"));
  if (stream != NULL ? parse_stream (stream, markup, &error)
                     : !is_required && g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return TRUE;
  if (error->domain == G_MARKUP_ERROR)
    {
      g_autoptr (GError) markup_error = g_steal_pointer (&error);

      wg_set_error (&error, WG_ERROR_BAD_INPUT, "%s", markup_error->message);
    }
  g_prefix_error (&error, "%s: ", path);
  wg_read_context_take_error (context, g_steal_pointer (&error));
  return FALSE;
}

gboolean
wg_xml_name_equals (const char *name, const char *local_name)
{
  const char *colon = strchr (name, ':');

  return g_str_equal (colon != NULL ? colon + 1 : name, local_name);
}

const char *
wg_xml_find_attribute (const char **names, const char **values, const char *local_name)
{
  for (guint i = 0; names[i] != NULL; i++)
    if (wg_xml_name_equals (names[i], local_name))
      return values[i];
  return "";
}
