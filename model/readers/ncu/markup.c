#include "model/readers/ncu/markup.h"

/* Appends @link, which is "url:LABEL:URL", "source:LABEL:ADDRESS" or "TYPE:TARGET:LABEL", as plain text.
 * Returns FALSE if it has another form. */
static gboolean
append_link (GString *text, WgSpan link)
{
  WgSpan type, first;

  if (!wg_span_cut (&link, ":", &type) || wg_span_find (type, " ") != NULL
      || !wg_span_cut (&link, ":", &first))
    return FALSE;
  if (wg_span_equals_text (type, "url"))
    g_string_append_printf (text, "%.*s (%.*s)", (int) first.length, first.text, (int) link.length,
                            link.text);
  else if (wg_span_equals_text (type, "source"))
    g_string_append_len (text, first.text, first.length);
  else
    g_string_append_len (text, link.text, link.length);
  return TRUE;
}

GString *
wg_ncu_convert_markup (WgSpan markup)
{
  GString *text = g_string_sized_new (markup.length);
  WgSpan before, link;

  while (wg_span_cut (&markup, "@", &before))
    {
      WgSpan after_link = markup;

      g_string_append_len (text, before.text, before.length);
      if (wg_span_cut (&after_link, "@", &link) && append_link (text, link))
        markup = after_link;
      else
        g_string_append_c (text, '@');
    }
  return g_string_append_len (text, markup.text, markup.length);
}
