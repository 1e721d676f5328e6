/* Reads the NVTX state of a result. */
#pragma once

#include "model/parse/protobuf.h"

/* Returns the name of the innermost push/pop range of the thread @thread_id in @state, in any domain; else of
 * the latest start/end range; else an empty span. */
WgSpan wg_ncu_find_nvtx_range (WgProtobufMessage state, guint64 thread_id);
