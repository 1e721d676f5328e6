#include "charts/figure/figure.h"

#include <locale.h>

#include "model/base/error.h"
#include "tests/support/chart-support.h"
#include "tests/support/locale-support.h"

static const char campaign_csv[] = "opcode,outcome\nadd,SDC\nadd,Masked\nadd,DUE\nld,SDC\n";

static GBytes *
render_figure (const char *text, WgFigureStyle style, WgExportFormat format, GError **error)
{
  g_autoptr (WgStudy) study = load_study_from_text ("runs.csv", text);
  g_autoptr (WgChart) chart = create_chart ("pies", study, "", "");

  return wg_figure_render (&chart, 1, &style, format, error);
}

static void
check_element (GMarkupParseContext *context, const char *name, const char **attributes, const char **values,
               gpointer data, GError **error)
{
  g_assert_true (g_strv_contains (
      WG_NAMES ("svg", "title", "pattern", "rect", "circle", "path", "polyline", "text"), name));
}

static void
collect_text (GMarkupParseContext *context, const char *text, gsize length, gpointer texts, GError **error)
{
  if (g_strcmp0 (g_markup_parse_context_get_element (context), "text") == 0)
    g_ptr_array_add (texts, g_strndup (text, length));
}

/* Returns the contents of the text elements in @svg. Asserts that @svg is well-formed. */
static GStrv
list_texts (GBytes *svg)
{
  static const GMarkupParser parser = { .start_element = check_element, .text = collect_text };
  GPtrArray *texts = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, texts, NULL);

  g_assert_true (
      g_markup_parse_context_parse (context, g_bytes_get_data (svg, NULL), g_bytes_get_size (svg), NULL));
  g_assert_true (g_markup_parse_context_end_parse (context, NULL));
  return (GStrv) g_ptr_array_free (texts, FALSE);
}

static void
test_svg_has_text (void)
{
  g_autoptr (GBytes) svg =
      render_figure (campaign_csv, (WgFigureStyle){ .has_hatching = TRUE }, WG_EXPORT_FORMAT_SVG, NULL);
  g_auto (GStrv) texts = list_texts (svg);

  for (const char *const *text = WG_NAMES ("Fault outcomes by instruction", "Masked", "add", "n = 3", "33%");
       *text != NULL; text++)
    g_assert_true (g_strv_contains ((const char *const *) texts, *text));
  g_assert_nonnull (g_strstr_len (g_bytes_get_data (svg, NULL), g_bytes_get_size (svg), "url(#hatch"));
}

static void
test_names_are_escaped (void)
{
  static const char text[] = "app,outcome\n</text><b>&lt;,SDC\n=1+1,SDC\n";
  g_autoptr (GBytes) svg =
      render_figure (text, (WgFigureStyle){ "</title><script>\"#\001%s" }, WG_EXPORT_FORMAT_SVG, NULL);
  g_autoptr (GBytes) csv = render_figure (text, (WgFigureStyle){ 0 }, WG_EXPORT_FORMAT_CSV, NULL);
  g_auto (GStrv) texts = list_texts (svg);

  g_assert_cmpstr (texts[0], ==, "</title><script>\"# %s");
  g_assert_true (g_strv_contains ((const char *const *) texts, "</text><b>&lt;"));
  g_assert_nonnull (g_strstr_len (g_bytes_get_data (csv, NULL), g_bytes_get_size (csv), "\n'=1+1,1,"));
}

static void
test_output_is_locale_independent (void)
{
  g_autoptr (GBytes) svg = render_figure (campaign_csv, (WgFigureStyle){ 0 }, WG_EXPORT_FORMAT_SVG, NULL);
  g_autoptr (GBytes) csv = render_figure (campaign_csv, (WgFigureStyle){ 0 }, WG_EXPORT_FORMAT_CSV, NULL);
  g_autoptr (GBytes) german_svg = NULL;
  g_autoptr (GBytes) german_csv = NULL;

  provide_locale ("de_DE");
  /* The second name is that of Windows. */
  g_assert_true (setlocale (LC_NUMERIC, "de_DE.UTF-8") != NULL || setlocale (LC_NUMERIC, "German") != NULL);
  g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");
  german_svg = render_figure (campaign_csv, (WgFigureStyle){ 0 }, WG_EXPORT_FORMAT_SVG, NULL);
  german_csv = render_figure (campaign_csv, (WgFigureStyle){ 0 }, WG_EXPORT_FORMAT_CSV, NULL);
  setlocale (LC_NUMERIC, "C");
  g_assert_true (g_bytes_equal (svg, german_svg));
  g_assert_true (g_bytes_equal (csv, german_csv));
}

static void
test_png_size_is_scaled (void)
{
  g_autoptr (GBytes) png = render_figure (
      campaign_csv, (WgFigureStyle){ .width = 400, .height = 300, .scale = 1.5 }, WG_EXPORT_FORMAT_PNG, NULL);
  const guint32 *header_fields = g_bytes_get_data (png, NULL);

  g_assert_cmpmem (header_fields, 4, "\x89PNG", 4);
  g_assert_cmpuint (GUINT32_FROM_BE (header_fields[4]), ==, 600);
  g_assert_cmpuint (GUINT32_FROM_BE (header_fields[5]), ==, 450);
}

static void
test_oversized_png_is_rejected (void)
{
  const WgFigureStyle styles[] = { { .width = 16000, .height = 200, .scale = 4 },
                                   { .width = 16000, .height = 16000, .scale = 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (styles); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (render_figure (campaign_csv, styles[i], WG_EXPORT_FORMAT_PNG, &error));
      g_assert_error (error, WG_ERROR, WG_ERROR_LIMIT);
    }
}

static void
test_pdf_has_header_and_trailer (void)
{
  g_autoptr (GBytes) pdf = render_figure (campaign_csv, (WgFigureStyle){ 0 }, WG_EXPORT_FORMAT_PDF, NULL);
  const char *data = g_bytes_get_data (pdf, NULL);

  g_assert_cmpmem (data, 5, "%PDF-", 5);
  g_assert_cmpmem (data + g_bytes_get_size (pdf) - 6, 5, "%%EOF", 5);
}

static void
test_format_is_detected_from_extension (void)
{
  g_autoptr (GError) error = NULL;
  WgExportFormat format;

  g_assert_true (wg_export_format_from_filename ("a.png.SVG", &format, NULL));
  g_assert_cmpint (format, ==, WG_EXPORT_FORMAT_SVG);
  g_assert_false (wg_export_format_from_filename ("svg", &format, &error));
  g_assert_error (error, WG_ERROR, WG_ERROR_USAGE);
}

/* Asserts header case for the option labels of @type: only short words after the first may start with a
 * lowercase letter. */
static void
assert_header_case (WgStudy *study, const WgChartType *type)
{
  g_autoptr (WgChart) chart = create_chart (type->name, study, "", "");

  for (guint i = 0; i < chart->options->len; i++)
    {
      const WgChartOption *option = chart->options->pdata[i];

      if (option->location != WG_OPTION_LOCATION_HIDDEN
          && g_regex_match_simple ("^[a-z]| (?!(a|as|by|for|from|of|over|the|to) )[a-z]", option->label, 0,
                                   0))
        g_test_fail_printf ("“%s” is not in header case", option->label);
    }
}

static void
test_option_labels_use_header_case (void)
{
  g_autoptr (WgStudy) sample = load_sample_study ();
  g_autoptr (WgStudy) simulation = load_study_from_path (get_fixture_path ("simulator"));
  g_autoptr (WgStudy) profile = load_study_from_path (get_fixture_path ("profilers/nvprof-trace.csv"));
  WgStudy *const studies[] = { sample, simulation, profile };

  for (gsize i = 0; i < G_N_ELEMENTS (studies); i++)
    for (const WgChartType *const *type = wg_list_chart_types (); *type != NULL; type++)
      if ((*type)->is_available (studies[i]))
        assert_header_case (studies[i], *type);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/figure/svg-has-text", test_svg_has_text);
  g_test_add_func ("/figure/names-are-escaped", test_names_are_escaped);
  g_test_add_func ("/figure/output-is-locale-independent", test_output_is_locale_independent);
  g_test_add_func ("/figure/png-size-is-scaled", test_png_size_is_scaled);
  g_test_add_func ("/figure/oversized-png-is-rejected", test_oversized_png_is_rejected);
  g_test_add_func ("/figure/pdf-has-header-and-trailer", test_pdf_has_header_and_trailer);
  g_test_add_func ("/figure/format-is-detected-from-extension", test_format_is_detected_from_extension);
  g_test_add_func ("/figure/option-labels-use-header-case", test_option_labels_use_header_case);
  return g_test_run ();
}
