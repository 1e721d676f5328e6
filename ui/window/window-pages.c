/* The chart pages, and the actions that apply to the active chart. */
#include <glib/gi18n.h>

#include "charts/figure/figure-study.h"
#include "charts/types/compare/types.h"
#include "charts/types/kernel/types.h"
#include "model/analysis/busy-time.h"
#include "model/analysis/kernel/profile.h"
#include "model/analysis/step-times.h"
#include "ui/chart/chart-view.h"
#include "ui/chart/export.h"
#include "ui/dialogs/dialogs.h"
#include "ui/figures/figures-page.h"
#include "ui/sidebar/filter-chips.h"
#include "ui/widgets/widgets.h"
#include "ui/window/page-areas.h"
#include "ui/window/pane-split.h"
#include "ui/window/window-private.h"

#define PAGE_KEY "wg-page"

GtkWidget *
wg_window_ensure_figures_page (WgWindow *self)
{
  if (adw_bin_get_child (ADW_BIN (self->figures_bin)) == NULL)
    adw_bin_set_child (ADW_BIN (self->figures_bin), wg_figures_page_new (self->state));
  return adw_bin_get_child (ADW_BIN (self->figures_bin));
}

static gboolean
is_figures_page_visible (WgWindow *self)
{
  return adw_view_stack_get_visible_child (self->page_stack) == self->figures_bin;
}

static GPtrArray *
list_visible_panes (WgWindow *self)
{
  GtkWidget *page = adw_view_stack_get_visible_child (self->page_stack);

  return WG_IS_PANE_LAYOUT (page) ? wg_pane_layout_list_visible_panes (WG_PANE_LAYOUT (page))
                                  : g_ptr_array_new ();
}

/* Returns the focused pane, otherwise the first pane, or NULL if the page has none. */
static GtkWidget *
find_active_pane (WgWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  GtkWidget *pane = focus != NULL ? gtk_widget_get_ancestor (focus, WG_TYPE_CHART_PANE) : NULL;
  g_autoptr (GPtrArray) panes = list_visible_panes (self);

  return pane != NULL && gtk_widget_get_mapped (pane) ? pane : panes->len > 0 ? panes->pdata[0] : NULL;
}

static const char *
get_chart_name (gpointer pane)
{
  return wg_chart_pane_get_chart (pane)->type->name;
}

static void
export_active_chart (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkWidget *source =
      is_figures_page_visible (self) ? wg_window_ensure_figures_page (self) : find_active_pane (self);

  if (source != NULL)
    gtk_widget_activate_action (source, "pane.export", NULL);
}

static void
export_chart_by_name (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autoptr (GPtrArray) panes = list_visible_panes (self);

  for (guint i = 0; i < panes->len; i++)
    if (g_str_equal (get_chart_name (panes->pdata[i]), g_variant_get_string (name, NULL)))
      gtk_widget_activate_action (panes->pdata[i], "pane.export", NULL);
}

static void
toggle_maximized (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkWidget *pane = find_active_pane (self);

  if (pane != NULL)
    gtk_widget_activate_action (pane, "board.maximize", "s", get_chart_name (pane));
}

static void
open_search (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GPtrArray) panes = list_visible_panes (self);
  GtkWidget *pane = find_active_pane (self);

  if (pane != NULL)
    g_ptr_array_insert (panes, 0, pane);
  for (guint i = 0; i < panes->len && !wg_chart_pane_open_search (panes->pdata[i]);)
    i++;
}

static void
focus_next_pane (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GPtrArray) panes = list_visible_panes (self);
  GtkWidget *pane = find_active_pane (self);
  guint index;

  if (!g_ptr_array_find (panes, pane, &index))
    return;
  gtk_window_set_focus_visible (self, TRUE);
  gtk_widget_grab_focus (panes->pdata[(index + WG_IS_CHART_VIEW (gtk_window_get_focus (self))) % panes->len]);
}

static void
on_report_target_selected (gpointer owner, GFile *target)
{
  WgState *state = WG_WINDOW (owner)->state;
  g_autoptr (WgFigureSpec) spec =
      wg_figure_spec_new_report (wg_state_get_study (state), wg_state_get_layout (state),
                                 wg_state_get_selection (state), wg_state_get_title (state));

  wg_export_report (owner, spec, wg_state_get_study (state), target);
}

static void
export_report (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autofree char *name = wg_state_format_file_name (WG_WINDOW (data)->state, ".pdf");

  wg_show_save_dialog (data, _ ("Export Report"), name, on_report_target_selected);
}

static void
populate_export_menu (GtkMenuButton *button, gpointer self)
{
  g_autoptr (GPtrArray) panes = list_visible_panes (self);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) report_section = g_menu_new ();

  for (guint i = 0; i < panes->len; i++)
    {
      g_autofree char *label = g_strconcat (wg_chart_pane_get_chart (panes->pdata[i])->heading, "…", NULL);

      wg_menu_append_item (menu, label, "win.export-chart", get_chart_name (panes->pdata[i]));
    }
  if (is_figures_page_visible (self))
    g_menu_append (menu, _ ("Selected _Figure…"), "win.export");
  g_menu_append (report_section, _ ("_Report of All Charts and Findings…"), "win.export-report");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (report_section));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
show_page (GSimpleAction *action, GVariant *name, gpointer data)
{
  GtkWidget *page =
      adw_view_stack_get_child_by_name (WG_WINDOW (data)->page_stack, g_variant_get_string (name, NULL));

  if (page != NULL && gtk_widget_get_visible (page))
    adw_view_stack_set_visible_child (WG_WINDOW (data)->page_stack, page);
}

static void
reset_pane_sizes (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  wg_pane_split_reset_positions ();
  gtk_widget_queue_resize (adw_view_stack_get_visible_child (WG_WINDOW (data)->page_stack));
}

static void
update_hint (WgWindow *self)
{
  GtkWidget *widget = adw_view_stack_get_visible_child (self->page_stack);
  const WgPage *page = widget != NULL ? g_object_get_data (G_OBJECT (widget), PAGE_KEY) : NULL;
  const WgStudy *study = wg_state_get_study (self->state);
  const char *hint = page != NULL ? page->hint : NULL;

  if (page != NULL && page->hint_without_lines != NULL && study != NULL
      && !wg_study_has_values (study, WG_TABLE_HAS_LINES, WG_DIMENSION_RUN))
    hint = page->hint_without_lines;
  wg_chips_set_hint (self->chip_box, hint != NULL ? _ (hint) : NULL);
}

static void
on_visible_page_changed (WgWindow *self)
{
  GtkWidget *page = adw_view_stack_get_visible_child (self->page_stack);

  if (page != NULL)
    {
      g_simple_action_set_state (
          G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), "page")),
          g_variant_new_string (adw_view_stack_get_visible_child_name (self->page_stack)));
      update_hint (self);
    }
  if (!self->is_opening)
    wg_state_set_view_option (self->state, "window", "page",
                              adw_view_stack_get_visible_child_name (self->page_stack));
}

static void
on_opened (WgWindow *self)
{
  self->is_opening = TRUE;
}

/* Only the Timeline page shows the idle time and the ranges of a trace. */
static gboolean
has_activities_or_ranges (const WgStudy *study)
{
  for (guint i = 0; i < study->tables->len; i++)
    if (wg_table_has_timed_ranges (wg_study_get_table (study, i)))
      return TRUE;
  return wg_study_has_activities (study);
}

static const char *
get_profile_page_name (const WgStudy *study)
{
  if (wg_study_is_single_profile (study))
    return "kernel";
  if (study->runs->len == 2 && wg_compare_chart.is_available (study)
      && wg_study_get_run (study, 0)->table_flags == wg_study_get_run (study, 1)->table_flags
      && wg_study_has_kernel_metrics (study, WG_KERNEL_COMPUTE, WG_KERNEL_COMPUTE))
    return "compare";
  return has_activities_or_ranges (study) ? "time" : wg_pages[0].name;
}

static void
on_study_changed (WgWindow *self)
{
  const char *saved_page =
      wg_settings_get (wg_state_get_layout (self->state), wg_get_layout_section ("window"), "page");
  const char *default_page = wg_study_is_experiment (wg_state_get_study (self->state))
                                 ? WG_FIGURES_PAGE_NAME
                                 : get_profile_page_name (wg_state_get_study (self->state));
  g_autoptr (GVariant) name =
      g_variant_ref_sink (g_variant_new_string (saved_page != NULL ? saved_page : default_page));

  gtk_widget_set_visible (self->figures_bin, wg_state_get_study (self->state)->tables->len > 0);
  if (self->is_opening)
    show_page (NULL, name, self);
  self->is_opening = FALSE;
  update_hint (self);
}

/* AdwViewSwitcher gives each button the width of the longest title, which exceeds small screens. @page must
 * be static. */
static void
add_page (WgWindow *self, GtkWidget *widget, const WgPage *page)
{
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", wg_label_new (_ (page->title), NULL),
                                    "has-frame", FALSE, "focus-on-click", FALSE, "action-target",
                                    g_variant_new_string (page->name), "action-name", "win.page", NULL);

  gtk_box_append (GTK_BOX (self->page_switcher), wg_widget_set_accessible_label (button, _ (page->title)));
  g_object_bind_property (widget, "visible", button, "visible", G_BINDING_SYNC_CREATE);
  g_object_set_data (G_OBJECT (widget), PAGE_KEY, (gpointer) page);
  adw_view_stack_add_titled (self->page_stack, widget, page->name, _ (page->title));
}

void
wg_window_init_pages (WgWindow *self)
{
  static const WgPage figures_page = { WG_FIGURES_PAGE_NAME, N_ ("Figures"),
                                       N_ ("Set the axes and series on the right, then export the figure.") };
  static const GActionEntry actions[] = {
    { "export", export_active_chart },
    { "export-chart", export_chart_by_name, "s" },
    { "export-report", export_report },
    { "maximize", toggle_maximized },
    { "find", open_search },
    { "next-chart", focus_next_pane },
    { "page", show_page, "s", "''" },
    { "reset-panes", reset_pane_sizes },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->export_button), populate_export_menu, self,
                                         NULL);
  for (const WgPage *page = wg_pages; page->name != NULL; page++)
    add_page (self, wg_pane_layout_new (self->state, wg_page_get_root_node (page)), page);
  self->figures_bin = g_object_new (ADW_TYPE_BIN, "visible", FALSE, NULL);
  g_signal_connect_swapped (self->figures_bin, "map", G_CALLBACK (wg_window_ensure_figures_page), self);
  add_page (self, self->figures_bin, &figures_page);
  g_signal_connect_swapped (self->page_stack, "notify::visible-child", G_CALLBACK (on_visible_page_changed),
                            self);
  g_signal_connect_object (self->state, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->state, "study-changed", G_CALLBACK (on_study_changed), self,
                           G_CONNECT_SWAPPED);
}
