/* The style of the previous export, which the export dialog and the clipboard reuse. */
#pragma once

#include "charts/figure/style.h"

WgFigureStyle wg_load_figure_style (void);
/* The title is not saved, because it belongs to one chart. */
void wg_save_figure_style (WgFigureStyle style);
