/* Collects the advice in the CSV of the details page: the rows that name a rule instead of a metric. */
#pragma once

#include "model/parse/batch/batch.h"
#include "model/parse/read-context.h"

typedef struct WgNcuAdviceRows WgNcuAdviceRows;

WgNcuAdviceRows *wg_ncu_advice_rows_new (const WgRow *header);
void wg_ncu_advice_rows_free (WgNcuAdviceRows *rows);

/* Adds the first row of @batch if it is advice. Any thread may call this. */
void wg_ncu_advice_rows_read (WgNcuAdviceRows *rows, const WgBatch *batch);

/* Adds the advice about the launches of @table, which has been added to the file, in the order of their IDs.
 */
void wg_ncu_advice_rows_finish (WgNcuAdviceRows *rows, WgReadContext *context, const WgTable *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgNcuAdviceRows, wg_ncu_advice_rows_free)
