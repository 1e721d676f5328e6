/* Actions of WgChartPane: copy and export the chart, and prompt for formulas and kernel aliases. */
#include <glib/gi18n.h>

#include "charts/figure/command-line.h"
#include "ui/chart/chart-pane-private.h"
#include "ui/chart/clipboard.h"
#include "ui/chart/export-dialog.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/formula-dialog.h"
#include "ui/dialogs/prompts.h"
#include "ui/session/figure-list.h"
#include "ui/widgets/widgets.h"

void
wg_chart_pane_copy_text (WgChartPane *self, const char *text, const char *toast_text)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
  wg_show_toast (self, toast_text);
}

static void
export_chart (GtkWidget *widget, const char *action, GVariant *parameter)
{
  wg_export_dialog_present (widget, WG_CHART_PANE (widget)->chart);
}

static void
add_to_figures (GtkWidget *widget, const char *action, GVariant *parameter)
{
  WgChartPane *self = WG_CHART_PANE (widget);
  g_autoptr (WgFigureSpec) spec = wg_state_create_figure (self->state, self->chart->type->name,
                                                          wg_chart_spec_new_from_chart (self->chart));

  wg_state_replace_figure (self->state, spec->name, spec, NULL);
  gtk_widget_activate_action (widget, "win.page", "s", "figures");
}

static void
copy_image (GtkWidget *widget, const char *action, GVariant *parameter)
{
  wg_copy_chart_to_clipboard (widget, WG_CHART_PANE (widget)->chart, WG_EXPORT_FORMAT_PNG);
}

static void
copy_data (GtkWidget *widget, const char *action, GVariant *parameter)
{
  wg_copy_chart_to_clipboard (widget, WG_CHART_PANE (widget)->chart, WG_EXPORT_FORMAT_CSV);
}

/* Copies text if the chart handles the "copy" command, as listings do; otherwise copies an image. */
static void
copy_text_or_image (GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (!wg_chart_view_send_gesture (WG_CHART_PANE (widget)->view,
                                   (WgGesture){ WG_GESTURE_COMMAND, .command = "copy" }, 0))
    copy_image (widget, action, parameter);
}

static void
copy_command (GtkWidget *widget, const char *action, GVariant *parameter)
{
  WgChartPane *self = WG_CHART_PANE (widget);
  g_autoptr (WgFigureSpec) spec =
      wg_figure_spec_new_standalone (self->chart, wg_state_get_location (self->state));
  g_autofree char *command = wg_figure_spec_to_command (spec, WG_SHELL_NATIVE);

  wg_chart_pane_copy_text (self, command,
                           wg_state_get_location (self->state) != NULL && wg_state_is_unsaved (self->state)
                               ? _ ("Command copied. Save the study before you run it")
                               : _ ("Command copied"));
}

static void
prompt_for_formula (GtkWidget *widget, const char *action, GVariant *parameter)
{
  wg_show_formula_dialog (WG_CHART_PANE (widget)->option_bar, WG_CHART_PANE (widget)->state);
}

static void
prompt_for_alias (GtkWidget *widget, const char *action, GVariant *parameter)
{
  wg_prompt_for_alias (widget, WG_CHART_PANE (widget)->state);
}

void
wg_chart_pane_class_add_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "pane.export", NULL, export_chart);
  gtk_widget_class_install_action (widget_class, "pane.add-to-figures", NULL, add_to_figures);
  gtk_widget_class_install_action (widget_class, "pane.copy", NULL, copy_text_or_image);
  gtk_widget_class_install_action (widget_class, "pane.copy-image", NULL, copy_image);
  gtk_widget_class_install_action (widget_class, "pane.copy-data", NULL, copy_data);
  gtk_widget_class_install_action (widget_class, "pane.copy-command", NULL, copy_command);
  gtk_widget_class_install_action (widget_class, "pane.new-formula", NULL, prompt_for_formula);
  gtk_widget_class_install_action (widget_class, "pane.alias", NULL, prompt_for_alias);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, WG_PRIMARY_MASK, "pane.copy", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, WG_PRIMARY_MASK | GDK_SHIFT_MASK,
                                       "pane.copy-image", NULL);
}
