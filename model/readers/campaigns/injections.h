/* Shared code for all campaign readers. */
#pragma once

#include "model/gpu/outcome.h"
#include "model/parse/batch/batch.h"
#include "model/parse/read-context.h"

#define WG_FLIP_0_TO_1 "0→1"
#define WG_FLIP_1_TO_0 "1→0"

#define WG_RUN_COUNT_METRIC ((WgMetric){ "injections", .unit = "", .aggregation = WG_AGGREGATION_SUM })
#define WG_RUN_TIME_METRIC ((WgMetric){ "time", .unit = "s", .aggregation = WG_AGGREGATION_MEAN })
/* Errors span dozens of orders of magnitude, so the largest value would dominate a mean. */
#define WG_RUN_ERROR_METRIC ((WgMetric){ WG_METRIC_ERROR, .unit = "", .aggregation = WG_AGGREGATION_MEDIAN })

/* Sets the metric in @slot of the last record from @cell, which is in @unit. "hang" gives a missing
 * value, as do "inf" and "nan" in any metric but the output error, where they give infinity. */
void wg_injections_set_metric (WgBuilder *builder, guint slot, WgSpan cell, WgUnit unit);
/* Like wg_injections_set_metric(), for @cell of each row of @batch. */
void wg_injections_set_metric_column (WgBatch *batch, guint slot, guint cell, WgUnit unit);

WgSeverity wg_injections_classify_outcome (WgValue outcome);

/* Derives "verdict" from "outcome" and the user's overrides. A masked run is inactive if its @dimension,
 * which may be NULL, has @inactive_value. */
void wg_injections_derive_verdicts (const char *const *overrides, WgTable *table, const char *dimension,
                                    WgValue inactive_value);

/* Completes @table and adds it to @context. Derives "verdict" from "outcome" unless it exists, derives
 * "register_type" and "field", normalizes errors, and adds notes about runs without a known outcome
 * or site. */
void wg_injections_add_table (WgReadContext *context, WgTable *table);
