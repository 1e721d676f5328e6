/* Reads the names, numbers and metric instances that occur in several messages of a report. */
#pragma once

#include <math.h>

#include "model/base/input-limits.h"
#include "model/data/value.h"
#include "model/parse/protobuf.h"

/* The keys of instances that are not addresses are indexes, which are lower, or timestamps, which are higher.
 */
#define WG_NCU_MIN_ADDRESS ((guint64) 1 << 12)
#define WG_NCU_MAX_ADDRESS ((guint64) 1 << 57)

enum
{
  WG_NCU_METRIC_NAME_INDEX = 1,
  WG_NCU_METRIC_VALUE = 2,
  WG_NCU_METRIC_INSTANCES = 3,
  WG_NCU_INSTANCE_KEY = 1,
  WG_NCU_INSTANCE_VALUE = 2
};

/* The value of a metric for one instruction, opcode or hardware unit. */
typedef struct
{
  WgProtobufField key, value;
} WgNcuInstance;

/* Returns the only field of @value, which is a string or a number of any type. */
G_ALWAYS_INLINE static inline WgProtobufField
wg_ncu_read_variant (WgProtobufMessage value)
{
  WgProtobufField field;

  return wg_protobuf_next_field (&value, &field) ? field : (WgProtobufField){ .message = value };
}

/* Consumes @metric up to and including its next instance. */
G_ALWAYS_INLINE static inline gboolean
wg_ncu_next_instance (WgProtobufMessage *metric, WgNcuInstance *instance)
{
  WgProtobufMessage message;
  WgProtobufField field;

  if (!wg_protobuf_next_message (metric, WG_NCU_METRIC_INSTANCES, &message))
    return FALSE;
  instance->key = instance->value =
      (WgProtobufField){ .message = { { message.bytes.text, 0 }, message.error_position } };
  while (wg_protobuf_next_field (&message, &field))
    if (field.number == WG_NCU_INSTANCE_KEY)
      instance->key = wg_ncu_read_variant (field.message);
    else if (field.number == WG_NCU_INSTANCE_VALUE)
      instance->value = wg_ncu_read_variant (field.message);
  return TRUE;
}

/* Returns NAN if @field is absent, a string or infinite. */
static inline double
wg_ncu_field_to_finite_number (const WgProtobufField *field)
{
  double number = wg_protobuf_field_to_number (field);

  return isfinite (number) ? number : NAN;
}

/* Returns @string as a value. If it is too long, records an error and returns WG_VALUE_MISSING. */
static inline WgValue
wg_ncu_read_name (WgProtobufMessage string)
{
  if (string.bytes.length <= WG_MAX_NAME_BYTES)
    return wg_value_from_span (string.bytes);
  wg_protobuf_set_error (string);
  return WG_VALUE_MISSING;
}
