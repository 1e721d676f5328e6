#pragma once

#include "model/parse/trace/trace.h"

/* Adds the name of a python_function event, such as "model.py(12): forward", without its directory and any
 * object address. @cache maps names that were added before to their indices. */
guint32 wg_trace_add_python_name (WgTrace *trace, WgSpanIndex *cache, WgSpan name);
