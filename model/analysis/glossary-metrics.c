#include "model/analysis/glossary-metrics.h"

#include <glib/gi18n.h>

#include "model/data/standard-names.h"

#define NEUTRAL WG_POLARITY_NEUTRAL
#define LOWER WG_POLARITY_LOWER_IS_BETTER
#define HIGHER WG_POLARITY_HIGHER_IS_BETTER

/* Explanations and caveats shared by several terms. */
#define CAVEAT_UNRATED_RUNS N_ ("Inactive and unclassified runs are left out of the rate.")
#define TEXT_WEIGHTED_RATE                                                                                   \
  N_ ("The rate for a fault in a random executed instruction: each line weighs as much as it is executed.")
#define CAVEAT_WEIGHTED_LINES N_ ("Only lines that have both injections and an execution count take part.")
#define TEXT_OUTCOME_COUNT N_ ("How many injections ended this way.")
#define TEXT_QUEUE_STALLS N_ ("Cycles in which a full queue held up the memory system.")
#define TEXT_WARP_INSTRUCTIONS N_ ("Instructions, counted once for each warp.")
#define CAVEAT_SAMPLED                                                                                       \
  N_ ("The command-line profiler counts this on one multiprocessor or one cluster, not on the whole GPU.")
#define TEXT_INSTRUCTION_COUNT N_ ("Executed instructions of this kind.")
#define TEXT_WARP_SPLITS                                                                                     \
  N_ ("How often the threads of a warp went different ways. The ways then run one after the other.")
#define TEXT_ACTIVE_LANES N_ ("The share of a warp’s threads that took part in its instructions.")
#define TEXT_BANK_CONFLICTS                                                                                  \
  N_ ("Work that was repeated because threads of a warp used the same bank of shared memory.")
#define TEXT_ACCESS_EFFICIENCY N_ ("The bytes that threads asked for, as a share of those that were moved.")
#define TEXT_MISS_RATE N_ ("The share of accesses that did not find their data in this cache.")
#define TEXT_CACHE_ACCESSES N_ ("Requests that reached this cache.")
#define TEXT_CACHE_MISSES N_ ("Accesses that did not find their data in this cache.")
#define TEXT_BANDWIDTH N_ ("Bytes moved per second.")
#define TEXT_UTILIZATION_LEVEL N_ ("How busy this unit was, from 0 (idle) to 10 (at its peak).")
#define TEXT_TRANSACTIONS_PER_ACCESS                                                                         \
  N_ ("Transactions for each warp access to global memory. Scattered addresses need up to 32.")
#define CAVEAT_MIN_TRANSACTIONS                                                                              \
  N_ ("The ideal depends on the GPU: 32 neighbouring floats need 1 segment of 128 bytes, or 4 sectors of 32.")
#define TEXT_DRAM_BYTES N_ ("Bytes moved to or from the GPU’s main memory.")
#define TEXT_DRAM_ACCESSES N_ ("Accesses to the GPU’s main memory, usually of 32 bytes each.")
#define TEXT_GLOBAL_TRANSACTIONS N_ ("Transactions with global memory that were left after coalescing.")
#define TEXT_MEMORY_REQUESTS N_ ("Requests for this kind of memory that left the cores.")
#define TEXT_GLOBAL_ACCESSES N_ ("Accesses to global memory, counted once for each warp.")
#define TEXT_LOCAL_ACCESSES                                                                                  \
  N_ ("Accesses to local memory, which holds spilled registers and the arrays of a thread.")
#define TEXT_ACHIEVED_OCCUPANCY N_ ("The share of the multiprocessors’ warp slots that was in use.")
#define CAVEAT_OCCUPANCY N_ ("More occupancy helps only until there are enough warps to hide waiting.")
#define TEXT_UNCOALESCED N_ ("The share of global transactions that were not coalesced.")
#define TEXT_BLOCK_COUNT N_ ("Thread blocks that were started.")

static const WgGlossaryTerm timing_terms[] = {
  { WG_METRIC_DURATION, N_ ("Duration"), LOWER, N_ ("How long the GPU spent on a kernel or copy."),
    WG_NAMES ("gputime", "gpu__time_duration*", "duration (*") },
  { "gpu_sim_cycle", N_ ("Cycles"), LOWER,
    N_ ("Clock cycles of the GPU’s cores from the start of a launch to its end."),
    WG_NAMES ("elapsed cycles*", "total*elapsed cycles", "*__cycles_elapsed*", "elapsed_cycles*",
              "grbm_gui_active") },
  { "latency", N_ ("Latency"), LOWER,
    N_ ("Cycles from issue to completion, added up over all threads. It shows where threads wait."),
    .caveat = N_ (
        "This is no share of run time, because warps overlap. Waiting before issue is not counted, and stores look cheap.") },
  { "cycles_per_instruction", N_ ("Mean latency (cycles)"), LOWER,
    N_ ("The mean number of cycles from issue to completion."),
    .caveat = N_ ("This is too low for instructions with a predicate.") },
  { "exposed_latency", N_ ("Exposed latency"), LOWER, N_ ("Cycles of waiting that no other warp could hide."),
    .caveat = N_ ("GPGPU-Sim 3 and later never collect this, so it is always 0.") },
  { "cputime", N_ ("Host time"), LOWER, N_ ("How long the launching call took on the CPU."),
    .caveat = N_ ("A launch returns at once, so this can be less than the GPU’s time.") },
  { WG_METRIC_START, N_ ("Start time"), NEUTRAL, N_ ("When the launch or copy began."),
    WG_NAMES ("gpustarttimestamp", "gpuendtimestamp") },
  { WG_METRIC_LAUNCHES, N_ ("Launches"), NEUTRAL, N_ ("How many times the kernel or copy ran.") },
  { NULL, NULL, NEUTRAL, N_ ("Cycles in which this unit had work to do."),
    WG_NAMES ("*active cycles*", "*__cycles_active*", "active_cycles*") },
  { "core_clock", N_ ("Core clock"), NEUTRAL, N_ ("The clock rate during the launch."),
    WG_NAMES ("*frequency*") },
  { NULL, NULL, NEUTRAL, N_ ("A statistic of the launches’ durations, as the file gives it."),
    WG_NAMES ("avg", "min", "max", "med", "stddev") },
  { WG_METRIC_CYCLES, N_ ("Cycles in the sample"), NEUTRAL, N_ ("How many cycles the time sample covers.") },
  { "cycle", N_ ("Cycle"), NEUTRAL, N_ ("The simulator’s clock at the time sample.") },

};

static const WgGlossaryTerm fault_terms[] = {
  { "sdc_rate", N_ ("SDC rate"), LOWER,
    N_ ("The share of faults that gave a wrong result without any warning."), .caveat = CAVEAT_UNRATED_RUNS },
  { "unacceptable_rate", N_ ("Unacceptable SDC rate"), LOWER,
    N_ ("The share of faults that silently gave an error above the threshold."),
    .caveat = CAVEAT_UNRATED_RUNS },
  { "due_rate", N_ ("DUE rate"), LOWER, N_ ("The share of faults that ended in a crash, a hang or an error."),
    .caveat = CAVEAT_UNRATED_RUNS },
  { "failure_rate", N_ ("Failure rate"), LOWER, N_ ("The share of faults that were not masked."),
    .caveat = CAVEAT_UNRATED_RUNS },
  { "masked_rate", N_ ("Masked rate"), HIGHER, N_ ("The share of faults that left the result unchanged."),
    .caveat = CAVEAT_UNRATED_RUNS },
  { "weighted_sdc_rate", N_ ("SDC rate by execution"), LOWER, TEXT_WEIGHTED_RATE,
    .caveat = CAVEAT_WEIGHTED_LINES },
  { "weighted_unacceptable_rate", N_ ("Unacceptable SDC rate by execution"), LOWER, TEXT_WEIGHTED_RATE,
    .caveat = CAVEAT_WEIGHTED_LINES },
  { "weighted_due_rate", N_ ("DUE rate by execution"), LOWER, TEXT_WEIGHTED_RATE,
    .caveat = CAVEAT_WEIGHTED_LINES },
  { "weighted_failure_rate", N_ ("Failure rate by execution"), LOWER, TEXT_WEIGHTED_RATE,
    .caveat = CAVEAT_WEIGHTED_LINES },
  { "weighted_masked_rate", N_ ("Masked rate by execution"), HIGHER, TEXT_WEIGHTED_RATE,
    .caveat = CAVEAT_WEIGHTED_LINES },
  { NULL, NULL, NEUTRAL, N_ ("A sum of weights behind the rates by execution."),
    WG_NAMES (WG_METRIC_WEIGHTED_MASKED, WG_METRIC_WEIGHTED_SDC, WG_METRIC_WEIGHTED_UNACCEPTABLE,
              WG_METRIC_WEIGHTED_DUE, WG_METRIC_WEIGHTED_TOTAL, WG_METRIC_WEIGHTED_SQUARES) },
  { WG_METRIC_INJECTIONS, N_ ("Injections"), NEUTRAL, N_ ("How many faults were injected.") },
  { "rated_injections", N_ ("Rated injections"), NEUTRAL,
    N_ ("The n of every rate: masked, SDC and DUE runs.") },
  { "effective_injections", N_ ("Effective injections"), NEUTRAL,
    N_ ("How many evenly weighted injections would be as certain as the weighted ones.") },
  { "masked", N_ ("Masked runs"), HIGHER, TEXT_OUTCOME_COUNT },
  { "sdc", N_ ("SDC runs"), LOWER, TEXT_OUTCOME_COUNT },
  { "unacceptable", N_ ("Unacceptable SDC runs"), LOWER, TEXT_OUTCOME_COUNT },
  { "due", N_ ("DUE runs"), LOWER, TEXT_OUTCOME_COUNT },
  { "inactive", N_ ("Inactive runs"), NEUTRAL, TEXT_OUTCOME_COUNT },
  { "other", N_ ("Unclassified runs"), NEUTRAL, TEXT_OUTCOME_COUNT },
  { "error", N_ ("Output error"), LOWER, N_ ("How far the output was from that of a run without faults."),
    .caveat = N_ ("Each injector has its own measure of error.") },
  { "time", N_ ("Run time"), NEUTRAL, N_ ("How long the program ran with the fault, by the host’s clock.") },
  { NULL, NULL, NEUTRAL, N_ ("One end of the rate’s 95% Wilson interval."),
    WG_NAMES ("*_rate_low", "*_rate_high") },
};

static const WgGlossaryTerm stall_terms[] = {
  { NULL, NULL, LOWER, N_ ("How often sampling found a warp at this place. Many samples mean much time."),
    WG_NAMES ("warp stall sampling*", "sampling data*", "# samples") },
  { "W0_Scoreboard", N_ ("Waiting for operands"), LOWER,
    N_ ("Warps waited for the result of an earlier instruction."),
    WG_NAMES ("*stall*exec_dependency*", "*stall*_wait*", "*stall*short_s*") },
  { NULL, NULL, LOWER, N_ ("Warps waited for data from memory."),
    WG_NAMES ("*stall*long_s*", "*stall*memory_dependency*", "*stall*data_request*") },
  { "Stall", N_ ("Pipeline busy"), LOWER, N_ ("Warps were ready, but the unit that they needed was busy."),
    WG_NAMES ("*stall*pipe*", "*stall_math*", "*stall*throttle*", "stall_mio*", "stall_lg*", "stall_tex*",
              "memunitstalled", "writeunitstalled") },
  { "W0_Idle", N_ ("No instruction"), LOWER, N_ ("There was no instruction to issue."),
    WG_NAMES ("*stall*no_inst*", "*stall*inst_fetch*") },
  { NULL, NULL, LOWER, N_ ("Warps waited for the rest of their block at a barrier."),
    WG_NAMES ("*stall*barrier*", "stall_sync*") },
  { NULL, NULL, NEUTRAL,
    N_ ("Warps were ready, but another was picked. This is a sign of enough parallel work."),
    WG_NAMES ("*stall*not_selected*") },
  { "gpgpu_n_stall_shd_mem", N_ ("Load/store stalls"), LOWER,
    N_ ("Cycles in which the load/store units could not go on."), WG_NAMES ("gpgpu_stall_shd_mem*"),
    N_ ("“shd” stands for shader, not for shared memory.") },
  { NULL, NULL, LOWER, N_ ("Accesses that had to wait because another used the same bank or port."),
    WG_NAMES ("gpu_reg_bank_conflict_stalls", "gpgpu_n_l1cache_bkconflict", "gpgpu_n_cache_bkconflict",
              "gpgpu_n_cmem_portconflict") },
  { "gpu_stall_dramfull", N_ ("DRAM queue stalls"), LOWER, TEXT_QUEUE_STALLS },
  { "gpu_stall_icnt2sh", N_ ("Interconnect stalls"), LOWER, TEXT_QUEUE_STALLS },
  { NULL, NULL, NEUTRAL, N_ ("Samples in which the warp was issuing an instruction."),
    WG_NAMES ("stall_selected*") },
  { NULL, NULL, LOWER, N_ ("Warps could not issue, for the reason that the name gives."),
    WG_NAMES ("stall_*", "*issue_stalled*") },
  { NULL, NULL, HIGHER, N_ ("How much ready work the warp schedulers had to choose from."),
    WG_NAMES ("eligible warps per*", "issued warp per*", "eligible_warps_per*", "one or more eligible*") },
  { NULL, NULL, LOWER, N_ ("The share of cycles in which no warp was ready."), WG_NAMES ("no eligible*") },
  { NULL, NULL, LOWER, N_ ("The mean number of cycles between two instructions of a warp."),
    WG_NAMES ("warp cycles per*") },
};

static const WgGlossaryTerm instruction_terms[] = {
  { "count", N_ ("Executions"), NEUTRAL, N_ ("How many threads reached the instruction."),
    .caveat = N_ ("Threads count even if their predicate is false.") },
  { "gpu_sim_insn", N_ ("Thread instructions"), LOWER,
    N_ ("Instructions executed, counted once for each thread."),
    WG_NAMES ("thread instructions executed*", "*thread_inst_executed.sum", "thread_inst_executed",
              "predicated-on thread instructions executed", "globalinsncount", "shaderinsncount") },
  { "gpgpu_n_tot_w_icount", N_ ("Warp instructions"), LOWER, TEXT_WARP_INSTRUCTIONS,
    WG_NAMES ("inst_executed", "inst_issued", "*__inst_executed.*", "*__inst_issued.*",
              "executed instructions*", "avg.*instructions per scheduler", "issued instructions*",
              "instructions executed*", "shaderwarpinsncount", "sq_insts*") },
  { "instructions", N_ ("Instructions"), LOWER, TEXT_WARP_INSTRUCTIONS, .caveat = CAVEAT_SAMPLED },
  { "gpu_tot_ipc", N_ ("Instructions per cycle"), HIGHER,
    N_ ("Thread instructions per cycle on the whole GPU. Values in the thousands are normal."),
    WG_NAMES ("global_ipc") },
  { "gpu_ipc", N_ ("Instructions per kernel cycle"), HIGHER,
    N_ ("Thread instructions per cycle of a kernel’s own run time. Cycles in which kernels overlap count for each of them.") },
  { "ipc", N_ ("Warp instructions per cycle"), HIGHER,
    N_ ("Warp instructions per cycle on one multiprocessor."),
    WG_NAMES ("*executed ipc*", "*issued ipc*", "issued_ipc", "executed_ipc") },
  { "gpgpu_n_load_insn", N_ ("Load instructions"), NEUTRAL, TEXT_INSTRUCTION_COUNT,
    WG_NAMES ("inst_fp_*", "inst_integer", "inst_misc", "inst_bit_convert", "inst_executed_*",
              "*__inst_executed_pipe*", "*__sass_thread_inst_executed_op*", "cf_executed", "ldst_executed",
              "branch instructions", "inst_control", "inst_compute_ld_st", "gpgpu_n_*_insn", "valuinsts",
              "saluinsts") },
  { NULL, NULL, NEUTRAL, TEXT_INSTRUCTION_COUNT, WG_NAMES ("flop_count_*_*") },
  { "gpgpu_n_store_insn", N_ ("Store instructions"), NEUTRAL, TEXT_INSTRUCTION_COUNT },
  { "gpgpu_n_shmem_insn", N_ ("Shared memory instructions"), NEUTRAL, TEXT_INSTRUCTION_COUNT },
  { NULL, NULL, NEUTRAL, N_ ("Floating-point operations. A fused multiply-add counts as two."),
    WG_NAMES ("flop_count_sp", "flop_count_dp", "flop_count_hp") },
  { NULL, NULL, HIGHER, N_ ("How close the computing units came to their peak rate."),
    WG_NAMES ("compute (sm)*", "sm [%]", "sol sm", "sm__throughput*", "flop_*_efficiency", "sm busy*",
              "issue slots busy*", "issue_slot_utilization", "valubusy", "salubusy", "*_fu_utilization") },
};

static const WgGlossaryTerm branch_terms[] = {
  { "warp_divergence", N_ ("Warp splits"), LOWER, TEXT_WARP_SPLITS,
    WG_NAMES ("shaderwarpdiv", "divergent branches*", "avg. divergent branches*") },
  { "divergent_branch", N_ ("Divergent branches"), LOWER, TEXT_WARP_SPLITS, .caveat = CAVEAT_SAMPLED },
  { "branch", N_ ("Branches"), NEUTRAL, N_ ("Branches that warps executed."), .caveat = CAVEAT_SAMPLED },
  { "divergent_branch_share", N_ ("Divergent branch share"), LOWER,
    N_ ("The share of branches at which the threads of a warp went different ways.") },
  { "splits_per_warp", N_ ("Splits per warp"), LOWER,
    N_ ("Warp splits for every 32 threads that reached the instruction."),
    .caveat = N_ ("This is an upper estimate, because warps that are not full count for less.") },
  { "branch_efficiency", N_ ("Uniform branch share"), HIGHER,
    N_ ("The share of branches at which all threads of a warp went the same way."),
    WG_NAMES ("branch efficiency*", "*branch_targets_threads_uniform*") },
  { "simd_efficiency", N_ ("SIMD efficiency"), HIGHER, TEXT_ACTIVE_LANES,
    WG_NAMES ("valuutilization", "warp*execution efficiency", "warp_nonpred_execution_efficiency") },
  { "warp_execution_efficiency", N_ ("Warp execution efficiency"), HIGHER, TEXT_ACTIVE_LANES },
  { NULL, NULL, HIGHER, N_ ("The mean number of a warp’s 32 threads that took part in an instruction."),
    WG_NAMES ("avg.*threads per warp*", "avg.*threads executed*", "*thread_inst_executed_per_inst*") },
  { NULL, NULL, NEUTRAL, N_ ("Instructions that were issued with this many active threads."),
    WG_NAMES ("w1*", "w2*", "w3*", "w4", "w5*", "w6", "w7", "w8", "w9*", "warpdivergencebreakdown*") },
};

static const WgGlossaryTerm shared_memory_terms[] = {
  { "bank_conflict_ways", N_ ("Bank conflict ways"), LOWER,
    N_ ("Passes for each warp access to shared memory. 1 means no conflict."),
    WG_NAMES ("shared_*_transactions_per_request", "l1 conflicts shared n-way") },
  { "extra_shared_passes", N_ ("Extra shared passes"), LOWER, TEXT_BANK_CONFLICTS,
    WG_NAMES ("*bank_conflict*", "ldsbankconflict", "shared_*_replay", "*wavefronts shared excessive*") },
  { "warp_serialize", N_ ("Serialized warps"), LOWER,
    N_ ("Warps that were replayed because of conflicts in shared or constant memory."),
    .caveat = CAVEAT_SAMPLED },
  { "gpgpu_n_shmem_bkconflict", N_ ("Bank conflicts"), LOWER, TEXT_BANK_CONFLICTS,
    .caveat = N_ ("Simulators from before 2023 always write 0. The line statistics are right.") },
  { "smem_bk_conflicts", N_ ("Shared memory passes"), LOWER,
    N_ ("The passes that warp accesses to shared memory needed."),
    WG_NAMES ("shared_load_transactions", "l1 wavefronts shared", "l1_shared_*_transactions",
              "shared_store_transactions"),
    N_ ("An access without conflict counts 1, so this is not a number of conflicts.") },
  { "smem_warp", N_ ("Shared memory accesses"), NEUTRAL,
    N_ ("Accesses to shared memory, counted once for each warp."), WG_NAMES ("shared_load", "shared_store") },
  { "shared_efficiency", N_ ("Shared memory efficiency"), HIGHER, TEXT_ACCESS_EFFICIENCY },
};

static const WgGlossaryTerm cache_terms[] = {
  { "L1D_total_cache_miss_rate", N_ ("L1 miss rate"), LOWER, TEXT_MISS_RATE, WG_NAMES ("*miss_rate*"),
    .is_fraction = TRUE },
  { "L2_total_cache_miss_rate", N_ ("L2 miss rate"), LOWER, TEXT_MISS_RATE, .is_fraction = TRUE },
  { "tex_cache_hit_rate", N_ ("Texture cache hit rate"), HIGHER,
    N_ ("The share of accesses that found their data in this cache."),
    WG_NAMES ("*hit_rate*", "*hit rate*", "l2cachehit") },
  { "L1D_total_cache_accesses", N_ ("L1 accesses"), NEUTRAL, TEXT_CACHE_ACCESSES,
    WG_NAMES ("*_cache_accesses", "*_sector_queries", "l1 tag requests global", "l2_*_transactions",
              "*breakdown[*][total_access]") },
  { "L1D_total_cache_misses", N_ ("L1 misses"), LOWER, TEXT_CACHE_MISSES,
    WG_NAMES ("*_cache_misses", "*_miss", "*_misses", "*breakdown[*miss]", "tcc_miss*") },
  { "L2_total_cache_accesses", N_ ("L2 accesses"), NEUTRAL, TEXT_CACHE_ACCESSES },
  { "L2_total_cache_misses", N_ ("L2 misses"), LOWER, TEXT_CACHE_MISSES },
  { "tex_cache_transactions", N_ ("Texture cache transactions"), NEUTRAL, TEXT_CACHE_ACCESSES },
  { "l2_read_transactions", N_ ("L2 read transactions"), NEUTRAL, TEXT_CACHE_ACCESSES },
  { "l2_write_transactions", N_ ("L2 write transactions"), NEUTRAL, TEXT_CACHE_ACCESSES },
  { NULL, NULL, HIGHER, N_ ("Accesses that found their data in this cache, or already on its way."),
    WG_NAMES ("*_hit", "*breakdown[*hit*]", "*_pending_hits", "*_mshr_merge", "tcc_hit*") },
  { "L1D_total_cache_reservation_fails", N_ ("L1 reservation failures"), LOWER,
    N_ ("Accesses that had to try again, because the cache had no room for another miss."),
    WG_NAMES ("*reservation_fail*") },
  { "L2_BW", N_ ("L2 bandwidth"), HIGHER, TEXT_BANDWIDTH,
    WG_NAMES ("l2_bw_total", "l2_*_throughput", "shared_*_throughput", "local_*_throughput",
              "sysmem_*_throughput") },
  { "tex_cache_throughput", N_ ("Texture cache throughput"), HIGHER, TEXT_BANDWIDTH },
  { "tex_utilization", N_ ("Texture cache utilization"), NEUTRAL, TEXT_UTILIZATION_LEVEL,
    WG_NAMES ("l2_utilization", "shared_utilization", "l1_shared_utilization") },
  { NULL, NULL, NEUTRAL, N_ ("How close this part of the memory system came to its peak rate."),
    WG_NAMES ("*cache throughput*", "sol tex", "sol l*", "mem pipes busy", "l1tex__throughput*",
              "lts__throughput*") },
};

static const WgGlossaryTerm memory_terms[] = {
  { "transactions_per_access", N_ ("Transactions per access"), LOWER, TEXT_TRANSACTIONS_PER_ACCESS,
    WG_NAMES ("*sectors_per_request*"), CAVEAT_MIN_TRANSACTIONS },
  { "gld_transactions_per_request", N_ ("Transactions per load"), LOWER, TEXT_TRANSACTIONS_PER_ACCESS,
    .caveat = CAVEAT_MIN_TRANSACTIONS },
  { "gst_transactions_per_request", N_ ("Transactions per store"), LOWER, TEXT_TRANSACTIONS_PER_ACCESS,
    .caveat = CAVEAT_MIN_TRANSACTIONS },
  { "gld_efficiency", N_ ("Load efficiency"), HIGHER, TEXT_ACCESS_EFFICIENCY },
  { "gst_efficiency", N_ ("Store efficiency"), HIGHER, TEXT_ACCESS_EFFICIENCY },
  { "copy_bandwidth", N_ ("Copy bandwidth"), HIGHER, TEXT_BANDWIDTH, WG_NAMES ("throughput") },
  { "dram_bandwidth", N_ ("DRAM bandwidth"), HIGHER, TEXT_BANDWIDTH,
    WG_NAMES ("dram__bytes*per_second", "gld_*throughput", "gst_*throughput", "memory throughput (b/s)") },
  { "dram_read_throughput", N_ ("DRAM read throughput"), HIGHER, TEXT_BANDWIDTH },
  { "dram_write_throughput", N_ ("DRAM write throughput"), HIGHER, TEXT_BANDWIDTH },
  { NULL, NULL, NEUTRAL,
    N_ ("How hard the memory system worked, in bytes per second or as a share of its peak."),
    WG_NAMES ("memory throughput*", "dram throughput*", "memory [%]*", "mem busy*", "sol dram", "sol fb",
              "max bandwidth*", "*dram__throughput*", "memunitbusy", "dramutil", "drameff") },
  { "dram_utilization", N_ ("DRAM utilization"), NEUTRAL, TEXT_UTILIZATION_LEVEL,
    WG_NAMES ("sysmem_*utilization") },
  { "memTransferSize", N_ ("Bytes copied"), NEUTRAL, N_ ("The size of the copy."),
    WG_NAMES ("bytes", "size", "copied_bytes") },
  { "dram_traffic", N_ ("DRAM traffic"), LOWER, TEXT_DRAM_BYTES,
    .caveat = N_ ("Write-backs are charged to no line, and data that a copy left in L2 causes no traffic.") },
  { NULL, NULL, LOWER, TEXT_DRAM_BYTES,
    WG_NAMES ("dram_bytes", "dram__bytes*", "dram_*_bytes", "fetch_size", "write_size", "fetchsize",
              "writesize") },
  { "dram_bytes_per_access", N_ ("DRAM bytes per access"), LOWER,
    N_ ("Bytes that reached DRAM for each warp access to global memory.") },
  { "total dram reads", N_ ("DRAM reads"), LOWER, TEXT_DRAM_ACCESSES,
    WG_NAMES ("dram__sectors*", "dramnreq", "dram*_acc_*") },
  { "total dram writes", N_ ("DRAM writes"), LOWER, TEXT_DRAM_ACCESSES },
  { "dram_read_transactions", N_ ("DRAM read transactions"), LOWER, TEXT_DRAM_ACCESSES },
  { "dram_write_transactions", N_ ("DRAM write transactions"), LOWER, TEXT_DRAM_ACCESSES },
  { "gmem_access_generated", N_ ("Global transactions"), LOWER, TEXT_GLOBAL_TRANSACTIONS,
    WG_NAMES ("gld_transactions", "gst_transactions", "l1tex__t_sectors*global*",
              "l2 theoretical sectors global") },
  { "gpgpu_n_mem_read_global", N_ ("Global read requests"), LOWER, TEXT_MEMORY_REQUESTS,
    WG_NAMES ("gpgpu_n_mem_*") },
  { "gpgpu_n_mem_write_global", N_ ("Global write requests"), LOWER, TEXT_MEMORY_REQUESTS },
  { "gmem_warp", N_ ("Global accesses"), NEUTRAL, TEXT_GLOBAL_ACCESSES,
    WG_NAMES ("l1tex__t_requests*global*") },
  { "gld_request", N_ ("Global loads"), NEUTRAL, TEXT_GLOBAL_ACCESSES, .caveat = CAVEAT_SAMPLED },
  { "gst_request", N_ ("Global stores"), NEUTRAL, TEXT_GLOBAL_ACCESSES, .caveat = CAVEAT_SAMPLED },
  { NULL, NULL, LOWER, TEXT_GLOBAL_TRANSACTIONS,
    WG_NAMES ("gld_*b", "gst_*b", "gld_coherent", "gst_coherent"), CAVEAT_SAMPLED },
  { NULL, NULL, LOWER, N_ ("Accesses to global memory that could not be coalesced."),
    WG_NAMES ("gld_incoherent", "gst_incoherent"), CAVEAT_SAMPLED },
  { NULL, NULL, LOWER, N_ ("Sectors that were moved beyond what a coalesced access would need."),
    WG_NAMES ("*sectors global excessive*") },
  { NULL, NULL, NEUTRAL, N_ ("What the same accesses would cost at best."),
    WG_NAMES ("*global ideal", "*shared ideal") },
  { "uncoalesced_load_share", N_ ("Uncoalesced load share"), LOWER, TEXT_UNCOALESCED },
  { "uncoalesced_store_share", N_ ("Uncoalesced store share"), LOWER, TEXT_UNCOALESCED },
  { "threads_per_access", N_ ("Threads per access"), HIGHER,
    N_ ("The mean number of threads in a warp access to memory."),
    .caveat = N_ ("This holds only for single memory instructions without a predicate.") },
  { "local_load", N_ ("Local loads"), LOWER, TEXT_LOCAL_ACCESSES,
    WG_NAMES ("local_*_transactions", "local memory spilling*"), CAVEAT_SAMPLED },
  { "local_store", N_ ("Local stores"), LOWER, TEXT_LOCAL_ACCESSES, .caveat = CAVEAT_SAMPLED },
  { "averagemflatency", N_ ("Mean memory latency"), LOWER,
    N_ ("Cycles that a request takes to memory and back."), WG_NAMES ("averagemflatency (whole run)") },
  { "maxmflatency (whole run)", N_ ("Longest memory latency"), LOWER,
    N_ ("Cycles that the slowest request of the run took to memory and back.") },
  { NULL, NULL, NEUTRAL, N_ ("Commands of this kind that a DRAM channel issued."),
    WG_NAMES ("dramncmd", "dramnop", "dramnact", "dramnpre") },
  { NULL, NULL, LOWER, N_ ("The mean length of a DRAM channel’s queue."), WG_NAMES ("dramavemrqs") },
};

static const WgGlossaryTerm launch_terms[] = {
  { "gpu_occupancy", N_ ("Occupancy"), HIGHER, TEXT_ACHIEVED_OCCUPANCY,
    WG_NAMES ("achieved occupancy*", "gpu_tot_occupancy", "sm__warps_active*pct*", "occupancypercent"),
    CAVEAT_OCCUPANCY },
  { "achieved_occupancy", N_ ("Achieved occupancy"), HIGHER, TEXT_ACHIEVED_OCCUPANCY,
    .caveat = CAVEAT_OCCUPANCY, .is_fraction = TRUE },
  { "occupancy", N_ ("Possible occupancy"), HIGHER,
    N_ ("The share of a multiprocessor’s warp slots that block size, registers and shared memory allow to fill."),
    WG_NAMES ("theoretical occupancy*"), CAVEAT_OCCUPANCY, .is_fraction = TRUE },
  { "sm_efficiency", N_ ("Multiprocessor activity"), HIGHER,
    N_ ("The share of time in which the processors had work."), WG_NAMES ("gpubusy") },
  { NULL, NULL, HIGHER, N_ ("The mean number of warps that were resident at once."),
    WG_NAMES ("*active warps per*") },
  { NULL, NULL, HIGHER, N_ ("How many blocks fit on a multiprocessor, as far as this resource goes."),
    WG_NAMES ("block limit*", "launch__occupancy_limit*") },
  { NULL, NULL, NEUTRAL, N_ ("How many times the grid fills the GPU. Below 1, part of the GPU stays idle."),
    WG_NAMES ("waves per sm*", "launch__waves*") },
  { "gpu_tot_issued_cta", N_ ("Blocks"), NEUTRAL, TEXT_BLOCK_COUNT, WG_NAMES ("shdrctacount") },
  { "cta_launched", N_ ("Blocks launched"), NEUTRAL, TEXT_BLOCK_COUNT, WG_NAMES ("sm_cta_launched"),
    CAVEAT_SAMPLED },
  { NULL, NULL, NEUTRAL, N_ ("Warps that were launched. AMD calls them wavefronts."),
    WG_NAMES ("sq_waves", "wavefronts", "warps_launched") },
  { "grid_size", N_ ("Grid size"), NEUTRAL, N_ ("The size of the launch’s grid."),
    WG_NAMES ("grid*", "launch__grid*", "threads", "workgroups", "ndrange*", "grd*") },
  { "block_size", N_ ("Block size"), NEUTRAL, N_ ("The size of a block, in threads."),
    WG_NAMES ("block size*", "blocksize*", "block_size*", "block_x", "block_y", "block_z", "block x",
              "block y", "block z", "blkx", "blky", "blkz", "threadblocksize*", "launch__block*",
              "workgroup*", "wgr") },
  { "regs", N_ ("Registers per thread"), LOWER,
    N_ ("Registers for each thread. Many of them leave room for fewer warps."),
    WG_NAMES ("reg*per*", "regs", "registers", "reg/trd", "launch__registers*", "*gpr", "*gpr_count") },
  { "smem", N_ ("Shared memory per block"), NEUTRAL,
    N_ ("Shared memory for each block. Much of it leaves room for fewer blocks."),
    WG_NAMES ("*smem*perblock", "*smem", "*shared memory per block*", "launch__shared_mem_per_block*",
              "lds_block_size", "lds") },
  { "lmem", N_ ("Local memory per thread"), LOWER,
    N_ ("Bytes for spilled registers and the arrays of a thread."), WG_NAMES ("scratch_size", "stack size") },
  { NULL, NULL, NEUTRAL, N_ ("A setting of the simulated GPU."),
    WG_NAMES ("gpgpu_coalesce_arch", "gpgpu_shmem_warp_parts", "gpgpu_perf_sim_memcpy",
              "gpgpu_shader_core_pipeline", "sm_count") },
  { WG_METRIC_RECORDS, N_ ("Records"), NEUTRAL, N_ ("How many rows of the files are counted here.") },
};

/* The first matching pattern is used. */
const WgGlossaryGroup wg_glossary_groups[] = {
  { N_ ("Time"), timing_terms, G_N_ELEMENTS (timing_terms),
    WG_NAMES ("*time*", "*cycle*", "*duration*", "*latency*", "*frequency*") },
  { N_ ("Fault outcomes"), fault_terms, G_N_ELEMENTS (fault_terms),
    WG_NAMES ("weight*", "*_rate_low", "*_rate_high") },
  { N_ ("Stalls"), stall_terms, G_N_ELEMENTS (stall_terms),
    WG_NAMES ("*stall*", "*eligible*", "*scheduler*") },
  { N_ ("Instructions"), instruction_terms, G_N_ELEMENTS (instruction_terms),
    WG_NAMES ("*inst*", "*insn*", "*flop*", "*pipe*", "*alu*") },
  { N_ ("Branches"), branch_terms, G_N_ELEMENTS (branch_terms), WG_NAMES ("*branch*", "*diverg*") },
  { N_ ("Shared memory"), shared_memory_terms, G_N_ELEMENTS (shared_memory_terms),
    WG_NAMES ("shared_*", "*_shared*", "*wavefronts shared*", "*shmem*", "lds*", "*bank*") },
  { N_ ("Caches"), cache_terms, G_N_ELEMENTS (cache_terms),
    WG_NAMES ("*cache*", "l1*", "l2*", "lts*", "tex*", "tcc_*", "tcp_*") },
  { N_ ("Memory"), memory_terms, G_N_ELEMENTS (memory_terms),
    WG_NAMES ("*mem*", "dram*", "gld*", "gst*", "*sector*", "*byte*", "*local*", "*global*") },
  { N_ ("Occupancy and launch"), launch_terms, G_N_ELEMENTS (launch_terms),
    WG_NAMES ("launch__*", "*occupancy*", "*warp*", "*block*", "*grid*", "*wave*", "*thread*") },
  { NULL },
};
