#include "app/cli/filter-check.h"

#include <glib/gi18n.h>

#include "app/cli/output.h"
#include "model/base/error.h"
#include "model/study/predicate-format.h"

#define MAX_LISTED_VALUES 20

/* Reads the dictionaries, not the records. */
static gboolean
has_value (const WgStudy *study, const char *name, WgValue value)
{
  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);
      const WgDimension *dimension = wg_table_find_dimension (table, name);

      if (dimension != NULL && wg_dimension_has_value (dimension, table->n_records, value))
        return TRUE;
    }
  return FALSE;
}

static char *
join_values (const WgStudy *study, const char *dimension)
{
  g_autoptr (WgResult) result = wg_query_run (&(WgQuery){ .group_by = WG_NAMES (dimension) }, study);
  g_autofree guint *order = wg_tuples_get_sorted_indices (result->groups);
  guint row_count = wg_result_get_row_count (result);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (row_count, MAX_LISTED_VALUES); i++)
    if (wg_result_get_group (result, order[i])[0] != WG_VALUE_MISSING)
      wg_value_append (g_string_append (text, text->len > 0 ? ", " : ""),
                       wg_result_get_group (result, order[i])[0]);
  return g_string_free (g_string_append (text, row_count > MAX_LISTED_VALUES ? ", …" : ""), FALSE);
}

static gboolean
check_conditions (const WgPredicate *predicate, guint position, const WgStudy *study, GError **error)
{
  const char *option = predicate->source != NULL ? "--select" : "--where";
  const char *dimension = predicate->dimensions[position];
  g_autofree char *text = wg_predicate_to_text (predicate);
  g_autofree char *values = NULL;

  for (guint i = 0; i < predicate->n_terms; i++)
    {
      const WgCondition *condition = &wg_predicate_get_term (predicate, i)[position];

      if (condition->kind == WG_CONDITION_RANGE && condition->low > condition->high)
        return wg_set_error (error, WG_ERROR_USAGE,
                             _ ("%1$s %2$s: the lower bound of the range exceeds its upper bound"), option,
                             text);
      if (condition->kind != WG_CONDITION_EQUAL || condition->value == WG_VALUE_MISSING
          || has_value (study, dimension, condition->value))
        continue;
      if (values == NULL)
        values = join_values (study, dimension);
      wg_print_note (_ ("%1$s: no record has the value “%2$s” for “%3$s”. The inputs have: %4$s"), option,
                     wg_value_to_text (condition->value), dimension, values[0] != '\0' ? values : "–");
    }
  return TRUE;
}

gboolean
wg_check_filter_values (const WgSelection *selection, const WgStudy *study, GError **error)
{
  for (guint i = 0; i < wg_selection_get_count (selection); i++)
    for (guint position = 0; position < wg_selection_get_predicate (selection, i)->width; position++)
      if (!check_conditions (wg_selection_get_predicate (selection, i), position, study, error))
        return FALSE;
  return TRUE;
}
