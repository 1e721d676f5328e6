/* Tests rank prefixes, encodings, and the errors for text that no reader accepts. */
#include "model/base/error.h"
#include "tests/support/support.h"

static const char *const rank_lines[][5] = {
  { "==10== Profiling application: ./a", "Type,Time(%),Time,Calls,Name", ",%,ms,,",
    "GPU activities,100,4,5,blur", "GPU activities,1,x,2" },
  { "==11== Profiling application: ./b", "Type,Time(%),Time,Calls,Name", ",%,us,,",
    "GPU activities,100,7,3,blur", "" },
};

static void
assert_text_fails (const char *text, int error_code, const char *substring)
{
  g_autofree char *path = write_scratch_file ("a.csv", text);

  assert_load_fails (path, error_code, substring);
}

static void
test_separates_interleaved_ranks (void)
{
  static const char *const prefixes[][2] = { { " 9: ", "10: " },
                                             { "[1,0]<stdout>:", "[1,1]<stderr>:" },
                                             { "[job-7@1,0]<stdout>: ", "[job-7@1,1]<stdout>: " },
                                             { "[0] ", "[1] " } };

  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    {
      g_autoptr (GString) text = g_string_new ("Job started\n");
      g_autoptr (WgStudy) study = NULL;
      const GArray *notes;

      for (gsize line = 0; line < G_N_ELEMENTS (rank_lines[0]); line++)
        for (int rank = 1; rank >= 0; rank--)
          g_string_append_printf (text, "%s%s\n", prefixes[i][rank], rank_lines[rank][line]);
      study = load_study_from_text ("job.out", text->str);
      assert_query_result (study, "run", "launches,duration", "", "./a,5,0.004\n./b,3,7e-06\n");
      notes = wg_study_get_file (study, 0)->notes;
      g_assert_cmpuint (notes->len, ==, 1);
      g_assert_cmpuint (g_array_index (notes, WgNote, 0).line, ==, 11);
    }
}

static void
test_retains_cell_that_resembles_a_prefix (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("a.csv", "app,result\n1: a,sdc\n2: a,masked\n");

  assert_query_result (study, "app", "injections", "", "1: a,1\n2: a,1\n");
}

static void
test_invalid_utf8_matters_only_in_data (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("b.csv", "Gr\366\337e = 3.\nkernel,outcome\nblur,sdc\n");

  assert_query_result (study, "kernel", "injections", "", "blur,1\n");
  assert_text_fails ("kernel,outcome\nblur,sdc\nk\351,sdc\nk\350,masked\n", WG_ERROR_BAD_INPUT,
                     "a.csv:3: The byte 0xE9 is not valid UTF-8");
}

static void
test_unknown_format_describes_the_content (void)
{
  g_autofree char *path = write_scratch_file ("a.png", "");

  assert_text_fails ("\nSegmentation fault.\n", WG_ERROR_UNKNOWN_FORMAT, "starts with “Segmentation fault.”");
  assert_text_fails (" \n", WG_ERROR_UNKNOWN_FORMAT, "The file is empty");
  g_assert_true (g_file_set_contents (path, "\x89PNG\0", 5, NULL));
  assert_load_fails (path, WG_ERROR_UNKNOWN_FORMAT, "89 50 4e 47 00");
}

static void
test_error_names_the_missing_or_moved_column (void)
{
  assert_text_fails ("Time(%),Time,Calls,Name\n%,ms,,\n100,4,2,blur\n100,9,3,cudaMalloc\n",
                     WG_ERROR_BAD_INPUT, "lacks its column “Type”");
  assert_text_fails ("IGID\tMasked: other reasons\tApp\tInjection Model\ngp\t3\ta\tFLIP_SINGLE_BIT\n",
                     WG_ERROR_NO_RESULTS, "The first three columns");
  assert_text_fails ("0,1,ID\nk,k,Demangled Name\n3,4,gpu__time_duration.sum [us]\n", WG_ERROR_NO_RESULTS,
                     "must be the first");
}

/* The lines after the wide table would exceed the value limit if they were its rows. */
static void
test_size_check_counts_only_the_current_table (void)
{
  static const char *const continuations[] = { "method,gputime\n", "" };
  static const char *const lines[] = { "k,1\n", "   \n" };
  static const char *const expected[] = { "2009000\n", "9000\n" };

  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      g_autoptr (GString) text = g_string_new ("method,gputime");
      g_autoptr (WgStudy) study = NULL;

      for (guint column = 0; column < 300; column++)
        g_string_append_printf (text, ",c%u", column);
      for (guint row = 0; row < 9000; row++)
        g_string_append (text, "\nk,1");
      g_string_append_printf (text, "\n%s", continuations[i]);
      for (guint row = 0; row < 2000000; row++)
        g_string_append (text, lines[i]);
      study = load_study_from_text ("long.csv", text->str);
      assert_query_result (study, "", "launches", "", expected[i]);
    }
}

static void
test_separates_ranks_after_plain_table (void)
{
  g_autoptr (GString) text = g_string_new (
      "==9== Profiling application: ./c\nType,Time(%),Time,Calls,Name\n,%,s,,\nGPU activities,100,2,1,blur\n");
  g_autoptr (WgStudy) study = NULL;

  for (gsize line = 0; line < G_N_ELEMENTS (rank_lines[0]); line++)
    g_string_append_printf (text, "1: %s\n0: %s\n", rank_lines[1][line], rank_lines[0][line]);
  study = load_study_from_text ("job.out", text->str);
  assert_query_result (study, "run", "launches,duration", "", "./a,5,0.004\n./b,3,7e-06\n./c,1,2\n");
  g_assert_cmpuint (wg_study_get_note (study, 0)->line, ==, 14);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/import/text-input/separates-interleaved-ranks", test_separates_interleaved_ranks);
  g_test_add_func ("/import/text-input/retains-cell-that-resembles-a-prefix",
                   test_retains_cell_that_resembles_a_prefix);
  g_test_add_func ("/import/text-input/invalid-utf8-matters-only-in-data",
                   test_invalid_utf8_matters_only_in_data);
  g_test_add_func ("/import/text-input/unknown-format-describes-the-content",
                   test_unknown_format_describes_the_content);
  g_test_add_func ("/import/text-input/size-check-counts-only-the-current-table",
                   test_size_check_counts_only_the_current_table);
  g_test_add_func ("/import/text-input/error-names-the-missing-or-moved-column",
                   test_error_names_the_missing_or_moved_column);
  g_test_add_func ("/import/text-input/separates-ranks-after-plain-table",
                   test_separates_ranks_after_plain_table);
  return g_test_run ();
}
