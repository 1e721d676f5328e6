#include <glib/gi18n.h>

#include "model/gpu/opcode.h"
#include "model/study/derive/derive.h"
#include "model/study/derive/line-constraints.h"

typedef enum
{
  ATTRIBUTE_SYMBOL,
  ATTRIBUTE_OPCODE,
  ATTRIBUTE_TYPE,
  ATTRIBUTE_SOURCE_FILE,
  ATTRIBUTE_SOURCE_LINE,
  ATTRIBUTE_INLINED_FILE,
  ATTRIBUTE_INLINED_LINE,
  N_ATTRIBUTES
} LineAttribute;

static const char *const attribute_names[] = { WG_DIMENSION_SYMBOL,      WG_DIMENSION_OPCODE,
                                               WG_DIMENSION_TYPE,        WG_DIMENSION_SOURCE_FILE,
                                               WG_DIMENSION_SOURCE_LINE, WG_DIMENSION_INLINED_FILE,
                                               WG_DIMENSION_INLINED_LINE };

/* The lines of a program that has no listing, inferred from its campaigns. */
typedef struct
{
  WgValue requested_name, name;
  GHashTable *constraints; /* line number → WgLineConstraint */
} InferredListing;

typedef struct
{
  WgStudy *study;
  GHashTable *used_names;
  GArray *inferred_listings;
  guint n_campaigns;
  gboolean has_ptx;
  GHashTable *source_names; /* WgNamedListing of a PTX → (source file name in the PTX → name in the study) */
  /* state for the current table */
  GHashTable *file_by_program;
  const WgFile *file;
  WgValue run;
  LineAttribute attribute;
} DeriveContext;

#define AS_KEY(value) ((gpointer) wg_value_to_text (value))

static WgNamedListing *
find_equal_listing (const WgStudy *study, const WgListing *listing)
{
  for (guint i = 0; i < study->listings->len; i++)
    {
      const WgListing *other = wg_study_get_listing (study, i)->listing;

      if (other->name == listing->name && g_str_equal (other->text, listing->text))
        return wg_study_get_listing (study, i);
    }
  return NULL;
}

/* Returns the loaded source listing of which @listing, from the profiler output @file, is an excerpt;
 * otherwise @listing. */
static const WgListing *
find_complete_listing (const WgStudy *study, const WgFile *file, const WgListing *listing)
{
  for (guint i = 0; file->tables->len > 0 && i < study->files->len; i++)
    {
      const WgFile *other = wg_study_get_file (study, i);

      if (other->tables->len == 0 && other->listings->len == 1
          && wg_listing_contains_excerpt (other->listings->pdata[0], listing))
        return other->listings->pdata[0];
    }
  return listing;
}

static void
collect_listings (DeriveContext *context)
{
  WgStudy *study = context->study;

  for (guint i = 0; i < study->files->len; i++)
    {
      const WgFile *file = wg_study_get_file (study, i);

      for (guint j = 0; j < file->listings->len; j++)
        {
          WgNamedListing named_listing = { .listing = file->listings->pdata[j],
                                           .file = file,
                                           .is_matched = file->tables->len > 0 };

          if (find_equal_listing (study, named_listing.listing) != NULL
              || find_complete_listing (study, file, named_listing.listing) != named_listing.listing)
            continue;
          named_listing.name =
              wg_value_from_text (wg_reserve_unique_name (context->used_names, named_listing.listing->name));
          context->has_ptx |= named_listing.listing->kind == WG_LISTING_PTX;
          g_array_append_val (study->listings, named_listing);
        }
    }
}

static int
rank_candidate (const WgNamedListing *named_listing, const WgLineConstraints *constraints, const WgFile *file)
{
  return 4 * wg_program_matches_ptx_name (constraints->program, named_listing->listing->name)
         + 2 * named_listing->file->is_explicit + (named_listing->file->directory_id == file->directory_id);
}

/* Returns a PTX with different text that satisfies @constraints and has the same rank as @match, or NULL. */
static const WgNamedListing *
find_equal_ranked_ptx (const WgStudy *study, const WgLineConstraints *constraints, const WgFile *file,
                       const WgNamedListing *match)
{
  for (guint i = 0;
       i < study->listings->len && wg_line_constraints_are_ambiguous (constraints, match->listing->name); i++)
    {
      const WgNamedListing *named_listing = wg_study_get_listing (study, i);
      g_autofree char *reason = NULL;

      if (named_listing->listing->kind == WG_LISTING_PTX
          && rank_candidate (named_listing, constraints, file) == rank_candidate (match, constraints, file)
          && !g_str_equal (named_listing->listing->text, match->listing->text)
          && (reason = wg_line_constraints_check (constraints, named_listing->listing)) == NULL)
        return named_listing;
    }
  return NULL;
}

static WgNamedListing *
find_ptx (WgStudy *study, const WgLineConstraints *constraints, const WgFile *file)
{
  g_autofree char *best_reason = NULL;
  const WgNamedListing *best_mismatch = NULL, *alternative_ptx;
  WgNamedListing *best = NULL;

  for (guint i = 0; i < study->listings->len; i++)
    {
      WgNamedListing *named_listing = wg_study_get_listing (study, i);
      int rank = rank_candidate (named_listing, constraints, file);
      g_autofree char *reason = NULL;

      if (named_listing->listing->kind != WG_LISTING_PTX
          || (rank < 2 && constraints->lines->len < WG_MIN_CONCLUSIVE_LINES)
          || (best != NULL && rank <= rank_candidate (best, constraints, file)))
        continue;
      reason = wg_line_constraints_check (constraints, named_listing->listing);
      if (reason == NULL)
        best = named_listing;
      else if (rank > (best_mismatch != NULL ? rank_candidate (best_mismatch, constraints, file) : 0))
        {
          best_mismatch = named_listing;
          g_free (best_reason);
          best_reason = g_steal_pointer (&reason);
        }
    }
  if (best == NULL && best_mismatch != NULL)
    {
      g_autofree char *mismatch_message = wg_format_ptx_mismatch (best_mismatch->listing->name, best_reason);

      wg_derive_add_note (study, file, 0, "%s", mismatch_message);
    }
  alternative_ptx = best != NULL ? find_equal_ranked_ptx (study, constraints, file, best) : NULL;
  if (alternative_ptx != NULL)
    wg_derive_add_note (
        study, file, 0,
        _ ("%1$s has too few records to tell whether it is %2$s or %3$s. Open the right one with the results"),
        wg_value_to_text (constraints->program), best->listing->name, alternative_ptx->listing->name);
  return alternative_ptx == NULL ? best : NULL;
}

static gboolean
is_consistent_with (const InferredListing *inferred, const WgLineConstraints *constraints)
{
  for (guint i = 0; i < constraints->lines->len; i++)
    {
      const WgLineConstraint *constraint = &g_array_index (constraints->lines, WgLineConstraint, i);
      const WgLineConstraint *existing = g_hash_table_lookup (inferred->constraints, &constraint->line);

      if (existing != NULL
          && (existing->symbol != constraint->symbol || existing->opcode != constraint->opcode
              || existing->destination != constraint->destination))
        return FALSE;
    }
  return TRUE;
}

/* Campaigns on the same application share an inferred listing only if their line constraints are
 * consistent. */
static WgValue
get_inferred_listing_name (DeriveContext *context, const WgLineConstraints *constraints)
{
  WgValue requested_name = constraints->program != WG_VALUE_MISSING ? constraints->program : context->run;
  InferredListing *inferred = NULL;

  for (guint i = 0; i < context->inferred_listings->len && inferred == NULL; i++)
    if (g_array_index (context->inferred_listings, InferredListing, i).requested_name == requested_name
        && is_consistent_with (&g_array_index (context->inferred_listings, InferredListing, i), constraints))
      inferred = &g_array_index (context->inferred_listings, InferredListing, i);
  if (inferred == NULL)
    {
      InferredListing added = { requested_name,
                                wg_value_from_text (wg_reserve_unique_name (
                                    context->used_names, wg_value_to_text (requested_name))),
                                g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL) };

      g_array_append_val (context->inferred_listings, added);
      inferred =
          &g_array_index (context->inferred_listings, InferredListing, context->inferred_listings->len - 1);
    }
  for (guint i = 0; i < constraints->lines->len; i++)
    g_hash_table_add (
        inferred->constraints,
        g_memdup2 (&g_array_index (constraints->lines, WgLineConstraint, i), sizeof (WgLineConstraint)));
  return inferred->name;
}

/* Returns a name for @program that no listing has, so that unmatched lines are never attributed to a
 * listing. */
static WgValue
get_unmatched_name (const WgStudy *study, WgValue program)
{
  g_autofree char *suffixed_name = g_strconcat (wg_value_to_text (program), " (?)", NULL);

  return wg_study_find_listing (study, program) != NULL ? wg_value_from_text (suffixed_name) : program;
}

static gboolean
match_programs (DeriveContext *context, const WgTable *table, const WgFile *file)
{
  g_autoptr (GArray) constraint_sets = wg_table_list_line_constraints (table);
  gboolean has_match = FALSE;

  for (guint i = 0; i < constraint_sets->len; i++)
    {
      const WgLineConstraints *constraints = &g_array_index (constraint_sets, WgLineConstraints, i);
      WgNamedListing *named_listing = find_ptx (context->study, constraints, file);
      WgValue name = named_listing != NULL      ? named_listing->name
                     : constraints->is_campaign ? get_inferred_listing_name (context, constraints)
                                                : get_unmatched_name (context->study, constraints->program);

      g_hash_table_insert (context->file_by_program, AS_KEY (constraints->program), AS_KEY (name));
      if (named_listing != NULL)
        named_listing->is_matched = has_match = TRUE;
    }
  return has_match;
}

static WgValue
derive_file (const WgValue *inputs, gpointer data)
{
  const DeriveContext *context = data;
  const char *name = g_hash_table_lookup (context->file_by_program, AS_KEY (inputs[0]));

  return name != NULL ? wg_value_from_text (name) : inputs[0] != WG_VALUE_MISSING ? inputs[0] : context->run;
}

/* Returns the study's name for the source file @name in @referrer: the name of the listing found for that
 * file, if any. */
static WgValue
resolve_source_name (const WgStudy *study, const WgFile *referrer, WgValue name)
{
  const char *text = wg_value_to_text (name);
  WgNamedListing *named_listing;

  for (guint i = 0; i < study->files->len && name != WG_VALUE_MISSING; i++)
    {
      const WgFile *file = wg_study_get_file (study, i);

      if (file->name == text && file->listings->len == 1 && file->directory_id == referrer->directory_id)
        {
          named_listing = find_equal_listing (study, file->listings->pdata[0]);
          named_listing->is_matched = TRUE;
          return named_listing->name;
        }
    }
  /* A file that the user selected explicitly can be in any directory. */
  named_listing = (WgNamedListing *) wg_study_find_listing (study, name);
  if (named_listing == NULL || !named_listing->file->is_explicit
      || named_listing->listing->kind != WG_LISTING_SOURCE)
    return get_unmatched_name (study, name);
  named_listing->is_matched = TRUE;
  return name;
}

static WgValue
lookup_source_name (DeriveContext *context, const WgNamedListing *ptx, WgValue name)
{
  GHashTable *names = g_hash_table_lookup (context->source_names, ptx);
  WgValue *cached_name;

  if (names == NULL)
    g_hash_table_insert (context->source_names, (gpointer) ptx,
                         names = g_hash_table_new_full (NULL, NULL, NULL, g_free));
  cached_name = g_hash_table_lookup (names, AS_KEY (name));
  if (cached_name == NULL)
    {
      cached_name = g_new (WgValue, 1);
      *cached_name = resolve_source_name (context->study, ptx->file, name);
      g_hash_table_insert (names, AS_KEY (name), cached_name);
    }
  return *cached_name;
}

static WgValue
derive_attribute (const WgValue *inputs, gpointer data)
{
  DeriveContext *context = data;
  const WgNamedListing *named_listing = wg_study_find_listing (context->study, inputs[0]);
  const WgInstruction *instruction =
      named_listing != NULL && wg_value_is_integer (inputs[1])
          ? wg_listing_get_instruction (named_listing->listing, wg_value_to_integer (inputs[1]))
          : NULL;
  const WgSourcePosition *position;

  if (instruction == NULL)
    return WG_VALUE_MISSING;
  if (context->attribute < ATTRIBUTE_SOURCE_FILE)
    return context->attribute == ATTRIBUTE_SYMBOL   ? instruction->symbol
           : context->attribute == ATTRIBUTE_OPCODE ? instruction->opcode
                                                    : instruction->type;

  position = context->attribute < ATTRIBUTE_INLINED_FILE ? &instruction->source : &instruction->inlined;
  if (position->line == 0)
    return WG_VALUE_MISSING;
  if (context->attribute == ATTRIBUTE_SOURCE_LINE || context->attribute == ATTRIBUTE_INLINED_LINE)
    return wg_value_from_integer (position->line);
  return lookup_source_name (context, named_listing, position->file);
}

/* Returns the study's name for a listing that is embedded in the file of its records, or was found near it.
 */
static WgValue
derive_listing_name (const WgValue *name, gpointer data)
{
  const DeriveContext *context = data;

  for (guint i = 0; i < context->file->listings->len; i++)
    {
      const WgListing *listing = context->file->listings->pdata[i];
      WgNamedListing *named_listing;

      if (listing->name != wg_value_to_text (*name))
        continue;
      named_listing =
          find_equal_listing (context->study, find_complete_listing (context->study, context->file, listing));
      named_listing->is_matched = TRUE;
      return named_listing->name;
    }
  return *name != WG_VALUE_MISSING ? resolve_source_name (context->study, context->file, *name) : *name;
}

static void
rename_listings (DeriveContext *context, WgTable *table, const WgFile *file)
{
  context->file = file;
  for (const char *const *name =
           WG_NAMES (WG_DIMENSION_FILE, WG_DIMENSION_SOURCE_FILE, WG_DIMENSION_INLINED_FILE,
                     WG_DIMENSION_CALL_FILE, WG_DIMENSION_PTX_FILE);
       *name != NULL; name++)
    if (file->listings->len > 0 && wg_table_find_dimension (table, *name) != NULL)
      wg_table_derive_dimension (table, *name, WG_NAMES (*name), derive_listing_name, context);
}

/* Marks the source listings that @table names directly, as a trace with Python stacks does. */
static void
mark_named_sources (WgStudy *study, const WgTable *table)
{
  const WgDimension *source_files = wg_table_find_dimension (table, WG_DIMENSION_SOURCE_FILE);

  for (guint i = 0; source_files != NULL && i < study->listings->len; i++)
    {
      WgNamedListing *named_listing = &g_array_index (study->listings, WgNamedListing, i);

      if (!named_listing->is_matched && named_listing->listing->kind == WG_LISTING_SOURCE)
        named_listing->is_matched =
            wg_dimension_has_value (source_files, table->n_records, named_listing->name);
    }
}

static void
derive_table_dimensions (DeriveContext *context, WgTable *table, const WgFile *file)
{
  const char *program = wg_table_get_program_dimension (table);
  gboolean has_match = FALSE;

  if (program == NULL)
    return;
  g_hash_table_remove_all (context->file_by_program);
  context->run = wg_dimension_get_value (wg_table_find_dimension (table, WG_DIMENSION_RUN), 0);
  if (context->has_ptx || (wg_table_has_flag (table, WG_TABLE_HAS_OUTCOMES) && context->n_campaigns > 1))
    has_match = match_programs (context, table, file);

  wg_derive_dimension (table, WG_DIMENSION_FILE, WG_NAMES (program), derive_file, context);
  for (context->attribute = 0; context->attribute < N_ATTRIBUTES && has_match; context->attribute++)
    wg_derive_dimension (table, attribute_names[context->attribute],
                         WG_NAMES (WG_DIMENSION_FILE, WG_DIMENSION_LINE), derive_attribute, context);
}

static WgValue
derive_category (const WgValue *inputs, gpointer data)
{
  return wg_opcode_get_category (inputs[0], inputs[1]);
}

static void
clear_inferred_listing (gpointer data)
{
  g_hash_table_unref (((InferredListing *) data)->constraints);
}

void
wg_derive_code_locations (WgStudy *study)
{
  g_autoptr (GHashTable) used_names = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) source_names =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
  g_autoptr (GHashTable) file_by_program = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) inferred_listings = g_array_new (FALSE, FALSE, sizeof (InferredListing));
  DeriveContext context = { study, used_names, inferred_listings, .source_names = source_names,
                            .file_by_program = file_by_program };

  g_array_set_clear_func (inferred_listings, clear_inferred_listing);
  collect_listings (&context);
  for (guint i = 0; i < study->tables->len; i++)
    context.n_campaigns += wg_table_has_flag (wg_study_get_table (study, i), WG_TABLE_HAS_OUTCOMES);

  for (guint i = 0; i < study->tables->len; i++)
    {
      WgTable *table = wg_study_get_table (study, i);

      rename_listings (&context, table, wg_study_get_table_file (study, i));
      mark_named_sources (study, table);
      derive_table_dimensions (&context, table, wg_study_get_table_file (study, i));
      if (wg_table_find_dimension (table, WG_DIMENSION_OPCODE) != NULL)
        wg_derive_dimension (table, WG_DIMENSION_CATEGORY, WG_NAMES (WG_DIMENSION_OPCODE, WG_DIMENSION_TYPE),
                             derive_category, NULL);
    }
}
