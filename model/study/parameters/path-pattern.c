#include "model/study/parameters/path-pattern.h"

#include <glib/gi18n.h>

#include "model/base/error.h"

#define MAX_PATTERN_LENGTH 500

/* Appends the field that starts at @field to @expression. A repeated name must match the same text. */
static gboolean
append_field (WgPathPattern *pattern, GString *expression, const char *field, gsize length, GError **error)
{
  const char *name = wg_intern_span (wg_span_trim ((WgSpan){ field + 1, length - 1 }));
  guint index;

  if (field[length] != '}')
    return wg_set_error (error, WG_ERROR_USAGE, _ ("“%s” has no closing brace"),
                         wg_intern_span ((WgSpan){ field, length }));
  if (name[0] == '\0')
    return wg_set_error (error, WG_ERROR_USAGE, _ ("“{}” has no parameter name. Use * to match any text"));
  if (g_ptr_array_find (pattern->names, name, &index))
    g_string_append_printf (expression, "\\g{%u}", index + 1);
  else
    {
      g_ptr_array_add (pattern->names, (gpointer) name);
      g_string_append (expression, "([^/]+)");
    }
  return TRUE;
}

static gboolean
append_expression (WgPathPattern *pattern, GString *expression, const char *text, GError **error)
{
  for (const char *cursor = text; *cursor != '\0';)
    {
      gsize length = *cursor == '{' ? 1 + strcspn (cursor + 1, "{}/") : strcspn (cursor, "{}*");
      g_autofree char *literal = g_regex_escape_string (cursor, (int) length);

      if (*cursor == '}')
        return wg_set_error (error, WG_ERROR_USAGE, _ ("The pattern “%s” has an unmatched “}”"), text);
      if (*cursor != '{')
        g_string_append (expression, *cursor == '*' ? "[^/]*" : literal);
      else if (!append_field (pattern, expression, cursor, length, error))
        return FALSE;
      cursor += *cursor == '*' ? strspn (cursor, "*") : length + (*cursor == '{');
    }
  return TRUE;
}

static gboolean
check_text (const char *text, GError **error)
{
  if (!g_utf8_validate (text, -1, NULL) || strlen (text) > MAX_PATTERN_LENGTH)
    return wg_set_error (error, WG_ERROR_USAGE, _ ("The pattern must be UTF-8 text of at most %d bytes"),
                         MAX_PATTERN_LENGTH);
  return !g_path_is_absolute (text)
         || wg_set_error (error, WG_ERROR_USAGE,
                          _ ("The pattern matches the end of each path, so it cannot be an absolute path"));
}

WgPathPattern *
wg_path_pattern_parse (const char *text, GError **error)
{
  g_autoptr (WgPathPattern) pattern = g_new0 (WgPathPattern, 1);
  g_autoptr (GString) expression = g_string_new ("(?:^|/)");

  pattern->names = g_ptr_array_new ();
  if (!check_text (text, error)
      || !append_expression (pattern, expression, g_str_has_prefix (text, "./") ? text + 2 : text, error))
    return NULL;
  if (pattern->names->len == 0)
    {
      wg_set_error (error, WG_ERROR_USAGE, _ ("The pattern “%s” has no parameter, such as {config}"), text);
      return NULL;
    }
  g_string_append (expression, g_str_has_suffix (text, "/") ? "[^/]+$" : "(?:\\.(?:gz|xz|bz2|zst))?$");
  pattern->regex = g_regex_new (expression->str, 0, 0, error);
  return pattern->regex != NULL ? g_steal_pointer (&pattern) : NULL;
}

void
wg_path_pattern_free (WgPathPattern *pattern)
{
  g_ptr_array_unref (pattern->names);
  g_clear_pointer (&pattern->regex, g_regex_unref);
  g_free (pattern);
}

WgValue
wg_parameter_value_from_span (WgSpan text)
{
  while (text.length > 1 && text.text[0] == '0' && wg_span_is_digits (text))
    text = wg_span_skip (text, 1);
  return wg_value_from_span (text);
}

gboolean
wg_path_pattern_match (const WgPathPattern *pattern, const char *path, WgValue *values)
{
  g_autoptr (GMatchInfo) match = NULL;

  if (!g_regex_match (pattern->regex, path, 0, &match))
    return FALSE;
  for (guint i = 0; i < pattern->names->len; i++)
    {
      g_autofree char *text = g_match_info_fetch (match, (int) i + 1);

      values[i] = wg_parameter_value_from_span (wg_span_from_text (text));
    }
  return TRUE;
}
