#include "charts/figure/style.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/scene/theme.h"
#include "model/base/error.h"
#include "model/base/number-format.h"
#include "model/data/value.h"

#define PIXELS_PER_POINT (WG_PIXELS_PER_INCH / 72)
#define MIN_PIXEL_SIDE 200.0
#define MIN_PHYSICAL_SIDE (0.75 * WG_PIXELS_PER_INCH)
#define MIN_SLIDE_WIDTH (10 * WG_PIXELS_PER_INCH)
#define PAPER_FONT_SIZE (8 * PIXELS_PER_POINT)
#define SLIDE_FONT_SIZE (18 * PIXELS_PER_POINT)
#define DEFAULT_SCALE 2.0
#define DEFAULT_PHYSICAL_DPI 300.0

static const struct
{
  const char *suffix;
  double pixels;
} units[WG_N_LENGTH_UNITS] = {
  [WG_LENGTH_UNIT_NONE] = { "", 1 },
  [WG_LENGTH_UNIT_PIXEL] = { "px", 1 },
  [WG_LENGTH_UNIT_POINT] = { "pt", PIXELS_PER_POINT },
  [WG_LENGTH_UNIT_INCH] = { "in", WG_PIXELS_PER_INCH },
  [WG_LENGTH_UNIT_CENTIMETER] = { "cm", WG_PIXELS_PER_INCH / 2.54 },
  [WG_LENGTH_UNIT_MILLIMETER] = { "mm", WG_PIXELS_PER_INCH / 25.4 },
};

gboolean
wg_figure_style_has_physical_size (const WgFigureStyle *style)
{
  return style->width_unit > WG_LENGTH_UNIT_PIXEL;
}

double
wg_figure_style_get_width (const WgFigureStyle *style)
{
  return style->width > 0 ? style->width * units[style->width_unit].pixels : WG_DEFAULT_FIGURE_WIDTH;
}

double
wg_figure_style_get_height (const WgFigureStyle *style)
{
  return style->height * units[style->height_unit].pixels;
}

double
wg_figure_style_get_font_size (const WgFigureStyle *style)
{
  if (style->font_size > 0 && style->font_size_unit != WG_LENGTH_UNIT_NONE)
    return style->font_size * units[style->font_size_unit].pixels;
  if (!wg_figure_style_has_physical_size (style))
    return style->font_size > 0 ? style->font_size : WG_DEFAULT_FONT_SIZE;
  return style->font_size > 0                                   ? style->font_size * PIXELS_PER_POINT
         : wg_figure_style_get_width (style) >= MIN_SLIDE_WIDTH ? SLIDE_FONT_SIZE
                                                                : PAPER_FONT_SIZE;
}

double
wg_figure_style_get_scale (const WgFigureStyle *style)
{
  return style->dpi > 0                              ? style->dpi / WG_PIXELS_PER_INCH
         : style->scale > 0                          ? style->scale
         : wg_figure_style_has_physical_size (style) ? DEFAULT_PHYSICAL_DPI / WG_PIXELS_PER_INCH
                                                     : DEFAULT_SCALE;
}

static GString *
append_length (GString *text, double value, WgLengthUnit unit)
{
  wg_append_exact_number (text, value);
  return g_string_append (text, units[unit].suffix);
}

char *
wg_figure_style_format_size (const WgFigureStyle *style, double width, double height)
{
  WgLengthUnit unit = MAX (style->width_unit, WG_LENGTH_UNIT_PIXEL);
  GString *text = g_string_new (NULL);

  wg_append_exact_number (text, round (100 * width / units[unit].pixels) / 100);
  wg_append_exact_number (g_string_append (text, " × "), round (100 * height / units[unit].pixels) / 100);
  g_string_append_printf (text, " %s", units[unit].suffix);
  return g_string_free (text, FALSE);
}

/* Parses a positive number with an optional unit at *@cursor, and advances it past trailing spaces. */
static gboolean
read_length (const char **cursor, double *value, WgLengthUnit *unit)
{
  const char *start = *cursor + strspn (*cursor, " ");
  g_autofree char *digits = g_strndup (start, strspn (start, "0123456789."));
  char *end;

  *value = g_ascii_strtod (digits, &end);
  *cursor = start + strlen (digits);
  *cursor += strspn (*cursor, " ");
  *unit = WG_N_LENGTH_UNITS - 1;
  while (g_ascii_strncasecmp (*cursor, units[*unit].suffix, strlen (units[*unit].suffix)) != 0)
    --*unit;
  *cursor += strlen (units[*unit].suffix);
  *cursor += strspn (*cursor, " ");
  return *end == '\0' && *value > 0;
}

static gboolean
check_side (const WgStyleKey *key, const char *text, double value, WgLengthUnit unit, GError **error)
{
  double min = (unit > WG_LENGTH_UNIT_PIXEL ? MIN_PHYSICAL_SIDE : MIN_PIXEL_SIDE) / units[unit].pixels;
  double max = WG_MAX_FIGURE_SIDE / units[unit].pixels;

  return value == 0 || (value >= min && value <= max)
         || wg_set_error (error, WG_ERROR_USAGE,
                          _ ("--%1$s: each side of “%2$s” must be from %3$g to %4$g %5$s"), key->name, text,
                          min, max, units[MAX (unit, WG_LENGTH_UNIT_PIXEL)].suffix);
}

static gboolean
parse_size (const WgStyleKey *key, WgFigureStyle *style, const char *text, GError **error)
{
  WgFigureStyle parsed = *style;
  const char *cursor = text;
  gboolean is_valid;

  for (const WgStylePreset *preset = key->presets; preset->value != NULL; preset++)
    if (g_strcmp0 (preset->name, text) == 0)
      cursor = preset->value;
  parsed.height = 0;
  is_valid = read_length (&cursor, &parsed.width, &parsed.width_unit);
  parsed.height_unit = WG_LENGTH_UNIT_NONE;
  if (is_valid && (g_ascii_tolower (*cursor) == 'x' || g_str_has_prefix (cursor, "×")))
    {
      cursor = g_utf8_next_char (cursor);
      is_valid = read_length (&cursor, &parsed.height, &parsed.height_unit);
      /* One unit applies to both sides, as in "3.3x2in". */
      parsed.width_unit = parsed.width_unit != WG_LENGTH_UNIT_NONE ? parsed.width_unit : parsed.height_unit;
      parsed.height_unit = parsed.height_unit != WG_LENGTH_UNIT_NONE ? parsed.height_unit : parsed.width_unit;
    }
  if (text[0] != '\0' && (!is_valid || *cursor != '\0'))
    return wg_set_error (
        error, WG_ERROR_USAGE,
        _ ("--%1$s: “%2$s” is not a size such as 3.3in, 85mmx50mm, 900x600, column, two-columns or slide"),
        key->name, text);
  if (!check_side (key, text, parsed.width, parsed.width_unit, error)
      || !check_side (key, text, parsed.height, parsed.height_unit, error))
    return FALSE;
  *style = parsed;
  return TRUE;
}

static char *
format_size (const WgStyleKey *key, const WgFigureStyle *style)
{
  GString *text = append_length (
      g_string_new (NULL), style->width > 0 ? style->width : WG_DEFAULT_FIGURE_WIDTH, style->width_unit);

  if (style->height > 0)
    append_length (g_string_append_c (text, 'x'), style->height, style->height_unit);
  return g_string_free (text, style->width == 0 && style->height == 0);
}

static gboolean
parse_font_size (const WgStyleKey *key, WgFigureStyle *style, const char *text, GError **error)
{
  const char *cursor = text;
  WgLengthUnit unit;
  double size;
  gboolean is_valid = read_length (&cursor, &size, &unit) && *cursor == '\0' && unit <= WG_LENGTH_UNIT_POINT
                      && size >= key->min && size <= key->max;

  if (!is_valid && text[0] != '\0')
    return wg_set_error (
        error, WG_ERROR_USAGE,
        _ ("--%1$s: “%2$s” is not a number from %3$g to %4$g, with an optional unit pt or px"), key->name,
        text, key->min, key->max);
  style->font_size = size;
  style->font_size_unit = unit;
  return TRUE;
}

static char *
format_font_size (const WgStyleKey *key, const WgFigureStyle *style)
{
  return g_string_free (append_length (g_string_new (NULL), style->font_size, style->font_size_unit),
                        style->font_size == 0);
}

static gboolean
parse_number (const WgStyleKey *key, WgFigureStyle *style, const char *text, GError **error)
{
  char *end;
  double number = g_ascii_strtod (text, &end);

  if (text[0] != '\0' && (*end != '\0' || !(number >= key->min && number <= key->max)))
    return wg_set_error (error, WG_ERROR_USAGE, _ ("--%1$s: “%2$s” is not a number from %3$g to %4$g"),
                         key->name, text, key->min, key->max);
  G_STRUCT_MEMBER (double, style, key->offset) = number;
  return TRUE;
}

static char *
format_number (const WgStyleKey *key, const WgFigureStyle *style)
{
  double value = G_STRUCT_MEMBER (double, style, key->offset);

  return g_string_free (append_length (g_string_new (NULL), value, WG_LENGTH_UNIT_NONE), value == 0);
}

static gboolean
parse_text (const WgStyleKey *key, WgFigureStyle *style, const char *text, GError **error)
{
  G_STRUCT_MEMBER (const char *, style, key->offset) = text[0] != '\0' ? wg_intern_text (text) : NULL;
  return TRUE;
}

static char *
format_text (const WgStyleKey *key, const WgFigureStyle *style)
{
  return g_strdup (G_STRUCT_MEMBER (const char *, style, key->offset));
}

static gboolean
parse_flag (const WgStyleKey *key, WgFigureStyle *style, const char *text, GError **error)
{
  if (!g_strv_contains (WG_NAMES ("yes", "no", ""), text))
    return wg_set_error (error, WG_ERROR_USAGE, _ ("--%1$s: “%2$s” is neither “yes” nor “no”"), key->name,
                         text);
  G_STRUCT_MEMBER (gboolean, style, key->offset) = g_str_equal (text, "yes");
  return TRUE;
}

static char *
format_flag (const WgStyleKey *key, const WgFigureStyle *style)
{
  return G_STRUCT_MEMBER (gboolean, style, key->offset) ? g_strdup ("yes") : NULL;
}

static const WgStylePreset size_presets[] = {
  { "column", N_ ("One Column"), "3.3in" },
  { "two-columns", N_ ("Two Columns"), "7in" },
  { "slide", N_ ("Slide"), "10inx5.625in" },
  { NULL, N_ ("Screen"), "900px" },
  { NULL },
};

static const WgStylePreset font_presets[] = {
  { NULL, N_ ("Sans Serif"), "sans-serif" },
  { NULL, N_ ("Serif"), "serif" },
  { NULL },
};

const WgStyleKey wg_style_keys[] = {
  { "size", N_ ("Size"),
    N_ ("Size in in, cm, mm, pt or pixels, or column, two-columns or slide; without a height, the chart sets it"),
    N_ ("WIDTH[xHEIGHT]"), parse_size, format_size, .presets = size_presets },
  { "title", N_ ("Title"), N_ ("Replace the chart’s title"), N_ ("TEXT"), parse_text, format_text,
    offsetof (WgFigureStyle, title) },
  { "font", N_ ("Font"), N_ ("Font family of the text"), N_ ("FAMILY"), parse_text, format_text,
    offsetof (WgFigureStyle, font_family), .presets = font_presets },
  { "font-size", N_ ("Font Size"), N_ ("Size of the text, such as 8pt or 13px"), "N", parse_font_size,
    format_font_size, 0, 4, 48 },
  { "dpi", N_ ("PNG DPI"), N_ ("Pixels per inch of a PNG"), "N", parse_number, format_number,
    offsetof (WgFigureStyle, dpi), 48, 2400 },
  { "scale", NULL, N_ ("Scale factor of a PNG"), "N", parse_number, format_number,
    offsetof (WgFigureStyle, scale), 0.5, 8 },
  { "no-title", N_ ("Hide Title"), N_ ("Omit the title"), NULL, parse_flag, format_flag,
    offsetof (WgFigureStyle, hides_title) },
  { "no-footnotes", N_ ("Hide Footnotes"), N_ ("Omit the filter description and the footnotes"), NULL,
    parse_flag, format_flag, offsetof (WgFigureStyle, hides_footnotes) },
  { "hatch", N_ ("Hatching"), N_ ("Hatch outcomes, for print in grey"), NULL, parse_flag, format_flag,
    offsetof (WgFigureStyle, has_hatching) },
  { NULL },
};
