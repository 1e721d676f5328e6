/* Fault outcomes grouped by flipped bit or by bit field. */
#include <glib/gi18n.h>

#include "charts/types/outcomes/outcomes.h"
#include "charts/types/outcomes/panel.h"
#include "charts/types/outcomes/registers.h"
#include "model/gpu/data-type.h"
#include "model/study/selection-source.h"

#define BIT_DIMENSION_INDEX 2

static const char *const group_by[] = { WG_DIMENSION_REGISTER_TYPE, WG_DIMENSION_FIELD, WG_DIMENSION_BIT,
                                        NULL };

static gboolean
is_available (const WgStudy *study)
{
  return wg_campaigns_has_dimension (study, WG_DIMENSION_BIT);
}

static gboolean
add_group_by_option (WgChart *chart)
{
  WgChartOption *option =
      wg_chart_add_option (chart, "by", _ ("Group By"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_HEADER);

  wg_chart_option_add_dimension (option, WG_DIMENSION_BIT);
  wg_chart_option_add_dimension (option, WG_DIMENSION_FIELD);
  return g_str_equal (wg_chart_resolve_option (chart, option, NULL), WG_DIMENSION_FIELD);
}

static void
fill_groups (WgPanel *panel, const WgTuples *bits, const WgResult *result, gboolean is_baseline)
{
  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      const WgValue *values = wg_result_get_group (result, row);
      guint index = wg_tuples_find (bits, &values[BIT_DIMENSION_INDEX]);
      WgPanelGroup *group = index != WG_NOT_FOUND ? wg_panel_get_group (panel, index) : NULL;

      if (group != NULL && group->values[0] == values[0])
        *(is_baseline ? &group->baseline : &group->outcomes) = wg_result_get_outcomes (result, row);
    }
}

static void
merge_groups_by_field (WgPanel *panel)
{
  GArray *fields = g_array_new (FALSE, FALSE, sizeof (WgPanelGroup));

  for (guint i = 0; i < panel->groups->len;)
    {
      WgPanelItem bracket = wg_panel_get_item (panel, WG_PANEL_ITEM_BRACKET, i);
      const WgValue *values = wg_panel_get_group (panel, i)->values;
      WgPanelGroup field = { { values[0], values[WG_FIELD_DIMENSION_INDEX] },
                             bracket.outcomes,
                             bracket.baseline };

      if (values[WG_FIELD_DIMENSION_INDEX] != WG_VALUE_MISSING)
        g_array_append_val (fields, field);
      i = bracket.last + 1;
    }
  g_array_unref (panel->groups);
  panel->groups = fields;
}

static void
run_queries (WgChart *chart)
{
  WgPanel *panel = (WgPanel *) chart;
  gboolean by_field = add_group_by_option (chart);
  g_autoptr (WgResult) baseline = NULL;
  g_autoptr (WgResult) result = wg_panel_count_outcomes (panel, group_by, &baseline);
  g_autoptr (WgTuples) bits = NULL;
  g_autoptr (GArray) types = wg_registers_add_type_option (chart, result, NULL);
  WgValue type;

  if (types->len == 0)
    return;
  type = g_array_index (types, WgValue, 0);
  chart->title = wg_registers_format_title (
      by_field ? _ ("Fault outcomes by bit field") : _ ("Fault outcomes by bit"), type);
  memcpy (panel->dimensions, group_by, sizeof group_by);
  panel->dimensions[BIT_DIMENSION_INDEX + 1] = WG_DIMENSION_SEVERITY;
  panel->group_dimension_index = by_field ? WG_FIELD_DIMENSION_INDEX : BIT_DIMENSION_INDEX;
  panel->has_brackets = panel->is_numeric = !by_field;

  bits = wg_registers_list_bits (result, types);
  for (guint i = 0; i < bits->length; i++)
    {
      WgValue bit = *wg_tuples_get (bits, i);

      g_array_append_vals (panel->groups, &(WgPanelGroup){ { type, wg_bit_get_field (bit, type), bit } }, 1);
    }
  fill_groups (panel, bits, result, FALSE);
  if (baseline != NULL)
    fill_groups (panel, bits, baseline, TRUE);
  if (by_field)
    merge_groups_by_field (panel);
  wg_panel_finish (panel);
}

const WgChartType wg_bits_chart = {
  .name = "bits",
  .heading = N_ ("Bits"),
  .selection_source = WG_SELECTION_SOURCE_BITS,
  .page_area = "outcomes",
  .supports_baseline = TRUE,
  .instance_size = sizeof (WgPanel),
  .depends_on_own_predicate = TRUE,
  .is_available = is_available,
  .run_queries = run_queries,
  .clear_results = wg_panel_clear_results,
  .lay_out = wg_panel_lay_out,
  .get_tooltip = wg_panel_get_tooltip,
  .handle_gesture = wg_panel_handle_gesture,
  .get_data_table = wg_panel_get_data_table,
};
