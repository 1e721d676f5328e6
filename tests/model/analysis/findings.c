#include "model/analysis/findings.h"
#include "model/study/predicate-format.h"
#include "tests/model/analysis/input-fragments.h"
#include "tests/support/support.h"

/* Returns one line of text per finding of @kind. */
static char *
format_findings (const WgStudy *study, const char *where, WgFindingKind kind)
{
  g_autoptr (WgSelection) selection = parse_selection (where);
  g_autoptr (GPtrArray) findings = wg_study_list_findings (study, selection);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < findings->len; i++)
    {
      const WgFinding *finding = wg_findings_get_at (findings, i);

      if (finding->kind == kind)
        g_string_append_printf (text, "%s | %s | %s\n", finding->title, finding->evidence, finding->location);
    }
  return g_string_free (text, FALSE);
}

static void
assert_findings (const WgStudy *study, const char *where, WgFindingKind kind, const char *expected)
{
  g_autofree char *actual = format_findings (study, where, kind);

  g_assert_cmpstr (actual, ==, expected);
}

static void
assert_predicate (const WgFinding *finding, const char *selection_source, const char *expected)
{
  g_autofree char *text =
      wg_predicate_to_text (wg_selection_find_predicate (finding->selection, selection_source));

  g_assert_cmpstr (text, ==, expected);
}

static void
test_detects_scattered_access_conflicts_and_divergence (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (GPtrArray) findings = wg_study_list_findings (study, NULL);

  g_assert_cmpstr (wg_findings_get_at (findings, 0)->saving_text, ==,
                   "Could save up to 2.8 µs: 64% of the kernel, 5.5% of the run");
  assert_findings (study, "", WG_FINDING_SCATTERED_ACCESS,
                   "Scattered stores | 32 transactions per warp, 4 ideal | transposeNaive<32> · line 15\n");
  assert_findings (study, "", WG_FINDING_BANK_CONFLICTS,
                   "Bank conflicts | 32 ways, 1 ideal | transposeTiled<32, 0> · line 27\n");
  assert_findings (study, "", WG_FINDING_DIVERGENCE,
                   "Divergent branch | 2,816 warp splits | sumInterleaved<float, 64> · line 40\n");
  g_assert_cmpstr (wg_findings_get_at (findings, 0)->scope, ==, "run: titanx");
  assert_predicate (wg_findings_get_at (findings, 0), "runs", "run=titanx");
  assert_predicate (wg_findings_get_at (findings, 0), "bars",
                    "family|kernel=transposeTiled|transposeTiled<32, 0>");
  assert_predicate (wg_findings_get_at (findings, 0), "source", "source_file|source_line=tour.cu|27");
}

static void
test_optimized_kernels_have_no_findings (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();

  assert_findings (study, "template=transposeTiled;arg2=1", WG_FINDING_BANK_CONFLICTS, "");
  assert_findings (study, "template=transposeTiled,matmul", WG_FINDING_SCATTERED_ACCESS, "");
  assert_findings (study, "template=sumSequential", WG_FINDING_DIVERGENCE, "");
}

static void
test_detects_instantiations_and_hot_lines (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();

  assert_findings (
      study, "run=rtx2060;template=transposeTiled", WG_FINDING_INSTANTIATION,
      "Best and worst instantiation | Cycles per launch: 4,111 against 9,051 | transposeTiled<16, 1> against transposeTiled<32, 0>\n");
  assert_findings (study, "run=rtx2060;template=matmul", WG_FINDING_INSTANTIATION, "");
  assert_findings (study, "run=rtx2060;kernel=matmul<1>", WG_FINDING_HOT_LINE,
                   "Hot line | Latency: 71.0% of the kernel’s total | matmul<1> · line 72\n"
                   "Hot line | Latency: 16.6% of the kernel’s total | matmul<1> · line 71\n");
}

static void
test_run_predicate_preserves_campaign_findings (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgSelection) where = wg_selection_new ();
  g_autoptr (GPtrArray) findings = NULL;

  wg_selection_set_predicate (where, wg_predicate_new_equal ("runs", "run", wg_value_from_text ("titanx")));
  findings = wg_study_list_findings (study, where);
  g_assert_null (wg_findings_get_at (findings, 0)->scope);
  assert_predicate (wg_findings_get_at (findings, 0), "runs", "run=titanx");
  g_assert_cmpstr (wg_findings_get_at (findings, 7)->location, ==, "32-bit float · exponent");
  assert_predicate (wg_findings_get_at (findings, 7), "bits",
                    "register_type|field|bit|severity=f32|exponent|*|*");
}

/* Asserts the finding for @instruction, executed by 100 full warps with 8 transactions each. If @arch is
 * NULL, no simulator log is loaded. */
static void
assert_access_finding (const char *instruction, const char *arch, const char *expected)
{
  g_autofree char *code = g_strdup_printf (PTX ("%s %%f1, [%%rd1];\n"), instruction);
  g_autofree char *options = g_strdup_printf ("-gpgpu_coalesce_arch %s\n"
                                              "kernel_name = demo\n"
                                              "gpu_sim_cycle = 9\n",
                                              arch != NULL ? arch : "");
  g_autofree char *ptx = write_scratch_file ("demo.ptx", code);
  g_autofree char *lines =
      write_scratch_file ("lines.txt", LINE_STATISTICS_HEADER "demo.ptx 5 : 3200 1 0 0 0 800 100 0 0\n");
  g_autofree char *log = write_scratch_file ("run.log", options);
  g_autoptr (WgStudy) study = try_load_study (WG_NAMES (ptx, lines, arch != NULL ? log : NULL), NULL);

  assert_findings (study, "", WG_FINDING_SCATTERED_ACCESS, expected);
}

static void
test_minimum_transactions_depend_on_type_and_architecture (void)
{
  assert_access_finding ("ld.global.f32", "70",
                         "Scattered loads | 8 transactions per warp, 4 ideal | demo · line 5 of demo.ptx\n");
  assert_access_finding (
      "ld.global.f32", NULL,
      "Scattered loads | 8 transactions per warp, at most 4 ideal | demo · line 5 of demo.ptx\n");
  assert_access_finding ("ld.global.f64", "13",
                         "Scattered loads | 8 transactions per warp, 2 ideal | demo · line 5 of demo.ptx\n");
  assert_access_finding ("ld.global.f64", "70", "");
  assert_access_finding ("@%p1 ld.global.v2.f32", "70", "");
}

static void
test_detects_scattered_access_without_ptx (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("lines.txt", LINE_STATISTICS_HEADER "a.ptx 1 : 320 1 0 0 0 160 10 0 0\n"
                                                                "a.ptx 2 : 320 1 0 0 0 320 10 0 0\n");

  assert_findings (study, "", WG_FINDING_SCATTERED_ACCESS,
                   "Scattered accesses | 32 transactions per warp, at most 16 ideal | a.ptx · line 2\n");
}

static void
test_detects_occupancy_and_divergence_in_profile (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("profile.log", "# CUDA_PROFILE_LOG_VERSION 2.0\n"
                                           "# CUDA_PROFILE_CSV 1\n"
                                           "method,gputime,occupancy,branch,divergent_branch\n"
                                           "memcpyHtoD,90000\n"
                                           "thin,100,0.125,10,0\n"
                                           "brief,1,0.031,10,9\n"
                                           "split,100,1,10,6\n"
                                           "_Z1kILi1EEvv,10,1,1,0\n"
                                           "_Z1kILi1EEvv,30,1,1,0\n"
                                           "_Z1kILi2EEvv,28,1,1,0\n");

  assert_findings (study, "", WG_FINDING_OCCUPANCY, "Low occupancy | Maximum occupancy: 12.5% | thin\n");
  assert_findings (study, "", WG_FINDING_DIVERGENCE,
                   "Divergent warps | Divergent branch ratio: 60.0% | split\n");
  assert_findings (study, "", WG_FINDING_INSTANTIATION, "");
}

static WgStudy *
load_two_launches (guint first_thread_count, guint second_thread_count)
{
  g_autofree char *text = g_strdup_printf (
      "ID,Process ID,Process Name,Host Name,Kernel Name,Context,Stream,Section Name,Metric Name,Metric Unit,Metric Value\n"
      "0,1,app,h,blur,1,7,S,Duration,us,9000\n"
      "0,1,app,h,blur,1,7,S,Avg. Active Threads Per Warp,,%u\n"
      "0,1,app,h,blur,1,7,S,Executed Instructions,inst,99999900\n"
      "1,1,app,h,blur,1,7,S,Duration,us,3\n"
      "1,1,app,h,blur,1,7,S,Avg. Active Threads Per Warp,,%u\n"
      "1,1,app,h,blur,1,7,S,Executed Instructions,inst,100\n",
      first_thread_count, second_thread_count);

  return load_study_from_text ("profile.csv", text);
}

static void
test_divergence_is_weighted_by_instructions (void)
{
  g_autoptr (WgStudy) converged = load_two_launches (32, 1);
  g_autoptr (WgStudy) divergent = load_two_launches (8, 32);

  assert_findings (converged, "", WG_FINDING_DIVERGENCE, "");
  assert_findings (divergent, "", WG_FINDING_DIVERGENCE,
                   "Divergent warps | Avg. Active Threads Per Warp: 8 | blur\n");
}

static void
append_injections (GString *text, const char *row_prefix, guint n_sdc, guint n_masked)
{
  for (guint i = 0; i < n_sdc + n_masked; i++)
    g_string_append_printf (text, "%s,%s\n", row_prefix, i < n_sdc ? "SDC" : "Masked");
}

static void
test_detects_vulnerable_opcode (void)
{
  g_autoptr (GString) text = g_string_new ("opcode,outcome\n");
  g_autoptr (WgStudy) study = NULL;

  append_injections (text, "add", 80, 20);
  append_injections (text, "mov", 10, 170);
  append_injections (text, "xor", 20, 0);
  study = load_study_from_text ("runs.csv", text->str);
  assert_findings (study, "", WG_FINDING_VULNERABLE_OPCODE,
                   "Vulnerable instruction | SDC: 80.0% (71.1% to 86.7%, n = 100), 15.0% elsewhere | add\n");
}

/* Aggregated over both fault models, add would have a much higher SDC rate than mov, only because more of its
 * injections use the model with the higher rate. */
static void
test_fault_models_are_not_aggregated (void)
{
  g_autoptr (GString) text = g_string_new ("model,opcode,outcome\n");
  g_autoptr (WgStudy) study = NULL;

  append_injections (text, "random,add", 360, 40);
  append_injections (text, "random,mov", 36, 4);
  append_injections (text, "single,add", 4, 36);
  append_injections (text, "single,mov", 40, 360);
  study = load_study_from_text ("runs.csv", text->str);
  assert_findings (study, "", WG_FINDING_VULNERABLE_OPCODE, "");
}

static guint
count_findings (const WgStudy *study, const char *selection_source, const char *predicate, WgFindingKind kind)
{
  g_autoptr (WgSelection) where = wg_selection_new ();
  g_autoptr (GPtrArray) findings = NULL;
  guint count = 0;

  wg_selection_set_predicate (where, wg_predicate_parse (selection_source, predicate, NULL));
  findings = wg_study_list_findings (study, where);
  for (guint i = 0; i < findings->len; i++)
    count += wg_findings_get_at (findings, i)->kind == kind;
  return count;
}

static void
test_scope_predicates_do_not_filter_other_table_kinds (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();

  g_assert_cmpuint (count_findings (study, "pies", "run|severity=campaign-sum|*", WG_FINDING_BANK_CONFLICTS),
                    ==, 1);
  g_assert_cmpuint (count_findings (study, "model", "model=single", WG_FINDING_BANK_CONFLICTS), ==, 1);
  g_assert_cmpuint (count_findings (study, "device", "device=A100", WG_FINDING_VULNERABLE_BITS), >, 0);
  g_assert_cmpuint (count_findings (study, NULL, "model=single", WG_FINDING_BANK_CONFLICTS), ==, 0);
}

static void
test_hot_lines_omit_libraries (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (WgStudy) study = NULL;
  static const char *const paths[] = { "/work/sum.jl", "int.jl", "/a/.julia/packages/LLVM/base.jl" };

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    g_string_append_printf (text,
                            "File Path,%s\nFunction Name,k\n"
                            "Line No,Source,Address,Source,Warp Stall Sampling (All Samples)\n"
                            "2,x,-,-,%u00\n,,0x%u0,MOV,%u00\n",
                            paths[i], i + 1, i + 1, i + 1);
  study = load_study_from_text ("source.csv", text->str);
  assert_findings (
      study, "", WG_FINDING_HOT_LINE,
      "Hot line | Warp Stall Sampling (All Samples): 16.7% of the kernel’s total | k · line 2 of sum.jl\n");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/findings/detects-scattered-access-conflicts-and-divergence",
                   test_detects_scattered_access_conflicts_and_divergence);
  g_test_add_func ("/findings/optimized-kernels-have-no-findings", test_optimized_kernels_have_no_findings);
  g_test_add_func ("/findings/detects-instantiations-and-hot-lines",
                   test_detects_instantiations_and_hot_lines);
  g_test_add_func ("/findings/run-predicate-preserves-campaign-findings",
                   test_run_predicate_preserves_campaign_findings);
  g_test_add_func ("/findings/minimum-transactions-depend-on-type-and-architecture",
                   test_minimum_transactions_depend_on_type_and_architecture);
  g_test_add_func ("/findings/detects-scattered-access-without-ptx",
                   test_detects_scattered_access_without_ptx);
  g_test_add_func ("/findings/detects-occupancy-and-divergence-in-profile",
                   test_detects_occupancy_and_divergence_in_profile);
  g_test_add_func ("/findings/divergence-is-weighted-by-instructions",
                   test_divergence_is_weighted_by_instructions);
  g_test_add_func ("/findings/detects-vulnerable-opcode", test_detects_vulnerable_opcode);
  g_test_add_func ("/findings/fault-models-are-not-aggregated", test_fault_models_are_not_aggregated);
  g_test_add_func ("/findings/scope-predicates-do-not-filter-other-table-kinds",
                   test_scope_predicates_do_not_filter_other_table_kinds);
  g_test_add_func ("/findings/hot-lines-omit-libraries", test_hot_lines_omit_libraries);
  return g_test_run ();
}
