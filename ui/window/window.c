#include <glib/gi18n.h>
#include <math.h>

#include "ui/dialogs/parameters-dialog.h"
#include "ui/session/preferences.h"
#include "ui/sidebar/filter-chips.h"
#include "ui/sidebar/notes-window.h"
#include "ui/sidebar/sidebar.h"
#include "ui/widgets/focus-keeper.h"
#include "ui/widgets/widgets.h"
#include "ui/window/welcome.h"
#include "ui/window/window-private.h"

#define DEFAULT_WIDTH 1440
#define DEFAULT_HEIGHT 900
#define MAX_EMPTY_PAGE_NOTES 3
/* The fraction of a monitor that remains if the desktop has panels and a dock. */
#define WORK_AREA_FRACTION 0.85
#define TOAST_TIMEOUT_SECONDS 3

G_DEFINE_FINAL_TYPE (WgWindow, wg_window, ADW_TYPE_APPLICATION_WINDOW)

WgState *
wg_window_get_state (WgWindow *self)
{
  return self->state;
}

void
wg_window_show_welcome_page (WgWindow *self)
{
  g_autoptr (GtkWidget) page = wg_welcome_page_new ();

  adw_bin_set_child (ADW_BIN (self->welcome_bin), page);
}

static void
set_action_enabled (WgWindow *self, const char *action_name, gboolean is_enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), action_name)), is_enabled);
}

static void
update_study_actions (WgWindow *self, gboolean has_study, gboolean has_records)
{
  for (const char *const *action = WG_NAMES ("save", "save-as", "add-files", "add-folder", "reload", "follow",
                                             "notes", "clear", "parameters", "refresh");
       *action != NULL; action++)
    set_action_enabled (self, *action, has_study);
  set_action_enabled (self, "export-report", has_records);
  gtk_widget_set_visible (self->export_button, has_records);
  gtk_widget_set_visible (self->history_box, has_records);
}

static void
on_study_changed (WgWindow *self)
{
  const WgStudy *study = wg_state_get_study (self->state);
  g_autofree char *notes = wg_study_join_notes (study, MAX_EMPTY_PAGE_NOTES);
  g_autofree char *markup = g_markup_escape_text (
      notes[0] != '\0' ? notes : _ ("Add the files of a profiler, a simulator or a fault injector."), -1);

  update_study_actions (self, TRUE, study->tables->len > 0);
  adw_status_page_set_description (ADW_STATUS_PAGE (self->empty_page), markup);
  gtk_stack_set_visible_child (self->content_stack,
                               study->tables->len > 0 ? self->sidebar_paned : self->empty_page);
}

static void
on_state_changed (WgWindow *self)
{
  g_autofree char *title =
      g_strconcat (wg_state_is_unsaved (self->state) ? "• " : "", wg_state_get_title (self->state), NULL);
  g_autofree char *window_title = g_strconcat (title, " – Warpglass", NULL);

  gtk_label_set_label (GTK_LABEL (self->title_label), title);
  if (!g_str_equal (window_title, gtk_window_get_title (GTK_WINDOW (self))))
    gtk_window_set_title (GTK_WINDOW (self), window_title);
  set_action_enabled (self, "back", wg_state_can_navigate_history (self->state, -1));
  set_action_enabled (self, "forward", wg_state_can_navigate_history (self->state, 1));
}

static void
navigate_back (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_state_navigate_history (WG_WINDOW (self)->state, -1);
}

static void
navigate_forward (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_state_navigate_history (WG_WINDOW (self)->state, 1);
}

static void
clear_selection (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_state_clear_selection (WG_WINDOW (self)->state);
}

static void
remove_predicate (GSimpleAction *action, GVariant *selection_source, gpointer self)
{
  wg_state_remove_predicate (WG_WINDOW (self)->state, g_variant_get_string (selection_source, NULL));
}

static void
show_parameters (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_show_parameters_dialog (self, WG_WINDOW (self)->state);
}

static void
show_notes (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_show_notes (self, wg_state_get_study (WG_WINDOW (self)->state));
}

static void
show_toast (GSimpleAction *action, GVariant *markup, gpointer self)
{
  adw_toast_overlay_add_toast (WG_WINDOW (self)->toast_overlay,
                               g_object_new (ADW_TYPE_TOAST, "title", g_variant_get_string (markup, NULL),
                                             "timeout", TOAST_TIMEOUT_SECONDS, "priority",
                                             ADW_TOAST_PRIORITY_HIGH, NULL));
}

static void
save_geometry_and_destroy (WgWindow *self)
{
  int width, height;

  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  wg_preferences_set_number ("window", "width", width);
  wg_preferences_set_number ("window", "height", height);
  wg_preferences_set_number ("window", "maximized", gtk_window_is_maximized (GTK_WINDOW (self)));
  wg_preferences_set_number ("window", "sidebar", gtk_paned_get_position (GTK_PANED (self->sidebar_paned)));
  wg_preferences_save ();
  gtk_window_destroy (GTK_WINDOW (self));
}

static gboolean
wg_window_close_request (GtkWindow *window)
{
  wg_window_confirm_unsaved_changes (WG_WINDOW (window), save_geometry_and_destroy);
  return TRUE;
}

static void
wg_window_dispose (GObject *object)
{
  WgWindow *self = WG_WINDOW (object);

  if (self->page_stack != NULL)
    g_signal_handlers_disconnect_by_data (self->page_stack, self);
  self->page_stack = NULL;
  g_clear_handle_id (&self->reload_source_id, g_source_remove);
  g_clear_handle_id (&self->deferred_setup_source_id, g_source_remove);
  g_clear_handle_id (&self->present_source_id, g_source_remove);
  g_clear_pointer (&self->file_monitor, wg_file_monitor_free);
  g_clear_pointer (&self->pending_locations, g_ptr_array_unref);
  g_clear_pointer (&self->recoveries, g_ptr_array_unref);
  g_clear_pointer (&self->location_version, g_free);
  g_clear_weak_pointer (&self->undo_toast);
  /* Closes the working database immediately, even if other references to the state remain. */
  if (self->state != NULL)
    g_object_run_dispose (G_OBJECT (self->state));
  g_clear_object (&self->state);
  G_OBJECT_CLASS (wg_window_parent_class)->dispose (object);
}

static void
wg_window_class_init (WgWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_window_dispose;
  GTK_WINDOW_CLASS (class)->close_request = wg_window_close_request;

  g_type_ensure (WG_TYPE_JOB_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/warpglass/Warpglass/window/window.ui");
  gtk_widget_class_bind_template_child (widget_class, WgWindow, toast_overlay);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, content_stack);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, page_stack);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, page_switcher);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, title_label);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, history_box);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, export_button);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, open_menu);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, main_menu);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, chip_box);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, sidebar_container);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, sidebar_paned);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, welcome_bin);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, empty_page);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, refresh_banner);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, refresh_label);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, reload_banner);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, reload_label);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, recovery_banner);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, recovery_label);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, warning_banner);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, warning_label);
  gtk_widget_class_bind_template_child (widget_class, WgWindow, job_bar);
  /* A key binding, because an accelerator would intercept Escape before popovers and entries. */
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "win.clear", NULL);
  /* Likewise, so that an entry or the SQL editor undoes its own text first. */
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, WG_PRIMARY_MASK, "win.undo", NULL);
}

/* Returns the size that fits each monitor, because the compositor chooses one of them. */
static GdkRectangle
get_min_monitor_size (GdkDisplay *display)
{
  GListModel *monitors = gdk_display_get_monitors (display);
  GdkRectangle size = { .width = G_MAXINT16, .height = G_MAXINT16 };

  for (guint i = 0; i < g_list_model_get_n_items (monitors); i++)
    {
      g_autoptr (GdkMonitor) monitor = g_list_model_get_item (monitors, i);
      GdkRectangle geometry;

      gdk_monitor_get_geometry (monitor, &geometry);
      size.width = MIN (size.width, geometry.width);
      size.height = MIN (size.height, geometry.height);
    }
  return size;
}

/* A compositor reveals the work area only by maximizing the window. Without one, the window manager limits
 * the size itself. */
static void
restore_geometry (WgWindow *self)
{
  GdkDisplay *display = gtk_widget_get_display (GTK_WIDGET (self));
  GdkRectangle monitor = get_min_monitor_size (display);
  double max_fraction = gdk_display_is_composited (display) ? WORK_AREA_FRACTION : 1;
  double width = wg_preferences_get_number ("window", "width", 300, monitor.width, NAN);
  double height = wg_preferences_get_number ("window", "height", 300, monitor.height, NAN);

  if (isnan (width) || isnan (height))
    {
      width = MIN (DEFAULT_WIDTH, max_fraction * monitor.width);
      height = MIN (DEFAULT_HEIGHT, max_fraction * monitor.height);
      self->exceeds_monitor = max_fraction < 1 && (width < DEFAULT_WIDTH || height < DEFAULT_HEIGHT);
    }
  gtk_window_set_default_size (GTK_WINDOW (self), (int) width, (int) height);
  if (wg_preferences_get_number ("window", "maximized", 0, 1, 0) != 0)
    gtk_window_maximize (GTK_WINDOW (self));
  gtk_paned_set_position (GTK_PANED (self->sidebar_paned),
                          wg_preferences_get_number ("window", "sidebar", 100, 800, 226));
}

static void
create_main_menu (GtkMenuButton *button, gpointer self)
{
  if (gtk_menu_button_get_menu_model (button) == NULL)
    gtk_menu_button_set_menu_model (button, WG_WINDOW (self)->main_menu);
}

/* Creates what the first frame does not display. */
static void
run_deferred_setup (gpointer data)
{
  WgWindow *self = data;

  self->deferred_setup_source_id = 0;
  adw_split_button_set_menu_model (ADW_SPLIT_BUTTON (self->open_button), self->open_menu);
  wg_window_ensure_figures_page (self);
  gtk_window_set_default_icon_name (WG_APPLICATION_ID);
  /* Before the first frame, weston may not know the work area of the window. */
  if (self->exceeds_monitor)
    gtk_window_maximize (GTK_WINDOW (self));
}

static void
on_first_frame (WgWindow *self, GdkFrameClock *clock)
{
  g_signal_handlers_disconnect_by_func (clock, on_first_frame, self);
  self->deferred_setup_source_id = g_idle_add_once (run_deferred_setup, self);
}

static void
on_map (GtkWidget *window)
{
  g_signal_connect_object (gtk_widget_get_frame_clock (window), "after-paint", G_CALLBACK (on_first_frame),
                           window, G_CONNECT_SWAPPED);
}

static void
wg_window_init (WgWindow *self)
{
  static const GActionEntry actions[] = {
    { "back", navigate_back },         { "forward", navigate_forward },
    { "clear", clear_selection },      { "deselect", remove_predicate, "s" },
    { "parameters", show_parameters }, { "notes", show_notes },
    { "toast", show_toast, "s" },
  };
  g_autoptr (GPropertyAction) sidebar_action = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));
  self->state = wg_state_new ();
  wg_window_keep_focus (GTK_WINDOW (self));
  wg_job_bar_attach_to_window (self->job_bar, GTK_WINDOW (self));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->menu_button), create_main_menu, self, NULL);
  wg_widget_set_tooltip_and_label (self->menu_button, _ ("Main Menu"));
  wg_widget_set_accessible_label (self->export_button, _ ("Export"));
  wg_widget_set_tooltip_and_label (gtk_widget_get_last_child (self->open_button), _ ("Open Menu"));
  wg_chips_attach (self->chip_box, self->state);
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (self->sidebar_container), wg_sidebar_new (self->state));

  sidebar_action = g_property_action_new ("sidebar", self->sidebar_container, "visible");
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (sidebar_action));
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  wg_window_init_open_actions (self);
  wg_window_init_recovery_actions (self);
  wg_window_init_refresh_actions (self);
  wg_window_init_reload_actions (self);
  wg_window_init_save_actions (self);
  wg_window_init_undo_actions (self);
  wg_window_init_pages (self);
  update_study_actions (self, FALSE, FALSE);
  g_signal_connect (self, "map", G_CALLBACK (on_map), NULL);
  g_signal_connect_object (self->state, "study-changed", G_CALLBACK (on_study_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->state, "changed", G_CALLBACK (on_state_changed), self, G_CONNECT_SWAPPED);
}

WgWindow *
wg_window_new (GtkApplication *application, GPtrArray *locations)
{
  WgWindow *self = g_object_new (WG_TYPE_WINDOW, "application", application, NULL);

  /* The construction resets the property "maximized". */
  restore_geometry (self);
  wg_preload_fonts_on_idle ();
  if (locations != NULL)
    wg_window_open_locations (self, locations);
  else
    wg_window_show_welcome_page (self);
  return self;
}
