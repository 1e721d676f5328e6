/* Tests figures that have a physical size. */
#include "charts/figure/figure.h"
#include "model/base/error.h"
#include "tests/support/chart-support.h"

static gboolean
parse_style_key (WgFigureStyle *style, const char *name, const char *text)
{
  const WgStyleKey *key = wg_style_keys;

  while (!g_str_equal (key->name, name))
    key++;
  return key->parse_value (key, style, text, NULL);
}

static WgFigureStyle
create_style (const char *size)
{
  WgFigureStyle style = { 0 };

  g_assert_true (parse_style_key (&style, "size", size));
  return style;
}

static gboolean
contains_text (GBytes *bytes, const char *text)
{
  WgSpan span = { g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };

  return wg_span_cut (&span, text, NULL);
}

static void
test_sizes_are_parsed (void)
{
  static const struct
  {
    const char *text;
    double width, height;
  } cases[] = { { "3.3inx2in", 316.8, 192 }, { "3.3 x 2 in", 316.8, 192 }, { "127mmx2.54cm", 480, 96 },
                { "600x400", 600, 400 },     { "600pxx400px", 600, 400 },  { "column", 316.8, 0 },
                { "240pt", 320, 0 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      WgFigureStyle style = create_style (cases[i].text);

      g_assert_cmpfloat_with_epsilon (wg_figure_style_get_width (&style), cases[i].width, 1e-9);
      g_assert_cmpfloat_with_epsilon (wg_figure_style_get_height (&style), cases[i].height, 1e-9);
    }
  for (const char *const *text = WG_NAMES ("3.3", "3,3in", "3inx", "x2in", "1e9in", "-3in", "3ft", "1.2.3in");
       *text != NULL; text++)
    g_assert_false (parse_style_key (&(WgFigureStyle){ 0 }, "size", *text));
}

static void
test_each_format_has_exact_size (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("experiments/tables/timings.csv"));
  g_autoptr (WgChart) chart = create_chart ("plot", study, "", "");
  WgFigureStyle style = create_style ("3.3inx2in");
  g_autoptr (WgScene) scene = wg_figure_lay_out (&chart, 1, &style);
  g_autoptr (GBytes) png = wg_figure_render (&chart, 1, &style, WG_EXPORT_FORMAT_PNG, NULL);
  g_autoptr (GBytes) svg = wg_figure_render (&chart, 1, &style, WG_EXPORT_FORMAT_SVG, NULL);
  g_autoptr (GBytes) pdf = wg_figure_render (&chart, 1, &style, WG_EXPORT_FORMAT_PDF, NULL);
  const guint32 *header_fields = g_bytes_get_data (png, NULL);

  g_assert_cmpfloat_with_epsilon (scene->theme.font_size * scene->pixels_per_unit * 0.75, 8, 1e-9);
  g_assert_cmpuint (GUINT32_FROM_BE (header_fields[4]), ==, 990);
  g_assert_cmpuint (GUINT32_FROM_BE (header_fields[5]), ==, 600);
  /* 300 pixels per inch are 11811 per meter. */
  g_assert_cmpmem ((const char *) header_fields + 37, 8, "pHYs\0\0\x2e\x23", 8);
  g_assert_true (contains_text (svg, "width=\"237.6pt\" height=\"144pt\""));
  g_assert_true (contains_text (pdf, "/MediaBox [ 0 0 237.6 144 ]"));
  g_assert_true (contains_text (pdf, "/FontFile"));
  g_assert_true (contains_text (pdf, "/ToUnicode"));
}

/* Returns the first text of @scene that contains an ellipsis, or NULL. */
static const char *
find_ellipsis (const WgScene *scene)
{
  for (guint i = 0; i < scene->shapes->len; i++)
    if (wg_scene_get_shape (scene, i)->kind == WG_SHAPE_TEXT
        && strstr (wg_scene_get_shape (scene, i)->text.string, "…") != NULL)
      return wg_scene_get_shape (scene, i)->text.string;
  return NULL;
}

/* Returns the style with the size that the message of @error recommends. */
static WgFigureStyle
create_required_style (const GError *error)
{
  g_autoptr (GRegex) regex = g_regex_new ("It needs ([0-9.]+) × ([0-9.]+) in([,:])", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *delimiter = NULL, *size = NULL;

  if (!g_regex_match (regex, error->message, 0, &match))
    g_error ("The message names no size: %s", error->message);
  delimiter = g_match_info_fetch (match, 3);
  size = g_match_info_expand_references (match, delimiter[0] == ',' ? "\\1x\\2in" : "\\1in", NULL);
  return create_style (size);
}

/* Fails unless @chart is complete at @size or, if that has a height, at the size that its error names. */
static void
assert_chart_is_complete (WgChart *chart, const char *size, const char *description)
{
  WgFigureStyle style = create_style (size);
  g_autoptr (WgScene) scene = wg_figure_lay_out (&chart, 1, &style);
  g_autoptr (GError) error = NULL;

  if (!wg_figure_check_fit (scene, &style, &error) && style.height > 0)
    {
      wg_figure_append_required_size (&chart, 1, &style, error);
      style = create_required_style (error);
      g_clear_error (&error);
      wg_scene_free (scene);
      scene = wg_figure_lay_out (&chart, 1, &style);
      wg_figure_check_fit (scene, &style, &error);
    }
  if (error != NULL || find_ellipsis (scene) != NULL)
    {
      g_test_message ("%s of “%s” at %s: %s", chart->type->name, description, size,
                      error != NULL ? error->message : find_ellipsis (scene));
      g_test_fail ();
    }
}

static void
test_every_chart_fits_one_column (void)
{
  g_autoptr (GHashTable) tested_types = g_hash_table_new (NULL, NULL);

  for (const char *const *name =
           WG_NAMES ("", "simulator", "profilers/nvprof-trace.csv", "chrome-trace", "ncu", "campaigns",
                     "experiments/campaigns", "compare/kernels.csv");
       *name != NULL; name++)
    {
      g_autoptr (WgStudy) study =
          **name == '\0' ? load_sample_study () : load_study_from_path (get_fixture_path (*name));

      for (const WgChartType *const *type = wg_list_chart_types (); *type != NULL; type++)
        if ((*type)->is_available (study))
          {
            g_autoptr (WgChart) chart = create_chart ((*type)->name, study, "", "");

            assert_chart_is_complete (chart, "column", *name);
            assert_chart_is_complete (chart, "3.3inx2in", *name);
            g_hash_table_add (tested_types, (gpointer) *type);
          }
    }
  for (const WgChartType *const *type = wg_list_chart_types (); *type != NULL; type++)
    if (!g_hash_table_contains (tested_types, *type))
      g_test_fail_printf ("No study has data for the chart %s", (*type)->name);
}

static void
test_long_names_are_never_ellipsized (void)
{
  g_autoptr (GString) text = g_string_new ("app,scheme,kernel,outcome\n");
  g_autoptr (WgStudy) study = NULL;

  for (int i = 0; i < 24; i++)
    g_string_append_printf (text,
                            "speckle_reducing_anisotropic_diffusion_%d,selective_instruction_duplication_%d,"
                            "vectorizedElementwiseKernelWithAVeryLongCamelCaseNameAndMoreWords%d,%s\n",
                            i % 4, i / 4 % 3, i % 2, i < 12 ? "SDC" : "Masked");
  study = load_study_from_text ("runs.csv", text->str);
  for (const char *const *size = WG_NAMES ("column", "3.3inx2in"); *size != NULL; size++)
    {
      for (const char *const *options = WG_NAMES ("by=app,scheme", "by=app,scheme;mark=bar",
                                                  "by=app,scheme;mark=line", "by=app,scheme;mark=cell",
                                                  "by=app,scheme;orientation=vertical", "by=kernel,none,app");
           *options != NULL; options++)
        {
          g_autoptr (WgChart) chart = create_chart ("plot", study, *options, "");

          assert_chart_is_complete (chart, *size, *options);
        }
      for (const WgChartType *const *type = wg_list_chart_types (); *type != NULL; type++)
        if ((*type)->is_available (study))
          {
            g_autoptr (WgChart) chart = create_chart ((*type)->name, study, "", "");

            assert_chart_is_complete (chart, *size, "long names");
          }
    }
}

static void
test_long_cell_is_complete (void)
{
  g_autofree char *name = g_strnfill (300, 'k');
  g_autofree char *text = g_strdup_printf ("kernel,outcome\n%s,SDC\nlud,Masked\n", name);
  g_autoptr (WgStudy) study = load_study_from_text ("runs.csv", text);
  g_autoptr (WgChart) chart = create_chart ("records", study, "", "");

  assert_chart_is_complete (chart, "column", "a long cell");
}

static void
test_label_without_space_is_in_key (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "runs.csv", "app,outcome\nspeckle_reducing_anisotropic_diffusion,SDC\nlud,Masked\n");
  g_autoptr (WgChart) chart = create_chart ("pies", study, "by=app", "");
  WgFigureStyle style = create_style ("3.3inx2in");
  g_autoptr (WgScene) scene = NULL;

  style.hides_footnotes = TRUE;
  scene = wg_figure_lay_out (&chart, 1, &style);
  g_assert_true (wg_figure_check_fit (scene, &style, NULL));
  g_assert_nonnull (find_text_shape (scene, "[1]"));
  g_assert_nonnull (find_text_shape (scene, "speckle_reducing_anisotropic_diffusion"));
  g_assert_nonnull (find_text_shape (scene, "lud"));
}

static void
test_groups_are_never_merged (void)
{
  g_autoptr (GString) text = g_string_new ("app,outcome\n");
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (WgChart) chart = NULL;
  g_autoptr (WgScene) scene = NULL;
  g_autoptr (GError) error = NULL;
  WgFigureStyle style = create_style ("3.3inx2in");

  for (int i = 0; i < 40; i++)
    g_string_append_printf (text, "app%d,SDC\napp%d,Masked\n", i, i);
  study = load_study_from_text ("runs.csv", text->str);
  chart = create_chart ("pies", study, "by=app", "");
  g_assert_null (wg_figure_render (&chart, 1, &style, WG_EXPORT_FORMAT_SVG, &error));
  g_assert_error (error, WG_ERROR, WG_ERROR_LIMIT);
  style = create_style ("3.3in");
  scene = wg_figure_lay_out (&chart, 1, &style);
  g_assert_true (wg_figure_check_fit (scene, &style, NULL));
  for (int i = 0; i < 40; i++)
    {
      g_string_printf (text, "app%d", i);
      g_assert_nonnull (find_text_shape (scene, text->str));
    }
}

static void
test_code_is_wrapped (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) chart = create_chart ("source", study, "", "");
  WgFigureStyle style = create_style ("column");
  g_autoptr (GBytes) svg = wg_figure_render (&chart, 1, &style, WG_EXPORT_FORMAT_SVG, NULL);

  g_assert_true (contains_text (svg, "coalesced"));
  g_assert_false (contains_text (svg, "…"));
}

static void
test_long_names_are_wrapped (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "times.csv", "name,size,Time of the slowest of all repetitions\n"
                   "sgemm_128x64_nn_splitk_reduction_epilogue_bias_relu_with_double_buffering,small,3\n"
                   "sgemm_128x64_nn_splitk_accumulate_epilogue_bias_relu_with_double_buffering,large,4\n"
                   "vectorizedElementwiseKernelWithAVeryLongCamelCaseName,small,1\n");
  g_autoptr (WgChart) bars = create_chart ("bars", study, "by=name", "");
  g_autoptr (GBytes) bars_svg = NULL;
  WgFigureStyle style = create_style ("column");

  for (const char *const *options =
           WG_NAMES ("by=name", "by=name,size", "by=size,name", "by=size,none,name", "by=size,name;mark=cell",
                     "by=name,size;mark=cell", "by=name;mark=line");
       *options != NULL; options++)
    {
      g_autoptr (WgChart) chart = create_chart ("plot", study, *options, "");
      g_autoptr (GBytes) svg = wg_figure_render (&chart, 1, &style, WG_EXPORT_FORMAT_SVG, NULL);

      g_test_message ("%s", *options);
      g_assert_true (contains_text (svg, "accumulate"));
      g_assert_false (contains_text (svg, "…"));
    }
  bars_svg = wg_figure_render (&bars, 1, &style, WG_EXPORT_FORMAT_SVG, NULL);
  g_assert_true (contains_text (bars_svg, "accumulate"));
  g_assert_false (contains_text (bars_svg, "…"));
}

static void
test_font_and_title_options_apply (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) chart = create_chart ("bars", study, "", "");
  WgFigureStyle style = { .font_family = wg_intern_text ("serif"), .hides_title = TRUE };
  g_autoptr (WgScene) scene = wg_figure_lay_out (&chart, 1, &style);

  g_assert_null (find_text_shape (scene, chart->title));
  for (guint i = 0; i < scene->shapes->len; i++)
    if (wg_scene_get_shape (scene, i)->kind == WG_SHAPE_TEXT)
      g_assert_cmpstr (wg_scene_get_shape (scene, i)->text.font.family, ==, "serif");
  g_assert_false (wg_font_family_is_available ("No Such Family"));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/publication/sizes-are-parsed", test_sizes_are_parsed);
  g_test_add_func ("/publication/each-format-has-exact-size", test_each_format_has_exact_size);
  g_test_add_func ("/publication/every-chart-fits-one-column", test_every_chart_fits_one_column);
  g_test_add_func ("/publication/long-names-are-never-ellipsized", test_long_names_are_never_ellipsized);
  g_test_add_func ("/publication/long-cell-is-complete", test_long_cell_is_complete);
  g_test_add_func ("/publication/label-without-space-is-in-key", test_label_without_space_is_in_key);
  g_test_add_func ("/publication/groups-are-never-merged", test_groups_are_never_merged);
  g_test_add_func ("/publication/code-is-wrapped", test_code_is_wrapped);
  g_test_add_func ("/publication/long-names-are-wrapped", test_long_names_are_wrapped);
  g_test_add_func ("/publication/font-and-title-options-apply", test_font_and_title_options_apply);
  return g_test_run ();
}
