/* Progress, cancellation and restrictions of a long operation. The worker writes the progress; any thread may
 * read it. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  GCancellable *cancellable;
  gint total; /* in units defined by the worker */
  gint completed;
  gboolean forbids_external_programs; /* set if the user did not select the input files */
  gboolean ignores_machine_code; /* set if the caller uses no instruction text, opcode or listing position */
} WgProgress;

/* @progress may be NULL in all of these functions. */

static inline void
wg_progress_add_total (WgProgress *progress, gint amount)
{
  if (progress != NULL)
    g_atomic_int_add (&progress->total, amount);
}

static inline void
wg_progress_advance (WgProgress *progress, gint amount)
{
  if (progress != NULL)
    g_atomic_int_add (&progress->completed, amount);
}

static inline GCancellable *
wg_progress_get_cancellable (const WgProgress *progress)
{
  return progress != NULL ? progress->cancellable : NULL;
}

static inline gboolean
wg_progress_allows_external_programs (const WgProgress *progress)
{
  return progress == NULL || !progress->forbids_external_programs;
}

static inline gboolean
wg_progress_needs_machine_code (const WgProgress *progress)
{
  return progress == NULL || !progress->ignores_machine_code;
}

static inline double
wg_progress_get_fraction (WgProgress *progress)
{
  gint total = progress != NULL ? g_atomic_int_get (&progress->total) : 0;
  gint completed = progress != NULL ? g_atomic_int_get (&progress->completed) : 0;

  return total > 0 ? MIN (1.0, (double) completed / total) : 0;
}
