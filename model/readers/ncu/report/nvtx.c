#include "model/readers/ncu/report/nvtx.h"

enum
{
  STATE_DOMAINS = 1,
  STATE_THREADS = 2,
  STATE_START_END_DOMAINS = 3,
  THREAD_ID = 1,
  THREAD_DOMAINS = 2,
  DOMAIN_ID = 1,
  DOMAIN_RANGES = 3,  /* in a domain of a thread, or a start/end domain */
  DOMAIN_STRINGS = 3, /* in STATE_DOMAINS */
  STRING_ID = 1,
  STRING_TEXT = 2,
  ATTRIBUTES_MESSAGE = 5,
  MESSAGE_TEXT = 2,
  MESSAGE_STRING_ID = 3
};

/* The field numbers of a type of range. */
typedef struct
{
  guint name, attributes, api_call_id;
} RangeFields;

static const RangeFields push_pop_fields = { 1, 2, 3 }, start_end_fields = { 2, 3, 4 };

typedef struct
{
  const RangeFields *fields; /* NULL if there is no range */
  WgProtobufMessage message;
  guint64 domain_id, api_call_id;
} Range;

/* Replaces @latest with each range of @domain that began at or after it. */
static void
find_latest_range (WgProtobufMessage domain, const RangeFields *fields, Range *latest)
{
  guint64 domain_id = wg_protobuf_get_integer (domain, DOMAIN_ID);
  WgProtobufMessage message;

  while (wg_protobuf_next_message (&domain, DOMAIN_RANGES, &message))
    {
      Range range = { fields, message, domain_id, wg_protobuf_get_integer (message, fields->api_call_id) };

      if (range.api_call_id >= latest->api_call_id)
        *latest = range;
    }
}

static WgSpan
find_registered_string (WgProtobufMessage state, guint64 domain_id, guint64 string_id)
{
  WgProtobufMessage domain, string;

  while (wg_protobuf_next_message (&state, STATE_DOMAINS, &domain))
    if (wg_protobuf_get_integer (domain, DOMAIN_ID) == domain_id)
      while (wg_protobuf_next_message (&domain, DOMAIN_STRINGS, &string))
        if (wg_protobuf_get_integer (string, STRING_ID) == string_id)
          return wg_protobuf_get_bytes (string, STRING_TEXT);
  return WG_EMPTY_SPAN;
}

static WgSpan
get_range_name (WgProtobufMessage state, const Range *range)
{
  WgProtobufMessage message = wg_protobuf_get_message (
      wg_protobuf_get_message (range->message, range->fields->attributes), ATTRIBUTES_MESSAGE);
  WgSpan name = wg_protobuf_get_bytes (range->message, range->fields->name);

  if (name.length == 0)
    name = wg_protobuf_get_bytes (message, MESSAGE_TEXT);
  return name.length > 0 ? name
                         : find_registered_string (state, range->domain_id,
                                                   wg_protobuf_get_integer (message, MESSAGE_STRING_ID));
}

WgSpan
wg_ncu_find_nvtx_range (WgProtobufMessage state, guint64 thread_id)
{
  WgProtobufMessage thread, domain;
  Range range = { NULL };

  for (WgProtobufMessage threads = state; wg_protobuf_next_message (&threads, STATE_THREADS, &thread);)
    if (wg_protobuf_get_integer (thread, THREAD_ID) == thread_id)
      while (wg_protobuf_next_message (&thread, THREAD_DOMAINS, &domain))
        find_latest_range (domain, &push_pop_fields, &range);
  for (WgProtobufMessage domains = state;
       range.fields != &push_pop_fields
       && wg_protobuf_next_message (&domains, STATE_START_END_DOMAINS, &domain);)
    find_latest_range (domain, &start_end_fields, &range);
  return range.fields != NULL ? get_range_name (state, &range) : WG_EMPTY_SPAN;
}
