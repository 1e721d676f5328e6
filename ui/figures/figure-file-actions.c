/* Actions of WgFiguresPage that open, save and render a figure file. */
#include <glib/gi18n.h>

#include "charts/figure/figure-file.h"
#include "charts/figure/figure-render.h"
#include "charts/figure/figure-study.h"
#include "model/base/error.h"
#include "model/io/directory.h"
#include "ui/dialogs/dialogs.h"
#include "ui/figures/figures-page-private.h"
#include "ui/session/locations.h"
#include "ui/session/preferences.h"
#include "ui/widgets/job-bar.h"
#include "ui/widgets/widgets.h"

typedef struct
{
  WgFiguresPage *page; /* valid in finish_job (), which is not called after the window has closed */
  WgRevision revision; /* of the state when the job started */
  GFile *location, *study_file;
  WgStudy *study;
  WgSettings *figures;
  GPtrArray *previous_names; /* the figures of the window that @location had before */
  gboolean should_render, is_saved;
  GPtrArray *other_names;     /* those that it had with other inputs */
  GPtrArray *document_names;  /* all figures of @location after the job */
  const char *requested_name; /* the figure whose inputs to load, or NULL */
} FileJob;

static void
free_job (gpointer data)
{
  FileJob *job = data;

  g_object_unref (job->location);
  g_clear_object (&job->study_file);
  g_clear_pointer (&job->study, wg_study_unref);
  g_clear_pointer (&job->figures, wg_settings_free);
  g_clear_pointer (&job->previous_names, g_ptr_array_unref);
  g_clear_pointer (&job->other_names, g_ptr_array_unref);
  g_clear_pointer (&job->document_names, g_ptr_array_unref);
  g_free (job);
}

static FileJob *
create_job (WgFiguresPage *self, GFile *location)
{
  return g_memdup2 (&(FileJob){ self, wg_state_get_revision (self->state), g_object_ref (location) },
                    sizeof (FileJob));
}

void
wg_figures_page_update_other_figures (WgFiguresPage *self)
{
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->other_figure_list, 0)) != NULL;)
    gtk_list_box_remove (self->other_figure_list, GTK_WIDGET (row));
  for (guint i = 0; i < self->other_names->len; i++)
    {
      GtkWidget *label = wg_label_new (self->other_names->pdata[i], NULL);

      gtk_list_box_append (self->other_figure_list, label);
      wg_widget_set_accessible_label (gtk_widget_get_parent (label), self->other_names->pdata[i]);
    }
  gtk_widget_set_visible (self->other_figure_container, self->other_names->len > 0);
}

/* Records that the file of @job has the @figures of the window, as of @revision. */
static void
set_figure_file (const FileJob *job, const WgSettings *figures, WgRevision revision)
{
  WgFiguresPage *self = job->page;

  g_set_object (&self->figure_file, job->location);
  self->file_revision = revision;
  g_ptr_array_unref (self->file_names);
  self->file_names = wg_figure_settings_list_names (figures);
  g_ptr_array_set_size (self->other_names, 0);
  for (guint i = 0; i < job->document_names->len; i++)
    if (!g_ptr_array_find (self->file_names, job->document_names->pdata[i], NULL))
      g_ptr_array_add (self->other_names, job->document_names->pdata[i]);
  wg_figures_page_update_other_figures (self);
  wg_preferences_add_recent_file (job->location);
}

static gboolean
load_file (gpointer data, WgProgress *progress, GError **error)
{
  FileJob *job = data;
  g_autoptr (WgFigureDocument) document = wg_figure_document_read (job->location, FALSE, error);

  if (document == NULL)
    return FALSE;
  job->document_names = g_ptr_array_ref (document->names);
  job->study = wg_figure_document_load_study (document, job->requested_name, progress, error);
  return job->study != NULL;
}

static void
finish_load (GtkWindow *window, gpointer data, const GError *error)
{
  const FileJob *job = data;
  WgState *state = job->page->state;
  g_autofree char *title = wg_location_get_title (job->location);
  g_autofree char *uri = g_file_get_uri (job->location);
  guint index;

  if (error != NULL)
    {
      wg_show_error (window, _ ("Could Not Open the Files"), error);
      return;
    }
  /* The study was edited during the load, so the user must save or discard it first. */
  if (wg_state_is_unsaved (state) && wg_state_get_revision (state).edit_count != job->revision.edit_count)
    {
      job->page->requested_name = job->requested_name;
      gtk_widget_activate_action (GTK_WIDGET (window), "win.open-location", "s", uri);
      return;
    }
  wg_state_open_study (state, job->study, title, NULL);
  set_figure_file (job, wg_state_get_figures (state), wg_state_get_revision (state));
  gtk_widget_activate_action (GTK_WIDGET (window), "win.page", "s", WG_FIGURES_PAGE_NAME);
  if (g_ptr_array_find (job->page->names, job->requested_name, &index))
    gtk_list_box_select_row (job->page->figure_list,
                             gtk_list_box_get_row_at_index (job->page->figure_list, (int) index));
}

void
wg_figures_page_open_file (WgFiguresPage *self, GFile *location)
{
  static const WgJobType job_type = { load_file, finish_load, free_job };
  g_autofree char *name = wg_location_get_name (location);
  g_autofree char *label = g_strdup_printf (_ ("Opening %s…"), name);
  FileJob *job = create_job (self, location);

  if (self->figure_file != NULL && g_file_equal (self->figure_file, location))
    job->requested_name = self->requested_name;
  self->requested_name = NULL;
  wg_cancel_jobs (self, &job_type);
  wg_run_job (self, label, &job_type, job);
}

void
wg_figures_page_open_other_figure (WgFiguresPage *self, GtkListBoxRow *row)
{
  g_autofree char *uri = g_file_get_uri (self->figure_file);

  self->requested_name = self->other_names->pdata[gtk_list_box_row_get_index (row)];
  /* The window asks about edits that the figure file does not have. */
  if (wg_state_get_revision (self->state).edit_count == self->file_revision.edit_count)
    wg_figures_page_open_file (self, self->figure_file);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "win.open-location", "s", uri);
}

static gboolean
set_figure (WgFigureDocument *document, const FileJob *job, const char *name, GError **error)
{
  g_autoptr (WgFigureSpec) figure = wg_figure_spec_read (job->figures, name, error);
  g_autoptr (WgFigureSpec) spec =
      figure != NULL ? wg_figure_spec_attach_study (figure, job->study, job->study_file, error) : NULL;

  if (spec == NULL)
    return FALSE;
  if (job->other_names != NULL && g_ptr_array_find (job->other_names, name, NULL))
    return wg_set_error (error, WG_ERROR_USAGE,
                         _ ("A figure with other inputs has this name. Choose another output file"));
  if (spec->output_path == NULL)
    spec->output_path = g_strconcat (name, ".pdf", NULL);
  return wg_figure_document_set_figure (document, spec, error);
}

/* The figures of the file that the window does not list are preserved. */
static gboolean
save_file (gpointer data, WgProgress *progress, GError **error)
{
  FileJob *job = data;
  g_autoptr (WgFigureDocument) document = wg_figure_document_read (job->location, TRUE, error);
  g_autoptr (GPtrArray) names = wg_figure_settings_list_names (job->figures);

  if (document == NULL)
    return FALSE;
  for (guint i = 0; job->previous_names != NULL && i < job->previous_names->len; i++)
    if (!g_ptr_array_find (names, job->previous_names->pdata[i], NULL))
      wg_figure_document_remove_figure (document, job->previous_names->pdata[i]);
  for (guint i = 0; i < names->len; i++)
    if (!set_figure (document, job, names->pdata[i], error))
      {
        g_prefix_error (error, _ ("Figure “%s”: "), (const char *) names->pdata[i]);
        return FALSE;
      }
  job->document_names = g_ptr_array_ref (document->names);
  job->is_saved = wg_figure_document_write (document, error);
  progress->forbids_external_programs = TRUE;
  return job->is_saved
         && (!job->should_render
             || wg_figure_document_render (document, &(WgRenderRequest){ progress }, error));
}

static void
finish_save (GtkWindow *window, gpointer data, const GError *error)
{
  const FileJob *job = data;
  guint figure_count = job->is_saved ? job->document_names->len : 0;
  g_autofree char *text =
      g_strdup_printf (ngettext ("Rendered %u figure", "Rendered %u figures", figure_count), figure_count);

  if (job->is_saved && wg_state_get_revision (job->page->state).open_count == job->revision.open_count)
    set_figure_file (job, job->figures, job->revision);
  if (error != NULL)
    wg_show_error (window,
                   job->is_saved ? _ ("Not All Figures Were Rendered") : _ ("The Figure File Was Not Saved"),
                   error);
  else
    wg_show_toast (window, job->should_render ? text : _ ("Figure file saved"));
}

static void
start_save (WgFiguresPage *self, GFile *selected_file, gboolean should_render)
{
  static const WgJobType job_type = { save_file, finish_save, free_job, TRUE };
  g_autoptr (GFile) target = g_object_ref (selected_file);
  g_autoptr (GError) error = NULL;
  FileJob *job;

  if (!wg_location_ensure_suffix (&target, WG_FIGURE_FILE_SUFFIX, &error))
    {
      wg_show_error (self, _ ("The Figure File Was Not Saved"), error);
      return;
    }
  wg_figures_page_store_default_figure (self);
  job = create_job (self, target);
  g_set_object (&job->study_file, wg_state_get_location (self->state));
  job->study = wg_study_ref (wg_state_get_study (self->state));
  job->figures = wg_settings_copy (wg_state_get_figures (self->state));
  if (self->figure_file != NULL && g_file_equal (self->figure_file, target))
    {
      job->previous_names = g_ptr_array_copy (self->file_names, NULL, NULL);
      job->other_names = g_ptr_array_copy (self->other_names, NULL, NULL);
    }
  job->should_render = should_render;
  wg_run_job (self, should_render ? _ ("Rendering…") : _ ("Saving…"), &job_type, job);
}

static void
save_to_target (gpointer self, GFile *target)
{
  start_save (self, target, FALSE);
}

static void
render_to_target (gpointer self, GFile *target)
{
  start_save (self, target, TRUE);
}

static void
save_figure_file (GtkWidget *widget, const char *action_name, GVariant *parameter)
{
  WgFiguresPage *self = WG_FIGURES_PAGE (widget);
  WgTargetSelectedFunc save_func =
      g_str_equal (action_name, "figures.render") ? render_to_target : save_to_target;

  if (self->figure_file != NULL && !g_str_equal (action_name, "figures.save-as"))
    save_func (self, self->figure_file);
  else
    wg_show_save_dialog (self, _ ("Save Figure File"), "figures" WG_FIGURE_FILE_SUFFIX, save_func);
}

static void
on_files_selected (gpointer widget, GPtrArray *locations)
{
  g_autofree char *uri = g_file_get_uri (locations->pdata[0]);

  gtk_widget_activate_action (widget, "win.open-location", "s", uri);
}

static void
open_figure_file (GtkWidget *widget, const char *action_name, GVariant *parameter)
{
  wg_show_open_dialog (widget, _ ("Open Figure File"), WG_FILE_CHOOSER_FIGURE_FILE, on_files_selected);
}

void
wg_figures_page_class_add_file_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "figures.open", NULL, open_figure_file);
  gtk_widget_class_install_action (widget_class, "figures.save", NULL, save_figure_file);
  gtk_widget_class_install_action (widget_class, "figures.save-as", NULL, save_figure_file);
  gtk_widget_class_install_action (widget_class, "figures.render", NULL, save_figure_file);
}
