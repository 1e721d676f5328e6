/* Tests predicates, selections and their text format. */
#include "model/base/error.h"
#include "model/study/predicate-format.h"
#include "model/study/selection-source.h"
#include "tests/support/study-factory.h"

static WgPredicate *
parse_predicate (const char *text)
{
  g_autoptr (GError) error = NULL;
  WgPredicate *predicate = wg_predicate_parse ("view", text, &error);

  g_assert_no_error (error);
  return predicate;
}

static char *
format_and_free_predicate (WgPredicate *owned_predicate)
{
  g_autoptr (WgPredicate) predicate = owned_predicate;

  return wg_predicate_to_text (predicate);
}

static void
test_parses_values_and_ranges (void)
{
  g_autoptr (WgPredicate) kernels = parse_predicate ("kernel=k<1, 2>, f(a,b)");

  g_assert_cmpuint (kernels->n_terms, ==, 2);
  g_assert_cmpstr (wg_value_to_text (wg_predicate_get_term (kernels, 0)->value), ==, "k<1, 2>");
  assert_text (format_and_free_predicate (parse_predicate (" bit =3,3, 4")), "bit=3,4");
  assert_text (format_and_free_predicate (parse_predicate ("start=1e-3..")), "start=0.001..inf");
  assert_text (format_and_free_predicate (parse_predicate ("bit=..5")), "bit=-inf..5");
  assert_text (format_and_free_predicate (parse_predicate ("opcode|bit=add|*,ld|0..7")),
               "opcode|bit=add|*,ld|0..7");
  assert_text (format_and_free_predicate (parse_predicate ("file=a..b")), "file=a..b");
}

static void
test_rejects_invalid_text (void)
{
  for (const char *const *text = WG_NAMES ("bit", "=3", "a|b=1", "a|b=1|2|3", "a|b|c|d|e|f|g|h|i=1");
       *text != NULL; text++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (wg_predicate_parse (NULL, *text, &error));
      g_assert_error (error, WG_ERROR, WG_ERROR_USAGE);
    }
}

static WgValue
make_random_value (GRand *rand, guint min_length)
{
  static const char alphabet[] = "a1.,|*\\<>()[ =-";
  char text[8] = "";

  for (int i = g_rand_int_range (rand, min_length, 6); i-- > 0;)
    text[i] = alphabet[g_rand_int_range (rand, 0, sizeof alphabet - 1)];
  return wg_value_from_text (text);
}

/* Dimension names are random too, because CSV columns with arbitrary names become dimensions. */
static void
test_text_round_trip (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < 20000; i++)
    {
      const char *names[] = { wg_value_to_text (make_random_value (rand, 1)), i % 2 == 0 ? "second" : NULL,
                              NULL };
      g_autoptr (WgPredicate) predicate = wg_predicate_new ("view", names);
      g_autoptr (WgPredicate) reparsed = NULL;
      g_autofree char *text = NULL;

      for (guint j = 0; j <= i % 3; j++)
        {
          WgCondition term[2];

          for (guint k = 0; k < 2; k++)
            term[k] = g_rand_int_range (rand, 0, 4) > 0 ? WG_EQUAL (make_random_value (rand, 0))
                      : g_rand_boolean (rand)
                          ? WG_ANY
                          : WG_RANGE (g_rand_int_range (rand, -9, 9), g_rand_double (rand) * 1e-5);
          wg_predicate_add_term (predicate, term);
        }
      text = wg_predicate_to_text (predicate);
      reparsed = parse_predicate (text);
      if (!wg_predicate_equal (predicate, reparsed))
        g_error ("“%s” is read back as another clause", text);
    }
}

static void
test_toggles_and_projects_terms (void)
{
  g_autoptr (WgPredicate) predicate = parse_predicate ("opcode|bit=add|1,ld|2");
  g_autoptr (WgPredicate) present = parse_predicate ("opcode|bit=ld|2");
  g_autoptr (WgPredicate) absent = parse_predicate ("opcode|bit=st|*");
  g_autoptr (WgPredicate) other_dimensions = parse_predicate ("line=4");

  assert_text (format_and_free_predicate (wg_predicate_toggle_terms (predicate, present)),
               "opcode|bit=add|1");
  assert_text (format_and_free_predicate (wg_predicate_toggle_terms (predicate, absent)),
               "opcode|bit=add|1,ld|2,st|*");
  assert_text (format_and_free_predicate (wg_predicate_toggle_terms (predicate, other_dimensions)), "line=4");
  assert_text (format_and_free_predicate (wg_predicate_toggle_terms (NULL, other_dimensions)), "line=4");
  assert_text (format_and_free_predicate (wg_predicate_project (predicate, "bit", TRUE)),
               "opcode|bit=*|1,*|2");
  assert_text (format_and_free_predicate (wg_predicate_project (predicate, "bit", FALSE)),
               "opcode|bit=add|*,ld|*");
}

static void
test_predicate_requires_dimension_values (void)
{
  g_autoptr (WgTable) table = make_table_from_text (&wg_lines_schema, "opcode;bit\nadd;");
  g_autoptr (WgPredicate) with_bit = parse_predicate ("opcode|bit=add|1");
  g_autoptr (WgPredicate) any_bit = parse_predicate ("opcode|bit=add|*");

  g_assert_false (wg_predicate_can_evaluate (with_bit, table));
  g_assert_true (wg_predicate_can_evaluate (any_bit, table));
}

static void
test_stores_one_predicate_per_source (void)
{
  g_autoptr (WgSelection) selection = parse_selection ("bit=1;bit=2");
  g_autoptr (WgSelection) original = wg_selection_copy (selection);

  wg_selection_set_predicate (selection, parse_predicate ("line=1"));
  wg_selection_set_predicate (selection, parse_predicate ("line=2"));
  g_assert_cmpuint (wg_selection_get_count (selection), ==, 3);
  assert_text (wg_predicate_to_text (wg_selection_find_predicate (selection, "view")), "line=2");
  g_assert_false (wg_selection_equal (selection, original));
  wg_selection_remove_predicate (selection, "view");
  g_assert_true (wg_selection_equal (selection, original));
}

static void
test_formats_predicate_label (void)
{
  g_autoptr (WgPredicate) bits = parse_predicate ("bit=1,2,3,4,5");
  g_autoptr (WgPredicate) time = parse_predicate ("start=0.001..0.25");

  assert_text (wg_predicate_format_label (bits), "bit: 1; 2; 3 and 2 more");
  assert_text (wg_predicate_format_label (time), "start: 1 ms–250 ms");
}

static void
test_scope_source_accepts_only_its_dimension (void)
{
  g_autoptr (WgPredicate) predicate = wg_predicate_parse ("runs", "run=a,b", NULL);

  g_assert_cmpuint (predicate->n_terms, ==, 2);
  g_assert_null (wg_predicate_parse ("campaigns", "run|bit=a|1", NULL));
  g_assert_null (wg_predicate_parse ("device", "run=a", NULL));
}

static void
test_clicked_record_applies_only_to_kernel_tables (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgPredicate) clicked = wg_predicate_parse (WG_SELECTION_SOURCE_KERNELS, "record=5", NULL);
  g_autoptr (WgPredicate) entered = wg_predicate_parse (NULL, "record=5", NULL);

  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);

      g_assert_cmpint (wg_predicate_applies_to_table (clicked, table, study), ==,
                       wg_table_has_flag (table, WG_TABLE_HAS_LAUNCHES));
      g_assert_true (wg_predicate_applies_to_table (entered, table, study));
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/selection/parses-values-and-ranges", test_parses_values_and_ranges);
  g_test_add_func ("/selection/rejects-invalid-text", test_rejects_invalid_text);
  g_test_add_func ("/selection/text-round-trip", test_text_round_trip);
  g_test_add_func ("/selection/toggles-and-projects-terms", test_toggles_and_projects_terms);
  g_test_add_func ("/selection/predicate-requires-dimension-values",
                   test_predicate_requires_dimension_values);
  g_test_add_func ("/selection/stores-one-predicate-per-source", test_stores_one_predicate_per_source);
  g_test_add_func ("/selection/formats-predicate-label", test_formats_predicate_label);
  g_test_add_func ("/selection/scope-source-accepts-only-its-dimension",
                   test_scope_source_accepts_only_its_dimension);
  g_test_add_func ("/selection/clicked-record-applies-only-to-kernel-tables",
                   test_clicked_record_applies_only_to_kernel_tables);
  return g_test_run ();
}
