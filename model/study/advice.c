#include "model/study/advice.h"

#include "model/base/path-redaction.h"

static void
clear_advice (gpointer data)
{
  g_free (((WgAdvice *) data)->title);
  g_free (((WgAdvice *) data)->text);
}

GArray *
wg_advice_array_new (void)
{
  GArray *array = g_array_new (FALSE, FALSE, sizeof (WgAdvice));

  g_array_set_clear_func (array, clear_advice);
  return array;
}

void
wg_advice_array_add (GArray *array, WgAdvice advice, WgSpan title, WgSpan text)
{
  advice.title = wg_redact_paths (title);
  advice.text = wg_redact_paths (text);
  g_array_append_val (array, advice);
}

void
wg_advice_array_add_copy (GArray *array, const WgAdvice *advice)
{
  WgAdvice copy = *advice;

  copy.title = g_strdup (advice->title);
  copy.text = g_strdup (advice->text);
  g_array_append_val (array, copy);
}

const char *
wg_advice_level_to_text (WgAdviceLevel level)
{
  static const char *const names[] = { "information", "warning", "optimization" };

  return names[level];
}
