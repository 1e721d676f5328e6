/* Checks that a figure with a physical size is complete, and finds a size at which it is. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/figure/figure.h"
#include "charts/figure/text-check.h"
#include "model/base/error.h"

#define WIDTH_GROWTH_FACTOR 1.25
#define MAX_WIDTH_GROWTH_STEPS 7
#define N_HEIGHT_BISECTIONS 5

static gboolean
check_contents (const WgScene *figure, const WgFigureStyle *style, GError **error)
{
  double height = wg_figure_style_get_height (style);

  if (height > 0 && figure->height * figure->pixels_per_unit > height + 0.01)
    return wg_set_error (error, WG_ERROR_LIMIT,
                         _ ("the title and the footnotes leave no space for the chart"));
  if (figure->n_omitted_items > 0)
    return wg_set_error (error, WG_ERROR_LIMIT,
                         ngettext ("%u row or group is omitted or merged",
                                   "%u rows or groups are omitted or merged", figure->n_omitted_items),
                         figure->n_omitted_items);
  if (figure->is_plot_too_small)
    return wg_set_error (error, WG_ERROR_LIMIT, _ ("the labels leave too little space for the data"));
  return wg_scene_check_text (figure, error);
}

static char *
format_size (const WgScene *figure, const WgFigureStyle *style)
{
  return wg_figure_style_format_size (style, wg_figure_style_get_width (style),
                                      style->height > 0 ? wg_figure_style_get_height (style)
                                                        : figure->height * figure->pixels_per_unit);
}

gboolean
wg_figure_check_fit (const WgScene *figure, const WgFigureStyle *style, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autofree char *size = NULL;

  if (!figure->has_physical_size || check_contents (figure, style, &cause))
    return TRUE;
  size = format_size (figure, style);
  return wg_set_error (error, WG_ERROR_LIMIT, _ ("The figure does not fit in %1$s: %2$s"), size,
                       cause->message);
}

/* Rounds up to a tenth of an inch or a centimeter, or to a whole number of a smaller unit. */
static double
round_length_up (double length, WgLengthUnit unit)
{
  double n_steps = unit == WG_LENGTH_UNIT_INCH || unit == WG_LENGTH_UNIT_CENTIMETER ? 10 : 1;

  return ceil (length * n_steps - 1e-6) / n_steps;
}

/* Returns the height of the figure in the unit of its width, or 0 if @charts do not fit in @style. */
static double
measure_fitting_height (const GPtrArray *charts, const WgFigureStyle *style)
{
  g_autoptr (WgScene) figure = wg_figure_lay_out ((WgChart *const *) charts->pdata, charts->len, style);

  return check_contents (figure, style, NULL)
             ? figure->height * figure->pixels_per_unit * style->width / wg_figure_style_get_width (style)
             : 0;
}

/* Sets the height of @style to about the smallest one at which @charts fit. Leaves it 0 if they fit only
 * without a height. */
static void
minimize_height (const GPtrArray *charts, WgFigureStyle *style, double natural_height)
{
  WgFigureStyle trial = *style;
  double low = 0;

  trial.height_unit = style->height_unit = style->width_unit;
  trial.height = round_length_up (natural_height, trial.height_unit);
  for (guint i = 0; i <= N_HEIGHT_BISECTIONS && trial.height != style->height; i++)
    {
      if (measure_fitting_height (charts, &trial) > 0)
        style->height = trial.height;
      else
        low = trial.height;
      if (style->height == 0)
        return;
      trial.height = round_length_up ((low + style->height) / 2, trial.height_unit);
    }
}

static char *
format_size_advice (const GPtrArray *charts, const WgFigureStyle *style)
{
  WgFigureStyle trial = *style;

  trial.height = 0;
  for (guint i = 0; i <= MAX_WIDTH_GROWTH_STEPS && wg_figure_style_get_width (&trial) < WG_MAX_FIGURE_SIDE;
       i++)
    {
      double height = measure_fitting_height (charts, &trial);

      if (height > 0)
        {
          double pixels_per_unit = wg_figure_style_get_width (&trial) / trial.width;
          g_autofree char *size = NULL;

          if (style->height > 0)
            minimize_height (charts, &trial, height);
          size = wg_figure_style_format_size (&trial, trial.width * pixels_per_unit,
                                              (trial.height > 0 ? trial.height : height) * pixels_per_unit);
          return g_strdup_printf (trial.height > 0 ? _ ("It needs %s, or a smaller font")
                                                   : _ ("It needs %s: set that width, and no height"),
                                  size);
        }
      trial.width = round_length_up (trial.width * WIDTH_GROWTH_FACTOR, trial.width_unit);
    }
  return g_strdup (_ ("Filter the data, or use a smaller font"));
}

void
wg_figure_append_required_size (WgChart *const *charts, guint n_charts, const WgFigureStyle *style,
                                GError *error)
{
  /* A layout changes the scroll range and the hit geometry of a chart. */
  g_autoptr (GPtrArray) copies = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_chart_free);
  g_autofree char *cause = error->message, *advice = NULL;

  for (guint i = 0; i < n_charts; i++)
    g_ptr_array_add (copies, wg_chart_copy (charts[i]));
  advice = format_size_advice (copies, style);
  error->message = g_strconcat (cause, ". ", advice, NULL);
}
