/* Shares of the total, and the rows "other" that replace the rows beyond the limit. */
#include <glib/gi18n.h>

#include "charts/types/bars/bars.h"
#include "model/base/number-format.h"

#define DEFAULT_LIMIT "10"

/* Sets @totals, by series. Returns FALSE if a value is negative. */
static gboolean
sum_series (const WgBarData *data, double *totals)
{
  memcpy (totals, data->copy_totals, sizeof data->copy_totals);
  for (guint i = 0; i < data->bars->len; i++)
    {
      const WgBar *bar = wg_bars_get_bar (data, i);

      if (bar->value < 0)
        return FALSE;
      if (bar->row >= data->n_groups && bar->row < wg_bars_count_ordered_rows (data) && !isnan (bar->value))
        totals[bar->series] += bar->value;
    }
  return TRUE;
}

void
wg_bars_compute_shares (WgBarData *data)
{
  double totals[WG_MAX_SERIES];

  data->has_shares = sum_series (data, totals);
  for (guint i = 0; i < data->bars->len && data->has_shares; i++)
    wg_bars_get_bar (data, i)->share =
        100 * wg_bars_get_bar (data, i)->value / totals[wg_bars_get_bar (data, i)->series];
}

void
wg_bars_add_copies_footnote (WgChart *chart, const WgBarData *data)
{
  g_autoptr (GString) shares = g_string_new (NULL);
  double totals[WG_MAX_SERIES];

  if (!data->has_shares || !sum_series (data, totals))
    {
      wg_chart_add_footnote (chart, _ ("Memory copies are excluded"));
      return;
    }
  for (guint i = 0; i < data->series_keys->length; i++)
    {
      g_autofree char *share = wg_format_quantity (100 * data->copy_totals[i] / totals[i], "%");

      g_string_append_printf (shares, "%s%s", i > 0 ? ", " : "", share);
    }
  wg_chart_add_footnote (chart, _ ("Memory copies, not shown: %s of the total"), shares->str);
}

guint
wg_bars_add_limit_option (WgChart *chart, gboolean is_limited_by_default)
{
  WgChartOption *option =
      wg_chart_add_option (chart, "top", _ ("Top Rows"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_MENU);
  const char *explicit_value = wg_chart_get_explicit_option (chart, "top");

  for (const char *const *value = WG_NAMES ("5", DEFAULT_LIMIT, "20", "50"); *value != NULL; value++)
    wg_chart_option_add_value (option, *value, *value);
  if (explicit_value != NULL && wg_chart_option_find_value (option, explicit_value) < 0
      && g_ascii_string_to_unsigned (explicit_value, 10, 1, G_MAXINT, NULL, NULL))
    wg_chart_option_add_value (option, explicit_value, explicit_value);
  wg_chart_option_add_value (option, "all", _ ("All"));
  wg_chart_resolve_option (chart, option, is_limited_by_default ? DEFAULT_LIMIT : "all");
  return g_str_equal (option->value, "all") ? G_MAXUINT : (guint) g_ascii_strtoull (option->value, NULL, 10);
}

/* Adds the bars of @row to those of @other, which are the last of all bars. */
static void
accumulate_bars (WgBarData *data, WgBarRow *other, const WgBarRow *row)
{
  for (guint i = row->first_bar; i < row->first_bar + row->n_bars; i++)
    {
      WgBar addend = *wg_bars_get_bar (data, i);
      guint index = other->first_bar;

      if (isnan (addend.value))
        continue;
      while (index < data->bars->len
             && (wg_bars_get_bar (data, index)->metric != addend.metric
                 || wg_bars_get_bar (data, index)->series != addend.series))
        index++;
      if (index == data->bars->len)
        g_array_append_vals (data->bars,
                             &(WgBar){ data->all_rows->len, addend.metric, addend.series, .low = NAN,
                                       .high = NAN, .baseline_value = NAN, .baseline_sample_size = NAN },
                             1);
      wg_bars_get_bar (data, index)->value += addend.value;
      wg_bars_get_bar (data, index)->share += addend.share;
      wg_bars_get_bar (data, index)->sample_size += addend.sample_size;
    }
}

/* Appends a row that replaces @count rows from @first in the display order, and returns its index. It is a
 * member of @group, or a group itself if that is WG_NOT_FOUND. */
static guint
add_other_row (WgBarData *data, guint group, guint first, guint count)
{
  g_autofree char *count_text = wg_format_fixed (count, 0);
  g_autofree char *label =
      g_strdup_printf (data->has_totals ? _ ("other (%s)") : _ ("%s more, not shown"), count_text);
  WgBarRow other = { .label = wg_intern_text (label),
                     .group = group != WG_NOT_FOUND ? group : data->all_rows->len,
                     .first_omitted = first,
                     .n_omitted = count,
                     .first_bar = data->bars->len };

  for (guint i = first; i < first + count && data->has_totals; i++)
    {
      const WgBarRow *row = wg_bars_get_row (data, data->display_order[i]);

      if (row->n_members == 0)
        accumulate_bars (data, &other, row);
      for (guint j = 0; j < row->n_members; j++)
        accumulate_bars (data, &other, wg_bars_get_row (data, wg_bars_get_member (data, row, j)));
    }
  other.n_bars = data->bars->len - other.first_bar;
  if (other.n_bars > 1)
    qsort (wg_bars_get_bar (data, other.first_bar), other.n_bars, sizeof (WgBar), wg_bar_compare);
  other.n_slots = data->is_stacked ? 1 : MAX (other.n_bars / data->n_panels, 1);
  data->has_multi_slot_rows |= other.n_slots > 1;
  g_array_append_val (data->all_rows, other);
  return data->all_rows->len - 1;
}

/* A row "other" never replaces a single row. */
static guint
count_displayed_rows (guint count, guint limit)
{
  return count - 1 > limit ? limit : count;
}

void
wg_bars_apply_limit (WgBarData *data, guint limit)
{
  data->n_displayed_groups = count_displayed_rows (data->n_groups, data->n_groups > 0 ? limit : G_MAXUINT);
  if (data->n_displayed_groups < data->n_groups)
    data->other_row = add_other_row (data, WG_NOT_FOUND, limit, data->n_groups - limit);
  for (guint i = 0; i < data->n_displayed_groups; i++)
    {
      guint index = data->display_order[i];
      WgBarRow group = *wg_bars_get_row (data, index);

      group.n_displayed_members = count_displayed_rows (group.n_members, limit);
      if (group.n_displayed_members < group.n_members)
        group.other_row = add_other_row (data, index, group.first_member + limit, group.n_members - limit);
      *wg_bars_get_row (data, index) = group;
    }
}
