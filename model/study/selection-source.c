#include "model/study/selection-source.h"

#include "model/gpu/dimension-registry.h"

gboolean
wg_selection_source_is_parameter (const char *source)
{
  return source != NULL && g_str_has_prefix (source, WG_SELECTION_SOURCE_PARAMETER_PREFIX);
}

const char *
wg_selection_source_get_dimension (const char *source)
{
  if (source == NULL)
    return NULL;
  if (wg_selection_source_is_parameter (source))
    return source + strlen (WG_SELECTION_SOURCE_PARAMETER_PREFIX);
  if (g_strv_contains (WG_NAMES (WG_SELECTION_SOURCE_RUNS, WG_SELECTION_SOURCE_CAMPAIGNS), source))
    return WG_DIMENSION_RUN;
  return wg_dimension_get_info (source)->is_partition && !g_str_equal (source, WG_DIMENSION_RUN) ? source
                                                                                                 : NULL;
}

static gboolean
selects_runs (const char *source)
{
  return source != NULL
         && g_strv_contains (
             WG_NAMES (WG_SELECTION_SOURCE_RUNS, WG_SELECTION_SOURCE_CAMPAIGNS, WG_DIMENSION_CONDITION),
             source);
}

void
wg_selection_remove_conflicts (WgSelection *selection, const char *source)
{
  for (guint i = wg_selection_get_count (selection); i-- > 0;)
    {
      const char *other = wg_selection_get_predicate (selection, i)->source;

      if ((wg_selection_source_is_parameter (source) && selects_runs (other))
          || (selects_runs (source) && wg_selection_source_is_parameter (other)))
        wg_selection_remove_predicate (selection, other);
    }
}

gboolean
wg_predicate_constrains_partition (const WgPredicate *predicate)
{
  for (guint i = 0; i < predicate->width; i++)
    if (wg_dimension_get_info (predicate->dimensions[i])->is_partition
        && wg_predicate_constrains_dimension (predicate, predicate->dimensions[i]))
      return TRUE;
  return FALSE;
}

/* Selecting an outcome of a campaign or of a fault model must not filter timing runs. */
static gboolean
is_campaign_filter (const WgPredicate *predicate)
{
  return g_strcmp0 (predicate->source, WG_SELECTION_SOURCE_CAMPAIGNS) == 0
         || (g_strv_contains (predicate->dimensions, WG_DIMENSION_SEVERITY)
             && wg_predicate_constrains_partition (predicate));
}

gboolean
wg_predicate_is_partition_filter (const WgPredicate *predicate)
{
  return predicate->source == NULL || wg_selection_source_get_dimension (predicate->source) != NULL
         || is_campaign_filter (predicate);
}

WgSelection *
wg_selection_copy_partition_filters (const WgSelection *selection)
{
  WgSelection *partition_filters = wg_selection_new ();

  for (guint i = 0; i < wg_selection_get_count (selection); i++)
    if (wg_predicate_is_partition_filter (wg_selection_get_predicate (selection, i)))
      wg_selection_set_predicate (partition_filters,
                                  wg_predicate_ref (wg_selection_get_predicate (selection, i)));
  return partition_filters;
}

/* Record numbers of launches, lines and injections are unrelated, so they can refer to only one of them. */
WgTableFlags
wg_study_get_ordinal_table_flag (const WgStudy *study)
{
  const WgStudyMetric *records = wg_study_find_metric (study, WG_METRIC_RECORDS);
  WgTableFlags table_flags = records != NULL ? records->table_flags : 0;

  return (table_flags & (table_flags - 1)) == 0 ? table_flags : table_flags & WG_TABLE_HAS_LAUNCHES;
}

gboolean
wg_predicate_applies_to_table (const WgPredicate *predicate, const WgTable *table, const WgStudy *study)
{
  if (wg_table_has_flag (table, WG_TABLE_HAS_OUTCOMES)
          ? g_strcmp0 (predicate->source, WG_SELECTION_SOURCE_RUNS) == 0
          : is_campaign_filter (predicate))
    return FALSE;
  if (predicate->source != NULL && wg_predicate_constrains_dimension (predicate, WG_DIMENSION_RECORD)
      && table->schema->flags != wg_study_get_ordinal_table_flag (study))
    return FALSE;
  return wg_predicate_can_evaluate (predicate, table);
}
