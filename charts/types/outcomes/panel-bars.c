/* Draws a panel as 100% stacked bars with error bars. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/plot/legend.h"
#include "charts/plot/marks.h"
#include "charts/types/outcomes/panel.h"
#include "charts/types/outcomes/plot-labels.h"
#include "model/base/number-format.h"

/* In multiples of the font size. */
#define DEFAULT_PLOT_HEIGHT 17
#define MIN_HEIGHT_FOR_SAMPLE_SIZES 7.5
#define MAX_BAR_WIDTH 4.5
#define MIN_BIT_PITCH 0.25

/* The masked segment starts at 0% and the DUE segment ends at 100%, so each has one variable edge for its
 * interval. The SDC interval is measured from the lower edge of the SDC segment. */
static void
draw_error_bars (WgScene *scene, const WgOutcomes *outcomes, const WgScale *scale, WgBand band)
{
  WgInterval masked = wg_outcomes_get_interval (outcomes, WG_SEVERITY_BIT (WG_SEVERITY_MASKED));
  WgInterval due = wg_outcomes_get_interval (outcomes, WG_SEVERITY_BIT (WG_SEVERITY_DUE));
  WgInterval sdc = wg_outcomes_get_interval (outcomes, WG_SDC_SEVERITIES);
  double sdc_start = wg_outcomes_get_rate (outcomes, WG_SEVERITY_BIT (WG_SEVERITY_MASKED));
  double cap_size = fmin (band.size / 16, 0.25 * scene->theme.font_size);

  wg_draw_error_bar (scene, scale, band.start + 0.1 * band.size,
                     (WgInterval){ 100 * masked.low, 100 * masked.high }, cap_size, scene->theme.text);
  wg_draw_error_bar (scene, scale, band.start + 0.78 * band.size,
                     (WgInterval){ 100 * (sdc_start + sdc.low), 100 * (sdc_start + sdc.high) }, cap_size,
                     scene->theme.text);
  wg_draw_error_bar (scene, scale, band.start + 0.92 * band.size,
                     (WgInterval){ 100 * (1 - due.high), 100 * (1 - due.low) }, cap_size, scene->theme.text);
}

static void
draw_bar (WgScene *scene, const WgPanelItem *item, const WgOutcomes *outcomes, const WgScale *scale,
          WgBand band)
{
  WgStack stack = { scale, band };

  if (wg_outcomes_count (outcomes, WG_RATED_SEVERITIES) == 0)
    return;
  for (guint severity = 0; severity < WG_N_RATED_SEVERITIES; severity++)
    {
      double fraction = wg_outcomes_get_rate (outcomes, WG_SEVERITY_BIT (severity));
      WgFill fill = wg_panel_item_get_fill (item, outcomes, scene, severity);
      WgRect segment = wg_stack_draw_segment (&stack, scene, 100 * fraction, fill);

      if (segment.height >= 1.1 * scene->theme.font_size)
        wg_draw_percentage (scene, fraction, wg_rect_get_center (segment), 0.55 * segment.width, fill);
      if (fraction > 0 && outcomes == &item->outcomes)
        wg_scene_add_region (scene, wg_panel_item_get_region (item, severity, segment));
    }
  draw_error_bars (scene, outcomes, scale, band);
}

static void
draw_item_bars (const WgPanel *panel, WgScene *scene, const WgPanelItem *item, const WgScale *scale,
                WgBand slot)
{
  double baseline_fraction = panel->mode == WG_PANEL_MODE_PAIRED_BARS ? 0.38 : 0;
  WgBand band = wg_band_shrink (slot, 0.8, MAX_BAR_WIDTH * scene->theme.font_size / (1 - baseline_fraction));
  double baseline_width = round (baseline_fraction * band.size);

  if (panel->mode == WG_PANEL_MODE_PAIRED_BARS)
    draw_bar (scene, item, &item->baseline, scale, (WgBand){ band.start, 0.85 * baseline_width });
  draw_bar (scene, item, &item->outcomes, scale,
            (WgBand){ band.start + baseline_width, band.size - baseline_width });
}

static double
draw_caption (const WgPanel *panel, WgScene *scene, WgRect area)
{
  double min_count = INFINITY, max_count = 0;
  g_autofree char *from = NULL;
  g_autofree char *to = NULL;
  g_autofree char *caption = NULL;

  for (guint i = 0; i < panel->groups->len; i++)
    {
      min_count =
          fmin (min_count, wg_outcomes_count (&wg_panel_get_group (panel, i)->outcomes, WG_RATED_SEVERITIES));
      max_count =
          fmax (max_count, wg_outcomes_count (&wg_panel_get_group (panel, i)->outcomes, WG_RATED_SEVERITIES));
    }
  from = wg_format_fixed (min_count, 0);
  to = wg_format_fixed (max_count, 0);
  caption = g_strdup_printf (
      _ ("n = %1$s to %2$s in a group. Error bars: 95%% Wilson intervals of the masked, SDC and DUE shares"),
      from, to);
  return wg_legend_draw_note (scene, area, caption);
}

double
wg_panel_draw_bars (const WgPanel *panel, WgScene *scene, WgRect area)
{
  double em = scene->theme.font_size;
  double indent = (scene->is_export ? WG_TITLED_AXIS_WIDTH : WG_AXIS_WIDTH) * em;
  double caption_height = scene->is_export ? draw_caption (panel, scene, area) + 0.3 * em : 0;
  double top_height = caption_height + (panel->has_brackets ? WG_BRACKET_HEIGHT + 0.3 : 0.6) * em;
  double min_pitch = panel->has_brackets ? MIN_BIT_PITCH * em : wg_panel_measure_labels (panel, scene);
  WgRect plot = { area.x + indent, round (area.y + top_height), fmax (area.width - indent, 1),
                  DEFAULT_PLOT_HEIGHT * em };
  g_autoptr (GArray) items = wg_panel_list_items (panel, plot.width / min_pitch);
  double pitch = plot.width / items->len;
  gboolean shows_sample_sizes = pitch >= wg_panel_measure_sample_sizes (panel, scene)
                                && (area.height == 0 || area.height >= MIN_HEIGHT_FOR_SAMPLE_SIZES * em);
  double gap = 0.4 * em,
         label_height = (WG_LABEL_HEIGHT + (shows_sample_sizes ? WG_SAMPLE_SIZE_HEIGHT : 0)) * em;
  WgScale scale;

  if (area.height > 0)
    plot.height = floor (fmax (area.height - top_height - gap - label_height, em));
  scale = wg_draw_percent_axis (scene, plot, scene->is_export ? _ ("share of injections") : NULL);
  if (panel->has_brackets)
    wg_panel_draw_brackets (panel, scene, wg_panel_items_get_at (items, 0), items->len,
                            (WgRect){ plot.x, area.y + caption_height, plot.width });
  scene->n_omitted_items = wg_panel_count_items (panel) - items->len;
  for (guint i = 0; i < items->len; i++)
    {
      const WgPanelItem *item = wg_panel_items_get_at (items, i);
      WgBand slot = wg_band_split ((WgBand){ plot.x, plot.width }, i, items->len);

      wg_scene_add_region (scene, wg_panel_item_get_region (item, WG_PANEL_ALL_SEGMENTS,
                                                            (WgRect){ slot.start, plot.y, pitch,
                                                                      plot.height + gap + label_height }));
      draw_item_bars (panel, scene, item, &scale, slot);
      wg_panel_draw_label (panel, scene, item,
                           (WgRect){ slot.start, plot.y + plot.height + gap, pitch, label_height });
    }
  return top_height + plot.height + gap + label_height;
}
