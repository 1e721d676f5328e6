/* Text measurement, ellipsizing and wrapping. The layout is identical for every output format and thread. */
#pragma once

#include <pango/pango.h>

typedef enum
{
  WG_FACE_REGULAR,
  WG_FACE_BOLD,
  WG_FACE_MONO
} WgFace;

typedef struct
{
  WgFace face;
  double size;        /* in pixels */
  const char *family; /* interned; NULL for the default. WG_FACE_MONO ignores it */
} WgFont;

/* Loads the default fonts on a background thread, for later use by the calling thread. */
void wg_text_preload_fonts (void);

/* Returns the size of @font rounded to an integer: each distinct size loads a font, and fractional
 * differences are not visible. */
double wg_font_get_size (WgFont font);

/* Returns a CSS font-family value: the family used for measurement, then the generic family. */
const char *wg_font_get_family (WgFont font);

/* Returns FALSE if text in @family would use the fallback font. */
gboolean wg_font_family_is_available (const char *family);

/* Returns the layout of one line of plain text. It is cached, and valid until this thread requests another
 * layout. */
PangoLayout *wg_text_get_layout (WgFont font, const char *text);
double wg_text_measure (WgFont font, const char *text);

/* Returns @text ellipsized to @max_width: in the middle if @ellipsize_middle, else at the end. */
char *wg_text_ellipsize (WgFont font, const char *text, double max_width, gboolean ellipsize_middle);
/* Returns @text wrapped into lines of at most @max_width. */
GStrv wg_text_wrap (WgFont font, const char *text, double max_width);
