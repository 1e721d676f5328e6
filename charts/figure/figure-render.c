#include "charts/figure/figure-render.h"

#include <glib/gi18n.h>

#include "charts/figure/export-file.h"
#include "model/base/error.h"

typedef struct
{
  const WgFigureDocument *document;
  const WgRenderRequest *request;
  GHashTable *studies;        /* wg_input_spec_get_files_key () → WgStudy without options */
  GHashTable *name_by_output; /* resolved output path → figure name */
} Renderer;

static WgStudy *
load_study (Renderer *renderer, const WgFigureSpec *spec, GError **error)
{
  g_autofree char *key = wg_input_spec_get_files_key (&spec->inputs);
  WgStudy *study = g_hash_table_lookup (renderer->studies, key);

  if (study == NULL)
    {
      study = wg_input_spec_load_files (&spec->inputs, renderer->request->progress, error);
      if (study == NULL)
        return NULL;
      g_hash_table_insert (renderer->studies, g_steal_pointer (&key), study);
      if (renderer->request->report_study != NULL)
        renderer->request->report_study (study);
    }
  return wg_figure_spec_apply_options (spec, study, error);
}

static GFile *
reserve_target (Renderer *renderer, const WgFigureSpec *spec, WgExportFormat *format, GError **error)
{
  g_autofree char *path = NULL;
  const char *other_name;

  if (spec->output_path == NULL || g_path_is_absolute (spec->output_path))
    {
      wg_set_error (error, WG_ERROR_USAGE, _ ("The key “output” must be a path relative to the figure file"));
      return NULL;
    }
  path = wg_figure_document_resolve_output (renderer->document, spec->output_path, error);
  /* The resolved path determines the format, so that a symbolic link cannot create a file of another type. */
  if (path == NULL || !wg_export_format_from_filename (spec->output_path, format, error)
      || !wg_export_format_from_filename (path, format, error))
    return NULL;
  other_name = g_hash_table_lookup (renderer->name_by_output, path);
  if (other_name != NULL)
    {
      wg_set_error (error, WG_ERROR_USAGE, _ ("“%1$s” is also the output of the figure “%2$s”"),
                    spec->output_path, other_name);
      return NULL;
    }
  g_hash_table_insert (renderer->name_by_output, g_strdup (path), (gpointer) spec->name);
  return g_file_new_for_path (path);
}

/* A chart that only displays a message would replace the previous output with an empty figure. */
static gboolean
check_has_data (const GPtrArray *charts, GError **error)
{
  for (guint i = 0; i < charts->len; i++)
    if (((WgChart *) charts->pdata[i])->message == NULL)
      return TRUE;
  return wg_set_error (error, WG_ERROR_NO_RESULTS, "%s", ((WgChart *) charts->pdata[0])->message);
}

static gboolean
render_figure (Renderer *renderer, const char *name, GError **error)
{
  WgExportFormat format;
  g_autoptr (WgFigureSpec) spec = wg_figure_document_get_figure (renderer->document, name, error);
  g_autoptr (GFile) target = spec != NULL ? reserve_target (renderer, spec, &format, error) : NULL;
  g_autoptr (WgStudy) loaded_study = target != NULL ? load_study (renderer, spec, error) : NULL;
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (GPtrArray) charts = NULL;
  g_autoptr (GBytes) contents = NULL;
  g_autofree char *directory = NULL;

  if (loaded_study == NULL)
    return FALSE;
  study = wg_study_exclude_previous_export (loaded_study, target);
  charts = wg_figure_spec_create_checked_charts (spec, study, error);
  if (charts == NULL || !check_has_data (charts, error))
    return FALSE;
  if (renderer->request->report_charts != NULL)
    renderer->request->report_charts (spec, charts);
  contents = wg_figure_render ((WgChart *const *) charts->pdata, charts->len, &spec->style, format, error);
  if (contents == NULL)
    return FALSE;
  /* A failure is reported by the write. */
  g_mkdir_with_parents (directory = g_path_get_dirname (g_file_peek_path (target)), 0777);
  return wg_write_export_file (study, target, contents, format, WG_OVERWRITE_OWN_FIGURES, error);
}

gboolean
wg_figure_document_render (const WgFigureDocument *document, const WgRenderRequest *request, GError **error)
{
  g_autoptr (GHashTable) studies =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) wg_study_unref);
  g_autoptr (GHashTable) name_by_output = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) messages = g_string_new (NULL);
  Renderer renderer = { document, request, studies, name_by_output };

  if (document->names->len == 0)
    return wg_set_error (error, WG_ERROR_NO_RESULTS, _ ("The figure file contains no figures"));
  for (guint i = 0; i < document->names->len; i++)
    {
      g_autoptr (GError) figure_error = NULL;

      if (g_cancellable_set_error_if_cancelled (wg_progress_get_cancellable (request->progress), error))
        return FALSE;
      if (render_figure (&renderer, document->names->pdata[i], &figure_error))
        continue;
      g_string_append_printf (messages, _ ("Figure “%s”: "), (const char *) document->names->pdata[i]);
      g_string_append_printf (messages, "%s\n", figure_error->message);
    }
  return messages->len == 0 || wg_set_error (error, WG_ERROR_BAD_INPUT, "%s", g_strchomp (messages->str));
}
