/* The metric catalog: the display order of the metrics of a study, and which of them are hidden by
 * default. */
#pragma once

#include "model/study/study.h"

typedef enum
{
  WG_HIDDEN_REASON_NONE,
  WG_HIDDEN_REASON_AUXILIARY, /* auxiliary to another metric, such as a confidence interval bound */
  WG_HIDDEN_REASON_CONSTANT,  /* has the same value in all of two or more records */
  WG_HIDDEN_REASON_ZERO,      /* zero or missing in all records */
} WgHiddenReason;

/* The strings are valid until the process exits. @metric is owned by the study. */
typedef struct
{
  const char *name, *label, *group;
  const WgMetric *metric;
  WgHiddenReason hidden_reason;
  /* private */
  guint rank;
} WgCatalogEntry;

/* Returns an array of WgCatalogEntry for the tables of @table_flags, sorted by metric group, with the hidden
 * metrics last. */
GArray *wg_study_list_metrics (const WgStudy *study, WgTableFlags table_flags);
/* Like wg_study_list_metrics (), for some @tables of @study. A metric that they lack is hidden as zero. */
GArray *wg_study_list_table_metrics (const WgStudy *study, const GPtrArray *tables);

/* Returns the default metric among those of @catalog, or NULL if it is empty. */
const char *wg_catalog_suggest_metric (const GArray *catalog);
/* Returns the default metric for a chart of the tables of @table_flags, or NULL if there is no such table. */
const char *wg_study_suggest_metric (const WgStudy *study, WgTableFlags table_flags);

#define wg_catalog_get_entry(catalog, i) (&g_array_index (catalog, WgCatalogEntry, i))
