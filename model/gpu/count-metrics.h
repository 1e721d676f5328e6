/* The built-in metrics that count records, independent of the input format. */
#pragma once

#include "model/data/table.h"
#include "model/gpu/outcome.h"

typedef struct
{
  const char *name;
  WgTableFlags table_flags; /* of the tables that have the metric */
  gboolean is_weighted;     /* a summary row contributes its launch or injection count */
  guint severities;         /* bit mask of the counted severities; 0 counts all records */
} WgCountMetric;

/* Terminated by an entry whose name is NULL. */
extern const WgCountMetric wg_count_metrics[];

const WgCountMetric *wg_count_metric_find (const char *name);
