#include "model/base/error.h"
#include "model/base/input-limits.h"
#include "tests/support/support.h"

#define NVBITFI_FIXTURE "campaigns/results-modeinst_value-igid7.bfm0.6.txt"
#define SASSIFI_FIXTURE "campaigns/results-igid8.bfm0.6.txt"
#define INJECTION_SITE "1,blur,_Z4blurPf,3,4,5,0x20,40,ld,32,f,%f1,2"

static WgStudy *
load_fixture_as (const char *fixture, const char *name)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (get_fixture_path (fixture), &text, NULL, NULL));
  return load_study_from_text (name, text);
}

static void
test_reads_gsepm (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("campaigns/g-sepm.txt"));

  assert_query_result (study, "app,kernel", "masked,sdc,unacceptable,due", "",
                       "2mm,first,1,2,1,0\n2mm,second,1,1,0,1\n");
  assert_query_result (study, "record,register_type,field,direction", "error", "",
                       "1,f32,mantissa,0→1,2.5e-07\n2,f32,exponent,1→0,12.5\n3,f32,sign,0→1,0\n"
                       "4,s64,5,,0\n5,s64,2,,\n6,pred,0,,0.005\n");
  assert_query_result (study, "line,register,thread_x,thread_y,iteration", "time", "class=due",
                       "72,%rd4,1,1,0,5\n");
  g_assert_cmpuint (study->notes->len, ==, 0);
}

static void
test_resolves_gsepm_app_names (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("joined.txt", "1,2mm,_Z1aPf,0,0,0,0x1,9,ld,32,f,%f1,0,Masked,0\n"
                                          "1,3mm,_Z1bPf,0,0,0,0x1,9,ld,32,f,%f1,0,Masked,0\n"
                                          "23,mm,_Z1bPf,0,0,0,0x1,9,ld,32,f,%f1,0,Masked,0\n"
                                          "45,mm,_Z1cPf,0,0,0,0x1,9,ld,32,f,%f1,0,Masked,0\n");

  assert_query_result (study, "record,app", "injections", "", "1,2mm,1\n2,3mm,1\n3,3mm,1\n4,mm,1\n");
}

static void
test_reads_gsepm_variants (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("result0.txt", INJECTION_SITE ",SDC,0.5\n" INJECTION_SITE ",0.25s,DUE,hang\n");
  g_autoptr (WgStudy) outcomes = load_study_from_path (get_fixture_path ("campaigns/g-sepm-outcome.txt"));

  assert_query_result (study, "outcome,direction", "error,time", "", "DUE,,,0.25\nSDC,,0.5,\n");
  assert_query_result (outcomes, "class", "injections,error", "", "due,2,\nmasked,1,0\nsdc,2,0.5\n");
}

/* At every truncation length, the last row is either skipped or reported in a note. The first rows are read
 * by one thread, so 9001 rows also cover the parallel parser. */
static void
test_reports_truncated_row (void)
{
  static const char row[] = INJECTION_SITE ",0.25s,1,SDC_UNACCEPTABLE,1.5e+07";
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint n_rows = 1; n_rows <= 9001; n_rows += 9000)
    for (gsize length = 1; length < sizeof row; length += n_rows == 1 ? 1 : sizeof row - 3)
      {
        g_autoptr (WgStudy) study = NULL;
        gboolean has_error = length > strlen (row) - strlen ("1.5e+07");
        gboolean is_error_invalid = has_error && strchr ("e+", row[length - 1]) != NULL;

        g_string_truncate (text, 0);
        for (guint i = 0; i < n_rows; i++)
          g_string_append (text, INJECTION_SITE ",0.25s,0,Masked,0\n");
        study = load_study_from_text ("torn.txt", g_string_append_len (text, row, (gssize) length)->str);
        assert_query_result (study, "", "sdc,other", "", has_error ? "1,0\n" : "0,0\n");
        g_assert_cmpuint (study->notes->len, ==, 1 + is_error_invalid);
        g_assert_cmpuint (wg_study_get_note (study, 0)->line, ==, n_rows + 1);
      }
}

static void
test_reads_graphfi (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("campaigns/graphfi.txt"));

  assert_query_result (study, "record,class,launch,thread_x,bit,register_type", "wrong_lines,error", "",
                       "1,sdc,2,10,3,s32,12,0.25\n2,inactive,1,20,4,s32,0,0\n3,masked,4,30,5,s32,0,0\n"
                       "4,due,4,40,60,s64,,\n5,sdc,1,5,7,f32,4,\n");
  g_assert_true (has_study_note (study, "1 run is inactive"));
}

static void
test_reads_nvbitfi (void)
{
  g_autoptr (WgStudy) study =
      load_fixture_as (NVBITFI_FIXTURE, "logs/blur/results-modeinst_value-igid7.bfm0.6.txt");
  g_autoptr (WgStudy) zero_value_study =
      load_fixture_as (NVBITFI_FIXTURE, "results-modeinst_value-igid1.bfm3.6.txt");

  assert_query_result (study, "record,class,opcode,bit,direction", "time", "",
                       "1,masked,FMUL,8,0→1,1.5\n2,sdc,IADD3,0,1→0,1.5\n3,due,IADD3,31,0→1,2\n"
                       "4,other,,,,1\n5,inactive,,,,1\n6,due,MOV,1,,10\n");
  assert_query_result (study, "app,group,model,outcome", "injections", "record=3",
                       "blur,gp,FLIP_SINGLE_BIT,Pot DUE: Xid 43 recorded in dmesg,1\n");
  assert_query_result (study, "template,arg1,arg2", "injections", "", "fill,,,3\nops::scale,float,2,3\n");
  g_assert_true (has_study_note (study, "2 runs have no recorded injection"));
  assert_query_result (zero_value_study, "app,group,model,bit", "injections", "", ",fp32,ZERO_VALUE,,6\n");
}

static void
test_reads_sassifi (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path (SASSIFI_FIXTURE));
  g_autoptr (WgStudy) upstream_study =
      load_fixture_as (SASSIFI_FIXTURE, "results-modeinst_value-igid8.bfm6.6.txt");

  assert_query_result (study, "record,class,kernel,launch,opcode,bit", "injections", "",
                       "1,sdc,fill,0,FFMA,23,1\n2,masked,fill,1,IADD,0,1\n3,due,fill,2,LD,31,1\n"
                       "4,sdc,,,LD,9,1\n5,inactive,fill,3,,,1\n6,other,fill,3,,,1\n");
  assert_query_result (study, "group", "injections", "", "GPR,6\n");
  assert_query_result (upstream_study, "group,model,bit", "injections", "", "FFMA_OP,WARP_RANDOM_VALUE,,6\n");
}

static void
test_skips_truncated_outcome_code (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "igid8.bfm0.txt", "k-0-1-0.5-0.5:a0:LD:3:2:1.5:16:\nk-0-1-0.5-0.5:a0:LD:3:2:1.5:1");

  assert_query_result (study, "", "injections,sdc", "", "1,1\n");
  g_assert_true (has_study_note (study, "Skipped"));
}

static void
test_accepts_cr_line_endings (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "igid8.bfm0.txt", "k-0-1-0.5-0.5:a0:LD:3:2:1.5:16:\rk-0-1-0.5-0.5:a0:LD:3:2:1.5:3:\r");

  assert_query_result (study, "", "masked,sdc", "", "1,1\n");
}

static void
test_reads_nvbitfi_details (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("campaigns/details.tsv"));

  assert_query_result (
      study, "app,group,model", "masked,due,sdc", "",
      "2mm,ld,FLIP_TWO_BITS,1,5,40\nblur,fp32,FLIP_SINGLE_BIT,8,0,12\nblur,gp,FLIP_SINGLE_BIT,60,7,33\n");
  g_assert_cmpstr (wg_study_get_file (study, 0)->format, ==, "nvbitfi-details");
  g_assert_cmpuint (study->notes->len, ==, 0);
}

static void
test_reads_outcomes_from_logs (void)
{
  g_autoptr (WgStudy) trials = load_study_from_path (get_fixture_path ("campaigns/gpu-qin.log"));
  g_autoptr (WgStudy) totals = load_study_from_path (get_fixture_path ("campaigns/gpufi.txt"));

  assert_query_result (trials, "register", "masked,sdc,due", "", "R2,1,1,0\nR7,0,0,1\n");
  assert_query_result (totals, "", "injections,masked,sdc,due", "", "20,15,3,2\n");
}

static void
test_reads_sassifi_modes (void)
{
  g_autoptr (WgStudy) register_file = load_study_from_text (
      "results-moderf-igidrf.bfm0.3.txt",
      "k-0-1-0.5-0.5:::-1:-1:1.5:1::\nk-0-2-0.5-0.5:::-1:-1:1.5:2::\nk-0-3-0.5-0.5:a0:ST:3:127:1.5:16::\n"
      "k-0-4-0.5-0.5:::-1:-1:1.5:4::\n");
  g_autoptr (WgStudy) addresses =
      load_fixture_as ("campaigns/details.tsv", "results_inst_address_9_SASSIFI_details.txt");

  assert_query_result (register_file, "class,bit", "injections", "", "due,,1\nmasked,,2\nsdc,127,1\n");
  assert_query_result (register_file, "", "injections,due", "injection_record=present", "3,0\n");
  assert_query_result (addresses, "group", "sdc", "app=2mm", "ld address,40\n");
}

static void
test_corrects_gsepm_merge_script (void)
{
  g_autoptr (WgStudy) crash = load_study_from_text ("result_test.txt", INJECTION_SITE
                                                    ",0.25s,0,SDC_UNACCEPTABLE,9223372036854775807\n");
  g_autoptr (WgStudy) relabeled =
      load_study_from_text ("result09.txt", INJECTION_SITE ",0.25s,0,IGSDC,1.0\n");

  assert_query_result (crash, "class,direction", "injections,error", "", "due,,1,\n");
  g_assert_nonnull (strstr (relabeled->rate_error, "“IGSDC”"));
  g_assert_null (wg_study_find_metric (relabeled, "sdc_rate"));
}

static void
test_reads_gpu_qin_latency (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "blur.log", "INFO At trial 5 fault in register R5 crashed latency is 1s 25micros\n");

  assert_query_result (study, "register", "due", "", "R5,1\n");
}

static void
test_labels_contradictory_gpufi_flags (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("results.csv", "run_id,success,same_cycles,failed\na,1,0,1\nb,0,0,0\n");

  assert_query_result (study, "outcome", "due", "", "DUE,1\nDUE: passed and failed,1\n");
}

static void
test_rejects_auxiliary_files (void)
{
  static const char *const texts[] = {
    INJECTION_SITE "\n",
    INJECTION_SITE ",0.25s,1\n",
    "inspecting: fill(int)\nnum_static_instrs: 8\n",
    "NVBit-igprofile; index: 0; kernel_name: fill(int); ctas: 1; instrs: 9; FADD: 9,\n",
    "App\tIGID\tInjection Model\tNum Jobs\tTotal Runtime\nblur\tgp\tZERO_VALUE\t9\t1.5\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *path = write_scratch_file ("side.txt", texts[i]);
      g_autoptr (GError) error = NULL;

      g_assert_null (try_load_study (WG_NAMES (path), &error));
      g_assert_error (error, WG_ERROR, WG_ERROR_NO_RESULTS);
      g_assert_true (g_pattern_match_simple ("side.txt: *Open*instead", error->message));
    }
}

static void
test_ignores_comment_cells (void)
{
  static const char *const texts[] = {
    INJECTION_SITE ",0.2s,1,SDC,0.5,check again\n" INJECTION_SITE ",DUE,hang,slow\n",
    "1,SSSP,k,2,10,11,3,0x8,50,add,32,s,%r5,0,9,1,SDC,12,0.5,check\n2,SSSP,k,2,10,11,3,0x8,50,add,32,s,%r5,0,DUE,0,0,slow\n",
    "1,SDC,0.5,check again\n2,DUE,hang\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (WgStudy) study = load_study_from_text ("results.txt", texts[i]);

      assert_query_result (study, "outcome", "injections,error", "", "DUE,1,\nSDC,1,0.5\n");
    }
}

static void
test_skips_details_row_with_oversized_label (void)
{
  g_autofree char *label = g_strnfill (WG_MAX_NAME_BYTES + 1, 'a');
  g_autofree char *text =
      g_strdup_printf ("App\tIGID\tInjection Model\tMasked: other reasons\tSDC: Output file is different\n"
                       "%s\tgp\tFLIP_SINGLE_BIT\t5\t5\nblur\tgp\tFLIP_SINGLE_BIT\t2\t1\n",
                       label);
  g_autoptr (WgStudy) study = load_study_from_text ("details.tsv", text);

  assert_query_result (study, "app", "injections", "", "blur,3\n");
  g_assert_true (has_study_note (study, "is longer than"));
}

static void
test_reads_grouped_counts (void)
{
  const char *header = "App,IGID,Injection Model,Masked: other reasons,SDC: Output file is different\n"
                       "blur,gp,ZERO_VALUE,2,1\nblur,gp,FLIP_SINGLE_BIT,";

  for (const char *const *counts = WG_NAMES ("\"1,234,567\",\"2,000\"\n", "1.234.567,2.000\n",
                                             "1 234 567,2\u00a0000\n", "1'234'567,2'000\n");
       *counts != NULL; counts++)
    {
      g_autofree char *text = g_strconcat (header, *counts, NULL);
      g_autoptr (WgStudy) study = load_study_from_text ("details.csv", text);

      assert_query_result (study, "class", "injections", "model=FLIP_SINGLE_BIT",
                           "masked,1234567\nsdc,2000\n");
    }
  for (const char *const *counts = WG_NAMES ("1,234,5\n", "12.000,0.000\n", "1.5,2\n"); *counts != NULL;
       counts++)
    {
      g_autofree char *text = g_strconcat (header, *counts, NULL);
      g_autofree char *path = write_scratch_file ("details.csv", text);

      assert_load_fails (path, WG_ERROR_BAD_INPUT, "Save the table with");
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/campaigns/injectors/reads-gsepm", test_reads_gsepm);
  g_test_add_func ("/campaigns/injectors/resolves-gsepm-app-names", test_resolves_gsepm_app_names);
  g_test_add_func ("/campaigns/injectors/reads-gsepm-variants", test_reads_gsepm_variants);
  g_test_add_func ("/campaigns/injectors/reports-truncated-row", test_reports_truncated_row);
  g_test_add_func ("/campaigns/injectors/reads-graphfi", test_reads_graphfi);
  g_test_add_func ("/campaigns/injectors/reads-nvbitfi", test_reads_nvbitfi);
  g_test_add_func ("/campaigns/injectors/reads-sassifi", test_reads_sassifi);
  g_test_add_func ("/campaigns/injectors/skips-truncated-outcome-code", test_skips_truncated_outcome_code);
  g_test_add_func ("/campaigns/injectors/reads-nvbitfi-details", test_reads_nvbitfi_details);
  g_test_add_func ("/campaigns/injectors/reads-outcomes-from-logs", test_reads_outcomes_from_logs);
  g_test_add_func ("/campaigns/injectors/rejects-auxiliary-files", test_rejects_auxiliary_files);
  g_test_add_func ("/campaigns/injectors/accepts-cr-line-endings", test_accepts_cr_line_endings);
  g_test_add_func ("/campaigns/injectors/reads-sassifi-modes", test_reads_sassifi_modes);
  g_test_add_func ("/campaigns/injectors/corrects-gsepm-merge-script", test_corrects_gsepm_merge_script);
  g_test_add_func ("/campaigns/injectors/reads-gpu-qin-latency", test_reads_gpu_qin_latency);
  g_test_add_func ("/campaigns/injectors/labels-contradictory-gpufi-flags",
                   test_labels_contradictory_gpufi_flags);
  g_test_add_func ("/campaigns/injectors/ignores-comment-cells", test_ignores_comment_cells);
  g_test_add_func ("/campaigns/injectors/skips-details-row-with-oversized-label",
                   test_skips_details_row_with_oversized_label);
  g_test_add_func ("/campaigns/injectors/reads-grouped-counts", test_reads_grouped_counts);
  return g_test_run ();
}
