#include "ui/sql/sql-editor.h"

#include <glib/gi18n.h>

#include "charts/types/registry.h"
#include "charts/types/table/types.h"
#include "model/store/sql-suggestions.h"
#include "ui/chart/chart-pane.h"
#include "ui/dialogs/dialogs.h"
#include "ui/sql/schema-browser.h"
#include "ui/widgets/job-bar.h"
#include "ui/widgets/widgets.h"

#define VIEW_NAME "query"
#define MAX_RESULT_ROWS 100000

struct _WgSqlEditor
{
  AdwBin parent;
  WgState *state;
  WgState *result_state;           /* holds the result as a separate study, for the plot */
  GCancellable *query_cancellable; /* NULL unless a query is running */
  char *statement;                 /* the last statement run; NULL if it failed */
  WgSqlResult *result;
  gboolean is_plot_current;
  WgChartPane *table_pane, *plot_pane;

  GtkMenuButton *columns_button;
  GtkToggleButton *plot_button;
  GtkWidget *run_button, *error_label;
  GtkTextView *text_view;
  GtkTextBuffer *text_buffer;
  GtkStack *result_stack;
};

G_DEFINE_FINAL_TYPE (WgSqlEditor, wg_sql_editor, ADW_TYPE_BIN)

static char *
get_text (WgSqlEditor *self)
{
  char *text;

  g_object_get (self->text_buffer, "text", &text, NULL);
  return text;
}

/* The text is escaped because option values must be single lines. */
static void
save_text_to_layout (WgSqlEditor *self)
{
  g_autofree char *text = get_text (self);
  g_autofree char *escaped = g_uri_escape_string (text, " !\"'()*+,/:;<=>", TRUE);

  wg_state_set_view_option (self->state, VIEW_NAME, "text", text[0] != '\0' ? escaped : NULL);
  wg_state_mark_unsaved (self->state);
}

static WgChartPane *
add_pane (WgSqlEditor *self, WgState *state, const WgChartType *type)
{
  GtkWidget *pane = wg_chart_pane_new (state, type);

  /* No CLI command reproduces this chart. */
  gtk_widget_action_set_enabled (pane, "pane.copy-command", FALSE);
  gtk_stack_add_child (self->result_stack, pane);
  return WG_CHART_PANE (pane);
}

static void update_visible_pane (WgSqlEditor *self);

/* Builds a study with the rows of a result on a worker thread. */
typedef struct
{
  WgSqlEditor *editor;
  WgSqlResult *result;
  WgStudy *base_study, *study;
  WgStudy *(*build_study) (const WgStudy *base_study, const WgSqlResult *result);
} ResultJob;

static gboolean
run_result_job (gpointer data, WgProgress *progress, GError **error)
{
  ResultJob *job = data;

  job->study = job->build_study (job->base_study, job->result);
  return TRUE;
}

static void
free_result_job (gpointer data)
{
  ResultJob *job = data;

  g_object_unref (job->editor);
  wg_sql_result_unref (job->result);
  wg_study_unref (job->base_study);
  g_clear_pointer (&job->study, wg_study_unref);
  g_free (job);
}

static void
start_result_job (WgSqlEditor *self, const WgJobType *type,
                  WgStudy *(*build_study) (const WgStudy *base_study, const WgSqlResult *result))
{
  ResultJob job = { g_object_ref (self), wg_sql_result_ref (self->result),
                    wg_study_ref (wg_state_get_study (self->state)), .build_study = build_study };

  wg_run_job (self, _ ("Converting the result…"), type, g_memdup2 (&job, sizeof job));
}

static void
show_plot (GtkWindow *window, gpointer data, const GError *error)
{
  const ResultJob *job = data;
  WgSqlEditor *self = job->editor;

  if (error != NULL || job->result != self->result)
    return;
  wg_state_open_study (self->result_state, job->study, wg_state_get_title (self->state), NULL);
  wg_sql_plot_set_options (wg_chart_pane_get_chart (self->plot_pane));
  wg_chart_pane_refresh (self->plot_pane);
  self->is_plot_current = TRUE;
  update_visible_pane (self);
}

static void
update_visible_pane (WgSqlEditor *self)
{
  static const WgJobType job_type = { run_result_job, show_plot, free_result_job };
  gboolean should_show_plot =
      gtk_toggle_button_get_active (self->plot_button) && self->result != NULL && self->result->n_rows > 0;

  if (should_show_plot && !self->is_plot_current)
    start_result_job (self, &job_type, wg_sql_plot_new_study);
  gtk_stack_set_visible_child (
      self->result_stack,
      GTK_WIDGET (should_show_plot && self->is_plot_current ? self->plot_pane : self->table_pane));
}

static void
replace_study (GtkWindow *window, gpointer data, const GError *error)
{
  const ResultJob *job = data;

  if (error != NULL)
    return;
  if (job->base_study != wg_state_get_study (job->editor->state))
    {
      wg_show_toast (window, _ ("The result was not added, because the study has changed"));
      return;
    }
  wg_state_update_study (job->editor->state, job->study, TRUE);
  wg_show_toast (window, _ ("The result was added to the study"));
}

static void
add_result_to_study (GtkWidget *widget, const char *action, GVariant *parameter)
{
  static const WgJobType job_type = { run_result_job, replace_study, free_result_job };

  start_result_job (WG_SQL_EDITOR (widget), &job_type, wg_study_copy_with_sql_result);
}

/* Takes ownership of @result. If it is NULL, displays @message instead. */
static void
show_result (WgSqlEditor *self, WgSqlResult *result, const char *message)
{
  g_clear_pointer (&self->result, wg_sql_result_unref);
  self->result = result;
  self->is_plot_current = FALSE;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "sql.add-to-study",
                                 result != NULL && result->n_rows > 0 && !result->is_truncated);
  wg_sql_chart_set_result (wg_chart_pane_get_chart (self->table_pane), result, message);
  wg_chart_pane_refresh (self->table_pane);
  update_visible_pane (self);
}

static void
stop_query (WgSqlEditor *self)
{
  g_cancellable_cancel (self->query_cancellable);
  g_clear_object (&self->query_cancellable);
  gtk_widget_set_visible (self->run_button, TRUE);
  gtk_widget_set_visible (self->error_label, FALSE);
}

static void
on_query_finished (GObject *source, GAsyncResult *async_result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  WgSqlResult *result = wg_autosave_query_finish (async_result, &error);
  WgSqlEditor *self = data;

  /* After a cancellation, @self may already be finalised. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  stop_query (self);
  show_result (self, result, _ ("The statement failed"));
  if (error == NULL)
    return;
  g_clear_pointer (&self->statement, g_free);
  gtk_label_set_text (GTK_LABEL (self->error_label), error->message);
  gtk_widget_set_visible (self->error_label, TRUE);
}

static void
start_query (WgSqlEditor *self)
{
  stop_query (self);
  self->query_cancellable = g_cancellable_new ();
  if (gtk_widget_is_focus (self->run_button))
    gtk_widget_grab_focus (GTK_WIDGET (self->text_view));
  gtk_widget_set_visible (self->run_button, FALSE);
  show_result (self, NULL, _ ("Running…"));
  wg_state_query_async (self->state, self->statement, MAX_RESULT_ROWS, self->query_cancellable,
                        on_query_finished, self);
}

static void
run_statement (GtkWidget *widget, const char *action, GVariant *parameter)
{
  WgSqlEditor *self = WG_SQL_EDITOR (widget);

  g_free (self->statement);
  self->statement = get_text (self);
  start_query (self);
}

static void
clear_result (WgSqlEditor *self, const char *message)
{
  stop_query (self);
  g_clear_pointer (&self->statement, g_free);
  show_result (self, NULL, message);
}

static void
cancel_query (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (GTK_WIDGET (WG_SQL_EDITOR (widget)->text_view));
  clear_result (WG_SQL_EDITOR (widget), _ ("Cancelled"));
}

/* Reruns the statement or clears the result, so that no result of the previous study remains. */
static void
on_study_changed (WgSqlEditor *self)
{
  gtk_menu_button_set_popover (self->columns_button, NULL);
  wg_chart_set_data (wg_chart_pane_get_chart (self->table_pane), wg_state_get_study (self->state), NULL);
  if (self->statement != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    start_query (self);
  else
    clear_result (
        self,
        _ ("Run the statement to see its result. It queries the whole study and ignores the selection"));
}

/* Displays the saved statement without running it, because the study may come from another user. */
static void
on_opened (WgSqlEditor *self)
{
  const char *saved_text =
      wg_settings_get (wg_state_get_layout (self->state), wg_get_layout_section (VIEW_NAME), "text");
  g_autofree char *text = g_uri_unescape_string (saved_text, NULL);

  if (text == NULL || !g_utf8_validate (text, -1, NULL))
    {
      g_free (text);
      text = wg_sql_suggest_statement (wg_state_get_study (self->state));
    }
  gtk_text_buffer_set_text (self->text_buffer, text, -1);
  g_clear_pointer (&self->statement, g_free);
}

static void
create_columns_popup (GtkMenuButton *button, gpointer data)
{
  WgSqlEditor *self = data;

  if (gtk_menu_button_get_popover (button) == NULL)
    gtk_menu_button_set_popover (button,
                                 wg_schema_browser_new (wg_state_get_study (self->state), self->text_view));
}

/* The maximise action of either result pane maximises the entire editor. */
static void
toggle_maximized (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (gtk_widget_get_parent (widget), action, "s", WG_SQL_EDITOR_PANE_NAME);
}

static void
wg_sql_editor_dispose (GObject *object)
{
  WgSqlEditor *self = WG_SQL_EDITOR (object);

  g_cancellable_cancel (self->query_cancellable);
  g_clear_object (&self->query_cancellable);
  G_OBJECT_CLASS (wg_sql_editor_parent_class)->dispose (object);
}

static void
wg_sql_editor_finalize (GObject *object)
{
  WgSqlEditor *self = WG_SQL_EDITOR (object);

  g_clear_pointer (&self->result, wg_sql_result_unref);
  g_free (self->statement);
  g_object_unref (self->result_state);
  g_object_unref (self->state);
  G_OBJECT_CLASS (wg_sql_editor_parent_class)->finalize (object);
}

static void
wg_sql_editor_class_init (WgSqlEditorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_sql_editor_dispose;
  G_OBJECT_CLASS (class)->finalize = wg_sql_editor_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/app/warpglass/Warpglass/sql/sql-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, WgSqlEditor, columns_button);
  gtk_widget_class_bind_template_child (widget_class, WgSqlEditor, plot_button);
  gtk_widget_class_bind_template_child (widget_class, WgSqlEditor, run_button);
  gtk_widget_class_bind_template_child (widget_class, WgSqlEditor, error_label);
  gtk_widget_class_bind_template_child (widget_class, WgSqlEditor, text_view);
  gtk_widget_class_bind_template_child (widget_class, WgSqlEditor, text_buffer);
  gtk_widget_class_bind_template_child (widget_class, WgSqlEditor, result_stack);
  gtk_widget_class_bind_template_callback (widget_class, save_text_to_layout);
  gtk_widget_class_bind_template_callback (widget_class, update_visible_pane);

  gtk_widget_class_install_action (widget_class, "sql.run", NULL, run_statement);
  gtk_widget_class_install_action (widget_class, "sql.add-to-study", NULL, add_result_to_study);
  gtk_widget_class_install_action (widget_class, "sql.cancel", NULL, cancel_query);
  gtk_widget_class_install_action (widget_class, "board.maximize", "s", toggle_maximized);
}

static void
wg_sql_editor_init (WgSqlEditor *self)
{
  GtkEventController *shortcut_controller = gtk_shortcut_controller_new ();
  /* Translators: %s is Ctrl, or Command on macOS. */
  g_autofree char *tooltip = g_strdup_printf (_ ("Run on the Whole Study (%s+Enter)"), WG_PRIMARY_NAME);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_tooltip_text (self->run_button, tooltip);
  wg_widget_set_accessible_label (GTK_WIDGET (self->columns_button),
                                  gtk_menu_button_get_label (self->columns_button));
  gtk_menu_button_set_create_popup_func (self->columns_button, create_columns_popup, self, NULL);
  /* The capture phase precedes the text view, which would insert a line break. */
  gtk_event_controller_set_propagation_phase (shortcut_controller, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (shortcut_controller),
      gtk_shortcut_new (
          gtk_shortcut_trigger_parse_string (WG_PRIMARY_ACCEL "Return|" WG_PRIMARY_ACCEL "KP_Enter"),
          gtk_named_action_new ("sql.run")));
  gtk_widget_add_controller (GTK_WIDGET (self), shortcut_controller);
  self->result_state = wg_state_new_without_autosave ();
}

GtkWidget *
wg_sql_editor_new (WgState *state)
{
  WgSqlEditor *self = g_object_new (WG_TYPE_SQL_EDITOR, NULL);
  g_autoptr (WgStudy) empty_study = wg_study_new (NULL, NULL);

  self->state = g_object_ref (state);
  self->table_pane = add_pane (self, state, &wg_sql_chart);
  wg_state_open_study (self->result_state, empty_study, "", NULL);
  self->plot_pane = add_pane (self, self->result_state, wg_get_general_chart_type ());
  g_signal_connect_object (state, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "study-changed", G_CALLBACK (on_study_changed), self, G_CONNECT_SWAPPED);
  on_opened (self);
  on_study_changed (self);
  return GTK_WIDGET (self);
}
