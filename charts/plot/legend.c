#include "charts/plot/legend.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/plot/category-labels.h"

#define RAMP_STEPS 24
#define LABEL_SCALE 0.95
#define NOTE_SCALE 0.85
/* In em. */
#define LINE_HEIGHT 1.15
#define MAX_LABEL_WIDTH 22 /* unless the scene has a physical size */
#define OVERFLOW_WIDTH 5.5

static void
draw_swatch (WgScene *scene, const WgLegendEntry *entry, WgRect box)
{
  if (entry->marker != WG_MARKER_NONE)
    wg_scene_add_marker (scene, wg_rect_get_center (box), box.width / 3, entry->marker, entry->fill.color);
  else
    wg_scene_add_rect (scene, box, 0.2 * scene->theme.font_size, entry->fill);
}

double
wg_legend_draw (WgScene *scene, WgRect area, const WgLegendEntry *entries, guint n_entries, guint region_kind)
{
  WgTextStyle style =
      wg_scene_get_text_style (scene, WG_FACE_REGULAR, LABEL_SCALE, scene->theme.text, WG_ALIGN_START);
  double em = scene->theme.font_size;
  double row_height = round (1.6 * em), swatch_size = round (0.9 * em), indent = 1.35 * em;
  WgPoint position = { area.x, area.y };

  style.max_width = area.width - indent;
  style.ellipsize_middle = TRUE;
  for (guint i = 0; i < n_entries; i++)
    {
      double label_width = wg_text_measure (style.font, entries[i].label);
      double width = indent + MIN (label_width, style.max_width);
      g_auto (GStrv) lines = scene->has_physical_size && label_width > style.max_width
                                 ? wg_wrap_label (style.font, entries[i].label, style.max_width)
                                 : g_strdupv ((char *[]){ (char *) entries[i].label, NULL });

      if (position.x > area.x && position.x + width > area.x + area.width)
        position = (WgPoint){ area.x, position.y + row_height };
      draw_swatch (scene, &entries[i],
                   (WgRect){ round (position.x), round (position.y + (row_height - swatch_size) / 2),
                             swatch_size, swatch_size });
      wg_scene_add_region (scene,
                           (WgRegion){ region_kind,
                                       entries[i].region_index,
                                       { position.x - 0.2 * em, position.y, width + 0.4 * em, row_height } });
      for (guint j = 0; lines[j] != NULL; j++)
        {
          position.y += j > 0 ? round (LINE_HEIGHT * em) : 0;
          wg_scene_add_text (scene, position.x + indent, position.y + row_height / 2, lines[j], &style);
        }
      position.x += width + 1.1 * em;
    }
  return n_entries > 0 ? position.y + row_height - area.y : 0;
}

/* Returns the number of @entries that fit in @area. The first row always counts as fitting. */
static guint
count_fitting_entries (const WgScene *scene, WgRect area, const WgLegendEntry *entries, guint n_entries)
{
  g_autoptr (WgScene) scratch_scene = wg_scene_new (&scene->theme, scene->width, 0);

  wg_legend_draw (scratch_scene, area, entries, n_entries, 0);
  for (; area.height > 0 && n_entries > 0; n_entries--)
    {
      WgRect box = wg_scene_get_region (scratch_scene, n_entries - 1)->box;

      if (box.y == area.y || box.y + box.height <= area.y + area.height)
        break;
    }
  return n_entries;
}

double
wg_legend_draw_bounded (WgScene *scene, WgRect area, const WgLegendEntry *entries, guint n_entries,
                        guint region_kind)
{
  WgTextStyle style =
      wg_scene_get_text_style (scene, WG_FACE_REGULAR, LABEL_SCALE, scene->theme.dim_text, WG_ALIGN_END);
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);
  g_autofree WgLegendEntry *short_entries = g_memdup2 (entries, n_entries * sizeof *entries);
  double em = scene->theme.font_size, right = area.x + area.width, height;
  g_autofree char *overflow_label = NULL;
  guint n_visible;

  for (guint i = 0; i < n_entries; i++)
    {
      g_ptr_array_add (labels, wg_text_ellipsize (style.font, entries[i].label, MAX_LABEL_WIDTH * em, TRUE));
      if (!scene->has_physical_size)
        short_entries[i].label = labels->pdata[i];
    }
  if (count_fitting_entries (scene, area, short_entries, n_entries) == n_entries)
    return wg_legend_draw (scene, area, short_entries, n_entries, region_kind);

  area.width -= OVERFLOW_WIDTH * em;
  n_visible = count_fitting_entries (scene, area, short_entries, n_entries);
  height = wg_legend_draw (scene, area, short_entries, n_visible, region_kind);
  overflow_label =
      g_strdup_printf (ngettext ("%u more", "%u more", n_entries - n_visible), n_entries - n_visible);
  style.max_width = (OVERFLOW_WIDTH - 0.5) * em;
  wg_scene_add_text (scene, right, area.y + height - 0.8 * em, overflow_label, &style);
  return height;
}

WgRect
wg_legend_draw_title (WgScene *scene, WgRect area, const char *title)
{
  WgTextStyle style =
      wg_scene_get_text_style (scene, WG_FACE_REGULAR, LABEL_SCALE, scene->theme.dim_text, WG_ALIGN_START);
  double em = scene->theme.font_size, width;

  style.max_width = scene->width / (scene->has_physical_size ? 2 : 3);
  width = wg_scene_add_text (scene, area.x, area.y + 0.8 * em, title, &style) + em;
  return (WgRect){ area.x + width, area.y, area.width - width, area.height };
}

double
wg_legend_draw_note (WgScene *scene, WgRect area, const char *text)
{
  WgTextStyle style =
      wg_scene_get_text_style (scene, WG_FACE_REGULAR, NOTE_SCALE, scene->theme.dim_text, WG_ALIGN_START);

  style.max_width = area.width;
  return wg_scene_add_paragraph (scene, area.x, area.y, text, &style);
}

double
wg_legend_draw_ramp (WgScene *scene, WgRect area, const char *low_label, const char *high_label,
                     gboolean is_diverging)
{
  WgTextStyle style =
      wg_scene_get_text_style (scene, WG_FACE_REGULAR, NOTE_SCALE, scene->theme.dim_text, WG_ALIGN_START);
  double em = scene->theme.font_size;
  double center_y = area.y + area.height / 2;
  double step = round (0.25 * em);
  double x = round (area.x + wg_scene_add_text (scene, area.x, center_y, low_label, &style) + 0.4 * em);

  for (int i = 0; i < RAMP_STEPS; i++)
    {
      double fraction = i / (RAMP_STEPS - 1.0);

      /* The steps overlap, so that antialiasing leaves no gaps. */
      wg_scene_add_rect (scene,
                         (WgRect){ x + i * step, round (center_y - 0.35 * em),
                                   step * (i + 1 < RAMP_STEPS ? 2 : 1), round (0.7 * em) },
                         0,
                         WG_FILL (is_diverging
                                      ? wg_theme_get_diverging_color (&scene->theme, 2 * fraction - 1)
                                      : wg_theme_get_heat_color (&scene->theme, fraction)));
    }
  x += RAMP_STEPS * step + 0.4 * em;
  return x + wg_scene_add_text (scene, x, center_y, high_label, &style) - area.x;
}
