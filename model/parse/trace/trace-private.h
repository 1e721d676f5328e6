#pragma once

#include "model/parse/trace/correlation-index.h"
#include "model/parse/trace/trace.h"

#define WG_NO_RANGE G_MAXUINT32

typedef struct
{
  WgValue text;
  WgValue source_file, source_line; /* missing unless this names a function of the user's program */
  guint32 symbol_code;              /* in the kernels table; 0 until a launch has this name */
} WgTraceName;

/* A launch, apart from its columns in the builder. */
typedef struct
{
  gint64 start;
  guint32 call; /* the number of its correlation ID, or 0 */
} WgPendingLaunch;

/* A dimension of the builder whose value rarely changes between records. */
typedef struct
{
  guint slot;
  WgValue last_value;
  guint32 last_code;
} WgCachedKey;

struct WgTrace
{
  WgReadContext *context;
  WgAttributionScope scope;
  GArray *names;                  /* WgTraceName */
  WgSpanIndex *name_index;        /* text in the file → index in names */
  gsize n_name_bytes;             /* counts against WG_MAX_TRACE_NAME_BYTES */
  GHashTable *source_names;       /* path → its base name, numbered if another path has that base name */
  GHashTable *source_name_counts; /* base name → number of paths */
  WgTuples *threads;              /* (process ID, thread ID) */
  GHashTable *device_names;       /* device index as text → name; both interned */
  GArray *ranges;                 /* WgTraceRange */
  GArray *launches;               /* WgPendingLaunch */
  WgCorrelationIndex *correlation_ids; /* of the launches */
  WgBuilder *builder;
  guint symbol_slot, start_slot, duration_slot;
  WgCachedKey device, stream;
  guint16 last_thread;
  gint64 min_time, max_time;
  guint n_invalid_events;
};

/* The dimensions that a launch inherits from its API call. */
typedef enum
{
  WG_CALL_API,
  WG_CALL_OPERATOR,
  WG_CALL_RANGE,
  WG_CALL_RANGE_PATH,
  WG_CALL_STEP,
  WG_CALL_SOURCE_FILE,
  WG_CALL_SOURCE_LINE,
  WG_CALL_PROCESS,
  WG_CALL_THREAD,
  WG_N_CALL_DIMENSIONS
} WgCallDimension;

/* The origin of the launches with one correlation ID. */
typedef struct
{
  guint32 range;         /* the API call, or WG_NO_RANGE */
  guint32 foreign_range; /* the annotation of another thread that the call belongs to, or WG_NO_RANGE */
  guint32 dimensions;    /* index in WgAttribution.dimensions */
  gboolean is_ambiguous; /* several processes use the correlation ID */
} WgCall;

typedef struct
{
  guint32 *parents;     /* per range: the index of its parent, which is lower, or WG_NO_RANGE */
  WgCall *calls;        /* indexed by the number of a correlation ID */
  WgTuples *dimensions; /* WG_N_CALL_DIMENSIONS values each; those at index 0 are missing */
} WgAttribution;

/* Sorts the ranges of @trace by start time, parents first, and fills @attribution. */
void wg_trace_attribute_launches (WgTrace *trace, WgAttribution *attribution);
void wg_attribution_clear (WgAttribution *attribution);

static inline const WgTraceName *
wg_trace_get_name (const WgTrace *trace, guint32 name)
{
  return &g_array_index (trace->names, WgTraceName, name);
}

static inline WgTraceRange *
wg_trace_get_range (const WgTrace *trace, guint32 index)
{
  return &g_array_index (trace->ranges, WgTraceRange, index);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgAttribution, wg_attribution_clear)
