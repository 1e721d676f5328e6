/* Draws a panel as a grid of pies of equal size. */
#include <math.h>

#include "charts/types/outcomes/panel.h"
#include "charts/types/outcomes/plot-labels.h"

/* In multiples of the font size. */
#define MIN_DIAMETER 2.4
#define MIN_BIT_DIAMETER 0.4
#define MIN_LABELLED_DIAMETER 3.8  /* slices of smaller pies have no percentage labels */
#define MIN_MULTI_ROW_DIAMETER 4.6 /* one row of large pies is more readable than two rows of small ones */
#define PREFERRED_PITCH 5.8
#define DEFAULT_DIAMETER 7.0
#define MAX_DIAMETER 14.0
#define VERTICAL_GAP 0.15

#define DIAMETER_TO_PITCH_RATIO 0.86
#define BITS_PER_BYTE 8
#define MAX_DEFAULT_ROWS 6

typedef struct
{
  guint n_columns, n_rows;
  double diameter;
  double bracket_height, label_height;
} PieGrid;

static double
get_row_height (const PieGrid *grid, double em)
{
  return grid->bracket_height + grid->diameter + grid->label_height
         + (grid->bracket_height > 0 ? 2 : 5) * VERTICAL_GAP * em;
}

static PieGrid
make_grid (const WgPanel *panel, double em, WgRect area, guint n_columns, guint n_rows,
           gboolean shows_sample_sizes)
{
  PieGrid grid = { MAX (n_columns, 1), n_rows, 0, panel->has_brackets ? WG_BRACKET_HEIGHT * em : 0,
                   (WG_LABEL_HEIGHT + (shows_sample_sizes ? WG_SAMPLE_SIZE_HEIGHT : 0)) * em };
  double max_diameter = area.height > 0
                            ? fmin (area.height / n_rows - get_row_height (&grid, em), MAX_DIAMETER * em)
                            : DEFAULT_DIAMETER * em;

  grid.diameter = fmin (DIAMETER_TO_PITCH_RATIO * area.width / n_columns, max_diameter);
  return grid;
}

static guint
divide_rounding_up (guint count, guint divisor)
{
  return (count + divisor - 1) / divisor;
}

/* Returns the grid with the largest diameter that fits in @area and has a multiple of 8 bits per row. */
static PieGrid
compute_bit_grid (const WgPanel *panel, const WgScene *scene, WgRect area)
{
  double em = scene->theme.font_size;
  double sample_size_width =
      fmax (wg_panel_measure_sample_sizes (panel, scene), MIN_DIAMETER * em / DIAMETER_TO_PITCH_RATIO);
  guint count = MIN (wg_panel_count_items (panel), 16 * BITS_PER_BYTE);
  PieGrid best = { .diameter = -INFINITY }, labelled;

  for (guint max_columns = area.height > 0 || area.width / (2 * BITS_PER_BYTE) < sample_size_width
                               ? BITS_PER_BYTE
                               : 2 * BITS_PER_BYTE;
       best.n_columns == 0 || (max_columns < 2 * count && area.height > 0); max_columns *= 2)
    {
      PieGrid grid = make_grid (panel, em, area, MIN (max_columns, count),
                                divide_rounding_up (count, max_columns), FALSE);

      if (grid.diameter > best.diameter)
        best = grid;
    }
  labelled = make_grid (panel, em, area, best.n_columns, best.n_rows, TRUE);
  best.diameter = fmax (best.diameter, MIN_BIT_DIAMETER * em);
  return labelled.diameter >= MIN_DIAMETER * em && area.width / best.n_columns >= sample_size_width ? labelled
                                                                                                    : best;
}

/* Maximizes the number of readable pies first, then their diameter. */
static PieGrid
compute_grid (const WgPanel *panel, const WgScene *scene, WgRect area)
{
  double em = scene->theme.font_size;
  double pitch = fmax (wg_panel_measure_labels (panel, scene), wg_panel_measure_sample_sizes (panel, scene));
  guint count = wg_panel_count_items (panel);
  double max_diameter = make_grid (panel, em, area, 1, 1, TRUE).diameter;
  /* Use the compact pitch only if all pies then fit with their percentage labels, or if the height is too
   * small for those labels. */
  gboolean is_compact =
      (area.height > 0
       && count * fmax (pitch, MIN_MULTI_ROW_DIAMETER * em / DIAMETER_TO_PITCH_RATIO) <= area.width)
      || max_diameter < MIN_LABELLED_DIAMETER * em;
  guint max_columns = MAX (area.width / (is_compact ? pitch : fmax (pitch, PREFERRED_PITCH * em)), 3);
  PieGrid best = make_grid (panel, em, area, MIN (count, max_columns), 1, TRUE);

  if (best.diameter < MIN_DIAMETER * em)
    {
      best = make_grid (panel, em, area, best.n_columns, 1, FALSE);
      best.diameter = fmax (best.diameter, em);
      return best;
    }
  for (guint n_rows = 2; n_rows <= (area.height > 0 ? count : MAX_DEFAULT_ROWS); n_rows++)
    {
      PieGrid grid =
          make_grid (panel, em, area, MIN (divide_rounding_up (count, n_rows), max_columns), n_rows, TRUE);
      gboolean fits_all_items = best.n_columns * best.n_rows >= count;

      if (grid.diameter < MIN_MULTI_ROW_DIAMETER * em || (fits_all_items && area.height == 0))
        break;
      if (!fits_all_items || grid.diameter > best.diameter)
        best = grid;
    }
  return best;
}

/* Draws a line in the background colour between slices, except next to a slice narrow enough to be hidden by
 * it. */
static void
draw_slice_separators (WgScene *scene, const WgWedge *slices)
{
  double width = fmin (slices->radius / 36, 1.5), min_fraction = width / (2 * slices->radius);
  double previous_fraction = 0;

  /* The first pass only finds the non-empty slice that precedes the first one. */
  for (guint i = 0; i < 2 * WG_N_RATED_SEVERITIES; i++)
    {
      const WgWedge *slice = &slices[i % WG_N_RATED_SEVERITIES];
      WgPoint separator[] = { slice->center, wg_wedge_get_point (slice, slice->from, 1) };
      double fraction = slice->to - slice->from;

      if (i >= WG_N_RATED_SEVERITIES && fmin (fraction, previous_fraction) >= min_fraction && fraction < 1)
        wg_scene_add_line (scene, separator, 2, width, scene->theme.background, WG_DASH_SOLID);
      previous_fraction = fraction > 0 ? fraction : previous_fraction;
    }
}

static void
draw_slice_label (WgScene *scene, const WgWedge *slice, WgFill fill)
{
  double fraction = slice->to - slice->from;
  double chord = 2 * 0.6 * slice->radius * sin (G_PI * fmin (fraction, 0.5));

  if (fraction > 0 && 2 * slice->radius >= MIN_LABELLED_DIAMETER * scene->theme.font_size)
    wg_draw_percentage (scene, fraction,
                        wg_wedge_get_point (slice, (slice->from + slice->to) / 2, fraction < 1 ? 0.58 : 0),
                        fraction < 1 ? fmin (chord, 0.95 * slice->radius) : 2 * slice->radius, fill);
}

static void
draw_pie (WgScene *scene, const WgPanelItem *item, WgPoint center, double radius)
{
  WgWedge slices[WG_N_RATED_SEVERITIES];

  if (wg_outcomes_count (&item->outcomes, WG_RATED_SEVERITIES) == 0)
    {
      wg_scene_add_wedge (scene, (WgWedge){ center, radius, 0, 1 }, WG_FILL (scene->theme.grid));
      wg_scene_add_wedge (scene, (WgWedge){ center, radius - 1, 0, 1 }, WG_FILL (scene->theme.background));
      return;
    }
  for (guint severity = 0; severity < WG_N_RATED_SEVERITIES; severity++)
    {
      WgRegion region = wg_panel_item_get_region (item, severity, (WgRect){ 0 });

      region.wedge = slices[severity] =
          (WgWedge){ center, radius, wg_outcomes_get_rate (&item->outcomes, WG_SEVERITY_BIT (severity) - 1),
                     wg_outcomes_get_rate (&item->outcomes, WG_SEVERITY_BIT (severity + 1) - 1) };
      wg_scene_add_wedge (scene, region.wedge,
                          wg_panel_item_get_fill (item, &item->outcomes, scene, severity));
      if (region.wedge.to > region.wedge.from)
        wg_scene_add_region (scene, region);
    }
  draw_slice_separators (scene, slices);
  for (guint severity = 0; severity < WG_N_RATED_SEVERITIES; severity++)
    draw_slice_label (scene, &slices[severity],
                      wg_panel_item_get_fill (item, &item->outcomes, scene, severity));
}

double
wg_panel_draw_pies (const WgPanel *panel, WgScene *scene, WgRect area)
{
  PieGrid grid = (panel->has_brackets ? compute_bit_grid : compute_grid) (panel, scene, area);
  g_autoptr (GArray) items = wg_panel_list_items (panel, grid.n_columns * grid.n_rows);
  double em = scene->theme.font_size;
  double row_height = get_row_height (&grid, em);
  double height = area.height > 0 ? area.height : grid.n_rows * (row_height + 0.8 * em);
  double extra_height = fmax (height / grid.n_rows - row_height, 0);
  double pitch = fmin (area.width / grid.n_columns,
                       fmax (1.6 * grid.diameter, wg_panel_measure_labels (panel, scene) + 3 * em));
  double left = area.x + (area.width - pitch * grid.n_columns) / 2;

  scene->n_omitted_items = wg_panel_count_items (panel) - items->len;
  for (guint i = 0; i < items->len; i++)
    {
      const WgPanelItem *item = wg_panel_items_get_at (items, i);
      guint row = i / grid.n_columns, n_items_in_row = MIN (items->len - i, grid.n_columns);
      double x = left + i % grid.n_columns * pitch,
             y = area.y + extra_height / 2 + row * (row_height + extra_height) + VERTICAL_GAP * em;
      WgRect label = { x, y + grid.bracket_height + grid.diameter + VERTICAL_GAP * em, pitch,
                       grid.label_height };

      if (panel->has_brackets && i % grid.n_columns == 0)
        wg_panel_draw_brackets (panel, scene, item, n_items_in_row, (WgRect){ x, y, n_items_in_row * pitch });
      y += grid.bracket_height;
      wg_scene_add_region (scene,
                           wg_panel_item_get_region (item, WG_PANEL_ALL_SEGMENTS,
                                                     (WgRect){ x, y, pitch, label.y + label.height - y }));
      draw_pie (scene, item, (WgPoint){ x + pitch / 2, y + grid.diameter / 2 }, grid.diameter / 2);
      wg_panel_draw_label (panel, scene, item, label);
    }
  return height;
}
