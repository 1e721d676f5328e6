/* Detects unreadable text in a scene. */
#pragma once

#include "charts/scene/scene.h"

/* Fails with WG_ERROR_LIMIT, naming the text, if a text shape overlaps another or extends outside @scene. */
gboolean wg_scene_check_text (const WgScene *scene, GError **error);
