/* A printed figure has no tooltips, so it never ellipsizes. A label for which a chart has no space becomes a
 * reference such as "[1]", and a key below the chart has its full text. */
#pragma once

#include "charts/scene/scene.h"

/* Replaces the ellipsized texts of @body with references, and returns the key. Its height is 0 if there are
 * none. */
WgScene *wg_scene_extract_label_key (WgScene *body);
