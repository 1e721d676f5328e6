#include "model/study/derive/line-constraints.h"

#include <glib/gi18n.h>

#include "model/data/grouping.h"
#include "model/gpu/kernel-name.h"
#include "model/gpu/opcode.h"

const char *
wg_table_get_program_dimension (const WgTable *table)
{
  if (!wg_table_has_values (table, WG_DIMENSION_LINE)
      || wg_table_find_dimension (table, WG_DIMENSION_FILE) != NULL)
    return NULL;
  return wg_table_has_flag (table, WG_TABLE_HAS_OUTCOMES) ? WG_DIMENSION_APP : "ptx";
}

static void
clear_constraints (gpointer data)
{
  g_array_unref (((WgLineConstraints *) data)->lines);
}

static void
add_constraint (GArray *constraint_sets, WgTuples *programs, WgValue program, const WgTable *table,
                WgLineConstraint constraint)
{
  guint index = wg_tuples_add (programs, &program);

  if (index == constraint_sets->len)
    {
      WgLineConstraints constraints = { program, wg_table_has_flag (table, WG_TABLE_HAS_OUTCOMES),
                                        g_array_new (FALSE, FALSE, sizeof (WgLineConstraint)) };

      g_array_append_val (constraint_sets, constraints);
    }
  g_array_append_val (g_array_index (constraint_sets, WgLineConstraints, index).lines, constraint);
}

static void
list_campaign_constraints (const WgTable *table, GArray *constraint_sets, WgTuples *programs)
{
  g_autoptr (WgTuples) tuples =
      wg_table_list_distinct (table, WG_NAMES (WG_DIMENSION_APP, WG_DIMENSION_LINE, WG_DIMENSION_SYMBOL,
                                               WG_DIMENSION_OPCODE, WG_DIMENSION_REGISTER));

  for (guint i = 0; i < tuples->length; i++)
    {
      const WgValue *tuple = wg_tuples_get (tuples, i);

      if (wg_value_is_integer (tuple[1]))
        add_constraint (constraint_sets, programs, tuple[0], table,
                        (WgLineConstraint){ wg_value_to_integer (tuple[1]), tuple[2], tuple[3], tuple[4] });
    }
}

static gboolean
is_positive (const double *values, guint record)
{
  return values != NULL && values[record] > 0;
}

static void
list_line_constraints (const WgTable *table, GArray *constraint_sets, WgTuples *programs)
{
  const WgDimension *ptx = wg_table_find_dimension (table, "ptx");
  const WgDimension *line = wg_table_find_dimension (table, WG_DIMENSION_LINE);
  const double *shared_accesses = wg_table_find_values (table, "smem_warp");
  const double *global_accesses = wg_table_find_values (table, "gmem_warp");
  const double *splits = wg_table_find_values (table, "warp_divergence");

  for (guint i = 0; i < table->n_records; i++)
    {
      WgLineConstraint constraint = { wg_value_to_integer (wg_dimension_get_value (line, i)),
                                      .accesses_memory = is_positive (shared_accesses, i)
                                                         || is_positive (global_accesses, i),
                                      .is_branch = is_positive (splits, i) };

      add_constraint (constraint_sets, programs, wg_dimension_get_value (ptx, i), table, constraint);
    }
}

GArray *
wg_table_list_line_constraints (const WgTable *table)
{
  GArray *constraint_sets = g_array_new (FALSE, FALSE, sizeof (WgLineConstraints));
  g_autoptr (WgTuples) programs = wg_tuples_new (1);

  g_array_set_clear_func (constraint_sets, clear_constraints);
  if (wg_table_has_flag (table, WG_TABLE_HAS_OUTCOMES))
    list_campaign_constraints (table, constraint_sets, programs);
  else
    list_line_constraints (table, constraint_sets, programs);
  return constraint_sets;
}

/* Some campaigns record only the base name of a kernel. */
static gboolean
matches_kernel_name (WgValue recorded_name, WgValue symbol)
{
  WgKernelName short_name, full_name;

  if (recorded_name == WG_VALUE_MISSING || recorded_name == symbol)
    return TRUE;
  wg_kernel_name_parse (wg_value_to_text (recorded_name), &short_name);
  wg_kernel_name_parse (wg_value_to_text (symbol), &full_name);
  return short_name.identity == full_name.identity || short_name.name == full_name.template_name;
}

static gboolean
is_single_register (WgValue value)
{
  const char *text = wg_value_to_text (value);

  return text[0] == '%' && strpbrk (text, ",;: ") == NULL;
}

static const char *
find_conflict (const WgLineConstraint *constraint, const WgInstruction *instruction)
{
  if (instruction == NULL)
    return _ ("has no instruction");
  if (constraint->accesses_memory && !wg_opcode_accesses_memory (instruction->opcode))
    return _ ("is not a memory access");
  if (constraint->is_branch && !wg_opcode_can_branch (instruction->opcode))
    return _ ("is not a branch");
  if (constraint->opcode != WG_VALUE_MISSING && constraint->opcode != instruction->opcode)
    return _ ("has a different instruction");
  if (is_single_register (constraint->destination) && constraint->destination != instruction->destination)
    return _ ("writes a different register");
  return matches_kernel_name (constraint->symbol, instruction->symbol) ? NULL : _ ("is in another kernel");
}

char *
wg_line_constraints_check (const WgLineConstraints *constraints, const WgListing *listing)
{
  const char *first_conflict = NULL;
  gint64 first_line = 0;
  guint n_conflicts = 0;

  for (guint i = 0; i < constraints->lines->len; i++)
    {
      const WgLineConstraint *constraint = &g_array_index (constraints->lines, WgLineConstraint, i);
      const char *conflict =
          find_conflict (constraint, wg_listing_get_instruction (listing, constraint->line));

      if (conflict != NULL && (n_conflicts++ == 0 || constraint->line < first_line))
        {
          first_conflict = conflict;
          first_line = constraint->line;
        }
    }
  if (n_conflicts == 0)
    return NULL;
  /* Translators: the last part is a phrase such as "has no instruction". */
  return g_strdup_printf (_ ("%u of %u lines do not match; line %u %s"), n_conflicts, constraints->lines->len,
                          (guint) first_line, first_conflict);
}

gboolean
wg_line_constraints_are_ambiguous (const WgLineConstraints *constraints, const char *name)
{
  return !constraints->is_campaign && constraints->lines->len < WG_MIN_CONCLUSIVE_LINES
         && !g_str_equal (wg_value_to_text (constraints->program), name);
}

gboolean
wg_program_matches_ptx_name (WgValue program, const char *name)
{
  const char *program_name = wg_value_to_text (program);

  return g_str_equal (program_name, name)
         || (wg_text_matches_any_glob (program_name, WG_NAMES ("_*.ptx"))
             && g_str_has_prefix (name, "_cuobjdump_"));
}

char *
wg_format_ptx_mismatch (const char *name, const char *reason)
{
  return g_strdup_printf (_ ("%1$s is ignored, because it is not the PTX that produced these results: %2$s"),
                          name, reason);
}
