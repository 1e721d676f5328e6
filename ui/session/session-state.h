/* The state of one window: the study, the selection history and the layout. Views communicate only by
 * observing this object. Each of these signals is followed by the later ones: "opened" (a different study),
 * "study-changed" (different files or settings) and "changed" (any change, such as the selection).
 * "autosaved" is emitted with NULL when the working database is up to date, or with a GError if writing it
 * failed. For "scopes-changed", see displayed-scopes.h. */
#pragma once

#include "charts/figure/chart-spec.h"
#include "model/store/autosave/autosave.h"

#define WG_TYPE_STATE (wg_state_get_type ())
G_DECLARE_FINAL_TYPE (WgState, wg_state, WG, STATE, GObject)

/* Counters from which a job detects what has changed since it started. */
typedef struct
{
  guint open_count, edit_count, reload_count;
} WgRevision;

WgState *wg_state_new (void);
/* Creates a state without a working database, for a display-only study. */
WgState *wg_state_new_without_autosave (void);

/* Returns NULL until a study is opened. */
WgStudy *wg_state_get_study (WgState *self);
WgRevision wg_state_get_revision (WgState *self);
const char *wg_state_get_title (WgState *self);
/* Returns the default name of a file that is written from the study: the title, with the extension @suffix.
 */
char *wg_state_format_file_name (WgState *self, const char *suffix);
/* Returns the file in which the study is saved, or NULL. */
GFile *wg_state_get_location (WgState *self);
gboolean wg_state_is_unsaved (WgState *self);

/* Resets the state to @study, with the selection and layout stored in it. @location may be NULL. */
void wg_state_open_study (WgState *self, WgStudy *study, const char *title, GFile *location);
/* Replaces the study with a version that has different files or settings. @is_user_edit is FALSE for a
 * reload. */
void wg_state_update_study (WgState *self, WgStudy *study, gboolean is_user_edit);
/* A large study is rebuilt on a worker thread, so it changes asynchronously. */
void wg_state_set_setting (WgState *self, const char *section, const char *name, const char *value);

/* Returns the figures, as the sections of figure-file.h. They are saved with the study. */
const WgSettings *wg_state_get_figures (WgState *self);
/* Emits "figures-changed" and "changed". Consecutive edits with the same interned @merge_key, such as the
 * keystrokes in one entry, are one undo step. It may be NULL. */
void wg_state_set_figures (WgState *self, const WgSettings *figures, const char *merge_key);

gboolean wg_state_can_undo (WgState *self);
gboolean wg_state_can_redo (WgState *self);
/* Restores the study, the figures and the selection from before the last user edit. Returns TRUE if files
 * were reloaded after that edit, so that the restored study is outdated. */
gboolean wg_state_undo (WgState *self);
/* Reverts the last undo. The result is that of wg_state_undo (). */
gboolean wg_state_redo (WgState *self);

/* Updates the autosave database, and runs @sql on it. Finish with wg_autosave_query_finish (). */
void wg_state_query_async (WgState *self, const char *sql, guint max_rows, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer data);

/* Returns the settings of the study plus the selection and the layout: all saved state except the files. */
WgSettings *wg_state_collect_settings (WgState *self);
/* Records that @revision of the open study was written to @location. Later changes remain unsaved. */
void wg_state_mark_saved (WgState *self, GFile *location, WgRevision revision);
/* Call for user content stored in the layout; other layout changes do not mark the study as unsaved. */
void wg_state_mark_unsaved (WgState *self);

WgSelection *wg_state_get_selection (WgState *self);
void wg_state_set_selection (WgState *self, WgSelection *selection);
/* Applies a click: @predicate replaces the predicate of the same source, or removes it if they are equal.
 * With @should_toggle, its terms are toggled instead. */
void wg_state_apply_predicate (WgState *self, WgPredicate *predicate, gboolean should_toggle);
void wg_state_remove_predicate (WgState *self, const char *selection_source);
/* Removes all predicates except the one that selects runs. */
void wg_state_clear_selection (WgState *self);

/* @offset is -1 for back and 1 for forward. */
gboolean wg_state_can_navigate_history (WgState *self, int offset);
void wg_state_navigate_history (WgState *self, int offset);

/* The layout holds the options of each chart, by chart name, and the current page. Setting them emits no
 * signal. */
const WgSettings *wg_state_get_layout (WgState *self);
void wg_state_store_chart_options (WgState *self, const WgChart *chart);
void wg_state_set_view_option (WgState *self, const char *view_name, const char *name, const char *value);
/* Sets an option of another view, and emits "remote-option-set::VIEW" with @name and @value. */
void wg_state_set_remote_option (WgState *self, const char *view_name, const char *name, const char *value);
/* Creates a chart of the study with the current selection and its options from the layout. */
WgChart *wg_state_create_chart (WgState *self, const WgChartType *type);

/* Returns TRUE if rebuilding @study or its first query may take longer than one frame. */
gboolean wg_study_is_large (const WgStudy *study);
