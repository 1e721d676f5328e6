#include "ui/figures/value-editor.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/core/value-style.h"
#include "ui/widgets/form.h"
#include "ui/widgets/widgets.h"

#define MAX_VALUE_COUNT 40 /* per dimension */

typedef struct
{
  WgValueEditor *editor;
  const char *dimension;
  WgValue value;
  guint index; /* in the editor's rows */
  GtkWidget *color_button, *entry, *move_buttons[2];
} ValueRow;

struct _WgValueEditor
{
  GtkBox parent;
  WgState *state;
  GPtrArray *rows; /* ValueRow; those of one dimension are adjacent */
  char *signature; /* the dimensions and their value counts; the widgets are reused while it is unchanged */
};

G_DEFINE_FINAL_TYPE (WgValueEditor, wg_value_editor, GTK_TYPE_BOX)

static void
apply_setting (const ValueRow *row, WgSetting setting)
{
  wg_state_set_setting (row->editor->state, setting.section, setting.name, setting.value);
}

static void
on_label_committed (gpointer data, GtkEditable *entry)
{
  const ValueRow *row = data;
  const char *text = gtk_editable_get_text (entry);

  apply_setting (row,
                 wg_make_value_label_setting (row->dimension, row->value, text[0] != '\0' ? text : NULL));
}

static void
on_color_set (const ValueRow *row, GtkColorChooser *chooser)
{
  GdkRGBA rgba;

  gtk_color_chooser_get_rgba (chooser, &rgba);
  apply_setting (row, wg_make_value_color_setting (row->dimension, row->value,
                                                   (WgColor) lroundf (255 * rgba.red) << 24
                                                       | (WgColor) lroundf (255 * rgba.green) << 16
                                                       | (WgColor) lroundf (255 * rgba.blue) << 8 | 0xff));
}

static void
on_move_clicked (const ValueRow *row, GtkWidget *button)
{
  const GPtrArray *rows = row->editor->rows;
  gboolean is_down = button == row->move_buttons[TRUE];
  const ValueRow *neighbor = rows->pdata[is_down ? row->index + 1 : row->index - 1];
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (WgValue));

  for (guint i = 0; i < rows->len; i++)
    {
      const ValueRow *source = rows->pdata[i] == row        ? neighbor
                               : rows->pdata[i] == neighbor ? row
                                                            : rows->pdata[i];

      if (source->dimension == row->dimension)
        g_array_append_vals (values, &source->value, 1);
    }
  /* The focus follows the value. */
  if (!gtk_widget_grab_focus (neighbor->move_buttons[is_down]))
    gtk_widget_grab_focus (neighbor->move_buttons[!is_down]);
  apply_setting (
      row, wg_make_value_order_setting (row->dimension, &g_array_index (values, WgValue, 0), values->len));
}

static GtkWidget *
create_row (WgValueEditor *self, const WgChartOption *option, guint value_index)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 2, "css-classes", WG_NAMES ("form-row"), NULL);
  ValueRow *row = g_new (ValueRow, 1);

  *row =
      (ValueRow){ self, option->styled_dimension, .index = self->rows->len, .entry = wg_form_entry_new ("") };
  g_ptr_array_add (self->rows, row);
  if (option->has_value_colors)
    {
      gtk_box_append (GTK_BOX (box), row->color_button = gtk_color_button_new ());
      g_signal_connect_swapped (row->color_button, "color-set", G_CALLBACK (on_color_set), row);
    }
  gtk_box_append (GTK_BOX (box), row->entry);
  wg_entry_connect_commit (row->entry, on_label_committed, row);
  for (int is_down = FALSE; is_down <= TRUE; is_down++)
    {
      GtkWidget *button = wg_icon_button_new (is_down ? "go-down-symbolic" : "go-up-symbolic", "");

      gtk_widget_set_sensitive (button,
                                is_down ? value_index + 1 < option->value_styles->len : value_index > 0);
      g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_move_clicked), row);
      gtk_box_append (GTK_BOX (box), row->move_buttons[is_down] = button);
    }
  return box;
}

static void
create_widgets (WgValueEditor *self, const GPtrArray *options)
{
  wg_box_clear (GTK_WIDGET (self));
  g_ptr_array_set_size (self->rows, 0);
  for (guint i = 0; i < options->len; i++)
    {
      const WgChartOption *option = options->pdata[i];
      GtkWidget *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

      gtk_box_append (GTK_BOX (column), wg_label_new (option->label, "section"));
      for (guint j = 0; j < option->value_styles->len; j++)
        gtk_box_append (GTK_BOX (column), create_row (self, option, j));
      gtk_box_append (GTK_BOX (self), column);
    }
}

static void
update_row (ValueRow *row, const WgValueStyle *style)
{
  const char *name = wg_value_to_text (style->value);
  g_autofree char *label_text = g_strdup_printf (_ ("Label of %s"), name);
  g_autofree char *color_text = g_strdup_printf (_ ("Colour of %s"), name);
  g_autofree char *up_text = g_strdup_printf (_ ("Move %s up"), name);
  g_autofree char *down_text = g_strdup_printf (_ ("Move %s down"), name);

  row->value = style->value;
  wg_entry_set_committed_text (row->entry, style->label);
  wg_widget_set_tooltip_and_label (row->entry, label_text);
  wg_widget_set_tooltip_and_label (row->move_buttons[FALSE], up_text);
  wg_widget_set_tooltip_and_label (row->move_buttons[TRUE], down_text);
  if (row->color_button == NULL)
    return;
  gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (row->color_button),
                              &(GdkRGBA){ (float) (style->color >> 24) / 255,
                                          (float) (style->color >> 16 & 0xff) / 255,
                                          (float) (style->color >> 8 & 0xff) / 255, 1 });
  wg_widget_set_tooltip_and_label (gtk_widget_get_first_child (row->color_button), color_text);
}

gboolean
wg_value_editor_update (WgValueEditor *self, WgState *state, const WgChart *chart)
{
  g_autoptr (GPtrArray) options = g_ptr_array_new ();
  g_autofree char *previous_signature = self->signature;
  GString *signature = g_string_new (NULL);

  self->state = state;
  for (guint i = 0; i < chart->options->len; i++)
    {
      const WgChartOption *option = chart->options->pdata[i];

      if (option->value_styles == NULL || option->value_styles->len > MAX_VALUE_COUNT)
        continue;
      g_ptr_array_add (options, (gpointer) option);
      g_string_append_printf (signature, "%s %d %u\n", option->styled_dimension, option->has_value_colors,
                              option->value_styles->len);
    }
  self->signature = g_string_free (signature, FALSE);
  if (g_strcmp0 (previous_signature, self->signature) != 0)
    create_widgets (self, options);
  for (guint i = 0, row_index = 0; i < options->len; i++)
    {
      const GArray *styles = ((const WgChartOption *) options->pdata[i])->value_styles;

      for (guint j = 0; j < styles->len; j++)
        update_row (self->rows->pdata[row_index++], wg_value_styles_get_at (styles, j));
    }
  return options->len > 0;
}

static void
wg_value_editor_finalize (GObject *object)
{
  g_ptr_array_unref (WG_VALUE_EDITOR (object)->rows);
  g_free (WG_VALUE_EDITOR (object)->signature);
  G_OBJECT_CLASS (wg_value_editor_parent_class)->finalize (object);
}

static void
wg_value_editor_class_init (WgValueEditorClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_value_editor_finalize;
}

static void
wg_value_editor_init (WgValueEditor *self)
{
  self->rows = g_ptr_array_new_with_free_func (g_free);
  g_object_set (self, "spacing", 18, "homogeneous", TRUE, NULL);
}
