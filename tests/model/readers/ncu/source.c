#include "tests/support/support.h"

#define STALLS "Warp Stall Sampling (All Samples)"
#define EXECUTED "Instructions Executed"
#define PAGE(path, text, count)                                                                              \
  "\"File Path\",\"" path "\"\n\"Function Name\",\"k\"\n"                                                    \
  "\"Line No\",\"Source\",\"Address\",\"Source\",\"" EXECUTED "\"\n"                                         \
  "\"2\",\"" text "\",\"-\",\"-\",\"" count "\"\n\"\",\"\",\"0x10\",\"MOV " text "\",\"" count "\"\n"

static const char *
get_listing_text (const WgStudy *study, const char *name)
{
  const WgNamedListing *named_listing = wg_study_find_listing (study, wg_value_from_text (name));

  g_assert_nonnull (named_listing);
  g_assert_true (named_listing->is_matched);
  return named_listing->listing->text;
}

static void
test_maps_sass_to_cuda_lines (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("ncu/source.csv"));

  assert_query_result (study, "source_file,source_line", STALLS "," EXECUTED ",Avg. Threads Executed", "",
                       "scale.cu,3,2,4,32\nscale.cu,5,5,4,8\nutil.h,2,32,8,24\n");
  assert_query_result (study, "file,line,opcode,category,Address Space", STALLS, "",
                       "source.sass,2,S2R,move,,2\nsource.sass,3,LDG,load,Global,25\n"
                       "source.sass,4,FMUL,floating point,,7\nsource.sass,5,STG,store,Global,5\n");
  assert_query_result (study, "kernel", EXECUTED, "", "\"scale<float, 4>\",16\n");
  g_assert_true (has_study_note (study, "1 inlined instruction"));

  g_assert_cmpstr (get_listing_text (study, "scale.cu"), ==,
                   "\n\nint i = printf(\"%d\",\"a\", threadIdx.x);\n\nx[i] = square(x[i]);\n");
  g_assert_cmpstr (get_listing_text (study, "source.sass"), ==,
                   "// void scale<float, 4>(float *)\n/*0000*/ S2R R0, SR_TID.X\n/*0010*/ LDG.E R1, [R2.64]\n"
                   "/*0020*/ FMUL R1, R1, R1\n/*0030*/ @P0   STG.E [R2.64], R1\n");
}

static void
test_reads_sass_only_export (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("ncu/source-sass.csv"));

  assert_query_result (study, "template,line,source_line", STALLS, "",
                       "scale,2,,2\nscale,3,,25\nscale,4,,7\nscale,5,,5\n");
  g_assert_true (has_study_note (study, "--print-source cuda,sass"));
}

static void
test_reads_gui_export (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("ncu/window-source.csv"));

  assert_query_result (study, "source_line", STALLS, "", "3,2\n4,37\n");
  assert_query_result (study, "opcode", STALLS " (SASS)", "", "FMUL,7\nLDG,25\nS2R,2\nSTG,5\n");
  assert_query_result (study, "kernel", EXECUTED ",Live Registers", "", "scale,16,6\n");
  g_assert_cmpstr (get_listing_text (study, "scale.cu"), ==,
                   "// Says \"hello\", twice.\n\n  int i = threadIdx.x;\n  x[i] *= x[i];\n");
}

static void
test_sums_launches (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("two.csv", PAGE ("/a/k.cu", "a;", "3") PAGE ("/a/k.cu", "a;", "4"));

  assert_query_result (study, "line,source_line", EXECUTED, "", "2,2,7\n");
  g_assert_cmpuint (study->notes->len, ==, 0);
}

static void
test_attributes_inlined_code_to_innermost_line (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "inlined.csv", PAGE ("/opt/cuda/include/math.hpp", "a;", "3") PAGE (
                         "/a/k.cu", "a;", "3") "9,b;,-,-,3\n,,0x10,MOV,3\n" PAGE ("/a/k.cuh", "a;", "3"));
  g_autoptr (WgStudy) one_file =
      load_study_from_text ("one-file.csv", PAGE ("/a/k.cu", "a;", "3") "9,b;,-,-,3\n,,0x10,MOV,3\n" PAGE (
                                                "/opt/cuda/include/math.hpp", "a;", "3"));

  assert_query_result (study, "source_file,source_line", EXECUTED, "", "k.cuh,2,3\n");
  assert_query_result (one_file, "source_file,source_line", EXECUTED, "", "k.cu,2,3\n");
}

static void
test_reads_explicit_metrics (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("chosen.csv", "Address,Source,smsp__pcsamp_sample_count\n0x0,MOV,7\n");

  assert_query_result (study, "opcode", "smsp__pcsamp_sample_count", "", "MOV,7\n");
}

static void
test_disambiguates_duplicate_file_names (void)
{
  g_autofree char *first = write_scratch_file ("first/page.csv", PAGE ("/a/k.cu", "a;", "3"));
  g_autofree char *second = write_scratch_file ("second/page.csv", PAGE ("C:\\b\\k.cu", "b;", "4"));
  g_autoptr (WgStudy) study = try_load_study (WG_NAMES (first, second), NULL);

  assert_query_result (study, "file,source_file", EXECUTED, "",
                       "page.sass,k.cu,3\npage.sass (2),k.cu (2),4\n");
  g_assert_cmpstr (get_listing_text (study, "k.cu (2)"), ==, "\nb;\n");
}

static WgStudy *
load_with_source_file (const char *source)
{
  g_free (write_scratch_file ("k.cu", source));
  return load_study_from_text ("page.csv", PAGE ("/a/k.cu", "a;", "3"));
}

static void
test_loads_matching_source_file (void)
{
  g_autoptr (WgStudy) matching = load_with_source_file ("{\n  a;\n}\n");
  g_autoptr (WgStudy) mismatching = load_with_source_file ("{\n  b;\n}\n");

  assert_query_result (matching, "source_file,source_line", EXECUTED, "", "k.cu,2,3\n");
  g_assert_cmpstr (get_listing_text (matching, "k.cu"), ==, "{\n  a;\n}\n");
  g_assert_cmpuint (matching->listings->len, ==, 2);
  g_assert_cmpstr (get_listing_text (mismatching, "k.cu"), ==, "\na;\n");
}

static void
test_skips_malformed_rows (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("torn.csv", PAGE ("k.cu", "a;", "3") ",,here,MOV,1\n,,0x30,MOV,about 2\n"
                                                                 "\"\",\"\",\"0x20\",\"EXIT\",\"4");

  assert_query_result (study, "", EXECUTED, "", "3\n");
  g_assert_true (has_study_note (study, "torn.csv:6: Skipped, because the row has no line number"));
  g_assert_true (
      has_study_note (study, "torn.csv:7: A value is missing, because the Instructions Executed “about 2”"));
  g_assert_true (has_study_note (study, "torn.csv:8: Skipped, because a quote is not closed"));
}

static void
test_joins_quoted_line_breaks (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("a.csv", PAGE ("a.cu", "one\ntwo", "4"));

  assert_query_result (study, "source_line", EXECUTED, "", "2,4\n");
  g_assert_cmpstr (get_listing_text (study, "a.cu"), ==, "\none two\n");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/ncu/source/maps-sass-to-cuda-lines", test_maps_sass_to_cuda_lines);
  g_test_add_func ("/ncu/source/reads-sass-only-export", test_reads_sass_only_export);
  g_test_add_func ("/ncu/source/reads-gui-export", test_reads_gui_export);
  g_test_add_func ("/ncu/source/sums-launches", test_sums_launches);
  g_test_add_func ("/ncu/source/attributes-inlined-code-to-innermost-line",
                   test_attributes_inlined_code_to_innermost_line);
  g_test_add_func ("/ncu/source/reads-explicit-metrics", test_reads_explicit_metrics);
  g_test_add_func ("/ncu/source/disambiguates-duplicate-file-names", test_disambiguates_duplicate_file_names);
  g_test_add_func ("/ncu/source/loads-matching-source-file", test_loads_matching_source_file);
  g_test_add_func ("/ncu/source/skips-malformed-rows", test_skips_malformed_rows);
  g_test_add_func ("/ncu/source/joins-quoted-line-breaks", test_joins_quoted_line_breaks);
  return g_test_run ();
}
