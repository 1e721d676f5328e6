/* Expansion state of the bar groups, and the resulting row positions. */
#include <glib/gi18n.h>

#include "charts/types/bars/bars.h"

/* In slots. */
#define GROUP_GAP 0.4
#define ROW_GAP 0.35

void
wg_bars_add_collapse_options (WgChart *chart, gboolean is_collapsed_by_default)
{
  WgChartOption *option =
      wg_chart_add_option (chart, "groups", _ ("Groups"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_MENU);

  wg_chart_option_add_value (option, "fit", _ ("Expand to fit"));
  wg_chart_option_add_value (option, "open", _ ("Expand all"));
  wg_chart_option_add_value (option, "folded", _ ("Collapse all"));
  wg_chart_resolve_option (chart, option, is_collapsed_by_default ? "folded" : "fit");
  /* Per-group overrides. The first entry is the value of the option "groups" that they apply to. */
  wg_chart_resolve_option (
      chart, wg_chart_add_option (chart, "toggled", NULL, WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_HIDDEN),
      "");
}

static const char *
get_expansion_mode (const WgBars *self)
{
  return wg_chart_find_option (&self->chart, "groups")->value;
}

/* Uses the key, because a label can be abbreviated or aliased. */
static const char *
get_group_id (const WgBarData *data, const WgBarRow *group)
{
  return wg_value_to_text (group->key[data->groups.label_index]);
}

/* Each override is a group ID prefixed with "+" (expanded) or "-" (collapsed). */
static GStrv
list_overrides (const WgBars *self)
{
  g_auto (GStrv) entries =
      g_strsplit (wg_chart_find_option (&self->chart, "toggled")->value, WG_LIST_SEPARATOR, 2);

  return g_strsplit (g_strcmp0 (entries[0], get_expansion_mode (self)) == 0 && entries[1] != NULL ? entries[1]
                                                                                                  : "",
                     WG_LIST_SEPARATOR, -1);
}

void
wg_bars_toggle_group (WgBars *self, const WgBarRow *group)
{
  g_auto (GStrv) overrides = list_overrides (self);
  g_autoptr (GString) list = g_string_new (get_expansion_mode (self));

  for (char **entry = overrides; *entry != NULL; entry++)
    if (**entry != '\0' && !g_str_equal (*entry + 1, get_group_id (&self->data, group)))
      g_string_append_printf (list, WG_LIST_SEPARATOR "%s", *entry);
  g_string_append_printf (list, WG_LIST_SEPARATOR "%c%s", group->is_expanded ? '-' : '+',
                          get_group_id (&self->data, group));
  wg_chart_set_view_option (&self->chart, "toggled", list->str);
}

/* Sorted rows have poor cache locality, so @row is dereferenced only if row heights can differ. */
static inline double
measure_row (const WgBarData *data, const WgBarRow *row)
{
  return (data->has_multi_slot_rows ? row->n_slots : 1) + (wg_bars_is_clustered (data) ? ROW_GAP : 0);
}

static guint
count_member_lines (const WgBarRow *group)
{
  return group->n_displayed_members + (group->n_displayed_members < group->n_members);
}

/* Returns the row of the line with @index in the expanded @group. */
static guint
get_member_line_row (const WgBarData *data, const WgBarRow *group, guint index)
{
  return index < group->n_displayed_members ? wg_bars_get_member (data, group, index) : group->other_row;
}

static double
measure_expanded_group (const WgBarData *data, const WgBarRow *group, double heading_slots)
{
  double height = group->n_members > 1 ? GROUP_GAP + heading_slots : 0;

  for (guint i = 0; i < count_member_lines (group); i++)
    height += measure_row (data, wg_bars_get_row (data, get_member_line_row (data, group, i)));
  return height;
}

/* Returns the number of unused slots. */
static double
expand_fitting_groups (WgBarData *data, double available_slots, double heading_slots)
{
  if (data->n_displayed_groups < data->n_groups)
    available_slots -= measure_row (data, wg_bars_get_row (data, data->other_row));
  for (guint i = 0; i < data->n_displayed_groups; i++)
    available_slots -= measure_row (data, wg_bars_get_row (data, data->display_order[i]));
  for (guint i = 0; i < data->n_displayed_groups; i++)
    {
      WgBarRow *group = wg_bars_get_row (data, data->display_order[i]);
      double extra_slots = measure_expanded_group (data, group, heading_slots) - measure_row (data, group);

      group->is_expanded = extra_slots <= available_slots;
      available_slots -= group->is_expanded ? extra_slots : 0;
    }
  return available_slots;
}

static void
update_expanded_groups (WgBars *self, double n_slots, double heading_slots)
{
  WgBarData *data = &self->data;
  g_auto (GStrv) overrides = list_overrides (self);
  gboolean is_fit_mode = g_str_equal (get_expansion_mode (self), "fit");
  /* If more than half of the page would be empty, expand all groups and scroll. */
  gboolean should_expand_all = is_fit_mode
                                   ? expand_fitting_groups (data, n_slots, heading_slots) > n_slots / 2
                                   : g_str_equal (get_expansion_mode (self), "open");

  for (guint i = 0; i < data->n_groups; i++)
    {
      WgBarRow *group = wg_bars_get_row (data, i);

      group->is_expanded = should_expand_all || (is_fit_mode && group->is_expanded);
      for (char **entry = overrides; *entry != NULL; entry++)
        if (**entry != '\0' && g_str_equal (*entry + 1, get_group_id (&self->data, group)))
          group->is_expanded = **entry == '+';
    }
}

void
wg_bars_lay_out_lines (WgBars *self, double n_slots, double heading_slots)
{
  WgBarData *data = &self->data;
  gboolean follows_block = FALSE;
  WgBarLine line = { 0 };

  if (data->lines != NULL && !data->can_collapse)
    return;
  if (data->lines == NULL)
    data->lines = g_array_sized_new (FALSE, FALSE, sizeof (WgBarLine), data->row_keys->length);
  g_array_set_size (data->lines, 0);
  if (data->can_collapse)
    update_expanded_groups (self, n_slots, heading_slots);
  for (guint i = 0; i < data->n_displayed_groups; i++)
    {
      WgBarRow *group = wg_bars_get_row (data, data->display_order[i]);
      gboolean is_block;

      group->is_expanded |= !data->can_collapse || group->n_members == 1;
      is_block = group->is_expanded && group->n_members > 1;
      line.top += i > 0 && (is_block || follows_block) ? GROUP_GAP : 0;
      line.top += is_block ? heading_slots : 0;
      follows_block = is_block;
      for (guint j = 0; j < (group->is_expanded ? count_member_lines (group) : 1); j++)
        {
          line.row = group->is_expanded ? get_member_line_row (data, group, j) : data->display_order[i];
          g_array_append_val (data->lines, line);
          line.top += measure_row (data, wg_bars_get_row (data, line.row));
        }
    }
  if (data->n_displayed_groups < data->n_groups)
    {
      line = (WgBarLine){ data->other_row, line.top + (follows_block ? GROUP_GAP : 0) };
      g_array_append_val (data->lines, line);
      line.top += measure_row (data, wg_bars_get_row (data, line.row));
    }
  data->extent = line.top;
  for (guint i = 0; i < data->n_panels; i++)
    data->ranges[i] = wg_bars_find_range (data, i);
}
