#include "model/parse/protobuf.h"

#include <math.h>

static WgProtobufField
get_absent_field (WgProtobufMessage message)
{
  return (WgProtobufField){ .message = { { message.bytes.text, 0 }, message.error_position } };
}

gboolean
wg_protobuf_next_message (WgProtobufMessage *message, guint number, WgProtobufMessage *nested)
{
  WgProtobufField field;

  while (wg_protobuf_next_field (message, &field))
    if (field.number == number && field.type == WG_PROTOBUF_BYTES)
      {
        *nested = field.message;
        return TRUE;
      }
  return FALSE;
}

WgProtobufField
wg_protobuf_find_field (WgProtobufMessage message, guint number)
{
  WgProtobufField field;

  while (wg_protobuf_next_field (&message, &field))
    if (field.number == number)
      return field;
  return get_absent_field (message);
}

void
wg_protobuf_index_fields (WgProtobufMessage message, WgProtobufField *fields, guint n_fields)
{
  WgProtobufField field;

  for (guint i = 0; i < n_fields; i++)
    fields[i] = get_absent_field (message);
  while (wg_protobuf_next_field (&message, &field))
    if (field.number < n_fields)
      fields[field.number] = field;
}

double
wg_protobuf_field_to_number (const WgProtobufField *field)
{
  union
  {
    guint64 bits;
    double value;
  } binary64 = { field->integer };
  union
  {
    guint32 bits;
    float value;
  } binary32 = { (guint32) field->integer };

  if (field->number == 0 || field->type == WG_PROTOBUF_BYTES)
    return NAN;
  if (field->type == WG_PROTOBUF_VARINT)
    return (double) field->integer;
  return field->type == WG_PROTOBUF_FIXED64 ? binary64.value : binary32.value;
}
