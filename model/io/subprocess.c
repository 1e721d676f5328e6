#include "model/io/subprocess.h"

#include <glib/gi18n.h>

#include "model/base/path-redaction.h"

#define MAX_QUOTED_BYTES 300

static void
store_result (GObject *process, GAsyncResult *result, gpointer destination)
{
  *(GAsyncResult **) destination = g_object_ref (result);
}

static gboolean
on_timeout (gpointer stop)
{
  g_cancellable_cancel (stop);
  return G_SOURCE_REMOVE;
}

static void
on_cancelled (GCancellable *cancellable, gpointer stop)
{
  g_cancellable_cancel (stop);
}

/* Reads the output of @process until it exits, @timeout_ms expires or @cancellable is cancelled. */
static GAsyncResult *
communicate (GSubprocess *process, guint timeout_ms, GCancellable *cancellable)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (GSource) timeout = g_timeout_source_new (timeout_ms);
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  gulong handler =
      cancellable != NULL ? g_cancellable_connect (cancellable, G_CALLBACK (on_cancelled), stop, NULL) : 0;
  GAsyncResult *result = NULL;

  g_main_context_push_thread_default (context);
  g_source_set_callback (timeout, on_timeout, stop, NULL);
  g_source_attach (timeout, context);
  g_subprocess_communicate_async (process, NULL, stop, store_result, &result);
  while (result == NULL)
    g_main_context_iteration (context, TRUE);
  g_source_destroy (timeout);
  /* Dispatch the cancelled reads, which hold references to @process. */
  while (g_main_context_iteration (context, FALSE))
    ;
  g_main_context_pop_thread_default (context);
  g_cancellable_disconnect (cancellable, handler);
  return result;
}

static char *
copy_last_line (GBytes *output)
{
  WgSpan text = wg_span_trim ((WgSpan){ g_bytes_get_data (output, NULL), g_bytes_get_size (output) });

  while (text.length > 0 && wg_span_cut (&text, "\n", NULL))
    ;
  return text.length > 0 ? wg_redact_paths ((WgSpan){ text.text, MIN (text.length, MAX_QUOTED_BYTES) })
                         : g_strdup ("");
}

GBytes *
wg_subprocess_run (const char *const *argv, guint timeout_ms, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_path_get_basename (argv[0]);
  g_autoptr (GSubprocess) process =
      g_subprocess_newv (argv, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, error);
  g_autoptr (GAsyncResult) result = process != NULL ? communicate (process, timeout_ms, cancellable) : NULL;
  g_autoptr (GBytes) output = NULL;
  g_autoptr (GBytes) error_output = NULL;
  g_autoptr (GError) failure = NULL;
  g_autofree char *last_line = NULL;

  if (process == NULL)
    return NULL;
  if (!g_subprocess_communicate_finish (process, result, &output, &error_output, &failure))
    {
      g_subprocess_force_exit (process);
      if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED)
          && !g_cancellable_is_cancelled (cancellable))
        g_set_error (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, _ ("%1$s did not finish within %2$g seconds"),
                     name, timeout_ms / 1e3);
      else
        g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }
  if (g_spawn_check_wait_status (g_subprocess_get_status (process), &failure))
    return g_steal_pointer (&output);
  last_line = copy_last_line (error_output);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s: %s%s%s", name, failure->message,
               last_line[0] != '\0' ? ": " : "", last_line);
  return NULL;
}

char *
wg_subprocess_find_program (const char *name, const WgProgress *progress)
{
  return wg_progress_allows_external_programs (progress) ? g_find_program_in_path (name) : NULL;
}
