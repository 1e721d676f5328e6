/* The items (pies or bars) of a panel, with their tooltips and gesture handling. */
#include <glib/gi18n.h>

#include "charts/types/outcomes/panel.h"
#include "model/analysis/glossary.h"
#include "model/base/number-format.h"
#include "model/gpu/dimension-registry.h"
#include "model/study/dimension-labels.h"

/* Region indexes per group: one per rated severity, and one for the entire item. */
#define N_REGIONS_PER_GROUP (WG_PANEL_ALL_SEGMENTS + 1)

static WgValue
get_group_value (const WgPanel *panel, guint group)
{
  return wg_panel_get_group (panel, group)->values[panel->group_dimension_index];
}

static WgValue
get_group_field (const WgPanel *panel, guint group)
{
  return wg_panel_get_group (panel, group)->values[WG_FIELD_DIMENSION_INDEX];
}

static guint
get_severity_dimension_index (const WgPanel *panel)
{
  return g_strv_length ((char **) panel->dimensions) - 1;
}

static guint
match_severities (const WgPanel *panel, const WgPredicate *predicate, WgPanelGroup group)
{
  guint dimension_index = get_severity_dimension_index (panel);
  guint severities = 0;

  for (guint severity = 0; severity < WG_N_RATED_SEVERITIES; severity++)
    {
      group.values[dimension_index] = wg_severity_to_value (severity);
      severities |= wg_predicate_matches (predicate, group.values) ? WG_SEVERITY_BIT (severity) : 0;
    }
  return severities;
}

static void
update_highlight (const WgPanel *panel, WgPanelItem *item)
{
  const WgPredicate *own_predicate = wg_chart_get_own_predicate (&panel->chart);
  const char *dimension = panel->dimensions[panel->group_dimension_index];

  if (own_predicate == NULL)
    item->highlighted_severities = WG_RATED_SEVERITIES;
  else if (item->kind == WG_PANEL_ITEM_LEGEND || !g_strv_equal (own_predicate->dimensions, panel->dimensions))
    item->highlighted_severities = wg_predicate_get_severities (own_predicate);
  else if (item->kind == WG_PANEL_ITEM_TOTAL)
    item->highlighted_severities = wg_predicate_constrains_dimension (own_predicate, dimension)
                                       ? 0
                                       : wg_predicate_get_severities (own_predicate);
  else
    {
      for (guint i = item->first; i <= item->last && item->highlighted_severities != WG_RATED_SEVERITIES; i++)
        item->highlighted_severities |=
            match_severities (panel, own_predicate, *wg_panel_get_group (panel, i));
      item->is_selected =
          item->highlighted_severities != 0 && wg_predicate_constrains_dimension (own_predicate, dimension);
    }
  item->highlighted_severities &= wg_campaigns_get_selected_severities (&panel->chart);
}

WgPanelItem
wg_panel_get_item (const WgPanel *panel, WgPanelItemKind kind, guint first)
{
  WgPanelItem item = {
    kind, first, kind == WG_PANEL_ITEM_GROUP || kind == WG_PANEL_ITEM_BRACKET ? first : panel->groups->len - 1
  };

  if (kind == WG_PANEL_ITEM_BRACKET)
    {
      while (item.first > 0 && get_group_field (panel, item.first - 1) == get_group_field (panel, first))
        item.first--;
      while (item.last + 1 < panel->groups->len
             && get_group_field (panel, item.last + 1) == get_group_field (panel, first))
        item.last++;
      item.label = wg_value_get_label (WG_DIMENSION_FIELD, get_group_field (panel, first));
    }
  else if (kind == WG_PANEL_ITEM_GROUP)
    item.label = wg_chart_get_value_label (&panel->chart, panel->dimensions[panel->group_dimension_index],
                                           get_group_value (panel, first));
  else
    item.label = kind == WG_PANEL_ITEM_OVERFLOW ? _ ("other") : panel->is_pooled ? _ ("pooled") : _ ("all");

  item.has_no_total = kind == WG_PANEL_ITEM_OVERFLOW && panel->spans_partitions;
  for (guint i = item.first; i <= item.last && !item.has_no_total; i++)
    {
      wg_outcomes_add (&item.outcomes, &wg_panel_get_group (panel, i)->outcomes);
      wg_outcomes_add (&item.baseline, &wg_panel_get_group (panel, i)->baseline);
    }
  update_highlight (panel, &item);
  return item;
}

guint
wg_panel_count_items (const WgPanel *panel)
{
  return panel->groups->len + panel->shows_total;
}

GArray *
wg_panel_list_items (const WgPanel *panel, guint capacity)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (WgPanelItem));
  guint count = MIN (wg_panel_count_items (panel), MAX (capacity, 2U + panel->shows_total));

  for (guint i = 0; i < count; i++)
    {
      gboolean is_overflow = i + 1 == count && count < wg_panel_count_items (panel);
      WgPanelItem item =
          i == 0 && panel->shows_total
              ? wg_panel_get_item (panel, WG_PANEL_ITEM_TOTAL, 0)
              : wg_panel_get_item (panel, is_overflow ? WG_PANEL_ITEM_OVERFLOW : WG_PANEL_ITEM_GROUP,
                                   i - panel->shows_total);

      g_array_append_val (items, item);
    }
  return items;
}

WgRegion
wg_panel_item_get_region (const WgPanelItem *item, guint severity, WgRect box)
{
  return (WgRegion){ item->kind, item->first * N_REGIONS_PER_GROUP + severity, box };
}

static WgPanelItem
find_item (const WgPanel *panel, const WgRegion *region)
{
  return wg_panel_get_item (panel, region->kind, region->index / N_REGIONS_PER_GROUP);
}

static gboolean
covers_all_groups (const WgPanelItem *item)
{
  return item->kind == WG_PANEL_ITEM_TOTAL || item->kind == WG_PANEL_ITEM_LEGEND;
}

static char *
format_item_name (const WgPanel *panel, const WgPanelItem *item)
{
  guint count = item->last - item->first + 1;

  if (covers_all_groups (item))
    return g_strdup (_ ("All injections"));
  if (item->kind == WG_PANEL_ITEM_OVERFLOW)
    return g_strdup_printf (ngettext ("%u other group", "%u other groups", count), count);
  if (item->kind == WG_PANEL_ITEM_BRACKET || !wg_value_is_integer (get_group_value (panel, item->first))
      || g_str_equal (panel->dimensions[panel->group_dimension_index], WG_DIMENSION_FIELD))
    return g_strdup (item->label);
  return g_strdup_printf ("%s %s",
                          wg_study_get_dimension_label (panel->chart.study, WG_TABLE_HAS_OUTCOMES,
                                                        panel->dimensions[panel->group_dimension_index]),
                          item->label);
}

static const char *
get_item_description (const WgPanel *panel, const WgPanelItem *item, guint severity)
{
  guint dimension_index =
      item->kind == WG_PANEL_ITEM_BRACKET ? WG_FIELD_DIMENSION_INDEX : panel->group_dimension_index;

  if (severity != WG_PANEL_ALL_SEGMENTS)
    return wg_value_get_explanation (WG_DIMENSION_SEVERITY, wg_severity_to_value (severity));
  if (covers_all_groups (item) || item->kind == WG_PANEL_ITEM_OVERFLOW)
    return NULL;
  return wg_value_get_explanation (panel->dimensions[dimension_index],
                                   wg_panel_get_group (panel, item->first)->values[dimension_index]);
}

static void
append_margin_description (GString *text, const WgPanel *panel, const WgPanelItem *item)
{
  double n_required = wg_outcomes_count_required_injections (&item->outcomes, panel->margin_of_error);
  g_autofree char *margin = wg_format_fixed (100 * panel->margin_of_error, 0);
  g_autofree char *count = wg_format_fixed (n_required, 0);

  if (n_required > 0)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("More injections needed for ±%1$s%%: %2$s"),
                            margin, count);
}

static void
append_baseline_description (GString *text, const WgPanel *panel, const WgPanelItem *item)
{
  /* When grouped by run, the baseline is one of the groups, and each other group is compared with its
   * total. */
  if (panel->mode != WG_PANEL_MODE_PAIRED_BARS
      && (item->kind != WG_PANEL_ITEM_GROUP || get_group_value (panel, item->first) == panel->baseline))
    return;
  g_string_append_printf (g_string_append (text, "\n\n"), _ ("Compared with %1$s (%2$s)"),
                          wg_value_to_text (panel->baseline),
                          wg_outcomes_format_sample_size (&item->baseline));
  wg_outcomes_append_change_description (text, &item->outcomes, &item->baseline);
}

char *
wg_panel_get_tooltip (WgChart *chart, const WgRegion *region)
{
  const WgPanel *panel = (WgPanel *) chart;
  WgPanelItem item = find_item (panel, region);
  guint severity = region->index % N_REGIONS_PER_GROUP;
  g_autofree char *name = format_item_name (panel, &item);
  const char *description = get_item_description (panel, &item, severity);
  GString *text = g_string_new (name);

  if (severity != WG_PANEL_ALL_SEGMENTS)
    g_string_append_printf (
        text, " · %s",
        wg_severity_get_segment_label (severity, panel->total.outcomes.counts[WG_SEVERITY_UNACCEPTABLE] > 0));
  if (description != NULL)
    g_string_append_printf (text, "\n%s", description);
  if (item.has_no_total || (covers_all_groups (&item) && !panel->shows_total))
    return g_string_free (text, FALSE);
  wg_outcomes_append_description (text, &item.outcomes);
  append_margin_description (text, panel, &item);
  if (panel->baseline != WG_VALUE_MISSING)
    append_baseline_description (text, panel, &item);
  return g_string_free (text, FALSE);
}

/* Adds to @predicate one term per group from @first to @last, or one term per integer range. */
static void
select_groups (const WgPanel *panel, WgPredicate *predicate, WgCondition *term, guint first, guint last)
{
  for (guint i = first; i <= last; i++)
    {
      WgValue from = get_group_value (panel, i);

      while (panel->is_numeric && i < last && wg_value_is_integer (from)
             && wg_value_is_integer (get_group_value (panel, i + 1)))
        i++;
      term[panel->group_dimension_index] = wg_condition_make_range (from, get_group_value (panel, i));
      wg_predicate_add_term (predicate, term);
    }
}

static WgPredicate *
select_item (const WgPanel *panel, const WgPanelItem *item, guint severity)
{
  WgPredicate *predicate = wg_predicate_new (panel->chart.type->selection_source, panel->dimensions);
  const WgValue *values = wg_panel_get_group (panel, item->first)->values;
  WgCondition term[WG_MAX_PANEL_DIMENSIONS] = { 0 };

  if (panel->group_dimension_index > 0)
    term[0] = WG_EQUAL (values[0]);
  if (severity != WG_PANEL_ALL_SEGMENTS)
    term[get_severity_dimension_index (panel)] = WG_EQUAL (wg_severity_to_value (severity));
  if (item->kind == WG_PANEL_ITEM_BRACKET)
    term[WG_FIELD_DIMENSION_INDEX] = WG_EQUAL (values[WG_FIELD_DIMENSION_INDEX]);
  if (item->kind == WG_PANEL_ITEM_BRACKET || covers_all_groups (item))
    wg_predicate_add_term (predicate, term);
  else
    select_groups (panel, predicate, term, item->first, item->last);
  return predicate;
}

gboolean
wg_panel_handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response)
{
  const WgPanel *panel = (WgPanel *) chart;
  WgPredicate *own_predicate = wg_selection_find_predicate (chart->selection, chart->type->selection_source);
  guint severity;
  WgPanelItem item;

  if (gesture->kind != WG_GESTURE_CLICK)
    return FALSE;
  item = find_item (panel, gesture->region);
  severity = gesture->region->index % N_REGIONS_PER_GROUP;
  /* A click on "all" clears the selection. Returning the current predicate does that, because it toggles. */
  if (covers_all_groups (&item) && severity == WG_PANEL_ALL_SEGMENTS)
    {
      response->predicate = own_predicate != NULL ? wg_predicate_ref (own_predicate) : NULL;
      return own_predicate != NULL;
    }

  if (gesture->anchor != NULL && gesture->anchor->index / N_REGIONS_PER_GROUP < panel->groups->len)
    {
      WgPanelItem anchor = find_item (panel, gesture->anchor);

      if (!covers_all_groups (&item) && !covers_all_groups (&anchor))
        {
          item = (WgPanelItem){ WG_PANEL_ITEM_GROUP, MIN (item.first, anchor.first),
                                MAX (item.last, anchor.last) };
          severity =
              gesture->anchor->index % N_REGIONS_PER_GROUP == severity ? severity : WG_PANEL_ALL_SEGMENTS;
        }
    }
  response->predicate = select_item (panel, &item, severity);
  return TRUE;
}
