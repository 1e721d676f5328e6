#include "ui/dialogs/dialogs.h"

#include <glib/gi18n.h>

#include "charts/figure/figure-document.h"
#include "model/base/error.h"
#include "model/store/study-file.h"
#include "ui/session/locations.h"
#include "ui/session/preferences.h"
#include "ui/widgets/widgets.h"

/* Data for the "response" handler of a dialog. Owned by the dialog. */
typedef struct
{
  GWeakRef owner;
  GCallback callback;
  const char *key;
  GtkWidget *entries[WG_MAX_PROMPT_FIELDS], *error_label;
} CallbackData;

static GtkWindow *
get_window (gpointer owner)
{
  return GTK_WINDOW (gtk_widget_get_root (owner));
}

static void
free_callback_data (gpointer data, GClosure *closure)
{
  g_weak_ref_clear (&((CallbackData *) data)->owner);
  g_free (data);
}

static CallbackData *
connect_response_handler (gpointer dialog, GCallback on_response, gpointer owner, GCallback callback)
{
  CallbackData *callback_data = g_new0 (CallbackData, 1);

  g_weak_ref_init (&callback_data->owner, owner);
  callback_data->callback = callback;
  g_signal_connect_data (dialog, "response", on_response, callback_data, free_callback_data, 0);
  return callback_data;
}

static void
on_file_chooser_response (GtkFileChooser *chooser, int response, CallbackData *callback_data)
{
  G_GNUC_UNUSED g_autoptr (GtkFileChooserNative) dialog = GTK_FILE_CHOOSER_NATIVE (chooser);
  g_autoptr (GObject) owner = g_weak_ref_get (&callback_data->owner);
  g_autoptr (GListModel) files =
      owner != NULL && response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files (chooser) : NULL;
  g_autoptr (GPtrArray) locations = wg_locations_new (NULL);
  g_autoptr (GFile) directory = NULL;

  for (guint i = 0; files != NULL && i < g_list_model_get_n_items (files); i++)
    g_ptr_array_add (locations, g_list_model_get_item (files, i));
  if (locations->len == 0)
    return;

  directory = g_file_get_parent (locations->pdata[0]);
  if (directory != NULL)
    wg_preferences_set_last_directory (directory);
  if (gtk_file_chooser_get_action (chooser) == GTK_FILE_CHOOSER_ACTION_SAVE)
    ((WgTargetSelectedFunc) callback_data->callback) (owner, locations->pdata[0]);
  else
    ((WgFilesSelectedFunc) callback_data->callback) (owner, locations);
}

static GtkFileChooser *
create_file_chooser (gpointer owner, const char *title, GtkFileChooserAction action, GCallback callback)
{
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (title, get_window (owner), action, NULL, NULL);
  g_autoptr (GFile) directory = wg_preferences_get_last_directory ();

  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  if (directory != NULL)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), directory, NULL);
  connect_response_handler (dialog, G_CALLBACK (on_file_chooser_response), owner, callback);
  return GTK_FILE_CHOOSER (dialog);
}

void
wg_show_open_dialog (gpointer owner, const char *title, WgFileChooserMode mode, WgFilesSelectedFunc callback)
{
  GtkFileChooser *chooser =
      create_file_chooser (owner, title,
                           mode == WG_FILE_CHOOSER_DIRECTORY ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                                             : GTK_FILE_CHOOSER_ACTION_OPEN,
                           G_CALLBACK (callback));

  /* Result files have no filter, because they can have any name. */
  if (mode == WG_FILE_CHOOSER_STUDY || mode == WG_FILE_CHOOSER_FIGURE_FILE)
    {
      g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

      gtk_file_filter_set_name (filter,
                                mode == WG_FILE_CHOOSER_STUDY ? _ ("Warpglass studies") : _ ("Figure files"));
      gtk_file_filter_add_pattern (filter, mode == WG_FILE_CHOOSER_STUDY ? "*" WG_STUDY_SUFFIX
                                                                         : "*" WG_FIGURE_FILE_SUFFIX);
      gtk_file_chooser_add_filter (chooser, filter);
    }
  gtk_file_chooser_set_select_multiple (chooser, mode == WG_FILE_CHOOSER_FILES);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
wg_show_save_dialog (gpointer owner, const char *title, const char *default_name,
                     WgTargetSelectedFunc callback)
{
  GtkFileChooser *chooser =
      create_file_chooser (owner, title, GTK_FILE_CHOOSER_ACTION_SAVE, G_CALLBACK (callback));
  g_autofree char *sanitized_name = g_strdelimit (g_strdup (default_name), "/\\:*?\"<>|", '-');

  gtk_file_chooser_set_current_name (chooser, sanitized_name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static AdwMessageDialog *
create_message_dialog (gpointer owner, const char *heading, const char *body)
{
  GtkWidget *dialog = adw_message_dialog_new (get_window (owner), heading, body);

  gtk_window_set_title (GTK_WINDOW (dialog), heading);
  return ADW_MESSAGE_DIALOG (dialog);
}

static void
copy_command (GtkWidget *dialog, const char *response, const char *command)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (dialog), command);
}

static void
free_command (gpointer command, GClosure *closure)
{
  g_free (command);
}

void
wg_show_error (gpointer owner, const char *heading, const GError *error)
{
  AdwMessageDialog *dialog;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  dialog = create_message_dialog (owner, heading, NULL);
  /* The label is selectable because the message may contain a command to copy. */
  adw_message_dialog_set_extra_child (
      dialog, g_object_new (GTK_TYPE_LABEL, "label", error->message, "selectable", TRUE, "can-focus", FALSE,
                            "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 56, NULL));
  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  if (wg_error_get_command (error) != NULL)
    {
      adw_message_dialog_add_response (dialog, "copy", _ ("C_opy Command"));
      adw_message_dialog_set_response_appearance (dialog, "copy", ADW_RESPONSE_SUGGESTED);
      g_signal_connect_data (dialog, "response::copy", G_CALLBACK (copy_command),
                             g_strdup (wg_error_get_command (error)), free_command, 0);
    }
  gtk_window_present (GTK_WINDOW (dialog));
}

void
wg_show_toast (gpointer owner, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  gtk_widget_activate_action (GTK_WIDGET (wg_widget_get_main_window (owner)), "win.toast", "s", markup);
}

void
wg_show_about (gpointer owner)
{
  adw_show_about_window (get_window (owner), "application-name", "Warpglass", "application-icon",
                         WG_APPLICATION_ID, "version", WG_VERSION, "license-type", GTK_LICENSE_MIT_X11,
                         "comments", _ ("Linked views of GPU profiles and fault-injection campaigns"),
                         /* Translators: say who or what made this translation. */
                         "translator-credits", _ ("translator-credits"), NULL);
}

static void
on_save_prompt_response (AdwMessageDialog *dialog, const char *response, CallbackData *callback_data)
{
  g_autoptr (GObject) owner = g_weak_ref_get (&callback_data->owner);

  /* The callback may destroy the parent window before this dialog. */
  gtk_window_set_transient_for (GTK_WINDOW (dialog), NULL);
  if (owner != NULL && !g_str_equal (response, "close"))
    ((WgResponseFunc) callback_data->callback) (owner, response);
}

void
wg_show_save_prompt (gpointer owner, const char *title, WgResponseFunc callback)
{
  g_autofree char *body =
      g_strdup_printf (_ ("“%s” has changes that will be lost if you do not save it."), title);
  AdwMessageDialog *dialog = create_message_dialog (owner, _ ("Save the Study?"), body);

  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "discard", _ ("_Discard"), "save",
                                    _ ("_Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  connect_response_handler (dialog, G_CALLBACK (on_save_prompt_response), owner, G_CALLBACK (callback));
  gtk_window_present (GTK_WINDOW (dialog));
}

/* Every response hides a message dialog, so it is presented again if the callback rejects the text. */
static void
on_text_prompt_response (GtkWindow *dialog, const char *response, CallbackData *callback_data)
{
  g_autoptr (GObject) owner = g_weak_ref_get (&callback_data->owner);
  const char *texts[WG_MAX_PROMPT_FIELDS + 1] = { NULL };
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < WG_MAX_PROMPT_FIELDS && callback_data->entries[i] != NULL; i++)
    texts[i] = gtk_editable_get_text (GTK_EDITABLE (callback_data->entries[i]));
  if (owner == NULL || g_str_equal (response, "close")
      || ((WgTextEnteredFunc) callback_data->callback) (owner, callback_data->key, texts, &error))
    {
      gtk_window_destroy (dialog);
      return;
    }
  gtk_label_set_text (GTK_LABEL (callback_data->error_label), error->message);
  gtk_widget_set_visible (callback_data->error_label, TRUE);
  gtk_window_present (dialog);
}

void
wg_show_text_prompt (gpointer owner, const WgPrompt *prompt, WgTextEnteredFunc callback)
{
  AdwMessageDialog *dialog = create_message_dialog (owner, prompt->heading, prompt->body);
  CallbackData *callback_data =
      connect_response_handler (dialog, G_CALLBACK (on_text_prompt_response), owner, G_CALLBACK (callback));
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8);

  callback_data->key = prompt->key;
  for (guint i = 0; prompt->labels[i] != NULL; i++)
    {
      callback_data->entries[i] = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", prompt->labels[i], "text",
                                                prompt->texts[i] != NULL ? prompt->texts[i] : "",
                                                "activates-default", TRUE, "width-chars", 36, NULL);
      gtk_accessible_update_property (GTK_ACCESSIBLE (callback_data->entries[i]),
                                      GTK_ACCESSIBLE_PROPERTY_LABEL, prompt->labels[i], -1);
      gtk_box_append (GTK_BOX (box), callback_data->entries[i]);
    }
  callback_data->error_label =
      g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "wrap", TRUE, "max-width-chars", 44, "lines", 6,
                    "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class (callback_data->error_label, "error");
  gtk_box_append (GTK_BOX (box), callback_data->error_label);

  adw_message_dialog_set_extra_child (dialog, box);
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "accept", prompt->accept_label, NULL);
  adw_message_dialog_set_response_appearance (dialog, "accept", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "accept");
  gtk_window_set_hide_on_close (GTK_WINDOW (dialog), TRUE);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (callback_data->entries[0]);
}
