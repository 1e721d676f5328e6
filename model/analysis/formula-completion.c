#include "model/analysis/formula-completion.h"

#include <glib/gi18n.h>

#include "model/analysis/glossary.h"
#include "model/data/formula-functions.h"
#include "model/data/formula.h"

enum
{
  RANK_EQUAL,
  RANK_PREFIX,
  RANK_SUBSTRING,
  N_RANKS
};

typedef struct
{
  char *key; /* in lower case */
  GArray *completions[N_RANKS];
} Search;

WgSpan
wg_formula_find_incomplete_name (WgSpan text)
{
  const char *start = text.text;
  guint depth = 0;

  for (const char *cursor = text.text; cursor < wg_span_get_end (text); cursor++)
    if (*cursor == '[' && depth++ == 0)
      start = cursor;
    else if (depth > 0 ? *cursor == ']' && --depth == 0 : !wg_is_formula_identifier_char (*cursor))
      start = cursor + 1;
  return wg_span_from_range (start, wg_span_get_end (text));
}

static gboolean
is_identifier (const char *name)
{
  for (const char *cursor = name; *cursor != '\0'; cursor++)
    if (!wg_is_formula_identifier_char (*cursor))
      return FALSE;
  return !g_ascii_isdigit (name[0]) && name[0] != '.';
}

static void
add_completion (Search *search, const char *name, gboolean is_function, const char *description)
{
  g_autofree char *lowercase_name = g_ascii_strdown (name, -1);
  const char *match = strstr (lowercase_name, search->key);
  g_autofree char *text = NULL;
  WgCompletion completion;

  if (match == NULL)
    return;
  text = is_identifier (name) ? g_strconcat (name, is_function ? "(" : "", NULL)
                              : g_strconcat ("[", name, "]", NULL);
  completion = (WgCompletion){ wg_intern_text (text), wg_intern_text (description) };
  g_array_append_val (search->completions[match != lowercase_name                     ? RANK_SUBSTRING
                                          : g_str_equal (lowercase_name, search->key) ? RANK_EQUAL
                                                                                      : RANK_PREFIX],
                      completion);
}

static void
add_dimensions (Search *search, const WgStudy *study, gboolean is_parameter)
{
  g_autoptr (GPtrArray) names = wg_study_list_dimensions (study, WG_TABLE_ANY);

  for (guint i = 0; i < names->len; i++)
    if ((wg_study_find_parameter (study, names->pdata[i]) != NULL) == is_parameter
        && wg_study_find_metric (study, names->pdata[i]) == NULL
        && wg_study_get_numeric_dimension_flags (study, names->pdata[i]) != 0)
      add_completion (search, names->pdata[i], FALSE, is_parameter ? _ ("Parameter") : _ ("Dimension"));
}

GArray *
wg_study_list_formula_completions (const WgStudy *study, WgSpan incomplete_name)
{
  WgSpan name = wg_span_skip (incomplete_name, wg_span_starts_with (incomplete_name, "["));
  g_autofree char *key = g_ascii_strdown (name.text, (gssize) name.length);
  Search search = { key };
  const WgFormulaFunction *function;

  for (guint rank = 0; rank < N_RANKS; rank++)
    search.completions[rank] = g_array_new (FALSE, FALSE, sizeof (WgCompletion));
  add_dimensions (&search, study, TRUE);
  for (guint i = 0; i < study->metrics->len; i++)
    add_completion (&search, wg_study_get_metric (study, i)->metric.name, FALSE,
                    wg_metric_get_label (&wg_study_get_metric (study, i)->metric));
  for (guint i = 0; (function = wg_formula_get_function (i)) != NULL; i++)
    if (is_identifier (function->name))
      add_completion (&search, function->name, TRUE,
                      function->arity == 1 ? _ ("Function of one argument")
                                           : _ ("Function of two arguments"));
  add_dimensions (&search, study, FALSE);
  for (guint rank = 1; rank < N_RANKS; rank++)
    {
      g_array_append_vals (search.completions[0], search.completions[rank]->data,
                           search.completions[rank]->len);
      g_array_unref (search.completions[rank]);
    }
  return search.completions[0];
}
