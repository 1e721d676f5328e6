/* An editor for SQL statements on the study. It displays the result as a table or a bar chart. */
#pragma once

#include <adwaita.h>

#include "ui/session/session-state.h"

/* Identifies the editor in the layout of its page. */
#define WG_SQL_EDITOR_PANE_NAME "sql"

#define WG_TYPE_SQL_EDITOR (wg_sql_editor_get_type ())
G_DECLARE_FINAL_TYPE (WgSqlEditor, wg_sql_editor, WG, SQL_EDITOR, AdwBin)

/* @state must have a study. */
GtkWidget *wg_sql_editor_new (WgState *state);
