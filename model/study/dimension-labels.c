#include "model/study/dimension-labels.h"

#include "model/gpu/dimension-registry.h"

gboolean
wg_study_has_user_column (const WgStudy *study, WgTableFlags table_flags, const char *name)
{
  if (!g_strv_contains (WG_NAMES (WG_DIMENSION_VARIANT, WG_DIMENSION_TEMPLATE, WG_DIMENSION_FAMILY), name))
    return FALSE;
  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);

      if (wg_table_has_flag (table, table_flags) && wg_table_has_values (table, name)
          && (!wg_table_find_dimension (table, name)->is_derived
              || !wg_table_has_values (table, WG_DIMENSION_SYMBOL)))
        return TRUE;
    }
  return FALSE;
}

const char *
wg_study_get_dimension_label (const WgStudy *study, WgTableFlags table_flags, const char *name)
{
  return wg_study_has_user_column (study, table_flags, name) ? name : wg_dimension_get_label (name);
}
