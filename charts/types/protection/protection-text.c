/* The labels, summary, tooltips and data table of the protection plan. */
#include <glib/gi18n.h>

#include "charts/core/kernel-label.h"
#include "charts/types/protection/protection-private.h"
#include "model/base/number-format.h"
#include "model/gpu/dimension-registry.h"

#define MAX_CODE_CHARACTERS 200
#define MIN_DISPLAYED_FRACTION 0.001

const char *
wg_outcome_rate_get_coverage_label (const WgOutcomeRate *rate)
{
  switch (rate->color_severity)
    {
    case WG_SEVERITY_SDC:
      return _ ("SDC coverage");
    case WG_SEVERITY_UNACCEPTABLE:
      return _ ("Unacceptable SDC coverage");
    case WG_SEVERITY_DUE:
      return _ ("DUE coverage");
    default:
      return _ ("Failure coverage");
    }
}

char *
wg_protection_format_item (const WgProtection *self, guint item)
{
  const WgValue *key = wg_tuples_get (self->items, item);
  /* The first varying dimension, or -1. The lines of a listing are unique without their kernel. */
  gboolean has_listing = self->item_width == 3 && wg_study_find_listing (self->chart.study, key[1]) != NULL;
  int parent = g_bit_nth_lsf (self->varying_dimensions, has_listing ? 0 : -1);
  const char *name = wg_abbreviate_name (wg_chart_get_value_label (
      &self->chart, wg_protection_get_item_dimension (self), key[self->item_width - 1]));

  if (parent < 0)
    return g_strdup (name);
  return g_strconcat (wg_abbreviate_name (wg_chart_get_value_label (
                          &self->chart, self->item_dimensions[parent], key[parent])),
                      ":", name, NULL);
}

static char *
read_listing_line (const WgProtection *self, guint item)
{
  const WgValue *file_and_line = wg_tuples_get (self->items, item) + self->item_width - 2;
  const WgNamedListing *listing = wg_study_find_listing (self->chart.study, file_and_line[0]);
  g_autofree char *code = NULL;
  WgSpan statement, remainder;

  if (listing == NULL)
    return NULL;
  statement = remainder = wg_listing_get_line (listing->listing, wg_value_to_integer (file_and_line[1]));
  wg_span_cut (&remainder, "//", &statement);
  code = g_strdelimit (wg_span_copy (wg_span_trim (statement)), "\t", ' ');
  return g_utf8_substring (code, 0, MIN (g_utf8_strlen (code, -1), MAX_CODE_CHARACTERS));
}

char *
wg_protection_get_code (const WgProtection *self, guint item)
{
  char *code = wg_protection_has_line_items (self) ? read_listing_line (self, item) : NULL;

  if (code != NULL || self->opcodes[item] == WG_VALUE_MISSING
      || g_str_equal (wg_protection_get_item_dimension (self), WG_DIMENSION_OPCODE))
    return code;
  return g_strdup (wg_value_to_text (self->opcodes[item]));
}

char *
wg_protection_format_fraction (double fraction)
{
  g_autofree char *resolution = wg_format_quantity (100 * MIN_DISPLAYED_FRACTION, "%");

  return fraction > 0 && fraction < MIN_DISPLAYED_FRACTION / 2 ? g_strconcat ("<", resolution, NULL)
                                                               : wg_format_quantity (100 * fraction, "%");
}

char *
wg_protection_format_headline (const WgProtection *self, guint n_steps)
{
  const WgProtectionStep *step = &self->plan->steps[MAX (n_steps, 1) - 1];
  g_autofree char *coverage = wg_protection_format_fraction (step->coverage);
  g_autofree char *cost = wg_protection_format_fraction (step->cumulative_cost);

  if (n_steps == 0)
    return g_strdup_printf (_ ("The plan needs a budget of at least %s"), cost);
  /* Translators: "SDC coverage 41.2% at 19.6% of the cost". */
  return g_strdup_printf (_ ("%1$s %2$s at %3$s of the cost"),
                          wg_outcome_rate_get_coverage_label (self->rate), coverage, cost);
}

char *
wg_protection_format_details (const WgProtection *self, guint n_steps)
{
  WgInterval interval = n_steps > 0 ? self->plan->steps[n_steps - 1].interval : (WgInterval){ 0 };
  g_autofree char *low = wg_protection_format_fraction (interval.low);
  g_autofree char *high = wg_protection_format_fraction (interval.high);
  g_autofree char *count = wg_format_fixed (n_steps, 0);
  g_autofree char *total = wg_format_fixed (self->plan->n_sampled_steps, 0);

  if (n_steps == 0)
    return g_strdup_printf (_ ("Protects %1$s of %2$s"), count, total);
  return g_strdup_printf (_ ("Protects %1$s of %2$s; 95%% interval %3$s to %4$s"), count, total, low, high);
}

char *
wg_protection_get_tooltip (WgChart *chart, const WgRegion *region)
{
  const WgProtection *self = (WgProtection *) chart;
  guint n_steps = region->kind == WG_PROTECTION_STEP ? region->index + 1 : wg_protection_count_steps (self);
  g_autofree char *headline = wg_protection_format_headline (self, n_steps);
  g_autofree char *details = wg_protection_format_details (self, n_steps);
  GString *text = g_string_new (NULL);

  if (region->kind == WG_PROTECTION_STEP)
    {
      const WgProtectionStep *step = &self->plan->steps[region->index];
      g_autofree char *name = wg_protection_format_item (self, step->item);
      g_autofree char *code = wg_protection_get_code (self, step->item);
      g_autofree char *cost = wg_protection_format_fraction (step->cost / self->plan->total_cost);

      g_string_append_printf (text, "%s%s%s\n", name, code != NULL ? "  " : "", code != NULL ? code : "");
      g_string_append (text, n_steps <= wg_protection_count_steps (self) ? _ ("Within the budget")
                                                                         : _ ("Exceeds the budget"));
      g_string_append_c (text, '\n');
      g_string_append_printf (text, _ ("%1$s: %2$s of the total"), self->cost_label, cost);
      wg_outcomes_append_description (text, &self->outcomes[step->item]);
      g_string_append_printf (text, "\n\n%s\n", _ ("With all earlier rows:"));
    }
  g_string_append_printf (text, "%s\n%s", headline, details);
  if (region->kind == WG_PROTECTION_CURVE)
    g_string_append_printf (text, "\n%s", _ ("Click or drag to set the budget"));
  return g_string_free (text, FALSE);
}

WgDataTable *
wg_protection_get_data_table (WgChart *chart)
{
  const WgProtection *self = (WgProtection *) chart;
  WgDataTable *table = wg_data_table_new (self->item_dimensions);
  guint n_protected = wg_protection_count_steps (self);

  for (const char *const *name = WG_NAMES ("protect", "cost", "cost_share", "cumulative_cost_share",
                                           "coverage", "coverage_low", "coverage_high", "observed_coverage");
       *name != NULL; name++)
    wg_data_table_add_column (table, "%s", *name);
  wg_data_table_add_outcome_columns (table, "");
  wg_data_table_add_column (table, "text");
  for (guint i = 0; i < self->plan->n_sampled_steps; i++)
    {
      const WgProtectionStep *step = &self->plan->steps[i];
      const double fractions[] = { step->cost / self->plan->total_cost,
                                   step->cumulative_cost,
                                   step->coverage,
                                   step->interval.low,
                                   step->interval.high,
                                   step->observed_coverage };
      g_autofree char *code = wg_protection_get_code (self, step->item);

      for (guint j = 0; j < self->item_width; j++)
        wg_data_table_add_value (table, wg_tuples_get (self->items, step->item)[j]);
      wg_data_table_add_text (table, i < n_protected ? "yes" : "no");
      wg_data_table_add_number (table, step->cost);
      for (gsize j = 0; j < G_N_ELEMENTS (fractions); j++)
        wg_data_table_add_number (table, 100 * fractions[j]);
      wg_data_table_add_outcomes (table, &self->outcomes[step->item]);
      wg_data_table_add_text (table, code);
    }
  wg_data_table_add_constant_column (table, "cost_metric", wg_value_from_text (self->cost_name));
  wg_data_table_add_constant_column (table, "sampling",
                                     wg_value_from_text (wg_chart_find_option (chart, "sampling")->value));
  return table;
}
