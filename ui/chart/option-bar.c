#include "ui/chart/option-bar.h"

#include <glib/gi18n.h>

#include "model/analysis/glossary.h"
#include "ui/chart/metric-chooser.h"
#include "ui/dialogs/dialogs.h"
#include "ui/widgets/form.h"
#include "ui/widgets/widgets.h"
#include "ui/widgets/wrap-layout.h"

struct _WgOptionBar
{
  GtkBox parent;
  WgChart *chart;
  GSimpleActionGroup *actions;
  char *widget_signature; /* names and kinds of the options that have widgets; each widget is named after its
                             option */
  GPtrArray *controls;    /* the widget of each of those options */
  GtkWidget *search_button;
  gboolean is_form;
};

G_DEFINE_FINAL_TYPE (WgOptionBar, wg_option_bar, GTK_TYPE_BOX)

enum
{
  SIGNAL_OPTION_SET,
  SIGNAL_COMMAND,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

#define get_option_at(self, i) ((const WgChartOption *) g_ptr_array_index ((self)->chart->options, i))

static gboolean
is_text_option (const WgChartOption *option)
{
  return option->kind == WG_CHART_OPTION_ENUM && option->allowed_values->len == 0;
}

static gboolean
is_metric_option (const WgChartOption *option)
{
  return option->kind == WG_CHART_OPTION_METRIC || option->kind == WG_CHART_OPTION_METRIC_LIST;
}

/* A toolbar displays these options of every chart, with their labels, and the menu omits them. */
static gboolean
is_common_option (const WgChartOption *option)
{
  return option->kind == WG_CHART_OPTION_ENUM && !is_text_option (option)
         && (option->location == WG_OPTION_LOCATION_HEADER || option->location == WG_OPTION_LOCATION_MENU)
         && g_strv_contains (WG_NAMES ("by", "baseline", "with", "combine", "sort", "form"), option->name);
}

static const char *
get_action_name (const WgChartOption *option)
{
  g_autofree char *name = g_strconcat ("option.", option->name, NULL);

  return wg_intern_text (name);
}

static gboolean
on_text_entered (gpointer self, const char *name, const char *const *texts, GError **error)
{
  g_signal_emit (self, signals[SIGNAL_OPTION_SET], 0, name, texts[0][0] != '\0' ? texts[0] : NULL);
  return TRUE;
}

static void
on_action_activated (WgOptionBar *self, GVariant *parameter, GAction *action)
{
  const WgChartOption *option = wg_chart_find_option (self->chart, g_action_get_name (action));

  if (parameter != NULL)
    g_signal_emit (self, signals[SIGNAL_OPTION_SET], 0, g_action_get_name (action),
                   g_variant_get_string (parameter, NULL));
  else if (option == NULL)
    return;
  else if (option->kind == WG_CHART_OPTION_BUTTON)
    g_signal_emit (self, signals[SIGNAL_COMMAND], 0, option->name, NULL);
  else if (option->kind == WG_CHART_OPTION_FLAG)
    g_signal_emit (self, signals[SIGNAL_OPTION_SET], 0, option->name,
                   g_str_equal (option->value, "yes") ? "no" : "yes");
  else
    wg_show_text_prompt (
        self,
        &(WgPrompt){ option->label, NULL, _ ("_Set"), option->name, { option->label }, { option->value } },
        on_text_entered);
}

static GVariant *
create_action_state (const WgChartOption *option)
{
  if (option->value == NULL || is_text_option (option))
    return NULL;
  return option->kind == WG_CHART_OPTION_FLAG ? g_variant_new_boolean (g_str_equal (option->value, "yes"))
                                              : g_variant_new_string (option->value);
}

static void
update_action (WgOptionBar *self, const WgChartOption *option)
{
  GAction *existing_action = g_action_map_lookup_action (G_ACTION_MAP (self->actions), option->name);
  GVariant *state = create_action_state (option);
  g_autoptr (GSimpleAction) action = NULL;

  if (existing_action != NULL && (state != NULL) == (g_action_get_state_type (existing_action) != NULL))
    {
      if (state != NULL)
        g_simple_action_set_state (G_SIMPLE_ACTION (existing_action), state);
      return;
    }
  action = state != NULL ? g_simple_action_new_stateful (
               option->name, option->kind != WG_CHART_OPTION_FLAG ? G_VARIANT_TYPE_STRING : NULL, state)
                         : g_simple_action_new (option->name, NULL);
  g_signal_connect_object (action, "activate", G_CALLBACK (on_action_activated), self, G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (action));
}

static GMenuModel *
create_value_menu (const WgChartOption *option)
{
  GMenu *menu = g_menu_new ();

  for (guint i = 0; i < option->allowed_values->len; i++)
    wg_menu_append_item (menu, wg_chart_option_get_value_at (option, i)->label, get_action_name (option),
                         wg_chart_option_get_value_at (option, i)->value);
  return G_MENU_MODEL (menu);
}

/* Popovers are created on demand, so that a click in a chart does not rebuild them. */
static void
create_chooser_popup (GtkMenuButton *button, gpointer data)
{
  WgOptionBar *self = data;
  const WgChartOption *option = wg_chart_find_option (self->chart, gtk_widget_get_name (GTK_WIDGET (button)));
  g_autoptr (GMenuModel) menu = option != NULL ? create_value_menu (option) : NULL;

  if (option == NULL)
    return;
  if (is_metric_option (option))
    gtk_menu_button_set_popover (
        button, wg_metric_chooser_new (self->chart->study, option, get_action_name (option)));
  else
    gtk_menu_button_set_menu_model (button, menu);
}

static void
on_search (WgOptionBar *self, GtkEditable *entry)
{
  g_signal_emit (self, signals[SIGNAL_COMMAND], 0, gtk_widget_get_name (self->search_button),
                 gtk_editable_get_text (entry));
}

static void
create_search_popup (GtkMenuButton *button, gpointer self)
{
  GtkWidget *entry, *popover;

  if (gtk_menu_button_get_popover (button) != NULL)
    return;
  entry = wg_widget_set_tooltip_and_label (gtk_search_entry_new (),
                                           gtk_widget_get_tooltip_text (GTK_WIDGET (button)));
  popover = g_object_new (GTK_TYPE_POPOVER, "child", entry, "position", GTK_POS_LEFT, NULL);
  g_signal_connect_swapped (entry, "search-changed", G_CALLBACK (on_search), self);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (on_search), self);
  g_signal_connect_swapped (entry, "next-match", G_CALLBACK (on_search), self);
  g_signal_connect_swapped (entry, "stop-search", G_CALLBACK (gtk_popover_popdown), popover);
  gtk_menu_button_set_popover (button, popover);
  gtk_popover_set_position (GTK_POPOVER (popover), GTK_POS_LEFT);
}

static void
on_slider_changed (WgOptionBar *self, GtkRange *slider)
{
  g_signal_emit (self, signals[SIGNAL_OPTION_SET], 0, gtk_widget_get_name (GTK_WIDGET (slider)),
                 wg_value_to_text (wg_value_from_number (gtk_range_get_value (slider))));
}

/* @label is NULL in a form, whose row has the label. */
static char *
format_slider_value (GtkScale *slider, double percentage, gpointer label)
{
  return label != NULL ? g_strdup_printf ("%s %g%%", (const char *) label, percentage)
                       : g_strdup_printf ("%g%%", percentage);
}

static GtkWidget *
create_slider (WgOptionBar *self, const WgChartOption *option)
{
  GtkWidget *slider = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 0, 100, 1);

  g_object_set (slider, "draw-value", TRUE, "value-pos", GTK_POS_LEFT, "hexpand", TRUE, "round-digits", 0,
                NULL);
  gtk_scale_set_format_value_func (GTK_SCALE (slider), format_slider_value,
                                   self->is_form ? NULL : (gpointer) option->label, NULL);
  g_signal_connect_swapped (slider, "value-changed", G_CALLBACK (on_slider_changed), self);
  return wg_widget_set_accessible_label (slider, option->label);
}

static GtkWidget *
create_option_widget (WgOptionBar *self, const WgChartOption *option)
{
  GtkWidget *widget;

  if (option->kind == WG_CHART_OPTION_PERCENTAGE)
    widget = create_slider (self, option);
  else if (option->kind == WG_CHART_OPTION_SEARCH)
    {
      widget = self->search_button = wg_widget_set_tooltip_and_label (
          g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "edit-find-symbolic", "has-frame", FALSE, NULL),
          option->label);
      gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (widget), create_search_popup, self, NULL);
    }
  else if (option->kind == WG_CHART_OPTION_BUTTON || option->kind == WG_CHART_OPTION_FLAG
           || is_text_option (option))
    {
      widget =
          option->icon_name != NULL
              ? wg_icon_button_new (option->icon_name, option->label)
              : g_object_new (option->kind == WG_CHART_OPTION_FLAG ? GTK_TYPE_TOGGLE_BUTTON : GTK_TYPE_BUTTON,
                              "child", wg_label_new (option->label, NULL), NULL);
      wg_widget_set_accessible_label (widget, option->label);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (widget), get_action_name (option));
    }
  else
    {
      widget = wg_chooser_button_new (option->label);
      if (!self->is_form && is_common_option (option))
        wg_chooser_button_add_caption (widget, option->label);
      gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (widget), create_chooser_popup, self, NULL);
    }
  gtk_widget_set_name (widget, option->name);
  return widget;
}

static void
on_entry_committed (gpointer self, GtkEditable *entry)
{
  on_text_entered (self, gtk_widget_get_name (GTK_WIDGET (entry)), WG_NAMES (gtk_editable_get_text (entry)),
                   NULL);
}

static GtkWidget *
create_form_control (WgOptionBar *self, const WgChartOption *option)
{
  GtkWidget *control;

  if (option->kind == WG_CHART_OPTION_FLAG)
    control = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", option->label, "action-name",
                            get_action_name (option), NULL);
  else if (is_text_option (option))
    wg_entry_connect_commit (control = wg_form_entry_new (option->label), on_entry_committed, self);
  else
    control = create_option_widget (self, option);
  if (GTK_IS_MENU_BUTTON (control))
    wg_chooser_button_fill_width (control);
  gtk_widget_set_name (control, option->name);
  return wg_widget_set_accessible_label (control, option->label);
}

static void
add_control (WgOptionBar *self, const WgChartOption *option)
{
  GtkWidget *control =
      self->is_form ? create_form_control (self, option) : create_option_widget (self, option);

  g_ptr_array_add (self->controls, control);
  if (self->is_form)
    gtk_box_append (GTK_BOX (self),
                    wg_form_row_new (GTK_IS_CHECK_BUTTON (control) ? NULL : option->label, control));
  else
    gtk_widget_insert_before (control, GTK_WIDGET (self), gtk_widget_get_last_child (GTK_WIDGET (self)));
}

static void
remove_controls (WgOptionBar *self)
{
  if (self->is_form)
    wg_box_clear (GTK_WIDGET (self));
  for (guint i = 0; !self->is_form && i < self->controls->len; i++)
    gtk_widget_unparent (self->controls->pdata[i]);
  g_ptr_array_set_size (self->controls, 0);
  self->search_button = NULL;
}

static const char *
join_metric_labels (const WgStudy *study, const char *metric_list)
{
  g_auto (GStrv) names = g_strsplit (metric_list, WG_LIST_SEPARATOR, -1);
  g_autoptr (GString) labels = g_string_new (NULL);

  for (char **name = names; *name != NULL; name++)
    {
      const WgStudyMetric *metric = wg_study_find_metric (study, *name);

      g_string_append_printf (labels, "%s%s", name > names ? ", " : "",
                              metric != NULL ? wg_metric_get_label (&metric->metric) : *name);
    }
  return wg_intern_text (labels->str);
}

static const char *
get_value_label (WgOptionBar *self, const WgChartOption *option)
{
  const WgStudyMetric *metric =
      is_metric_option (option) ? wg_study_find_metric (self->chart->study, option->value) : NULL;
  int index = wg_chart_option_find_value (option, option->value);

  if (self->is_form && metric == NULL && index < 0 && is_metric_option (option))
    return join_metric_labels (self->chart->study, option->value);
  if (self->is_form && metric == NULL && index < 0)
    return option->value;
  return metric != NULL ? wg_metric_get_label (&metric->metric)
         : index >= 0   ? wg_chart_option_get_value_at (option, index)->label
                        : option->label;
}

/* A toolbar or a menu hides an option with exactly one possible value. A form has no commands, and has the
 * export options together with the menu options. */
static gboolean
is_option_visible (WgOptionBar *self, const WgChartOption *option, WgOptionLocation location)
{
  if (self->is_form)
    return option->kind != WG_CHART_OPTION_BUTTON && option->kind != WG_CHART_OPTION_SEARCH
           && (option->location == location
               || (location == WG_OPTION_LOCATION_MENU && option->location == WG_OPTION_LOCATION_EXPORT));
  return (is_common_option (option) ? WG_OPTION_LOCATION_HEADER : option->location) == location
         && (option->kind != WG_CHART_OPTION_ENUM || option->allowed_values->len != 1);
}

static char *
build_widget_signature (WgOptionBar *self, WgOptionLocation location)
{
  GString *signature = g_string_new (NULL);

  for (guint i = 0; i < self->chart->options->len; i++)
    if (is_option_visible (self, get_option_at (self, i), location))
      g_string_append_printf (signature, "%s %d\n", get_option_at (self, i)->name,
                              get_option_at (self, i)->kind);
  return g_string_free (signature, FALSE);
}

static void
update_control (WgOptionBar *self, GtkWidget *control)
{
  const WgChartOption *option = wg_chart_find_option (self->chart, gtk_widget_get_name (control));

  if (GTK_IS_MENU_BUTTON (control) && control != self->search_button)
    wg_chooser_button_set_label (control, get_value_label (self, option));
  if (GTK_IS_RANGE (control))
    {
      g_signal_handlers_block_by_func (control, on_slider_changed, self);
      gtk_range_set_value (GTK_RANGE (control), wg_chart_option_parse_percentage (option->value));
      g_signal_handlers_unblock_by_func (control, on_slider_changed, self);
    }
  if (GTK_IS_ENTRY (control))
    {
      gtk_entry_set_placeholder_text (GTK_ENTRY (control), option->default_value);
      wg_entry_set_committed_text (control, option->value != option->default_value ? option->value : "");
    }
}

void
wg_option_bar_use_form_layout (WgOptionBar *self)
{
  self->is_form = TRUE;
  gtk_widget_set_layout_manager (
      GTK_WIDGET (self),
      g_object_new (GTK_TYPE_BOX_LAYOUT, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL));
}

void
wg_option_bar_update (WgOptionBar *self, WgChart *chart, WgOptionLocation location)
{
  g_autofree char *previous_signature = self->widget_signature;

  self->chart = chart;
  self->widget_signature = build_widget_signature (self, location);
  for (guint i = 0; i < chart->options->len; i++)
    update_action (self, get_option_at (self, i));

  if (g_strcmp0 (previous_signature, self->widget_signature) != 0)
    {
      remove_controls (self);
      for (guint i = 0; i < chart->options->len; i++)
        if (is_option_visible (self, get_option_at (self, i), location))
          add_control (self, get_option_at (self, i));
    }
  for (guint i = 0; i < self->controls->len; i++)
    update_control (self, self->controls->pdata[i]);
}

void
wg_option_bar_freeze (WgOptionBar *self, WgChart *placeholder_chart)
{
  self->chart = placeholder_chart;
}

GMenuModel *
wg_option_bar_create_menu (WgOptionBar *self)
{
  GMenu *menu = g_menu_new ();

  for (guint i = 0; i < self->chart->options->len; i++)
    {
      const WgChartOption *option = get_option_at (self, i);
      g_autofree char *label = NULL;
      g_autoptr (GMenuModel) value_menu = NULL;

      if (!is_option_visible (self, option, WG_OPTION_LOCATION_MENU))
        continue;
      if (option->kind == WG_CHART_OPTION_ENUM && !is_text_option (option))
        g_menu_append_submenu (menu, label = wg_escape_mnemonics (option->label),
                               value_menu = create_value_menu (option));
      else
        wg_menu_append_item (menu, option->label, get_action_name (option), NULL);
    }
  return G_MENU_MODEL (menu);
}

GActionGroup *
wg_option_bar_get_actions (WgOptionBar *self)
{
  return G_ACTION_GROUP (self->actions);
}

gboolean
wg_option_bar_open_search (WgOptionBar *self)
{
  if (self->search_button != NULL)
    gtk_menu_button_popup (GTK_MENU_BUTTON (self->search_button));
  return self->search_button != NULL;
}

static void
wg_option_bar_finalize (GObject *object)
{
  WgOptionBar *self = WG_OPTION_BAR (object);

  g_object_unref (self->actions);
  g_ptr_array_unref (self->controls);
  g_free (self->widget_signature);
  G_OBJECT_CLASS (wg_option_bar_parent_class)->finalize (object);
}

static void
wg_option_bar_class_init (WgOptionBarClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_option_bar_finalize;
  signals[SIGNAL_OPTION_SET] = g_signal_new ("option-set", WG_TYPE_OPTION_BAR, G_SIGNAL_RUN_LAST, 0, NULL,
                                             NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
  signals[SIGNAL_COMMAND] = g_signal_new ("command", WG_TYPE_OPTION_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                          NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void
wg_option_bar_init (WgOptionBar *self)
{
  self->controls = g_ptr_array_new ();
  self->actions = g_simple_action_group_new ();
  gtk_widget_insert_action_group (GTK_WIDGET (self), "option", G_ACTION_GROUP (self->actions));
  gtk_widget_set_layout_manager (GTK_WIDGET (self), wg_wrap_layout_new ());
}
