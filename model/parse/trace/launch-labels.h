/* The dimensions of a launch that follow from its device and its symbol. */
#pragma once

#include "model/parse/trace/trace.h"

/* Replaces the device indices of @table with names, which include the index if two devices have one name. */
void wg_trace_name_devices (const WgTrace *trace, WgTable *table);
/* Adds the dimensions "kind" and "activity". */
void wg_trace_classify_symbols (WgTable *table);
