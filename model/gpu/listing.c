#include "model/gpu/listing.h"

#include "model/base/path-redaction.h"

/* In source code a slash is usually a division, so only home directory paths are detected there. */
static gboolean
may_contain_path (WgListingKind kind, WgSpan line)
{
  if (memchr (line.text, '/', line.length) == NULL && memchr (line.text, '\\', line.length) == NULL)
    return FALSE;
  return kind == WG_LISTING_PTX || wg_span_find (line, "/home/") != NULL
         || wg_span_find (line, "Users") != NULL;
}

static void
append_line (GString *text, WgListingKind kind, WgSpan line)
{
  g_autofree char *sanitized = NULL;

  if (wg_span_ends_with (line, "\r"))
    line.length--;
  if (may_contain_path (kind, line))
    sanitized = wg_redact_paths (line);
  else if (!g_utf8_validate_len (line.text, line.length, NULL))
    sanitized = g_utf8_make_valid (line.text, line.length);
  if (sanitized != NULL)
    line = wg_span_from_text (sanitized);
  g_string_append_len (text, line.text, line.length);
  g_string_append_c (text, '\n');
}

WgListing *
wg_listing_new (WgListingKind kind, const char *name, WgSpan text)
{
  WgListing *listing = g_atomic_rc_box_new0 (WgListing);
  GString *sanitized = g_string_sized_new (text.length + 1);
  GArray *line_offsets = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (;;)
    {
      guint32 start = sanitized->len;
      WgSpan line = text;

      g_array_append_val (line_offsets, start);
      if (text.length == 0)
        break;
      if (!wg_span_cut (&text, "\n", &line))
        text = WG_EMPTY_SPAN;
      append_line (sanitized, kind, line);
    }

  listing->kind = kind;
  listing->name = wg_intern_text (name);
  listing->n_lines = line_offsets->len - 1;
  listing->line_offsets = (guint32 *) g_array_free (line_offsets, FALSE);
  listing->text = g_string_free (sanitized, FALSE);
  listing->sources = g_array_new (FALSE, FALSE, sizeof (WgSourceFile));
  listing->instructions = g_array_new (FALSE, FALSE, sizeof (WgInstruction));
  if (kind == WG_LISTING_PTX)
    listing->instruction_of_line =
        wg_ptx_scan (listing->text, listing->n_lines, listing->instructions, listing->sources);
  return listing;
}

WgListing *
wg_listing_ref (WgListing *listing)
{
  return g_atomic_rc_box_acquire (listing);
}

static void
clear_listing (gpointer data)
{
  WgListing *listing = data;

  g_free (listing->text);
  g_free (listing->line_offsets);
  g_free (listing->instruction_of_line);
  g_array_unref (listing->sources);
  g_array_unref (listing->instructions);
}

void
wg_listing_unref (WgListing *listing)
{
  g_atomic_rc_box_release_full (listing, clear_listing);
}

WgSpan
wg_listing_get_line (const WgListing *listing, gint64 line)
{
  if (line < 1 || line > listing->n_lines)
    return WG_EMPTY_SPAN;
  return wg_span_from_range (listing->text + listing->line_offsets[line - 1],
                             listing->text + listing->line_offsets[line] - 1);
}

const WgInstruction *
wg_listing_get_instruction (const WgListing *listing, gint64 line)
{
  if (listing->instruction_of_line == NULL || line < 1 || line > listing->n_lines
      || listing->instruction_of_line[line] == 0)
    return NULL;
  return &g_array_index (listing->instructions, WgInstruction, listing->instruction_of_line[line] - 1);
}

gboolean
wg_listing_contains_excerpt (const WgListing *listing, const WgListing *excerpt)
{
  if (listing->kind != WG_LISTING_SOURCE || excerpt->kind != WG_LISTING_SOURCE
      || listing->name != excerpt->name || listing->n_lines < excerpt->n_lines)
    return FALSE;
  for (guint line = 1; line <= excerpt->n_lines; line++)
    {
      WgSpan excerpt_line = wg_span_trim (wg_listing_get_line (excerpt, line));
      WgSpan listing_line = wg_span_trim (wg_listing_get_line (listing, line));

      if (excerpt_line.length > 0
          && (listing_line.length != excerpt_line.length
              || memcmp (listing_line.text, excerpt_line.text, listing_line.length) != 0))
        return FALSE;
    }
  return TRUE;
}

const char *
wg_listing_kind_to_text (WgListingKind kind)
{
  static const char *const names[] = { "ptx", "sass", "source" };

  return names[kind];
}
