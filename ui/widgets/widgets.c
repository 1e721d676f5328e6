#include "ui/widgets/widgets.h"

#define CHOOSER_WIDTH_CHARS 28

static GtkWidget *
add_css_class (GtkWidget *widget, const char *css_class)
{
  if (css_class != NULL)
    gtk_widget_add_css_class (widget, css_class);
  return widget;
}

GtkWidget *
wg_label_new (const char *text, const char *css_class)
{
  return add_css_class (
      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_END, NULL),
      css_class);
}

GtkWidget *
wg_paragraph_new (const char *text, const char *css_class)
{
  return add_css_class (g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "wrap", TRUE,
                                      "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL),
                        css_class);
}

GtkWidget *
wg_widget_set_accessible_label (GtkWidget *widget, const char *accessible_label)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, accessible_label,
                                  -1);
  /* GTK 4.8 would append the text of a labelling widget, so that a screen reader says the name twice. */
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  /* The internal toggle button of a menu button receives the focus. */
  if (GTK_IS_MENU_BUTTON (widget))
    wg_widget_set_accessible_label (gtk_widget_get_first_child (widget), accessible_label);
  return widget;
}

/* For a visible widget, GTK asks the X server for the pointer position, even if the widget has no window. */
GtkWidget *
wg_widget_init_tooltip (GtkWidget *widget, const char *text)
{
  gboolean should_hide = gtk_widget_get_visible (widget) && !gtk_widget_get_mapped (widget);

  if (g_strcmp0 (gtk_widget_get_tooltip_text (widget), text) == 0)
    return widget;
  if (should_hide)
    gtk_widget_set_visible (widget, FALSE);
  gtk_widget_set_tooltip_text (widget, text);
  if (should_hide)
    gtk_widget_set_visible (widget, TRUE);
  return widget;
}

GtkWidget *
wg_widget_set_tooltip_and_label (GtkWidget *widget, const char *accessible_label)
{
  return wg_widget_set_accessible_label (wg_widget_init_tooltip (widget, accessible_label), accessible_label);
}

GtkWidget *
wg_link_button_new (const char *text, const char *action_name)
{
  return wg_widget_set_accessible_label (g_object_new (GTK_TYPE_BUTTON, "child",
                                                       wg_label_new (text, "accent"), "hexpand", TRUE,
                                                       "has-frame", FALSE, "action-name", action_name, NULL),
                                         text);
}

GtkWidget *
wg_icon_button_new (const char *icon_name, const char *accessible_label)
{
  return wg_widget_set_tooltip_and_label (add_css_class (gtk_button_new_from_icon_name (icon_name), "flat"),
                                          accessible_label);
}

GtkWidget *
wg_chooser_button_new (const char *accessible_label)
{
  GtkWidget *label = wg_label_new ("", NULL);

  gtk_label_set_max_width_chars (GTK_LABEL (label), CHOOSER_WIDTH_CHARS);
  return wg_widget_set_tooltip_and_label (
      add_css_class (g_object_new (GTK_TYPE_MENU_BUTTON, "child", label, "always-show-arrow", TRUE, NULL),
                     "chooser"),
      accessible_label);
}

void
wg_chooser_button_add_caption (GtkWidget *button, const char *caption)
{
  g_autoptr (GtkWidget) label = g_object_ref (gtk_menu_button_get_child (GTK_MENU_BUTTON (button)));
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 5);

  gtk_menu_button_set_child (GTK_MENU_BUTTON (button), box);
  gtk_box_append (GTK_BOX (box), wg_label_new (caption, "caption-prefix"));
  gtk_box_append (GTK_BOX (box), label);
}

void
wg_chooser_button_fill_width (GtkWidget *button)
{
  GtkWidget *label = gtk_menu_button_get_child (GTK_MENU_BUTTON (button));

  g_object_set (label, "max-width-chars", 1, "hexpand", TRUE, NULL);
  for (GtkWidget *ancestor = label; ancestor != button; ancestor = gtk_widget_get_parent (ancestor))
    g_object_set (ancestor, "halign", GTK_ALIGN_FILL, "hexpand", TRUE, NULL);
}

void
wg_chooser_button_set_label (GtkWidget *button, const char *label)
{
  GtkWidget *child = gtk_menu_button_get_child (GTK_MENU_BUTTON (button));

  gtk_label_set_label (GTK_LABEL (GTK_IS_BOX (child) ? gtk_widget_get_last_child (child) : child), label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_first_child (button)),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, label, -1);
}

typedef struct
{
  GObject *widget;
  GAsyncReadyCallback callback;
  gpointer data;
} TaskCallbackData;

static void
on_task_finished (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree TaskCallbackData *callback_data = data;

  callback_data->callback (callback_data->widget, result, callback_data->data);
  g_object_unref (callback_data->widget);
}

GTask *
wg_widget_new_task (gpointer widget, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  return g_task_new (
      NULL, cancellable, on_task_finished,
      g_memdup2 (&(TaskCallbackData){ g_object_ref (widget), callback, data }, sizeof (TaskCallbackData)));
}

void
wg_box_clear (GtkWidget *box)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (box)) != NULL;)
    gtk_box_remove (GTK_BOX (box), child);
}

char *
wg_escape_mnemonics (const char *text)
{
  GString *escaped = g_string_new (text);

  g_string_replace (escaped, "_", "__", 0);
  return g_string_free (escaped, FALSE);
}

void
wg_menu_append_item (GMenu *menu, const char *label, const char *action_name, const char *target)
{
  g_autofree char *truncated_label =
      g_utf8_substring (label, 0, MIN (g_utf8_strlen (label, -1), 3 * CHOOSER_WIDTH_CHARS));
  g_autofree char *escaped = wg_escape_mnemonics (truncated_label);
  g_autoptr (GMenuItem) item = g_menu_item_new (escaped, NULL);

  g_menu_item_set_action_and_target_value (item, action_name,
                                           target != NULL ? g_variant_new_string (target) : NULL);
  g_menu_append_item (menu, item);
}

GtkWindow *
wg_widget_get_main_window (gpointer widget)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (widget));

  while (gtk_window_get_transient_for (window) != NULL)
    window = gtk_window_get_transient_for (window);
  return window;
}

void
wg_present_scrolled_dialog (GtkWindow *parent, const char *title, GtkWidget *content, int width, int height)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *dialog =
      g_object_new (ADW_TYPE_WINDOW, "title", title, "transient-for", parent, "destroy-with-parent", TRUE,
                    "default-width", width, "default-height", height, "content", box, NULL);
  GtkEventController *shortcut_controller = gtk_shortcut_controller_new ();

  gtk_box_append (GTK_BOX (box), adw_header_bar_new ());
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", content, "vexpand", TRUE,
                                               "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (shortcut_controller),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0), gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (dialog, shortcut_controller);
  gtk_window_present (GTK_WINDOW (dialog));
}

static gboolean
load_next_font (gpointer data)
{
  static const char *const css_class_lists[][3] = {
    { "pane-header" }, { "pane-header", "heading" }, { "detail" }, { "section" }
  };
  static gsize n_loaded;
  g_autoptr (GtkWidget) label = NULL;

  if (n_loaded == G_N_ELEMENTS (css_class_lists))
    return G_SOURCE_REMOVE;
  label = g_object_ref_sink (
      g_object_new (GTK_TYPE_LABEL, "label", "x", "css-classes", css_class_lists[n_loaded++], NULL));
  gtk_widget_measure (label, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
  return G_SOURCE_CONTINUE;
}

void
wg_preload_fonts_on_idle (void)
{
  g_idle_add_full (G_PRIORITY_LOW, load_next_font, NULL, NULL);
}
