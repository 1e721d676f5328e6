/* Tests that user-facing text and numbers depend on the locale, and that machine-readable output does not. */
#include <locale.h>

#include "charts/types/registry.h"
#include "tests/support/chart-support.h"
#include "tests/support/cli-support.h"
#include "tests/support/locale-support.h"

#define SAMPLE_OPTIONS " --sample --threshold 0.015 --formula half=latency*0.5"

typedef struct
{
  const char *name, *locale;
  const char *finding_pattern; /* regular expression with a translated word and a decimal mark */
  const char *chart_title;
} Language;

static const Language languages[] = {
  { "de_DE", "de_DE.UTF-8", "\\d,\\d% bis \\d", "Takte pro Aufruf" },
  { "zh_CN", "zh_CN.UTF-8", "\\d\\.\\d% 至 \\d", "每次启动的周期数（" },
};

/* Returns the standard output of warpglass-cli, or the contents of @output_file if that is not NULL. */
static char *
run_cli_in_locale (const char *locale, const char *arguments, const char *output_file)
{
  g_autofree char *command_line = NULL;

  g_setenv ("LC_ALL", locale, TRUE);
  if (output_file == NULL)
    return run_cli (0, arguments);
  command_line = g_strconcat (arguments, " -o ", output_file, NULL);
  g_free (run_cli (0, command_line));
  return read_scratch_file (output_file);
}

static void
assert_translated (const Language *language)
{
  g_autofree char *findings = run_cli_in_locale (language->locale, "findings --sample", NULL);
  g_autofree char *svg = run_cli_in_locale (language->locale, "chart bars --sample", "chart.svg");

  g_assert_true (g_regex_match_simple (language->finding_pattern, findings, 0, 0));
  g_assert_nonnull (strstr (svg, language->chart_title));
  g_assert_true (g_regex_match_simple (" x=\"\\d+\\.\\d+\"", svg, 0, 0));
  g_assert_false (g_regex_match_simple ("=\"-?\\d+,\\d+\"", svg, 0, 0));
}

static void
assert_same_output (const Language *language, const char *arguments, const char *output_file)
{
  g_autofree char *expected = run_cli_in_locale ("C", arguments, output_file);

  g_assert_cmpstr (strchr (expected, '\n'), !=, "\n");
  assert_text (run_cli_in_locale (language->locale, arguments, output_file), expected);
}

/* Returns the arguments for an input that has the data of the chart @chart_name. */
static char *
get_chart_input (const char *chart_name)
{
  static const char *const fixtures[][2] = {
    { "series", "simulator" },
    { "cores", "simulator" },
    { "ranges", "chrome-trace/training.json" },
    { "steps", "chrome-trace/training.json" },
    { "metrics", "profilers/nvprof-metrics.csv" },
    { "advice", "profilers/ncu-advice.csv" },
    { "compare-roofline", "compare/kernels.csv" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (fixtures); i++)
    if (g_str_equal (chart_name, fixtures[i][0]))
      return g_shell_quote (get_fixture_path (fixtures[i][1]));
  return g_strdup (SAMPLE_OPTIONS);
}

static void
assert_same_charts (const Language *language)
{
  for (const WgChartType *const *type = wg_list_chart_types (); *type != NULL; type++)
    {
      g_autofree char *input = get_chart_input ((*type)->name);
      g_autofree char *arguments = g_strjoin (" ", "chart", (*type)->name, input, NULL);

      assert_same_output (language, arguments, "chart.csv");
    }
}

static void
assert_same_study (const Language *language)
{
  g_autoptr (GFile) c_study = get_scratch_location ("plain.warpglass"),
                    localized_study = get_scratch_location ("local.warpglass");
  g_autoptr (GBytes) c_bytes = NULL, localized_bytes = NULL;

  g_free (run_cli_in_locale ("C", "import -o plain.warpglass" SAMPLE_OPTIONS, NULL));
  g_free (run_cli_in_locale (language->locale, "import -o local.warpglass" SAMPLE_OPTIONS, NULL));
  c_bytes = read_file_bytes (c_study);
  localized_bytes = read_file_bytes (localized_study);
  g_assert_true (g_bytes_equal (c_bytes, localized_bytes));
  assert_same_output (language, "table local.warpglass --by run --metric half --metric unacceptable_rate",
                      NULL);
}

static char *
get_chart_command (const char *locale)
{
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (WgChart) chart = NULL;

  g_assert_nonnull (setlocale (LC_ALL, locale));
  study = load_sample_study ();
  chart = create_chart ("bars", study, "", "duration=0.000004..0.5");
  return format_chart_command (chart, NULL);
}

static void
assert_same_command (const Language *language)
{
  g_autofree char *command = get_chart_command (language->locale);

  g_assert_nonnull (strstr (command, "..0.5"));
  assert_text (get_chart_command ("C"), command);
}

static void
test_only_user_text_is_localized (gconstpointer data)
{
  const Language *language = data;

  provide_locale (language->name);
  assert_translated (language);
  assert_same_output (
      language,
      "table --by kernel --metric duration --metric half --where duration=0.000004..0.5" SAMPLE_OPTIONS,
      NULL);
  assert_same_output (language, "sql --query 'SELECT kernel, duration * 1.5 FROM kernels'" SAMPLE_OPTIONS,
                      NULL);
  assert_same_charts (language);
  assert_same_study (language);
  assert_same_command (language);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_unsetenv ("LANGUAGE");
  g_test_add_data_func ("/i18n/only-user-text-is-localized/german", &languages[0],
                        test_only_user_text_is_localized);
  g_test_add_data_func ("/i18n/only-user-text-is-localized/chinese", &languages[1],
                        test_only_user_text_is_localized);
  return g_test_run ();
}
