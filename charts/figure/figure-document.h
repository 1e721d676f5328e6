/* A figure file: a key file with a format version and the sections of figure-file.h. Its paths are relative
 * to its own directory. It may come from anyone, so its outputs are confined to that directory. */
#pragma once

#include "charts/figure/figure-spec.h"

#define WG_FIGURE_FILE_SUFFIX ".wgfig"

typedef struct
{
  GPtrArray *names; /* of the figures, in order; interned */
  /* private */
  GFile *location;
  char *directory; /* absolute, without symbolic links */
  char *version;   /* of the file when it was read */
  GKeyFile *key_file;
  WgSettings *settings;
} WgFigureDocument;

gboolean wg_location_is_figure_file (GFile *location);

/* Parses @text as the contents of @location. An invalid figure is not an error until it is requested. */
WgFigureDocument *wg_figure_document_parse (GFile *location, WgSpan text, GError **error);
/* With @may_create, a missing or empty file gives a document without figures. */
WgFigureDocument *wg_figure_document_read (GFile *location, gboolean may_create, GError **error);
/* Keeps the comments and the order of the file. Fails if the file has changed since it was read. */
gboolean wg_figure_document_write (WgFigureDocument *document, GError **error);
void wg_figure_document_free (WgFigureDocument *document);

/* Returns the figure @name with absolute input paths. Its output path is as written in the file. */
WgFigureSpec *wg_figure_document_get_figure (const WgFigureDocument *document, const char *name,
                                             GError **error);
/* Adds @spec, or replaces the figure of the same name. The input paths of @spec are absolute or relative to
 * the current directory. Its output path is absolute or relative to the figure file. */
gboolean wg_figure_document_set_figure (WgFigureDocument *document, const WgFigureSpec *spec, GError **error);
void wg_figure_document_remove_figure (WgFigureDocument *document, const char *name);
/* Returns the interned name for a figure that writes @output_path: that of the figure which already does, or
 * else an unused name derived from the path. */
const char *wg_figure_document_choose_name (const WgFigureDocument *document, const char *output_path);

/* Returns the absolute path for @output_path, without symbolic links. Fails if it is outside the directory of
 * @document. */
char *wg_figure_document_resolve_output (const WgFigureDocument *document, const char *output_path,
                                         GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgFigureDocument, wg_figure_document_free)
