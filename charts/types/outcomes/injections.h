/* Iterates over the selected injection records, for charts that do their own binning. */
#pragma once

#include <math.h>

#include "model/gpu/outcome.h"
#include "model/query/query.h"

typedef struct
{
  const WgTable *table;
  guint length;
  const guint32 *records, *severities;
  const double *weights; /* indexed by the table's record number; may be NULL */
} WgInjectionBatch;

typedef void (*WgInjectionBatchFunc) (const WgInjectionBatch *batch, gpointer data);

void wg_injections_visit_batches (const WgStudy *study, const WgSelection *filter,
                                  WgInjectionBatchFunc visit_batch, gpointer data);

/* Returns the number of injections that record @i of @batch represents. */
static inline double
wg_injection_batch_get_weight (const WgInjectionBatch *batch, guint i)
{
  return batch->weights != NULL && !isnan (batch->weights[batch->records[i]])
             ? batch->weights[batch->records[i]]
             : 1;
}
