#include "model/parse/json/json.h"

#include <math.h>

#include "model/base/decimal.h"
#include "model/parse/number/number.h"

#define MAX_FIXED_POINT ((gint64) 1 << 62)
/* Any integer with this many digits fits in a guint64. */
#define MAX_EXACT_DIGITS 19

struct WgJsonParser
{
  WgSimdjson *simdjson;
  GString *sanitized_text;
};

WgJsonParser *
wg_json_parser_new (void)
{
  return g_memdup2 (&(WgJsonParser){ wg_simdjson_new (), g_string_new (NULL) }, sizeof (WgJsonParser));
}

void
wg_json_parser_free (WgJsonParser *parser)
{
  wg_simdjson_free (parser->simdjson);
  g_string_free (parser->sanitized_text, TRUE);
  g_free (parser);
}

const WgJsonNode *
wg_json_parse (WgJsonParser *parser, WgSpan text, guint max_depth)
{
  static const char padding[WG_JSON_PADDING];
  g_autofree char *valid_text = g_utf8_make_valid (text.text, text.length);
  GString *copy = g_string_assign (parser->sanitized_text, valid_text);

  for (gsize i = 0; i < copy->len; i++)
    if ((guchar) copy->str[i] < ' ')
      copy->str[i] = ' ';
  g_string_append_len (copy, padding, sizeof padding);
  return wg_simdjson_parse (parser->simdjson, copy->str, copy->len - sizeof padding,
                            MIN (max_depth, WG_MAX_JSON_DEPTH));
}

const WgJsonNode *
wg_json_parse_padded (WgJsonParser *parser, WgSpan text, guint max_depth)
{
  const WgJsonNode *root =
      wg_simdjson_parse (parser->simdjson, text.text, text.length, MIN (max_depth, WG_MAX_JSON_DEPTH));

  return root != NULL ? root : wg_json_parse (parser, text, max_depth);
}

const WgJsonNode *
wg_json_find_member (const WgJsonNode *node, const char *key)
{
  gsize length = strlen (key);

  WG_JSON_FOREACH_CHILD (member, node)
    if (member->key_length == length && memcmp (member->key, key, length) == 0)
      return member;
  return NULL;
}

static double
parse_double (WgSpan text)
{
  double value = NAN;

  return wg_decimal_parse (text.text, wg_span_get_end (text), &value) == wg_span_get_end (text)
                 && isfinite (value)
             ? value
             : NAN;
}

double
wg_json_get_number (const WgJsonNode *node)
{
  return node != NULL && node->type == WG_JSON_NUMBER ? parse_double (wg_json_get_text (node)) : NAN;
}

/* Returns FALSE unless @text is an unsigned decimal without an exponent, whose result is in range. */
static gboolean
parse_plain_decimal (WgSpan text, guint exponent, gint64 *value)
{
  const char *cursor = text.text, *end = wg_span_get_end (text);
  guint64 digits = 0;

  while (cursor < end && g_ascii_isdigit (*cursor))
    digits = 10 * digits + (*cursor++ - '0');
  if (cursor == text.text || cursor - text.text + exponent > MAX_EXACT_DIGITS
      || (cursor < end && *cursor++ != '.'))
    return FALSE;
  for (guint i = 0; i < exponent; i++)
    digits = 10 * digits + (cursor < end && g_ascii_isdigit (*cursor) ? *cursor++ - '0' : 0);
  *value = (gint64) (digits + (cursor < end && *cursor >= '5'));
  return digits < MAX_FIXED_POINT && (cursor == end || wg_span_is_digits (wg_span_from_range (cursor, end)));
}

gboolean
wg_json_get_fixed_point (const WgJsonNode *node, guint exponent, gint64 *value)
{
  gint64 exact_value;
  double number;

  if (parse_plain_decimal (wg_json_get_text (node), exponent, &exact_value))
    {
      *value = exact_value;
      return TRUE;
    }
  number = round (parse_double (wg_json_get_text (node)) * wg_powers_of_ten[exponent]);
  if (!(fabs (number) < (double) MAX_FIXED_POINT))
    return FALSE;
  *value = (gint64) number;
  return TRUE;
}
