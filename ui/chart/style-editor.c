#include "ui/chart/style-editor.h"

#include <glib/gi18n.h>

#include "model/base/span.h"
#include "ui/widgets/form.h"
#include "ui/widgets/widgets.h"

struct _WgStyleEditor
{
  GtkBox parent;
  WgFigureStyle style;
  GPtrArray *controls; /* an entry, a check button or NULL for each element of wg_style_keys */
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (WgStyleEditor, wg_style_editor, GTK_TYPE_BOX)

static guint style_changed_signal;

const WgFigureStyle *
wg_style_editor_get_style (WgStyleEditor *self)
{
  return &self->style;
}

static void
on_control_changed (WgStyleEditor *self, GtkWidget *control)
{
  g_autoptr (GError) error = NULL;
  const WgStyleKey *key;
  guint index;

  if (self->is_updating || !g_ptr_array_find (self->controls, control, &index))
    return;
  key = &wg_style_keys[index];
  key->parse_value (key, &self->style,
                    GTK_IS_EDITABLE (control) ? gtk_editable_get_text (GTK_EDITABLE (control))
                    : gtk_check_button_get_active (GTK_CHECK_BUTTON (control)) ? "yes"
                                                                               : "no",
                    &error);
  wg_control_set_error (control, error);
  if (error == NULL)
    g_signal_emit (self, style_changed_signal, 0, key->name);
}

static char *
format_placeholder (const WgStyleKey *key, const WgFigureStyle *style, const char *default_title)
{
  if (g_str_equal (key->name, "font-size"))
    return wg_figure_style_has_physical_size (style)
               ? g_strdup_printf ("%.0fpt", wg_figure_style_get_font_size (style) * 72 / WG_PIXELS_PER_INCH)
               : g_strdup_printf ("%.0fpx", wg_figure_style_get_font_size (style));
  if (g_str_equal (key->name, "dpi"))
    return g_strdup_printf ("%.0f", wg_figure_style_get_scale (style) * WG_PIXELS_PER_INCH);
  return g_strdup (g_str_equal (key->name, "title") ? default_title : _ ("Default"));
}

void
wg_style_editor_set_style (WgStyleEditor *self, const WgFigureStyle *style, const char *default_title)
{
  self->is_updating = TRUE;
  for (guint i = 0; i < self->controls->len; i++)
    {
      const WgStyleKey *key = &wg_style_keys[i];
      GtkWidget *control = self->controls->pdata[i];
      g_autofree char *text = key->format_value (key, style);
      g_autofree char *previous_text = key->format_value (key, &self->style);
      g_autofree char *placeholder = format_placeholder (key, style, default_title);

      if (GTK_IS_CHECK_BUTTON (control))
        gtk_check_button_set_active (GTK_CHECK_BUTTON (control), text != NULL);
      if (!GTK_IS_ENTRY (control))
        continue;
      gtk_entry_set_placeholder_text (GTK_ENTRY (control), placeholder);
      /* An unchanged value keeps the spelling that the user is typing. */
      if (g_strcmp0 (text, previous_text) != 0)
        {
          gtk_editable_set_text (GTK_EDITABLE (control), text != NULL ? text : "");
          wg_control_set_error (control, NULL);
        }
    }
  self->style = *style;
  self->is_updating = FALSE;
}

static void
apply_preset (GtkWidget *widget, const char *action_name, GVariant *parameter)
{
  WgStyleEditor *self = WG_STYLE_EDITOR (widget);
  const char *value;
  guint index;

  g_variant_get (parameter, "(u&s)", &index, &value);
  self->is_updating = TRUE;
  gtk_editable_set_text (self->controls->pdata[index], value);
  self->is_updating = FALSE;
  on_control_changed (self, self->controls->pdata[index]);
}

static GtkWidget *
add_preset_menu (GtkWidget *entry, const WgStyleKey *key)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "css-classes", WG_NAMES ("linked"), NULL);
  g_autoptr (GMenu) menu = g_menu_new ();
  /* Translators: %s is a control's label, such as "Size". */
  g_autofree char *label = g_strdup_printf (_ ("%s Presets"), _ (key->label));

  for (const WgStylePreset *preset = key->presets; preset->value != NULL; preset++)
    {
      g_autoptr (GMenuItem) item = g_menu_item_new (_ (preset->label), NULL);

      g_menu_item_set_action_and_target (item, "style.preset", "(us)", (guint) (key - wg_style_keys),
                                         preset->value);
      g_menu_append_item (menu, item);
    }
  gtk_box_append (GTK_BOX (box), entry);
  gtk_box_append (GTK_BOX (box), wg_widget_set_tooltip_and_label (
                                     g_object_new (GTK_TYPE_MENU_BUTTON, "menu-model", menu, NULL), label));
  return box;
}

static GtkWidget *
add_control (WgStyleEditor *self, const WgStyleKey *key)
{
  gboolean is_flag = key->placeholder == NULL;
  GtkWidget *control =
      is_flag ? gtk_check_button_new_with_label (_ (key->label)) : wg_form_entry_new (_ (key->label));

  if (!is_flag)
    gtk_entry_set_activates_default (GTK_ENTRY (control), TRUE);
  g_signal_connect_swapped (control, is_flag ? "toggled" : "changed", G_CALLBACK (on_control_changed), self);
  gtk_box_append (GTK_BOX (self),
                  wg_form_row_new (is_flag ? NULL : _ (key->label),
                                   key->presets != NULL ? add_preset_menu (control, key) : control));
  return control;
}

static void
wg_style_editor_finalize (GObject *object)
{
  g_ptr_array_unref (WG_STYLE_EDITOR (object)->controls);
  G_OBJECT_CLASS (wg_style_editor_parent_class)->finalize (object);
}

static void
wg_style_editor_class_init (WgStyleEditorClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_style_editor_finalize;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (class), "style.preset", "(us)", apply_preset);
  style_changed_signal = g_signal_new ("style-changed", WG_TYPE_STYLE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
wg_style_editor_init (WgStyleEditor *self)
{
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", WG_FORM_SPACING, NULL);
  self->controls = g_ptr_array_new ();
  for (const WgStyleKey *key = wg_style_keys; key->name != NULL; key++)
    g_ptr_array_add (self->controls, key->label != NULL ? add_control (self, key) : NULL);
}
