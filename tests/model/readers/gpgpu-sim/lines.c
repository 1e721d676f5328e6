#include "tests/support/support.h"

#define HEADER "kernel line : count latency gmem_warp\n"
#define PTX(kernel, instruction) ".version 3.0\n.target sm_20\n.entry " kernel " {\n" instruction ";\n}\n"

static void
write_input_file (const char *name, const char *text)
{
  g_free (write_scratch_file (name, text));
}

static void
test_scans_ptx_instructions (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("simulator/demo.1.sm_70.ptx"));
  const WgListing *listing = wg_study_get_file (study, 0)->listings->pdata[0];
  g_autoptr (GString) actual = g_string_new (NULL);

  for (guint line = 1; line <= listing->n_lines; line++)
    {
      const WgInstruction *instruction = wg_listing_get_instruction (listing, line);

      if (instruction != NULL)
        g_string_append_printf (actual, "%u-%u %s %s.%s %s %u/%u\n", instruction->first_line, line,
                                wg_value_to_text (instruction->symbol),
                                wg_value_to_text (instruction->opcode), wg_value_to_text (instruction->type),
                                wg_value_to_text (instruction->destination), instruction->source.line,
                                instruction->inlined.line);
    }
  g_assert_cmpstr (actual->str, ==,
                   "16-16 _Z4demoPf mov.u %r1 0/0\n"
                   "18-18 _Z4demoPf bra.  3/0\n"
                   "22-22 _Z4demoPf ld.f %f1 4/20\n"
                   "24-24 _Z4demoPf cvt.f %f3 5/0\n"
                   "27-31 _Z4demoPf call.  5/0\n"
                   "33-33 _Z4demoPf ret.  5/0\n"
                   "37-37 twice add.s %r2 0/0\n");
  g_assert_null (strstr (listing->text, "progress"));
}

static void
test_maps_lines_of_multiple_files (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("simulator/gpgpu_inst_stats.txt"));

  assert_query_result (study, "file,kernel", "latency", "line=18",
                       "demo.1.sm_70.ptx,demo,64\ndemo.2.sm_70.ptx,,7\n");
  assert_query_result (study, "source_file,source_line,inlined_file,inlined_line", "latency", "kernel=demo",
                       "demo.cu,3,,,64\ndemo.cu,4,helpers.h,20,5000000000\ndemo.cu,5,,,1200\n");
  g_assert_true (wg_study_find_listing (study, wg_value_from_text ("demo.cu"))->is_matched);
}

static void
test_restores_line_breaks (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("stats.txt", "kernel line : count extra /tmp/a.ptx 7 : 1 2 3-b.ptx 7 : 3 4");

  assert_query_result (study, "file,line", "count,extra", "", "3-b.ptx,7,3,4\na.ptx,7,1,2\n");
  g_assert_cmpuint (study->notes->len, ==, 0);
}

static void
test_reports_truncated_file (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("stats.txt", HEADER "a.ptx 7 : 1 2 3\na.ptx 8 : 4 5");
  g_autoptr (WgStudy) empty = load_study_from_text ("empty.txt", HEADER);

  assert_query_result (study, "line", "count", "", "7,1\n");
  g_assert_true (has_study_note (study, "5 of 6 cells"));
  g_assert_true (has_study_note (empty, "SASS traces"));
}

static void
test_selects_matching_ptx_file (void)
{
  g_autoptr (WgStudy) study = NULL;

  write_input_file ("_cuobjdump_1.ptx", PTX ("wrong", "add.s32 %r1, %r2, 1"));
  write_input_file ("_cuobjdump_2.ptx", PTX ("right", "ld.global.s32 %r1, [%rd1]"));
  study = load_study_from_text ("stats.txt", HEADER "_1.ptx 4 : 32 64 1\n");
  assert_query_result (study, "file,kernel", "latency", "", "_cuobjdump_2.ptx,right,64\n");
  g_assert_cmpuint (study->notes->len, ==, 0);
}

static void
test_ignores_stale_ptx (void)
{
  g_autoptr (WgStudy) study = NULL;

  write_input_file ("a.ptx", PTX ("edited", "add.s32 %r1, %r2, 1"));
  study = load_study_from_text ("stats.txt", HEADER "a.ptx 4 : 32 64 1\n");
  assert_query_result (study, "line,kernel", "latency", "", "4,,64\n");
  g_assert_true (has_study_note (study, "line 4 is not a memory access"));
}

static void
test_ignores_stale_source (void)
{
  g_autoptr (WgStudy) study = NULL;

  write_input_file ("a.cu", "one line\n");
  study = load_study_from_text ("a.ptx", PTX ("k", ".loc 1 9 1\nret") ".file 1 \"a.cu\"\n");
  g_assert_null (wg_study_find_listing (study, wg_value_from_text ("a.cu")));
  g_assert_true (has_study_note (study, "a.cu is ignored"));
}

static void
test_splits_appended_runs (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "lines.txt",
      "kernel line : count latency\na.ptx 4 : 64 900\na.ptx 5 : 64 300\nkernel line : latency count\na.ptx 4 : 500 32\n");

  assert_query_result (study, "run", "count,latency", "", "lines #1,128,1200\nlines #2,32,500\n");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/simulator/lines/scans-ptx-instructions", test_scans_ptx_instructions);
  g_test_add_func ("/simulator/lines/maps-lines-of-multiple-files", test_maps_lines_of_multiple_files);
  g_test_add_func ("/simulator/lines/restores-line-breaks", test_restores_line_breaks);
  g_test_add_func ("/simulator/lines/reports-truncated-file", test_reports_truncated_file);
  g_test_add_func ("/simulator/lines/selects-matching-ptx-file", test_selects_matching_ptx_file);
  g_test_add_func ("/simulator/lines/ignores-stale-ptx", test_ignores_stale_ptx);
  g_test_add_func ("/simulator/lines/ignores-stale-source", test_ignores_stale_source);
  g_test_add_func ("/simulator/lines/splits-appended-runs", test_splits_appended_runs);
  return g_test_run ();
}
