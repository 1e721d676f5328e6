/* Actions that open files or add them to the study. */
#include <glib/gi18n.h>

#include "charts/figure/figure-document.h"
#include "model/base/error.h"
#include "model/import/loader.h"
#include "model/import/table-files.h"
#include "model/io/atomic-write.h"
#include "model/parse/mapping/column-overrides.h"
#include "model/store/study-file.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/import-dialog.h"
#include "ui/figures/figures-page.h"
#include "ui/session/locations.h"
#include "ui/session/preferences.h"
#include "ui/window/window-paste.h"
#include "ui/window/window-private.h"

/* Most files load within this time, so no empty window appears before them. */
#define PRESENT_DELAY_MS 150
#define MAPPING_TOAST_TIMEOUT_S 15

typedef struct
{
  WgLoadMode mode;
  GPtrArray *locations;
  GStrv column_overrides;
  WgStudy *base_study, *study;
  char *study_file_version; /* NULL unless @locations is a single study file */
  guint edit_count;         /* of the window when the job started */
  GPtrArray *unmapped_files;
  GPtrArray *skipped_files; /* the unmapped files that the user skipped */
  WgColumnMapping *mapping; /* of the first unmapped file */
} LoadJob;

static void start_load (WgWindow *self, const LoadJob *request);
static gboolean prompt_for_mapping (WgWindow *self, const LoadJob *job);

static void
free_load_job (gpointer data)
{
  LoadJob *job = data;

  g_ptr_array_unref (job->locations);
  g_clear_pointer (&job->unmapped_files, g_ptr_array_unref);
  g_clear_pointer (&job->skipped_files, g_ptr_array_unref);
  g_strfreev (job->column_overrides);
  g_free (job->study_file_version);
  g_clear_pointer (&job->mapping, wg_column_mapping_free);
  g_clear_pointer (&job->base_study, wg_study_unref);
  g_clear_pointer (&job->study, wg_study_unref);
  g_free (job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LoadJob, free_load_job)

static gboolean
read_files (gpointer data, WgProgress *progress, GError **error)
{
  LoadJob *job = data;

  if (job->locations->len == 1 && wg_location_is_study (job->locations->pdata[0]))
    job->study_file_version = wg_location_get_version (job->locations->pdata[0]);
  job->study = wg_study_load (job->base_study,
                              &(WgLoadRequest){ job->locations, (const char *const *) job->column_overrides,
                                                progress, job->unmapped_files },
                              error);
  return job->study != NULL;
}

static void
add_recent_files (const GPtrArray *locations)
{
  for (guint i = locations->len; i-- > 0;)
    if (!wg_location_is_sample (locations->pdata[i]) && !wg_location_is_pasted (locations->pdata[i]))
      wg_preferences_add_recent_file (locations->pdata[i]);
}

/* Copies the request fields of @job, without its results. */
static LoadJob *
copy_load_request (const LoadJob *job)
{
  return g_memdup2 (&(LoadJob){ job->mode, g_ptr_array_ref (job->locations),
                                g_strdupv (job->column_overrides), .unmapped_files = wg_locations_new (NULL),
                                .skipped_files = job->skipped_files != NULL
                                                     ? g_ptr_array_ref (job->skipped_files)
                                                     : wg_locations_new (NULL) },
                    sizeof *job);
}

/* Appends the files of @locations that the user has not skipped to @destination. */
static void
collect_unskipped_files (const LoadJob *job, const GPtrArray *locations, GPtrArray *destination)
{
  for (guint i = 0; i < locations->len; i++)
    if (!g_ptr_array_find_with_equal_func (job->skipped_files, locations->pdata[i], (GEqualFunc) g_file_equal,
                                           NULL))
      g_ptr_array_add (destination, g_object_ref (locations->pdata[i]));
}

static void
on_mapped (GtkWindow *dialog, GStrv column_overrides, const LoadJob *job)
{
  g_autoptr (GPtrArray) locations = wg_locations_new (NULL);

  collect_unskipped_files (job, job->locations, locations);
  start_load (WG_WINDOW (gtk_window_get_transient_for (dialog)),
              &(LoadJob){ job->mode, locations, column_overrides, .skipped_files = job->skipped_files });
}

static void
on_skipped (GtkWindow *dialog, const LoadJob *job)
{
  g_ptr_array_add (job->skipped_files, g_object_ref (job->unmapped_files->pdata[0]));
  prompt_for_mapping (WG_WINDOW (gtk_window_get_transient_for (dialog)), job);
}

static gboolean
read_mapping (gpointer data, WgProgress *progress, GError **error)
{
  LoadJob *job = data;
  GFile *location = job->unmapped_files->pdata[0];
  g_auto (GStrv) overrides =
      wg_column_overrides_get_for_file ((const char *const *) job->column_overrides, location);

  job->mapping = wg_read_column_mapping (location, (const char *const *) overrides, progress, error);
  return job->mapping != NULL;
}

static void
show_import_dialog (GtkWindow *window, gpointer data, const GError *error)
{
  LoadJob *job = data, *retry_job;
  GtkWindow *dialog;

  if (error != NULL)
    {
      if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        wg_show_error (window, _ ("Could Not Open the Files"), error);
      return;
    }
  retry_job = copy_load_request (job);
  collect_unskipped_files (job, job->unmapped_files, retry_job->unmapped_files);
  dialog =
      wg_import_dialog_new (window, retry_job->unmapped_files, (const char *const *) job->column_overrides,
                            g_steal_pointer (&job->mapping));
  g_signal_connect (dialog, "mapped", G_CALLBACK (on_mapped), retry_job);
  g_signal_connect (dialog, "skipped", G_CALLBACK (on_skipped), retry_job);
  g_object_set_data_full (G_OBJECT (dialog), "load", retry_job, free_load_job);
  gtk_window_present (dialog);
}

/* Prompts for the column mapping of the unmapped files of @job, then restarts @job. Returns FALSE if there
 * are no such files. */
static gboolean
prompt_for_mapping (WgWindow *self, const LoadJob *job)
{
  static const WgJobType job_type = { read_mapping, show_import_dialog, free_load_job };
  g_autoptr (LoadJob) mapping_job = copy_load_request (job);

  collect_unskipped_files (mapping_job, job->unmapped_files, mapping_job->unmapped_files);
  if (mapping_job->unmapped_files->len == 0)
    return FALSE;
  wg_run_job (self, _ ("Reading the columns…"), &job_type, g_steal_pointer (&mapping_job));
  return TRUE;
}

static void
on_mapping_toast_clicked (WgWindow *self, GObject *toast)
{
  prompt_for_mapping (self, g_object_get_data (toast, "load"));
}

/* Returns TRUE if @study has records from @location. */
static gboolean
has_records_from (const WgStudy *study, GFile *location)
{
  for (guint i = 0; i < study->files->len; i++)
    {
      const WgFile *file = wg_study_get_file (study, i);

      if (file->tables->len > 0 && file->location != NULL && g_file_equal (file->location, location))
        return TRUE;
    }
  return FALSE;
}

/* Prompts at once if the study lacks rates because of unknown outcomes, or if the user is already mapping
 * columns. Other unmapped files are often not results, so a toast offers the dialog. */
static void
suggest_mapping (WgWindow *self, const LoadJob *job)
{
  guint file_count = job->unmapped_files->len;
  g_autofree char *title = NULL;
  LoadJob *retry_job;
  AdwToast *toast;

  if (file_count == 0 || job->column_overrides != NULL
      || has_records_from (job->study, job->unmapped_files->pdata[0]))
    {
      prompt_for_mapping (self, job);
      return;
    }
  retry_job = copy_load_request (job);
  /* The study may be edited before the click, and must then not be replaced. */
  retry_job->mode = WG_LOAD_ADD;
  collect_unskipped_files (job, job->unmapped_files, retry_job->unmapped_files);
  title =
      g_strdup_printf (ngettext ("%u table was skipped", "%u tables were skipped", file_count), file_count);
  toast = g_object_new (ADW_TYPE_TOAST, "title", title, "button-label", _ ("Map Columns…"), "timeout",
                        MAPPING_TOAST_TIMEOUT_S, NULL);
  g_object_set_data_full (G_OBJECT (toast), "load", retry_job, free_load_job);
  g_signal_connect_object (toast, "button-clicked", G_CALLBACK (on_mapping_toast_clicked), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->state, "opened", G_CALLBACK (adw_toast_dismiss), toast, G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (self->toast_overlay, toast);
}

static void
report_failure (WgWindow *self, const LoadJob *job, const GError *error)
{
  gboolean is_cancelled = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  /* A reload can fail on a partially written file, which will change again, so a toast is sufficient. */
  if (!is_cancelled && job->mode == WG_LOAD_RELOAD)
    wg_show_toast (self, error->message);
  else if (!is_cancelled && !prompt_for_mapping (self, job))
    wg_show_error (self, _ ("Could Not Open the Files"), error);
  if (wg_state_get_study (self->state) == NULL)
    wg_window_show_welcome_page (self);
}

static void
present_window (gpointer window)
{
  g_clear_handle_id (&WG_WINDOW (window)->present_source_id, g_source_remove);
  gtk_window_present (window);
}

void
wg_window_present_when_loaded (WgWindow *self)
{
  self->present_source_id = g_timeout_add_once (PRESENT_DELAY_MS, present_window, self);
  gtk_widget_realize (GTK_WIDGET (self));
}

static void
finish_load (GtkWindow *window, gpointer data, const GError *error)
{
  WgWindow *self = WG_WINDOW (window);
  const LoadJob *job = data;
  g_autofree char *title = wg_locations_get_title (job->locations);

  if (self->present_source_id != 0)
    present_window (self);
  if (error != NULL)
    {
      report_failure (self, job, error);
      return;
    }
  /* The study was edited during the load, so the user must save or discard it first. */
  if (job->base_study == NULL && wg_state_is_unsaved (self->state)
      && wg_state_get_revision (self->state).edit_count != job->edit_count)
    {
      if (job->mode == WG_LOAD_RECOVERY)
        g_action_group_activate_action (G_ACTION_GROUP (self), "recover", NULL);
      else
        wg_window_open_locations (self, job->locations);
      return;
    }
  if (job->mode == WG_LOAD_RECOVERY)
    wg_window_open_recovered_study (self, job->study);
  else if (job->mode == WG_LOAD_REPLACE)
    {
      g_free (self->location_version);
      self->location_version = g_strdup (job->study_file_version);
      wg_state_open_study (self->state, job->study, title,
                           job->study_file_version != NULL ? job->locations->pdata[0] : NULL);
    }
  else if (job->base_study == wg_state_get_study (self->state))
    wg_state_update_study (self->state, job->study, job->mode == WG_LOAD_ADD);
  else
    {
      /* The study changed during the load. Loads again on the new study, to preserve that change. */
      start_load (self, job);
      return;
    }

  if (job->mode > WG_LOAD_ADD)
    return;
  add_recent_files (job->locations);
  suggest_mapping (self, job);
}

static void
start_load (WgWindow *self, const LoadJob *request)
{
  static const WgJobType job_type = { read_files, finish_load, free_load_job };
  WgStudy *base_study = request->mode == WG_LOAD_ADD || request->mode == WG_LOAD_RELOAD
                            ? wg_state_get_study (self->state)
                            : NULL;
  g_autofree char *title = wg_locations_get_title (request->locations);
  g_autofree char *label = g_strdup_printf (_ ("Opening %s…"), title);
  LoadJob *job = copy_load_request (request);

  if (base_study != NULL)
    job->base_study = wg_study_ref (base_study);
  else if (job->mode == WG_LOAD_ADD)
    job->mode = WG_LOAD_REPLACE;
  job->edit_count = wg_state_get_revision (self->state).edit_count;
  /* A load that replaces the study supersedes all earlier loads. */
  if (base_study == NULL)
    wg_cancel_jobs (self, &job_type);
  wg_run_job (self, label, &job_type, job);
}

void
wg_window_load_locations (WgWindow *self, GPtrArray *locations, WgLoadMode mode)
{
  start_load (self, &(LoadJob){ mode, locations });
}

static void
map_columns (GSimpleAction *action, GVariant *run_name, gpointer data)
{
  const WgStudy *study = wg_state_get_study (WG_WINDOW (data)->state);
  const WgFile *file =
      wg_study_find_run (study, wg_value_from_text (g_variant_get_string (run_name, NULL)))->files->pdata[0];
  g_autoptr (GPtrArray) locations = wg_locations_new (file->location);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) column_overrides = NULL;

  if (file->column_overrides != NULL)
    wg_column_overrides_add_file (builder, file->location, (const char *const *) file->column_overrides);
  column_overrides = g_strv_builder_end (builder);
  prompt_for_mapping (data,
                      &(LoadJob){ WG_LOAD_ADD, locations, column_overrides, .unmapped_files = locations });
}

static void
open_pending_locations (WgWindow *self)
{
  if (self->pending_locations->len != 1 || !wg_location_is_figure_file (self->pending_locations->pdata[0]))
    {
      wg_window_load_locations (self, self->pending_locations, WG_LOAD_REPLACE);
      return;
    }
  /* The welcome page remains if the figure file is invalid. */
  if (wg_state_get_study (self->state) == NULL)
    wg_window_show_welcome_page (self);
  wg_figures_page_open_file (WG_FIGURES_PAGE (wg_window_ensure_figures_page (self)),
                             self->pending_locations->pdata[0]);
}

void
wg_window_open_locations (WgWindow *self, GPtrArray *locations)
{
  g_clear_pointer (&self->pending_locations, g_ptr_array_unref);
  self->pending_locations = g_ptr_array_ref (locations);
  wg_window_confirm_unsaved_changes (self, open_pending_locations);
}

static void
open_selected_files (gpointer self, GPtrArray *locations)
{
  wg_window_open_locations (self, locations);
}

static void
add_selected_files (gpointer self, GPtrArray *locations)
{
  wg_window_load_locations (self, locations, WG_LOAD_ADD);
}

static void
open_files (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_show_open_dialog (self, _ ("Open Files"), WG_FILE_CHOOSER_FILES, open_selected_files);
}

static void
open_directory (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_show_open_dialog (self, _ ("Open Folder"), WG_FILE_CHOOSER_DIRECTORY, open_selected_files);
}

static void
open_study (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_show_open_dialog (self, _ ("Open Study"), WG_FILE_CHOOSER_STUDY, open_selected_files);
}

static void
add_files (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_show_open_dialog (self, _ ("Add Files"), WG_FILE_CHOOSER_FILES, add_selected_files);
}

static void
add_directory (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_show_open_dialog (self, _ ("Add Folder"), WG_FILE_CHOOSER_DIRECTORY, add_selected_files);
}

static void
open_location (GSimpleAction *action, GVariant *uri, gpointer self)
{
  g_autoptr (GFile) location =
      uri != NULL ? g_file_new_for_uri (g_variant_get_string (uri, NULL)) : wg_sample_get_location ();
  g_autoptr (GPtrArray) locations = wg_locations_new (location);

  wg_window_open_locations (self, locations);
}

/* Adds @locations to the study. They replace it instead if it is the sample, or if the first is a study. */
static void
add_or_open_locations (WgWindow *self, GPtrArray *locations)
{
  const WgStudy *study = wg_state_get_study (self->state);
  GFile *first_location =
      study != NULL && study->files->len > 0 ? wg_study_get_file (study, 0)->location : NULL;

  if ((first_location != NULL && wg_location_is_sample (first_location))
      || wg_location_is_study (locations->pdata[0]) || wg_location_is_figure_file (locations->pdata[0]))
    wg_window_open_locations (self, locations);
  else
    wg_window_load_locations (self, locations, WG_LOAD_ADD);
}

static gboolean
on_drop (WgWindow *self, const GValue *value)
{
  g_autoptr (GPtrArray) locations = wg_locations_new (NULL);

  for (const GSList *file = g_value_get_boxed (value); file != NULL; file = file->next)
    g_ptr_array_add (locations, g_object_ref (file->data));
  if (locations->len > 0)
    add_or_open_locations (self, locations);
  return locations->len > 0;
}

void
wg_window_init_open_actions (WgWindow *self)
{
  static const GActionEntry actions[] = {
    { "open-files", open_files },     { "open-folder", open_directory },       { "open-study", open_study },
    { "open-sample", open_location }, { "open-location", open_location, "s" }, { "add-files", add_files },
    { "add-folder", add_directory },  { "map-columns", map_columns, "s" },
  };
  GtkDropTarget *drop_target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  wg_window_init_paste (self, add_or_open_locations);
  g_signal_connect_swapped (drop_target, "drop", G_CALLBACK (on_drop), self);
  /* The capture phase precedes the SQL editor, which would insert the paths as text. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (drop_target), GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop_target));
}
