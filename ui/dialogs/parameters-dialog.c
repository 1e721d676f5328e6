#include "ui/dialogs/parameters-dialog.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/study/parameters/file-paths.h"
#include "ui/dialogs/form-dialog.h"
#include "ui/widgets/widgets.h"

#define MAX_PREVIEW_ROWS 40
#define DIALOG_DATA_KEY "wg-parameters-dialog"

typedef struct
{
  WgFormDialog form;
  WgState *state;
  GtkWidget *pattern_entry, *name_box, *preview_window;
  GPtrArray *name_entries; /* the widget name of each is the inferred name of its parameter */
  gboolean is_running, is_outdated, is_accepted, is_closed;
} ParametersDialog;

/* The study is rebuilt on a worker thread, because it may be large. */
typedef struct
{
  WgStudy *study;
  WgSettings *settings;
  char *pattern;
} PreviewJob;

static void update_preview (ParametersDialog *self);

static void
free_preview_job (gpointer data)
{
  PreviewJob *job = data;

  wg_study_unref (job->study);
  wg_settings_free (job->settings);
  g_free (job->pattern);
  g_free (job);
}

static gboolean
check_names (const WgStudy *study, GError **error)
{
  for (guint i = 0; i < study->parameters->len; i++)
    {
      const WgParameter *parameter = wg_study_get_parameter (study, i);
      const char *name =
          wg_settings_get (study->settings, WG_SETTING_PARAMETER_NAME, parameter->default_name);

      name = name != NULL ? name : parameter->default_name;
      if (!wg_study_check_parameter_name (study, name, error))
        return FALSE;
      if (name != parameter->name)
        return wg_set_error (error, WG_ERROR_USAGE, _ ("The parameter name “%s” is already in use"), name);
    }
  return TRUE;
}

static void
build_preview (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const PreviewJob *job = data;
  g_autoptr (WgStudy) study = NULL;
  GError *error = NULL;

  if (job->pattern[0] != '\0')
    study = wg_study_copy_with_path_pattern (job->study, job->pattern, &error);
  else
    check_names (study = wg_study_new (job->study->files, job->settings), &error);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, g_steal_pointer (&study), (GDestroyNotify) wg_study_unref);
}

static void
attach_cell (GtkGrid *grid, const char *text, const char *css_class, guint column, guint row)
{
  GtkWidget *label = wg_label_new (text, css_class);

  g_object_set (label, "ellipsize", column == 0 ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_NONE,
                "single-line-mode", TRUE, "width-chars", column == 0 ? 16 : -1, NULL);
  gtk_grid_attach (grid, label, (int) column, (int) row, 1, 1);
}

static void
show_preview (ParametersDialog *self, const WgStudy *study)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 24, "row-spacing", 4, "margin-top", 8,
                                "margin-bottom", 8, "margin-start", 12, "margin-end", 12, NULL);

  attach_cell (grid, _ ("Path"), "heading", 0, 0);
  for (guint i = 0; i < study->parameters->len; i++)
    attach_cell (grid, wg_study_get_parameter (study, i)->name, "heading", i + 1, 0);
  for (guint run = 0; run < MIN (study->runs->len, MAX_PREVIEW_ROWS); run++)
    {
      g_autofree char *path =
          wg_study_build_file_path (study, wg_study_get_run (study, run)->files->pdata[0]);

      attach_cell (grid, path, "dim-label", 0, run + 1);
      for (guint i = 0; i < study->parameters->len; i++)
        {
          WgValue value = wg_study_get_parameter (study, i)->values[run];

          attach_cell (grid, value != WG_VALUE_MISSING ? wg_value_to_text (value) : "–", NULL, i + 1,
                       run + 1);
        }
    }
  if (study->runs->len > MAX_PREVIEW_ROWS)
    attach_cell (grid, "…", "dim-label", 0, MAX_PREVIEW_ROWS + 1);
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (self->preview_window), GTK_WIDGET (grid));
}

static void
add_name_entries (ParametersDialog *self, const WgStudy *study)
{
  for (guint i = 0; i < study->parameters->len; i++)
    {
      const WgParameter *parameter = wg_study_get_parameter (study, i);
      g_autofree char *label = g_strdup_printf (_ ("Name _%u"), i + 1);
      GtkWidget *entry = wg_form_append_entry (GTK_BOX (self->name_box), label);

      g_object_set (entry, "name", parameter->default_name, "placeholder-text", parameter->default_name,
                    "text", parameter->name, NULL);
      g_signal_connect_swapped (entry, "changed", G_CALLBACK (update_preview), self);
      g_ptr_array_add (self->name_entries, entry);
    }
}

static char *
format_status (const WgStudy *study, gboolean has_pattern)
{
  guint n_matches = 0;

  if (!has_pattern)
    return g_strdup (study->parameters->len > 0
                         ? _ ("These parameters are inferred from what differs between the paths.")
                         : _ ("No parameter can be inferred from the paths. Enter a pattern."));
  for (guint run = 0; run < study->runs->len; run++)
    n_matches += wg_study_get_parameter (study, 0)->values[run] != WG_VALUE_MISSING;
  return g_strdup_printf (_ ("Runs that match the pattern: %1$u of %2$u"), n_matches, study->runs->len);
}

static void
on_preview_built (GObject *window, GAsyncResult *result, gpointer data)
{
  ParametersDialog *self = data;
  const PreviewJob *job = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (WgStudy) study = g_task_propagate_pointer (G_TASK (result), &error);
  g_autofree char *status =
      study != NULL ? format_status (study, job->pattern[0] != '\0') : g_strdup (error->message);

  self->is_running = FALSE;
  if (self->is_closed)
    return;
  if (self->is_outdated || job->study != wg_state_get_study (self->state))
    update_preview (self);
  else if (study != NULL && self->is_accepted)
    {
      wg_state_update_study (self->state, study, TRUE);
      gtk_window_destroy (self->form.window);
    }
  else
    {
      self->is_accepted = FALSE;
      wg_form_dialog_set_status (&self->form, self->pattern_entry, status, study == NULL);
      if (study == NULL)
        return;
      if (job->pattern[0] == '\0' && self->name_entries->len == 0)
        add_name_entries (self, study);
      gtk_widget_set_visible (self->name_box, job->pattern[0] == '\0' && self->name_entries->len > 0);
      show_preview (self, study);
    }
}

static PreviewJob *
create_preview_job (const ParametersDialog *self)
{
  PreviewJob *job = g_new (PreviewJob, 1);

  job->study = wg_study_ref (wg_state_get_study (self->state));
  job->settings = wg_settings_copy (job->study->settings);
  job->pattern = wg_entry_copy_trimmed_text (self->pattern_entry);
  wg_settings_set (job->settings, WG_SETTING_STUDY, WG_SETTING_PATH_PATTERN, NULL);
  for (guint i = 0; i < self->name_entries->len; i++)
    {
      const char *default_name = gtk_widget_get_name (self->name_entries->pdata[i]);
      g_autofree char *name = wg_entry_copy_trimmed_text (self->name_entries->pdata[i]);

      wg_settings_set (job->settings, WG_SETTING_PARAMETER_NAME, default_name,
                       name[0] != '\0' && !g_str_equal (name, default_name) ? name : NULL);
    }
  return job;
}

static void
update_preview (ParametersDialog *self)
{
  g_autoptr (GTask) task = NULL;

  /* Enter can arrive before the result, so an earlier error must not block it. */
  gtk_widget_set_sensitive (self->form.accept_button, TRUE);
  self->is_outdated = self->is_running;
  if (self->is_running)
    return;
  self->is_running = TRUE;
  task = wg_widget_new_task (self->form.window, NULL, on_preview_built, self);
  g_task_set_task_data (task, create_preview_job (self), free_preview_job);
  g_task_run_in_thread (task, build_preview);
}

static void
on_accepted (ParametersDialog *self)
{
  self->is_accepted = TRUE;
  update_preview (self);
}

static void
on_closed (ParametersDialog *self)
{
  self->is_closed = TRUE;
}

static void
free_dialog (gpointer data)
{
  ParametersDialog *self = data;

  g_object_unref (self->state);
  g_ptr_array_unref (self->name_entries);
  g_free (self);
}

void
wg_show_parameters_dialog (gpointer owner, WgState *state)
{
  const char *pattern =
      wg_settings_get (wg_state_get_study (state)->settings, WG_SETTING_STUDY, WG_SETTING_PATH_PATTERN);
  ParametersDialog *self = g_new0 (ParametersDialog, 1);

  self->state = g_object_ref (state);
  self->name_entries = g_ptr_array_new ();
  wg_form_dialog_init (&self->form, owner, _ ("Parameters"), _ ("_Apply"));
  g_object_set_data_full (G_OBJECT (self->form.window), DIALOG_DATA_KEY, self, free_dialog);

  self->pattern_entry = wg_form_append_entry (self->form.content, _ ("Path _Pattern"));
  g_object_set (self->pattern_entry, "text", pattern != NULL ? pattern : "", "placeholder-text",
                _ ("Optional, as in {benchmark}/{config}/run.log or *-n{n}.csv"), NULL);
  self->name_box = g_object_new (GTK_TYPE_BOX, "spacing", 12, "homogeneous", TRUE, "visible", FALSE, NULL);
  self->preview_window = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "vexpand", TRUE, "has-frame", TRUE, NULL);
  gtk_box_append (self->form.content, self->name_box);
  gtk_box_append (self->form.content, self->form.status_label);
  gtk_box_append (self->form.content, wg_widget_set_accessible_label (self->preview_window, _ ("Preview")));

  g_signal_connect_swapped (self->pattern_entry, "changed", G_CALLBACK (update_preview), self);
  g_signal_connect_swapped (self->form.accept_button, "clicked", G_CALLBACK (on_accepted), self);
  g_signal_connect_swapped (self->form.window, "unrealize", G_CALLBACK (on_closed), self);
  update_preview (self);
  gtk_window_set_focus (self->form.window, self->pattern_entry);
  gtk_window_present (self->form.window);
}
