/* Builds the warpglass-cli command line that reproduces a figure. */
#pragma once

#include "charts/figure/figure-spec.h"
#include "charts/figure/shell.h"

/* @spec must have one chart, inputs and an output path: see wg_figure_spec_new_standalone (). */
char *wg_figure_spec_to_command (const WgFigureSpec *spec, WgShell shell);
