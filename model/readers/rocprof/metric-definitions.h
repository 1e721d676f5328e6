/* The units and aggregations of AMD's hardware counters and derived counters. */
#pragma once

#include "model/data/metric-definition.h"

WgMetricDefinition wg_rocprof_define_metric (const char *name, const char *unit);
