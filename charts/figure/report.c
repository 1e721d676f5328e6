#include "charts/figure/report.h"

#include <glib/gi18n.h>

#include "charts/scene/paint.h"
#include "model/analysis/findings.h"
#include "model/base/error.h"
#include "model/study/selection-source.h"

/* A4 at 96 dpi. */
#define PAGE_WIDTH (210 / 25.4 * 96)
#define PAGE_HEIGHT (297 / 25.4 * 96)
#define MARGIN 48.0
#define FONT_SIZE 11.0
#define MAX_LISTED_RUNS 12
#define BLOCK_WIDTH (PAGE_WIDTH - 2 * MARGIN)
#define BLOCK_HEIGHT (PAGE_HEIGHT - 2 * MARGIN)

typedef struct
{
  WgTheme theme;
  GPtrArray *pages;
  double used_height; /* of the last page */
} Report;

/* Starts a new page if @block does not fit: blocks are never split. */
static void
append_block (Report *report, const WgScene *block)
{
  if (report->pages->len == 0 || report->used_height + block->height > BLOCK_HEIGHT)
    {
      g_ptr_array_add (report->pages, wg_scene_new (&report->theme, PAGE_WIDTH, PAGE_HEIGHT));
      report->used_height = 0;
    }
  wg_scene_append (report->pages->pdata[report->pages->len - 1], block,
                   (WgPoint){ MARGIN, MARGIN + report->used_height });
  report->used_height += block->height;
}

static void
add_text (WgScene *block, const char *text, WgFace face, double scale, WgColor color)
{
  WgTextStyle style = wg_scene_get_text_style (block, face, scale, color, WG_ALIGN_START);

  style.max_width = block->width - 2 * FONT_SIZE;
  block->height += wg_scene_add_paragraph (block, FONT_SIZE, block->height, text, &style);
}

static char *
format_run_names (const WgChart *chart)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < chart->study->runs->len; i++)
    {
      if (i == MAX_LISTED_RUNS)
        {
          g_string_append (text, ", …");
          break;
        }
      wg_value_append (g_string_append (text, i > 0 ? ", " : ""), wg_study_get_run (chart->study, i)->name);
    }
  return g_string_free (text, FALSE);
}

static void
append_title (Report *report, const char *title, const WgChart *chart)
{
  g_autofree char *run_names = format_run_names (chart);
  g_autoptr (WgScene) block = wg_scene_new (&report->theme, BLOCK_WIDTH, 0);

  add_text (block, title, WG_FACE_BOLD, 2, report->theme.text);
  add_text (block, run_names, WG_FACE_REGULAR, 1, report->theme.dim_text);
  block->height += FONT_SIZE;
  append_block (report, block);
}

static void
append_finding (Report *report, const WgFinding *finding, guint number)
{
  g_autoptr (WgScene) block = wg_scene_new (&report->theme, BLOCK_WIDTH, 0);
  g_autofree char *heading = g_strdup_printf ("%u. %s", number, finding->title);
  g_autofree char *location_and_scope = g_strjoin (" · ", finding->location, finding->scope, NULL);

  if (number == 1)
    {
      add_text (block, _ ("Findings"), WG_FACE_BOLD, 1.2, report->theme.text);
      block->height += FONT_SIZE / 2;
    }
  add_text (block, heading, WG_FACE_BOLD, 1, report->theme.text);
  add_text (block, location_and_scope, WG_FACE_REGULAR, 0.92, report->theme.dim_text);
  add_text (block, finding->evidence, WG_FACE_REGULAR, 1, report->theme.text);
  if (finding->saving_text != NULL)
    add_text (block, finding->saving_text, WG_FACE_REGULAR, 1, report->theme.text);
  add_text (block, finding->recommendation, WG_FACE_REGULAR, 1, report->theme.text);
  block->height += 0.7 * FONT_SIZE;
  append_block (report, block);
}

/* Findings are filtered by the selected runs and by command-line filters, but not by chart selections. */
static void
append_findings (Report *report, const WgChart *chart)
{
  g_autoptr (WgSelection) where = wg_selection_copy_partition_filters (chart->selection);
  g_autoptr (GPtrArray) findings = wg_study_list_findings (chart->study, where);

  for (guint i = 0; i < findings->len; i++)
    append_finding (report, wg_findings_get_at (findings, i), i + 1);
}

static void
append_chart (Report *report, WgChart *chart)
{
  WgFigureStyle style = { .width = BLOCK_WIDTH, .font_size = FONT_SIZE };
  g_autoptr (WgScene) figure = wg_figure_lay_out (&chart, 1, &style);

  /* A chart that is taller than a page is compressed, into the current page if that is less than a quarter
   * full. */
  if (figure->height > BLOCK_HEIGHT)
    {
      style.height =
          (int) (report->used_height < BLOCK_HEIGHT / 4 ? BLOCK_HEIGHT - report->used_height : BLOCK_HEIGHT);
      wg_scene_free (figure);
      figure = wg_figure_lay_out (&chart, 1, &style);
    }
  append_block (report, figure);
}

static void
add_page_numbers (const GPtrArray *pages)
{
  for (guint i = 0; i < pages->len; i++)
    {
      WgScene *page = pages->pdata[i];
      WgTextStyle style =
          wg_scene_get_text_style (page, WG_FACE_REGULAR, 0.9, page->theme.dim_text, WG_ALIGN_CENTER);
      g_autofree char *number = g_strdup_printf (_ ("Page %1$u of %2$u"), i + 1, pages->len);

      wg_scene_add_text (page, PAGE_WIDTH / 2, PAGE_HEIGHT - 0.7 * MARGIN, number, &style);
    }
}

GPtrArray *
wg_report_lay_out (WgChart *const *charts, guint n_charts, const char *title)
{
  Report report = { wg_theme_get_light (), g_ptr_array_new_with_free_func ((GDestroyNotify) wg_scene_free) };

  report.theme.font_size = FONT_SIZE;
  append_title (&report, title, charts[0]);
  append_findings (&report, charts[0]);
  for (guint i = 0; i < n_charts; i++)
    if (!charts[i]->type->is_excluded_from_reports)
      append_chart (&report, charts[i]);
  add_page_numbers (report.pages);
  return report.pages;
}

GBytes *
wg_report_render (const WgFigureSpec *spec, WgStudy *study, GError **error)
{
  g_autoptr (GPtrArray) charts = wg_figure_spec_create_charts (spec, study);
  g_autoptr (GPtrArray) pages = NULL;

  if (charts->len == 0)
    {
      wg_set_error (error, WG_ERROR_NO_RESULTS, _ ("The inputs contain no data for any chart"));
      return NULL;
    }
  pages = wg_report_lay_out ((WgChart *const *) charts->pdata, charts->len, spec->style.title);
  return wg_scenes_to_pdf ((WgScene *const *) pages->pdata, pages->len, spec->style.title,
                           WG_SOFTWARE_NAME " report", error);
}
