#include "model/analysis/compare/line-changes.h"

/* If fewer of the measured lines correspond, the sides are different functions of their files. */
#define MIN_SHARED_FRACTION 0.25
#define CONTEXT_LINE_COUNT 2

/* The values of one side in one file. */
typedef struct
{
  WgResult *result; /* grouped by file and line */
  guint *rows;      /* by line of the listing: the row of @result plus one, or 0 */
  guint line_count; /* with a value */
} SideValues;

static gint64
get_line (const WgResult *result, guint row, WgValue file)
{
  const WgValue *group = wg_result_get_group (result, row);

  return group[0] == file && wg_value_is_integer (group[1]) && wg_value_to_integer (group[1]) < G_MAXUINT
                 && !isnan (wg_result_get_value (result, 0, row))
             ? wg_value_to_integer (group[1])
             : 0;
}

static const WgListing *
find_listing (const WgStudy *study, WgValue file)
{
  const WgNamedListing *named_listing = wg_study_find_listing (study, file);

  return named_listing != NULL ? named_listing->listing : NULL;
}

/* The versions of an edited file have different names in the study, but the same name on disk. */
static const char *
get_original_name (const WgStudy *study, WgValue file)
{
  const WgListing *listing = find_listing (study, file);

  return listing != NULL ? listing->name : wg_value_to_text (file);
}

/* Selects the file named @preferred_name, which may be NULL, or else the one with the largest sum. Returns
 * FALSE if no line has a value. */
static gboolean
select_file (const WgStudy *study, const WgResult *result, const char *preferred_name, WgValue *file)
{
  g_autoptr (WgTuples) files = wg_tuples_new (1);
  g_autoptr (GArray) sums = g_array_new (FALSE, TRUE, sizeof (double));
  double max_sum = -1;

  for (guint row = 0, index = 0; row < wg_result_get_row_count (result); row++)
    {
      const WgValue *group = wg_result_get_group (result, row);

      if (get_line (result, row, group[0]) <= 0)
        continue;
      if (files->length == 0 || wg_tuples_get (files, index)[0] != group[0])
        {
          index = wg_tuples_add (files, group);
          g_array_set_size (sums, files->length);
        }
      g_array_index (sums, double, index) += fabs (wg_result_get_value (result, 0, row));
    }
  for (guint i = 0; i < files->length; i++)
    {
      WgValue candidate = wg_tuples_get (files, i)[0];
      double sum = g_strcmp0 (get_original_name (study, candidate), preferred_name) == 0
                       ? INFINITY
                       : g_array_index (sums, double, i);

      if (sum > max_sum)
        {
          max_sum = sum;
          *file = candidate;
        }
    }
  return files->length > 0;
}

static void
index_lines (SideValues *side, WgValue file, const WgListing *listing)
{
  side->rows = g_new0 (guint, listing->n_lines + 1);
  for (guint row = 0; row < wg_result_get_row_count (side->result); row++)
    {
      gint64 line = get_line (side->result, row, file);

      if (line > 0 && line <= listing->n_lines)
        {
          side->rows[line] = row + 1;
          side->line_count++;
        }
    }
}

/* Returns NULL if enough measured lines correspond in @pairs. Otherwise aligns the sections of the files that
 * only one side executed. */
static GArray *
align_functions (const WgLineChanges *changes, const SideValues sides[WG_N_SIDES], const GArray *pairs)
{
  WgLineRange ranges[WG_N_SIDES] = { { changes->listings[0] }, { changes->listings[1] } };
  guint shared_count = 0;

  for (guint i = 0; i < pairs->len; i++)
    {
      const guint *lines = wg_line_pairs_get_at (pairs, i)->lines;
      gboolean is_shared = sides[0].rows[lines[0]] > 0 && sides[1].rows[lines[1]] > 0;

      shared_count += is_shared;
      for (guint side = 0; side < WG_N_SIDES; side++)
        if (!is_shared && sides[side].rows[lines[side]] > 0)
          {
            if (ranges[side].first_line == 0)
              ranges[side].first_line = MAX (lines[side], CONTEXT_LINE_COUNT + 1) - CONTEXT_LINE_COUNT;
            ranges[side].last_line = MIN (lines[side] + CONTEXT_LINE_COUNT, ranges[side].listing->n_lines);
          }
    }
  return shared_count < MIN_SHARED_FRACTION * MIN (sides[0].line_count, sides[1].line_count)
             ? wg_align_lines (ranges)
             : NULL;
}

static void
add_aligned_rows (WgLineChanges *changes, SideValues sides[WG_N_SIDES])
{
  g_autoptr (GArray) file_pairs = wg_align_lines ((WgLineRange[]){
      wg_listing_get_range (changes->listings[0]), wg_listing_get_range (changes->listings[1]) });
  g_autoptr (GArray) function_pairs = NULL;
  const GArray *pairs;

  for (guint side = 0; side < WG_N_SIDES; side++)
    index_lines (&sides[side], changes->files[side], changes->listings[side]);
  function_pairs = align_functions (changes, sides, file_pairs);
  pairs = function_pairs != NULL ? function_pairs : file_pairs;
  g_array_set_size (changes->rows, pairs->len);
  for (guint i = 0; i < pairs->len; i++)
    {
      WgLineChange *change = wg_line_changes_get_row (changes, i);

      change->pair = *wg_line_pairs_get_at (pairs, i);
      for (guint side = 0; side < WG_N_SIDES; side++)
        {
          guint row = sides[side].rows[change->pair.lines[side]];

          change->values[side] = row > 0 ? wg_result_get_value (sides[side].result, 0, row - 1) : NAN;
        }
    }
}

static int
compare_line_numbers (gconstpointer a, gconstpointer b)
{
  guint first = ((const WgLineChange *) a)->pair.lines[0], second = ((const WgLineChange *) b)->pair.lines[0];

  return (first > second) - (first < second);
}

/* Without both texts, the lines that have values are paired by their numbers. */
static void
add_numbered_rows (WgLineChanges *changes, const SideValues sides[WG_N_SIDES])
{
  g_autoptr (WgTuples) lines = wg_tuples_new (1);

  for (guint side = 0; side < WG_N_SIDES; side++)
    for (guint row = 0; row < wg_result_get_row_count (sides[side].result); row++)
      {
        gint64 line = get_line (sides[side].result, row, changes->files[side]);
        guint index;

        if (line <= 0)
          continue;
        index = wg_tuples_add (lines, &(WgValue){ wg_value_from_integer (line) });
        if (index == changes->rows->len)
          g_array_append_vals (changes->rows,
                               &(WgLineChange){ { { (guint) line, (guint) line }, TRUE }, { NAN, NAN } }, 1);
        wg_line_changes_get_row (changes, index)->values[side] =
            wg_result_get_value (sides[side].result, 0, row);
      }
  g_array_sort (changes->rows, compare_line_numbers);
}

static void
scale_values (WgLineChanges *changes, const WgComparison *comparison)
{
  const WgMatch *match = wg_comparison_get_main_match (comparison);

  changes->is_per_launch =
      comparison->basis == WG_BASIS_PER_LAUNCH && changes->metric->aggregation == WG_AGGREGATION_SUM
      && wg_study_has_values (comparison->study, WG_TABLE_HAS_LINES, WG_DIMENSION_KERNEL);
  for (guint i = 0; i < changes->rows->len; i++)
    for (guint side = 0; side < WG_N_SIDES; side++)
      {
        double *value = &wg_line_changes_get_row (changes, i)->values[side];

        changes->max_line = MAX (changes->max_line, wg_line_changes_get_row (changes, i)->pair.lines[side]);
        *value /= changes->is_per_launch ? match->launch_counts[side] : 1;
        changes->maxima[side] = fabs (*value) > changes->maxima[side] ? fabs (*value) : changes->maxima[side];
      }
}

static WgLineChanges *
query_changes (const WgComparison *comparison, const WgMetric *metric, const char *const *dimensions)
{
  WgLineChanges changes = { metric, .max_line = 1 };
  SideValues sides[WG_N_SIDES] = { { NULL } };
  gboolean has_values = TRUE;

  for (guint side = 0; side < WG_N_SIDES && has_values; side++)
    {
      g_autoptr (WgSelection) where = wg_comparison_select_match (
          comparison, wg_comparison_get_main_match (comparison), side, WG_TABLE_HAS_LINES);

      sides[side].result = wg_query_run (
          &(WgQuery){ dimensions, WG_NAMES (metric->name), where, .table_flags = WG_TABLE_HAS_LINES },
          comparison->study);
      has_values = select_file (comparison->study, sides[side].result,
                                side > 0 ? get_original_name (comparison->study, changes.files[0]) : NULL,
                                &changes.files[side]);
      changes.listings[side] = find_listing (comparison->study, changes.files[side]);
    }
  if (has_values)
    {
      changes.rows = g_array_new (FALSE, FALSE, sizeof (WgLineChange));
      if (changes.listings[WG_SIDE_BASELINE] != NULL && changes.listings[WG_SIDE_OTHER] != NULL)
        add_aligned_rows (&changes, sides);
      else
        add_numbered_rows (&changes, sides);
      scale_values (&changes, comparison);
    }
  for (guint side = 0; side < WG_N_SIDES; side++)
    {
      g_clear_pointer (&sides[side].result, wg_result_free);
      g_free (sides[side].rows);
    }
  return has_values ? g_memdup2 (&changes, sizeof changes) : NULL;
}

WgLineChanges *
wg_comparison_query_line_changes (const WgComparison *comparison, const char *metric, gboolean uses_assembly)
{
  const WgStudyMetric *study_metric =
      metric != NULL ? wg_study_find_metric (comparison->study, metric) : NULL;
  WgLineChanges *changes = NULL;

  if (study_metric == NULL || wg_comparison_has_campaigns (comparison))
    return NULL;
  if (!uses_assembly && wg_study_has_values (comparison->study, WG_TABLE_HAS_LINES, WG_DIMENSION_SOURCE_LINE))
    changes = query_changes (comparison, &study_metric->metric,
                             WG_NAMES (WG_DIMENSION_SOURCE_FILE, WG_DIMENSION_SOURCE_LINE));
  return changes != NULL ? changes
                         : query_changes (comparison, &study_metric->metric,
                                          WG_NAMES (WG_DIMENSION_FILE, WG_DIMENSION_LINE));
}

void
wg_line_changes_free (WgLineChanges *changes)
{
  g_array_unref (changes->rows);
  g_free (changes);
}

/* Returns NAN if neither side has a value. */
static double
measure_change (const WgLineChange *row)
{
  double difference = fabs (row->values[WG_SIDE_OTHER] - row->values[WG_SIDE_BASELINE]);

  return !isnan (difference) ? difference
                             : fabs (fmax (row->values[WG_SIDE_BASELINE], row->values[WG_SIDE_OTHER]));
}

GArray *
wg_line_changes_list_largest (const WgLineChanges *changes, guint count)
{
  GArray *indexes = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < changes->rows->len; i++)
    {
      double change = measure_change (wg_line_changes_get_row (changes, i));
      guint position = indexes->len;

      while (position > 0
             && change > measure_change (
                    wg_line_changes_get_row (changes, g_array_index (indexes, guint, position - 1))))
        position--;
      if (position < count && !isnan (change))
        g_array_insert_val (indexes, position, i);
      if (indexes->len > count)
        g_array_set_size (indexes, count);
    }
  return indexes;
}

WgSpan
wg_line_changes_get_text (const WgLineChanges *changes, const WgLineChange *row, WgSide side)
{
  return changes->listings[side] != NULL && row->pair.lines[side] > 0
             ? wg_listing_get_line (changes->listings[side], row->pair.lines[side])
             : wg_span_from_text ("");
}

/* Deleted lines remain in @file. */
static void
map_lines (WgResult *result, const WgStudy *study, WgValue file, WgValue target_file)
{
  const WgListing *listing = find_listing (study, file);
  g_autoptr (GArray) pairs = wg_align_lines ((WgLineRange[]){
      wg_listing_get_range (listing), wg_listing_get_range (find_listing (study, target_file)) });
  g_autofree guint *target_lines = g_new0 (guint, listing->n_lines + 1);
  g_autoptr (WgTuples) groups = result->groups;
  WgValue *keys;

  for (guint i = 0; i < pairs->len; i++)
    target_lines[wg_line_pairs_get_at (pairs, i)->lines[0]] = wg_line_pairs_get_at (pairs, i)->lines[1];
  result->groups = wg_tuples_new (2);
  keys = wg_tuples_append (result->groups, groups->length);
  for (guint row = 0; row < groups->length; row++)
    {
      const WgValue *group = wg_tuples_get (groups, row);
      gint64 line = group[0] == file && wg_value_is_integer (group[1]) ? wg_value_to_integer (group[1]) : 0;
      gboolean is_mapped = line > 0 && line <= listing->n_lines && target_lines[line] > 0;

      *keys++ = is_mapped ? target_file : group[0];
      *keys++ = is_mapped ? wg_value_from_integer (target_lines[line]) : group[1];
    }
}

gboolean
wg_result_map_edited_lines (WgResult *result, const WgStudy *study, const WgTuples *files,
                            const WgTuples *target_files)
{
  g_autoptr (GHashTable) targets =
      g_hash_table_new (NULL, NULL); /* name on disk → element of @target_files */
  gboolean has_edits = FALSE;

  for (guint i = 0; i < target_files->length; i++)
    {
      const WgValue *file = wg_tuples_get (target_files, i);
      const WgListing *listing = find_listing (study, *file);

      if (listing != NULL && listing->kind == WG_LISTING_SOURCE
          && wg_tuples_find (files, file) == WG_NOT_FOUND)
        g_hash_table_insert (targets, (gpointer) listing->name, (gpointer) file);
    }
  for (guint i = 0; i < files->length; i++)
    {
      const WgValue *file = wg_tuples_get (files, i);
      const WgListing *listing = find_listing (study, *file);
      gpointer target_file;

      if (listing != NULL && wg_tuples_find (target_files, file) == WG_NOT_FOUND
          && g_hash_table_steal_extended (targets, listing->name, NULL, &target_file))
        {
          map_lines (result, study, *file, *(const WgValue *) target_file);
          has_edits = TRUE;
        }
    }
  return has_edits;
}
