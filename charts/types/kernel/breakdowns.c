/* The stall reasons and the instruction mix of a kernel. */
#include <glib/gi18n.h>

#include "charts/types/kernel/bar-list.h"
#include "charts/types/kernel/types.h"
#include "model/analysis/kernel/breakdown.h"

#define DEFAULT_ROW_COUNT 9

/* Takes ownership of @parts. */
static void
add_rows (WgBarList *self, GArray *parts, guint color)
{
  gboolean shows_all = wg_chart_add_flag_option (&self->base.chart, "all", _ ("Show All Rows"),
                                                 WG_OPTION_LOCATION_MENU, FALSE);
  guint count = shows_all || parts->len <= DEFAULT_ROW_COUNT ? parts->len : DEFAULT_ROW_COUNT - 1;
  double remainder = 0, maximum;

  self->has_optional_details = TRUE;
  for (guint i = count; i < parts->len; i++)
    remainder += wg_breakdown_get_part (parts, i)->percentage;
  maximum = count > 0 ? fmax (wg_breakdown_get_part (parts, 0)->percentage, remainder) : 0;
  for (guint i = 0; i < count; i++)
    {
      const WgBreakdownPart *part = wg_breakdown_get_part (parts, i);

      wg_bar_list_add_row (
          self, (WgBarListRow){ part->name, part->label, part->category, part->explanation,
                                wg_kernel_chart_find_line_metric (&self->base, WG_NAMES (part->line_metric)),
                                part->percentage, "%", maximum, color, i == 0 });
    }
  if (count < parts->len)
    wg_bar_list_add_row (self,
                         (WgBarListRow){ "other", _ ("Other"), .value = remainder, "%", maximum, color });
  g_array_unref (parts);
}

static void
query_stall_reasons (WgChart *chart)
{
  WgBarList *self = (WgBarList *) chart;

  if (wg_bar_list_run_queries (self, _ ("What the warps of %s wait for"),
                               _ ("The stall reasons of this kernel were not measured")))
    add_rows (self, wg_kernel_profile_list_stall_reasons (self->base.profile, chart->study, self->base.scope),
              WG_WARP_COLOR);
}

static void
query_instructions (WgChart *chart)
{
  WgBarList *self = (WgBarList *) chart;

  if (wg_bar_list_run_queries (self, _ ("Instruction mix of %s"),
                               _ ("The instructions of this kernel were not counted")))
    add_rows (self, wg_kernel_profile_list_instructions (self->base.profile, chart->study, self->base.scope),
              WG_COMPUTE_COLOR);
}

static gboolean
has_instruction_mix (const WgStudy *study)
{
  return wg_kernel_chart_is_available (study) && wg_study_has_instruction_mix (study);
}

const WgChartType wg_stalls_chart = {
  .name = "stalls",
  .heading = N_ ("Warps wait for"),
  .page_area = "kernel-warps",
  .is_available = wg_study_has_stall_reasons,
  .run_queries = query_stall_reasons,
  WG_BAR_LIST_MEMBERS,
};

const WgChartType wg_instructions_chart = {
  .name = "instructions",
  .heading = N_ ("Instruction mix"),
  .page_area = "kernel-warps",
  .is_available = has_instruction_mix,
  .run_queries = query_instructions,
  WG_BAR_LIST_MEMBERS,
};
