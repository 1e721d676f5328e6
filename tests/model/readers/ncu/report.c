#include <glib/gstdio.h>

#include "model/base/error.h"
#include "model/io/subprocess.h"
#include "model/store/compare.h"
#include "model/store/study-file.h"
#include "tests/support/cli-support.h"
#include "tests/support/report-writer.h"
#include "tests/support/support.h"

#define SOURCE_LINES "scale.cu,1,8\nscale.cu,2,4\nscale.cu,4,12\nscale.cu,5,16\n"
#define DETAILS_HEADER                                                                                       \
  "ID,Kernel Name,Section Name,Metric Name,Metric Unit,Metric Value,Rule Name,Rule Type,Rule Description,"   \
  "Estimated Speedup Type,Estimated Speedup\n"
#define DETAILS(microseconds)                                                                                \
  DETAILS_HEADER "1,scale(float *),Overview,Duration,us," microseconds "\n"                                  \
                 "1,scale(float *),Overview,Memory Throughput,%,60.00\n"                                     \
                 "1,scale(float *),Overview,,,,Coalescing,OPT,\"Use \"\"float4\"\", too\",local,7.25\n"
#define SOURCE_EXPORT(kernel)                                                                                \
  "Kernel Name," kernel "\nAddress,Source,Instructions Executed\n0x10,LDG R1,15\n0x20,EXIT,25\n"
#define MOCK_DISASSEMBLER "#!/bin/sh\necho \" /*0000*/ $MOCK_OPCODE R1 ;\"\n"

/* Makes @script the only program on PATH, as "nvdisasm". With NULL, PATH has no program. */
static char *
install_mock_disassembler (const char *script)
{
  char *path = write_scratch_file ("bin/nvdisasm", script != NULL ? script : "");
  g_autofree char *directory = g_path_get_dirname (path);

  g_chmod (path, script != NULL ? 0700 : 0600);
  g_setenv ("PATH", directory, TRUE);
  return path;
}

static WgStudy *
load_report_bytes (WgSpan bytes)
{
  g_autofree char *path = write_scratch_bytes ("results/run.ncu-rep", bytes);

  return load_study_from_path (path);
}

static WgStudy *
load_report (ReportFlags flags)
{
  g_free (install_mock_disassembler (NULL));
  return load_report_bytes (encode_report (flags));
}

/* Writes a file, and loads its directory. */
static WgStudy *
load_directory_with (const char *name, const char *text)
{
  g_autofree char *path = write_scratch_file (name, text), *directory = g_path_get_dirname (path);

  return load_study_from_path (directory);
}

static const char *
get_listing_text (const WgStudy *study, const char *name)
{
  const WgNamedListing *listing = wg_study_find_listing (study, wg_value_from_text (name));

  return listing != NULL ? listing->listing->text : NULL;
}

static void
test_reads_results (void)
{
  g_autoptr (WgStudy) study = load_report (0);

  g_assert_cmpuint (study->runs->len, ==, 1);
  assert_query_result (study, "id,template,range,device,stream", "duration,nvlrx__bytes.sum", "",
                       "0,scale,forward,Test GPU,7,2e-06,64\n1,scale,backward,Test GPU,7,6e-06,\n"
                       "2,range,load data.bin,Test GPU,,1e-06,\n3,graph,load data.bin,Test GPU,,1e-06,\n");
  assert_query_result (study, "id", "sass__inst_executed_per_opcode:FADD,sass__inst_executed_per_opcode:FFMA",
                       "", "0,10,0\n1,0,30\n2,,\n3,,\n");
}

static void
test_resolves_names_and_labels (void)
{
  g_autoptr (WgStudy) report = load_report (0);
  g_autoptr (WgStudy) both = load_directory_with ("results/other.csv", DETAILS ("9.00"));
  g_autoptr (WgStudy) raw = load_study_from_text (
      "raw.csv",
      "ID,Kernel Name,Context,gpu__time_duration.sum,lts__t_sector_hit_rate.pct\n,,,us,%\n0,k,1,3,50\n");

  assert_query_result (report, "", "Duration,gpu__time_duration.sum,Memory Throughput (B/s),Link Bytes",
                       "id=0", "2e-06,2e-06,1000000000,64\n");
  assert_query_result (
      both, "run",
      "Memory Throughput,Memory Throughput (%),gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed",
      "id=1", "other,60,60,60\nrun,60,60,60\n");
  assert_query_result (raw, "", "Duration,L2 Hit Rate", "", "3e-06,50\n");
}

static void
test_reads_text_metrics (void)
{
  g_autoptr (WgStudy) study = load_report (REPORT_SAMPLES);

  assert_query_result (
      study, "id,launch__func_cache_config,Cache Configuration", "launches", "",
      "0,CachePreferNone,CachePreferNone,1\n1,CachePreferL1,CachePreferL1,1\n2,,,1\n3,,,1\n");
}

static void
test_reads_time_series (void)
{
  g_autoptr (WgStudy) study = load_report (REPORT_SAMPLES);

  assert_query_result (
      study, "record,id,template",
      "sample_time,pmsampling:sm__ctas_launched.sum (sampled),DRAM Throughput (sampled)", "",
      "5,0,scale,0,24,80\n6,0,scale,1e-06,8,60\n7,1,scale,2e-06,24,80\n8,1,scale,3e-06,8,60\n");
  assert_query_result (study, "",
                       "pmsampling:sm__ctas_launched.sum,pmsampling:sm__ctas_launched.sum (sampled),"
                       "pmsampling:dramc__throughput.avg.pct_of_peak_sustained_elapsed,launches",
                       "", "64,64,70,4\n");
}

static void
test_counts_instruction_metrics_once (void)
{
  g_autoptr (WgStudy) study = load_report (0);

  assert_query_result (study, "", "inst_executed,Instructions Executed", "", "40,40\n");
  assert_query_result (study, "offset,Address Space", "inst_executed,stall_wait,All Stalls", "",
                       "0,Global,4,0,0\n16,,8,20,24\n32,,12,0,0\n48,,16,0,0\n");
}

static void
test_locates_instructions (void)
{
  static const ReportFlags variants[] = { 0, REPORT_ABSOLUTE_ADDRESSES, REPORT_EXPLICIT_ADDENDS,
                                          REPORT_SUBROUTINES,
                                          REPORT_SUBROUTINES | REPORT_ABSOLUTE_ADDRESSES };

  for (gsize i = 0; i < G_N_ELEMENTS (variants); i++)
    {
      g_autoptr (WgStudy) study = load_report (variants[i]);

      assert_query_result (study, "source_file,source_line", "Instructions Executed", "", SOURCE_LINES);
      assert_query_result (
          study, "file,line,opcode,call_line,inlined_file,inlined_line", "Instructions Executed", "",
          "run.ptx,3,ld,,,,4\nrun.ptx,4,add,3,,,8\nrun.ptx,5,red,4,atomic.hpp,40,12\nrun.ptx,6,ret,,,,16\n");
      g_assert_cmpstr (get_listing_text (study, "scale.cu"), ==, REPORT_SOURCE);
    }
}

static void
test_finds_source_in_same_directory (void)
{
  g_autofree char *path = write_scratch_bytes ("results/run.ncu-rep", encode_report (REPORT_NO_SOURCE));
  g_autoptr (WgStudy) missing = load_report (REPORT_NO_SOURCE), modified = NULL, found = NULL;

  assert_query_result (missing, "source_file,source_line", "Instructions Executed", "", SOURCE_LINES);
  g_assert_null (get_listing_text (missing, "scale.cu"));

  g_free (write_scratch_file ("scale.cu", "// a new first line\n" REPORT_SOURCE));
  modified = load_study_from_path (path);
  g_assert_null (get_listing_text (modified, "scale.cu"));
  g_assert_true (has_study_note (modified, "scale.cu is ignored"));

  g_free (write_scratch_file ("scale.cu", REPORT_SOURCE));
  found = load_study_from_path (path);
  g_assert_cmpstr (get_listing_text (found, "scale.cu"), ==, REPORT_SOURCE);
  assert_query_result (found, "source_file,source_line", "Instructions Executed", "", SOURCE_LINES);
}

static void
test_lists_offsets_without_line_information (void)
{
  g_autoptr (WgStudy) study = load_report (REPORT_NO_LINE_INFO);

  g_assert_true (has_study_note (study, "-lineinfo"));
  g_assert_cmpstr (get_listing_text (study, "run.sass"), ==,
                   "// _Z5scalePf\n/*0000*/ Global\n/*0010*/\n/*0020*/\n/*0030*/\n");
  assert_query_result (study, "line", "Instructions Executed", "", "2,4\n3,8\n4,12\n5,16\n");
}

static void
test_disassembles (void)
{
  g_autoptr (WgStudy) study = NULL, fallback = NULL;

#ifdef G_OS_WIN32
  g_test_skip ("The mock is a shell script");
  return;
#endif
  g_free (install_mock_disassembler (
      "#!/bin/sh\n[ \"$1 $2\" = '--binary SM86' ] && [ -s \"$3\" ] && echo '.headerflags\n"
      " /*0000*/ LDG.E R1, [R2] ;\n /*0010*/ FADD R1, R1, R1 ;\n"
      " /*0020*/ @P0 RED.E [R2], R1 ;\n /*0030*/ EXIT ;'"));
  study = load_report_bytes (encode_report (0));
  assert_query_result (
      study, "file,line,opcode,ptx_line", "Instructions Executed", "",
      "run.sass,2,LDG,3,4\nrun.sass,3,FADD,4,8\nrun.sass,4,RED,5,12\nrun.sass,5,EXIT,6,16\n");

  g_free (install_mock_disassembler ("#!/bin/sh\necho 'unknown architecture' >&2; exit 1"));
  fallback = load_report_bytes (encode_report (0));
  g_assert_true (has_study_note (fallback, "unknown architecture"));
  assert_query_result (fallback, "file", "Instructions Executed", "", "run.ptx,40\n");
}

static void
test_table_disassembles_only_for_instructions (void)
{
  g_autofree char *path = write_scratch_bytes ("run.ncu-rep", encode_report (0));
  g_autofree char *marker_path = g_strconcat (path, ".disassembled", NULL);

#ifdef G_OS_WIN32
  g_test_skip ("The mock is a shell script");
  return;
#endif
  g_free (install_mock_disassembler (MOCK_DISASSEMBLER ": > run.ncu-rep.disassembled\n"));
  g_setenv ("MOCK_OPCODE", "LDG", TRUE);
  assert_cli_prints ("table run.ncu-rep --by source_line --metric inst_executed", 0, "\n2,4\n");
  g_assert_false (g_file_test (marker_path, G_FILE_TEST_EXISTS));
  assert_cli_prints ("table run.ncu-rep --where opcode=LDG --metric 'Instructions Executed'", 0, "\n4\n");
  g_assert_true (g_file_test (marker_path, G_FILE_TEST_EXISTS));
}

static void
test_draws_time_series (void)
{
  g_autofree char *csv = NULL;

  g_free (write_scratch_bytes ("run.ncu-rep", encode_report (REPORT_SAMPLES)));
  g_free (install_mock_disassembler (NULL));
  g_free (run_cli (0, "chart series run.ncu-rep -o series.csv"));
  csv = read_scratch_file ("series.csv");
  g_assert_cmpstr (csv, ==,
                   "sample_time,sample_interval,id,DRAM Throughput (sampled)\n"
                   "0,1e-06,0,80\n1e-06,1e-06,0,60\n2e-06,1e-06,1,80\n3e-06,1e-06,1,60\n");
}

static void
assert_first_opcode (const char *expected)
{
  g_autoptr (WgStudy) study = load_report_bytes (encode_report (0));

  assert_query_result (study, "opcode", "Instructions Executed", "offset=0", expected);
}

static void
test_caches_disassembly (void)
{
#ifdef G_OS_WIN32
  g_test_skip ("The mock is a shell script");
  return;
#endif
  g_free (install_mock_disassembler (MOCK_DISASSEMBLER));
  g_setenv ("MOCK_OPCODE", "LDG", TRUE);
  assert_first_opcode ("LDG,4\n");
  g_setenv ("MOCK_OPCODE", "STG", TRUE);
  assert_first_opcode ("LDG,4\n");

  g_free (install_mock_disassembler (MOCK_DISASSEMBLER "# another version\n"));
  assert_first_opcode ("STG,4\n");
}

static void
set_file_age (GFile *file, guint64 age_days)
{
  g_assert_true (
      g_file_set_attribute_uint64 (file, G_FILE_ATTRIBUTE_TIME_MODIFIED,
                                   (g_get_real_time () - age_days * G_TIME_SPAN_DAY) / G_USEC_PER_SEC,
                                   G_FILE_QUERY_INFO_NONE, NULL, NULL));
}

/* Creates a sparse file. */
static GFile *
create_cache_entry (const char *name, goffset size, guint64 age_days)
{
  GFile *file = g_file_new_build_filename (g_get_user_cache_dir (), "warpglass", "sass", name, NULL);
  g_autofree char *directory = g_path_get_dirname (g_file_peek_path (file));
  g_autoptr (GFileOutputStream) stream = NULL;

  g_mkdir_with_parents (directory, 0700);
  stream = g_file_create (file, G_FILE_CREATE_NONE, NULL, NULL);
  g_assert_true (g_seekable_truncate (G_SEEKABLE (stream), size, NULL, NULL));
  g_assert_true (g_output_stream_close (G_OUTPUT_STREAM (stream), NULL, NULL));
  set_file_age (file, age_days);
  return file;
}

static void
test_prunes_disassembly_cache (void)
{
  g_autoptr (GFile) recent = NULL, expired = NULL, excess = NULL;

#ifdef G_OS_WIN32
  g_test_skip ("The mock is a shell script");
  return;
#endif
  g_setenv ("MOCK_OPCODE", "LDG", TRUE);
  recent = create_cache_entry ("recent", 200 << 20, 1);
  expired = create_cache_entry ("expired", 1, 8);
  g_free (install_mock_disassembler (MOCK_DISASSEMBLER));
  assert_first_opcode ("LDG,4\n");
  g_assert_false (g_file_query_exists (expired, NULL));

  excess = create_cache_entry ("excess", 56 << 20, 2);
  g_free (install_mock_disassembler (MOCK_DISASSEMBLER "# another version\n"));
  assert_first_opcode ("LDG,4\n");
  g_assert_false (g_file_query_exists (excess, NULL));
  g_assert_true (g_file_query_exists (recent, NULL));
}

static void
test_stops_subprocess (void)
{
  g_autofree char *path = install_mock_disassembler ("#!/bin/sh\nPATH=/usr/bin:/bin exec sleep 600");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) timeout = NULL, cancellation = NULL;

#ifdef G_OS_WIN32
  g_test_skip ("The mock is a shell script");
  return;
#endif
  g_assert_null (wg_subprocess_run (WG_NAMES (path), 1, cancellable, &timeout));
  g_assert_error (timeout, G_IO_ERROR, G_IO_ERROR_TIMED_OUT);
  g_cancellable_cancel (cancellable);
  g_assert_null (wg_subprocess_run (WG_NAMES (path), G_MAXINT, cancellable, &cancellation));
  g_assert_error (cancellation, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
assert_advice (const WgStudy *study, guint id, double speedup, gboolean is_local, const char *title,
               const char *text)
{
  const GArray *array = wg_study_get_file (study, 0)->advice;
  const WgAdvice *advice;

  g_assert_cmpuint (array->len, ==, 1);
  advice = wg_advice_array_get (array, 0);
  g_assert_cmpuint (advice->id, ==, id);
  g_assert_cmpstr (advice->symbol, ==, "scale(float *)");
  g_assert_cmpstr (advice->rule, ==, "Coalescing");
  g_assert_cmpint (advice->level, ==, WG_ADVICE_OPTIMIZATION);
  g_assert_cmpfloat (advice->speedup, ==, speedup);
  g_assert_cmpint (advice->is_speedup_local, ==, is_local);
  g_assert_cmpstr (advice->title, ==, title);
  g_assert_cmpstr (advice->text, ==, text);
}

static void
test_reads_exported_advice (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("details.csv", DETAILS ("6.00"));

  assert_advice (study, 1, 7.25, TRUE, "", "Use \"float4\", too");
}

static void
test_saves_without_private_data (void)
{
  g_autoptr (WgStudy) study = load_report (REPORT_SAMPLES), reopened = NULL;
  g_autofree char *directory = g_path_get_dirname (g_file_peek_path (wg_study_get_file (study, 0)->location));
  g_autoptr (GFile) target = g_file_new_build_filename (directory, "saved.warpglass", NULL);
  g_autoptr (GBytes) bytes = NULL;

  g_assert_true (wg_study_save (study, target, NULL, NULL));
  reopened = load_study_from_path (g_file_peek_path (target));
  g_assert_true (wg_file_has_same_data (wg_study_get_file (study, 0), wg_study_get_file (reopened, 0)));
  assert_query_result (reopened, "source_file,source_line", "inst_executed", "", SOURCE_LINES);
  assert_advice (reopened, 0, 12.5, FALSE, "Scattered Loads",
                 "See the lines, a guide (https://example.org/a) and scale.cu");

  bytes = g_file_load_bytes (target, NULL, NULL, NULL);
  for (const char *const *text = WG_NAMES ("private-", "/home", "/usr", directory); *text != NULL; text++)
    g_assert_null (
        wg_span_find ((WgSpan){ g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) }, *text));
}

static void
test_supersedes_exports (void)
{
  g_autoptr (WgStudy) all = NULL, exports = NULL, other_run = NULL;
  g_autoptr (GPtrArray) removed = g_ptr_array_new ();

  wg_study_unref (load_report (0));
  g_free (write_scratch_file ("results/source.csv", SOURCE_EXPORT ("scale")));
  all = load_directory_with ("results/details.csv", DETAILS ("6.00"));
  g_assert_cmpuint (all->runs->len, ==, 1);
  assert_query_result (all, "run", "launches,Instructions Executed", "", "run,4,40\n");

  g_ptr_array_extend (removed, wg_study_get_run (all, 0)->files, NULL, NULL);
  exports = wg_study_copy_without_files (all, removed);
  assert_query_result (exports, "run", "launches,Instructions Executed", "", "details,1,40\n");
  g_assert_nonnull (get_listing_text (exports, "source.sass"));
  assert_advice (exports, 1, 7.25, TRUE, "", "Use \"float4\", too");

  other_run = load_directory_with ("results/details.csv", DETAILS ("6.01"));
  assert_query_result (other_run, "run", "launches", "", "details,1\nrun,4\n");
}

static void
test_pairs_exports (void)
{
  g_autoptr (WgStudy) study = NULL;

  g_free (write_scratch_file ("results/details-a.csv", DETAILS ("6.00")));
  g_free (write_scratch_file ("results/details-b.csv", DETAILS ("7.00")));
  g_free (write_scratch_file ("results/source-b.csv", SOURCE_EXPORT ("scale")));
  study = load_directory_with ("results/source-a.csv", SOURCE_EXPORT ("unrelated"));
  assert_query_result (study, "run", "duration,Instructions Executed", "",
                       "details-a,6e-06,\ndetails-b,7e-06,40\nsource-a,,40\n");
}

static void
assert_report_rejected (WgSpan bytes, const char *expected_message)
{
  g_autofree char *path = write_scratch_bytes ("bad.ncu-rep", bytes);

  assert_load_fails (path, WG_ERROR_BAD_INPUT, expected_message);
}

static void
test_reports_damage (void)
{
  WgSpan header = encode_file_header (7), report = encode_report (0), one_result = encode_integer (2, 1);
  WgSpan bad_module = encode_block (encode_integer (1, 1), encode_entry (encode_text (4, "not ELF")));
  g_autoptr (WgStudy) truncated = NULL, without_code = NULL;

  g_free (install_mock_disassembler (NULL));
  assert_report_rejected (encode_file_header (8), "offset 8, the report has format version 8");
  assert_report_rejected (JOIN (header, BYTES ("\1")),
                          "offset 11, the file is truncated: a read of 4 bytes returned 1");
  assert_report_rejected (JOIN (header, BYTES ("\xff\xff\xff\xff")),
                          "offset 10, a message of 4294967295 bytes exceeds the limit");
  assert_report_rejected (JOIN (header, encode_block (one_result, BYTES ("\x09\0\0\0"))),
                          "a message of 9 bytes exceeds its block by 9 bytes");
  assert_report_rejected (JOIN (header, encode_block (one_result, encode_entry (BYTES ("\x08\1\x2a\x7f")))),
                          "offset 43, a protobuf field is malformed");

  truncated = load_report_bytes ((WgSpan){ report.text, wg_span_find (report, "backward") - report.text });
  assert_query_result (truncated, "", "launches,Instructions Executed", "", "1,10\n");
  g_assert_true (has_study_note (truncated, "the file is truncated"));
  without_code = load_report_bytes (JOIN (report, bad_module));
  assert_query_result (without_code, "", "launches", "", "4\n");
  g_assert_true (has_study_note (without_code, "not a 64-bit little-endian ELF file"));
}

/* Every mutation gives a study, or an error that names the file. */
static void
test_survives_mutations (void)
{
  WgSpan report = encode_report (REPORT_SAMPLES);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  g_free (install_mock_disassembler (NULL));
  for (guint i = 0; i < 500; i++)
    {
      g_autofree char *bytes = g_memdup2 (report.text, report.length), *path = NULL;
      g_autoptr (GError) error = NULL;
      g_autoptr (WgStudy) study = NULL;

      for (guint j = 0; j < 3; j++)
        bytes[g_rand_int_range (random, 4, report.length)] = (char) g_rand_int (random);
      path = write_scratch_bytes ("mutated.ncu-rep", (WgSpan){ bytes, report.length });
      study = try_load_study (WG_NAMES (path), &error);
      g_assert_true (study != NULL || g_str_has_prefix (error->message, "mutated.ncu-rep: "));
    }
}

/* To update the seeds, run this test with WARPGLASS_UPDATE_SEEDS=1. */
static void
test_fuzz_seeds_are_current (void)
{
  const char *names[] = { "ncu-report/scale.ncu-rep", "cubin/scale.cubin", "cubin/absolute.cubin" };
  WgSpan seeds[] = { encode_report (REPORT_SAMPLES), encode_cubin (REPORT_EXPLICIT_ADDENDS),
                     encode_cubin (REPORT_ABSOLUTE_ADDRESSES) };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *bytes = NULL;
      gsize length;

      if (g_getenv ("WARPGLASS_UPDATE_SEEDS") != NULL)
        g_assert_true (
            g_file_set_contents (get_fixture_path (names[i]), seeds[i].text, seeds[i].length, NULL));
      g_assert_true (g_file_get_contents (get_fixture_path (names[i]), &bytes, &length, NULL));
      g_assert_cmpmem (bytes, length, seeds[i].text, seeds[i].length);
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/ncu/report/reads-results", test_reads_results);
  g_test_add_func ("/ncu/report/resolves-names-and-labels", test_resolves_names_and_labels);
  g_test_add_func ("/ncu/report/reads-text-metrics", test_reads_text_metrics);
  g_test_add_func ("/ncu/report/reads-time-series", test_reads_time_series);
  g_test_add_func ("/ncu/report/counts-instruction-metrics-once", test_counts_instruction_metrics_once);
  g_test_add_func ("/ncu/report/locates-instructions", test_locates_instructions);
  g_test_add_func ("/ncu/report/finds-source-in-same-directory", test_finds_source_in_same_directory);
  g_test_add_func ("/ncu/report/lists-offsets-without-line-information",
                   test_lists_offsets_without_line_information);
  g_test_add_func ("/ncu/report/disassembles", test_disassembles);
  g_test_add_func ("/ncu/report/table-disassembles-only-for-instructions",
                   test_table_disassembles_only_for_instructions);
  g_test_add_func ("/ncu/report/draws-time-series", test_draws_time_series);
  g_test_add_func ("/ncu/report/caches-disassembly", test_caches_disassembly);
  g_test_add_func ("/ncu/report/prunes-disassembly-cache", test_prunes_disassembly_cache);
  g_test_add_func ("/ncu/report/stops-subprocess", test_stops_subprocess);
  g_test_add_func ("/ncu/report/reads-exported-advice", test_reads_exported_advice);
  g_test_add_func ("/ncu/report/saves-without-private-data", test_saves_without_private_data);
  g_test_add_func ("/ncu/report/supersedes-exports", test_supersedes_exports);
  g_test_add_func ("/ncu/report/pairs-exports", test_pairs_exports);
  g_test_add_func ("/ncu/report/reports-damage", test_reports_damage);
  g_test_add_func ("/ncu/report/survives-mutations", test_survives_mutations);
  g_test_add_func ("/ncu/report/fuzz-seeds-are-current", test_fuzz_seeds_are_current);
  return g_test_run ();
}
