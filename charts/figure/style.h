/* The appearance of an exported figure, and its text form. A pixel is 1/96 inch, as in CSS. */
#pragma once

#include <glib.h>

#define WG_PIXELS_PER_INCH 96.0
#define WG_DEFAULT_FIGURE_WIDTH 900.0
#define WG_MAX_FIGURE_SIDE 16000.0

typedef enum
{
  WG_LENGTH_UNIT_NONE, /* pixels, except for the font size of a figure with a physical size: points */
  WG_LENGTH_UNIT_PIXEL,
  WG_LENGTH_UNIT_POINT,
  WG_LENGTH_UNIT_INCH,
  WG_LENGTH_UNIT_CENTIMETER,
  WG_LENGTH_UNIT_MILLIMETER,
  WG_N_LENGTH_UNITS
} WgLengthUnit;

/* A field that is 0 or NULL selects its default. */
typedef struct
{
  const char *title;       /* interned */
  const char *font_family; /* interned */
  double width, height;    /* the default height is the natural height of the charts */
  double font_size;
  double scale; /* PNG pixels per pixel of the figure */
  double dpi;   /* PNG pixels per inch; overrides @scale */
  WgLengthUnit width_unit, height_unit, font_size_unit;
  gboolean has_hatching, hides_title, hides_footnotes;
} WgFigureStyle;

/* Returns TRUE if the width has a unit other than pixels. Such a figure is meant for print: it must show all
 * of its data without overlapping text. */
gboolean wg_figure_style_has_physical_size (const WgFigureStyle *style);
/* These return the effective value in pixels. The height is 0 if the charts determine it. */
double wg_figure_style_get_width (const WgFigureStyle *style);
double wg_figure_style_get_height (const WgFigureStyle *style);
double wg_figure_style_get_font_size (const WgFigureStyle *style);
/* Returns the effective number of PNG pixels per pixel of the figure. */
double wg_figure_style_get_scale (const WgFigureStyle *style);
/* Formats @width and @height, which are in pixels, in the unit of the width of @style: "3.3 × 2.1 in". */
char *wg_figure_style_format_size (const WgFigureStyle *style, double width, double height);

/* A suggested value of a style key. */
typedef struct
{
  const char *name;  /* accepted instead of @value; may be NULL */
  const char *label; /* untranslated */
  const char *value;
} WgStylePreset;

/* One property of a style. It has the same name and text form as a command-line option, in a saved figure and
 * in the preferences. Numbers use the C locale. */
typedef struct WgStyleKey
{
  const char *name;
  const char *label;                     /* untranslated; NULL if the window has no control for the key */
  const char *description, *placeholder; /* untranslated; a flag has no placeholder, and is "yes" or "no" */
  /* An empty @text selects the default. A failure leaves @style unchanged. */
  gboolean (*parse_value) (const struct WgStyleKey *key, WgFigureStyle *style, const char *text,
                           GError **error);
  /* Returns NULL if the property selects its default. */
  char *(*format_value) (const struct WgStyleKey *key, const WgFigureStyle *style);
  /* private */
  gsize offset;
  double min, max;
  /* public */
  const WgStylePreset *presets; /* terminated by an element without a value; may be NULL */
} WgStyleKey;

/* Terminated by an element without a name. */
extern const WgStyleKey wg_style_keys[];
