#include "ui/window/window-paste.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "model/base/span.h"
#include "ui/dialogs/dialogs.h"
#include "ui/session/locations.h"
#include "ui/widgets/widgets.h"

#define PASTE_STATE_KEY "paste-state"
#define IS_PASTED_KEY "is-pasted"

typedef struct
{
  void (*add_locations) (WgWindow *self, GPtrArray *locations);
  char *directory; /* NULL until the first paste */
  GPtrArray *files;
} PasteState;

static void
free_paste_state (gpointer data)
{
  PasteState *state = data;

  for (guint i = 0; i < state->files->len; i++)
    g_file_delete (state->files->pdata[i], NULL, NULL);
  if (state->directory != NULL)
    g_rmdir (state->directory);
  g_ptr_array_unref (state->files);
  g_free (state->directory);
  g_free (state);
}

static GFile *
write_pasted_file (PasteState *state, const char *text, GError **error)
{
  g_autofree char *name = g_strdup_printf ("pasted-%u.txt", state->files->len + 1);
  g_autofree char *lines = g_strconcat (text, g_str_has_suffix (text, "\n") ? NULL : "\n", NULL);
  GFile *location;

  if (state->directory == NULL && (state->directory = g_dir_make_tmp ("warpglass-XXXXXX", error)) == NULL)
    return NULL;
  location = g_file_new_build_filename (state->directory, name, NULL);
  g_object_set_data (G_OBJECT (location), IS_PASTED_KEY, location);
  g_ptr_array_add (state->files, location);
  return g_file_set_contents_full (g_file_peek_path (location), lines, -1, G_FILE_SET_CONTENTS_NONE, 0600,
                                   error)
             ? location
             : NULL;
}

static void
on_text_received (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (WgWindow) window = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  PasteState *state = g_object_get_data (G_OBJECT (window), PASTE_STATE_KEY);
  g_autoptr (GPtrArray) locations = NULL;
  g_autoptr (GError) error = NULL;
  GFile *location;

  if (state == NULL)
    return;
  if (text == NULL || wg_span_find (wg_span_trim (wg_span_from_text (text)), "\n") == NULL)
    {
      wg_show_toast (window, _ ("The clipboard has no table. Copy the cells with their header row"));
      return;
    }
  location = write_pasted_file (state, text, &error);
  if (location == NULL)
    {
      wg_show_error (window, _ ("Could Not Open the Files"), error);
      return;
    }
  locations = wg_locations_new (location);
  state->add_locations (window, locations);
}

static gboolean
paste_table (GtkWidget *window, GVariant *arguments, gpointer data)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (window), NULL, on_text_received,
                                 g_object_ref (window));
  return TRUE;
}

static void
on_window_unrealized (GObject *window)
{
  g_object_set_data (window, PASTE_STATE_KEY, NULL);
}

void
wg_window_init_paste (WgWindow *self, void (*add_locations) (WgWindow *self, GPtrArray *locations))
{
  GtkEventController *controller = gtk_shortcut_controller_new ();
  PasteState *state = g_new (PasteState, 1);

  *state = (PasteState){ add_locations, .files = g_ptr_array_new_with_free_func (g_object_unref) };
  g_object_set_data_full (G_OBJECT (self), PASTE_STATE_KEY, state, free_paste_state);
  g_signal_connect (self, "unrealize", G_CALLBACK (on_window_unrealized), NULL);
  /* Unlike an accelerator, this runs only if no text field has handled the key. */
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (controller),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (WG_PRIMARY_ACCEL "v"),
                        gtk_callback_action_new (paste_table, NULL, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}

gboolean
wg_location_is_pasted (GFile *location)
{
  return g_object_get_data (G_OBJECT (location), IS_PASTED_KEY) != NULL;
}
