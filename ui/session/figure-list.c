#include "ui/session/figure-list.h"

#include "charts/figure/figure-file.h"

#define COLUMN_WIDTH_INCHES 3.3

WgFigureSpec *
wg_state_create_figure (WgState *state, const char *stem, WgChartSpec *chart)
{
  WgFigureSpec *spec =
      wg_figure_spec_new (wg_figure_settings_make_unique_name (wg_state_get_figures (state), stem));

  g_ptr_array_add (spec->charts, chart);
  spec->style = (WgFigureStyle){ .width = COLUMN_WIDTH_INCHES, .width_unit = WG_LENGTH_UNIT_INCH };
  spec->output_path = g_strconcat (spec->name, ".pdf", NULL);
  return spec;
}

void
wg_state_replace_figure (WgState *state, const char *name, const WgFigureSpec *spec, const char *merge_key)
{
  const WgSettings *old_figures = wg_state_get_figures (state);
  g_autoptr (GPtrArray) names = wg_figure_settings_list_names (old_figures);
  g_autoptr (WgSettings) figures = wg_settings_new ();

  if (!g_ptr_array_find (names, name, NULL))
    g_ptr_array_add (names, (gpointer) name);
  for (guint i = 0; i < names->len; i++)
    if (names->pdata[i] != name)
      wg_figure_settings_copy_figure (figures, old_figures, names->pdata[i]);
    else if (spec != NULL)
      wg_figure_spec_write (spec, figures);
  wg_state_set_figures (state, figures, merge_key);
}
