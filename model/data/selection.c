#include "model/data/selection.h"

WgPredicate *
wg_predicate_new (const char *source, const char *const *dimensions)
{
  WgPredicate *predicate = g_atomic_rc_box_new0 (WgPredicate);

  predicate->source = wg_intern_text (source);
  for (; dimensions[predicate->width] != NULL; predicate->width++)
    {
      g_assert (predicate->width < WG_MAX_PREDICATE_WIDTH);
      predicate->dimensions[predicate->width] = wg_intern_text (dimensions[predicate->width]);
    }
  predicate->conditions = g_array_new (FALSE, FALSE, sizeof (WgCondition));
  predicate->exact_terms = wg_tuples_new (predicate->width);
  predicate->inexact_terms = g_array_new (FALSE, FALSE, sizeof (guint));
  return predicate;
}

WgPredicate *
wg_predicate_new_equal (const char *source, const char *dimension, WgValue value)
{
  WgPredicate *predicate = wg_predicate_new (source, WG_NAMES (dimension));

  wg_predicate_add_term (predicate, &WG_EQUAL (value));
  return predicate;
}

WgPredicate *
wg_predicate_copy (const WgPredicate *predicate)
{
  WgPredicate *copy = wg_predicate_new (predicate->source, predicate->dimensions);

  for (guint i = 0; i < predicate->n_terms; i++)
    wg_predicate_add_term (copy, wg_predicate_get_term (predicate, i));
  return copy;
}

WgPredicate *
wg_predicate_ref (WgPredicate *predicate)
{
  return g_atomic_rc_box_acquire (predicate);
}

static void
clear_predicate (gpointer data)
{
  WgPredicate *predicate = data;

  g_array_unref (predicate->conditions);
  wg_tuples_free (predicate->exact_terms);
  g_array_unref (predicate->inexact_terms);
}

void
wg_predicate_unref (WgPredicate *predicate)
{
  g_atomic_rc_box_release_full (predicate, clear_predicate);
}

const WgCondition *
wg_predicate_get_term (const WgPredicate *predicate, guint index)
{
  return &g_array_index (predicate->conditions, WgCondition, (gsize) index * predicate->width);
}

/* Returns TRUE if @term matches exactly one tuple, and stores that tuple in @values. */
static gboolean
is_exact (const WgPredicate *predicate, const WgCondition *term, WgValue *values)
{
  for (guint i = 0; i < predicate->width; i++)
    {
      if (term[i].kind != WG_CONDITION_EQUAL)
        return FALSE;
      values[i] = term[i].value;
    }
  return TRUE;
}

static gboolean
terms_equal (const WgCondition *a, const WgCondition *b, guint width)
{
  for (guint i = 0; i < width; i++)
    if (a[i].kind != b[i].kind || a[i].value != b[i].value || a[i].low != b[i].low || a[i].high != b[i].high)
      return FALSE;
  return TRUE;
}

static const WgCondition *
get_inexact_term (const WgPredicate *predicate, guint index)
{
  return wg_predicate_get_term (predicate, g_array_index (predicate->inexact_terms, guint, index));
}

static gboolean
has_term (const WgPredicate *predicate, const WgCondition *term)
{
  WgValue values[WG_MAX_PREDICATE_WIDTH];

  if (is_exact (predicate, term, values))
    return wg_tuples_find (predicate->exact_terms, values) != WG_NOT_FOUND;
  for (guint i = 0; i < predicate->inexact_terms->len; i++)
    if (terms_equal (get_inexact_term (predicate, i), term, predicate->width))
      return TRUE;
  return FALSE;
}

void
wg_predicate_add_term (WgPredicate *predicate, const WgCondition *term)
{
  WgValue values[WG_MAX_PREDICATE_WIDTH];

  if (has_term (predicate, term))
    return;
  if (is_exact (predicate, term, values))
    wg_tuples_add (predicate->exact_terms, values);
  else
    g_array_append_val (predicate->inexact_terms, predicate->n_terms);
  g_array_append_vals (predicate->conditions, term, predicate->width);
  predicate->n_terms++;
}

static gboolean
matches_condition (const WgCondition *condition, WgValue value)
{
  if (condition->kind == WG_CONDITION_RANGE)
    {
      double number = wg_value_to_number (value);

      return number >= condition->low && number <= condition->high;
    }
  return condition->kind == WG_CONDITION_ANY || condition->value == value;
}

gboolean
wg_predicate_matches (const WgPredicate *predicate, const WgValue *values)
{
  for (guint i = 0; i < predicate->inexact_terms->len; i++)
    {
      const WgCondition *term = get_inexact_term (predicate, i);
      guint n_matched = 0;

      while (n_matched < predicate->width && matches_condition (&term[n_matched], values[n_matched]))
        n_matched++;
      if (n_matched == predicate->width)
        return TRUE;
    }
  return predicate->exact_terms->length > 0
         && wg_tuples_find (predicate->exact_terms, values) != WG_NOT_FOUND;
}

static gboolean
have_same_dimensions (const WgPredicate *a, const WgPredicate *b)
{
  return g_strv_equal (a->dimensions, b->dimensions);
}

static gboolean
has_all_terms (const WgPredicate *predicate, const WgPredicate *terms)
{
  for (guint i = 0; i < terms->n_terms; i++)
    if (!has_term (predicate, wg_predicate_get_term (terms, i)))
      return FALSE;
  return TRUE;
}

gboolean
wg_predicate_equal (const WgPredicate *a, const WgPredicate *b)
{
  if (a == b || a == NULL || b == NULL)
    return a == b;
  return have_same_dimensions (a, b) && a->n_terms == b->n_terms && has_all_terms (a, b);
}

gboolean
wg_predicate_constrains_dimension (const WgPredicate *predicate, const char *dimension)
{
  for (guint i = 0; i < predicate->width; i++)
    for (guint term = 0; term < predicate->n_terms && g_str_equal (predicate->dimensions[i], dimension);
         term++)
      if (wg_predicate_get_term (predicate, term)[i].kind != WG_CONDITION_ANY)
        return TRUE;
  return FALSE;
}

gboolean
wg_predicate_can_evaluate (const WgPredicate *predicate, const WgTable *table)
{
  for (guint i = 0; i < predicate->width; i++)
    {
      const char *name = predicate->dimensions[i];

      if (wg_predicate_constrains_dimension (predicate, name) && !g_str_equal (name, WG_DIMENSION_RECORD)
          && !wg_table_has_values (table, name) && wg_table_find_values (table, name) == NULL)
        return FALSE;
    }
  return TRUE;
}

WgPredicate *
wg_predicate_toggle_terms (const WgPredicate *predicate, const WgPredicate *terms)
{
  WgPredicate *toggled = wg_predicate_new (terms->source, terms->dimensions);
  gboolean is_compatible = predicate != NULL && have_same_dimensions (predicate, terms);
  gboolean is_removal = is_compatible && has_all_terms (predicate, terms);

  for (guint i = 0; is_compatible && i < predicate->n_terms; i++)
    if (!is_removal || !has_term (terms, wg_predicate_get_term (predicate, i)))
      wg_predicate_add_term (toggled, wg_predicate_get_term (predicate, i));
  for (guint i = 0; !is_removal && i < terms->n_terms; i++)
    wg_predicate_add_term (toggled, wg_predicate_get_term (terms, i));
  return toggled;
}

WgPredicate *
wg_predicate_project (const WgPredicate *predicate, const char *dimension, gboolean retain_dimension)
{
  WgPredicate *projected = wg_predicate_new (predicate->source, predicate->dimensions);

  for (guint i = 0; i < predicate->n_terms; i++)
    {
      WgCondition term[WG_MAX_PREDICATE_WIDTH];

      for (guint j = 0; j < predicate->width; j++)
        term[j] = g_str_equal (predicate->dimensions[j], dimension) == retain_dimension
                      ? wg_predicate_get_term (predicate, i)[j]
                      : WG_ANY;
      wg_predicate_add_term (projected, term);
    }
  return projected;
}

WgSelection *
wg_selection_new (void)
{
  WgSelection *selection = g_atomic_rc_box_new0 (WgSelection);

  selection->predicates = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_predicate_unref);
  return selection;
}

WgSelection *
wg_selection_copy (const WgSelection *selection)
{
  WgSelection *copy = wg_selection_new ();

  for (guint i = 0; i < wg_selection_get_count (selection); i++)
    g_ptr_array_add (copy->predicates, wg_predicate_ref (wg_selection_get_predicate (selection, i)));
  return copy;
}

WgSelection *
wg_selection_ref (WgSelection *selection)
{
  return g_atomic_rc_box_acquire (selection);
}

static void
clear_selection (gpointer data)
{
  g_ptr_array_unref (((WgSelection *) data)->predicates);
}

void
wg_selection_unref (WgSelection *selection)
{
  g_atomic_rc_box_release_full (selection, clear_selection);
}

WgPredicate *
wg_selection_find_predicate (const WgSelection *selection, const char *source)
{
  for (guint i = 0; source != NULL && i < wg_selection_get_count (selection); i++)
    if (g_strcmp0 (wg_selection_get_predicate (selection, i)->source, source) == 0)
      return wg_selection_get_predicate (selection, i);
  return NULL;
}

void
wg_selection_remove_predicate (WgSelection *selection, const char *source)
{
  g_ptr_array_remove (selection->predicates, wg_selection_find_predicate (selection, source));
}

void
wg_selection_set_predicate (WgSelection *selection, WgPredicate *predicate)
{
  wg_selection_remove_predicate (selection, predicate->source);
  g_ptr_array_add (selection->predicates, predicate);
}

gboolean
wg_selection_equal (const WgSelection *a, const WgSelection *b)
{
  if (wg_selection_get_count (a) != wg_selection_get_count (b))
    return FALSE;
  for (guint i = 0; i < wg_selection_get_count (a); i++)
    if (wg_selection_get_predicate (a, i)->source != wg_selection_get_predicate (b, i)->source
        || !wg_predicate_equal (wg_selection_get_predicate (a, i), wg_selection_get_predicate (b, i)))
      return FALSE;
  return TRUE;
}
