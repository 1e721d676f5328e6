#pragma once

#include "model/parse/trace/database-scan.h"

/* Adds a samples table with the hardware counters of `nsys profile --gpu-metrics-devices`, if there are any.
 * Its times have the origin of @trace. */
void wg_nsys_read_gpu_metrics (WgReadContext *context, WgDatabaseScanner *scanner, WgTrace *trace);
