#include <glib/gi18n.h>

#include "app/cli/compare-output.h"
#include "model/analysis/compare/comparison-text.h"
#include "model/analysis/compare/line-changes.h"

#define MAX_COLUMNS 7

/* A heading, and rows whose cells are aligned in columns. */
typedef struct
{
  const WgCompareOutput *output;
  char *heading;
  GPtrArray *rows; /* GStrv */
  guint omitted_count;
} Section;

/* Takes ownership of @heading. */
static Section
begin_section (const WgCompareOutput *output, char *heading)
{
  return (Section){ output, heading, g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev) };
}

/* Takes ownership of the strings of the NULL-terminated @cells. */
static void
add_row (Section *section, char **cells)
{
  GStrv row = g_memdup2 (cells, (g_strv_length (cells) + 1) * sizeof *cells);

  if (section->output->includes_all || section->rows->len < WG_DEFAULT_CHANGE_COUNT)
    g_ptr_array_add (section->rows, row);
  else
    {
      section->omitted_count++;
      g_strfreev (row);
    }
}

static void
end_section (Section *section)
{
  GString *text = section->output->text;
  glong widths[MAX_COLUMNS] = { 0 };

  if (section->rows->len > 0)
    g_string_append_printf (text, "\n%s\n", section->heading);
  for (guint i = 0; i < section->rows->len; i++)
    for (char **row = section->rows->pdata[i], **cell = row; *cell != NULL; cell++)
      widths[cell - row] = MAX (widths[cell - row], g_utf8_strlen (*cell, -1));
  for (guint i = 0; i < section->rows->len; i++)
    for (char **row = section->rows->pdata[i], **cell = row; *cell != NULL; cell++)
      g_string_append_printf (text, "  %s%*s%s", *cell,
                              cell[1] != NULL ? (int) (widths[cell - row] - g_utf8_strlen (*cell, -1)) : 0,
                              "", cell[1] != NULL ? "" : "\n");
  if (section->omitted_count > 0)
    {
      g_string_append (text, "  ");
      g_string_append_printf (text, _ ("%u more with --all"), section->omitted_count);
      g_string_append_c (text, '\n');
    }
  g_free (section->heading);
  g_ptr_array_unref (section->rows);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Section, end_section)

static void
append_matches (const WgCompareOutput *output, const WgComparison *comparison)
{
  const GArray *matches = wg_comparison_get_breakdown (comparison);
  g_auto (Section) section = begin_section (output, wg_comparison_format_breakdown (comparison));

  for (guint i = 0; i < matches->len && matches->len > 1; i++)
    {
      const WgMatch *match = wg_matches_get_at (matches, i);

      add_row (&section,
               (char *[]){ g_strdup (match->label), wg_format_value_pair (comparison->metric, match->values),
                           wg_match_format_change (match, comparison), NULL });
    }
}

static void
append_metrics (const WgCompareOutput *output, const WgComparison *comparison)
{
  g_autoptr (WgMetricChanges) changes = wg_comparison_query_metric_changes (comparison, output->includes_all);
  g_autofree char *scope = wg_metric_changes_format_scope (changes, comparison);
  g_auto (Section) section = begin_section (output, g_strdup_printf (_ ("Largest changes: %s"), scope));

  for (guint i = 0; i < changes->items->len; i++)
    {
      const WgMetricChange *change = wg_metric_changes_get_at (changes, i);

      add_row (&section,
               (char *[]){ g_strdup (change->label), wg_format_value_pair (change->metric, change->values),
                           wg_format_change (change->metric, change->values), NULL });
    }
}

static void
append_lines (const WgCompareOutput *output, const WgLineChanges *changes)
{
  g_autoptr (GArray) indexes = wg_line_changes_list_largest (changes, WG_DEFAULT_CHANGE_COUNT);
  g_auto (Section) section = begin_section (output, wg_line_changes_format_title (changes));

  for (guint i = 0; i < indexes->len; i++)
    {
      const WgLineChange *row = wg_line_changes_get_row (changes, g_array_index (indexes, guint, i));
      WgSpan text =
          wg_span_trim (wg_line_changes_get_text (changes, row, row->pair.lines[WG_SIDE_BASELINE] == 0));

      add_row (&section, (char *[]){ wg_line_change_format_lines (row),
                                     wg_format_value_pair (changes->metric, row->values),
                                     text.length > 0 ? wg_span_copy (text) : NULL, NULL });
    }
}

static void
append_rates (const WgCompareOutput *output, const WgComparison *comparison)
{
  g_autoptr (GArray) changes = wg_comparison_list_rate_changes (comparison);

  for (guint i = 0; i < changes->len;)
    {
      const WgRateChange *first = wg_rate_changes_get_at (changes, i), *change;
      g_auto (Section) section = begin_section (output, wg_rate_change_format_heading (first));

      for (;
           i < changes->len && (change = wg_rate_changes_get_at (changes, i))->dimension == first->dimension;
           i++)
        add_row (&section,
                 (char *[]){ g_strdup (change->label), wg_rate_change_format_rates (change),
                             wg_rate_change_format_difference (change),
                             wg_rate_change_format_interval (change), wg_rate_change_format_factor (change),
                             wg_rate_change_format_p_value (change),
                             change->is_significant ? g_strdup (_ ("significant")) : NULL, NULL });
    }
  g_string_append_printf (output->text, "\n%s\n", wg_get_rate_method_text ());
}

static void
append_comparison (const WgCompareOutput *output, const WgComparison *comparison)
{
  g_autofree char *headline = wg_comparison_format_headline (comparison);
  g_auto (GStrv) details = wg_comparison_list_details (comparison);
  g_autoptr (WgLineChanges) line_changes =
      wg_comparison_query_line_changes (comparison, output->line_metric, FALSE);

  g_string_append_printf (output->text, "%s\n", headline);
  for (char **detail = details; *detail != NULL; detail++)
    g_string_append_printf (output->text, "  %s\n", *detail);
  if (wg_comparison_has_campaigns (comparison))
    {
      append_rates (output, comparison);
      return;
    }
  append_matches (output, comparison);
  append_metrics (output, comparison);
  if (line_changes != NULL)
    append_lines (output, line_changes);
}

void
wg_append_comparisons_text (const WgCompareOutput *output, const GPtrArray *comparisons)
{
  for (guint i = 0; i < comparisons->len; i++)
    {
      g_string_append (output->text, i > 0 ? "\n\n" : "");
      append_comparison (output, comparisons->pdata[i]);
    }
}
