#include "charts/core/kernel-label.h"

#include "model/data/value.h"

/* In bytes. */
#define MAX_UNABBREVIATED_LENGTH 28
#define MIN_ELIDED_LENGTH 4

#define ANONYMOUS_NAMESPACE "(anonymous namespace)::"

static gboolean
is_identifier_char (char c)
{
  return g_ascii_isalnum (c) || c == '_' || (c & 0x80) != 0;
}

const char *
wg_abbreviate_name (const char *name)
{
  g_autoptr (GString) text = NULL;

  if (strlen (name) <= MAX_UNABBREVIATED_LENGTH || strstr (name, "::") == NULL)
    return name;
  text = g_string_new (NULL);
  for (const char *c = name; *c != '\0'; c++)
    if (g_str_has_prefix (c, ANONYMOUS_NAMESPACE))
      c += strlen (ANONYMOUS_NAMESPACE) - 1;
    else if (c[0] == ':' && c[1] == ':' && text->len > 0 && is_identifier_char (text->str[text->len - 1]))
      {
        while (text->len > 0 && is_identifier_char (text->str[text->len - 1]))
          g_string_truncate (text, text->len - 1);
        c++;
      }
    else
      g_string_append_c (text, *c);
  return wg_intern_text (text->str);
}

void
wg_elide_common_affixes (const char **const *names, guint n_names)
{
  const char *first = *names[0];
  gsize first_length = strlen (first), min_length = first_length, prefix_length = first_length,
        suffix_length = first_length;

  for (guint i = 1; i < n_names; i++)
    {
      const char *name = *names[i];
      gsize name_length = strlen (name), match_length = 0;

      min_length = MIN (min_length, name_length);
      while (match_length < prefix_length && name[match_length] == first[match_length])
        match_length++;
      prefix_length = match_length;
      for (match_length = 0;
           match_length < MIN (suffix_length, name_length)
           && name[name_length - 1 - match_length] == first[first_length - 1 - match_length];)
        match_length++;
      suffix_length = match_length;
    }
  if (min_length <= MAX_UNABBREVIATED_LENGTH || prefix_length >= min_length)
    return;

  /* Elide only complete identifiers. */
  suffix_length = MIN (suffix_length, min_length - prefix_length);
  while (prefix_length > 0 && is_identifier_char (first[prefix_length - 1]))
    prefix_length--;
  while (suffix_length > 0 && is_identifier_char (first[first_length - suffix_length]))
    suffix_length--;
  prefix_length = prefix_length >= MIN_ELIDED_LENGTH ? prefix_length : 0;
  suffix_length = suffix_length >= MIN_ELIDED_LENGTH ? suffix_length : 0;
  for (guint i = 0; i < n_names; i++)
    {
      g_autofree char *middle =
          g_strndup (*names[i] + prefix_length, strlen (*names[i]) - prefix_length - suffix_length);
      g_autofree char *elided =
          g_strconcat (prefix_length > 0 ? "…" : "", middle, suffix_length > 0 ? "…" : "", NULL);

      *names[i] = wg_intern_text (elided);
    }
}
