/* Tests the serialization of figure specifications. */
#include "charts/figure/figure-file.h"

#include "charts/figure/command-line.h"
#include "charts/types/registry.h"
#include "tests/support/study-factory.h"

static const char figure_text[] =
    "[figure:rates %5B1%5D]\ncharts=pies\noutput=rates.svg\nbaseline=titanx\nsample=yes\n"
    "formula.1=half=sdc / 2\nformula.2=quarter=half / 2\nsize=600x400\ntitle=Rates\nhatch=yes\n\n"
    "[chart:rates %5B1%5D:1]\nby=opcode\nform=bars\nwhere.1=bit=23..30\nselect.2=pies:opcode=add\ndefaults=latest\n";

static WgFigureSpec *
parse_figure (const char *text, const char *name, GError **error)
{
  g_autoptr (GKeyFile) key_file = g_key_file_new ();
  g_autoptr (WgSettings) settings = NULL;

  g_assert_true (g_key_file_load_from_data (key_file, text, -1, G_KEY_FILE_NONE, NULL));
  settings = wg_figure_settings_from_key_file (key_file);
  return wg_figure_spec_read (settings, name, error);
}

static void
test_key_file_round_trips (void)
{
  g_autoptr (WgFigureSpec) spec = parse_figure (figure_text, "rates [1]", NULL);
  g_autoptr (WgFigureSpec) copy = wg_figure_spec_copy (spec);
  g_autoptr (GKeyFile) key_file = g_key_file_new ();

  g_assert_cmpstr (spec->name, ==, "rates [1]");
  assert_text (wg_figure_spec_to_command (spec, WG_SHELL_POSIX),
               "warpglass-cli chart pies --sample --formula 'half=sdc / 2' --formula 'quarter=half / 2' "
               "--baseline titanx --by opcode --option form=bars --where bit=23..30 --select pies:opcode=add "
               "--size 600x400 --title Rates --hatch -o rates.svg");
  wg_key_file_set_figure (key_file, copy->name, copy);
  assert_text (g_key_file_to_data (key_file, NULL, NULL), figure_text);
}

static void
test_omitted_defaults_version_is_0_2 (void)
{
  static const char current_text[] = "[figure:a]\ncharts=bars\n\n[chart:a:1]\ndefaults=latest\n";
  g_autoptr (WgFigureSpec) old = parse_figure ("[figure:a]\ncharts=bars\n", "a", NULL);
  g_autoptr (WgFigureSpec) current = parse_figure (current_text, "a", NULL);
  g_autoptr (GKeyFile) key_file = g_key_file_new ();

  g_assert_cmpstr (g_hash_table_lookup (wg_figure_spec_get_chart (old, 0)->options, "defaults"), ==, "0.2");
  g_assert_cmpuint (g_hash_table_size (wg_figure_spec_get_chart (current, 0)->options), ==, 0);
  wg_key_file_set_figure (key_file, "a", current);
  assert_text (g_key_file_to_data (key_file, NULL, NULL), current_text);
}

static void
test_errors_name_key (void)
{
  static const char *const cases[][2] = {
    { "[figure:a]\ncharts=pie\n", "charts: unknown chart “pie”" },
    { "[figure:a]\ncharts=pies\nsizes=300\n", "Unknown key “sizes”" },
    { "[figure:a]\ncharts=pies\nscale=nan\n", "--scale: “nan” is not a number from 0.5 to 8" },
    { "[figure:a]\ntitle=b\n", "The key “charts” is missing" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (parse_figure (cases[i][0], "a", &error));
      g_assert_cmpstr (error->message, ==, cases[i][1]);
    }
}

static void
test_format_1_layout_gives_chart_options (void)
{
  g_autoptr (WgSettings) layout = wg_settings_new ();
  g_autoptr (WgChartSpec) spec = NULL;

  wg_settings_set (layout, "view:pies", "by", "register");
  wg_settings_set (layout, "view:bars", "log", "yes");
  spec = wg_chart_spec_new_from_layout (wg_find_chart_type ("pies"), layout, NULL);
  g_assert_cmpuint (g_hash_table_size (spec->options), ==, 1);
  g_assert_cmpstr (g_hash_table_lookup (spec->options, "by"), ==, "register");
}

static void
test_grouping_selects_builtin_panel (void)
{
  static const char *const cases[][3] = {
    { "heatmap", NULL, "source code " },
    { "pies", NULL, "pies bits " },
    { "pies", "field", "bits " },
    { "pies", "opcode", "pies " },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgFigureSpec) spec = wg_figure_spec_new ("a");
      g_autoptr (WgChartSpec) defaults = wg_chart_spec_new (NULL);
      g_autoptr (GString) names = g_string_new (NULL);

      wg_chart_spec_set_option (defaults, "by", cases[i][1]);
      g_assert_true (wg_figure_spec_add_charts (spec, cases[i][0], defaults, NULL));
      for (guint j = 0; j < spec->charts->len; j++)
        g_string_append_printf (names, "%s ", wg_figure_spec_get_chart (spec, j)->type->name);
      g_assert_cmpstr (names->str, ==, cases[i][2]);
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/figure-file/key-file-round-trips", test_key_file_round_trips);
  g_test_add_func ("/figure-file/errors-name-key", test_errors_name_key);
  g_test_add_func ("/figure-file/format-1-layout-gives-chart-options",
                   test_format_1_layout_gives_chart_options);
  g_test_add_func ("/figure-file/grouping-selects-builtin-panel", test_grouping_selects_builtin_panel);
  g_test_add_func ("/figure-file/omitted-defaults-version-is-0-2", test_omitted_defaults_version_is_0_2);
  return g_test_run ();
}
