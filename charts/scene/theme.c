#include "charts/scene/theme.h"

#include <math.h>

WgTheme
wg_theme_get_light (void)
{
  return (WgTheme){
    .background = 0xffffffff,
    .text = 0x1f1f24ff,
    .dim_text = 0x66666eff,
    .grid = 0xe1e1e5ff,
    .band = 0xf6f6f8ff,
    .accent = 0x3584e4ff,
    .selection = 0xdceafbff,
    .keyword = 0x1a5fb4ff,
    .comment = 0x73737cff,
    .literal = 0x1f7a4dff,
    .font_size = WG_DEFAULT_FONT_SIZE,
  };
}

WgTheme
wg_theme_get_dark (void)
{
  return (WgTheme){
    .background = 0x1e1e1eff,
    .text = 0xeeeeecff,
    .dim_text = 0xa8a8aeff,
    .grid = 0x3d3d42ff,
    .band = 0x272729ff,
    .accent = 0x62a0eaff,
    .selection = 0x24405fff,
    .keyword = 0x8cbcf2ff,
    .comment = 0x94949cff,
    .literal = 0x7fd6a5ff,
    .font_size = WG_DEFAULT_FONT_SIZE,
    .is_dark = TRUE,
  };
}

void
wg_theme_increase_contrast (WgTheme *theme)
{
  theme->text = wg_color_get_contrasting_text (theme->background);
  theme->dim_text = wg_color_mix (theme->dim_text, theme->text, 0.7);
  theme->comment = wg_color_mix (theme->comment, theme->text, 0.5);
  theme->grid = wg_color_mix (theme->grid, theme->text, 0.35);
}

WgColor
wg_color_mix (WgColor from, WgColor to, double fraction)
{
  WgColor mixed = 0;

  for (int shift = 0; shift < 32; shift += 8)
    mixed |= (WgColor) lround ((from >> shift & 0xff) * (1 - fraction) + (to >> shift & 0xff) * fraction)
             << shift;
  return mixed;
}

WgColor
wg_theme_dim_color (const WgTheme *theme, WgColor color)
{
  return wg_color_mix (color, theme->background, 0.62);
}

static double
get_luma (WgColor color)
{
  return 0.299 * (color >> 24) + 0.587 * (color >> 16 & 0xff) + 0.114 * (color >> 8 & 0xff);
}

WgColor
wg_color_get_contrasting_text (WgColor background)
{
  return get_luma (background) > 135 ? 0x000000ff : 0xffffffff;
}

WgColor
wg_theme_ensure_contrast (const WgTheme *theme, WgColor color, double min_contrast)
{
  double text_luma = get_luma (theme->text), background_luma = get_luma (theme->background);
  double contrast = (get_luma (color) - background_luma) / (text_luma - background_luma);

  return contrast < min_contrast
             ? wg_color_mix (color, theme->text, (min_contrast - contrast) / (1 - contrast))
             : color;
}

WgColor
wg_get_plot_color (guint index)
{
  static const WgColor colors[2 * WG_N_PLOT_COLORS] = { 0x1b64a8ff, 0xeb9c1eff, 0x43173bff, 0x2fa08aff,
                                                        0xb5ccf0ff, 0xb5341fff, 0xa3b83cff, 0x12343bff,
                                                        0xb065b8ff, 0xf2c4b8ff };

  return colors[index % G_N_ELEMENTS (colors)];
}

WgColor
wg_get_severity_color (WgSeverity severity)
{
  static const WgColor colors[WG_N_SEVERITIES] = { 0x56b4e9ff, 0xe69f00ff, 0xd55e00ff,
                                                   0x5d3a9bff, 0xc4c4c8ff, 0x8a8a90ff };

  return colors[severity];
}

WgColor
wg_get_series_color (guint index)
{
  static const WgColor colors[] = { 0x3584e4ff, 0x009e73ff, 0xcc79a7ff, 0xb5835aff,
                                    0x77767bff, 0xc9b400ff, 0x1c4f8fff, 0x7fd0c0ff };

  guint cycle = index / G_N_ELEMENTS (colors) % 3;

  return wg_color_mix (colors[index % G_N_ELEMENTS (colors)], cycle == 1 ? 0xffffffff : 0x000000ff,
                       cycle > 0 ? 0.42 : 0);
}

static WgColor
interpolate_ramp (const WgColor *stops, guint n_stops, double position)
{
  double scaled = (position > 0 ? MIN (position, 1) : 0) * (n_stops - 1);
  guint stop = MIN ((guint) scaled, n_stops - 2);

  return wg_color_mix (stops[stop], stops[stop + 1], scaled - stop);
}

WgColor
wg_theme_get_heat_color (const WgTheme *theme, double heat)
{
  static const WgColor light[] = { 0xfff8e3ff, 0xfedd9bff, 0xfba55fff, 0xe4563aff, 0xb01c2eff };
  static const WgColor dark[] = { 0x33302aff, 0x5e4420ff, 0x94501dff, 0xc4442aff, 0xf0384aff };

  return interpolate_ramp (theme->is_dark ? dark : light, G_N_ELEMENTS (light), heat);
}

WgColor
wg_theme_get_diverging_color (const WgTheme *theme, double change)
{
  const WgColor stops[] = { 0x2166acff, theme->band, 0xb2182bff };

  return interpolate_ramp (stops, G_N_ELEMENTS (stops), (change + 1) / 2);
}
