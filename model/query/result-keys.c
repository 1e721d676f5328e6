#include "model/query/result-keys.h"

#include "model/gpu/dimension-registry.h"

guint
wg_find_name (const char *const *names, const char *name)
{
  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    if (g_strcmp0 (names[i], name) == 0)
      return i;
  return WG_NOT_FOUND;
}

/* Returns TRUE if rows with equal values at @key_column have equal values at @column. */
static gboolean
determines_column (const WgResult *result, guint key_column, guint column)
{
  g_autoptr (WgTuples) keys = wg_tuples_new (1);
  g_autoptr (WgTuples) pairs = wg_tuples_new (2);

  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      const WgValue *group = wg_result_get_group (result, row);

      wg_tuples_add (keys, &group[key_column]);
      wg_tuples_add (pairs, (WgValue[]){ group[key_column], group[column] });
    }
  return pairs->length == keys->length;
}

static gboolean
is_ignored (const WgResult *result, const char *const *group_by, guint column, guint other_column)
{
  if (g_str_equal (group_by[other_column], WG_DIMENSION_RUN))
    return determines_column (result, other_column, column);
  return wg_dimension_get_info (group_by[other_column])->is_partition
         && determines_column (result, column, other_column);
}

guint *
wg_result_group_across (const WgResult *result, const char *const *group_by, guint column,
                        WgValue replacement, WgTuples *keys)
{
  guint *key_indices = g_new (guint, wg_result_get_row_count (result) + 1);
  gboolean is_compared[WG_MAX_TUPLE_WIDTH] = { FALSE };
  WgValue key[WG_MAX_TUPLE_WIDTH] = { 0 };

  for (guint i = 0; i < keys->width; i++)
    {
      /* A dimension can occur more than once. */
      key[i] = g_str_equal (group_by[i], group_by[column]) ? replacement : WG_VALUE_MISSING;
      is_compared[i] = key[i] == WG_VALUE_MISSING && !is_ignored (result, group_by, column, i);
    }
  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      for (guint i = 0; i < keys->width; i++)
        key[i] = is_compared[i] ? wg_result_get_group (result, row)[i] : key[i];
      key_indices[row] = wg_tuples_add (keys, key);
    }
  return key_indices;
}
