/* Default columns of a heatmap: one suggested metric if a listing is available, otherwise all non-zero
 * metrics. */
#include "charts/types/listing/heatmap-private.h"
#include "model/analysis/catalog.h"
#include "model/query/scope-tables.h"

/* Limit on records × default columns, because each column requires one pass over the records. */
#define MAX_DEFAULT_CELLS 3e6

/* Listed first, because a narrow pane shows only the first few columns. */
static const char *const *const preferred_cost_metrics =
    WG_NAMES ("count", "transactions_per_access", "bank_conflict_ways", "warp_divergence", "dram_traffic");
/* The outcome bars show the remaining fault metrics. */
static const char *const *const preferred_fault_metrics =
    WG_NAMES ("sdc_rate", "unacceptable_rate", "due_rate", "masked_rate", WG_METRIC_INJECTIONS);

static guint
get_default_column_limit (const WgStudy *study)
{
  double n_records = 1;

  for (guint i = 0; i < study->tables->len; i++)
    n_records += wg_table_has_flag (wg_study_get_table (study, i), WG_TABLE_HAS_LINES)
                     ? wg_study_get_table (study, i)->n_records
                     : 0;
  return CLAMP (MAX_DEFAULT_CELLS / n_records, 1, WG_MAX_HEATMAP_COLUMNS);
}

/* Returns TRUE if @metric has values at the heatmap's level. Source and SASS can have different metrics. */
static gboolean
has_line_values (const WgHeatmap *self, const char *metric)
{
  g_autoptr (GPtrArray) tables = wg_query_list_tables (
      &(WgQuery){ .metrics = WG_NAMES (metric), .table_flags = WG_COST_TABLES | WG_FAULT_TABLES },
      self->chart.study);

  for (guint i = 0; i < tables->len; i++)
    if (wg_table_has_values (tables->pdata[i], self->level->dimensions[1]))
      return TRUE;
  return FALSE;
}

static void
add_metric (const WgHeatmap *self, GPtrArray *names, const char *metric)
{
  if (!g_ptr_array_find_with_equal_func (names, metric, g_str_equal, NULL) && has_line_values (self, metric))
    g_ptr_array_add (names, (gpointer) metric);
}

/* Adds to @names the metrics of @catalog that match @pattern and are not all zero. */
static void
add_matching_metrics (const WgHeatmap *self, GPtrArray *names, const GArray *catalog, const char *pattern)
{
  for (guint i = 0; i < catalog->len; i++)
    {
      const WgCatalogEntry *entry = wg_catalog_get_entry (catalog, i);

      if ((entry->hidden_reason == WG_HIDDEN_REASON_NONE || entry->hidden_reason == WG_HIDDEN_REASON_CONSTANT)
          && !g_strv_contains (WG_NAMES (WG_METRIC_RECORDS, WG_METRIC_START, WG_METRIC_LAUNCH_START),
                               entry->name)
          && wg_text_matches_any_glob (entry->name, WG_NAMES (pattern)))
        add_metric (self, names, entry->name);
    }
}

/* Returns the metrics of the selected runs that have lines at the heatmap's level. */
static GArray *
list_selected_metrics (const WgHeatmap *self, WgTableFlags table_flags)
{
  g_autoptr (GPtrArray) tables = wg_selection_list_tables (
      self->chart.selection, &(WgQuery){ self->level->dimensions, .table_flags = table_flags },
      self->chart.study);

  return wg_study_list_table_metrics (self->chart.study, tables);
}

static void
add_secondary_metrics (const WgHeatmap *self, GPtrArray *names, const GArray *catalog, WgTableFlags kind,
                       const char *primary_metric)
{
  g_autofree char *variant_pattern = g_strconcat (primary_metric, " (*)", NULL);

  add_matching_metrics (self, names, catalog, variant_pattern);
  for (const char *const *name = kind == WG_COST_TABLES ? preferred_cost_metrics : preferred_fault_metrics;
       *name != NULL; name++)
    add_matching_metrics (self, names, catalog, *name);
  if (kind == WG_COST_TABLES)
    add_matching_metrics (self, names, catalog, "*");
  if (names->len == 0)
    add_metric (self, names, WG_METRIC_RECORDS);
}

GPtrArray *
wg_heatmap_list_default_metrics (const WgHeatmap *self)
{
  const WgStudy *study = self->chart.study;
  const char *file = wg_chart_get_explicit_option (&self->chart, "file");
  WgTableFlags table_flags = wg_code_level_get_table_flags (self->level, study);
  WgFileCounts cost_files =
      wg_code_level_count_files (self->level, study, table_flags & WG_COST_TABLES, file);
  WgFileCounts fault_files =
      wg_code_level_count_files (self->level, study, table_flags & WG_FAULT_TABLES, file);
  gboolean shows_faults = table_flags == WG_FAULT_TABLES
                          || (cost_files.n_with_listing + cost_files.n_without_listing == 0
                              && fault_files.n_with_listing + fault_files.n_without_listing > 0);
  WgTableFlags kind = shows_faults ? WG_FAULT_TABLES : WG_COST_TABLES;
  g_autoptr (GArray) catalog = list_selected_metrics (self, kind);
  const char *primary_metric =
      shows_faults ? preferred_fault_metrics[0] : wg_catalog_suggest_metric (catalog);
  guint max_columns =
      (shows_faults ? fault_files : cost_files).n_with_listing > 0 ? 1 : get_default_column_limit (study);
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  add_metric (self, names, primary_metric);
  if (names->len < max_columns)
    add_secondary_metrics (self, names, catalog, kind, primary_metric);
  g_ptr_array_set_size (names, MIN (names->len, max_columns));
  return names;
}
