#include "ui/application/application.h"

#include <glib/gi18n.h>

#include "charts/scene/text.h"
#include "model/import/loader.h"
#include "model/io/path.h"
#include "resources/ui-resources.h"
#include "ui/application/help.h"
#include "ui/application/shortcuts.h"
#include "ui/dialogs/dialogs.h"
#include "ui/session/locations.h"
#include "ui/window/window.h"

static void
create_window (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  gtk_window_present (GTK_WINDOW (wg_window_new (application, NULL)));
}

static void
show_help (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  wg_show_help (gtk_application_get_active_window (application));
}

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  wg_show_shortcuts (gtk_application_get_active_window (application));
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  wg_show_about (gtk_application_get_active_window (application));
}

/* Each window prompts for its own unsaved changes. */
static void
close_all_windows (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (application));

  for (const GList *window = windows; window != NULL; window = window->next)
    gtk_window_close (window->data);
}

/* Loads the stylesheet explicitly: old libadwaita versions have no contrast media query, and new ones warn
 * about style-hc.css. */
static void
update_contrast_style (AdwStyleManager *style_manager, GParamSpec *spec, GtkCssProvider *provider)
{
  if (adw_style_manager_get_high_contrast (style_manager))
    gtk_css_provider_load_from_resource (provider, "/app/warpglass/Warpglass/high-contrast.css");
  else
    gtk_css_provider_load_from_data (provider, "", 0);
}

static void
add_contrast_style (void)
{
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();
  AdwStyleManager *style_manager = adw_style_manager_get_default ();

  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
  g_signal_connect_object (style_manager, "notify::high-contrast", G_CALLBACK (update_contrast_style),
                           provider, 0);
  update_contrast_style (style_manager, NULL, provider);
}

static void
load_icon_theme_in_thread (GTask *task, gpointer icon_theme, gpointer data, GCancellable *cancellable)
{
  g_task_return_boolean (task, gtk_icon_theme_has_icon (icon_theme, WG_APPLICATION_ID));
}

/* GtkApplication invalidates the icon theme at startup, and the first lookup scans all of its directories. */
static void
preload_icon_theme (void)
{
  g_autoptr (GTask) task =
      g_task_new (gtk_icon_theme_get_for_display (gdk_display_get_default ()), NULL, NULL, NULL);

  g_task_run_in_thread (task, load_icon_theme_in_thread);
}

static void
on_startup (GtkApplication *application)
{
  static const GActionEntry actions[] = { { "new-window", create_window },
                                          { "help", show_help },
                                          { "shortcuts", show_shortcuts },
                                          { "about", show_about },
                                          { "quit", close_all_windows } };

  preload_icon_theme ();
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions), application);
  wg_shortcuts_install (application);
  add_contrast_style ();
}

static int
on_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("warpglass %s\n", WG_VERSION);
      return 0;
    }
  /* Overlaps with the initialisation of GTK, which takes about 100 ms on one core. */
  wg_text_preload_fonts ();
  return -1;
}

static int
on_command_line (GtkApplication *application, GApplicationCommandLine *command_line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  g_autoptr (GFile) sample = g_variant_dict_contains (options, "sample") ? wg_sample_get_location () : NULL;
  g_autoptr (GPtrArray) locations = wg_locations_new (sample);
  g_autofree const char **paths = NULL;
  WgWindow *window;

  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &paths);
  for (const char **path = paths; path != NULL && *path != NULL; path++)
    g_ptr_array_add (locations, g_uri_peek_scheme (*path) != NULL
                                    ? g_application_command_line_create_file_for_arg (command_line, *path)
                                    : wg_location_new_for_path (*path));
  window = wg_window_new (application, locations->len > 0 ? locations : NULL);
  wg_window_check_recovery (window);
  if (locations->len > 0)
    wg_window_present_when_loaded (window);
  else
    gtk_window_present (GTK_WINDOW (window));
  return 0;
}

/* On macOS, files opened from the Finder arrive through this signal. */
static void
on_open (GtkApplication *application, GFile **files, int n_files)
{
  g_autoptr (GPtrArray) locations = wg_locations_new (NULL);

  for (int i = 0; i < n_files; i++)
    g_ptr_array_add (locations, g_object_ref (files[i]));
  wg_window_present_when_loaded (wg_window_new (application, locations));
}

GtkApplication *
wg_application_new (void)
{
  static const GOptionEntry options[] = {
    { "sample", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Open the sample study") },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Print the version") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, N_ ("[PATH…]") },
    G_OPTION_ENTRY_NULL,
  };
  /* Each launch is a separate process, so that an out-of-memory failure does not affect other studies. */
  AdwApplication *application =
      adw_application_new (WG_APPLICATION_ID, G_APPLICATION_NON_UNIQUE | G_APPLICATION_HANDLES_COMMAND_LINE
                                                  | G_APPLICATION_HANDLES_OPEN);

  g_resources_register (wg_ui_get_resource ());
  g_set_application_name ("Warpglass");
  g_application_add_main_option_entries (G_APPLICATION (application), options);
  g_signal_connect_after (application, "startup", G_CALLBACK (on_startup), NULL);
  g_signal_connect (application, "handle-local-options", G_CALLBACK (on_handle_local_options), NULL);
  g_signal_connect (application, "command-line", G_CALLBACK (on_command_line), NULL);
  g_signal_connect (application, "open", G_CALLBACK (on_open), NULL);
  return GTK_APPLICATION (application);
}
