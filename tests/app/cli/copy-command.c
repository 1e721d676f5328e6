/* Tests that the command line from Copy Command renders an identical chart. */
#include "charts/figure/command-line.h"
#include "charts/figure/figure.h"
#include "charts/types/registry.h"
#include "model/study/predicate-format.h"
#include "tests/support/chart-support.h"
#include "tests/support/cli-support.h"

#define SPECIAL_NAME "-it's \"$HOME\" `a`; *, n=1|<b>\\ 图"
#define SPECIAL_NAME_CSV "\"-it's \"\"$HOME\"\" `a`; *, n=1|<b>\\ 图\""

static void
assert_command_reproduces_chart (WgChart *chart, GFile *saved)
{
  g_autofree char *command = format_chart_command (chart, saved);
  g_autofree char *command_line = g_strconcat (command + strlen ("warpglass-cli"), " -o copy.svg", NULL);
  g_autoptr (GBytes) svg = wg_figure_render (&chart, 1, &(WgFigureStyle){ 0 }, WG_EXPORT_FORMAT_SVG, NULL);
  g_autofree char *expected = g_strndup (g_bytes_get_data (svg, NULL), g_bytes_get_size (svg));

  g_assert_null (chart->message);
  g_test_message ("%s", command);
  g_free (run_cli (0, command_line));
  assert_text (read_scratch_file ("copy.svg"), expected);
}

static void
apply_setting (WgStudy **study, const char *section, const char *name, const char *value)
{
  g_autoptr (WgStudy) before = *study;

  *study = wg_study_copy_with_setting (before, section, name, value);
}

static WgStudy *
load_campaigns (void)
{
  g_autofree char *first_path =
      write_scratch_file ("it's $here/n=1.csv",
                          "kernel,app,bit,outcome\nk," SPECIAL_NAME_CSV ",1,SDC\nm,b,2,Masked\nk,b,3,DUE\n");
  g_autofree char *second_path =
      write_scratch_file ("it's $here/b c.csv", "kernel,app,bit,outcome\nk," SPECIAL_NAME_CSV ",1,Masked\n");

  return try_load_study (WG_NAMES (first_path, second_path), NULL);
}

static void
test_reproduces_every_chart_type (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();

  for (const WgChartType *const *type = wg_list_chart_types (); *type != NULL; type++)
    {
      g_autoptr (WgChart) chart =
          (*type)->is_available (study) ? create_chart ((*type)->name, study, "", "") : NULL;

      if (chart != NULL)
        assert_command_reproduces_chart (chart, NULL);
    }
}

static void
test_reproduces_options_and_selection (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgSelection) selection = wg_selection_new ();
  g_autoptr (WgChart) bars = NULL;
  g_autoptr (WgChart) pies = NULL;
  g_autoptr (GFile) saved = NULL;

  apply_setting (&study, WG_SETTING_STUDY, "baseline",
                 wg_study_find_run (study, wg_value_from_text ("titanx"))->key);
  apply_setting (&study, WG_SETTING_STUDY, "threshold", "0.5");
  apply_setting (&study, WG_SETTING_FORMULA, "twice", "2 * gpu_sim_cycle");
  bars = create_chart ("bars", study, "by=kernel;log=yes;metric=twice" WG_LIST_SEPARATOR "duration", "");
  wg_selection_set_predicate (
      selection, wg_predicate_parse ("bars", "family|kernel=transposeTiled|transposeTiled<32, 0>", NULL));
  wg_chart_set_data (bars, study, selection);
  assert_command_reproduces_chart (bars, NULL);

  /* Setting margin explicitly to its default value still adds a footnote. */
  pies = create_chart ("pies", study, "form=bars;margin=5", "bit=23..30");
  saved = save_scratch_study (study, "it's saved.warpglass");
  assert_command_reproduces_chart (pies, saved);
}

static void
test_quotes_special_characters (void)
{
  g_autoptr (WgStudy) study = load_campaigns ();
  g_autoptr (WgSelection) selection = wg_selection_new ();
  g_autoptr (WgChart) chart = NULL;

  apply_setting (&study, WG_SETTING_RUN_NAME, wg_study_get_run (study, 0)->key, SPECIAL_NAME);
  apply_setting (&study, WG_SETTING_STUDY, "baseline", wg_study_get_run (study, 0)->key);
  apply_setting (&study, WG_SETTING_ALIAS, "k", SPECIAL_NAME);
  apply_setting (&study, WG_SETTING_FORMULA, SPECIAL_NAME, "sdc + 1");
  chart = create_chart ("bars", study, "by=kernel", "");
  wg_chart_set_option (chart, "metric", SPECIAL_NAME);
  wg_selection_set_predicate (selection,
                              wg_predicate_new_equal ("pies", "app", wg_value_from_text (SPECIAL_NAME)));
  wg_chart_set_data (chart, study, selection);
  assert_command_reproduces_chart (chart, NULL);
}

static void
test_reproduces_swapped_run_names (void)
{
  g_autoptr (WgStudy) study = load_campaigns ();
  g_autoptr (WgChart) chart = NULL;

  apply_setting (&study, WG_SETTING_RUN_NAME, wg_study_get_run (study, 0)->key, "b c");
  apply_setting (&study, WG_SETTING_RUN_NAME, wg_study_get_run (study, 1)->key, "n=1");
  chart = create_chart ("pies", study, "by=run", "");
  assert_command_reproduces_chart (chart, NULL);
}

static void
test_reproduces_pooling (void)
{
  g_autoptr (WgStudy) study = load_campaigns ();
  g_autoptr (WgChart) chart = NULL;
  g_autofree char *command = NULL;

  apply_setting (&study, WG_SETTING_STUDY, WG_SETTING_POOL, "condition");
  chart = create_chart ("pies", study, "by=kernel", "");
  command = format_chart_command (chart, NULL);
  g_assert_nonnull (strstr (command, "--pool"));
  assert_command_reproduces_chart (chart, NULL);
}

static void
test_omits_settings_of_removed_files (void)
{
  g_autoptr (WgStudy) study = load_campaigns ();
  g_autoptr (WgChart) chart = NULL;

  apply_setting (&study, WG_SETTING_ALIAS, "gone", "label");
  apply_setting (&study, WG_SETTING_FORMULA, "twice", "2 * latency");
  apply_setting (&study, WG_SETTING_STUDY, "threshold", "0.5");
  chart = create_chart ("bars", study, "by=kernel", "");
  assert_command_reproduces_chart (chart, NULL);
}

/* The window still shows the predicate as a chip, with a footnote that it does not apply. */
static void
test_omits_dimension_of_removed_file (void)
{
  g_autoptr (WgStudy) study = load_campaigns ();
  g_autoptr (WgSelection) selection = wg_selection_new ();
  g_autoptr (WgChart) chart = create_chart ("bars", study, "", "");
  g_autofree char *command = NULL, *command_line = NULL, *expected = NULL;

  wg_chart_set_option (chart, "by", "site");
  wg_selection_set_predicate (selection, wg_predicate_parse ("pies", "site|severity=cache|sdc", NULL));
  wg_selection_set_predicate (selection, wg_predicate_parse ("bits", "bit=1..2", NULL));
  wg_chart_set_data (chart, study, selection);
  command = format_chart_command (chart, NULL);
  command_line = g_strconcat (command + strlen ("warpglass-cli"), " -o copy.csv", NULL);
  expected = export_chart_csv (chart);
  g_free (run_cli (0, command_line));
  assert_text (read_scratch_file ("copy.csv"), expected);
}

static void
test_quotes_arguments_for_windows (void)
{
  assert_text (wg_shell_join_arguments (WG_SHELL_WINDOWS,
                                        WG_NAMES ("C:\\runs\\a.csv", "C:\\my runs\\", "", "k<1, 2>|it's")),
               "C:\\runs\\a.csv \"C:\\my runs\\\\\" \"\" \"k<1, 2>|it's\"");
  assert_text (wg_shell_join_arguments (WG_SHELL_WINDOWS, WG_NAMES ("a\\\"&\"", "%f1", "%PATH%")),
               "\"a\\\\\\\"^&\\\"\" \"%f1\" %\"PATH\"%");
  /* After an odd number of quotation marks, cmd.exe regards the following arguments as unquoted. */
  assert_text (wg_shell_join_arguments (WG_SHELL_WINDOWS, WG_NAMES ("5\" disk", "k<1>")),
               "\"5\\\" disk\" \"k^<1^>\"");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/copy-command/reproduces-every-chart-type", test_reproduces_every_chart_type);
  g_test_add_func ("/copy-command/reproduces-options-and-selection", test_reproduces_options_and_selection);
  g_test_add_func ("/copy-command/quotes-special-characters", test_quotes_special_characters);
  g_test_add_func ("/copy-command/reproduces-swapped-run-names", test_reproduces_swapped_run_names);
  g_test_add_func ("/copy-command/omits-settings-of-removed-files", test_omits_settings_of_removed_files);
  g_test_add_func ("/copy-command/omits-dimension-of-removed-file", test_omits_dimension_of_removed_file);
  g_test_add_func ("/copy-command/quotes-arguments-for-windows", test_quotes_arguments_for_windows);
  g_test_add_func ("/copy-command/reproduces-pooling", test_reproduces_pooling);
  return g_test_run ();
}
