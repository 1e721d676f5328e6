#include "model/gpu/kernel-name.h"

#include <stdlib.h>

#include "model/base/input-limits.h"

#define ANONYMOUS_NAMESPACE "(anonymous namespace)"
#define LAMBDA_INSTANCE_PREFIX " (instance "

/* Provided by the C++ runtime. */
char *__cxa_demangle (const char *mangled, char *buffer, size_t *length, int *status);

static int
get_nesting_delta (char c)
{
  return (c == '<' || c == '(' || c == '[' || c == '{') - (c == '>' || c == ')' || c == ']' || c == '}');
}

/* A kernel returns void, which a template may write as "std::enable_if<…>::type". */
static void
strip_return_type (GString *text)
{
  int depth = 0, parenthesis_depth = 0;

  for (const char *c = text->str; *c != '\0' && (depth > 0 || *c != '('); c++)
    {
      WgSpan before = wg_span_from_range (text->str, c);

      /* Within parentheses, an angle bracket can be an operator, as in enable_if<((8)>(0))>. */
      parenthesis_depth += (*c == '(') - (*c == ')');
      depth += parenthesis_depth > 0 || *c == ')' ? 0 : get_nesting_delta (*c);
      if (depth == 0 && *c == ' '
          && (wg_span_equals_text (before, "void") || wg_span_ends_with (before, ">::type")))
        {
          g_string_erase (text, 0, before.length + 1);
          return;
        }
    }
}

/* Converts NVIDIA's notation for anonymous namespaces and lambdas to that of the C++ demangler. */
static GString *
convert_nvidia_notation (const char *name)
{
  GString *text = g_string_new (NULL);
  WgSpan remaining = wg_span_from_text (name);
  WgSpan number;

  while (remaining.length > 0)
    {
      if (remaining.text[0] == '_' && wg_span_starts_with (remaining, "_GLOBAL__N_"))
        {
          g_string_append (text, ANONYMOUS_NAMESPACE);
          remaining = wg_span_skip (remaining, strcspn (remaining.text, ":"));
        }
      else if (remaining.text[0] == ' ' && wg_span_starts_with (remaining, LAMBDA_INSTANCE_PREFIX))
        {
          remaining = wg_span_skip (remaining, strlen (LAMBDA_INSTANCE_PREFIX));
          number = (WgSpan){ remaining.text, strspn (remaining.text, "0123456789") };
          g_string_append_printf (text, "#%.*s}", (int) number.length, number.text);
          remaining = wg_span_skip (remaining, number.length + strlen (")]"));
        }
      else
        {
          gsize length = 1 + strcspn (remaining.text + 1, "_ ");

          g_string_append_len (text, remaining.text, length);
          remaining = wg_span_skip (remaining, length);
        }
    }
  g_string_replace (text, "[lambda(", "{lambda(", 0);
  g_string_replace (text, "<unnamed>", ANONYMOUS_NAMESPACE, 0);
  return text;
}

static GString *
demangle_symbol (const char *symbol)
{
  static const char *const suffixes[] = { " [clone .kd]", " (.kd)", ".kd" };
  WgSpan span = wg_span_trim (wg_span_from_text (symbol));
  g_autofree char *stripped = NULL;
  char *demangled = NULL;
  GString *text;
  int status;

  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    if (wg_span_ends_with (span, suffixes[i]))
      span.length -= strlen (suffixes[i]);
  /* nvcc prefixes the name of a static kernel with the name of its temporary file. */
  if (wg_span_starts_with (span, "__nv_static_") && wg_span_find (span, "__Z") != NULL)
    span = wg_span_from_range (wg_span_find (span, "__Z") + 1, wg_span_get_end (span));
  stripped = wg_span_copy (span);

  /* Without the _Z check, a kernel named "f" would be demangled to "float". */
  if (g_str_has_prefix (stripped, "_Z"))
    demangled = __cxa_demangle (stripped, NULL, NULL, &status);
  text = demangled == NULL && g_str_has_prefix (stripped, "_Z")
             ? g_string_new (stripped)
             : convert_nvidia_notation (demangled != NULL ? demangled : stripped);
  free (demangled);
  strip_return_type (text);
  return text;
}

/* Returns the offset of a parameter list that a profiler has truncated, or the length of @text if there is
 * none. */
static gsize
find_truncated_parameters (const GString *text)
{
  gsize open_offset = 0;
  int depth = 0;

  for (gsize i = 0; i < text->len; i++)
    {
      open_offset = depth == 0 ? i : open_offset;
      depth += get_nesting_delta (text->str[i]);
    }
  return depth > 0 && open_offset > 0 && text->str[open_offset] == '(' && text->str[open_offset - 1] != ':'
             ? open_offset
             : text->len;
}

/* Returns the offset of the parameter list, or the length of @text if it does not end with one. */
static gsize
find_parameters (const GString *text)
{
  gsize truncated_offset = find_truncated_parameters (text);
  int depth = 0;

  if (truncated_offset < text->len)
    return truncated_offset;
  for (gsize i = text->len; i-- > 1 && text->str[text->len - 1] == ')';)
    if ((depth += (text->str[i] == ')') - (text->str[i] == '(')) == 0)
      return i;
  return text->len;
}

/* Converts "int=4", "(int)4" and "4u" to "4", and "bool=1" to "true". */
static void
simplify_number (GString *text, gsize start)
{
  const char *argument = text->str + start;
  const char *end = text->str + text->len;
  const char *digits;

  while (end > argument && (end[-1] == 'u' || end[-1] == 'l'))
    end--;
  for (digits = end; digits > argument && g_ascii_isdigit (digits[-1]);)
    digits--;
  if (digits == end)
    return;
  digits -= digits > argument && digits[-1] == '-';
  if (digits > argument && digits[-1] != '=' && (digits[-1] != ')' || argument[0] != '('))
    return;

  if (g_str_has_prefix (argument, "bool=") || g_str_has_prefix (argument, "(bool)"))
    {
      const char *literal = digits[0] == '0' ? "false" : "true";

      g_string_append (g_string_truncate (text, start), literal);
    }
  else
    g_string_erase (g_string_truncate (text, end - text->str), start, digits - argument);
}

/* Converts "const float*" to the demangler's form, "float const*". */
static void
move_const (GString *text, gsize start)
{
  gsize end = text->len;

  if (!g_str_has_prefix (text->str + start, "const "))
    return;
  while (text->str[end - 1] == '*' || text->str[end - 1] == '&')
    end--;
  g_string_erase (g_string_insert (text, end, " const"), start, strlen ("const "));
}

static void
trim_trailing_spaces (GString *text)
{
  while (text->len > 0 && text->str[text->len - 1] == ' ')
    g_string_truncate (text, text->len - 1);
}

/* Appends @span to @text with every argument in canonical form. If @name is not NULL, stores the template
 * name and the first argument list in it. Returns FALSE if the nesting exceeds WG_MAX_TEMPLATE_DEPTH. */
static gboolean
normalize_arguments (WgSpan span, GString *text, WgKernelName *name)
{
  gsize starts[WG_MAX_TEMPLATE_DEPTH + 1] = { 0 };
  gboolean in_first_list = FALSE;
  guint depth = 0;

  for (const char *c = span.text; c < wg_span_get_end (span); c++)
    {
      gboolean is_closing_bracket = get_nesting_delta (*c) < 0;

      if (*c == ' ' && (text->len == starts[depth] || text->str[text->len - 1] == ' '))
        continue;
      if (is_closing_bracket || *c == ',' || *c == '*' || *c == '&')
        trim_trailing_spaces (text);
      if (depth > 0 && (is_closing_bracket || *c == ','))
        {
          starts[depth] = MIN (starts[depth], text->len);
          simplify_number (text, starts[depth]);
          move_const (text, starts[depth]);
          if (in_first_list && depth == 1 && name->n_arguments < WG_MAX_TEMPLATE_ARGUMENTS)
            name->arguments[name->n_arguments++] = wg_value_from_text (text->str + starts[depth]);
          depth -= is_closing_bracket;
          in_first_list &= depth > 0;
        }
      if (*c == '<' && depth == 0 && text->len > 0 && name != NULL && name->template_name == WG_VALUE_MISSING)
        {
          name->template_name = wg_value_from_text (text->str);
          in_first_list = TRUE;
        }

      g_string_append_c (text, *c);
      if (*c == ',')
        {
          g_string_append_c (text, ' ');
          starts[depth] = text->len;
        }
      else if (get_nesting_delta (*c) > 0)
        {
          if (++depth > WG_MAX_TEMPLATE_DEPTH)
            return FALSE;
          starts[depth] = text->len;
        }
    }
  trim_trailing_spaces (text);
  return TRUE;
}

/* Removes spaces and converts true and false to 1 and 0, because tools differ in both. */
static WgValue
compute_identity (const GString *name)
{
  g_autoptr (GString) identity = g_string_sized_new (name->len);

  for (const char *c = name->str; *c != '\0'; c++)
    {
      gsize token_length = c > name->str && (c[-1] == '<' || c[-1] == ' ') ? strcspn (c, ",>< ") : 0;

      if (wg_span_equals_text ((WgSpan){ c, token_length }, "true")
          || wg_span_equals_text ((WgSpan){ c, token_length }, "false"))
        {
          g_string_append_c (identity, *c == 't' ? '1' : '0');
          c += token_length - 1;
        }
      else if (*c != ' ')
        g_string_append_c (identity, *c);
    }
  return wg_value_from_text (identity->str);
}

gboolean
wg_symbol_is_copy (const char *symbol)
{
  return symbol[0] == '['
         || (strchr (symbol, '(') == NULL
             && wg_text_matches_any_glob (symbol, WG_NAMES ("memcpy", "memcpy*to*", "memcopy", "memset",
                                                            "memset8*", "memset16*", "memset32*", "memset64*",
                                                            "memset128*", "memset*_aligned*", "memcpy32*",
                                                            "memcpy64*", "memcpy128*", "MEMORY_COPY_*",
                                                            "CopyHostTo*", "CopyDeviceTo*", "FillBuffer")));
}

void
wg_kernel_name_parse (const char *symbol, WgKernelName *name)
{
  g_autoptr (GString) demangled = demangle_symbol (symbol);
  g_autoptr (GString) base_name = g_string_sized_new (demangled->len);
  g_autoptr (GString) parameters = g_string_new (NULL);
  gsize parameters_offset = find_parameters (demangled);

  *name = (WgKernelName){ .is_copy = wg_symbol_is_copy (symbol) };
  if (symbol[0] == '['
      || !normalize_arguments ((WgSpan){ demangled->str, parameters_offset }, base_name, name)
      || !normalize_arguments (wg_span_from_text (demangled->str + parameters_offset), parameters, NULL))
    {
      *name = (WgKernelName){ .is_copy = name->is_copy };
      g_string_assign (base_name, demangled->str);
      g_string_truncate (parameters, 0);
    }

  name->name = wg_value_from_text (base_name->str);
  name->identity = compute_identity (base_name);
  name->parameters = wg_value_from_text (parameters->str);
  if (name->template_name == WG_VALUE_MISSING)
    name->template_name = name->name;
  name->variant = wg_value_from_span (wg_span_skip (wg_span_from_text (wg_value_to_text (name->name)),
                                                    strlen (wg_value_to_text (name->template_name))));
}
