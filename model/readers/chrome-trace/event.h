/* Decodes trace events from JSON. Workers decode in parallel, each into its own WgEventBatch. */
#pragma once

#include "model/parse/json/json.h"
#include "model/parse/trace/trace.h"

typedef enum
{
  WG_EVENT_RANGE,
  WG_EVENT_KERNEL,
  WG_EVENT_COPY,
  WG_EVENT_MEMSET,
  WG_EVENT_IGNORED,
} WgEventType;

/* An identifier of a process or thread that is not an integer is hashed to a value below this one. */
#define WG_MIN_NUMERIC_ID ((gint64) G_MININT32)

typedef struct
{
  gint64 start, end; /* for a begin or end event, end is WG_TRACE_OPEN_END */
  gint64 process_id, thread_id, correlation_id;
  guint name_offset, name_length; /* in WgEventBatch.names */
  guint arguments;                /* of GPU work: index in WgEventBatch.arguments */
  guint8 type;                    /* WgEventType */
  guint8 range_type;              /* WgRangeType */
  char phase;                     /* 'X' for a complete event, 'B' for a begin event, 'E' for an end event */
} WgEvent;

#define WG_N_LAUNCH_METRICS 12

extern const WgMetric wg_event_launch_metrics[WG_N_LAUNCH_METRICS];

typedef struct
{
  WgValue device_index, stream;
  double metrics[WG_N_LAUNCH_METRICS]; /* NAN if missing */
} WgLaunchArguments;

typedef struct
{
  WgJsonParser *parser;
  GArray *events;    /* WgEvent */
  GArray *arguments; /* WgLaunchArguments */
  GString *names;
  guint n_invalid;
  WgSpan first_invalid;
} WgEventBatch;

void wg_event_batch_init (WgEventBatch *batch);
void wg_event_batch_clear (WgEventBatch *batch);

/* Replaces the contents of @batch with the events in the padded JSON @texts that have a duration. */
void wg_event_batch_decode (WgEventBatch *batch, const WgSpan *texts, guint n_texts);
