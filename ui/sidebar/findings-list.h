/* Displays the findings for the selected runs as cards. Clicking a card applies the selection of its finding
 * to all views. */
#pragma once

#include <gtk/gtk.h>

#include "ui/session/session-state.h"

#define WG_TYPE_FINDINGS_LIST (wg_findings_list_get_type ())
G_DECLARE_FINAL_TYPE (WgFindingsList, wg_findings_list, WG, FINDINGS_LIST, GtkBox)

GtkWidget *wg_findings_list_new (WgState *state);
