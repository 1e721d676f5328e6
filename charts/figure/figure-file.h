/* The serialization of figure specifications. A study stores the sections as settings, and a key file as
 * groups:
 *
 *   [figure:NAME]   charts=TYPE,… and the command-line options, such as size=600x400 and path.1=runs
 *   [chart:NAME:1]  the options of the first chart, such as by=opcode, and its predicates: where.1=bit=3
 *
 * The panes of the window are chart sections too; see wg_get_layout_section (). */
#pragma once

#include "charts/figure/figure-spec.h"

/* Appends @spec to @settings, which must not contain a figure of the same name. */
void wg_figure_spec_write (const WgFigureSpec *spec, WgSettings *settings);
/* Returns the figure @name of @settings. */
WgFigureSpec *wg_figure_spec_read (const WgSettings *settings, const char *name, GError **error);

/* Returns TRUE if @section belongs to a figure. */
gboolean wg_is_figure_section (const char *section);
/* Returns the interned names of the figures in @settings, in order. */
GPtrArray *wg_figure_settings_list_names (const WgSettings *settings);
/* Returns @stem, with a numeric suffix if a figure in @settings has that name. The result is interned. */
const char *wg_figure_settings_make_unique_name (const WgSettings *settings, const char *stem);
/* Appends the sections of the figure @name in @source to @destination. */
void wg_figure_settings_copy_figure (WgSettings *destination, const WgSettings *source, const char *name);

/* Replaces the figure @name with @spec, or removes it if @spec is NULL. Unchanged lines keep their position
 * and their comments. */
void wg_key_file_set_figure (GKeyFile *key_file, const char *name, const WgFigureSpec *spec);
WgSettings *wg_figure_settings_from_key_file (GKeyFile *key_file);
