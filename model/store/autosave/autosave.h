/* A window's autosave database: a copy of its study in the user's cache directory, updated on a worker
 * thread. It serves SQL queries and crash recovery. */
#pragma once

#include "model/store/sql.h"

typedef struct WgAutosave WgAutosave;

/* Does not access the disk until the first update. */
WgAutosave *wg_autosave_new (void);
/* Cancels pending operations, deletes the database and frees @autosave. */
void wg_autosave_close (WgAutosave *autosave);

/* Invokes @callback after this update or a later one has been written or has failed. Of several pending
 * updates, only the latest is written. If @settings is not NULL, it is written instead of study->settings, so
 * that a new selection or pane layout needs no new study. The update is inexpensive if only @settings, @title
 * or @is_unsaved changed. */
void wg_autosave_update_async (WgAutosave *autosave, WgStudy *study, const WgSettings *settings,
                               const char *title, gboolean is_unsaved, GAsyncReadyCallback callback,
                               gpointer data);
/* An update that deletes the database. */
void wg_autosave_clear_async (WgAutosave *autosave, GAsyncReadyCallback callback, gpointer data);
/* Fails with G_IO_ERROR_CANCELLED after wg_autosave_close (). */
gboolean wg_autosave_update_finish (GAsyncResult *result, GError **error);

/* Calls wg_sql_execute () for the latest study on a worker thread. */
void wg_autosave_query_async (WgAutosave *autosave, const char *sql, guint max_rows,
                              GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);
WgSqlResult *wg_autosave_query_finish (GAsyncResult *result, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgAutosave, wg_autosave_close)
