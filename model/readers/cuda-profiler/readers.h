/* The readers for the output of the CUDA and OpenCL command-line profiler. */
#pragma once

#include "model/data/metric-definition.h"
#include "model/readers/reader.h"

extern const WgReader wg_cuda_profiler_reader;

WgMetricDefinition wg_cuda_profiler_define_metric (const char *name, const char *unit);
