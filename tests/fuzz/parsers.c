#include "model/data/formula.h"
#include "model/gpu/kernel-name.h"
#include "model/gpu/listing.h"
#include "model/readers/ncu/report/line-map.h"
#include "model/study/predicate-format.h"
#include "tests/fuzz/targets.h"

static void
scan_ptx (WgSpan input)
{
  g_autoptr (WgListing) listing = wg_listing_new (WG_LISTING_PTX, "fuzz.ptx", input);

  for (guint line = 0; line <= listing->n_lines + 1; line++)
    {
      const WgInstruction *instruction = wg_listing_get_instruction (listing, line);
      WgSpan text = wg_listing_get_line (listing, line);

      g_assert_true (g_utf8_validate_len (text.text, text.length, NULL));
      g_assert_true (instruction == NULL || instruction->first_line <= line);
    }
}

static void
parse_kernel_name (WgSpan input)
{
  WgKernelName name;

  wg_kernel_name_parse (wg_intern_span (input), &name);
  g_assert_cmpuint (name.n_arguments, <=, WG_MAX_TEMPLATE_ARGUMENTS);
}

/* A predicate is saved as text, so formatting and parsing it must round-trip. */
static void
parse_predicate (WgSpan input)
{
  g_autoptr (WgPredicate) predicate = wg_predicate_parse (NULL, wg_intern_span (input), NULL);
  g_autofree char *text = predicate != NULL ? wg_predicate_to_text (predicate) : NULL;
  g_autoptr (WgPredicate) reparsed = predicate != NULL ? wg_predicate_parse (NULL, text, NULL) : NULL;
  g_autofree char *reparsed_text = reparsed != NULL ? wg_predicate_to_text (reparsed) : NULL;

  g_assert_cmpstr (text, ==, reparsed_text);
  if (predicate != NULL)
    g_free (wg_predicate_format_label (predicate));
}

static void
parse_formula (WgSpan input)
{
  g_autofree char *text = g_utf8_make_valid (input.text, input.length);
  g_autoptr (WgFormula) formula = wg_formula_parse (text, NULL);
  g_autofree const double **operands = NULL;
  const double operand_value = 2;

  if (formula == NULL)
    return;
  operands = g_new (const double *, formula->operands->len);
  for (guint i = 0; i < formula->operands->len; i++)
    operands[i] = &operand_value;
  wg_formula_evaluate (formula, operands, 0);
}

/* Covers the ELF and DWARF parsers. */
static void
parse_cubin (WgSpan input)
{
  g_autoptr (GBytes) bytes = g_bytes_new (input.text, input.length);
  WgCubin *cubin = wg_cubin_new (bytes, 0, NULL);
  WgLineMap *map = cubin != NULL ? wg_line_map_new (cubin, ".debug_line", NULL) : NULL;

  for (guint i = 0; map != NULL && i < map->lines->rows->len; i++)
    {
      const WgDwarfRow *row = wg_dwarf_lines_get_row (map->lines, i);

      g_assert_true (row->call_site == WG_DWARF_NONE || row->call_site < i);
      g_assert_true (row->file == WG_DWARF_NONE || row->file < map->lines->files->len);
      wg_line_map_find_row (map, &cubin->functions[i % cubin->elf->sections->len], row->start);
    }
  g_clear_pointer (&map, wg_line_map_free);
  g_clear_pointer (&cubin, wg_cubin_free);
}

const FuzzTarget fuzz_parsers[] = {
  { "cubin", parse_cubin },      { "ptx-scanner", scan_ptx },  { "kernel-name", parse_kernel_name },
  { "clause", parse_predicate }, { "formula", parse_formula }, { NULL },
};
