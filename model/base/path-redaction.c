#include "model/base/path-redaction.h"

WgSpan
wg_path_get_basename (WgSpan path)
{
  const char *start = wg_span_get_end (path);

  while (start > path.text && start[-1] != '/' && start[-1] != '\\')
    start--;
  return wg_span_from_range (start, wg_span_get_end (path));
}

/* Frees @text. */
static char *
replace_all (char *text, GRegex **regex, const char *pattern, const char *replacement)
{
  g_autofree char *owned = text;
  char *replaced;

  if (g_once_init_enter (regex))
    g_once_init_leave (regex, g_regex_new (pattern, 0, 0, NULL));
  replaced = g_regex_replace_literal (*regex, owned, -1, 0, replacement, 0, NULL);
  return replaced != NULL ? replaced : g_strdup ("…");
}

char *
wg_redact_paths (WgSpan text)
{
  /* A home directory is named after its user; the name may contain spaces and may be the last path
   * component. */
  static const char home_pattern[] = "(?:\\b[A-Za-z]:)?[/\\\\]{1,3}(?:home|Users)[/\\\\]++[^\\s/\\\\\"]++"
                                     "(?:(?: [^\\s/\\\\\".~:-][^\\s/\\\\\":]*+){1,3}(?=[/\\\\\"]))?";
  /* A quoted path may contain spaces; an unquoted path starts a word or follows an option such as -I. */
  static const char directory_pattern[] =
      "(?<=\")(?:[A-Za-z]:|~)?[/\\\\][^\"]*[/\\\\]"
      "|(?:(?<![\\w/.*)\\]:\\\\])|(?<= -[A-Za-z]))"
      "(?:(?:[A-Za-z]:[/\\\\]+|/|\\\\\\\\)(?:[^\\s/\\\\\"'*]++[/\\\\]++)++|~[/\\\\]++(?:[^\\s/\\\\\"'*]++[/\\\\]++)*+)";
  static GRegex *home_regex, *directory_regex;

  return replace_all (
      replace_all (g_utf8_make_valid (text.text, text.length), &home_regex, home_pattern, "~"),
      &directory_regex, directory_pattern, "");
}
