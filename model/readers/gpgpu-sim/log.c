/* Reads the standard output of the simulator: its options, and one statistics block after each launch. */
#include <glib/gi18n.h>

#include "model/gpu/kernel-name.h"
#include "model/readers/gpgpu-sim/counters.h"
#include "model/readers/gpgpu-sim/launches.h"
#include "model/readers/gpgpu-sim/readers.h"

enum
{
  OPTION_CLOCK,
  OPTION_CLUSTERS,
  OPTION_CORES_PER_CLUSTER,
  OPTION_DRAM_BURST_LENGTH,
  OPTION_DRAM_BUS_WIDTH,
  OPTION_DRAM_CHIPS,
  OPTION_DRAM_CLOCK,
  OPTION_DRAM_CHANNELS,
  OPTION_DRAM_DATA_RATE,
  OPTION_FP32_UNITS,
  OPTION_FMA_INTERVAL,
  OPTION_THREADS_PER_CORE,
  FIRST_VERBATIM_OPTION = OPTION_THREADS_PER_CORE
};

#define WARP_SIZE 32
#define BLOCK_LIMIT_PREFIX "GPGPU-Sim uArch: CTA/core = "

static const struct
{
  const char *name;
  guint element; /* the index within a list value such as "1365:1365:3500" */
} option_definitions[] = {
  { "gpgpu_clock_domains" },          { "gpgpu_n_clusters" },
  { "gpgpu_n_cores_per_cluster" },    { "gpgpu_dram_burst_length" },
  { "gpgpu_dram_buswidth" },          { "gpgpu_n_mem_per_ctrlr" },
  { "gpgpu_clock_domains", 3 },       { "gpgpu_n_mem" },
  { "dram_data_command_freq_ratio" }, { "gpgpu_num_sp_units" },
  { "ptx_opcode_initiation_fp", 3 },  { "gpgpu_shader_core_pipeline" },
  { "gpgpu_coalesce_arch" },          { "gpgpu_shmem_warp_parts" },
  { "gpgpu_perf_sim_memcpy" },
};

/* The resources that can limit the blocks of a core, as the log names them, and their metrics. */
static const char *const block_limits[][2] = { { "threads", "block_limit_threads" },
                                               { "regs", "block_limit_regs" },
                                               { "shmem", "block_limit_shmem" },
                                               { "cta_limit", "block_limit_cta" } };

typedef struct
{
  double values[G_N_ELEMENTS (option_definitions)];
} SimulatorOptions;

typedef struct
{
  WgCounter *counter;
  double logged_value;
} CounterEntry;

/* A block is recorded only when it ends, because its cycle counts determine whether it begins a new run. */
typedef struct
{
  guint first_line;   /* 0 if no block is open */
  char *kernel_names; /* NULL in the oldest logs, which have no kernel names */
  WgValue stream;
  WgLaunch launch; /* has a symbol only if the block covers one launch that the log described earlier */
  SimulatorOptions options;
  double cycles, total_cycles;
  double dram_commands; /* cumulative, summed over the channels read so far */
  guint n_dram_channels;
} StatisticsBlock;

typedef struct
{
  WgReadContext *context;
  WgBuilder *builder;
  WgCounters *counters;
  WgLaunches *launches;
  SimulatorOptions options;
  StatisticsBlock block;
  GArray *entries; /* CounterEntry, of the open block */
  double total_cycles;
  guint n_dram_channels;  /* in the current run */
  double blocks_per_core; /* of the last launch that started */
  guint block_limit_mask; /* the indexes of block_limits that determine @blocks_per_core */
  guint n_concurrent_blocks, first_concurrent_line;
} LogParser;

static gboolean
is_banner (WgSpan line)
{
  return wg_span_starts_with (line, "***") && wg_span_find (line, "GPGPU-Sim Simulator Version") != NULL;
}

static gboolean
is_signature_line (WgSpan line)
{
  return wg_span_starts_with (line, "gpu_sim_cycle =") || is_banner (wg_span_trim (line));
}

static void
end_run (LogParser *parser)
{
  WgTable *table = wg_builder_finish (g_steal_pointer (&parser->builder));
  const char *decreased_name = wg_counters_end_run (parser->counters, table);

  parser->n_dram_channels = 0;
  if (decreased_name != NULL)
    wg_notes_add (
        parser->context->file->notes, 0,
        _ ("Cumulative counters such as %s decrease in this log, so their values for the later launches are unknown"),
        decreased_name);
  wg_read_context_begin_run (parser->context, WG_EMPTY_SPAN);
  wg_read_context_add_table (parser->context, table);
}

static void
set_metric (WgBuilder *builder, const char *name, const char *unit, WgAggregation aggregation, double value)
{
  if (isfinite (value))
    wg_builder_set_number (
        builder,
        wg_builder_add_metric (builder, (WgMetric){ name, .unit = unit, .aggregation = aggregation }), value);
}

/* The statistics of concurrent kernels cannot be separated, so their record gets all names, joined with
 * "+". */
static void
record_kernels (LogParser *parser)
{
  g_autoptr (GString) joined_names = g_string_new (NULL);
  g_autoptr (GHashTable) unique_symbols = g_hash_table_new (NULL, NULL);
  WgSpan remaining = wg_span_from_text (parser->block.kernel_names), symbol = WG_EMPTY_SPAN;
  guint n_launches = 0;

  for (WgSpan word = wg_span_take_word (&remaining); word.length > 0;
       word = wg_span_take_word (&remaining), n_launches++)
    if (g_hash_table_add (unique_symbols, (gpointer) wg_intern_span (word)))
      symbol = word;
  if (g_hash_table_size (unique_symbols) > 1)
    {
      remaining = wg_span_from_text (parser->block.kernel_names);
      for (WgSpan word = wg_span_take_word (&remaining); word.length > 0;
           word = wg_span_take_word (&remaining))
        if (g_hash_table_remove (unique_symbols, wg_intern_span (word)))
          {
            WgKernelName name;

            wg_kernel_name_parse (wg_intern_span (word), &name);
            wg_value_append (g_string_append (joined_names, joined_names->len > 0 ? "+" : ""),
                             name.template_name);
          }
      symbol = (WgSpan){ joined_names->str, joined_names->len };
    }
  else if (parser->block.launch.symbol != WG_VALUE_MISSING)
    symbol = wg_span_from_text (wg_value_to_text (parser->block.launch.symbol));

  if (n_launches > 1 && parser->n_concurrent_blocks++ == 0)
    parser->first_concurrent_line = parser->block.first_line;
  wg_builder_set_text (parser->builder, wg_builder_add_dimension (parser->builder, WG_DIMENSION_SYMBOL),
                       symbol);
  /* A block without a kernel name covers the last cycles of earlier launches, and counts 0 launches. */
  set_metric (parser->builder, "launches", "", WG_AGGREGATION_SUM, n_launches);
}

static void
record_timing_and_configuration (WgBuilder *builder, const StatisticsBlock *block)
{
  const double *options = block->options.values;
  double clock_hz = options[OPTION_CLOCK] * 1e6;

  set_metric (builder, "duration", "s", WG_AGGREGATION_SUM, block->cycles / clock_hz);
  set_metric (builder, "start", "s", WG_AGGREGATION_MIN, (block->total_cycles - block->cycles) / clock_hz);
  if (block->launch.symbol != WG_VALUE_MISSING)
    {
      set_metric (builder, "grid_size", "", WG_AGGREGATION_MEDIAN, block->launch.grid_size);
      set_metric (builder, "block_size", "", WG_AGGREGATION_MEDIAN, block->launch.block_size);
      set_metric (builder, "regs", "", WG_AGGREGATION_MEDIAN, block->launch.registers);
      set_metric (builder, "smem", "B", WG_AGGREGATION_MEDIAN, block->launch.shared_bytes);
      set_metric (builder, "lmem", "B", WG_AGGREGATION_MEDIAN, block->launch.local_bytes);
    }
  set_metric (builder, "core_clock", "Hz", WG_AGGREGATION_MEDIAN, clock_hz);
  set_metric (builder, "sm_count", "", WG_AGGREGATION_MEDIAN,
              options[OPTION_CLUSTERS] * options[OPTION_CORES_PER_CLUSTER]);
  set_metric (builder, WG_DRAM_ACCESS_SIZE, "B", WG_AGGREGATION_MEDIAN,
              options[OPTION_DRAM_BURST_LENGTH] * options[OPTION_DRAM_BUS_WIDTH]
                  * options[OPTION_DRAM_CHIPS]);
  set_metric (builder, "dram_peak_bandwidth", "B/s", WG_AGGREGATION_TIME_WEIGHTED_MEAN,
              options[OPTION_DRAM_CHANNELS] * options[OPTION_DRAM_CHIPS] * options[OPTION_DRAM_BUS_WIDTH]
                  * options[OPTION_DRAM_DATA_RATE] * options[OPTION_DRAM_CLOCK] * 1e6);
  set_metric (builder, "fp32_peak_flop_rate", "FLOP/s", WG_AGGREGATION_TIME_WEIGHTED_MEAN,
              2 * options[OPTION_CLUSTERS] * options[OPTION_CORES_PER_CLUSTER] * options[OPTION_FP32_UNITS]
                  * WARP_SIZE / options[OPTION_FMA_INTERVAL] * clock_hz);
  for (gsize i = FIRST_VERBATIM_OPTION; i < G_N_ELEMENTS (option_definitions); i++)
    set_metric (builder, option_definitions[i].name, "", WG_AGGREGATION_MEDIAN, options[i]);
}

/* Only a statistics block of one launch has a block size. */
static void
record_occupancy (LogParser *parser)
{
  const StatisticsBlock *block = &parser->block;

  if (block->launch.symbol == WG_VALUE_MISSING || parser->block_limit_mask == 0)
    return;
  set_metric (parser->builder, "theoretical_occupancy", "%", WG_AGGREGATION_TIME_WEIGHTED_MEAN,
              100 * parser->blocks_per_core * ceil (block->launch.block_size / WARP_SIZE) * WARP_SIZE
                  / block->options.values[OPTION_THREADS_PER_CORE]);
  for (guint i = 0; i < G_N_ELEMENTS (block_limits); i++)
    if ((parser->block_limit_mask >> i & 1) != 0)
      set_metric (parser->builder, block_limits[i][1], "block", WG_AGGREGATION_MEDIAN,
                  parser->blocks_per_core);
}

static void
record_block (LogParser *parser)
{
  const StatisticsBlock *block = &parser->block;

  if (parser->total_cycles > 0
      && (block->total_cycles < parser->total_cycles || block->total_cycles == block->cycles))
    end_run (parser);
  if (parser->builder == NULL)
    parser->builder = wg_builder_new (&wg_kernels_schema, (WgDialect){ 0 });
  parser->total_cycles = block->total_cycles;

  wg_builder_append_record (parser->builder);
  if (block->kernel_names != NULL)
    record_kernels (parser);
  /* Prefer the stream of the launch: in PTX mode, the simulator prints an uninitialized kernel_stream_id. */
  wg_builder_set_text (parser->builder, wg_builder_add_dimension (parser->builder, WG_DIMENSION_STREAM),
                       wg_span_from_text (wg_value_to_text (
                           block->launch.stream != WG_VALUE_MISSING ? block->launch.stream : block->stream)));
  for (guint i = 0; i < parser->entries->len; i++)
    wg_counter_record_value (g_array_index (parser->entries, CounterEntry, i).counter, parser->builder,
                             g_array_index (parser->entries, CounterEntry, i).logged_value);
  /* A truncated block lists only some of the channels. */
  parser->n_dram_channels = MAX (parser->n_dram_channels, block->n_dram_channels);
  if (block->n_dram_channels > 0 && block->n_dram_channels == parser->n_dram_channels)
    wg_counter_record_value (
        wg_counters_find (parser->counters, wg_span_from_text (WG_DRAM_COMMANDS), WG_VALUE_MISSING),
        parser->builder, block->dram_commands);
  record_timing_and_configuration (parser->builder, block);
  record_occupancy (parser);
  wg_read_context_check_size (parser->context, parser->builder);
}

static void
close_block (LogParser *parser)
{
  if (parser->block.first_line > 0 && isnan (parser->block.cycles))
    wg_read_context_skip_line (parser->context, parser->block.first_line,
                               _ ("the launch’s statistics are truncated before gpu_sim_cycle"));
  else if (parser->block.first_line > 0)
    record_block (parser);
  g_free (parser->block.kernel_names);
  g_array_set_size (parser->entries, 0);
  parser->block = (StatisticsBlock){ 0 };
}

static void
open_block (LogParser *parser, char *kernel_names)
{
  close_block (parser);
  parser->block = (StatisticsBlock){ parser->context->line_reader->line_number, kernel_names,
                                     .options = parser->options, .cycles = NAN, .total_cycles = NAN };
}

static double
parse_number (WgSpan text)
{
  WgUnit unit = WG_NO_UNIT;
  double value;

  return wg_quantity_parse (text, &(WgDialect){ 0 }, &unit, &value) ? value : NAN;
}

static void
add_entry (LogParser *parser, WgSpan key, WgSpan text)
{
  WgCounter *counter = wg_counters_find (parser->counters, key, parser->block.stream);
  double logged_value = counter != NULL ? parse_number (wg_span_take_word (&text)) : NAN;

  if (wg_span_equals_ignore_case (wg_span_trim (text), "GB/Sec"))
    logged_value *= 1e9;
  if (isfinite (logged_value))
    g_array_append_vals (parser->entries, &(CounterEntry){ counter, logged_value }, 1);
}

static void
read_statistic (LogParser *parser, WgSpan key, WgSpan value)
{
  StatisticsBlock *block = &parser->block;
  gboolean is_cycles = wg_span_equals_text (key, "gpu_sim_cycle");
  const WgLaunch *launch;
  guint64 uid;

  if (wg_span_equals_text (key, "kernel_name"))
    open_block (parser, wg_span_copy (value));
  else if (is_cycles && (block->first_line == 0 || !isnan (block->cycles)))
    open_block (parser, NULL);
  if (block->first_line == 0)
    return;

  if (is_cycles)
    block->cycles = parse_number (value);
  else if (wg_span_equals_text (key, "gpu_tot_sim_cycle"))
    block->total_cycles = parse_number (value);
  else if (wg_span_equals_text (key, "kernel_stream_id"))
    block->stream = wg_value_from_span (value);
  else if (wg_span_equals_text (key, "kernel_launch_uid") && block->kernel_names != NULL
           && wg_unsigned_parse (value, 10, &uid)
           && (launch = wg_launches_find (parser->launches, uid, wg_span_from_text (block->kernel_names)))
                  != NULL)
    block->launch = *launch;
  add_entry (parser, key, value);
}

/* Parses the line that follows "Warp Occupancy Distribution:". */
static void
read_issue_bins (LogParser *parser, WgSpan line)
{
  for (WgSpan count = wg_span_take_word (&line), bin; wg_span_cut (&count, ":", &bin);
       count = wg_span_take_word (&line))
    add_entry (parser, bin, count);
}

/* Parses a line such as "n_cmd=844 n_nop=839 n_rd=4 n_write=0". */
static void
read_dram_channel (StatisticsBlock *block, WgSpan line)
{
  for (WgSpan count = wg_span_take_word (&line), key; wg_span_cut (&count, "=", &key);
       count = wg_span_take_word (&line))
    if (wg_header_matches (key, WG_NAMES ("n_rd", "n_rd_L2_A", "n_write", "n_wr_bk")))
      block->dram_commands += wg_compute_counter_increase (0, parse_number (count));
  block->n_dram_channels++;
}

/* Parses text such as "16, limited by: threads cta_limit". */
static void
read_block_limit (LogParser *parser, WgSpan text)
{
  WgSpan count = text;

  close_block (parser);
  wg_span_cut (&text, ",", &count);
  parser->blocks_per_core = parse_number (count);
  parser->block_limit_mask = 0;
  for (guint i = 0; i < G_N_ELEMENTS (block_limits); i++)
    parser->block_limit_mask |= (guint) (wg_span_find (text, block_limits[i][0]) != NULL) << i;
}

static WgSpan
get_list_element (WgSpan list, guint index)
{
  const char *separator = wg_span_find (list, ":") != NULL ? ":" : ",";
  WgSpan element;

  for (guint i = 0; i < index; i++)
    if (!wg_span_cut (&list, separator, NULL))
      return WG_EMPTY_SPAN;
  element = list;
  wg_span_cut (&list, separator, &element);
  return element;
}

static void
read_option (LogParser *parser, WgSpan line)
{
  WgSpan name = wg_span_skip (wg_span_take_word (&line), 1);
  WgSpan value = wg_span_take_word (&line);

  for (gsize i = 0; i < G_N_ELEMENTS (option_definitions); i++)
    if (wg_span_equals_text (name, option_definitions[i].name))
      parser->options.values[i] = parse_number (get_list_element (value, option_definitions[i].element));
}

static void
reset_simulator_state (LogParser *parser)
{
  close_block (parser);
  g_clear_pointer (&parser->launches, wg_launches_free);
  parser->launches = wg_launches_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (option_definitions); i++)
    parser->options.values[i] = NAN;
}

static void
read_line (LogParser *parser, WgSpan line)
{
  WgSpan key;

  wg_launches_read_line (parser->launches, line);
  if (wg_span_starts_with (line, "-gpgpu_") || wg_span_starts_with (line, "-dram_")
      || wg_span_starts_with (line, "-ptx_"))
    read_option (parser, line);
  else if (wg_span_starts_with (line, BLOCK_LIMIT_PREFIX))
    read_block_limit (parser, wg_span_skip (line, strlen (BLOCK_LIMIT_PREFIX)));
  else if (wg_span_starts_with (line, "Stall:") && parser->block.first_line > 0)
    read_issue_bins (parser, line);
  else if (wg_span_starts_with (line, "n_cmd=") && parser->block.first_line > 0)
    read_dram_channel (&parser->block, line);
  else if (is_banner (line))
    reset_simulator_state (parser);
  else if (wg_span_starts_with (line, "GPGPU-Sim: ** break due to reaching the maximum"))
    wg_notes_add (
        parser->context->file->notes, parser->context->line_reader->line_number,
        _ ("The simulator reached its limit of cycles or instructions, so the launch before this line is incomplete"));
  else if (wg_span_cut (&line, "=", &key))
    read_statistic (parser, wg_span_trim (key), wg_span_trim (line));
}

static void
add_missing_data_notes (const LogParser *parser)
{
  WgFile *file = parser->context->file;

  if (parser->n_concurrent_blocks > 0)
    wg_notes_add (
        file->notes, parser->first_concurrent_line,
        ngettext (
            "%u block of statistics covers several launches that ran together; its numbers cannot be split",
            "%u blocks of statistics cover several launches that ran together; their numbers cannot be split",
            parser->n_concurrent_blocks),
        parser->n_concurrent_blocks);
  if (file->tables->len == 0)
    wg_notes_add (file->notes, 0,
                  _ ("The log has no statistics: no kernel finished, or the simulation was functional only"));
}

static void
read_file (WgReadContext *context)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (CounterEntry));
  LogParser parser = { context, .counters = wg_counters_new (), .entries = entries };
  WgSpan line;

  reset_simulator_state (&parser);
  while (context->error == NULL && wg_line_reader_read_line (context->line_reader, &line))
    if (!context->line_reader->is_truncated)
      read_line (&parser, wg_span_trim (line));
    else if (parser.block.first_line > 0 && !wg_span_starts_with (line, "GPGPU-Sim"))
      wg_notes_add (context->file->notes, context->line_reader->line_number,
                    _ ("The log is truncated in this line, which is ignored"));
  close_block (&parser);
  if (parser.builder != NULL)
    end_run (&parser);
  add_missing_data_notes (&parser);
  wg_launches_free (parser.launches);
  wg_counters_free (parser.counters);
}

static WgConfidence
detect_format (const WgProbe *probe)
{
  return wg_confidence_from_signature (is_signature_line (probe->line));
}

const WgReader wg_simulator_log_reader = { "gpgpu-sim-log", WG_CONTAINER_TEXT, detect_format, read_file };
