#include "model/study/derive/derive.h"

void
wg_derive_dimension (WgTable *table, const char *name, const char *const *inputs, WgDeriveFunc derive,
                     gpointer data)
{
  if (wg_table_find_dimension (table, name) != NULL)
    return;
  wg_table_derive_dimension (table, name, inputs, derive, data);
  wg_table_get_dimension (table, table->dimensions->len - 1)->is_derived = TRUE;
}

void
wg_derive_add_note (WgStudy *study, const WgFile *file, guint line, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;
  WgStudyNote note;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  note = (WgStudyNote){ file, line, wg_intern_text (text) };
  g_array_append_val (study->notes, note);
}
