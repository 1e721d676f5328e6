/* Builds the table of time samples from the PM sampling metrics, whose instances are keyed by timestamp. The
 * launches follow each other on its time axis, without gaps. */
#pragma once

#include "model/parse/read-context.h"
#include "model/readers/ncu/report/labels.h"

typedef struct WgNcuTimeSeries WgNcuTimeSeries;

WgNcuTimeSeries *wg_ncu_time_series_new (WgReadContext *context);
void wg_ncu_time_series_free (WgNcuTimeSeries *series);

/* Returns TRUE if the metric @name of the current launch is a time series or describes the sampling.
 * @instances must stay valid until wg_ncu_time_series_end_launch(). */
gboolean wg_ncu_time_series_add_metric (WgNcuTimeSeries *series, const char *name,
                                        WgProtobufMessage instances);
/* Reads the samples of the added metrics. @record is the index of their launch in the launch table. */
void wg_ncu_time_series_end_launch (WgNcuTimeSeries *series, guint record);

/* Adds the table to the file, if it has records. */
void wg_ncu_time_series_finish (WgNcuTimeSeries *series, const WgNcuLabels *labels, const WgTable *launches);
