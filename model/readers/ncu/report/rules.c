#include "model/readers/ncu/report/rules.h"

#include "model/readers/ncu/markup.h"
#include "model/readers/ncu/report/values.h"

enum
{
  RULE_ID = 1,
  RULE_TITLE = 2,
  RULE_BODY = 3,
  BODY_ITEMS = 1,
  ITEM_MESSAGE = 1,
  ITEM_SPEEDUP = 10,
  MESSAGE_TEXT = 1,
  MESSAGE_TYPE = 2,
  MESSAGE_TITLE = 4,
  SPEEDUP_TYPE = 1,
  SPEEDUP_PERCENT = 2
};

/* Type 3 reports a failure of the rule itself. */
enum
{
  MESSAGE_TYPE_NONE = 0,
  MESSAGE_TYPE_INFORMATION = 1,
  MESSAGE_TYPE_WARNING = 2,
  MESSAGE_TYPE_OPTIMIZATION = 4,
  SPEEDUP_TYPE_LOCAL = 1
};

#define MAX_TITLE_BYTES 256

static void
read_item (WgProtobufMessage item, WgAdvice advice, WgSpan rule_title, GArray *array)
{
  WgProtobufMessage message = wg_protobuf_get_message (item, ITEM_MESSAGE);
  WgProtobufMessage speedup = wg_protobuf_get_message (item, ITEM_SPEEDUP);
  WgProtobufField percent = wg_protobuf_find_field (speedup, SPEEDUP_PERCENT);
  WgSpan title = wg_protobuf_get_bytes (message, MESSAGE_TITLE);
  g_autoptr (GString) text = wg_ncu_convert_markup (wg_protobuf_get_bytes (message, MESSAGE_TEXT));

  if (text->len == 0)
    return;
  switch (wg_protobuf_get_integer (message, MESSAGE_TYPE))
    {
    case MESSAGE_TYPE_NONE:
    case MESSAGE_TYPE_INFORMATION:
      advice.level = WG_ADVICE_INFORMATION;
      break;
    case MESSAGE_TYPE_WARNING:
      advice.level = WG_ADVICE_WARNING;
      break;
    case MESSAGE_TYPE_OPTIMIZATION:
      advice.level = WG_ADVICE_OPTIMIZATION;
      break;
    default:
      return;
    }
  advice.speedup = wg_ncu_field_to_finite_number (&percent);
  advice.is_speedup_local = wg_protobuf_get_integer (speedup, SPEEDUP_TYPE) == SPEEDUP_TYPE_LOCAL;
  wg_advice_array_add (array, advice, title.length > 0 ? title : rule_title,
                       (WgSpan){ text->str, text->len });
}

void
wg_ncu_read_rule_result (WgProtobufMessage rule_result, WgAdvice launch, GArray *advice)
{
  WgProtobufMessage body = wg_protobuf_get_message (rule_result, RULE_BODY), item;
  WgSpan title = wg_protobuf_get_bytes (rule_result, RULE_TITLE);

  /* Each item may copy the title. */
  title.length = MIN (title.length, MAX_TITLE_BYTES);
  launch.rule = wg_value_to_text (wg_ncu_read_name (wg_protobuf_get_message (rule_result, RULE_ID)));
  while (wg_protobuf_next_message (&body, BODY_ITEMS, &item))
    read_item (item, launch, title, advice);
}
