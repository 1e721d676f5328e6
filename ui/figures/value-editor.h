/* Lists the values that a chart displays, with controls for their order, labels and colors. */
#pragma once

#include <gtk/gtk.h>

#include "ui/session/session-state.h"

#define WG_TYPE_VALUE_EDITOR (wg_value_editor_get_type ())
G_DECLARE_FINAL_TYPE (WgValueEditor, wg_value_editor, WG, VALUE_EDITOR, GtkBox)

/* @chart has run its queries. The edits are stored in the study of @state, which must outlive @self. Returns
 * FALSE if there is nothing to edit. */
gboolean wg_value_editor_update (WgValueEditor *self, WgState *state, const WgChart *chart);
