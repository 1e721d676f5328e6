#include "model/study/derive/metric-aliases.h"

static WgStudyMetric *
find_metric (WgStudy *study, const char *name)
{
  return name != NULL ? g_hash_table_lookup (study->metric_by_name, name) : NULL;
}

static void
register_name (WgStudy *study, const char *name, WgStudyMetric *metric)
{
  if (name != NULL && find_metric (study, name) == NULL)
    g_hash_table_insert (study->metric_by_name, (gpointer) name, metric);
}

static gboolean
is_launch_metric (const WgStudy *study, const char *name)
{
  for (guint i = 0; i < study->tables->len; i++)
    if (wg_table_has_flag (wg_study_get_table (study, i), WG_TABLE_HAS_LAUNCHES)
        && wg_table_find_column (wg_study_get_table (study, i), name) != NULL)
      return TRUE;
  return FALSE;
}

GArray *
wg_detach_line_aliases (WgStudy *study)
{
  GArray *line_metrics = g_array_new (FALSE, FALSE, sizeof (WgMetric));

  for (guint i = 0; i < study->tables->len; i++)
    {
      WgTable *table = wg_study_get_table (study, i);

      for (guint j = 0; wg_table_has_flag (table, WG_TABLE_HAS_LINES) && j < table->columns->len; j++)
        {
          WgMetric *metric = &wg_table_get_column (table, j)->metric;

          if (metric->alias != NULL && is_launch_metric (study, metric->alias))
            {
              g_array_append_val (line_metrics, *metric);
              metric->alias = NULL;
            }
        }
    }
  return line_metrics;
}

void
wg_link_line_metrics (WgStudy *study, const GArray *line_metrics)
{
  for (guint i = 0; i < line_metrics->len; i++)
    {
      const WgMetric *line_metric = &g_array_index (line_metrics, WgMetric, i);
      WgStudyMetric *total = find_metric (study, line_metric->alias);

      if (total != NULL && total->line_metric_name == NULL && find_metric (study, line_metric->name) != NULL)
        total->line_metric_name = line_metric->name;
    }
}

void
wg_unify_metric_names (WgStudy *study, const WgTable *table, WgMetric *metric)
{
  WgStudyMetric *existing = find_metric (study, metric->name);

  /* The alias of the duration is a header such as "Time", which another file may use for anything. */
  if (existing == NULL && !g_str_equal (metric->name, WG_METRIC_DURATION))
    existing = find_metric (study, metric->alias);
  if (existing == NULL || metric->alias == NULL || existing->metric.name == metric->name
      || existing->metric.unit != metric->unit || existing->table_flags != table->schema->flags)
    return;
  register_name (study, metric->name, existing);
  register_name (study, metric->alias, existing);
  if (wg_table_find_column (table, existing->metric.name) == NULL)
    metric->alias = existing->metric.name;
}

void
wg_add_duration_synonyms (WgStudy *study)
{
  static const char *const synonyms[] = { "Duration", "gpu__time_duration.sum" };
  WgStudyMetric *duration = find_metric (study, WG_METRIC_DURATION);

  for (gsize i = 0; duration != NULL && i < G_N_ELEMENTS (synonyms); i++)
    if (find_metric (study, synonyms[i]) == duration)
      register_name (study, synonyms[1 - i], duration);
}
