/* Reads a trace: an object with the member "traceEvents", or a bare array of events. Other members can hold
 * host names and environments; only the device names and the rank are stored. */
#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/base/parallel.h"
#include "model/data/standard-names.h"
#include "model/parse/json/json-stream.h"
#include "model/readers/chrome-trace/event.h"
#include "model/readers/chrome-trace/python-frame.h"
#include "model/readers/chrome-trace/readers.h"

/* With fewer events, starting a thread costs more time than it saves. */
#define MIN_EVENTS_PER_WORKER 1000

/* An event whose name, thread and arguments are resolved. */
typedef struct
{
  WgTraceRange range;
  guint arguments; /* of a begin event of GPU work: index in TraceReader.begin_arguments */
  guint8 type;
  char phase;
} ResolvedEvent;

typedef struct
{
  WgReadContext *context;
  WgJsonStream *stream;
  WgTrace *trace;
  GArray *texts; /* WgSpan */
  WgEventBatch batches[WG_MAX_WORKERS];
  WgSpanIndex *python_names;
  WgTuples *hashed_ids;
  GArray *unpaired_events;               /* ResolvedEvent: the begin and end events */
  GArray *begin_arguments;               /* WgLaunchArguments */
  int metric_slots[WG_N_LAUNCH_METRICS]; /* -1 until the metric has a value */
  WgValue rank;
  gboolean has_event_array;
  guint n_invalid;
  guint64 first_invalid_offset;
} TraceReader;

static WgConfidence
detect_trace (const WgProbe *probe)
{
  WgSpan prefix = probe->prefix;

  if (wg_span_find (prefix, "\"traceEvents\"") != NULL
      || (wg_span_find (prefix, "\"schemaVersion\"") != NULL
          && (wg_span_find (prefix, "\"deviceProperties\"") != NULL
              || wg_span_find (prefix, "\"distributedInfo\"") != NULL)))
    return WG_CONFIDENCE_HIGH;
  return wg_span_find (prefix, "\"ph\"") != NULL
                 && (wg_span_find (prefix, "\"ts\"") != NULL || wg_span_find (prefix, "\"pid\"") != NULL)
             ? WG_CONFIDENCE_HIGH
             : WG_CONFIDENCE_NONE;
}

/* A textual identifier can be a host name, so such identifiers are numbered -1, -2 and so on. */
static gint64
resolve_id (TraceReader *reader, gint64 id)
{
  return id >= WG_MIN_NUMERIC_ID
             ? id
             : -1 - (gint64) wg_tuples_add (reader->hashed_ids, (WgValue[]){ wg_value_from_integer (id) });
}

static guint32
resolve_name (TraceReader *reader, const WgEventBatch *batch, const WgEvent *event)
{
  WgSpan name = { batch->names->str + event->name_offset, event->name_length };

  if (event->type == WG_EVENT_COPY || event->type == WG_EVENT_MEMSET)
    return wg_trace_add_copy_name (reader->trace, name);
  return event->range_type == WG_RANGE_PYTHON
             ? wg_trace_add_python_name (reader->trace, reader->python_names, name)
             : wg_trace_add_name (reader->trace, name);
}

static void
add_launch (TraceReader *reader, const WgTraceRange *interval, const WgLaunchArguments *arguments)
{
  WgBuilder *builder = wg_trace_get_launch_builder (reader->trace);

  if (!wg_trace_add_launch (reader->trace,
                            &(WgTraceLaunch){ interval->start, interval->end, interval->correlation_id,
                                              interval->name, arguments->device_index, arguments->stream }))
    return;
  for (int i = 0; i < WG_N_LAUNCH_METRICS; i++)
    if (!isnan (arguments->metrics[i]))
      {
        if (reader->metric_slots[i] < 0)
          reader->metric_slots[i] = wg_builder_add_metric (builder, wg_event_launch_metrics[i]);
        wg_builder_set_number (builder, reader->metric_slots[i], arguments->metrics[i]);
      }
}

/* @arguments is an array of WgLaunchArguments. */
static void
add_complete_event (TraceReader *reader, const ResolvedEvent *event, const GArray *arguments)
{
  if (event->type == WG_EVENT_RANGE)
    wg_trace_add_range (reader->trace, &event->range);
  else if (event->type != WG_EVENT_IGNORED)
    add_launch (reader, &event->range, &g_array_index (arguments, WgLaunchArguments, event->arguments));
}

static void
add_event (TraceReader *reader, const WgEventBatch *batch, const WgEvent *event)
{
  guint16 thread = event->type == WG_EVENT_RANGE || event->phase != 'X'
                       ? wg_trace_add_thread (reader->trace, resolve_id (reader, event->process_id),
                                              resolve_id (reader, event->thread_id))
                       : 0;
  ResolvedEvent resolved = { { event->start, event->end, event->correlation_id,
                               resolve_name (reader, batch, event), thread, event->range_type },
                             event->arguments,
                             event->type,
                             event->phase };

  if (event->phase == 'X')
    {
      add_complete_event (reader, &resolved, batch->arguments);
      return;
    }
  resolved.arguments = reader->begin_arguments->len;
  if (event->type != WG_EVENT_RANGE && event->phase == 'B')
    g_array_append_val (reader->begin_arguments,
                        g_array_index (batch->arguments, WgLaunchArguments, event->arguments));
  if (wg_read_context_check_counts (reader->context, reader->unpaired_events->len + 1, 1))
    g_array_append_val (reader->unpaired_events, resolved);
}

static int
compare_by_thread_and_time (gconstpointer first, gconstpointer second)
{
  const WgTraceRange *a = &((const ResolvedEvent *) first)->range,
                     *b = &((const ResolvedEvent *) second)->range;

  return a->thread != b->thread ? a->thread - b->thread : (a->start > b->start) - (a->start < b->start);
}

/* An end event closes the most recent begin event of its thread. The sort is stable, so events with equal
 * times remain in file order. */
static void
pair_events (TraceReader *reader)
{
  g_autoptr (GPtrArray) open_events = g_ptr_array_new ();
  ResolvedEvent *events;

  g_array_sort (reader->unpaired_events, compare_by_thread_and_time);
  events = (ResolvedEvent *) reader->unpaired_events->data;
  for (guint i = 0; i < reader->unpaired_events->len; i++)
    {
      if (i > 0 && events[i].range.thread != events[i - 1].range.thread)
        g_ptr_array_set_size (open_events, 0);
      if (events[i].phase == 'B')
        g_ptr_array_add (open_events, &events[i]);
      else if (open_events->len > 0)
        ((ResolvedEvent *) g_ptr_array_steal_index (open_events, open_events->len - 1))->range.end =
            events[i].range.start;
    }
  for (guint i = 0; i < reader->unpaired_events->len; i++)
    if (events[i].phase == 'B')
      add_complete_event (reader, &events[i], reader->begin_arguments);
}

static void
decode_events (guint worker, guint n_workers, gpointer data)
{
  TraceReader *reader = data;
  guint first = reader->texts->len * worker / n_workers, end = reader->texts->len * (worker + 1) / n_workers;

  if (reader->batches[worker].parser == NULL)
    wg_event_batch_init (&reader->batches[worker]);
  wg_event_batch_decode (&reader->batches[worker], &g_array_index (reader->texts, WgSpan, first),
                         end - first);
}

static void
read_events (TraceReader *reader)
{
  reader->has_event_array = TRUE;
  while (reader->context->error == NULL && wg_json_stream_read_batch (reader->stream, reader->texts))
    {
      guint n_workers = CLAMP (reader->texts->len / MIN_EVENTS_PER_WORKER, 1, wg_count_workers ());

      wg_run_workers (n_workers, decode_events, reader);
      for (const WgEventBatch *batch = reader->batches; batch < reader->batches + n_workers; batch++)
        {
          for (guint i = 0; i < batch->events->len; i++)
            add_event (reader, batch, &g_array_index (batch->events, WgEvent, i));
          if (reader->n_invalid == 0 && batch->n_invalid > 0)
            reader->first_invalid_offset = wg_json_stream_get_offset (reader->stream, batch->first_invalid);
          reader->n_invalid += batch->n_invalid;
        }
    }
}

static void
read_devices (TraceReader *reader, const WgJsonNode *devices)
{
  gint64 index;

  WG_JSON_FOREACH_CHILD (device, devices)
    if (wg_json_get_fixed_point (wg_json_find_member (device, "id"), 0, &index))
      wg_trace_set_device_name (reader->trace, index,
                                wg_json_get_text (wg_json_find_member (device, "name")));
}

static void
read_members (TraceReader *reader)
{
  g_autoptr (WgJsonParser) parser = wg_json_parser_new ();
  WgSpan key, text;
  gint64 rank;

  while (reader->context->error == NULL && wg_json_stream_read_key (reader->stream, &key))
    {
      gboolean is_device_list = wg_span_equals_text (key, "deviceProperties");
      gboolean is_rank_info = wg_span_equals_text (key, "distributedInfo");

      if (wg_span_equals_text (key, "traceEvents") && wg_json_stream_enter (reader->stream, '['))
        read_events (reader);
      else if (!wg_json_stream_read_value (reader->stream, &text))
        return;
      else if (is_device_list)
        read_devices (reader, wg_json_parse_padded (parser, text, 2));
      else if (is_rank_info
               && wg_json_get_fixed_point (
                   wg_json_find_member (wg_json_parse_padded (parser, text, 1), "rank"), 0, &rank))
        reader->rank = wg_value_from_integer (rank);
    }
}

/* Reports damage as a note if any event was read, and otherwise as an error. */
static void
report_damage (const TraceReader *reader, GError **stream_error)
{
  WgFile *file = reader->context->file;
  g_autofree char *offset = g_strdup_printf ("%" G_GUINT64_FORMAT, reader->first_invalid_offset);

  if (reader->n_invalid > 0 && file->tables->len == 0)
    wg_read_context_set_error (reader->context, WG_ERROR_BAD_INPUT,
                               _ ("The trace event at byte %s is invalid"), offset);
  else if (reader->n_invalid > 0)
    wg_notes_add (file->notes, 0, _ ("Invalid events skipped: %1$u. The first is at byte %2$s"),
                  reader->n_invalid, offset);

  if (*stream_error != NULL && file->tables->len == 0)
    wg_read_context_take_error (reader->context, g_steal_pointer (stream_error));
  else if (*stream_error != NULL)
    wg_notes_add (file->notes, 0, _ ("%s. The complete events before it were read"),
                  (*stream_error)->message);
  else if (!reader->has_event_array)
    wg_read_context_set_error (reader->context, WG_ERROR_UNKNOWN_FORMAT,
                               _ ("The JSON file has no array “traceEvents”"));
}

static void
read_document (TraceReader *reader)
{
  GPtrArray *tables = reader->context->file->tables;
  g_autoptr (GError) error = NULL;

  if (wg_json_stream_enter (reader->stream, '{'))
    read_members (reader);
  else if (wg_json_stream_enter (reader->stream, '['))
    read_events (reader);
  if (!wg_json_stream_finish (reader->stream, &error)
      && !g_error_matches (error, WG_ERROR, WG_ERROR_BAD_INPUT))
    wg_read_context_take_error (reader->context, g_steal_pointer (&error));

  pair_events (reader);
  g_clear_pointer (&reader->unpaired_events, g_array_unref);
  wg_trace_finish (reader->trace);
  for (guint i = 0; i < tables->len && reader->rank != WG_VALUE_MISSING; i++)
    wg_table_set_constant (tables->pdata[i], WG_DIMENSION_RANK, reader->rank);
  report_damage (reader, &error);
}

static void
read_trace (WgReadContext *context)
{
  g_autoptr (WgJsonStream) stream = wg_json_stream_new (context->byte_stream);
  g_autoptr (WgTrace) trace = wg_trace_new (context, WG_ATTRIBUTE_BY_PROCESS);
  g_autoptr (GArray) texts = g_array_new (FALSE, FALSE, sizeof (WgSpan));
  g_autoptr (GArray) begin_arguments = g_array_new (FALSE, FALSE, sizeof (WgLaunchArguments));
  g_autoptr (WgSpanIndex) python_names = wg_span_index_new ();
  g_autoptr (WgTuples) hashed_ids = wg_tuples_new (1);
  TraceReader reader = { context,
                         stream,
                         trace,
                         texts,
                         .python_names = python_names,
                         .hashed_ids = hashed_ids,
                         .unpaired_events = g_array_new (FALSE, FALSE, sizeof (ResolvedEvent)),
                         .begin_arguments = begin_arguments };

  memset (reader.metric_slots, -1, sizeof reader.metric_slots);
  read_document (&reader);
  for (int i = 0; i < WG_MAX_WORKERS && reader.batches[i].parser != NULL; i++)
    wg_event_batch_clear (&reader.batches[i]);
}

const WgReader wg_chrome_trace_reader = { "chrome-trace", WG_CONTAINER_JSON, detect_trace, read_trace };
