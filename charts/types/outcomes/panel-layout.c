/* Legend, brackets and labels of a panel. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/plot/category-labels.h"
#include "charts/plot/legend.h"
#include "charts/types/outcomes/panel.h"

#define SMALL_TEXT_SCALE 0.85
/* In multiples of the font size. Longer labels are ellipsized. */
#define MAX_LABEL_WIDTH 13
#define MAX_MEASURED_LABELS 64
/* Fraction of the background colour mixed into a small sample; less than for an unselected item. */
#define SMALL_SAMPLE_FADE 0.36

static WgTextStyle
get_label_style (const WgPanel *panel, const WgScene *scene)
{
  return panel->has_brackets
             ? wg_scene_get_text_style (scene, WG_FACE_REGULAR, SMALL_TEXT_SCALE, scene->theme.dim_text,
                                        WG_ALIGN_CENTER)
             : wg_scene_get_text_style (scene, WG_FACE_BOLD, 0.95, scene->theme.text, WG_ALIGN_CENTER);
}

static WgTextStyle
get_small_style (const WgScene *scene)
{
  return wg_scene_get_text_style (scene, WG_FACE_REGULAR, SMALL_TEXT_SCALE, scene->theme.dim_text,
                                  WG_ALIGN_CENTER);
}

double
wg_panel_measure_labels (const WgPanel *panel, const WgScene *scene)
{
  WgFont font = get_label_style (panel, scene).font;
  double em = scene->theme.font_size;
  double max_width = panel->has_brackets ? 0 : 2.7 * em;

  for (guint i = 0; i < MIN (panel->groups->len, MAX_MEASURED_LABELS); i++)
    {
      const char *label =
          wg_chart_get_value_label (&panel->chart, panel->dimensions[panel->group_dimension_index],
                                    wg_panel_get_group (panel, i)->values[panel->group_dimension_index]);
      g_autofree char *ellipsized = wg_text_ellipsize (font, label, MAX_LABEL_WIDTH * em, TRUE);

      max_width = fmax (max_width, wg_text_measure (font, ellipsized));
    }
  return max_width + (panel->has_brackets ? 0.2 : 0.5) * em;
}

double
wg_panel_measure_sample_sizes (const WgPanel *panel, const WgScene *scene)
{
  const WgOutcomes *largest =
      panel->shows_total ? &panel->total.outcomes : &wg_panel_get_group (panel, 0)->outcomes;

  for (guint i = 0; i < panel->groups->len; i++)
    if (wg_outcomes_count (&wg_panel_get_group (panel, i)->outcomes, WG_RATED_SEVERITIES)
        > wg_outcomes_count (largest, WG_RATED_SEVERITIES))
      largest = &wg_panel_get_group (panel, i)->outcomes;
  return wg_text_measure (get_small_style (scene).font, wg_outcomes_format_sample_size (largest))
         + 0.5 * scene->theme.font_size;
}

static void
draw_bracket (WgScene *scene, const WgPanelItem *bracket, WgRect box)
{
  WgTextStyle style = get_small_style (scene);
  double em = scene->theme.font_size;
  double inset = fmin (0.25 * em, box.width / 10);
  double width = wg_text_measure (style.font, bracket->label);
  double center_x = box.x + box.width / 2;

  /* The sign field is one bit wide and comes first, so its label can extend into the margin. */
  if (width > box.width - inset && bracket->first == 0)
    center_x = fmax (center_x, width / 2);
  else
    style.max_width = box.width - inset;
  if (bracket->first != 0 || center_x + width / 2 < box.x + box.width + em)
    wg_scene_add_text (scene, center_x, box.y + 0.55 * em, bracket->label, &style);
  wg_scene_add_rect (scene, (WgRect){ box.x + inset, round (box.y + 1.1 * em), box.width - 2 * inset, 1 }, 0,
                     WG_FILL (scene->theme.dim_text));
}

void
wg_panel_draw_brackets (const WgPanel *panel, WgScene *scene, const WgPanelItem *items, guint count,
                        WgRect row)
{
  double pitch = row.width / count;

  for (guint i = 0, span; i < count && items[i].kind == WG_PANEL_ITEM_GROUP; i += span)
    {
      WgPanelItem bracket = wg_panel_get_item (panel, WG_PANEL_ITEM_BRACKET, items[i].first);
      WgRect box;

      span = MIN (bracket.last - items[i].first + 1, count - i);
      if (wg_panel_get_group (panel, bracket.first)->values[WG_FIELD_DIMENSION_INDEX] == WG_VALUE_MISSING
          || panel->groups->len == 1)
        continue;
      /* A field that wraps to the next row has one region per row. */
      bracket.first = items[i].first;
      box = (WgRect){ row.x + i * pitch, row.y, span * pitch, WG_BRACKET_HEIGHT * scene->theme.font_size };
      draw_bracket (scene, &bracket, box);
      wg_scene_add_region (scene, wg_panel_item_get_region (&bracket, WG_PANEL_ALL_SEGMENTS, box));
    }
}

/* If @pitch is less than the label @width, only every second, fourth or eighth bit is labelled. */
static gboolean
is_bit_label_visible (const WgPanel *panel, const WgPanelItem *item, double pitch, double width)
{
  return (panel->groups->len - 1 - item->first) % wg_compute_label_stride (pitch, width) == 0;
}

void
wg_panel_draw_label (const WgPanel *panel, WgScene *scene, const WgPanelItem *item, WgRect box)
{
  WgTextStyle style = get_label_style (panel, scene), small_style = get_small_style (scene);
  double em = scene->theme.font_size;
  double center_x = box.x + box.width / 2;
  double two_digit_width = 1.4 * style.font.size;
  gboolean is_too_narrow = panel->has_brackets && box.width < two_digit_width;

  style.max_width = is_too_narrow ? two_digit_width : box.width - (panel->has_brackets ? 0 : 0.3 * em);
  style.ellipsize_middle = TRUE;
  small_style.max_width = box.width;
  if (item->is_selected)
    {
      wg_scene_add_rect (scene, (WgRect){ box.x + 1, box.y, box.width - 2, box.height }, 0.35 * em,
                         WG_FILL (scene->theme.selection));
      style.color = scene->theme.text;
    }
  if (!is_too_narrow || is_bit_label_visible (panel, item, box.width, two_digit_width))
    wg_scene_add_text (scene, center_x, box.y + WG_LABEL_HEIGHT * em / 2, item->label, &style);
  if (!item->has_no_total && box.height > (WG_LABEL_HEIGHT + WG_SAMPLE_SIZE_HEIGHT / 2) * em)
    wg_scene_add_text (scene, center_x, box.y + (WG_LABEL_HEIGHT + WG_SAMPLE_SIZE_HEIGHT / 2) * em,
                       wg_outcomes_format_sample_size (&item->outcomes), &small_style);
}

WgFill
wg_panel_item_get_fill (const WgPanelItem *item, const WgOutcomes *outcomes, const WgScene *scene,
                        WgSeverity severity)
{
  WgFill fill = wg_scene_get_severity_fill (scene, severity,
                                            (item->highlighted_severities & WG_SEVERITY_BIT (severity)) == 0);

  if (wg_outcomes_is_small_sample (outcomes))
    fill.color = wg_color_mix (fill.color, scene->theme.background, SMALL_SAMPLE_FADE);
  return fill;
}

static double
draw_legend (const WgPanel *panel, WgScene *scene, WgRect area)
{
  WgPanelItem legend = wg_panel_get_item (panel, WG_PANEL_ITEM_LEGEND, 0);
  gboolean has_unacceptable =
      legend.outcomes.counts[WG_SEVERITY_UNACCEPTABLE] + legend.baseline.counts[WG_SEVERITY_UNACCEPTABLE] > 0;

  return wg_draw_severity_legend (scene, area,
                                  has_unacceptable
                                      ? WG_RATED_SEVERITIES
                                      : WG_RATED_SEVERITIES & ~WG_SEVERITY_BIT (WG_SEVERITY_UNACCEPTABLE),
                                  legend.highlighted_severities, WG_PANEL_ITEM_LEGEND);
}

/* For exports only; on screen, the tooltip has this information. */
static double
draw_small_sample_note (const WgPanel *panel, WgScene *scene, WgRect area)
{
  for (guint i = 0; i < panel->groups->len; i++)
    {
      const WgOutcomes *outcomes = &wg_panel_get_group (panel, i)->outcomes;

      if (wg_outcomes_is_small_sample (outcomes) && wg_outcomes_count (outcomes, WG_RATED_SEVERITIES) > 0)
        return wg_legend_draw_note (scene, area, _ ("Faded colours mark small samples"));
    }
  return 0;
}

void
wg_panel_lay_out (WgChart *chart, WgScene *scene)
{
  const WgPanel *panel = (WgPanel *) chart;
  double em = scene->theme.font_size;
  double margin = scene->is_export ? em : 0.75 * em, bottom = 0.25 * em;
  WgRect area = { margin, 0, scene->width - 2 * margin, 0 };

  if (panel->shows_legend || scene->is_export)
    area.y = draw_legend (panel, scene, area);
  if (scene->is_export)
    area.y += draw_small_sample_note (panel, scene, area) + 0.2 * em;
  if (scene->height > 0)
    area.height = fmax (scene->height - area.y - bottom, 1);
  area.height =
      (panel->mode == WG_PANEL_MODE_PIES ? wg_panel_draw_pies : wg_panel_draw_bars) (panel, scene, area);
  if (scene->height == 0)
    scene->height = ceil (area.y + area.height + bottom);
}
