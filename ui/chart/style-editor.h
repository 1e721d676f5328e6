/* A form with a control for each key of a WgFigureStyle. After each valid edit, the signal "style-changed"
 * passes the name of the key. */
#pragma once

#include <gtk/gtk.h>

#include "charts/figure/style.h"

#define WG_TYPE_STYLE_EDITOR (wg_style_editor_get_type ())
G_DECLARE_FINAL_TYPE (WgStyleEditor, wg_style_editor, WG, STYLE_EDITOR, GtkBox)

const WgFigureStyle *wg_style_editor_get_style (WgStyleEditor *self);
/* Emits no signal. @default_title is the placeholder of the title, and may be NULL. */
void wg_style_editor_set_style (WgStyleEditor *self, const WgFigureStyle *style, const char *default_title);
