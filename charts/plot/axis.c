#include "charts/plot/axis.h"

#include <math.h>

#include "charts/plot/category-labels.h"
#include "charts/plot/subcategory-labels.h"
#include "model/base/number-format.h"

#define LABEL_SCALE 0.88
/* In em. */
#define LABEL_GAP 0.45
#define LABEL_HEIGHT 0.95
#define TITLE_HEIGHT 1.4
/* Tolerance for rounding errors in a value that lies on a tick. */
#define TICK_EPSILON 1e-9
/* Ticks have a fixed number of decimals if their step is in this range. */
#define MIN_FIXED_STEP 1e-6
#define MAX_FIXED_STEP 2e4

static double
compute_tick_step (double min_step)
{
  double power = pow (10, floor (log10 (min_step)));

  return power * (min_step <= power ? 1 : min_step <= 2 * power ? 2 : min_step <= 5 * power ? 5 : 10);
}

/* Replaces too few ticks of a log scale by 1, 2 and 5 times the powers of ten, or by linear steps. */
static void
subdivide_log_ticks (WgAxis *axis, double max_intervals)
{
  const WgScale *scale = &axis->scale;
  double n_decades = log10 (scale->high / scale->low);
  double step = compute_tick_step ((scale->high - scale->low) / max_intervals);

  if (axis->n_ticks > 2 || n_decades > 3 || (axis->n_ticks == 2 && 3 * n_decades > max_intervals + 1))
    return;
  axis->n_ticks = 0;
  for (double tick = n_decades < 1 ? ceil (scale->low / step) * step : compute_tick_step (scale->low);
       tick <= scale->high * (1 + TICK_EPSILON) && axis->n_ticks < WG_MAX_TICKS;
       tick = n_decades < 1 ? tick + step : compute_tick_step (1.5 * tick))
    axis->ticks[axis->n_ticks++] = tick;
}

void
wg_axis_compute_ticks (WgAxis *axis, double min_spacing)
{
  WgScale *scale = &axis->scale;
  gboolean is_log = scale->type == WG_SCALE_LOG;
  double max_intervals = CLAMP (floor (fabs (scale->to - scale->from) / min_spacing), 1, WG_MAX_TICKS - 3);
  /* On a log scale, these are exponents. */
  double low = is_log ? log10 (scale->low) : scale->low, high = is_log ? log10 (scale->high) : scale->high;
  double step, first_tick, prefix_factor;

  if (scale->type == WG_SCALE_BAND)
    return;
  if (!isfinite (high - low))
    low = high = 0;
  if (high <= low)
    high = low + MAX (1, fabs (low));
  prefix_factor =
      wg_get_binary_prefix_factor ((high - low) / max_intervals, axis->unit != NULL ? axis->unit : "");
  step = is_log ? ceil ((high - low) / max_intervals)
                : prefix_factor
                      * compute_tick_step (fmax ((high - low) / max_intervals, axis->min_tick_step)
                                           / prefix_factor);
  if (!axis->has_exact_range && !axis->has_explicit_ticks)
    {
      low = floor (low / step + TICK_EPSILON) * step;
      high = MAX (ceil (high / step - TICK_EPSILON) * step, low + step);
    }
  scale->low = is_log ? pow (10, low) : low;
  scale->high = is_log ? pow (10, high) : high;
  if (axis->has_explicit_ticks)
    return;

  first_tick = ceil (low / step - TICK_EPSILON);
  for (axis->n_ticks = 0;
       axis->n_ticks < WG_MAX_TICKS && first_tick + axis->n_ticks <= high / step + TICK_EPSILON;
       axis->n_ticks++)
    {
      double tick = (first_tick + axis->n_ticks) * step;

      axis->ticks[axis->n_ticks] = is_log ? pow (10, tick) : tick;
    }
  if (is_log && axis->has_line)
    subdivide_log_ticks (axis, max_intervals);
}

/* Formats @value as a power of ten, such as "10⁻⁶". */
static char *
format_power (double value)
{
  static const char *const superscripts[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };
  g_autofree char *exponent = g_strdup_printf ("%ld", lround (log10 (value)));
  GString *text = g_string_new ("10");

  for (const char *c = exponent; *c != '\0'; c++)
    g_string_append (text, *c == '-' ? "⁻" : superscripts[*c - '0']);
  return g_string_free (text, FALSE);
}

char *
wg_axis_format_tick (const WgAxis *axis, guint index)
{
  const WgScale *scale = &axis->scale;
  const char *unit = axis->unit != NULL && axis->unit_factor == 0 ? axis->unit : "";
  double value = axis->ticks[index] / (axis->unit_factor > 0 ? axis->unit_factor : 1);

  if (axis->tick_labels != NULL)
    return g_strdup (axis->tick_labels[index]);
  if (axis->unit_factor > 0 && axis->n_ticks > 1)
    {
      double step = (axis->ticks[1] - axis->ticks[0]) / axis->unit_factor;

      if (step >= MIN_FIXED_STEP && step <= MAX_FIXED_STEP)
        return wg_format_fixed (value, (int) fmax (ceil (-log10 (step) - 1e-6), 0));
    }
  /* The compact format has only three significant digits. */
  if (axis->has_explicit_ticks
      || (scale->type == WG_SCALE_LINEAR && axis->n_ticks > 1
          && MAX (fabs (scale->low), fabs (scale->high)) > 100 * (axis->ticks[1] - axis->ticks[0])))
    return wg_format_full (value, unit);
  /* Outside this range, the compact format would mix SI prefixes with exponents. */
  if (scale->type == WG_SCALE_LOG && unit[0] == '\0' && (scale->low < 1e-4 || scale->high >= 1e18))
    return format_power (value);
  return wg_format_compact (value, unit);
}

WgTextStyle
wg_axis_get_label_style (const WgScene *scene, WgAlign align)
{
  return wg_scene_get_text_style (scene, WG_FACE_REGULAR, LABEL_SCALE, scene->theme.dim_text, align);
}

static WgSubcategoryLabels
lay_out_subcategories (const WgAxis *axis, const WgScene *scene)
{
  return wg_subcategory_labels_lay_out (&axis->scale, axis->subcategories, axis->n_subcategories,
                                        wg_axis_get_label_style (scene, WG_ALIGN_START).font);
}

/* Returns the part of the margin that tick and category labels cannot use. */
static double
get_reserved_margin (const WgAxis *axis, const WgScene *scene)
{
  return (LABEL_GAP + (axis->title != NULL ? TITLE_HEIGHT : 0)) * scene->theme.font_size
         + lay_out_subcategories (axis, scene).depth;
}

gboolean
wg_axis_has_complete_labels (const WgAxis *axis, const WgScene *scene, double margin)
{
  return axis->categories == NULL
         || (wg_category_labels_lay_out (&axis->scale, axis->categories,
                                         wg_axis_get_label_style (scene, WG_ALIGN_START).font,
                                         margin - get_reserved_margin (axis, scene))
                 .is_complete
             && lay_out_subcategories (axis, scene).is_complete);
}

guint
wg_axis_count_omitted_labels (const WgAxis *axis, const WgScene *scene, gboolean includes_categories)
{
  WgFont font = wg_axis_get_label_style (scene, WG_ALIGN_START).font;
  guint n_categories = axis->categories != NULL ? (guint) axis->scale.high : 0;
  guint stride = includes_categories && n_categories > 0
                     ? wg_category_labels_lay_out (&axis->scale, axis->categories, font, 0).stride
                     : 1;

  return n_categories - (n_categories + stride - 1) / stride
         + (lay_out_subcategories (axis, scene).depth == 0 ? n_categories * axis->n_subcategories : 0);
}

double
wg_axis_measure_margin (const WgAxis *axis, const WgScene *scene, double max_margin)
{
  WgFont font = wg_axis_get_label_style (scene, WG_ALIGN_START).font;
  double reserved_margin = get_reserved_margin (axis, scene), max_width = 0;

  if (axis->categories != NULL)
    {
      WgCategoryLabels labels =
          wg_category_labels_lay_out (&axis->scale, axis->categories, font, max_margin - reserved_margin);

      /* In print, a short reference replaces each label that does not fit. */
      return reserved_margin
             + (scene->has_physical_size && !labels.is_complete && axis->scale.orientation == WG_VERTICAL
                    ? wg_category_labels_measure_complete (&labels)
                    : labels.depth);
    }
  if (axis->scale.orientation == WG_HORIZONTAL)
    return reserved_margin + LABEL_HEIGHT * scene->theme.font_size;
  for (guint i = 0; i < axis->n_ticks; i++)
    {
      g_autofree char *label = wg_axis_format_tick (axis, i);

      max_width = fmax (max_width, wg_text_measure (font, label));
    }
  return reserved_margin + max_width;
}

/* Returns the position nearest to @center at which an object of @size lies within @limits. */
static double
clamp_center (double center, double size, WgBand limits)
{
  return MIN (MAX (center, limits.start + size / 2), limits.start + limits.size - size / 2);
}

/* Returns the smallest step between labeled explicit ticks for which no two labels overlap. */
static guint
compute_tick_stride (const WgAxis *axis, WgFont font)
{
  double positions[WG_MAX_TICKS], sizes[WG_MAX_TICKS];
  guint stride = 1;

  for (guint i = 0; i < axis->n_ticks; i++)
    {
      g_autofree char *label = wg_axis_format_tick (axis, i);

      positions[i] = wg_scale_to_position (&axis->scale, axis->ticks[i]);
      sizes[i] = wg_text_measure (font, label) + font.size / 2;
    }
  for (guint i = 0; i + stride < axis->n_ticks;)
    if (fabs (positions[i + stride] - positions[i]) >= (sizes[i] + sizes[i + stride]) / 2 + 1)
      i += stride;
    else
      {
        stride++;
        i = 0;
      }
  return stride;
}

/* Omits a label that would overlap the previous one. */
static void
draw_ticks (const WgAxis *axis, WgScene *scene, WgRect area, WgBand limits)
{
  gboolean is_vertical = axis->scale.orientation == WG_VERTICAL;
  WgTextStyle style = wg_axis_get_label_style (scene, is_vertical ? WG_ALIGN_END : WG_ALIGN_CENTER);
  WgBand grid_extent = is_vertical ? (WgBand){ area.x, area.width } : (WgBand){ area.y, area.height };
  double em = scene->theme.font_size, previous_position = INFINITY, previous_size = 0;
  guint stride = axis->tick_labels != NULL && !is_vertical ? compute_tick_stride (axis, style.font) : 1;

  style.color = axis->has_line ? scene->theme.text : style.color;
  for (guint i = 0; i < axis->n_ticks; i++)
    {
      g_autofree char *label = wg_axis_format_tick (axis, i);
      double position = round (wg_scale_to_position (&axis->scale, axis->ticks[i]));
      double size = is_vertical ? style.font.size : wg_text_measure (style.font, label);

      if (!axis->hides_grid)
        wg_scene_add_rect (scene, wg_scale_make_rect (&axis->scale, grid_extent, position, position + 1), 0,
                           WG_FILL (scene->theme.grid));
      position = clamp_center (position, size, limits);
      if (i % stride != 0
          || fabs (position - previous_position)
                 < (size + previous_size + !is_vertical * style.font.size / (axis->has_line ? 2 : 1)) / 2)
        continue;
      if (is_vertical)
        wg_scene_add_text (scene, area.x - LABEL_GAP * em, position, label, &style);
      else
        wg_scene_add_text (scene, position, area.y + area.height + LABEL_GAP * em + style.font.size / 2,
                           label, &style);
      previous_position = position;
      previous_size = size;
    }
}

/* Centers the title on the axis as far as @limits allow. @cross_position is in the other direction. */
static void
draw_title (const WgAxis *axis, WgScene *scene, WgBand limits, double cross_position)
{
  gboolean is_vertical = axis->scale.orientation == WG_VERTICAL;
  WgTextStyle style = wg_axis_get_label_style (scene, WG_ALIGN_CENTER);
  double position = clamp_center ((axis->scale.from + axis->scale.to) / 2,
                                  fmin (wg_text_measure (style.font, axis->title), limits.size), limits);

  style.max_width = fmax (limits.size, 1);
  style.ellipsize_middle = TRUE;
  style.angle = is_vertical ? 90 : 0;
  style.color = axis->has_line ? scene->theme.text : style.color;
  wg_scene_add_text (scene, is_vertical ? cross_position : position, is_vertical ? position : cross_position,
                     axis->title, &style);
}

void
wg_axis_draw (const WgAxis *axis, WgScene *scene, WgRect area, WgRect bounds)
{
  gboolean is_vertical = axis->scale.orientation == WG_VERTICAL;
  WgBand limits = is_vertical ? (WgBand){ bounds.y, bounds.height } : (WgBand){ bounds.x, bounds.width };
  double em = scene->theme.font_size, bottom = area.y + area.height;
  double max_margin = is_vertical ? area.x - bounds.x : bounds.y + bounds.height - bottom;

  if (axis->categories != NULL)
    {
      WgTextStyle style = wg_axis_get_label_style (scene, WG_ALIGN_CENTER);
      WgCategoryLabels labels = wg_category_labels_lay_out (&axis->scale, axis->categories, style.font,
                                                            max_margin - get_reserved_margin (axis, scene));
      WgSubcategoryLabels sublabels = lay_out_subcategories (axis, scene);
      double edge = is_vertical ? area.x - LABEL_GAP * em : bottom + LABEL_GAP * em;

      wg_subcategory_labels_draw (&sublabels, scene, edge);
      wg_category_labels_draw (&labels, scene, scene->theme.text,
                               edge + (is_vertical ? -sublabels.depth : sublabels.depth), limits);
    }
  draw_ticks (axis, scene, area, limits);
  if (axis->title != NULL)
    draw_title (axis, scene, limits,
                is_vertical
                    ? bounds.x + 0.5 * em
                    : bottom + wg_axis_measure_margin (axis, scene, max_margin) - TITLE_HEIGHT * em / 2);
}
