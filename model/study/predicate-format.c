#include "model/study/predicate-format.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/error.h"
#include "model/base/number-format.h"
#include "model/gpu/dimension-registry.h"
#include "model/gpu/outcome.h"
#include "model/study/selection-source.h"

#define MAX_LABEL_TERMS 3

static gboolean
parse_bound (const char *start, const char *end, double default_bound, double *bound)
{
  char *parse_end = (char *) end;

  *bound = start == end ? default_bound : g_ascii_strtod (start, &parse_end);
  return parse_end == end && !isnan (*bound);
}

static gboolean
parse_range (const char *text, WgCondition *condition)
{
  const char *dots = strstr (text, "..");
  g_autofree char *low = dots != NULL ? g_strndup (text, dots - text) : NULL;

  condition->kind = WG_CONDITION_RANGE;
  return dots != NULL && text[2] != '\0' && parse_bound (low, low + strlen (low), -INFINITY, &condition->low)
         && parse_bound (dots + 2, text + strlen (text), INFINITY, &condition->high);
}

/* Parses one condition and advances @cursor to the following separator. */
static WgCondition
parse_condition (const char **cursor, const char *separators)
{
  g_autoptr (GString) token = g_string_new (NULL);
  gboolean is_literal = FALSE;
  const char *c = *cursor;
  WgCondition range = { 0 };
  int depth = 0;

  for (; *c != '\0' && (depth > 0 || strchr (separators, *c) == NULL); c++)
    {
      if (*c == '\\' && c[1] != '\0')
        {
          is_literal = TRUE;
          c++;
        }
      else if (strchr ("<([{", *c) != NULL)
        depth++;
      else if (strchr (">)]}", *c) != NULL && depth > 0)
        depth--;
      g_string_append_c (token, *c);
    }
  *cursor = c;

  if (is_literal)
    return WG_EQUAL (wg_value_from_text (token->str));
  g_strstrip (token->str);
  if (g_str_equal (token->str, "*"))
    return WG_ANY;
  return parse_range (token->str, &range) ? range : WG_EQUAL (wg_value_from_text (token->str));
}

/* Parses the dimension names and advances @cursor to the equals sign. Returns NULL if the equals sign is
 * missing or a name is empty. */
static GStrv
parse_dimension_names (const char **cursor)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (const char *c = *cursor;; c++)
    {
      g_autoptr (GString) name = g_string_new (NULL);
      gboolean is_literal = FALSE;

      for (; *c != '\0' && *c != '|' && *c != '='; c++)
        {
          if (*c == '\\' && c[1] != '\0')
            {
              is_literal = TRUE;
              c++;
            }
          g_string_append_c (name, *c);
        }
      if (*c == '\0' || (is_literal ? name->str : g_strstrip (name->str))[0] == '\0')
        return NULL;
      g_strv_builder_add (names, name->str);
      *cursor = c;
      if (*c == '=')
        return g_strv_builder_end (names);
    }
}

WgPredicate *
wg_predicate_parse (const char *source, const char *text, GError **error)
{
  const char *cursor = text;
  g_auto (GStrv) dimensions = parse_dimension_names (&cursor);
  const char *partition_dimension = wg_selection_source_get_dimension (source);
  g_autoptr (WgPredicate) predicate = NULL;
  guint width = dimensions != NULL ? g_strv_length (dimensions) : 0;

  if (width == 0 || width > WG_MAX_PREDICATE_WIDTH
      || (partition_dimension != NULL
          && !g_strv_equal ((const char *const *) dimensions, WG_NAMES (partition_dimension))))
    {
      wg_set_error (error, WG_ERROR_USAGE, _ ("Invalid filter “%s”. Expected DIM=VALUE,… or DIM=LOW..HIGH"),
                    text);
      return NULL;
    }

  predicate = wg_predicate_new (source, (const char *const *) dimensions);
  while (*cursor != '\0')
    {
      WgCondition term[WG_MAX_PREDICATE_WIDTH];

      for (guint i = 0; i < width; i++)
        {
          cursor++;
          term[i] = parse_condition (&cursor, width > 1 ? ",|" : ",");
          if ((*cursor == '|') != (i + 1 < width))
            {
              wg_set_error (error, WG_ERROR_USAGE,
                            _ ("In the filter “%s”, each term needs one value for each dimension"), text);
              return NULL;
            }
        }
      wg_predicate_add_term (predicate, term);
    }
  return g_steal_pointer (&predicate);
}

static void
append_literal (GString *text, WgValue value)
{
  const char *unescaped = wg_value_to_text (value);
  g_autofree char *probe = g_strconcat (unescaped, ",", NULL);
  const char *cursor = probe;
  WgCondition reparsed = parse_condition (&cursor, ",|");
  gboolean is_safe =
      reparsed.kind == WG_CONDITION_EQUAL && reparsed.value == value && g_str_equal (cursor, ",");

  for (const char *c = unescaped; *c != '\0'; c++)
    {
      if (!is_safe && (c == unescaped || strchr ("\\,|<([{", *c) != NULL))
        g_string_append_c (text, '\\');
      g_string_append_c (text, *c);
    }
}

static void
append_condition (GString *text, const WgCondition *condition)
{
  if (condition->kind == WG_CONDITION_ANY)
    g_string_append_c (text, '*');
  else if (condition->kind == WG_CONDITION_EQUAL)
    append_literal (text, condition->value);
  else
    {
      wg_append_exact_number (text, condition->low);
      g_string_append (text, "..");
      wg_append_exact_number (text, condition->high);
    }
}

static void
append_name (GString *text, const char *name)
{
  for (const char *c = name; *c != '\0'; c++)
    {
      if (strchr ("\\|=", *c) != NULL || (*c == ' ' && (c == name || c[1] == '\0')))
        g_string_append_c (text, '\\');
      g_string_append_c (text, *c);
    }
}

char *
wg_predicate_to_text (const WgPredicate *predicate)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < predicate->width; i++)
    append_name (g_string_append (text, i > 0 ? "|" : ""), predicate->dimensions[i]);
  for (guint i = 0; i < predicate->n_terms; i++)
    for (guint j = 0; j < predicate->width; j++)
      {
        g_string_append_c (text, j > 0 ? '|' : i > 0 ? ',' : '=');
        append_condition (text, &wg_predicate_get_term (predicate, i)[j]);
      }
  return g_string_free (text, FALSE);
}

static char *
format_condition_label (const char *dimension, const WgCondition *condition, const char *sdc_label)
{
  const char *unit =
      g_strv_contains (WG_NAMES (WG_METRIC_START, WG_METRIC_LAUNCH_START), dimension) ? "s" : "";
  /* The bounds of a narrow range would be equal at three significant digits. */
  gboolean is_narrow = condition->high - condition->low < condition->high / 50;
  g_autofree char *low = NULL;
  g_autofree char *high = NULL;

  if (sdc_label != NULL && condition->kind == WG_CONDITION_EQUAL
      && g_str_equal (dimension, WG_DIMENSION_SEVERITY)
      && condition->value == wg_severity_to_value (WG_SEVERITY_SDC))
    return g_strdup (sdc_label);
  if (condition->kind == WG_CONDITION_EQUAL)
    return g_strdup (wg_value_get_label (dimension, condition->value));
  if (condition->low == condition->high)
    return wg_format_full (condition->low, unit);
  low = (is_narrow ? wg_format_full : wg_format_quantity) (condition->low, unit);
  high = (is_narrow ? wg_format_full : wg_format_quantity) (condition->high, unit);
  return g_strdup_printf ("%s–%s", low, high);
}

/* Returns TRUE if @position is the "family" dimension and @term also constrains "kernel", whose name includes
 * the template name. */
static gboolean
is_implied (const WgPredicate *predicate, const WgCondition *term, guint position)
{
  for (guint i = 0;
       i < predicate->width && g_str_equal (predicate->dimensions[position], WG_DIMENSION_FAMILY); i++)
    if (g_str_equal (predicate->dimensions[i], WG_DIMENSION_KERNEL) && term[i].kind != WG_CONDITION_ANY)
      return TRUE;
  return FALSE;
}

static void
append_term_label (GString *text, const WgPredicate *predicate, const WgCondition *term, gboolean is_first,
                   const char *sdc_label)
{
  const char *separator = is_first ? "" : "; ";

  for (guint i = 0; i < predicate->width; i++)
    {
      const char *dimension = predicate->dimensions[i];
      g_autofree char *value = NULL;

      if (term[i].kind == WG_CONDITION_ANY || is_implied (predicate, term, i))
        continue;
      value = format_condition_label (dimension, &term[i], sdc_label);
      g_string_append (text, separator);
      if (is_first && !g_str_has_suffix (dimension, WG_DIMENSION_FILE))
        g_string_append_printf (text, "%s: ", wg_dimension_get_label (dimension));
      if (is_first || !g_str_has_suffix (dimension, WG_DIMENSION_FILE))
        {
          g_string_append (text, value);
          separator = ", ";
        }
      else
        separator = "";
    }
}

char *
wg_predicate_format_label (const WgPredicate *predicate)
{
  return wg_predicate_format_label_full (predicate, NULL);
}

char *
wg_predicate_format_label_full (const WgPredicate *predicate, const char *sdc_label)
{
  GString *text = g_string_new (NULL);
  guint n_label_terms = MIN (predicate->n_terms, MAX_LABEL_TERMS);

  for (guint i = 0; i < n_label_terms; i++)
    append_term_label (text, predicate, wg_predicate_get_term (predicate, i), i == 0, sdc_label);
  if (predicate->n_terms > n_label_terms)
    g_string_append_printf (text,
                            ngettext (" and %u more", " and %u more", predicate->n_terms - n_label_terms),
                            predicate->n_terms - n_label_terms);
  return g_string_free (text, FALSE);
}
