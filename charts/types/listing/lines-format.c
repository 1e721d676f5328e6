#include "charts/types/listing/lines-format.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/glossary.h"
#include "model/base/number-format.h"

#include "model/gpu/dimension-registry.h"

#define MAX_EXCERPT_CHARACTERS 90

char *
wg_line_column_format (const WgLineColumn *column, double value, gboolean as_percentage)
{
  const char *unit = column->metric->unit;
  g_autofree char *number = NULL;

  if (value == 0)
    return g_strdup ("0");
  if (as_percentage && column->is_additive && column->total > 0)
    number = wg_format_quantity (100 * value / column->total, "%");
  else
    number = g_str_equal (unit, "%") || fabs (value) < 1e5 ? wg_format_quantity (value, unit)
                                                           : wg_format_compact (value, unit);
  return g_strconcat (column->baselines != NULL && value > 0 ? "+" : "", number, NULL);
}

char *
wg_line_column_get_tooltip (const WgLineColumn *column)
{
  const char *paragraphs[] = { wg_metric_get_explanation (column->metric),
                               wg_metric_get_caveat (column->metric) };
  GString *text = g_string_new (wg_metric_get_label (column->metric));

  for (gsize i = 0; i < G_N_ELEMENTS (paragraphs); i++)
    if (paragraphs[i] != NULL)
      g_string_append_printf (text, "\n%s", paragraphs[i]);
  return g_string_free (text, FALSE);
}

static double
get_metric_value (const WgLines *lines, const char *metric, guint index)
{
  const WgLineColumn *column = wg_lines_find_column (lines, metric);

  return column != NULL ? column->values[index] : NAN;
}

static void
append_metric_annotation (GString *text, const char *kind, const char *format, double value)
{
  g_autofree char *number = wg_format_quantity (value, "");

  g_string_append_printf (text, "%s  ", kind);
  g_string_append_printf (text, format, number);
  g_string_append (text, "  ");
}

/* Rounds @value up for ngettext(), so that a mean such as 1.5 selects the plural form. */
static gulong
get_plural_count (double value)
{
  return ceil (MIN (value, 1e9));
}

static void
append_metric_annotations (GString *text, const WgLines *lines, guint index)
{
  double transactions = get_metric_value (lines, "transactions_per_access", index);
  double conflict_ways = get_metric_value (lines, "bank_conflict_ways", index);
  double warp_splits = get_metric_value (lines, "warp_divergence", index);

  if (transactions > 0)
    append_metric_annotation (
        text, _ ("global access"),
        ngettext ("%s transaction per warp", "%s transactions per warp", get_plural_count (transactions)),
        transactions);
  if (conflict_ways > 0)
    append_metric_annotation (text, _ ("shared access"),
                              ngettext ("%s way", "%s ways", get_plural_count (conflict_ways)),
                              conflict_ways);
  if (warp_splits > 0)
    append_metric_annotation (text, _ ("branch"),
                              ngettext ("%s warp split", "%s warp splits", get_plural_count (warp_splits)),
                              warp_splits);
  /* Threads reached the instruction, but its guard predicate was false for all of them. */
  else if (lines->level == &wg_assembly_level
           && get_metric_value (lines, "cycles_per_instruction", index) == 0)
    g_string_append_printf (text, "%s  %s", _ ("branch"), _ ("never taken"));
}

static char *
format_annotation (const WgLines *lines, guint index)
{
  guint attribute_index = lines->attributes != NULL
                              ? wg_tuples_find (lines->attributes->keys, wg_tuples_get (lines->keys, index))
                              : WG_NOT_FOUND;
  GString *text = g_string_new (NULL);

  for (guint i = 0; attribute_index != WG_NOT_FOUND && i < WG_MAX_LINE_ATTRIBUTES; i++)
    {
      const char *label = lines->attributes->labels[attribute_index][i];
      glong length = label != NULL ? g_utf8_strlen (label, -1) : 0;

      if (label != NULL || text->len > 0)
        g_string_append_printf (text, "%s%*s", label != NULL ? label : "",
                                (int) (lines->attributes->widths[i] - length + 2), "");
    }
  append_metric_annotations (text, lines, index);
  return g_strchomp (g_string_free (text, FALSE));
}

char *
wg_lines_get_code (const WgLines *lines, guint index)
{
  const WgListing *listing = wg_find_listing (lines->study, wg_lines_get_file (lines, index));
  gint64 line_number = wg_lines_get_line_number (lines, index);

  return listing != NULL && line_number != 0
             ? wg_span_copy (wg_span_trim (wg_listing_get_line (listing, line_number)))
             : NULL;
}

char *
wg_lines_get_text (const WgLines *lines, guint index)
{
  char *code = wg_lines_get_code (lines, index);

  if (code != NULL)
    return code;
  if (wg_lines_get_line_number (lines, index) == 0)
    return g_strdup (lines->level == &wg_source_level ? _ ("Instructions with no source line")
                                                      : _ ("Records with no line"));
  return format_annotation (lines, index);
}

static void
append_location (GString *text, WgValue file, gint64 line_number)
{
  g_string_append_printf (text, _ ("%1$s, line %2$s"), wg_value_get_label (WG_DIMENSION_FILE, file),
                          wg_value_to_text (wg_value_from_integer (line_number)));
}

static void
append_code_excerpt (GString *text, const char *code)
{
  g_autofree char *excerpt =
      g_utf8_substring (code, 0, MIN (g_utf8_strlen (code, -1), MAX_EXCERPT_CHARACTERS));

  if (code[0] != '\0')
    g_string_append_printf (text, "%s%s%s", text->len > 0 ? "\n" : "", excerpt,
                            strlen (excerpt) < strlen (code) ? "…" : "");
}

char *
wg_listing_get_line_tooltip (const WgListing *listing, WgValue file, gint64 line_number)
{
  g_autofree char *code = wg_span_copy (wg_span_trim (wg_listing_get_line (listing, line_number)));
  GString *text = g_string_new (NULL);

  append_location (text, file, line_number);
  append_code_excerpt (text, code);
  return g_string_free (text, FALSE);
}

static void
append_code_description (GString *text, const WgLines *lines, guint index)
{
  const WgListing *listing = wg_find_listing (lines->study, wg_lines_get_file (lines, index));
  gint64 line_number = wg_lines_get_line_number (lines, index);
  const WgInstruction *instruction =
      listing != NULL ? wg_listing_get_instruction (listing, line_number) : NULL;
  g_autofree char *code = wg_lines_get_text (lines, index);

  if (line_number > 0)
    append_location (text, wg_lines_get_file (lines, index), line_number);
  if (instruction != NULL && instruction->source.line > 0)
    append_location (g_string_append (text, " ← "), instruction->source.file, instruction->source.line);
  append_code_excerpt (text, code);
}

static void
append_value_description (GString *text, const WgLineColumn *column, guint index)
{
  const char *label = wg_metric_get_label (column->metric);
  double display_value = wg_line_column_get_value (column, index);
  g_autofree char *value_text = wg_format_full (column->values[index], column->metric->unit);
  g_autofree char *short_text = wg_line_column_format (column, display_value, TRUE);
  g_autofree char *baseline_text = NULL;

  g_string_append_c (text, '\n');
  if (column->lower_bounds != NULL)
    {
      g_autofree char *low = wg_format_fixed (column->lower_bounds[index], 1);
      g_autofree char *high = wg_format_quantity (column->upper_bounds[index], "%");

      g_string_append_printf (text, _ ("%1$s: %2$s (%3$s–%4$s)"), label, short_text, low, high);
    }
  else if (isnan (display_value)
           || (column->baselines == NULL && (!column->is_additive || display_value == 0)))
    g_string_append_printf (text, _ ("%1$s: %2$s"), label, value_text);
  else if (column->baselines == NULL)
    g_string_append_printf (text, _ ("%1$s: %2$s (%3$s of the total)"), label, value_text, short_text);
  else
    {
      baseline_text = wg_format_full (column->baselines[index], column->metric->unit);
      g_string_append_printf (text,
                              column->is_additive && column->total > 0 && display_value != 0
                                  ? _ ("%1$s: %2$s, baseline %3$s (%4$s of its total)")
                                  : _ ("%1$s: %2$s, baseline %3$s (%4$s)"),
                              label, value_text, baseline_text, short_text);
    }
}

char *
wg_lines_get_tooltip (const WgLines *lines, guint index)
{
  WgOutcomes outcomes = wg_lines_get_outcomes (lines, index);
  GString *text = g_string_new (NULL);

  append_code_description (text, lines, index);
  for (guint i = 0; i < lines->n_columns; i++)
    if (!isnan (wg_lines_get_column (lines, i)->values[index])
        && !wg_lines_get_column (lines, i)->is_outcome_metric)
      append_value_description (text, wg_lines_get_column (lines, i), index);
  if (wg_lines_has_outcomes (lines, index))
    wg_outcomes_append_description (text, &outcomes);
  return g_string_free (text, FALSE);
}
