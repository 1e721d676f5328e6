#include "model/parse/mapping/count-columns.h"

/* Campaigns usually have a multiple of this number of runs. */
#define ROUND_SAMPLE_SIZE 100
/* The search for subsets is cubic in the column count. */
#define MAX_ANALYZED_CELLS 64

/* Returns 0 for an empty cell, and NAN unless the cell is a count. */
static double
get_count (const WgTablePreview *preview, guint row, int cell)
{
  double value;

  if (!wg_number_parse (wg_span_from_text (wg_table_preview_get_cell (preview, row, cell)), &preview->dialect,
                        &value))
    return NAN;
  return isnan (value) ? 0 : value >= 0 && value == floor (value) ? value : NAN;
}

static int
find_total_cell (const WgTablePreview *preview, const WgCampaignColumn **columns)
{
  for (int cell = 0; preview->header[cell] != NULL; cell++)
    if (columns[cell] == wg_campaign_column_find ("injections"))
      return cell;
  return -1;
}

/* Adds the cells of @row that are mapped to @column, or to any count column if it is NULL. */
static double
sum_counts (const WgTablePreview *preview, const WgCampaignColumn **columns, guint row,
            const WgCampaignColumn *column)
{
  double sum = 0;

  for (int cell = 0; preview->header[cell] != NULL; cell++)
    if (column != NULL ? columns[cell] == column : wg_campaign_column_is_count (columns[cell]))
      sum += get_count (preview, row, cell);
  return sum;
}

/* Returns TRUE if the counts of each row add up to its total or, without a total column, to one sample size
 * or a round one. */
static gboolean
are_counts_complete (const WgTablePreview *preview, const WgCampaignColumn **columns)
{
  int total_cell = find_total_cell (preview, columns);
  gboolean is_constant = preview->rows->len > 2, is_round = TRUE, matches_totals = TRUE;

  for (guint row = 0; row < preview->rows->len; row++)
    {
      double sum = sum_counts (preview, columns, row, NULL);

      if (isnan (sum))
        continue;
      matches_totals = matches_totals && total_cell >= 0 && sum == get_count (preview, row, total_cell);
      is_constant = is_constant && sum == sum_counts (preview, columns, 0, NULL);
      is_round = is_round && fmod (sum, ROUND_SAMPLE_SIZE) == 0;
    }
  return total_cell >= 0 ? matches_totals : is_constant || is_round;
}

static gboolean
is_class_header (const char *header, const WgCampaignColumn *column)
{
  return wg_header_matches (wg_span_from_text (header), column->headers);
}

/* Returns the cell that has the name of the class of @cell, if that is another cell, or -1. Unacceptable SDCs
 * are SDCs. */
static int
find_parent_cell (const WgTablePreview *preview, const WgCampaignColumn **columns, int cell)
{
  const WgCampaignColumn *column = columns[cell];

  if (!wg_campaign_column_is_count (column))
    return -1;
  if (g_str_equal (column->name, "unacceptable"))
    column = wg_campaign_column_find ("sdc");
  for (const char *const *name = column->headers; *name != NULL; name++)
    for (int parent = 0; preview->header[parent] != NULL; parent++)
      if (wg_header_matches (wg_span_from_text (preview->header[parent]), WG_NAMES (*name)))
        return parent != cell ? parent : -1;
  return -1;
}

/* Without evidence from the row sums, @cell is a subset of @parent if it never exceeds it, and is either a
 * subset by definition or one of several columns that add up to @parent. */
static gboolean
is_subset (const WgTablePreview *preview, const WgCampaignColumn **columns, int cell, int parent)
{
  gboolean is_partition = TRUE;
  guint n_siblings = 0;

  g_assert (preview->header[cell] != NULL);
  for (int other = 0; preview->header[other] != NULL; other++)
    n_siblings += find_parent_cell (preview, columns, other) == parent;
  for (guint row = 0; row < preview->rows->len; row++)
    {
      double siblings = 0;

      if (get_count (preview, row, cell) > get_count (preview, row, parent))
        return FALSE;
      for (int other = 0; preview->header[other] != NULL; other++)
        siblings +=
            find_parent_cell (preview, columns, other) == parent ? get_count (preview, row, other) : 0;
      is_partition = is_partition && siblings == get_count (preview, row, parent);
    }
  return columns[cell] != columns[parent] || is_class_header (preview->header[cell], columns[cell])
         || (is_partition && n_siblings > 1);
}

/* Returns TRUE if most rows have a fraction or a percentage in a count column. */
static gboolean
has_shares (const WgTablePreview *preview, const WgCampaignColumn **columns)
{
  guint share_row_count = 0;

  for (guint row = 0; row < preview->rows->len; row++)
    {
      gboolean has_share = FALSE;

      for (int cell = 0; preview->header[cell] != NULL; cell++)
        {
          const char *text = wg_table_preview_get_cell (preview, row, cell);
          double value;

          has_share |= wg_campaign_column_is_count (columns[cell])
                       && (g_str_has_suffix (text, "%")
                           || (wg_number_parse (wg_span_from_text (text), &preview->dialect, &value)
                               && value > floor (value)));
        }
      share_row_count += has_share;
    }
  return 2 * share_row_count > preview->rows->len;
}

void
wg_detect_outcome_counts (const WgTablePreview *preview, const WgCampaignColumn **columns)
{
  guint n_cells = g_strv_length (preview->header);
  g_autofree const WgCampaignColumn **classes_only = g_new (const WgCampaignColumn *, n_cells);
  g_autofree const WgCampaignColumn **without_subsets = g_new (const WgCampaignColumn *, n_cells);

  for (guint cell = 0; cell < n_cells; cell++)
    if (columns[cell] == NULL)
      columns[cell] = wg_campaign_column_find_count (preview->header[cell]);
  if (has_shares (preview, columns))
    {
      memset (columns, 0, n_cells * sizeof (gpointer));
      return;
    }
  if (n_cells > MAX_ANALYZED_CELLS || are_counts_complete (preview, columns))
    return;
  for (int cell = 0; cell < (int) n_cells; cell++)
    {
      int parent = find_parent_cell (preview, columns, cell);

      classes_only[cell] = parent < 0 ? columns[cell] : NULL;
      without_subsets[cell] =
          parent >= 0 && is_subset (preview, columns, cell, parent) ? NULL : columns[cell];
    }
  memcpy (columns, are_counts_complete (preview, classes_only) ? classes_only : without_subsets,
          n_cells * sizeof (gpointer));
}

/* Returns TRUE if @header has the letters of @name in any order, except for one insertion, deletion or
 * substitution. */
static gboolean
is_misspelling (const char *header, const char *name)
{
  g_autofree char *letters = g_ascii_strdown (header, -1);
  gsize n_shared = 0;

  for (const char *letter = name; *letter != '\0'; letter++)
    {
      char *match = strchr (letters, *letter);

      if (match != NULL)
        *match = ' ';
      n_shared += match != NULL;
    }
  return n_shared + 1 >= MAX (strlen (header), strlen (name));
}

/* Returns TRUE if @header resembles the name of an outcome class that has no column. */
static gboolean
resembles_missing_class (const char *header, const WgCampaignColumn **columns, guint n_cells)
{
  for (const char *const *name = WG_NAMES ("masked", "sdc", "due"); *name != NULL; name++)
    {
      gboolean is_missing = TRUE;

      for (guint cell = 0; cell < n_cells; cell++)
        is_missing = is_missing && columns[cell] != wg_campaign_column_find (*name);
      if (is_missing && is_misspelling (header, *name))
        return TRUE;
    }
  return FALSE;
}

gboolean
wg_is_unnamed_count (const WgTablePreview *preview, const WgCampaignColumn **columns, guint cell)
{
  guint n_cells = g_strv_length (preview->header);
  g_autofree const WgCampaignColumn **with_cell = g_memdup2 (columns, n_cells * sizeof (gpointer));

  if (columns[cell] != NULL || n_cells > MAX_ANALYZED_CELLS || are_counts_complete (preview, columns))
    return FALSE;
  for (guint row = 0; row < preview->rows->len; row++)
    if (isnan (get_count (preview, row, (int) cell)))
      return FALSE;
  with_cell[cell] = wg_campaign_column_find ("other");
  return are_counts_complete (preview, with_cell)
         || resembles_missing_class (preview->header[cell], columns, n_cells)
         || (find_total_cell (preview, columns) < 0 && cell > 0 && cell + 1 < n_cells
             && wg_campaign_column_is_count (columns[cell - 1])
             && wg_campaign_column_is_count (columns[cell + 1]));
}

/* In a table with one run per row, "n" is a run number, or a problem size that precedes the outcome or
 * repeats with the same labels. */
static gboolean
is_run_count (const WgTablePreview *preview, guint cell)
{
  g_autoptr (GHashTable) label_sets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean is_sequence = preview->rows->len > 2, is_constant = preview->rows->len > 2;

  for (guint row = 0; row < preview->rows->len; row++)
    {
      GString *labels = g_string_new (NULL);

      for (guint other = 0; preview->header[other] != NULL; other++)
        g_string_append_printf (labels, "%s\t",
                                other != cell ? wg_table_preview_get_cell (preview, row, other) : "");
      if (!g_hash_table_add (label_sets, g_string_free (labels, FALSE)))
        return FALSE;
      is_sequence =
          is_sequence && get_count (preview, row, (int) cell) == get_count (preview, 0, (int) cell) + row;
      is_constant = is_constant && get_count (preview, row, (int) cell) == get_count (preview, 0, (int) cell);
    }
  return preview->rows->len > 0 && !isnan (get_count (preview, 0, (int) cell)) && !is_sequence
         && !is_constant;
}

static gboolean
is_run_count_header (const char *header)
{
  g_autofree char *lowercase = wg_header_normalize (header);

  return wg_header_matches (wg_span_from_text (lowercase),
                            WG_NAMES ("n", "count", "counts", "num", "number", "cnt", "freq", "frequency",
                                      "cases", "samples", "trials", "amount", "tally", "anzahl", "次数",
                                      "数量"))
         || wg_text_matches_any_glob (lowercase, WG_NAMES ("*runs", "*injections", "*occurrences"));
}

/* Returns TRUE if @header names a property of one run. */
static gboolean
is_run_property_header (const char *header)
{
  WgUnit unit;

  return wg_header_matches (wg_header_strip_unit (header, &unit),
                            WG_NAMES ("id", "run", "run id", "run no.", "index", "trial", "seed", "latency",
                                      "cycle", "cycles", "duration"));
}

/* Returns TRUE if most groups of rows list several outcomes, each once, followed only by unmapped numbers.
 * The cells before the outcome identify the group. */
static gboolean
is_outcome_summary (const WgTablePreview *preview, const WgCampaignColumn **columns, guint outcome_cell)
{
  g_autoptr (GHashTable) groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint cell = outcome_cell + 1; preview->header[cell] != NULL; cell++)
    if (columns[cell] != NULL || is_run_property_header (preview->header[cell])
        || !wg_table_preview_has_majority (preview, cell, wg_cell_is_quantity))
      return FALSE;
  for (guint row = 0; row < preview->rows->len; row++)
    {
      GString *labels = g_string_new (NULL);

      for (guint cell = 0; cell < outcome_cell; cell++)
        g_string_append_printf (labels, "%s\t", wg_table_preview_get_cell (preview, row, cell));
      g_hash_table_add (groups, g_strdup (labels->str));
      g_string_append (labels, wg_table_preview_get_cell (preview, row, outcome_cell));
      if (!g_hash_table_add (rows, g_string_free (labels, FALSE)))
        return FALSE;
    }
  return preview->header[outcome_cell + 1] != NULL && preview->rows->len > 0
         && 2 * preview->rows->len >= 3 * g_hash_table_size (groups);
}

/* Returns TRUE for two columns in the order of `uniq -c`: unmapped numbers, then each outcome once. */
static gboolean
is_summary_with_leading_numbers (const WgTablePreview *preview, const WgCampaignColumn **columns,
                                 guint outcome_cell)
{
  g_autoptr (GHashTable) outcomes = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean is_row_number = TRUE;

  if (outcome_cell != 1 || preview->header[2] != NULL || columns[0] != NULL
      || is_run_property_header (preview->header[0]) || g_ascii_strcasecmp (preview->header[0], "n") == 0)
    return FALSE;
  for (guint row = 0; row < preview->rows->len; row++)
    {
      if (!g_hash_table_add (outcomes, wg_table_preview_get_cell (preview, row, 1))
          || isnan (get_count (preview, row, 0)))
        return FALSE;
      is_row_number = is_row_number && get_count (preview, row, 0) == get_count (preview, 0, 0) + row;
    }
  return !is_row_number;
}

int
wg_find_run_count (const WgTablePreview *preview, const WgCampaignColumn **columns, guint outcome_cell)
{
  for (guint cell = outcome_cell + 1; preview->header[cell] != NULL; cell++)
    if (columns[cell] == NULL && is_run_count_header (preview->header[cell]) && is_run_count (preview, cell))
      return (int) cell;
  return is_run_count_header (preview->header[0])
                 && is_summary_with_leading_numbers (preview, columns, outcome_cell)
             ? 0
             : -1;
}

gboolean
wg_is_summary_without_run_count (const WgTablePreview *preview, const WgCampaignColumn **columns,
                                 guint outcome_cell)
{
  for (guint cell = outcome_cell + 1; preview->header[cell] != NULL; cell++)
    if (is_run_count_header (preview->header[cell]))
      return FALSE;
  return is_outcome_summary (preview, columns, outcome_cell)
         || is_summary_with_leading_numbers (preview, columns, outcome_cell);
}
