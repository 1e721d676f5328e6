#pragma once

#include "model/parse/trace/trace.h"

/* Sorts @ranges by start time, parents first. The sort is stable. */
void wg_sort_ranges (WgTraceRange *ranges, gsize count);
