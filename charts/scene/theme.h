/* Colors and font size of charts. */
#pragma once

#include "model/gpu/outcome.h"

typedef guint32 WgColor; /* 0xRRGGBBAA */

typedef struct
{
  WgColor background, text, dim_text, grid, band; /* band: the subtle background of rows */
  WgColor accent, selection;                      /* selection: the background of a selected row */
  WgColor keyword, comment, literal;
  double font_size;        /* in pixels; the unit (em) of all other chart dimensions */
  const char *font_family; /* interned; NULL for the default */
  gboolean is_dark;
  gboolean has_hatching; /* for grayscale printing */
} WgTheme;

#define WG_DEFAULT_FONT_SIZE 13.0

WgTheme wg_theme_get_light (void);
WgTheme wg_theme_get_dark (void);
void wg_theme_increase_contrast (WgTheme *theme);

/* Interpolates linearly from @from (@fraction 0) to @to (@fraction 1). */
WgColor wg_color_mix (WgColor from, WgColor to, double fraction);
/* Returns @color dimmed, for unselected marks and small samples. */
WgColor wg_theme_dim_color (const WgTheme *theme, WgColor color);
/* Returns black or white, whichever has more contrast with @background. */
WgColor wg_color_get_contrasting_text (WgColor background);

/* Independent of the theme, and colorblind-safe. */
WgColor wg_get_severity_color (WgSeverity severity);
/* Returns the color of the series @index. Eight hues repeat, first lighter and then darker. */
WgColor wg_get_series_color (guint index);
/* The palette of figures. WG_N_PLOT_COLORS consecutive colors differ in lightness, and therefore in
 * grayscale. */
#define WG_N_PLOT_COLORS 5
WgColor wg_get_plot_color (guint index);
/* Returns @color mixed with the text color until its lightness differs from the background's by
 * @min_contrast, from 0 to 1. */
WgColor wg_theme_ensure_contrast (const WgTheme *theme, WgColor color, double min_contrast);
/* The sequential color ramp, for @heat from 0 to 1. */
WgColor wg_theme_get_heat_color (const WgTheme *theme, double heat);
/* The diverging color ramp: blue for a @change of -1 (below the baseline), red for 1. */
WgColor wg_theme_get_diverging_color (const WgTheme *theme, double change);
