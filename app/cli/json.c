#include "app/cli/json.h"

#include <math.h>

#include "model/base/number-format.h"

static void
append_string (GString *json, const char *text)
{
  g_string_append_c (json, '"');
  for (const char *c = text; *c != '\0'; c++)
    if (*c == '"' || *c == '\\')
      g_string_append_printf (json, "\\%c", *c);
    /* U+0080 to U+009F are control characters too. Their second byte is their code point. */
    else if (g_ascii_iscntrl (*c) || ((guchar) c[0] == 0xc2 && ((guchar) c[1] & 0xe0) == 0x80))
      g_string_append_printf (json, "\\u%04x", (guchar) (g_ascii_iscntrl (*c) ? *c : *++c));
    else
      g_string_append_c (json, *c);
  g_string_append_c (json, '"');
}

static void
begin_value (GString *json, const char *key)
{
  if (json->len > 0 && json->str[json->len - 1] != '{' && json->str[json->len - 1] != '[')
    g_string_append (json, ", ");
  if (key == NULL)
    return;
  append_string (json, key);
  g_string_append (json, ": ");
}

void
wg_json_begin_container (GString *json, const char *key, char bracket)
{
  begin_value (json, key);
  g_string_append_c (json, bracket);
}

void
wg_json_end_container (GString *json, char bracket)
{
  g_string_append_c (json, bracket);
}

void
wg_json_add_text (GString *json, const char *key, const char *text)
{
  begin_value (json, key);
  if (text != NULL)
    append_string (json, text);
  else
    g_string_append (json, "null");
}

void
wg_json_add_number (GString *json, const char *key, double number)
{
  begin_value (json, key);
  if (isfinite (number))
    wg_append_exact_number (json, number);
  else
    g_string_append (json, "null");
}

void
wg_json_add_boolean (GString *json, const char *key, gboolean value)
{
  begin_value (json, key);
  g_string_append (json, value ? "true" : "false");
}
