/* Traces in the Trace Event Format of Chrome, which PyTorch writes, and the summary table that PyTorch
 * prints. */
#pragma once

#include "model/readers/reader.h"

extern const WgReader wg_chrome_trace_reader, wg_key_averages_reader;
