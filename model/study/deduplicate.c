#include "model/study/deduplicate.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/span.h"
#include "model/data/grouping.h"
#include "model/data/record-copy.h"
#include "model/gpu/kernel-name.h"
#include "model/gpu/outcome.h"
#include "model/gpu/unknown-outcomes.h"
#include "model/study/export-matching.h"

#define get_file(files, i) ((WgFile *) g_ptr_array_index (files, i))

/* Returns the table of @file if it has exactly one, apart from the ranges and samples of a trace, and that
 * has any of @flags. Otherwise returns NULL. */
static const WgTable *
get_table (const WgFile *file, WgTableFlags flags)
{
  for (guint i = 1; i < file->tables->len; i++)
    if (!wg_table_has_flag (file->tables->pdata[i], WG_TABLE_HAS_RANGES | WG_TABLE_HAS_SAMPLES))
      return NULL;
  return file->tables->len > 0 && wg_table_has_flag (file->tables->pdata[0], flags) ? file->tables->pdata[0]
                                                                                    : NULL;
}

static gboolean
supersedes_file (const WgFormatRelations *relations, const WgFile *file)
{
  return relations != NULL && relations->supersedes != NULL && file->format != NULL
         && g_strv_contains (relations->supersedes, file->format);
}

/* Returns TRUE if the format of @file has summary formats, and is not one of them. */
static gboolean
is_detailed (const WgFile *file)
{
  return file->relations != NULL && file->relations->supersedes != NULL
         && !supersedes_file (file->relations, file);
}

/* Returns the distinct WgFormatRelations of the detailed @files. */
static GPtrArray *
list_detailed_formats (const GPtrArray *files)
{
  GPtrArray *formats = g_ptr_array_new ();

  for (guint i = 0; i < files->len; i++)
    if (is_detailed (get_file (files, i))
        && !g_ptr_array_find (formats, get_file (files, i)->relations, NULL))
      g_ptr_array_add (formats, (gpointer) get_file (files, i)->relations);
  return formats;
}

/* Like get_table(), but returns NULL unless one of @detailed_formats supersedes @file. */
static const WgTable *
get_summary_table (const WgFile *file, WgTableFlags flags, const GPtrArray *detailed_formats)
{
  for (guint i = 0; i < detailed_formats->len; i++)
    if (supersedes_file (detailed_formats->pdata[i], file))
      return get_table (file, flags);
  return NULL;
}

static const WgTable *
get_detailed_table (const WgFile *file, WgTableFlags flags)
{
  return is_detailed (file) ? get_table (file, flags) : NULL;
}

static WgValue
get_value (const WgTable *table, const char *dimension, guint record)
{
  return wg_dimension_get_value (wg_table_find_dimension (table, dimension), record);
}

/* Copies @file, which is immutable once it is in a study. Takes ownership of @table, which may be NULL. */
static WgFile *
copy_with_table (const WgFile *file, WgTable *table)
{
  WgFile *copy = wg_file_new (file->name, file->location);

  copy->format = file->format;
  copy->relations = file->relations;
  copy->origin = file->origin;
  copy->directory_id = file->directory_id;
  copy->directory_name = file->directory_name;
  copy->is_explicit = file->is_explicit;
  for (guint i = 0; i < file->notes->len; i++)
    wg_notes_add (copy->notes, g_array_index (file->notes, WgNote, i).line, "%s",
                  g_array_index (file->notes, WgNote, i).text);
  if (table != NULL)
    {
      g_ptr_array_extend (copy->commands, file->commands, NULL, NULL);
      g_ptr_array_add (copy->tables, table);
    }
  return copy;
}

/* Takes ownership of @remaining_table, which may be NULL. */
static void
replace_table (GPtrArray *files, guint index, WgTable *remaining_table, const WgFile *detailed_file)
{
  g_autoptr (WgFile) old = get_file (files, index);
  WgFile *file = files->pdata[index] = copy_with_table (old, remaining_table);

  file->original = wg_file_ref (old->original != NULL ? old->original : old);
  wg_notes_add (
      file->notes, 0,
      remaining_table != NULL
          ? _ ("Some rows are omitted, because files such as %s contain the same results in more detail")
          : _ ("This file is omitted, because %s contains the same results in more detail"),
      detailed_file->name);
}

/* Stores the directory ID, launch count and total nanoseconds of the kernels of @table in @totals. Ignores
 * memory copies and names, because summaries omit the former and may truncate the latter. */
static void
compute_kernel_totals (const WgFile *file, const WgTable *table, WgValue totals[3])
{
  const WgDimension *symbols = wg_table_find_dimension (table, WG_DIMENSION_SYMBOL);
  const double *durations = wg_table_find_values (table, WG_METRIC_DURATION);
  const double *weights = wg_table_get_weights (table);
  g_autofree gboolean *is_copy = g_new0 (gboolean, symbols != NULL ? symbols->key.n_codes : 0);
  double launches = 0, nanoseconds = 0;

  for (guint code = 0; symbols != NULL && code < symbols->key.n_codes; code++)
    {
      WgKernelName name;

      wg_kernel_name_parse (wg_value_to_text (symbols->values[code]), &name);
      is_copy[code] = name.is_copy;
    }
  for (guint i = 0; symbols != NULL && durations != NULL && i < table->n_records; i++)
    if (!is_copy[wg_key_get_code (&symbols->key, i)])
      {
        launches += wg_get_record_weight (weights, i);
        nanoseconds += round (durations[i] * 1e9);
      }
  totals[0] = wg_value_from_integer (file->directory_id);
  totals[1] =
      launches > 0 && launches < 0x1p53 ? wg_value_from_integer ((gint64) launches) : WG_VALUE_MISSING;
  totals[2] = nanoseconds > 0 && nanoseconds < 0x1p53 ? wg_value_from_integer ((gint64) nanoseconds)
                                                      : WG_VALUE_MISSING;
}

/* Equal totals identify the same execution: separate executions differ at nanosecond resolution. */
static void
drop_kernel_summaries (GPtrArray *files, const GPtrArray *detailed_formats)
{
  g_autoptr (WgTuples) all_totals = wg_tuples_new (3);
  g_autoptr (GArray) summaries =
      g_array_new (FALSE, FALSE, sizeof (guint[2])); /* file index and totals index */
  g_autoptr (GHashTable) trace_of_totals = g_hash_table_new (NULL, NULL);
  WgValue totals[3];

  for (guint i = 0; i < files->len; i++)
    {
      const WgTable *summary =
          get_summary_table (get_file (files, i), WG_TABLE_HAS_LAUNCHES, detailed_formats);

      if (summary == NULL)
        continue;
      compute_kernel_totals (get_file (files, i), summary, totals);
      if (totals[2] != WG_VALUE_MISSING)
        g_array_append_vals (summaries, (guint[]){ i, wg_tuples_add (all_totals, totals) }, 1);
    }
  for (guint i = 0; summaries->len > 0 && i < files->len; i++)
    {
      const WgTable *trace = get_detailed_table (get_file (files, i), WG_TABLE_HAS_LAUNCHES);
      const WgFile *other_trace;
      gpointer key;

      if (trace == NULL)
        continue;
      compute_kernel_totals (get_file (files, i), trace, totals);
      key = GUINT_TO_POINTER (wg_tuples_find (all_totals, totals));
      other_trace = g_hash_table_lookup (trace_of_totals, key);
      if (other_trace == NULL || !supersedes_file (other_trace->relations, get_file (files, i)))
        g_hash_table_insert (trace_of_totals, key, get_file (files, i));
    }
  for (guint i = 0; i < summaries->len; i++)
    {
      const guint *summary = &g_array_index (summaries, guint, (gsize) 2 * i);
      const WgFile *trace = g_hash_table_lookup (trace_of_totals, GUINT_TO_POINTER (summary[1]));

      if (trace != NULL && supersedes_file (trace->relations, get_file (files, summary[0])))
        replace_table (files, summary[0], NULL, trace);
    }
}

enum
{
  APP,
  GROUP,
  MODEL,
  N_LABELS
};

/* The runs of one application, instruction group and fault model. */
typedef struct
{
  const WgFile *file;
  WgValue labels[N_LABELS];
  /* These cover the runs whose outcome the summary tables count. A fingerprint is the sum of their outcome
   * hashes. */
  guint64 n_runs, fingerprint, injected_fingerprint;
  gboolean is_matched;
} Campaign;

/* Appends the campaigns of @table to @campaigns, and returns the campaign index of each record. */
static guint *
list_campaigns (const WgFile *file, const WgTable *table, GArray *campaigns)
{
  const WgDimension *labels[] = { wg_table_find_dimension (table, WG_DIMENSION_APP),
                                  wg_table_find_dimension (table, WG_DIMENSION_GROUP),
                                  wg_table_find_dimension (table, WG_DIMENSION_MODEL) };
  const WgDimension *outcomes = wg_table_find_dimension (table, WG_DIMENSION_OUTCOME);
  const WgDimension *opcodes = wg_table_find_dimension (table, WG_DIMENSION_OPCODE);
  const double *weights = wg_table_get_weights (table);
  WgValue uncategorized = wg_value_from_text ("Uncategorized");
  g_autoptr (WgTuples) seen = wg_tuples_new (N_LABELS);
  guint *campaign_indices = g_new (guint, table->n_records);
  guint first = campaigns->len;

  for (guint i = 0; i < table->n_records; i++)
    {
      WgValue outcome = wg_dimension_get_value (outcomes, i);
      double weight = outcome != uncategorized ? wg_get_record_weight (weights, i) : 0;
      guint64 n_runs = weight > 0 && weight < 0x1p53 ? (guint64) weight : 0;
      guint64 hash = n_runs * g_str_hash (wg_value_to_text (outcome));
      Campaign new_campaign = { file }, *campaign;

      for (guint j = 0; j < N_LABELS; j++)
        new_campaign.labels[j] = wg_dimension_get_value (labels[j], i);
      campaign_indices[i] = first + wg_tuples_add (seen, new_campaign.labels);
      if (campaign_indices[i] == campaigns->len)
        g_array_append_val (campaigns, new_campaign);
      campaign = &g_array_index (campaigns, Campaign, campaign_indices[i]);
      campaign->n_runs += n_runs;
      campaign->fingerprint += hash;
      campaign->injected_fingerprint += wg_dimension_get_value (opcodes, i) != WG_VALUE_MISSING ? hash : 0;
    }
  return campaign_indices;
}

/* @results may have more runs than when @summary was written. Moved or renamed results have lost labels and
 * are matched @by_counts; some summaries omit the runs without an injection. */
static gboolean
is_summary_of (const Campaign *summary, const Campaign *results, gboolean by_counts)
{
  if (!by_counts)
    return memcmp (summary->labels, results->labels, sizeof summary->labels) == 0
           && summary->n_runs <= results->n_runs;
  for (guint i = 0; i < N_LABELS; i++)
    if (i != GROUP && results->labels[i] != WG_VALUE_MISSING && results->labels[i] != summary->labels[i])
      return FALSE;
  return !results->is_matched && summary->n_runs > 0
         && (summary->fingerprint == results->fingerprint
             || summary->fingerprint == results->injected_fingerprint);
}

/* Sets is_matched on the matching @summaries, and returns the results file of the first match, or NULL. */
static const WgFile *
match_campaigns (GArray *summaries, GArray *all_results)
{
  const WgFile *detailed_file = NULL;

  for (guint i = 0; i < all_results->len; i++)
    g_array_index (all_results, Campaign, i).is_matched = FALSE;
  for (int by_counts = FALSE; by_counts <= TRUE; by_counts++)
    for (guint i = 0; i < summaries->len; i++)
      for (guint j = 0; j < all_results->len && !g_array_index (summaries, Campaign, i).is_matched; j++)
        {
          Campaign *summary = &g_array_index (summaries, Campaign, i),
                   *results = &g_array_index (all_results, Campaign, j);

          if (!is_summary_of (summary, results, by_counts))
            continue;
          summary->is_matched = results->is_matched = TRUE;
          detailed_file = detailed_file != NULL ? detailed_file : results->file;
        }
  return detailed_file;
}

static GArray *
list_results (const GPtrArray *files)
{
  GArray *campaigns = g_array_new (FALSE, FALSE, sizeof (Campaign));

  for (guint i = 0; i < files->len; i++)
    {
      const WgTable *table = get_detailed_table (get_file (files, i), WG_TABLE_HAS_OUTCOMES);

      if (table != NULL)
        g_free (list_campaigns (get_file (files, i), table, campaigns));
    }
  return campaigns;
}

/* A summary table retains the campaigns whose results files are not loaded. */
static void
drop_campaign_summaries (GPtrArray *files, const GPtrArray *detailed_formats)
{
  g_autoptr (GArray) all_results = NULL;

  for (guint i = 0; i < files->len; i++)
    {
      const WgTable *table = get_summary_table (get_file (files, i), WG_TABLE_HAS_OUTCOMES, detailed_formats);
      g_autoptr (GArray) summaries = NULL;
      g_autoptr (GArray) retained_records = NULL;
      g_autofree guint *campaign_indices = NULL;
      const WgFile *detailed_file;

      if (table == NULL)
        continue;
      all_results = all_results != NULL ? all_results : list_results (files);
      summaries = g_array_new (FALSE, FALSE, sizeof (Campaign));
      campaign_indices = list_campaigns (get_file (files, i), table, summaries);
      detailed_file = match_campaigns (summaries, all_results);
      retained_records = g_array_new (FALSE, FALSE, sizeof (guint));
      for (guint record = 0; record < table->n_records; record++)
        if (!g_array_index (summaries, Campaign, campaign_indices[record]).is_matched)
          g_array_append_val (retained_records, record);
      if (detailed_file != NULL)
        replace_table (files, i,
                       retained_records->len > 0 ? wg_table_copy_records (table, retained_records) : NULL,
                       detailed_file);
    }
}

/* A merge script can relabel any run as a DUE or with an unknown label, but never exchanges masked runs and
 * SDCs. */
static gboolean
are_verdicts_compatible (WgValue a, WgValue b)
{
  WgSeverity severities[] = { wg_severity_from_value (a), wg_severity_from_value (b) };

  return MAX (severities[0], severities[1]) >= WG_SEVERITY_DUE
         || (severities[0] == WG_SEVERITY_MASKED) == (severities[1] == WG_SEVERITY_MASKED);
}

static const char *const site_dimensions[] = { WG_DIMENSION_LINE, WG_DIMENSION_BIT, WG_DIMENSION_THREAD_X,
                                               WG_DIMENSION_THREAD_Y, WG_DIMENSION_SYMBOL };
#define N_SITE_DIMENSIONS G_N_ELEMENTS (site_dimensions)

/* Returns TRUE if the runs of the shorter table are the first runs of the other. Either may lack the fault
 * sites. */
static gboolean
has_same_runs (const WgTable *a, const WgTable *b)
{
  const double *errors[] = { wg_table_find_values (a, WG_METRIC_ERROR),
                             wg_table_find_values (b, WG_METRIC_ERROR) };
  gboolean has_sites =
      wg_table_has_values (a, WG_DIMENSION_LINE) && wg_table_has_values (b, WG_DIMENSION_LINE);

  for (guint i = 0; i < MIN (a->n_records, b->n_records); i++)
    {
      for (guint j = 0; has_sites && j < N_SITE_DIMENSIONS; j++)
        if (get_value (a, site_dimensions[j], i) != get_value (b, site_dimensions[j], i))
          return FALSE;
      /* G-SEPM's script gives a run with an infinite error the result of the previous run. */
      if (errors[0] != NULL && errors[1] != NULL && (isinf (errors[0][i]) || isinf (errors[1][i])))
        continue;
      if ((errors[0] != NULL && errors[1] != NULL && islessgreater (errors[0][i], errors[1][i]))
          || !are_verdicts_compatible (get_value (a, WG_DIMENSION_VERDICT, i),
                                       get_value (b, WG_DIMENSION_VERDICT, i)))
        return FALSE;
    }
  return TRUE;
}

/* Ranks files of the same runs: one with unknown outcomes, then an unmerged one, then merged ones by the
 * number of outcomes that they distinguish. */
static guint
get_detail_rank (const WgFile *file, const WgTable *table)
{
  g_autofree char *unknown_outcomes = wg_describe_unknown_outcomes (file->tables);
  g_autoptr (WgTuples) outcomes = wg_table_list_distinct (table, WG_NAMES (WG_DIMENSION_OUTCOME));

  return unknown_outcomes != NULL ? 0 : 1 + (supersedes_file (file->relations, file) ? outcomes->length : 0);
}

/* Drops the file at index @i or the merged file at index @j if the other has all of its runs. */
static void
drop_less_detailed_file (GPtrArray *files, guint i, guint j)
{
  const WgFile *file = get_file (files, i), *merged_file = get_file (files, j);
  const WgTable *table = get_table (file, WG_TABLE_HAS_OUTCOMES),
                *merged = get_table (merged_file, WG_TABLE_HAS_OUTCOMES);

  if (i == j || file->directory_id != merged_file->directory_id || table == NULL || merged == NULL
      || !supersedes_file (merged_file->relations, file) || !has_same_runs (table, merged))
    return;
  if (table->n_records != merged->n_records
          ? table->n_records < merged->n_records
          : get_detail_rank (file, table) <= get_detail_rank (merged_file, merged))
    replace_table (files, i, NULL, merged_file);
  else
    replace_table (files, j, NULL, file);
}

/* Returns the indices (guint) of the merged files that share the directory of @file and, if @uses_site, the
 * fault site of its first run. */
static GArray *
get_candidates (WgTuples *keys, GPtrArray *candidates_by_key, const WgFile *file, gboolean uses_site)
{
  const WgTable *table = get_table (file, WG_TABLE_HAS_OUTCOMES);
  WgValue key[1 + N_SITE_DIMENSIONS] = { wg_value_from_integer (file->directory_id) };
  guint index;

  for (guint i = 0; i < N_SITE_DIMENSIONS; i++)
    key[1 + i] = uses_site ? get_value (table, site_dimensions[i], 0) : WG_VALUE_MISSING;
  index = wg_tuples_add (keys, key);
  if (index == candidates_by_key->len)
    g_ptr_array_add (candidates_by_key, g_array_new (FALSE, FALSE, sizeof (guint)));
  return candidates_by_key->pdata[index];
}

static gboolean
has_fault_sites (const WgFile *file)
{
  const WgTable *table = get_table (file, WG_TABLE_HAS_OUTCOMES);

  return table != NULL && wg_table_has_values (table, WG_DIMENSION_LINE);
}

/* Some injectors merge the outcomes of a directory into several files. Retains the most detailed file. */
static void
drop_unmerged_outcomes (GPtrArray *files)
{
  g_autoptr (WgTuples) keys = wg_tuples_new (1 + N_SITE_DIMENSIONS);
  g_autoptr (GPtrArray) candidates_by_key = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < files->len; i++)
    {
      const WgFile *file = get_file (files, i);

      if (!supersedes_file (file->relations, file))
        continue;
      g_array_append_val (get_candidates (keys, candidates_by_key, file, FALSE), i);
      if (has_fault_sites (file))
        g_array_append_val (get_candidates (keys, candidates_by_key, file, TRUE), i);
    }
  for (guint i = files->len; keys->length > 0 && i-- > 0;)
    {
      const WgFile *file = get_file (files, i);
      const GArray *candidates = get_candidates (keys, candidates_by_key, file, has_fault_sites (file));

      for (guint j = 0; j < candidates->len && get_table (get_file (files, i), WG_TABLE_HAS_OUTCOMES) != NULL;
           j++)
        drop_less_detailed_file (files, i, g_array_index (candidates, guint, j));
    }
}

static void
drop_exports (GPtrArray *files)
{
  for (guint i = 0; i < files->len; i++)
    {
      const WgFile *report = get_file (files, i);

      for (guint j = 0; report->relations != NULL && report->relations->exports != NULL && j < files->len;
           j++)
        if (wg_file_is_export_of (get_file (files, j), report))
          replace_table (files, j, NULL, report);
    }
}

void
wg_deduplicate_files (GPtrArray *files)
{
  g_autoptr (GPtrArray) detailed_formats = list_detailed_formats (files);

  drop_kernel_summaries (files, detailed_formats);
  drop_campaign_summaries (files, detailed_formats);
  drop_unmerged_outcomes (files);
  drop_exports (files);
}

/* Returns a copy of @original with all its results. */
static WgFile *
restore_file (const WgFile *original)
{
  WgFile *file = copy_with_table (original, NULL);

  g_ptr_array_extend (file->commands, original->commands, NULL, NULL);
  for (guint i = 0; i < original->tables->len; i++)
    g_ptr_array_add (file->tables, wg_table_ref (original->tables->pdata[i]));
  for (guint i = 0; i < original->listings->len; i++)
    g_ptr_array_add (file->listings, wg_listing_ref (original->listings->pdata[i]));
  for (guint i = 0; i < original->advice->len; i++)
    wg_advice_array_add_copy (file->advice, wg_advice_array_get (original->advice, i));
  return file;
}

void
wg_recompute_deduplication (GPtrArray *files)
{
  for (guint i = 0; i < files->len; i++)
    if (get_file (files, i)->original != NULL)
      {
        g_autoptr (WgFile) old = get_file (files, i);

        files->pdata[i] = restore_file (old->original);
        /* Merging may have changed the directory ID. */
        get_file (files, i)->directory_id = old->directory_id;
      }
  wg_deduplicate_files (files);
}
