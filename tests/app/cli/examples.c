/* Tests that every documented command that uses --sample succeeds. */
#include "model/io/directory.h"
#include "tests/support/cli-support.h"

/* A trailing backslash continues the line. A line that contains "[--" is a syntax summary, and is not
 * matched. */
#define EXAMPLE_PATTERN "^\\S*warpglass-cli ((?![^\\n]*\\[--)[^\\n]*--sample(?:\\\\\\n|[^\\n])*)"

static guint
run_examples (GFile *page)
{
  g_autoptr (GRegex) example_regex = g_regex_new (EXAMPLE_PATTERN, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *text = NULL;
  guint example_count = 0;

  g_assert_true (g_file_load_contents (page, NULL, &text, NULL, NULL, NULL));
  for (g_regex_match (example_regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL), example_count++)
    {
      g_autofree char *command_line = g_match_info_fetch (match, 1);

      g_free (run_cli (0, command_line));
    }
  return example_count;
}

static void
test_readme_examples_succeed (void)
{
  g_autoptr (GFile) readme = g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "..", "README.md", NULL));

  g_assert_cmpuint (run_examples (readme), >, 0);
}

static void
test_manual_examples_succeed (void)
{
  g_autoptr (GFile) docs = g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "..", "docs", NULL));
  g_autoptr (GArray) entries = wg_directory_entries_new ();
  guint example_count = 0;

  g_assert_true (wg_directory_list_files (docs, TRUE, entries, NULL, NULL));
  for (guint i = 0; i < entries->len; i++)
    if (g_str_has_suffix (wg_directory_entries_get_at (entries, i)->name, ".md"))
      example_count += run_examples (wg_directory_entries_get_at (entries, i)->location);
  g_assert_cmpuint (example_count, >, 10);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/examples/readme-examples-succeed", test_readme_examples_succeed);
  g_test_add_func ("/examples/manual-examples-succeed", test_manual_examples_succeed);
  return g_test_run ();
}
