#include "ui/sidebar/run-labels.h"

#include "model/base/common-words.h"

#define MAX_UNSHORTENED_LENGTH 16

GPtrArray *
wg_study_list_short_run_names (const WgStudy *study, gboolean is_campaign)
{
  g_autofree WgSpan *directories = g_new (WgSpan, study->runs->len);
  g_autofree WgSpan *file_names = g_new (WgSpan, study->runs->len);
  GPtrArray *names = g_ptr_array_new ();
  gboolean has_long_name = FALSE;

  for (guint i = 0; i < study->runs->len; i++)
    if (wg_run_is_campaign (wg_study_get_run (study, i)) == is_campaign)
      {
        const char *name = wg_value_to_text (wg_study_get_run (study, i)->name), *slash = strrchr (name, '/');

        directories[names->len] = (WgSpan){ name, slash != NULL ? slash - name : 0 };
        file_names[names->len] = wg_span_from_text (slash != NULL ? slash + 1 : name);
        has_long_name |= strlen (name) > MAX_UNSHORTENED_LENGTH;
        g_ptr_array_add (names, (gpointer) name);
      }
  if (!has_long_name)
    return names;
  wg_remove_common_words (directories, names->len);
  wg_remove_common_words (file_names, names->len);
  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *name =
          g_build_path ("/", wg_intern_span (directories[i]), wg_intern_span (file_names[i]), NULL);

      names->pdata[i] = (gpointer) wg_intern_text (name);
    }
  return names;
}
