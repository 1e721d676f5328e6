/* A zero-copy reader of the protobuf wire format. It never recurses: the caller opens each nested message
 * that it needs, and all others are skipped by their length. */
#pragma once

#include "model/parse/byte-cursor.h"

typedef struct
{
  WgSpan bytes; /* the fields that have not been read */
  /* Shared by a message and its nested messages: receives the address of the first malformed field. */
  const char **error_position;
} WgProtobufMessage;

typedef enum
{
  WG_PROTOBUF_VARINT = 0,
  WG_PROTOBUF_FIXED64 = 1,
  WG_PROTOBUF_BYTES = 2, /* a string or a nested message */
  WG_PROTOBUF_FIXED32 = 5,
} WgProtobufWireType;

/* Members that do not apply to the wire type are 0 or empty. */
typedef struct
{
  guint64 number; /* 0 if the field is absent */
  WgProtobufWireType type;
  guint64 integer;
  WgProtobufMessage message;
} WgProtobufField;

/* Records that @message is malformed at its current position, unless an earlier error is recorded. */
static inline void
wg_protobuf_set_error (WgProtobufMessage message)
{
  if (*message.error_position == NULL)
    *message.error_position = message.bytes.text;
}

/* Consumes the next field of @message. Returns FALSE at the end, or if the field is malformed. */
G_ALWAYS_INLINE static inline gboolean
wg_protobuf_next_field (WgProtobufMessage *message, WgProtobufField *field)
{
  WgByteCursor cursor = { message->bytes };
  guint64 tag;

  if (message->bytes.length == 0)
    return FALSE;
  tag = wg_byte_cursor_read_uleb128 (&cursor);
  *field = (WgProtobufField){ tag >> 3, tag & 7, 0, { { message->bytes.text, 0 }, message->error_position } };
  if (field->type == WG_PROTOBUF_BYTES)
    field->message.bytes = wg_byte_cursor_read_span (&cursor, wg_byte_cursor_read_uleb128 (&cursor));
  else if (field->type == WG_PROTOBUF_VARINT)
    field->integer = wg_byte_cursor_read_uleb128 (&cursor);
  else if (field->type == WG_PROTOBUF_FIXED64)
    field->integer = wg_byte_cursor_read_integer (&cursor, 8);
  else if (field->type == WG_PROTOBUF_FIXED32)
    field->integer = wg_byte_cursor_read_integer (&cursor, 4);
  else
    wg_byte_cursor_fail (&cursor);

  if (G_UNLIKELY (cursor.has_failed || field->number == 0))
    {
      wg_protobuf_set_error (*message);
      message->bytes.length = 0;
      return FALSE;
    }
  message->bytes = cursor.remaining;
  return TRUE;
}

/* Consumes @message up to and including its next string or nested message with field @number. */
gboolean wg_protobuf_next_message (WgProtobufMessage *message, guint number, WgProtobufMessage *nested);

/* Returns the first field @number of @message, or an absent field. */
WgProtobufField wg_protobuf_find_field (WgProtobufMessage message, guint number);

/* Stores the last occurrence of each field whose number is below @n_fields at that index of @fields. Faster
 * than several calls of wg_protobuf_find_field() for a message with many fields. */
void wg_protobuf_index_fields (WgProtobufMessage message, WgProtobufField *fields, guint n_fields);

/* Returns a varint as an unsigned number, a fixed-width field as a float or double, and otherwise NAN. */
double wg_protobuf_field_to_number (const WgProtobufField *field);

/* These functions return an empty message, an empty span or 0 if the field is absent. */

static inline WgProtobufMessage
wg_protobuf_get_message (WgProtobufMessage message, guint number)
{
  return wg_protobuf_find_field (message, number).message;
}

static inline WgSpan
wg_protobuf_get_bytes (WgProtobufMessage message, guint number)
{
  return wg_protobuf_find_field (message, number).message.bytes;
}

static inline guint64
wg_protobuf_get_integer (WgProtobufMessage message, guint number)
{
  return wg_protobuf_find_field (message, number).integer;
}
