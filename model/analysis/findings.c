#include "model/analysis/findings.h"

#include <glib/gi18n.h>

#include "model/analysis/findings/rule-context.h"
#include "model/analysis/findings/saving.h"
#include "model/base/number-format.h"
#include "model/query/partitions.h"
#include "model/study/predicate-format.h"
#include "model/study/selection-source.h"

#define MAX_FINDINGS 10
#define MAX_FINDINGS_PER_KIND 3

const char *
wg_finding_kind_to_text (WgFindingKind kind)
{
  static const char *const kind_names[WG_N_FINDING_KINDS] = {
    "scattered-access", "bank-conflicts",    "divergence",     "occupancy",
    "double-precision", "instantiation",     "near-peak",      "hot-line",
    "vulnerable-line",  "vulnerable-opcode", "vulnerable-bits"
  };

  return kind_names[kind];
}

static void
free_finding (gpointer data)
{
  WgFinding *finding = data;

  g_free (finding->evidence);
  g_free (finding->location);
  g_free (finding->scope);
  g_free (finding->saving_text);
  wg_selection_unref (finding->selection);
  g_free (finding);
}

/* Returns the mask of the location parts whose dimensions are in @partitions, and frees that array. */
static guint
convert_to_part_mask (GPtrArray *partitions)
{
  guint part_mask = 0;

  for (guint part = 0; part < WG_N_LOCATION_PARTS; part++)
    if (g_strv_contains ((const char *const *) partitions->pdata, wg_finding_location_dimensions[part]))
      part_mask |= 1U << part;
  g_ptr_array_unref (partitions);
  return part_mask;
}

/* Returns the subset of @requested_mask whose dimensions are not aggregated and have several values among
 * the records that match @where. */
static guint
get_scope_mask (const WgStudy *study, const WgSelection *where, guint requested_mask)
{
  return convert_to_part_mask (wg_query_list_required_partitions (&(WgQuery){ .where = where }, study))
         & requested_mask;
}

/* The selection and scope of either the timing runs or the fault injection campaigns. */
typedef struct
{
  WgSelection *where;
  guint study_scope_mask, selected_scope_mask, pooled_mask;
} RunCategory;

static gboolean
applies_to_kinds (const WgPredicate *predicate, const WgStudy *study, WgTableFlags table_flags)
{
  for (guint i = 0; i < study->tables->len; i++)
    if (wg_table_has_flag (wg_study_get_table (study, i), table_flags)
        && wg_predicate_applies_to_table (predicate, wg_study_get_table (study, i), study))
      return TRUE;
  return FALSE;
}

static WgSelection *
filter_selection_by_kinds (const WgSelection *where, const WgStudy *study, WgTableFlags table_flags)
{
  WgSelection *filtered = wg_selection_new ();

  for (guint i = 0; i < wg_selection_get_count (where); i++)
    {
      WgPredicate *predicate = wg_selection_get_predicate (where, i);

      if (predicate->source == NULL || applies_to_kinds (predicate, study, table_flags))
        wg_selection_set_predicate (filtered, wg_predicate_ref (predicate));
    }
  return filtered;
}

static RunCategory
create_run_category (const WgStudy *study, const WgSelection *where, WgTableFlags table_flags,
                     guint part_mask)
{
  RunCategory category = { filter_selection_by_kinds (where, study, table_flags) };

  category.study_scope_mask = get_scope_mask (study, NULL, part_mask);
  category.pooled_mask =
      convert_to_part_mask (wg_query_list_pooled_partitions (&(WgQuery){ 0 }, study)) & part_mask;
  category.selected_scope_mask =
      category.study_scope_mask != 0 ? get_scope_mask (study, category.where, part_mask) : 0;
  return category;
}

static char *
format_evidence (const WgFindingCandidate *candidate)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  char **arguments;

  for (const WgEvidenceValue *value = candidate->values; texts->len < WG_MAX_EVIDENCE_VALUES; value++)
    g_ptr_array_add (texts, value->unit != NULL ? wg_format_quantity (value->number, value->unit)
                                                : g_strdup (value->text));
  arguments = (char **) texts->pdata;
  return g_strdup_printf (_ (candidate->evidence_format), arguments[0], arguments[1], arguments[2],
                          arguments[3], arguments[4], arguments[5]);
}

static char *
format_scope (const WgFindingCandidate *candidate, const WgStudy *study, const RunCategory *category,
              guint known_mask)
{
  guint part_mask = category->selected_scope_mask & known_mask;
  WgFindingLocation scope = wg_finding_location_mask (candidate->location, part_mask);
  g_autoptr (WgSelection) selection = wg_finding_location_to_selection (&scope, part_mask);
  g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; i < wg_selection_get_count (selection); i++)
    g_ptr_array_add (labels, wg_predicate_format_label (wg_selection_get_predicate (selection, i)));
  for (guint part = 0; part < WG_N_LOCATION_PARTS; part++)
    if ((category->pooled_mask >> part & 1) != 0)
      g_ptr_array_add (labels, wg_format_pooled_label (wg_finding_location_dimensions[part]));
  if (candidate->kind >= WG_FINDING_VULNERABLE_LINE
      && (labels->len > 0 || wg_selection_get_count (category->where) > 0))
    {
      for (guint i = 0; i < wg_selection_get_count (category->where); i++)
        g_ptr_array_add (selection->predicates,
                         wg_predicate_ref (wg_selection_get_predicate (category->where, i)));
      g_ptr_array_insert (
          labels, 0, wg_study_format_injection_count (study, wg_study_count_injections (study, selection)));
    }
  return labels->len > 0 ? g_strjoinv (" · ", (char **) labels->pdata) : NULL;
}

static void
add_compared_kernel (WgFinding *finding, const WgFindingCandidate *candidate, const WgStudy *study)
{
  g_autofree char *location_text = finding->location;
  g_autofree char *compared_text = NULL;
  WgFindingLocation compared_location = candidate->location;

  compared_location.parts[WG_LOCATION_KERNEL] = candidate->compared_kernel;
  compared_text = wg_finding_location_format (&compared_location, study);
  /* Translators: two kernels. */
  finding->location = g_strdup_printf (_ ("%1$s against %2$s"), location_text, compared_text);
  wg_predicate_add_term (wg_selection_find_predicate (finding->selection, WG_SELECTION_SOURCE_KERNELS),
                         (WgCondition[]){ WG_EQUAL (compared_location.parts[WG_LOCATION_FAMILY]),
                                          WG_EQUAL (candidate->compared_kernel) });
}

static WgFinding *
create_finding (const WgFindingCandidate *candidate, const WgStudy *study, const RunCategory *category)
{
  /* Line records have no device, and a predicate for a missing device would exclude the launches of their
   * run. */
  guint known_mask =
      candidate->location.parts[WG_LOCATION_DEVICE] != WG_VALUE_MISSING ? ~0U : ~WG_LOCATION_BIT (DEVICE);
  WgFinding finding = { candidate->kind,
                        _ (candidate->title),
                        format_evidence (candidate),
                        wg_finding_location_format (&candidate->location, study),
                        format_scope (candidate, study, category, known_mask),
                        _ (candidate->recommendation),
                        wg_finding_location_to_selection (&candidate->location,
                                                          category->study_scope_mask & known_mask),
                        candidate->saving,
                        wg_format_saving (candidate->saving) };

  if (candidate->compared_kernel != WG_VALUE_MISSING)
    add_compared_kernel (&finding, candidate, study);
  return g_memdup2 (&finding, sizeof finding);
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const WgFindingCandidate *first = a, *second = b;
  int order = (first->score < second->score) - (first->score > second->score);

  for (guint part = 0; part < WG_N_LOCATION_PARTS && order == 0; part++)
    order = wg_value_compare (first->location.parts[part], second->location.parts[part]);
  return order;
}

/* Candidates for the same line of a template are duplicates, regardless of instantiation and run. */
static gboolean
is_duplicate_candidate (const WgFindingCandidate *a, const WgFindingCandidate *b)
{
  guint part_mask = ~(WG_TIMING_PARTS | WG_LOCATION_BIT (KERNEL)
                      | (a->location.parts[WG_LOCATION_FAMILY] != WG_VALUE_MISSING ? WG_CODE_PARTS : 0));
  WgFindingLocation first = wg_finding_location_mask (a->location, part_mask),
                    second = wg_finding_location_mask (b->location, part_mask);

  return g_str_equal (a->title, b->title) && memcmp (first.parts, second.parts, sizeof first.parts) == 0;
}

/* Stores the MAX_FINDINGS_PER_KIND highest-scoring candidates of each kind in @top_candidates, which must be
 * initialized to NULL. */
static void
select_top_candidates (GArray *candidates,
                       const WgFindingCandidate *top_candidates[WG_N_FINDING_KINDS][MAX_FINDINGS_PER_KIND])
{
  g_array_sort (candidates, compare_candidates);
  for (guint i = 0; i < candidates->len; i++)
    {
      const WgFindingCandidate *candidate = &g_array_index (candidates, WgFindingCandidate, i);
      const WgFindingCandidate **top_of_kind = top_candidates[candidate->kind];
      guint rank = 0;

      while (rank < MAX_FINDINGS_PER_KIND && top_of_kind[rank] != NULL
             && !is_duplicate_candidate (top_of_kind[rank], candidate))
        rank++;
      if (rank < MAX_FINDINGS_PER_KIND && top_of_kind[rank] == NULL)
        top_of_kind[rank] = candidate;
    }
}

static int
compare_candidate_pointers (gconstpointer a, gconstpointer b)
{
  return compare_candidates (*(WgFindingCandidate **) a, *(WgFindingCandidate **) b);
}

/* Returns at most MAX_FINDINGS of @top_candidates: first the causes, by saving in descending order, and then
 * the other kinds. Each of those retains its first candidate, which precedes the second candidate of any
 * kind. */
static GPtrArray *
rank_candidates (const WgFindingCandidate *top_candidates[WG_N_FINDING_KINDS][MAX_FINDINGS_PER_KIND])
{
  GPtrArray *ranked = g_ptr_array_new ();
  guint reserved_count = 0;

  for (guint kind = 0; kind < WG_N_FINDING_KINDS; kind++)
    for (guint rank = 0; rank < MAX_FINDINGS_PER_KIND && top_candidates[kind][rank] != NULL; rank++)
      if (kind < WG_FINDING_INSTANTIATION)
        g_ptr_array_add (ranked, (gpointer) top_candidates[kind][rank]);
      else
        reserved_count += rank == 0;
  g_ptr_array_sort (ranked, compare_candidate_pointers);
  g_ptr_array_set_size (ranked, MIN (ranked->len, MAX_FINDINGS - reserved_count));
  for (guint rank = 0; rank < MAX_FINDINGS_PER_KIND; rank++)
    for (guint kind = WG_FINDING_INSTANTIATION; kind < WG_N_FINDING_KINDS && ranked->len < MAX_FINDINGS;
         kind++)
      if (top_candidates[kind][rank] != NULL)
        g_ptr_array_add (ranked, (gpointer) top_candidates[kind][rank]);
  return ranked;
}

GPtrArray *
wg_study_list_findings (const WgStudy *study, const WgSelection *where)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (WgFindingCandidate));
  GPtrArray *findings = g_ptr_array_new_with_free_func (free_finding);
  g_autoptr (WgSelection) line_selection = filter_selection_by_kinds (where, study, WG_TABLE_HAS_LINES);
  RunCategory timing = create_run_category (study, where, ~WG_TABLE_HAS_OUTCOMES, WG_TIMING_PARTS);
  RunCategory faults = create_run_category (study, where, WG_TABLE_HAS_OUTCOMES, WG_FAULT_PARTS);
  const WgFindingCandidate *top_candidates[WG_N_FINDING_KINDS][MAX_FINDINGS_PER_KIND] = { { NULL } };
  g_autoptr (WgSelection) launch_selection = filter_selection_by_kinds (where, study, WG_TABLE_HAS_LAUNCHES);
  g_autoptr (WgKernelProfiles) profiles = wg_study_query_kernel_profiles (study, launch_selection);
  g_autoptr (GPtrArray) ranked = NULL;

  /* A rate is meaningless without its fault model, so the scope is stated even if @where selects only one. */
  faults.selected_scope_mask = faults.study_scope_mask;
  wg_apply_line_rules (&(WgRuleContext){ study, line_selection, candidates, timing.pooled_mask });
  wg_apply_kernel_rules (&(WgRuleContext){ study, timing.where, candidates, timing.pooled_mask });
  wg_apply_profile_rules (&(WgRuleContext){ study, launch_selection, candidates }, profiles);
  wg_estimate_savings (candidates, profiles);
  wg_apply_fault_rules (&(WgRuleContext){ study, faults.where, candidates, faults.pooled_mask });
  select_top_candidates (candidates, top_candidates);
  ranked = rank_candidates (top_candidates);
  for (guint i = 0; i < ranked->len; i++)
    {
      const WgFindingCandidate *candidate = ranked->pdata[i];

      g_ptr_array_add (findings,
                       create_finding (candidate, study,
                                       candidate->kind >= WG_FINDING_VULNERABLE_LINE ? &faults : &timing));
    }
  wg_selection_unref (timing.where);
  wg_selection_unref (faults.where);
  return findings;
}
