#include "model/base/error.h"
#include "tests/support/support.h"
#include "tests/support/trace-support.h"

#define KERNEL(name, start, duration, correlation)                                                           \
  "{\"ph\":\"X\",\"cat\":\"kernel\",\"name\":\"" name "\",\"ts\":" #start ",\"dur\":" #duration              \
  ",\"args\":{\"correlation\":" #correlation "}}"
#define RANGE(category, name, process, start, duration, correlation)                                         \
  "{\"ph\":\"X\",\"cat\":\"" category "\",\"name\":\"" name "\",\"pid\":" #process                           \
  ",\"tid\":1,\"ts\":" #start ",\"dur\":" #duration ",\"args\":{\"correlation\":" #correlation "}}"

static WgStudy *
load_training_trace (void)
{
  return load_study_from_path (get_fixture_path ("chrome-trace/training.json"));
}

static void
test_reads_gpu_work (void)
{
  g_autoptr (WgStudy) study = load_training_trace ();

  assert_query_result (
      study, "record,kind,activity", "duration", "",
      "1,kernel,compute,4e-05\n2,kernel,compute,8e-05\n3,kernel,communication,2e-05\n4,copy,copy,5e-06\n");
  assert_query_result (study, "device,rank,stream", "start,launch_start,grid y,registers per thread",
                       "template=gemm", "Example GPU,3,7,3.0001e-05,2e-05,2,32\n");
  assert_query_result (study, "", "copied_bytes", "", "4096\n");
}

static void
test_attributes_launches (void)
{
  g_autoptr (WgStudy) study = load_training_trace ();

  assert_query_result (
      study, "record,api_call,operator,range,range_path,step,parent_record", "launches", "",
      "1,cudaLaunchKernel,aten::addmm,forward,ProfilerStep › forward,ProfilerStep#1,9,1\n"
      "2,cudaLaunchKernel,aten::mm,backward,ProfilerStep › backward,ProfilerStep#1,12,1\n"
      "3,cuLaunchKernel,,nccl:all_reduce,ProfilerStep › backward › nccl:all_reduce,ProfilerStep#1,14,1\n"
      "4,cudaMemcpyAsync,,,,,15,1\n");
  assert_query_result (study, "source_file,source_line", "duration,gpu_time", "kind=kernel",
                       "train.py,1,4e-05,4e-05\ntrain.py,4,0.0001,0.0001\n");
  assert_query_result (study, "source_line,template", "gpu_time", "range=backward",
                       "4,gemm_backward,8e-05\n");
  assert_query_result (study, "source_line", "gpu_time", "launch_start|thread=0..6e-05|10", "1,4e-05\n");
}

static void
test_nests_ranges (void)
{
  g_autoptr (WgStudy) study = load_training_trace ();

  assert_query_result (study, "depth,range,parent_record", "range_duration,self_duration,range_gpu_duration",
                       "thread=10",
                       "0,ProfilerStep#1,,0.0003,5e-05,0.00014\n"
                       "0,cudaMemcpyAsync,,2e-05,2e-05,5e-06\n"
                       "1,train.py(4): train_step,1,0.00025,0.0001,0.00014\n"
                       "2,backward,2,0.0001,0.0001,0.0001\n"
                       "2,forward,2,5e-05,5e-06,4e-05\n"
                       "3,train.py(1): forward,3,4.5e-05,5e-06,4e-05\n"
                       "4,linear.py(124): forward,4,4e-05,5e-06,4e-05\n"
                       "5,built-in method matmul of Tensor object,5,3.5e-05,5e-06,4e-05\n"
                       "6,aten::linear,6,3e-05,1e-05,4e-05\n"
                       "7,aten::addmm,7,2e-05,1.5e-05,4e-05\n"
                       "8,cudaLaunchKernel,8,5e-06,5e-06,4e-05\n");
}

static void
test_finds_python_source (void)
{
  G_GNUC_UNUSED g_autofree char *source_path =
      write_scratch_file ("train.py", "def forward(x):\n  return x\n\ndef train_step(x):\n  pass\n");
  g_autofree char *json = NULL;
  g_autoptr (WgStudy) study = NULL;

  g_assert_true (g_file_get_contents (get_fixture_path ("chrome-trace/training.json"), &json, NULL, NULL));
  study = load_study_from_text ("log/trace.json", json);
  g_assert_cmpuint (wg_study_find_listing (study, wg_value_from_text ("train.py"))->listing->n_lines, ==, 5);
  g_assert_true (wg_study_find_listing (study, wg_value_from_text ("train.py"))->is_matched);
  assert_query_result (study, "source_file,source_line", "gpu_time", "template=gemm", "train.py,1,4e-05\n");
}

static void
test_saves_without_private_data (void)
{
  g_autoptr (WgStudy) study = load_training_trace ();
  g_autoptr (WgStudy) named_process =
      load_study_from_text ("named.json", "[" RANGE ("", "a", "secret-host", 0, 1, 0) "]");

  assert_saves_without_secrets (study);
  assert_saves_without_secrets (named_process);
}

static void
test_pairs_begin_and_end_events (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "events.json", "[{\"ph\":\"E\",\"pid\":1,\"tid\":\"main\",\"ts\":9},"
                     "{\"ph\":\"E\",\"pid\":1,\"tid\":\"main\",\"ts\":0},"
                     "{\"ph\":\"B\",\"name\":\"outer\",\"pid\":1,\"tid\":\"main\",\"ts\":1},"
                     "{\"ph\":\"B\",\"name\":\"inner\",\"pid\":1,\"tid\":\"main\",\"ts\":1},"
                     "{\"ph\":\"B\",\"name\":\"unclosed\",\"pid\":1,\"tid\":2,\"ts\":2},"
                     "{\"ph\":\"E\",\"pid\":1,\"tid\":\"main\",\"ts\":4},"
                     "{\"ph\":\"B\",\"cat\":\"Kernel\",\"name\":\"k\",\"pid\":0,\"tid\":7,\"ts\":5},"
                     "{\"ph\":\"E\",\"pid\":0,\"tid\":7,\"ts\":12}]");

  assert_query_result (study, "range,depth", "range_duration", "",
                       "inner,1,3e-06\nouter,0,8e-06\nunclosed,0,1e-05\n");
  assert_query_result (study, "template", "duration", "", "k,7e-06\n");
}

/* In a merged trace, a correlation ID that two processes use identifies no call. */
static void
test_ignores_ambiguous_correlation_id (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "merged.json",
      "[" RANGE ("Runtime", "a", 1, 0, 1, 1) "," RANGE ("Runtime", "b", 2, 0, 1, 1) "," RANGE (
          "Runtime", "c", 2, 2, 1, 2) "," KERNEL ("k", 5, 1, 1) "," KERNEL ("k", 6, 1,
                                                                            2) "," KERNEL ("k", 7, 1, 2) "]");

  assert_query_result (study, "api_call", "launches", "", "c,2\n,1\n");
}

static void
test_separates_source_files_with_one_name (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "names.json",
      "[" RANGE ("python_function", "a/utils.py(3): f", 1, 0, 5, 0) "," RANGE (
          "python_function", "b/utils.py(3): f", 1, 5, 5,
          0) "," RANGE ("Runtime", "call", 1, 1, 1,
                        1) "," RANGE ("Runtime", "call", 1, 5, 1,
                                      2) "," KERNEL ("k", 5, 1, 1) "," KERNEL ("k", 6, 2, 2) "]");

  assert_query_result (study, "source_file", "duration", "", "utils.py,1e-06\nutils.py (2),2e-06\n");
}

static void
test_reads_undamaged_events (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "damaged.json", "{\"traceEvents\": [" KERNEL ("a\tb\x01", 0, 1, 1) ",{\"ph\" \"X\"}," KERNEL (
                          "c", 1, -2, 2) "," KERNEL ("d", 1, 2, 3) ",{\"ph\":\"X\",\"na");
  g_autofree char *empty_path = write_scratch_file ("empty.json", "{\"traceEvents\": [{\"ph\":");

  assert_query_result (study, "symbol", "duration", "", "a b ,1e-06\nd,2e-06\n");
  g_assert_true (has_study_note (study, "Invalid events skipped: 1. The first is at byte 97"));
  g_assert_true (has_study_note (study, "start or end time is invalid: 1"));
  g_assert_true (has_study_note (study, "truncated at byte 263. The complete events before it were read"));
  assert_load_fails (empty_path, WG_ERROR_BAD_INPUT, "truncated at byte 17");
}

/* Returns a trace with @depth nested annotations, each of which launches a kernel of 1 µs. */
static GString *
generate_nested_trace (guint depth)
{
  GString *json = g_string_new ("[");

  for (guint i = depth; i > 0; i--)
    g_string_append_printf (
        json,
        "{\"ph\":\"X\",\"name\":\"r\",\"ts\":%u,\"dur\":%u},"
        "{\"ph\":\"X\",\"cat\":\"runtime\",\"ts\":%u,\"dur\":1,\"args\":{\"correlation\":%u}},"
        "{\"ph\":\"X\",\"cat\":\"kernel\",\"name\":\"k\",\"ts\":%u,\"dur\":1,\"args\":{\"correlation\":%u}},\n",
        i, 2 * (depth - i) + 2, i, i, i, i);
  return g_string_append_c (json, ']');
}

static void
test_reads_deep_nesting_in_batches (void)
{
  g_autoptr (GString) json = generate_nested_trace (20000);
  g_autoptr (WgStudy) study = load_study_from_text ("deep.json", json->str);

  assert_query_result (study, "range", "launches", "", "r,20000\n");
  assert_query_result (study, "depth", "range_count", "depth=20000", "20000,1\n");
}

static void
test_reads_truncated_gzip (void)
{
  g_autoptr (GString) json = generate_nested_trace (100);
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 0);
  g_autofree char *path = write_scratch_file ("trace.json.gz", ""), *compressed = g_malloc (2 * json->len);
  g_autoptr (WgStudy) study = NULL;
  gsize n_read, n_written;

  /* Level 0 stores the text, so the last 20 bytes are the trailer and the end of the last event. */
  g_converter_convert (G_CONVERTER (compressor), json->str, json->len, compressed, 2 * json->len,
                       G_CONVERTER_INPUT_AT_END, &n_read, &n_written, NULL);
  g_assert_true (g_file_set_contents (path, compressed, n_written - 20, NULL));
  study = load_study_from_path (path);
  assert_query_result (study, "", "launches", "", "99\n");
  g_assert_true (has_study_note (study, "gzip data is truncated"));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/traces/reads-gpu-work", test_reads_gpu_work);
  g_test_add_func ("/traces/attributes-launches", test_attributes_launches);
  g_test_add_func ("/traces/nests-ranges", test_nests_ranges);
  g_test_add_func ("/traces/finds-python-source", test_finds_python_source);
  g_test_add_func ("/traces/saves-without-private-data", test_saves_without_private_data);
  g_test_add_func ("/traces/pairs-begin-and-end-events", test_pairs_begin_and_end_events);
  g_test_add_func ("/traces/ignores-ambiguous-correlation-id", test_ignores_ambiguous_correlation_id);
  g_test_add_func ("/traces/separates-source-files-with-one-name", test_separates_source_files_with_one_name);
  g_test_add_func ("/traces/reads-undamaged-events", test_reads_undamaged_events);
  g_test_add_func ("/traces/reads-deep-nesting-in-batches", test_reads_deep_nesting_in_batches);
  g_test_add_func ("/traces/reads-truncated-gzip", test_reads_truncated_gzip);
  return g_test_run ();
}
