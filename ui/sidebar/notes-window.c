#include "ui/sidebar/notes-window.h"

#include <glib/gi18n.h>

#include "ui/widgets/widgets.h"

char *
wg_study_join_notes (const WgStudy *study, guint max_count)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (study->notes->len, max_count); i++)
    {
      g_autofree char *note = wg_study_note_to_text (wg_study_get_note (study, i));

      g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", note);
    }
  return g_string_free (text, FALSE);
}

void
wg_show_notes (GtkWindow *parent, const WgStudy *study)
{
  g_autofree char *notes = wg_study_join_notes (study, G_MAXUINT);
  GtkWidget *view = g_object_new (GTK_TYPE_TEXT_VIEW, "editable", FALSE, "cursor-visible", FALSE, "wrap-mode",
                                  GTK_WRAP_WORD_CHAR, "pixels-below-lines", 10, "top-margin", 16,
                                  "left-margin", 18, "right-margin", 18, NULL);

  gtk_text_buffer_set_text (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)),
                            notes[0] != '\0' ? notes : _ ("All records were imported."), -1);
  wg_present_scrolled_dialog (parent, _ ("Import Notes"), view, 720, 420);
}
