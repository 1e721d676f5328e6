/* The layout of a chart: shapes to paint and regions for hit testing. */
#pragma once

#include "charts/scene/text.h"
#include "charts/scene/theme.h"

typedef struct
{
  double x, y;
} WgPoint;

typedef struct
{
  double x, y, width, height;
} WgRect;

typedef enum
{
  WG_HORIZONTAL,
  WG_VERTICAL
} WgOrientation;

/* A circular sector. @from and @to are in turns, clockwise from 0 at the top to 1. */
typedef struct
{
  WgPoint center;
  double radius, from, to;
} WgWedge;

typedef enum
{
  WG_HATCH_NONE,
  WG_HATCH_DIAGONAL_UP,
  WG_HATCH_CROSSED,
  WG_HATCH_DIAGONAL_DOWN,
  WG_HATCH_HORIZONTAL,
  WG_N_HATCHES
} WgHatch;

typedef struct
{
  WgColor color;
  WgHatch hatch;
} WgFill;

#define WG_FILL(color) ((WgFill){ (color) })

typedef enum
{
  WG_DASH_SOLID,
  WG_DASH_DASHED,
  WG_DASH_DOTTED,
  WG_DASH_DASH_DOT,
  WG_N_DASHES
} WgDash;

typedef enum
{
  WG_MARKER_NONE,
  WG_MARKER_CIRCLE,
  WG_MARKER_SQUARE,
  WG_MARKER_TRIANGLE_UP,
  WG_MARKER_DIAMOND,
  WG_MARKER_TRIANGLE_DOWN,
  WG_N_MARKERS
} WgMarker;

typedef enum
{
  WG_ALIGN_START,
  WG_ALIGN_CENTER,
  WG_ALIGN_END
} WgAlign;

typedef struct
{
  WgFont font;
  WgColor color;
  WgAlign align;
  double max_width;          /* longer text is ellipsized; 0 for no limit */
  gboolean ellipsize_middle; /* else the end is ellipsized */
  double angle;              /* in degrees, counterclockwise around the position of the text */
} WgTextStyle;

typedef enum
{
  WG_SHAPE_RECT,
  WG_SHAPE_WEDGE,
  WG_SHAPE_LINE,
  WG_SHAPE_POLYGON,
  WG_SHAPE_TEXT,
  WG_SHAPE_BEGIN_CLIP,
  WG_SHAPE_END_CLIP
} WgShapeKind;

typedef struct
{
  WgShapeKind kind;
  WgFill fill;
  WgRect box; /* for text: the bounding box after rotation */
  union
  {
    double corner_radius;
    WgWedge wedge;
    struct
    {
      guint first, count; /* a range of the scene's points */
      double width;
      WgDash dash;
    } line; /* also of a polygon, which has no width or dash */
    struct
    {
      const char *string;
      WgFont font;
      WgAlign align;
      double angle;
      double width, height;    /* before rotation; the height is the font size */
      const char *full_string; /* if @string is ellipsized in a scene with a physical size, else NULL */
    } text;
  };
} WgShape;

/* A target for hover, click and keyboard focus. The chart defines @kind and @index, which must be stable
 * while it scrolls. */
typedef struct
{
  guint kind, index;
  WgRect box;
  WgWedge wedge; /* the exact hit area, if its radius is not 0 */
} WgRegion;

typedef struct
{
  WgTheme theme;
  double width;
  double height;      /* if 0, the chart sets it to its natural height */
  gboolean is_export; /* a standalone figure: with a legend, and without interactive elements */
  GArray *shapes, *points, *regions;
  /* private */
  GStringChunk *strings;
  /* public */
  double pixels_per_unit;     /* in an exported file, where a pixel is 1/96 inch */
  gboolean has_physical_size; /* a figure for print; an SVG states its size in points */
  guint n_omitted_items;      /* the rows or groups that the chart omitted or merged for lack of space */
  double chart_top;           /* of a figure: the y coordinate of the chart whose regions it has */
  gboolean is_plot_too_small; /* the labels and the legend leave too little space to read the data */
} WgScene;

WgScene *wg_scene_new (const WgTheme *theme, double width, double height);
void wg_scene_free (WgScene *scene);

void wg_scene_add_rect (WgScene *scene, WgRect rect, double corner_radius, WgFill fill);
/* A wedge of one full turn is a disc. */
void wg_scene_add_wedge (WgScene *scene, WgWedge wedge, WgFill fill);
void wg_scene_add_line (WgScene *scene, const WgPoint *points, guint count, double width, WgColor color,
                        WgDash dash);
/* Adds a filled polygon, such as an error band. */
void wg_scene_add_polygon (WgScene *scene, const WgPoint *points, guint count, WgColor color);
/* All markers have about the visual weight of a disc of @radius. */
void wg_scene_add_marker (WgScene *scene, WgPoint center, double radius, WgMarker marker, WgColor color);
/* Adds one line of plain text, vertically centered at @y. Returns its width. */
double wg_scene_add_text (WgScene *scene, double x, double y, const char *text, const WgTextStyle *style);
/* Adds @text below @top, wrapped to the max_width of @style. Returns its height. */
double wg_scene_add_paragraph (WgScene *scene, double x, double top, const char *text,
                               const WgTextStyle *style);

/* Shapes added between these two calls are clipped to @rect. Clips do not nest. */
void wg_scene_begin_clip (WgScene *scene, WgRect rect);
void wg_scene_end_clip (WgScene *scene);

/* Of overlapping regions, the last one added is hit. The insertion order is also the keyboard focus order. */
void wg_scene_add_region (WgScene *scene, WgRegion region);
const WgRegion *wg_scene_find_region_at (const WgScene *scene, WgPoint point);
const WgRegion *wg_scene_find_region (const WgScene *scene, guint kind, guint index);
WgPoint wg_region_get_center (const WgRegion *region);

/* Copies the shapes of @subscene, translated by @offset. */
void wg_scene_append (WgScene *scene, const WgScene *subscene, WgPoint offset);

/* Returns a style whose font size is @scale times that of the theme. */
WgTextStyle wg_scene_get_text_style (const WgScene *scene, WgFace face, double scale, WgColor color,
                                     WgAlign align);
/* Returns the color of @severity, with its hatching if the theme enables hatching. */
WgFill wg_scene_get_severity_fill (const WgScene *scene, WgSeverity severity, gboolean is_dimmed);
/* Like wg_scene_get_severity_fill (), for the series @index. */
WgFill wg_scene_get_series_fill (const WgScene *scene, guint index, gboolean is_dimmed);

/* Returns the start, center or end of the baseline of the text @shape, according to @align. */
WgPoint wg_text_shape_get_anchor (const WgShape *shape, WgAlign align);
/* Returns the position at which the text @shape was added. */
WgPoint wg_text_shape_get_position (const WgShape *shape);
WgPoint wg_wedge_get_point (const WgWedge *wedge, double turn, double radius_fraction);

static inline gboolean
wg_rect_contains (WgRect rect, WgPoint point)
{
  return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y
         && point.y < rect.y + rect.height;
}

static inline WgPoint
wg_rect_get_center (WgRect rect)
{
  return (WgPoint){ rect.x + rect.width / 2, rect.y + rect.height / 2 };
}

#define wg_scene_get_shape(scene, i) (&g_array_index ((scene)->shapes, WgShape, i))
#define wg_scene_get_region(scene, i) (&g_array_index ((scene)->regions, WgRegion, i))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgScene, wg_scene_free)
