#include "ui/session/displayed-scopes.h"

#define SCOPES_KEY "wg-displayed-scopes"

#define get_scope(scopes, i) (&g_array_index (scopes, WgChartScope, i))

/* Returns the array of WgChartScope of each view. */
static GHashTable *
get_scopes_by_view (WgState *state)
{
  if (g_object_get_data (G_OBJECT (state), SCOPES_KEY) == NULL)
    g_object_set_data_full (G_OBJECT (state), SCOPES_KEY,
                            g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref),
                            (GDestroyNotify) g_hash_table_unref);
  return g_object_get_data (G_OBJECT (state), SCOPES_KEY);
}

static gboolean
scopes_equal (gconstpointer first, gconstpointer second)
{
  const WgChartScope *a = first, *b = second;
  guint count = wg_selection_get_count (a->partition_filters);
  gboolean is_equal =
      a->table_flags == b->table_flags && count == wg_selection_get_count (b->partition_filters);

  for (guint i = 0; is_equal && i < count; i++)
    is_equal = wg_predicate_equal (wg_selection_get_predicate (a->partition_filters, i),
                                   wg_selection_get_predicate (b->partition_filters, i));
  return is_equal;
}

void
wg_state_set_displayed_scopes (WgState *state, gconstpointer view, const WgChart *chart)
{
  GArray *previous = g_hash_table_lookup (get_scopes_by_view (state), view);
  guint count = chart != NULL && chart->message == NULL ? chart->scopes->len : 0;
  gboolean is_unchanged = count == (previous != NULL ? previous->len : 0);

  for (guint i = 0; is_unchanged && i < count; i++)
    is_unchanged = scopes_equal (get_scope (previous, i), get_scope (chart->scopes, i));
  if (is_unchanged)
    return;
  if (count > 0)
    g_hash_table_insert (get_scopes_by_view (state), (gpointer) view, g_array_ref (chart->scopes));
  else
    g_hash_table_remove (get_scopes_by_view (state), view);
  g_signal_emit_by_name (state, "scopes-changed");
}

GPtrArray *
wg_state_list_displayed_scopes (WgState *state, WgTableFlags table_flags)
{
  GPtrArray *distinct_scopes = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer value;

  for (g_hash_table_iter_init (&iter, get_scopes_by_view (state));
       g_hash_table_iter_next (&iter, NULL, &value);)
    {
      GArray *scopes = value;

      for (guint i = 0; i < scopes->len; i++)
        if ((get_scope (scopes, i)->table_flags & table_flags) != 0
            && !g_ptr_array_find_with_equal_func (distinct_scopes, get_scope (scopes, i), scopes_equal, NULL))
          g_ptr_array_add (distinct_scopes, get_scope (scopes, i));
    }
  return distinct_scopes;
}

WgTuples *
wg_state_list_displayed_values (WgState *state, const char *dimension, WgTableFlags table_flags)
{
  g_autoptr (GPtrArray) scopes = wg_state_list_displayed_scopes (state, table_flags);
  WgTuples *values = scopes->len > 0 ? wg_tuples_new (1) : NULL;

  for (guint i = 0; i < scopes->len; i++)
    {
      const WgChartScope *scope = scopes->pdata[i];
      WgQuery query = { WG_NAMES (dimension), NULL, scope->partition_filters,
                        .table_flags = scope->table_flags & table_flags };
      g_autoptr (WgResult) result = wg_query_run (&query, wg_state_get_study (state));

      for (guint row = 0; row < wg_result_get_row_count (result); row++)
        wg_tuples_add (values, wg_result_get_group (result, row));
    }
  return values;
}
