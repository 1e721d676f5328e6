#include "model/readers/chrome-trace/event.h"

#include "model/data/standard-names.h"

/* The exponent that converts microseconds to nanoseconds. */
#define TIME_EXPONENT 3
/* The members of "args" are two levels below the event. */
#define EVENT_DEPTH 2

enum
{
  GRID_METRIC = 0,
  BLOCK_METRIC = 3,
  BYTES_METRIC = 6,
  FIRST_NAMED_METRIC /* this metric and the following ones are named after their key in "args" */
};

#define LAUNCH_SETTING(name, base_unit)                                                                      \
  {                                                                                                          \
    name, .unit = (base_unit), .aggregation = WG_AGGREGATION_MEDIAN                                          \
  }

const WgMetric wg_event_launch_metrics[WG_N_LAUNCH_METRICS] = {
  LAUNCH_SETTING ("grid x", ""),
  LAUNCH_SETTING ("grid y", ""),
  LAUNCH_SETTING ("grid z", ""),
  LAUNCH_SETTING ("block x", ""),
  LAUNCH_SETTING ("block y", ""),
  LAUNCH_SETTING ("block z", ""),
  { WG_METRIC_COPIED_BYTES, .unit = "B", .aggregation = WG_AGGREGATION_SUM },
  LAUNCH_SETTING ("registers per thread", ""),
  LAUNCH_SETTING ("shared memory", "B"),
  LAUNCH_SETTING ("blocks per SM", ""),
  LAUNCH_SETTING ("warps per SM", ""),
  { "est. achieved occupancy %", .unit = "%", .aggregation = WG_AGGREGATION_TIME_WEIGHTED_MEAN },
};

#define CATEGORY(name, ...)                                                                                  \
  {                                                                                                          \
    { name, sizeof (name) - 1 }, __VA_ARGS__                                                                 \
  }

/* The names of old and new versions of PyTorch, ignoring case. Any other category is an annotation. */
static const struct
{
  WgSpan name;
  WgEventType type;
  WgRangeType range_type;
} categories[] = {
  CATEGORY ("cpu_op", WG_EVENT_RANGE, WG_RANGE_OPERATOR),
  CATEGORY ("python_function", WG_EVENT_RANGE, WG_RANGE_PYTHON),
  CATEGORY ("cuda_runtime", WG_EVENT_RANGE, WG_RANGE_API_CALL),
  CATEGORY ("kernel", WG_EVENT_KERNEL),
  CATEGORY ("gpu_memcpy", WG_EVENT_COPY),
  CATEGORY ("gpu_memset", WG_EVENT_MEMSET),
  CATEGORY ("cuda_driver", WG_EVENT_RANGE, WG_RANGE_API_CALL),
  CATEGORY ("xpu_runtime", WG_EVENT_RANGE, WG_RANGE_API_CALL),
  CATEGORY ("runtime", WG_EVENT_RANGE, WG_RANGE_API_CALL),
  CATEGORY ("operator", WG_EVENT_RANGE, WG_RANGE_OPERATOR),
  CATEGORY ("memcpy", WG_EVENT_COPY),
  CATEGORY ("memset", WG_EVENT_MEMSET),
  CATEGORY ("gpu_user_annotation", WG_EVENT_IGNORED),
  CATEGORY ("cuda_sync", WG_EVENT_IGNORED),
  CATEGORY ("cuda_event", WG_EVENT_IGNORED),
  CATEGORY ("cuda_profiler_range", WG_EVENT_IGNORED),
  CATEGORY ("overhead", WG_EVENT_IGNORED),
  CATEGORY ("trace", WG_EVENT_IGNORED),
};

/* The members of an event; NULL if absent. */
typedef struct
{
  const WgJsonNode *phase, *category, *name, *process_id, *thread_id, *start, *duration, *arguments;
} EventMembers;

void
wg_event_batch_init (WgEventBatch *batch)
{
  *batch = (WgEventBatch){ wg_json_parser_new (), g_array_new (FALSE, FALSE, sizeof (WgEvent)),
                           g_array_new (FALSE, FALSE, sizeof (WgLaunchArguments)), g_string_new (NULL) };
}

void
wg_event_batch_clear (WgEventBatch *batch)
{
  wg_json_parser_free (batch->parser);
  g_array_unref (batch->events);
  g_array_unref (batch->arguments);
  g_string_free (batch->names, TRUE);
}

static EventMembers
find_members (const WgJsonNode *event)
{
  EventMembers members = { NULL };

  WG_JSON_FOREACH_CHILD (member, event)
    {
      WgSpan key = wg_json_get_key (member);

      if (wg_span_equals_text (key, "ph"))
        members.phase = member;
      else if (wg_span_equals_text (key, "cat"))
        members.category = member;
      else if (wg_span_equals_text (key, "name"))
        members.name = member;
      else if (wg_span_equals_text (key, "pid"))
        members.process_id = member;
      else if (wg_span_equals_text (key, "tid"))
        members.thread_id = member;
      else if (wg_span_equals_text (key, "ts"))
        members.start = member;
      else if (wg_span_equals_text (key, "dur"))
        members.duration = member;
      else if (wg_span_equals_text (key, "args"))
        members.arguments = member;
    }
  return members;
}

static void
classify_event (const EventMembers *members, WgEvent *event)
{
  WgSpan category = wg_json_get_text (members->category);

  event->type = WG_EVENT_RANGE;
  event->range_type = WG_RANGE_ANNOTATION;
  for (gsize i = 0; i < G_N_ELEMENTS (categories); i++)
    if (category.length == categories[i].name.length
        && (wg_span_equal (category, categories[i].name)
            || wg_span_equals_ignore_case (category, categories[i].name.text)))
      {
        event->type = categories[i].type;
        event->range_type = categories[i].range_type;
        break;
      }
  if (wg_span_starts_with (wg_json_get_text (members->name), "ProfilerStep#"))
    event->range_type = WG_RANGE_STEP;
}

static gint64
decode_id (const WgJsonNode *node)
{
  gint64 id = 0;

  if (node == NULL || (wg_json_get_fixed_point (node, 0, &id) && id >= WG_MIN_NUMERIC_ID))
    return id;
  return WG_MIN_NUMERIC_ID - 1 - (gint64) (wg_span_hash (wg_json_get_text (node)) >> 4);
}

static WgValue
decode_integer_argument (const WgJsonNode *arguments, const char *key)
{
  gint64 integer;

  return wg_json_get_fixed_point (wg_json_find_member (arguments, key), 0, &integer)
             ? wg_value_from_integer (integer)
             : WG_VALUE_MISSING;
}

/* Parses the JSON text of an array such as [128, 1, 1]. */
static void
decode_sizes (WgSpan text, double sizes[3])
{
  for (int axis = 0; axis < 3 && text.length > 0; axis++)
    {
      WgSpan element;
      guint64 size;

      text = wg_span_skip (text, axis == 0);
      if (wg_span_cut (&text, axis < 2 ? "," : "]", &element)
          && wg_unsigned_parse (wg_span_trim (element), 10, &size))
        sizes[axis] = (double) size;
    }
}

static WgLaunchArguments
decode_launch_arguments (const WgJsonNode *arguments, WgEventType type)
{
  WgLaunchArguments launch = { decode_integer_argument (arguments, "device"),
                               decode_integer_argument (arguments, "stream") };

  for (int i = 0; i < WG_N_LAUNCH_METRICS; i++)
    launch.metrics[i] =
        i >= FIRST_NAMED_METRIC
            ? wg_json_get_number (wg_json_find_member (arguments, wg_event_launch_metrics[i].name))
            : NAN;
  decode_sizes (wg_json_get_text (wg_json_find_member (arguments, "grid")), launch.metrics + GRID_METRIC);
  decode_sizes (wg_json_get_text (wg_json_find_member (arguments, "block")), launch.metrics + BLOCK_METRIC);
  if (type == WG_EVENT_COPY)
    launch.metrics[BYTES_METRIC] = wg_json_get_number (wg_json_find_member (arguments, "bytes"));
  return launch;
}

static gboolean
has_duration (char phase)
{
  return phase == 'X' || phase == 'B' || phase == 'E';
}

/* Returns TRUE if @text starts with a phase that has no duration. A third of PyTorch's events are flow
 * arrows, which then need no parsing. */
static gboolean
starts_with_ignored_phase (WgSpan text)
{
  text = wg_span_trim (wg_span_skip (text, 1));
  if (!wg_span_starts_with (text, "\"ph\":"))
    return FALSE;
  text = wg_span_trim (wg_span_skip (text, strlen ("\"ph\":")));
  return text.length > 2 && text.text[0] == '"' && text.text[2] == '"' && !has_duration (text.text[1]);
}

/* Returns FALSE if @text is not a valid event. */
static gboolean
decode_event (WgEventBatch *batch, WgSpan text)
{
  const WgJsonNode *root = wg_json_parse_padded (batch->parser, text, EVENT_DEPTH);
  EventMembers members = find_members (root);
  WgSpan phase = wg_json_get_text (members.phase), name = wg_json_get_text (members.name);
  WgEvent event = { .end = WG_TRACE_OPEN_END,
                    .correlation_id = WG_NO_CORRELATION,
                    .phase = phase.length == 1 ? phase.text[0] : 0 };
  gint64 duration;

  if (!has_duration (event.phase))
    return root != NULL;
  classify_event (&members, &event);
  if (event.type == WG_EVENT_IGNORED && event.phase == 'X')
    return TRUE;
  if (!wg_json_get_fixed_point (members.start, TIME_EXPONENT, &event.start))
    return FALSE;
  if (event.phase == 'X')
    {
      if (!wg_json_get_fixed_point (members.duration, TIME_EXPONENT, &duration))
        return FALSE;
      event.end = event.start + duration;
    }

  event.process_id = decode_id (members.process_id);
  event.thread_id = decode_id (members.thread_id);
  if (event.type != WG_EVENT_RANGE || event.range_type == WG_RANGE_API_CALL)
    wg_json_get_fixed_point (wg_json_find_member (members.arguments, "correlation"), 0,
                             &event.correlation_id);
  if (event.type != WG_EVENT_RANGE)
    {
      WgLaunchArguments arguments = decode_launch_arguments (members.arguments, event.type);

      event.arguments = g_array_append_val (batch->arguments, arguments)->len - 1;
    }
  event.name_offset = batch->names->len;
  event.name_length = name.length;
  g_string_append_len (batch->names, name.text, name.length);
  g_array_append_val (batch->events, event);
  return TRUE;
}

void
wg_event_batch_decode (WgEventBatch *batch, const WgSpan *texts, guint n_texts)
{
  g_array_set_size (batch->events, 0);
  g_array_set_size (batch->arguments, 0);
  g_string_truncate (batch->names, 0);
  batch->n_invalid = 0;
  for (guint i = 0; i < n_texts; i++)
    if (!starts_with_ignored_phase (texts[i]) && !decode_event (batch, texts[i]) && batch->n_invalid++ == 0)
      batch->first_invalid = texts[i];
}
