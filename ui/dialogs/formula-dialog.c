#include "ui/dialogs/formula-dialog.h"

#include <glib/gi18n.h>

#include "model/analysis/formula-completion.h"
#include "model/data/formula.h"
#include "ui/dialogs/form-dialog.h"
#include "ui/widgets/widgets.h"

#define MAX_COMPLETIONS 40
#define DIALOG_DATA_KEY "wg-formula-dialog"

typedef struct
{
  WgFormDialog form;
  WgState *state;
  GWeakRef owner;
  GtkWidget *name_entry, *formula_entry, *unit_entry;
  GtkListBox *completion_list; /* the widget name of each row is its text */
  GtkScrolledWindow *completion_window;
} FormulaDialog;

/* Returns the formula with its unit, or NULL if it is empty. */
static char *
build_definition (const FormulaDialog *self)
{
  g_autofree char *text = wg_entry_copy_trimmed_text (self->formula_entry);
  g_autofree char *unit = wg_entry_copy_trimmed_text (self->unit_entry);
  g_autoptr (WgFormula) formula = wg_formula_parse (text, NULL);

  if (text[0] == '\0')
    return NULL;
  return formula != NULL && formula->unit == NULL && unit[0] != '\0' ? g_strdup_printf ("%s [%s]", text, unit)
                                                                     : g_steal_pointer (&text);
}

static void
validate_entries (FormulaDialog *self)
{
  const WgStudy *study = wg_state_get_study (self->state);
  g_autofree char *name = wg_entry_copy_trimmed_text (self->name_entry);
  g_autofree char *definition = build_definition (self);
  const char *existing = wg_settings_get (study->settings, WG_SETTING_FORMULA, name);
  g_autoptr (GError) error = NULL;
  gboolean is_valid = definition != NULL && wg_study_check_formula (study, name, definition, &error);
  g_autofree char *status = NULL;

  if (error != NULL)
    status = g_strdup (error->message);
  else if (existing != NULL)
    status = g_strdup_printf (is_valid ? _ ("This replaces “%s”.") : _ ("An empty formula removes “%s”."),
                              existing);
  else
    status = g_strdup (
        is_valid ? _ ("The formula is valid.")
                 : _ ("Combine the names below with + − * / and parentheses. Tab completes a name."));
  wg_form_dialog_set_status (&self->form, self->formula_entry, status, error != NULL);
  gtk_widget_set_sensitive (self->form.accept_button, is_valid || (definition == NULL && existing != NULL));
  gtk_button_set_label (GTK_BUTTON (self->form.accept_button), existing == NULL     ? _ ("_Add")
                                                               : definition != NULL ? _ ("_Replace")
                                                                                    : _ ("_Remove"));
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->unit_entry),
                                  is_valid ? wg_study_get_formula_unit (study, definition) : "");
}

/* Returns the incomplete name before the cursor. */
static WgSpan
get_incomplete_name (const FormulaDialog *self)
{
  GtkEditable *editable = GTK_EDITABLE (self->formula_entry);
  const char *text = gtk_editable_get_text (editable);

  return wg_formula_find_incomplete_name (wg_span_from_range (
      text,
      g_utf8_offset_to_pointer (text, MIN (gtk_editable_get_position (editable), g_utf8_strlen (text, -1)))));
}

static GtkWidget *
create_completion_row (const WgCompletion *completion)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 12, "homogeneous", TRUE, "margin-start", 8,
                                 "margin-end", 8, NULL);

  gtk_box_append (GTK_BOX (box), wg_label_new (completion->text, "monospace"));
  gtk_box_append (GTK_BOX (box), wg_label_new (completion->description, "dim-label"));
  return wg_widget_set_accessible_label (
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "name", completion->text, NULL), completion->text);
}

static void
update_completions (FormulaDialog *self)
{
  g_autoptr (GArray) completions =
      wg_study_list_formula_completions (wg_state_get_study (self->state), get_incomplete_name (self));

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->completion_list, 0)) != NULL;)
    gtk_list_box_remove (self->completion_list, GTK_WIDGET (row));
  for (guint i = 0; i < MIN (completions->len, MAX_COMPLETIONS); i++)
    gtk_list_box_append (self->completion_list,
                         create_completion_row (&g_array_index (completions, WgCompletion, i)));
  if (get_incomplete_name (self).length > 0)
    gtk_list_box_select_row (self->completion_list, gtk_list_box_get_row_at_index (self->completion_list, 0));
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->completion_window), 0);
}

static void
insert_completion (FormulaDialog *self, GtkListBoxRow *row)
{
  GtkEditable *editable = GTK_EDITABLE (self->formula_entry);
  g_autofree char *text = g_strdup (gtk_widget_get_name (GTK_WIDGET (row)));
  WgSpan name = get_incomplete_name (self);
  int end = gtk_editable_get_position (editable);
  int position = end - (int) g_utf8_strlen (name.text, (gssize) name.length);

  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self->formula_entry));
  gtk_editable_delete_text (editable, position, end);
  gtk_editable_insert_text (editable, text, -1, &position);
  gtk_editable_set_position (editable, position);
}

static void
move_selection (FormulaDialog *self, GtkListBoxRow *selected_row, int offset)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (
      self->completion_list, selected_row != NULL ? gtk_list_box_row_get_index (selected_row) + offset : 0);
  graphene_rect_t bounds;

  if (row == NULL
      || !gtk_widget_compute_bounds (GTK_WIDGET (row), GTK_WIDGET (self->completion_list), &bounds))
    return;
  gtk_list_box_select_row (self->completion_list, row);
  gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (self->completion_window), bounds.origin.y,
                             bounds.origin.y + bounds.size.height);
}

/* Tab moves the focus as usual if there is nothing to complete. */
static gboolean
on_key_pressed (FormulaDialog *self, guint keyval)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->completion_list);
  WgSpan name = get_incomplete_name (self);

  if (keyval == GDK_KEY_Down || keyval == GDK_KEY_Up)
    move_selection (self, row, keyval == GDK_KEY_Down ? 1 : -1);
  else if (keyval == GDK_KEY_Tab && row != NULL
           && !wg_span_equals_text (name, gtk_widget_get_name (GTK_WIDGET (row)))
           && (name.length == 0 || !g_ascii_isdigit (name.text[0])))
    insert_completion (self, row);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_accepted (FormulaDialog *self)
{
  g_autoptr (GtkWidget) owner = g_weak_ref_get (&self->owner);
  g_autofree char *name = wg_entry_copy_trimmed_text (self->name_entry);
  g_autofree char *definition = build_definition (self);

  wg_state_set_setting (self->state, WG_SETTING_FORMULA, name, definition);
  if (definition != NULL && owner != NULL)
    gtk_widget_activate_action (owner, "option.metric", "s", name);
  gtk_window_destroy (self->form.window);
}

static void
free_dialog (gpointer data)
{
  FormulaDialog *self = data;

  g_weak_ref_clear (&self->owner);
  g_object_unref (self->state);
  g_free (self);
}

static void
connect_signals (FormulaDialog *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (self->formula_entry, keys);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (self->name_entry, "changed", G_CALLBACK (validate_entries), self);
  g_signal_connect_swapped (self->formula_entry, "changed", G_CALLBACK (validate_entries), self);
  g_signal_connect_swapped (self->unit_entry, "changed", G_CALLBACK (validate_entries), self);
  g_signal_connect_swapped (self->formula_entry, "notify::cursor-position", G_CALLBACK (update_completions),
                            self);
  g_signal_connect_swapped (self->completion_list, "row-activated", G_CALLBACK (insert_completion), self);
  g_signal_connect_swapped (self->form.accept_button, "clicked", G_CALLBACK (on_accepted), self);
}

void
wg_show_formula_dialog (gpointer owner, WgState *state)
{
  FormulaDialog *self = g_new0 (FormulaDialog, 1);
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "spacing", 12, NULL);

  self->state = g_object_ref (state);
  g_weak_ref_init (&self->owner, owner);
  wg_form_dialog_init (&self->form, owner, _ ("New Formula"), _ ("_Add"));
  g_object_set_data_full (G_OBJECT (self->form.window), DIALOG_DATA_KEY, self, free_dialog);

  self->name_entry = wg_form_append_entry (row, _ ("_Name"));
  self->formula_entry = wg_form_append_entry (row, _ ("_Formula"));
  self->unit_entry = wg_form_append_entry (row, _ ("_Unit"));
  g_object_set (self->name_entry, "hexpand", FALSE, "max-width-chars", 12, NULL);
  g_object_set (self->unit_entry, "hexpand", FALSE, "max-width-chars", 9, NULL);
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->formula_entry), "2 * pow(n, 3) / duration / 1e9");
  self->completion_list =
      GTK_LIST_BOX (wg_widget_set_accessible_label (gtk_list_box_new (), _ ("Completions")));
  self->completion_window =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->completion_list, "vexpand", TRUE, "has-frame",
                    TRUE, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  gtk_box_append (self->form.content, GTK_WIDGET (row));
  gtk_box_append (self->form.content, self->form.status_label);
  gtk_box_append (self->form.content, GTK_WIDGET (self->completion_window));

  connect_signals (self);
  validate_entries (self);
  update_completions (self);
  gtk_window_set_focus (self->form.window, self->name_entry);
  gtk_window_present (self->form.window);
}
