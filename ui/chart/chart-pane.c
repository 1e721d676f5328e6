#include <glib/gi18n.h>

#include "charts/core/links.h"
#include "charts/core/scope.h"
#include "charts/types/registry.h"
#include "model/study/selection-source.h"
#include "ui/chart/chart-pane-private.h"
#include "ui/dialogs/prompts.h"
#include "ui/session/displayed-scopes.h"
#include "ui/widgets/widgets.h"

G_DEFINE_FINAL_TYPE (WgChartPane, wg_chart_pane, GTK_TYPE_BOX)

WgChart *
wg_chart_pane_get_chart (WgChartPane *self)
{
  return self->chart;
}

/* Joins the filters of @chart that no chip or sidebar row displays, followed by its footnotes. */
static char *
join_footnotes (const WgChart *chart)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_copy (chart->filter_labels, NULL, NULL);

  for (guint i = 0; i < wg_selection_get_count (chart->selection); i++)
    {
      g_autofree char *predicate_label =
          wg_study_format_filter_label (chart->study, wg_selection_get_predicate (chart->selection, i));

      g_ptr_array_remove (parts, (gpointer) wg_intern_text (predicate_label));
    }
  g_ptr_array_extend (parts, chart->footnotes, NULL, NULL);
  g_ptr_array_add (parts, NULL);
  return g_strjoinv (" · ", (char **) parts->pdata);
}

static void
hide_redundant_pane (WgChartPane *self)
{
  const WgChartType *type;

  if (wg_find_redundant_chart_type (self->chart, &type))
    gtk_widget_activate_action (GTK_WIDGET (self), "board.hide", "s", type != NULL ? type->name : "");
}

/* An unmapped pane runs no queries until it is mapped again. */
void
wg_chart_pane_refresh (WgChartPane *self)
{
  g_autofree char *footnotes = NULL;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || !wg_chart_pane_run_queries (self))
    return;
  footnotes = join_footnotes (self->chart);
  gtk_label_set_label (GTK_LABEL (self->heading_label), self->chart->heading);
  gtk_label_set_label (GTK_LABEL (self->footnote_label), footnotes);
  gtk_widget_set_visible (self->footnote_label, footnotes[0] != '\0');
  wg_option_bar_update (self->option_bar, self->chart, WG_OPTION_LOCATION_HEADER);
  wg_chart_view_refresh (self->view);
  wg_state_set_displayed_scopes (self->state, self, self->chart);
  hide_redundant_pane (self);
}

/* Setting the tooltip text on each refresh would wait for the X server. */
static gboolean
on_footnote_tooltip (GtkLabel *label, int x, int y, gboolean is_keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, gtk_label_get_text (label));
  return pango_layout_is_ellipsized (gtk_label_get_layout (label));
}

static void
on_unmap (WgChartPane *self)
{
  wg_state_set_displayed_scopes (self->state, self, NULL);
}

static void
on_state_changed (WgChartPane *self)
{
  g_autoptr (WgSelection) old_filters = wg_selection_copy_partition_filters (self->chart->selection);
  g_autoptr (WgSelection) filters =
      wg_selection_copy_partition_filters (wg_state_get_selection (self->state));

  self->is_content_height_stale |=
      self->chart->study != wg_state_get_study (self->state) || !wg_selection_equal (old_filters, filters);
  if (self->chart->study != wg_state_get_study (self->state))
    wg_chart_pane_clear_query_durations (self);
  wg_chart_set_data (self->chart, wg_state_get_study (self->state), wg_state_get_selection (self->state));
  wg_chart_pane_refresh (self);
}

static void
on_opened (WgChartPane *self)
{
  g_autoptr (WgChart) previous_chart = self->chart;

  self->chart = wg_state_create_chart (self->state, previous_chart->type);
  self->worker_chart = NULL;
  self->is_content_height_stale = TRUE;
  self->pending_search.command = NULL;
  wg_chart_pane_clear_query_durations (self);
  wg_chart_view_set_chart (self->view, self->chart);
  wg_option_bar_update (self->option_bar, self->chart, WG_OPTION_LOCATION_HEADER);
}

/* All options are stored before the notification, so that each chart runs its queries once. */
static void
share_options (WgChartPane *self)
{
  for (const WgChartType *const *type = wg_list_chart_types (); *type != NULL; type++)
    for (const char *const *name = (*type)->shared_options;
         (*type)->option_source == self->chart->type && *name != NULL; name++)
      (name[1] != NULL ? wg_state_set_view_option : wg_state_set_remote_option) (
          self->state, (*type)->name, *name, wg_chart_get_explicit_option (self->chart, *name));
}

static void
on_options_changed (WgChartPane *self)
{
  wg_state_store_chart_options (self->state, self->chart);
  share_options (self);
  wg_chart_pane_refresh (self);
}

static gboolean
refresh_on_idle (gpointer self)
{
  wg_chart_pane_refresh (self);
  return G_SOURCE_REMOVE;
}

/* During layout, a listing can switch to the file of the selected line. The header update is deferred to the
 * next frame. */
static void
on_laid_out (WgChartPane *self)
{
  wg_state_store_chart_options (self->state, self->chart);
  if (!g_str_equal (gtk_label_get_label (GTK_LABEL (self->heading_label)), self->chart->heading))
    g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, refresh_on_idle, g_object_ref (self), g_object_unref);
}

static void
on_option_set (WgChartPane *self, const char *name, const char *value)
{
  self->is_content_height_stale = TRUE;
  if (g_str_equal (name, WG_KERNEL_CHOOSER))
    {
      wg_chart_view_send_gesture (
          self->view,
          (WgGesture){ WG_GESTURE_COMMAND, .command = WG_KERNEL_CHOOSER, .text = wg_intern_text (value) }, 0);
      return;
    }
  wg_chart_set_option (self->chart, name, value);
  if (self->chart->is_stale)
    wg_chart_pane_clear_query_durations (self);
  g_hash_table_insert (self->pending_options, (gpointer) wg_intern_text (name),
                       (gpointer) wg_intern_text (value));
  on_options_changed (self);
}

static void
on_remote_option_set (WgChartPane *self, const char *name, const char *value)
{
  const char *section = wg_get_layout_section (self->chart->type->name);

  for (const char *const *shared = self->chart->type->shared_options; shared != NULL && *shared != NULL;
       shared++)
    {
      const char *shared_value = wg_settings_get (wg_state_get_layout (self->state), section, *shared);

      wg_chart_set_option (self->chart, *shared, shared_value);
      g_hash_table_insert (self->pending_options, (gpointer) wg_intern_text (*shared),
                           (gpointer) shared_value);
    }
  on_option_set (self, name, value);
}

static void
on_command (WgChartPane *self, const char *command, const char *text)
{
  WgGesture gesture = { WG_GESTURE_COMMAND, .command = wg_intern_text (command),
                        .text = wg_intern_text (text) };

  if (text == NULL || !wg_chart_pane_search_on_worker (self, gesture))
    wg_chart_view_send_gesture (self->view, gesture, 0);
}

static void
show_listings (WgChartPane *self, WgSetting option)
{
  for (const WgChartType *const *type = wg_list_chart_types (); *type != NULL; type++)
    if (g_strcmp0 ((*type)->page_area, option.section) == 0)
      wg_state_set_remote_option (self->state, (*type)->name, option.name, option.value);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.page", "s", "explore");
}

static void
on_gesture_handled (WgChartPane *self, const WgGestureResponse *response, gboolean should_toggle)
{
  on_options_changed (self);
  if (response->predicate != NULL)
    wg_state_apply_predicate (self->state, response->predicate, should_toggle);
  if (response->setting.section != NULL)
    wg_state_set_setting (self->state, response->setting.section, response->setting.name,
                          response->setting.value);
  if (g_strcmp0 (response->option.section, WG_ALL_LISTINGS) == 0)
    show_listings (self, response->option);
  else if (response->option.section != NULL)
    wg_state_set_remote_option (self->state, response->option.section, response->option.name,
                                response->option.value);
  if (response->clipboard_text != NULL)
    wg_chart_pane_copy_text (self, response->clipboard_text, _ ("Text copied"));
  if (response->requests_files)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.add-files", NULL);
}

static void
populate_menu (GtkMenuButton *button, gpointer data)
{
  WgChartPane *self = data;
  g_autoptr (GMenuModel) option_menu = wg_option_bar_create_menu (self->option_bar);
  g_autoptr (GMenu) menu = g_menu_new ();

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "pane.alias",
                                 wg_selection_get_kernel (self->chart->selection) != WG_VALUE_MISSING);
  g_menu_append_section (menu, NULL, option_menu);
  g_menu_append_section (menu, NULL, self->action_menu);
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

gboolean
wg_chart_pane_open_search (WgChartPane *self)
{
  return wg_option_bar_open_search (self->option_bar);
}

void
wg_chart_pane_set_maximized (WgChartPane *self, gboolean is_maximized)
{
  gtk_button_set_icon_name (GTK_BUTTON (self->maximize_button),
                            is_maximized ? "view-restore-symbolic" : "view-fullscreen-symbolic");
  wg_widget_set_tooltip_and_label (self->maximize_button, is_maximized ? _ ("Restore") : _ ("Maximize"));
}

static gboolean
wg_chart_pane_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (WG_CHART_PANE (widget)->view));
}

static void
wg_chart_pane_dispose (GObject *object)
{
  WG_CHART_PANE (object)->worker_chart = NULL;
  gtk_widget_dispose_template (GTK_WIDGET (object), WG_TYPE_CHART_PANE);
  G_OBJECT_CLASS (wg_chart_pane_parent_class)->dispose (object);
}

static void
wg_chart_pane_finalize (GObject *object)
{
  g_hash_table_unref (WG_CHART_PANE (object)->pending_options);
  wg_chart_free (WG_CHART_PANE (object)->chart);
  g_object_unref (WG_CHART_PANE (object)->state);
  G_OBJECT_CLASS (wg_chart_pane_parent_class)->finalize (object);
}

static void
wg_chart_pane_class_init (WgChartPaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_chart_pane_dispose;
  G_OBJECT_CLASS (class)->finalize = wg_chart_pane_finalize;
  widget_class->grab_focus = wg_chart_pane_grab_focus;

  g_type_ensure (WG_TYPE_CHART_VIEW);
  g_type_ensure (WG_TYPE_OPTION_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/warpglass/Warpglass/chart/chart-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, WgChartPane, heading_label);
  gtk_widget_class_bind_template_child (widget_class, WgChartPane, option_bar);
  gtk_widget_class_bind_template_child (widget_class, WgChartPane, menu_button);
  gtk_widget_class_bind_template_child (widget_class, WgChartPane, maximize_button);
  gtk_widget_class_bind_template_child (widget_class, WgChartPane, view);
  gtk_widget_class_bind_template_child (widget_class, WgChartPane, footnote_label);
  gtk_widget_class_bind_template_child (widget_class, WgChartPane, action_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_option_set);
  gtk_widget_class_bind_template_callback (widget_class, on_command);
  gtk_widget_class_bind_template_callback (widget_class, on_gesture_handled);
  gtk_widget_class_bind_template_callback (widget_class, on_laid_out);
  gtk_widget_class_bind_template_callback (widget_class, on_footnote_tooltip);
  gtk_widget_class_bind_template_callback (widget_class, wg_chart_pane_refresh);

  wg_chart_pane_class_add_actions (widget_class);
}

static void
wg_chart_pane_init (WgChartPane *self)
{
  self->pending_options = g_hash_table_new (NULL, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  wg_chart_pane_init_layout (self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "option", wg_option_bar_get_actions (self->option_bar));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->menu_button), populate_menu, self, NULL);
  wg_widget_set_tooltip_and_label (self->menu_button, _ ("Chart Options"));
  wg_chart_pane_set_maximized (self, FALSE);
}

GtkWidget *
wg_chart_pane_new (WgState *state, const WgChartType *type)
{
  WgChartPane *self = g_object_new (WG_TYPE_CHART_PANE, NULL);
  g_autofree char *detailed_signal = g_strconcat ("remote-option-set::", type->name, NULL);

  self->state = g_object_ref (state);
  self->chart = wg_chart_new (type);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->maximize_button), "s", type->name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->maximize_button), "board.maximize");
  g_signal_connect (self, "unmap", G_CALLBACK (on_unmap), NULL);
  g_signal_connect_object (state, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "changed", G_CALLBACK (on_state_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, detailed_signal, G_CALLBACK (on_remote_option_set), self,
                           G_CONNECT_SWAPPED);
  on_opened (self);
  return GTK_WIDGET (self);
}
