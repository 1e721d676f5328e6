/* Converts between the figures of an open study, which have no inputs, and those of a figure file. */
#pragma once

#include "charts/figure/figure-document.h"

/* Returns @figure with the inputs and the settings of @study, and with its effective chart options. An input
 * directory is named as a whole, so that its future files are included, with an exclusion for each removed
 * file. @study_file may be NULL; it is the input if the locations of the original files are unknown. */
WgFigureSpec *wg_figure_spec_attach_study (const WgFigureSpec *figure, WgStudy *study, GFile *study_file,
                                           GError **error);

/* Loads the study of the figure @name in @document or, if @name is NULL, of the first valid one. Its settings
 * contain that figure, and each other one whose inputs differ at most by additional formulas. Runs no
 * external program. */
WgStudy *wg_figure_document_load_study (const WgFigureDocument *document, const char *name,
                                        WgProgress *progress, GError **error);

/* Returns TRUE if @study is a table, a sweep, or a grid of two parameters, for which a plot is the first
 * chart. */
gboolean wg_study_is_experiment (const WgStudy *study);
