#include "ui/chart/export-dialog.h"

#include <glib/gi18n.h>

#include "ui/chart/export-preferences.h"
#include "ui/chart/export.h"
#include "ui/chart/figure-preview.h"
#include "ui/chart/option-bar.h"
#include "ui/chart/style-editor.h"
#include "ui/dialogs/dialogs.h"
#include "ui/session/preferences.h"
#include "ui/widgets/form.h"
#include "ui/widgets/widgets.h"

struct _WgExportDialog
{
  AdwWindow parent;
  WgFigureSpec *spec;
  WgStudy *study;
  WgFigurePreview *preview;
  GtkLabel *status_label;
  AdwBin *format_container;
  GtkDropDown *format_drop_down;
  WgStyleEditor *style_editor;
  WgOptionBar *option_bar;
  GtkWidget *export_button;
};

G_DEFINE_FINAL_TYPE (WgExportDialog, wg_export_dialog, ADW_TYPE_WINDOW)

static void
on_preview_updated (WgExportDialog *self)
{
  WgChart *chart = wg_figure_preview_get_chart (self->preview);

  if (gtk_drop_down_get_selected (self->format_drop_down) == WG_EXPORT_FORMAT_CSV)
    gtk_label_set_text (self->status_label, _ ("The numbers of this chart, exact and in base units"));
  else
    wg_figure_preview_update_status_label (self->preview, self->status_label);
  wg_style_editor_set_style (self->style_editor, &self->spec->style, chart->title);
  wg_option_bar_update (self->option_bar, chart, WG_OPTION_LOCATION_EXPORT);
}

static void
update_preview (WgExportDialog *self)
{
  self->spec->style = *wg_style_editor_get_style (self->style_editor);
  wg_figure_preview_set_figure (self->preview, self->spec, self->study);
}

static void
on_option_set (WgExportDialog *self, const char *name, const char *value)
{
  wg_chart_spec_set_option (wg_figure_spec_get_chart (self->spec, 0), name, value);
  update_preview (self);
}

static void
on_target_selected (gpointer owner, GFile *target)
{
  WgExportDialog *self = owner;
  WgExportFormat format = gtk_drop_down_get_selected (self->format_drop_down);

  wg_save_figure_style (self->spec->style);
  wg_preferences_set_number ("export", "format", format);
  wg_export_figure (self, self->spec, self->study, format, target);
  gtk_window_close (GTK_WINDOW (self));
}

static void
on_export (WgExportDialog *self)
{
  g_autofree char *name = g_strconcat (
      self->spec->name, ".",
      wg_export_format_get_extension (gtk_drop_down_get_selected (self->format_drop_down)), NULL);

  wg_show_save_dialog (self, _ ("Export Chart"), name, on_target_selected);
}

static void
wg_export_dialog_dispose (GObject *object)
{
  WgExportDialog *self = WG_EXPORT_DIALOG (object);

  G_OBJECT_CLASS (wg_export_dialog_parent_class)->dispose (object);
  g_clear_pointer (&self->spec, wg_figure_spec_free);
  g_clear_pointer (&self->study, wg_study_unref);
}

static void
wg_export_dialog_class_init (WgExportDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_export_dialog_dispose;
  g_type_ensure (WG_TYPE_FIGURE_PREVIEW);
  g_type_ensure (WG_TYPE_STYLE_EDITOR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/warpglass/Warpglass/chart/export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, WgExportDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, WgExportDialog, status_label);
  gtk_widget_class_bind_template_child (widget_class, WgExportDialog, format_container);
  gtk_widget_class_bind_template_child (widget_class, WgExportDialog, style_editor);
  gtk_widget_class_bind_template_child (widget_class, WgExportDialog, option_bar);
  gtk_widget_class_bind_template_child (widget_class, WgExportDialog, export_button);
  gtk_widget_class_bind_template_callback (widget_class, update_preview);
  gtk_widget_class_bind_template_callback (widget_class, on_preview_updated);
  gtk_widget_class_bind_template_callback (widget_class, on_option_set);
  gtk_widget_class_bind_template_callback (widget_class, on_export);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
wg_export_dialog_init (WgExportDialog *self)
{
  WgFigureStyle style = wg_load_figure_style ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->format_drop_down =
      GTK_DROP_DOWN (gtk_drop_down_new_from_strings (WG_NAMES ("PNG", "SVG", "PDF", "CSV")));
  gtk_drop_down_set_selected (
      self->format_drop_down,
      wg_preferences_get_number ("export", "format", 0, WG_N_EXPORT_FORMATS - 1, WG_EXPORT_FORMAT_PNG));
  g_signal_connect_swapped (self->format_drop_down, "notify::selected", G_CALLBACK (update_preview), self);
  adw_bin_set_child (self->format_container,
                     wg_form_row_new (_ ("Format"), wg_widget_set_accessible_label (
                                                        GTK_WIDGET (self->format_drop_down), _ ("Format"))));
  wg_style_editor_set_style (self->style_editor, &style, NULL);
  wg_option_bar_use_form_layout (self->option_bar);
  wg_figure_preview_set_fits_widget (self->preview, TRUE);
}

void
wg_export_dialog_present (GtkWidget *owner, const WgChart *chart)
{
  WgExportDialog *self =
      g_object_new (WG_TYPE_EXPORT_DIALOG, "transient-for", gtk_widget_get_root (owner), NULL);

  self->spec = wg_figure_spec_new_from_chart (chart, &(WgFigureStyle){ 0 });
  self->study = wg_study_ref (chart->study);
  update_preview (self);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (self->export_button);
}
