#include <glib/gi18n.h>

#include "charts/core/run-selection.h"
#include "charts/figure/command-line.h"
#include "charts/figure/figure-file.h"
#include "charts/types/registry.h"
#include "ui/chart/export.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/formula-dialog.h"
#include "ui/figures/figures-page-private.h"
#include "ui/session/displayed-scopes.h"
#include "ui/session/figure-list.h"
#include "ui/widgets/form.h"
#include "ui/widgets/widgets.h"

#define DEFAULT_FIGURE_STEM "figure"

G_DEFINE_FINAL_TYPE (WgFiguresPage, wg_figures_page, ADW_TYPE_BIN)

static WgFigureSpec *
create_default_figure (WgFiguresPage *self)
{
  const WgChartType *const *type = wg_list_chart_types ();

  while (g_strcmp0 ((*type)->page_area, WG_FIGURES_PAGE_NAME) != 0)
    type++;
  return wg_state_create_figure (self->state, DEFAULT_FIGURE_STEM, wg_chart_spec_new (*type));
}

/* Returns the selection of the window, without the run that it selects automatically. */
static WgSelection *
copy_user_selection (WgState *state)
{
  const WgStudy *study = wg_state_get_study (state);
  g_autoptr (WgSelection) empty_selection = wg_selection_new ();
  g_autoptr (WgSelection) default_selection = wg_selection_remap_runs (empty_selection, study, study);
  WgSelection *selection = wg_selection_copy (wg_state_get_selection (state));

  for (guint i = 0; i < wg_selection_get_count (default_selection); i++)
    {
      const WgPredicate *predicate = wg_selection_get_predicate (default_selection, i);

      if (wg_predicate_equal (wg_selection_find_predicate (selection, predicate->source), predicate))
        wg_selection_remove_predicate (selection, predicate->source);
    }
  return selection;
}

/* Returns the selected figure with the selection of the window added to its own predicates. */
static WgFigureSpec *
copy_displayed_figure (WgFiguresPage *self)
{
  g_autoptr (WgSelection) window_selection = copy_user_selection (self->state);
  WgFigureSpec *spec = wg_figure_spec_copy (self->spec);

  for (guint i = 0; i < spec->charts->len; i++)
    {
      g_autoptr (WgSelection) selection = wg_selection_copy (wg_figure_spec_get_chart (spec, i)->selection);

      for (guint j = 0; j < wg_selection_get_count (window_selection); j++)
        wg_selection_set_predicate (selection,
                                    wg_predicate_ref (wg_selection_get_predicate (window_selection, j)));
      wg_chart_spec_set_selection (wg_figure_spec_get_chart (spec, i), selection);
    }
  return spec;
}

/* An unmapped page runs no queries until it is mapped again. */
static void
update_preview (WgFiguresPage *self)
{
  g_autoptr (WgFigureSpec) spec = NULL;
  const WgSelection *own_selection;

  if (self->spec == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  spec = copy_displayed_figure (self);
  own_selection = wg_figure_spec_get_chart (self->spec, 0)->selection;
  gtk_widget_set_visible (self->keep_filter_button,
                          !wg_selection_equal (own_selection, wg_figure_spec_get_chart (spec, 0)->selection));
  gtk_widget_set_visible (self->clear_filter_button, wg_selection_get_count (own_selection) > 0);
  wg_entry_set_committed_text (self->output_entry, spec->output_path != NULL ? spec->output_path : "");
  wg_figure_preview_set_figure (self->preview, spec, wg_state_get_study (self->state));
}

static void
update_displayed_scopes (WgFiguresPage *self)
{
  wg_state_set_displayed_scopes (
      self->state, self,
      gtk_widget_get_mapped (GTK_WIDGET (self)) ? wg_figure_preview_get_chart (self->preview) : NULL);
}

static void
on_preview_updated (WgFiguresPage *self)
{
  WgChart *chart = wg_figure_preview_get_chart (self->preview);

  wg_option_bar_update (self->option_bar, chart, WG_OPTION_LOCATION_HEADER);
  wg_option_bar_update (self->more_option_bar, chart, WG_OPTION_LOCATION_MENU);
  wg_style_editor_set_style (self->style_editor, &self->spec->style, chart->title);
  gtk_widget_set_visible (self->value_container,
                          wg_value_editor_update (self->value_editor, self->state, chart));
  wg_figure_preview_update_status_label (self->preview, self->status_label);
  update_displayed_scopes (self);
}

/* An invalid figure, which a newer version may have stored, is displayed as the default plot. */
static void
read_selected_figure (WgFiguresPage *self, const char *name)
{
  g_clear_pointer (&self->spec, wg_figure_spec_free);
  self->spec = wg_figure_spec_read (wg_state_get_figures (self->state), name, NULL);
  if (self->spec == NULL)
    self->spec = create_default_figure (self);
  wg_control_set_error (self->output_entry, NULL);
}

static void
on_row_selected (WgFiguresPage *self, GtkListBoxRow *row)
{
  if (self->is_updating || row == NULL)
    return;
  read_selected_figure (self, self->names->pdata[gtk_list_box_row_get_index (row)]);
  update_preview (self);
}

static void
update_figure_list (WgFiguresPage *self, guint selected_index)
{
  GtkListBoxRow *row;

  self->is_updating = TRUE;
  while ((row = gtk_list_box_get_row_at_index (self->figure_list, (int) self->names->len)) != NULL)
    gtk_list_box_remove (self->figure_list, GTK_WIDGET (row));
  for (guint i = 0; i < self->names->len; i++)
    {
      if (gtk_list_box_get_row_at_index (self->figure_list, (int) i) == NULL)
        gtk_list_box_append (self->figure_list, wg_label_new ("", NULL));
      row = gtk_list_box_get_row_at_index (self->figure_list, (int) i);
      gtk_label_set_text (GTK_LABEL (gtk_list_box_row_get_child (row)), self->names->pdata[i]);
      wg_widget_set_accessible_label (GTK_WIDGET (row), self->names->pdata[i]);
    }
  gtk_list_box_select_row (self->figure_list,
                           gtk_list_box_get_row_at_index (self->figure_list, (int) selected_index));
  self->is_updating = FALSE;
}

/* Selects a figure that was just added or renamed, and otherwise keeps the selected row. */
static void
on_figures_changed (WgFiguresPage *self)
{
  g_autoptr (GPtrArray) previous_names = self->names;
  guint index = 0;

  self->names = wg_figure_settings_list_names (wg_state_get_figures (self->state));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "figures.remove", self->names->len > 0);
  if (self->names->len == 0)
    g_ptr_array_add (self->names, (gpointer) wg_intern_text (DEFAULT_FIGURE_STEM));
  if (self->spec != NULL && !g_ptr_array_find (self->names, self->spec->name, &index))
    g_ptr_array_find (previous_names, self->spec->name, &index);
  for (guint i = 0; self->spec != NULL && i < self->names->len; i++)
    if (!g_ptr_array_find (previous_names, self->names->pdata[i], NULL))
      index = i;
  index = MIN (index, self->names->len - 1);
  read_selected_figure (self, self->names->pdata[index]);
  update_figure_list (self, index);
}

static void
on_opened (WgFiguresPage *self)
{
  g_clear_pointer (&self->spec, wg_figure_spec_free);
  g_clear_object (&self->figure_file);
  g_ptr_array_set_size (self->file_names, 0);
  g_ptr_array_set_size (self->other_names, 0);
  wg_figures_page_update_other_figures (self);
  on_figures_changed (self);
}

static void
store_figure (WgFiguresPage *self, const WgFigureSpec *spec, const char *merge_key)
{
  wg_state_replace_figure (self->state, self->spec->name, spec, merge_key);
}

void
wg_figures_page_store_default_figure (WgFiguresPage *self)
{
  if (wg_state_get_figures (self->state)->len == 0)
    store_figure (self, self->spec, NULL);
}

static void
on_option_set (WgFiguresPage *self, const char *name, const char *value)
{
  wg_chart_spec_set_option (wg_figure_spec_get_chart (self->spec, 0), name, value);
  store_figure (self, self->spec, NULL);
}

static void
on_style_changed (WgFiguresPage *self, const char *key_name)
{
  g_autofree char *merge_key = g_strconcat (self->spec->name, "\n", key_name, NULL);

  self->spec->style = *wg_style_editor_get_style (self->style_editor);
  store_figure (self, self->spec, wg_intern_text (merge_key));
}

/* The figure is named after its output file. */
static void
on_output_committed (gpointer data, GtkEditable *entry)
{
  WgFiguresPage *self = data;
  g_autoptr (WgFigureSpec) spec = wg_figure_spec_copy (self->spec);
  g_autofree char *stem = g_path_get_basename (gtk_editable_get_text (entry));
  g_autoptr (GError) error = NULL;
  WgExportFormat format;

  wg_export_format_from_filename (stem, &format, &error);
  wg_control_set_error (GTK_WIDGET (entry), error);
  if (error != NULL)
    return;
  *strrchr (stem, '.') = '\0';
  g_free (spec->output_path);
  spec->output_path = g_strdup (gtk_editable_get_text (entry));
  if (stem[0] != '\0' && !g_str_equal (stem, spec->name))
    spec->name = wg_figure_settings_make_unique_name (wg_state_get_figures (self->state), stem);
  store_figure (self, spec, NULL);
}

static void
on_predicate_selected (WgFiguresPage *self, WgPredicate *predicate, gboolean should_toggle)
{
  wg_state_apply_predicate (self->state, predicate, should_toggle);
}

static void
on_zoom_toggled (WgFiguresPage *self, GtkToggleButton *button)
{
  wg_figure_preview_set_fits_widget (self->preview, gtk_toggle_button_get_active (button));
}

/* A new figure has the style of the selected one. */
static void
add_figure (GtkWidget *widget, const char *action_name, GVariant *parameter)
{
  WgFiguresPage *self = WG_FIGURES_PAGE (widget);
  g_autoptr (WgFigureSpec) spec = NULL;

  wg_figures_page_store_default_figure (self);
  spec = create_default_figure (self);
  spec->style = self->spec->style;
  spec->style.title = NULL;
  if (g_str_equal (action_name, "figures.duplicate"))
    {
      g_ptr_array_set_size (spec->charts, 0);
      for (guint i = 0; i < self->spec->charts->len; i++)
        g_ptr_array_add (spec->charts, wg_chart_spec_copy (wg_figure_spec_get_chart (self->spec, i)));
      spec->baseline = g_strdup (self->spec->baseline);
    }
  wg_state_replace_figure (self->state, spec->name, spec, NULL);
}

static void
remove_figure (GtkWidget *widget, const char *action_name, GVariant *parameter)
{
  store_figure (WG_FIGURES_PAGE (widget), NULL, NULL);
  gtk_widget_activate_action (widget, "win.undo-toast", "s", _ ("Figure removed"));
}

static void
keep_filter (GtkWidget *widget, const char *action_name, GVariant *parameter)
{
  g_autoptr (WgFigureSpec) spec = copy_displayed_figure (WG_FIGURES_PAGE (widget));

  store_figure (WG_FIGURES_PAGE (widget), spec, NULL);
}

static void
clear_filter (GtkWidget *widget, const char *action_name, GVariant *parameter)
{
  WgFiguresPage *self = WG_FIGURES_PAGE (widget);

  for (guint i = 0; i < self->spec->charts->len; i++)
    wg_chart_spec_set_selection (wg_figure_spec_get_chart (self->spec, i), NULL);
  store_figure (self, self->spec, NULL);
}

static void
on_export_target_selected (gpointer data, GFile *target)
{
  WgFiguresPage *self = data;
  g_autoptr (WgFigureSpec) spec = copy_displayed_figure (self);

  wg_export_figure (self, spec, wg_state_get_study (self->state), WG_EXPORT_FORMAT_PDF, target);
}

static void
export_figure (GtkWidget *widget, const char *action_name, GVariant *parameter)
{
  const WgFigureSpec *spec = WG_FIGURES_PAGE (widget)->spec;
  g_autofree char *name = g_path_get_basename (spec->output_path != NULL ? spec->output_path : spec->name);

  wg_show_save_dialog (widget, _ ("Export Figure"), name, on_export_target_selected);
}

static void
copy_command (GtkWidget *widget, const char *action_name, GVariant *parameter)
{
  WgFiguresPage *self = WG_FIGURES_PAGE (widget);
  WgChart *chart = wg_figure_preview_get_chart (self->preview);
  g_autoptr (WgFigureSpec) spec = NULL;
  g_autofree char *command = NULL;

  if (chart == NULL)
    return;
  spec = wg_figure_spec_new_standalone (chart, wg_state_get_location (self->state));
  spec->style = self->spec->style;
  if (self->spec->output_path != NULL)
    {
      g_free (spec->output_path);
      spec->output_path = g_strdup (self->spec->output_path);
    }
  command = wg_figure_spec_to_command (spec, WG_SHELL_NATIVE);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), command);
  wg_show_toast (self, _ ("Command copied"));
}

static void
prompt_for_formula (GtkWidget *widget, const char *action_name, GVariant *parameter)
{
  wg_show_formula_dialog (WG_FIGURES_PAGE (widget)->option_bar, WG_FIGURES_PAGE (widget)->state);
}

static void
wg_figures_page_dispose (GObject *object)
{
  WG_FIGURES_PAGE (object)->is_updating = TRUE;
  G_OBJECT_CLASS (wg_figures_page_parent_class)->dispose (object);
}

static void
wg_figures_page_finalize (GObject *object)
{
  WgFiguresPage *self = WG_FIGURES_PAGE (object);

  g_clear_pointer (&self->spec, wg_figure_spec_free);
  g_clear_object (&self->figure_file);
  g_ptr_array_unref (self->names);
  g_ptr_array_unref (self->file_names);
  g_ptr_array_unref (self->other_names);
  g_object_unref (self->state);
  G_OBJECT_CLASS (wg_figures_page_parent_class)->finalize (object);
}

static void
wg_figures_page_class_init (WgFiguresPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_figures_page_dispose;
  G_OBJECT_CLASS (class)->finalize = wg_figures_page_finalize;
  g_type_ensure (WG_TYPE_FIGURE_PREVIEW);
  g_type_ensure (WG_TYPE_OPTION_BAR);
  g_type_ensure (WG_TYPE_STYLE_EDITOR);
  g_type_ensure (WG_TYPE_VALUE_EDITOR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/warpglass/Warpglass/figures/figures-page.ui");
  gtk_widget_class_bind_template_child (widget_class, WgFiguresPage, figure_list);
  gtk_widget_class_bind_template_child (widget_class, WgFiguresPage, other_figure_list);
  gtk_widget_class_bind_template_child (widget_class, WgFiguresPage, other_figure_container);
  gtk_widget_class_bind_template_child (widget_class, WgFiguresPage, preview);
  gtk_widget_class_bind_template_child (widget_class, WgFiguresPage, option_bar);
  gtk_widget_class_bind_template_child (widget_class, WgFiguresPage, more_option_bar);
  gtk_widget_class_bind_template_child (widget_class, WgFiguresPage, style_editor);
  gtk_widget_class_bind_template_child (widget_class, WgFiguresPage, value_editor);
  gtk_widget_class_bind_template_child (widget_class, WgFiguresPage, value_container);
  gtk_widget_class_bind_template_child (widget_class, WgFiguresPage, output_container);
  gtk_widget_class_bind_template_child (widget_class, WgFiguresPage, keep_filter_button);
  gtk_widget_class_bind_template_child (widget_class, WgFiguresPage, clear_filter_button);
  gtk_widget_class_bind_template_child (widget_class, WgFiguresPage, status_label);
  gtk_widget_class_bind_template_callback (widget_class, update_preview);
  gtk_widget_class_bind_template_callback (widget_class, update_displayed_scopes);
  gtk_widget_class_bind_template_callback (widget_class, on_preview_updated);
  gtk_widget_class_bind_template_callback (widget_class, on_predicate_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, wg_figures_page_open_other_figure);
  gtk_widget_class_bind_template_callback (widget_class, on_option_set);
  gtk_widget_class_bind_template_callback (widget_class, on_style_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_zoom_toggled);

  gtk_widget_class_install_action (widget_class, "figures.add", NULL, add_figure);
  gtk_widget_class_install_action (widget_class, "figures.duplicate", NULL, add_figure);
  gtk_widget_class_install_action (widget_class, "figures.remove", NULL, remove_figure);
  gtk_widget_class_install_action (widget_class, "figures.keep-filter", NULL, keep_filter);
  gtk_widget_class_install_action (widget_class, "figures.clear-filter", NULL, clear_filter);
  gtk_widget_class_install_action (widget_class, "figures.copy-command", NULL, copy_command);
  /* The window and the metric chooser activate these on a chart pane too. */
  gtk_widget_class_install_action (widget_class, "pane.export", NULL, export_figure);
  gtk_widget_class_install_action (widget_class, "pane.new-formula", NULL, prompt_for_formula);
  wg_figures_page_class_add_file_actions (widget_class);
}

static void
wg_figures_page_init (WgFiguresPage *self)
{
  self->names = g_ptr_array_new ();
  self->file_names = g_ptr_array_new ();
  self->other_names = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  wg_option_bar_use_form_layout (self->option_bar);
  wg_option_bar_use_form_layout (self->more_option_bar);
  self->output_entry = wg_form_entry_new (_ ("File"));
  wg_entry_connect_commit (self->output_entry, on_output_committed, self);
  adw_bin_set_child (ADW_BIN (self->output_container), wg_form_row_new (_ ("File"), self->output_entry));
}

GtkWidget *
wg_figures_page_new (WgState *state)
{
  WgFiguresPage *self = g_object_new (WG_TYPE_FIGURES_PAGE, NULL);

  self->state = g_object_ref (state);
  g_signal_connect_object (state, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "figures-changed", G_CALLBACK (on_figures_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "changed", G_CALLBACK (update_preview), self, G_CONNECT_SWAPPED);
  if (wg_state_get_study (state) != NULL)
    on_opened (self);
  return GTK_WIDGET (self);
}
