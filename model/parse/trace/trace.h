/* Collects the GPU work and the CPU ranges of a trace in any order, nests the ranges, attributes each launch
 * to the ranges around its API call, and builds a kernels table and a ranges table. Times are nanoseconds on
 * one clock with any origin. */
#pragma once

#include "model/parse/read-context.h"

/* The end of a range that was still open when the trace ended. */
#define WG_TRACE_OPEN_END G_MAXINT64
#define WG_NO_CORRELATION ((gint64) -1)
#define WG_MAX_TRACE_THREADS 65535U
/* The limit for the distinct names of a trace, which are interned and therefore never freed. */
#define WG_MAX_TRACE_NAME_BYTES ((gsize) 128 << 20)

/* Of two ranges with equal times, the one with the lower type is the parent. */
typedef enum
{
  WG_RANGE_STEP,       /* an annotation that marks an iteration */
  WG_RANGE_ANNOTATION, /* NVTX, ROCTx, record_function() */
  WG_RANGE_PYTHON,
  WG_RANGE_OPERATOR,
  WG_RANGE_API_CALL,
  WG_N_RANGE_TYPES
} WgRangeType;

typedef struct
{
  gint64 start, end;
  gint64 correlation_id; /* shared with the launches of this call, or WG_NO_CORRELATION */
  guint32 name;          /* from wg_trace_add_name() */
  guint16 thread;        /* from wg_trace_add_thread() */
  guint8 type;           /* WgRangeType */
} WgTraceRange;

/* A kernel, a memory copy or a memset. */
typedef struct
{
  gint64 start, end;
  gint64 correlation_id;
  guint32 name;
  WgValue device_index, stream; /* integers, or WG_VALUE_MISSING */
} WgTraceLaunch;

typedef enum
{
  WG_ATTRIBUTE_BY_THREAD,
  /* A call outside the annotations of its thread belongs to those of its process. PyTorch runs the backward
   * pass on a thread of its own. */
  WG_ATTRIBUTE_BY_PROCESS,
} WgAttributionScope;

typedef struct WgTrace WgTrace;

/* Exceeding a limit sets the error of @context. */
WgTrace *wg_trace_new (WgReadContext *context, WgAttributionScope scope);
void wg_trace_free (WgTrace *trace);

/* Returns the index of the name @text, whose absolute paths are redacted. Index 0 is the missing name. */
guint32 wg_trace_add_name (WgTrace *trace, WgSpan text);
/* Like wg_trace_add_name(), for a copy or memset. */
guint32 wg_trace_add_copy_name (WgTrace *trace, WgSpan text);
/* Like wg_trace_add_name(), for a function of the user's program at @line of @path. The launches of the
 * innermost such range are attributed to that line. */
guint32 wg_trace_add_function_name (WgTrace *trace, WgSpan text, WgSpan path, guint line);

/* Returns the interned text of @name. */
const char *wg_trace_get_name_text (const WgTrace *trace, guint32 name);

guint16 wg_trace_add_thread (WgTrace *trace, gint64 process_id, gint64 thread_id);
void wg_trace_set_device_name (WgTrace *trace, gint64 device_index, WgSpan name);

/* These functions return FALSE, and count the event in a note, if its times are invalid. */
gboolean wg_trace_add_range (WgTrace *trace, const WgTraceRange *range);
gboolean wg_trace_add_launch (WgTrace *trace, const WgTraceLaunch *launch);

/* Moves the launches and device names of @source to @trace, which has none and gets no more. This allows two
 * threads to read ranges and launches concurrently. */
void wg_trace_take_launches (WgTrace *trace, WgTrace *source);

/* Returns the builder of the kernels table, in which the reader sets further metrics. Its last record is the
 * most recent launch. */
WgBuilder *wg_trace_get_launch_builder (WgTrace *trace);

/* Returns the time that is 0 in the tables, given the events that were added so far. */
gint64 wg_trace_get_origin (const WgTrace *trace);

/* Adds the tables to the read context, unless it has an error. Returns the kernels table, which the context
 * owns, or NULL. */
WgTable *wg_trace_finish (WgTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgTrace, wg_trace_free)
