#include "model/readers/ncu/metric-aliases.h"

#include "model/readers/ncu/metric-labels.h"

/* Ignores the suffixes, such as " (%)", that distinguish metrics with the same label. */
static const char *
find_raw_name (const WgMetric *metric)
{
  g_autofree char *label = g_strdup (metric->name);
  const char *raw_name;
  char *suffix;

  while ((raw_name = wg_ncu_find_raw_name (label, metric->unit)) == NULL && g_str_has_suffix (label, ")")
         && (suffix = g_strrstr (label, " (")) != NULL)
    *suffix = '\0';
  return raw_name;
}

/* Like the details page, appends the unit if another metric of @table has the same label. */
static char *
build_label (const WgTable *table, const WgMetric *metric)
{
  const char *label = wg_ncu_find_label (metric->name);

  for (const char *const *unit = WG_NAMES ("%", "B/s"); label != NULL && *unit != NULL; unit++)
    {
      const char *raw_name = wg_ncu_find_raw_name (label, *unit);

      if (raw_name != NULL && !g_str_equal (raw_name, metric->name)
          && wg_table_find_column (table, raw_name) != NULL)
        return g_strdup_printf ("%s (%s)", label, metric->unit);
    }
  return g_strdup (label);
}

void
wg_ncu_add_metric_aliases (WgTable *table)
{
  for (guint i = 0; i < table->columns->len; i++)
    {
      WgMetric *metric = &wg_table_get_column (table, i)->metric;
      g_autofree char *alias = NULL;

      if (metric->alias != NULL)
        continue;
      if (wg_table_has_flag (table, WG_TABLE_HAS_LINES))
        alias = wg_ncu_find_source_raw_name (metric->name);
      else
        alias = strstr (metric->name, "__") != NULL ? build_label (table, metric)
                                                    : g_strdup (find_raw_name (metric));
      if (alias != NULL && wg_table_find_column (table, alias) == NULL)
        metric->alias = wg_intern_text (alias);
    }
}
