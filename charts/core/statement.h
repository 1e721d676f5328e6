/* The layout of a chart that is one sentence with its details. */
#pragma once

#include "charts/core/chart.h"

/* Sets the height of an export, or the scroll range of a pane, for content of @height. */
void wg_chart_set_content_height (WgChart *chart, WgScene *scene, double height);

/* Draws @sentence in bold above @details, and adds one region. In a pane with enough space, the font of
 * @sentence is enlarged by the factor @scale. */
void wg_chart_lay_out_statement (WgChart *chart, WgScene *scene, const char *sentence, const char *details,
                                 double scale);
