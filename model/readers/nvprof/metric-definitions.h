/* The units and aggregations of nvprof's metrics and events. */
#pragma once

#include "model/data/metric-definition.h"

/* @name is the name of a metric or, as in the per-launch tables of old versions, its description. */
WgMetricDefinition wg_nvprof_define_metric (const char *name, const char *unit);
