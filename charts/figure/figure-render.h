/* Writes the output files of figures. */
#pragma once

#include "charts/figure/figure-document.h"

typedef struct
{
  WgProgress *progress; /* must forbid external programs, unless the user trusts the figure file */
  /* Called after each load, and for each figure before it is written. Either may be NULL. */
  void (*report_study) (const WgStudy *study);
  void (*report_charts) (const WgFigureSpec *spec, const GPtrArray *charts);
} WgRenderRequest;

/* Reads the inputs of @document, once for all figures with the same files, and rewrites the output of every
 * figure. A figure that fails keeps its previous output and does not affect the others. @error then has one
 * line for each such figure. */
gboolean wg_figure_document_render (const WgFigureDocument *document, const WgRenderRequest *request,
                                    GError **error);
