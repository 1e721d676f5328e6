#include "tests/support/support.h"

#define BLOCK(names, cycles, total)                                                                          \
  "kernel_name = " names "\ngpu_sim_cycle = " cycles "\ngpu_tot_sim_cycle = " total "\n"
#define HITS "L2_cache_stats_breakdown[GLOBAL_ACC_R][HIT]"

static void
test_reads_launch_statistics (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("simulator/run.log"));

  assert_query_result (study, "kernel",
                       "gpu_sim_cycle,start,duration,L1D_total_cache_miss_rate,simd_efficiency", "",
                       "fill,1000,0,1e-06,0.5,100\nscale<4>,3000,1e-06,3e-06,0.1,50\n");
  assert_query_result (study, "record",
                       "W0_Scoreboard,W16,gpu_occupancy,Total_core_cache_stats_breakdown[GLOBAL_ACC_R][HIT]",
                       "", "1,30,0,,0\n2,100,500,25,270\n");
  assert_query_result (study, "", "gpu_ipc,L1D_total_cache_miss_rate,launches", "", "10,0.2,2\n");
  assert_query_result (study, "", "L2_BW", "record=1", "72500000000\n");
  assert_query_result (study, "record", "grid_size,block_size,regs,smem,lmem,sm_count,gpgpu_coalesce_arch",
                       "", "1,16,256,12,256,0,8,75\n2,4,64,20,0,8,8,75\n");
  g_assert_null (wg_study_find_metric (study, "Total_core_cache_stats_breakdown[LOCAL_ACC_R][HIT]"));
  g_assert_cmpuint (study->notes->len, ==, 0);
}

static void
test_splits_runs (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "sweep.log",
      "-gpgpu_n_clusters 2\n" BLOCK ("a", "10", "10") "total dram reads = 5\n" BLOCK (
          "a", "20",
          "30") "total dram reads = 7\n" BLOCK ("a", "40",
                                                "40") "total dram reads = 9\n" BLOCK ("a", "5",
                                                                                      "5") "total dram reads = 1\n");

  assert_query_result (study, "run,record", "total dram reads", "",
                       "sweep #1,1,5\nsweep #1,2,2\nsweep #2,1,9\nsweep #3,1,1\n");
}

static void
test_merges_concurrent_kernels (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("both.log", BLOCK ("_Z1aPf _Z1bILi2EEvPf _Z1aPf", "10", "10")
                                            BLOCK ("", "2", "12") BLOCK ("_Z1aPf _Z1aPf", "8", "20"));

  assert_query_result (study, "record,kernel", "launches,gpu_sim_cycle", "", "1,a+b,3,10\n2,,0,2\n3,a,2,8\n");
  g_assert_true (has_study_note (study, "2 blocks of statistics cover several launches"));
}

static void
test_prefers_stream_of_launch (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "ptx.log",
      "GPGPU-Sim PTX: pushing kernel 'a' to stream 3, gridDim= (1,1,1) blockDim = (1,1,1)\n"
      "kernel_name = a\nkernel_launch_uid = 1\nkernel_stream_id = 94389985865296\ngpu_sim_cycle = 5\ngpu_tot_sim_cycle = 5\n");

  assert_query_result (study, "stream", "gpu_sim_cycle", "", "3,5\n");
}

static void
test_tracks_counters_per_stream (void)
{
  g_autoptr (WgStudy) named = load_study_from_text (
      "named.log", BLOCK ("a", "1", "1") "kernel_stream_id = 1\n" HITS " = 50\n" BLOCK (
                       "a", "1", "2") "kernel_stream_id = 2\n" HITS
                                      " = 7\n" BLOCK ("a", "1", "3") "kernel_stream_id = 1\n" HITS " = 60\n");
  g_autoptr (WgStudy) indexed = load_study_from_text (
      "indexed.log",
      BLOCK ("a", "1", "1") "L2_cache_stats_breakdown[Stream_8][GLOBAL_ACC_R][HIT] = 50\n" BLOCK (
          "a", "1", "2") "L2_cache_stats_breakdown[Stream_8][GLOBAL_ACC_R][HIT] = 51\n"
                         "L2_cache_stats_breakdown[Stream_9][GLOBAL_ACC_R][HIT] = 7\n");

  assert_query_result (named, "record,stream", HITS, "", "1,1,50\n2,2,7\n3,1,10\n");
  assert_query_result (indexed, "record", HITS, "", "1,50\n2,8\n");
}

static void
test_reads_trace_mode_launches (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "trace.log",
      "-kernel name = a\n-grid dim = (2,3,1)\n-nregs = 10\n-kernel name = b\n-grid dim = (7,1,1)\n-nregs = 8\n" BLOCK (
          "b", "1", "1") "kernel_launch_uid = 2\n" BLOCK ("a", "1", "2") "kernel_launch_uid = 1\n");

  assert_query_result (study, "kernel", "grid_size,regs", "", "a,6,10\nb,7,8\n");
}

static void
test_reports_corrupt_log (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "cut.log",
      BLOCK ("a", "1", "1") "total dram reads = 9\n" BLOCK ("a", "1", "2") "total dram reads = 3\n" BLOCK (
          "a", "1", "3") "total dram reads = 5\n"
                         "GPGPU-Sim: ** break due to reaching the maximum cycles (or instructions) **\n"
                         "kernel_name = a\ngpu_sim_cycle = 12");

  assert_query_result (study, "record", "gpu_sim_cycle,total dram reads", "", "1,1,9\n2,1,\n3,1,\n");
  g_assert_true (has_study_note (study, "total dram reads decrease"));
  g_assert_true (has_study_note (study, "is incomplete"));
  g_assert_true (has_study_note (study, "are truncated before gpu_sim_cycle"));
}

static void
test_reads_visualizer_samples (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("simulator/visualizer.log"));

  assert_query_result (study, "record,launch", "cycle,cycles,globalinsncount,global_ipc,W29-32", "",
                       "1,1,0,500,100,0.2,9\n2,1,500,500,250,0.5,9\n3,2,1000,500,50,0.1,9\n");
  assert_query_result (study, "record", "shaderinsncount,ShdrCTACount", "core=1",
                       "1,40,1\n2,110,1\n3,30,1\n");
  assert_query_result (study, "record", "dramnreq,dramutil,dramglobal_acc_r", "channel=1",
                       "1,4,40,3\n2,0,0,7\n3,1,10,1\n");
}

static void
test_skips_truncated_sample (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "cut.log", "shaderinsncount: 4 5\nglobalcyclecount: 500\nshaderinsncount: 8 9\nglobalcyclecount: 10");

  assert_query_result (study, "", "cycles,shaderinsncount", "", "500,9\n");
  g_assert_true (has_study_note (study, "sample is truncated"));
}

#define DRAM_OPTIONS "-gpgpu_n_mem_per_ctrlr 2\n-gpgpu_dram_buswidth 4\n-gpgpu_dram_burst_length 8\n"
#define DRAM_TOTALS(reads, writes) "total dram reads = " reads "\ntotal dram writes = " writes "\n"
#define CHANNEL(reads, writes)                                                                               \
  "n_cmd=844 n_req=9 n_rd=" reads " n_rd_L2_A=0 n_write=0 n_wr_bk=" writes " bw_util=0.1\n"

static void
test_computes_dram_bytes_from_access_size (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("a.log", DRAM_OPTIONS BLOCK ("a", "10", "10") DRAM_TOTALS ("6", "4"));

  assert_query_result (study, "", "dram_access_size,dram_bytes", "", "64,640\n");
}

static void
test_computes_dram_bytes_from_channels (void)
{
  g_autofree char *log = g_strconcat (DRAM_OPTIONS, BLOCK ("a", "10", "10"), DRAM_TOTALS ("0", "0"),
                                      CHANNEL ("4", "0"), CHANNEL ("8", "0"), BLOCK ("a", "10", "20"),
                                      DRAM_TOTALS ("0", "0"), CHANNEL ("5", "2"), CHANNEL ("8", "0"), NULL);
  g_autoptr (WgStudy) study = load_study_from_text ("a.log", log);

  assert_query_result (study, "record", "dram_bytes", "", "1,768\n2,192\n");
}

static void
test_unwraps_32_bit_counters (void)
{
  g_autofree char *log = g_strconcat (BLOCK ("a", "10", "10"), "gpgpu_n_load_insn = 1500000000\n",
                                      BLOCK ("a", "10", "20"), "gpgpu_n_load_insn = -1294967296\n",
                                      BLOCK ("a", "10", "30"), "gpgpu_n_load_insn = 205032704\n", NULL);
  g_autoptr (WgStudy) study = load_study_from_text ("a.log", log);

  assert_query_result (study, "record", "gpgpu_n_load_insn", "",
                       "1,1500000000\n2,1500000000\n3,1500000000\n");
  g_assert_cmpuint (study->notes->len, ==, 0);
}

static void
test_counts_overlapping_cycles_once (void)
{
  g_autofree char *log =
      g_strconcat (BLOCK ("a", "100", "100"), "gpu_sim_insn = 400\ngpu_tot_sim_insn = 700\n",
                   BLOCK ("b", "100", "125"), "gpu_sim_insn = 600\ngpu_tot_sim_insn = 1000\n", NULL);
  g_autoptr (WgStudy) study = load_study_from_text ("a.log", log);

  assert_query_result (study, "", "gpu_tot_ipc,gpu_ipc", "", "8,5\n");
}

static void
test_keeps_last_running_mean (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "visualizer.log",
      "averagemflatency: 100\nglobalcyclecount: 500\naveragemflatency: 200\nglobalcyclecount: 1000\n");

  assert_query_result (study, "", "averagemflatency", "", "200\n");
  assert_query_result (study, "record", "averagemflatency", "", "1,100\n2,200\n");
}

static void
test_excludes_queued_writes_from_dram_bytes (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("a.log", DRAM_OPTIONS BLOCK ("a", "10", "10")
                                                                 DRAM_TOTALS ("6", "4") CHANNEL ("6", "1"));

  assert_query_result (study, "", "dram_bytes", "", "448\n");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/simulator/logs/reads-launch-statistics", test_reads_launch_statistics);
  g_test_add_func ("/simulator/logs/splits-runs", test_splits_runs);
  g_test_add_func ("/simulator/logs/merges-concurrent-kernels", test_merges_concurrent_kernels);
  g_test_add_func ("/simulator/logs/tracks-counters-per-stream", test_tracks_counters_per_stream);
  g_test_add_func ("/simulator/logs/prefers-stream-of-launch", test_prefers_stream_of_launch);
  g_test_add_func ("/simulator/logs/reads-trace-mode-launches", test_reads_trace_mode_launches);
  g_test_add_func ("/simulator/logs/reports-corrupt-log", test_reports_corrupt_log);
  g_test_add_func ("/simulator/logs/reads-visualizer-samples", test_reads_visualizer_samples);
  g_test_add_func ("/simulator/logs/skips-truncated-sample", test_skips_truncated_sample);
  g_test_add_func ("/simulator/logs/computes-dram-bytes-from-access-size",
                   test_computes_dram_bytes_from_access_size);
  g_test_add_func ("/simulator/logs/computes-dram-bytes-from-channels",
                   test_computes_dram_bytes_from_channels);
  g_test_add_func ("/simulator/logs/unwraps-32-bit-counters", test_unwraps_32_bit_counters);
  g_test_add_func ("/simulator/logs/counts-overlapping-cycles-once", test_counts_overlapping_cycles_once);
  g_test_add_func ("/simulator/logs/keeps-last-running-mean", test_keeps_last_running_mean);
  g_test_add_func ("/simulator/logs/excludes-queued-writes-from-dram-bytes",
                   test_excludes_queued_writes_from_dram_bytes);
  return g_test_run ();
}
