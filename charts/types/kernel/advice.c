/* The profiler's own advice about the longest launch of a kernel, by descending estimated speedup. */
#include <glib/gi18n.h>

#include "charts/types/kernel/kernel-chart.h"
#include "charts/types/kernel/types.h"
#include "model/analysis/kernel/diagnosis.h"
#include "model/analysis/kernel/library-kernels.h"
#include "model/base/number-format.h"

/* In em. */
#define LINE_HEIGHT 1.25
#define ENTRY_GAP 0.35
#define SPEEDUP_WIDTH 3.9

typedef struct
{
  WgKernelChart base;
  GPtrArray *entries; /* WgAdvice */
  gboolean shows_full_text;
} AdviceList;

#define get_entry(self, i) ((const WgAdvice *) g_ptr_array_index ((self)->entries, i))

/* An estimate for one unit is not comparable with an estimate for the launch, so it ranks below. */
static double
get_rank (const WgAdvice *advice)
{
  return isnan (advice->speedup)    ? -2
         : advice->is_speedup_local ? advice->speedup / 1000 - 1
                                    : advice->speedup;
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  double first = get_rank (*(WgAdvice **) a), second = get_rank (*(WgAdvice **) b);

  return (first < second) - (first > second);
}

/* The caches absorb most excess accesses, so fixing them leaves the DRAM traffic unchanged. NVIDIA's
 * estimates ignore that limit, whereas the findings apply it. */
static void
add_limit_footnote (AdviceList *self)
{
  const WgAdvice *advice = get_entry (self, 0);
  double utilization = self->base.profile->values[WG_KERNEL_DRAM];
  g_autofree char *busy_text = wg_format_fixed (utilization, 0),
                  *idle_text = wg_format_fixed (100 - utilization, 0);

  if (utilization >= WG_BOTTLENECK_THRESHOLD && !advice->is_speedup_local
      && advice->speedup > 100 - utilization + 1)
    wg_chart_add_footnote (&self->base.chart,
                           _ ("DRAM is at %1$s%%, so a gain over %2$s%% needs less traffic"), busy_text,
                           idle_text);
}

static void
run_queries (WgChart *chart)
{
  AdviceList *self = (AdviceList *) chart;
  const WgKernelProfile *profile;

  self->entries = g_ptr_array_new ();
  if (!wg_kernel_chart_run_queries (&self->base, WG_OPTION_LOCATION_HIDDEN,
                                    _ ("NVIDIA’s advice for %s, with its estimated speedup")))
    return;
  profile = self->base.profile;
  for (guint i = 0; profile->advice != NULL && i < profile->advice->len; i++)
    if (((WgAdvice *) profile->advice->pdata[i])->level != WG_ADVICE_INFORMATION)
      g_ptr_array_add (self->entries, profile->advice->pdata[i]);
  g_ptr_array_sort (self->entries, compare_entries);
  self->shows_full_text = wg_chart_add_flag_option (chart, "full-text", _ ("Full Text"),
                                                    WG_OPTION_LOCATION_HEADER, self->entries->len == 1);
  if (wg_kernel_is_from_library (profile->keys[WG_KERNEL_KEY_KERNEL]))
    chart->message = _ ("This kernel belongs to a library, so advice about its code does not apply");
  else if (self->entries->len == 0)
    chart->message = _ ("The profiler has no advice for this kernel");
  else
    add_limit_footnote (self);
}

static void
clear_results (WgChart *chart)
{
  g_clear_pointer (&((AdviceList *) chart)->entries, g_ptr_array_unref);
  wg_kernel_chart_clear_results (chart);
}

/* Without a title, converts the rule "HighPipeUtilization" to "High Pipe Utilization". */
static char *
format_title (const WgAdvice *advice)
{
  GString *title = g_string_new (advice->title);

  for (const char *c = advice->title[0] == '\0' ? advice->rule : ""; *c != '\0'; c++)
    {
      if (c > advice->rule && g_ascii_isupper (*c) && (g_ascii_islower (c[-1]) || g_ascii_islower (c[1])))
        g_string_append_c (title, ' ');
      g_string_append_c (title, *c);
    }
  return g_string_free (title, FALSE);
}

/* Returns the height of the entry. */
static double
draw_entry (const AdviceList *self, WgScene *scene, guint index, double top)
{
  const WgAdvice *advice = get_entry (self, index);
  double em = scene->theme.font_size, x = (WG_KERNEL_CHART_MARGIN + SPEEDUP_WIDTH) * em;
  double line_height = LINE_HEIGHT * em, height = line_height;
  WgTextStyle style = wg_scene_get_text_style (scene, WG_FACE_BOLD, 0.92, scene->theme.text, WG_ALIGN_END);
  g_autofree char *title = format_title (advice), *speedup = wg_format_quantity (advice->speedup, "%");
  g_autofree char *text = g_strdelimit (g_strdup (advice->text), "\n\r\t", ' ');

  if (advice->is_speedup_local || isnan (advice->speedup))
    style = wg_scene_get_text_style (scene, WG_FACE_REGULAR, 0.92, scene->theme.dim_text, WG_ALIGN_END);
  wg_scene_add_text (scene, x - 0.6 * em, top + line_height / 2, speedup, &style);
  if (advice->is_speedup_local)
    wg_scene_add_text (scene, x - 0.6 * em, top + 1.5 * line_height, _ ("of a unit"), &style);
  style = wg_scene_get_text_style (scene, WG_FACE_REGULAR, 0.92, scene->theme.text, WG_ALIGN_START);
  style.max_width = scene->width - x - WG_KERNEL_CHART_MARGIN * em;
  wg_scene_add_text (scene, x, top + line_height / 2, title, &style);
  style.color = scene->theme.dim_text;
  if (self->shows_full_text || scene->is_export)
    height += wg_scene_add_paragraph (scene, x, top + height, text, &style);
  else
    wg_scene_add_text (scene, x, top + 1.5 * line_height, text, &style);
  height = fmax (height, 2 * line_height) + ENTRY_GAP * em;
  wg_scene_add_region (scene, (WgRegion){ 0, index, { 0, top, scene->width, height } });
  return height;
}

static void
lay_out (WgChart *chart, WgScene *scene)
{
  const AdviceList *self = (AdviceList *) chart;
  g_autoptr (WgScene) scratch = wg_scene_new (&scene->theme, scene->width, 0);
  g_autofree double *tops = g_new0 (double, self->entries->len + 1);

  scratch->is_export = scene->is_export;
  for (guint i = 0; i < self->entries->len; i++)
    tops[i + 1] = tops[i] + draw_entry (self, scratch, i, 0);
  wg_chart_set_content_height (chart, scene, tops[self->entries->len]);
  for (guint i = 0; i < self->entries->len; i++)
    if (tops[i + 1] > chart->scroll_offset && tops[i] < chart->scroll_offset + scene->height)
      draw_entry (self, scene, i, tops[i] - chart->scroll_offset);
}

static const char *
find_line_metric (const AdviceList *self, const WgAdvice *advice)
{
  const char *specific_metric = strstr (advice->rule, "Shared") != NULL ? "L1 Wavefronts Shared Excessive"
                                : strstr (advice->rule, "Access") != NULL
                                    ? "L2 Theoretical Sectors Global Excessive"
                                : strstr (advice->rule, "Diverge") != NULL ? "Divergent Branches"
                                                                           : "";

  return wg_kernel_chart_find_line_metric (&self->base,
                                           WG_NAMES (specific_metric, "# Samples", "Sampling Data (All)"));
}

static char *
get_tooltip (WgChart *chart, const WgRegion *region)
{
  const AdviceList *self = (AdviceList *) chart;
  const WgAdvice *advice = get_entry (self, region->index);
  g_autofree char *title = format_title (advice), *speedup = wg_format_quantity (advice->speedup, "%");
  g_autofree char *heading =
      isnan (advice->speedup)
          ? g_strdup (title)
          : g_strdup_printf (advice->is_speedup_local ? _ ("%1$s · estimated speedup of one unit: %2$s")
                                                      : _ ("%1$s · estimated speedup: %2$s"),
                             title, speedup);

  return wg_format_kernel_tooltip (heading, advice->text, find_line_metric (self, advice));
}

static gboolean
handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  const AdviceList *self = (AdviceList *) chart;

  return gesture->kind == WG_GESTURE_CLICK
         && wg_kernel_chart_show_lines (
             &self->base, find_line_metric (self, get_entry (self, gesture->region->index)), response);
}

static WgDataTable *
get_data_table (WgChart *chart)
{
  const AdviceList *self = (AdviceList *) chart;
  WgDataTable *table = wg_data_table_new (
      WG_NAMES (WG_DIMENSION_RUN, WG_DIMENSION_KERNEL, "rule", "speedup_percent", "speedup_scope", "text"));

  for (guint i = 0; i < self->entries->len; i++)
    {
      const WgAdvice *advice = get_entry (self, i);

      wg_data_table_add_value (table, self->base.profile->keys[WG_KERNEL_KEY_RUN]);
      wg_data_table_add_value (table, self->base.profile->keys[WG_KERNEL_KEY_KERNEL]);
      wg_data_table_add_text (table, advice->rule);
      wg_data_table_add_number (table, advice->speedup);
      wg_data_table_add_text (table, isnan (advice->speedup)    ? NULL
                                     : advice->is_speedup_local ? "unit"
                                                                : "launch");
      wg_data_table_add_text (table, advice->text);
    }
  return table;
}

const WgChartType wg_advice_chart = {
  .name = "advice",
  .heading = N_ ("NVIDIA’s advice and speedup"),
  .page_area = "kernel-roofline",
  .instance_size = sizeof (AdviceList),
  .is_available = wg_study_has_advice,
  .run_queries = run_queries,
  .clear_results = clear_results,
  .lay_out = lay_out,
  .get_tooltip = get_tooltip,
  .handle_gesture = handle_gesture,
  .get_data_table = get_data_table,
  WG_KERNEL_CHART_MEMBERS,
};
