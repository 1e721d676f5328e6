#include "tests/support/report-writer.h"

#include "tests/support/support.h"

#define SYMBOL "_Z5scalePf"
#define MODULE_ID 9
#define INSTRUCTION_SIZE 16
#define FIRST_TIMESTAMP G_GUINT64_CONSTANT (1700000000000000000)
#define SOURCE_DIRECTORY "/home/private-user/work"

enum
{
  NAME_DURATION,
  NAME_DEVICE,
  NAME_MEMORY_PERCENT,
  NAME_MEMORY_RATE,
  NAME_EXECUTED,
  NAME_MEMORY_TYPE,
  NAME_STALL_WAIT,
  NAME_STALL_DRAIN,
  NAME_STALL_GROUP,
  NAME_MIX,
  NAME_CACHE_CONFIG,
  NAME_UUID,
  NAME_INTERVAL,
  NAME_CONTEXT_SWITCH,
  NAME_WORKLOAD_START,
  NAME_WORKLOAD_END,
  NAME_SAMPLED_BLOCKS,
  NAME_SAMPLED_DRAM,
  NAME_LATE /* in the string table of a later block */
};

static const char *const metric_names[] = {
  "gpu__time_duration.sum",
  "device__attribute_display_name",
  "gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed",
  "dram__bytes.sum.per_second",
  "inst_executed",
  "memory_type",
  "smsp__pcsamp_warps_issue_stalled_wait",
  "smsp__pcsamp_warps_issue_stalled_drain",
  "group:smsp__pcsamp_warp_stall_reasons",
  "sass__inst_executed_per_opcode",
  "launch__func_cache_config",
  "nvlink__uuidDev0",
  "profiler__pmsampler_interval_time",
  "profiler__pmsampler_ctxsw_0",
  "profiler__timestamp_workload_start_1",
  "profiler__timestamp_workload_end_1",
  "pmsampling:sm__ctas_launched.sum",
  "pmsampling:dramc__throughput.avg.pct_of_peak_sustained_elapsed",
  "nvlrx__bytes.sum",
};

static WgSpan
store_bytes (const void *bytes, gsize length)
{
  static GStringChunk *pool;

  if (pool == NULL)
    pool = g_string_chunk_new (4096);
  return (WgSpan){ g_string_chunk_insert_len (pool, bytes, length), length };
}

WgSpan
join_spans (const WgSpan *spans, gsize n_spans)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; i < n_spans; i++)
    g_string_append_len (text, spans[i].text, spans[i].length);
  return store_bytes (text->str, text->len);
}

static WgSpan
encode_fixed (guint64 value, gsize size)
{
  return store_bytes (&(guint64){ GUINT64_TO_LE (value) }, size);
}

static WgSpan
encode_varint (guint64 value)
{
  return value < 128 ? encode_fixed (value, 1)
                     : JOIN (encode_fixed (value | 128, 1), encode_varint (value >> 7));
}

WgSpan
encode_integer (guint number, guint64 value)
{
  return JOIN (encode_varint (number << 3), encode_varint (value));
}

WgSpan
encode_double (guint number, double value)
{
  guint64 bits;

  memcpy (&bits, &value, sizeof bits);
  return JOIN (encode_varint (number << 3 | 1), encode_fixed (bits, 8));
}

WgSpan
encode_bytes (guint number, WgSpan bytes)
{
  return JOIN (encode_varint (number << 3 | 2), encode_varint (bytes.length), bytes);
}

WgSpan
encode_text (guint number, const char *text)
{
  return encode_bytes (number, wg_span_from_text (text));
}

WgSpan
encode_entry (WgSpan message)
{
  return JOIN (encode_fixed (message.length, 4), message);
}

WgSpan
encode_block (WgSpan header, WgSpan payload)
{
  return JOIN (encode_entry (JOIN (header, encode_integer (5, payload.length),
                                   MESSAGE (6, encode_integer (1, 4242), encode_text (2, "private-host")))),
               payload);
}

WgSpan
encode_file_header (guint version)
{
  return JOIN (BYTES ("NVR\0"), encode_entry (encode_integer (1, version)));
}

/* Returns a unit with one sequence, and sets @relocation to the entry that relocates its address. */
static WgSpan
encode_line_table (WgSpan files, WgSpan program, ReportFlags flags, WgSpan *relocation)
{
  WgSpan header =
      JOIN (encode_fixed (2, 2), encode_entry (JOIN (BYTES ("\1\1\xfb\x0e\x0a\0\1\1\1\1\0\0\0\1"), files)),
            BYTES ("\0\x09\2"));

  *relocation = JOIN (encode_fixed (4 + header.length, 8), encode_fixed (2, 4), encode_fixed (1, 4),
                      encode_fixed (0, (flags & REPORT_EXPLICIT_ADDENDS) != 0 ? 8 : 0));
  return encode_entry (
      JOIN (header, encode_fixed ((flags & REPORT_ABSOLUTE_ADDRESSES) != 0 ? REPORT_LOAD_ADDRESS : 0, 8),
            program, BYTES ("\2\x10\0\1\1")));
}

typedef struct
{
  const char *name;
  guint type;
  WgSpan data;
} Section;

/* Section 1 gets the names of the sections and, at offset 1, that of the kernel. */
static WgSpan
encode_elf (Section *sections, guint n_sections)
{
  WgSpan data = WG_EMPTY_SPAN, headers = WG_EMPTY_SPAN;
  g_autofree gsize *name_offsets = g_new (gsize, n_sections);

  sections[1].data = BYTES ("\0" SYMBOL "\0");
  for (guint i = 0; i < n_sections; i++)
    {
      name_offsets[i] = sections[1].data.length;
      sections[1].data = JOIN (sections[1].data, (WgSpan){ sections[i].name, strlen (sections[i].name) + 1 });
    }
  for (guint i = 0; i < n_sections; i++)
    {
      headers = JOIN (headers, encode_fixed (name_offsets[i], 4), encode_fixed (sections[i].type, 4),
                      store_bytes ((char[16]){ 0 }, 16), encode_fixed (64 + data.length, 8),
                      encode_fixed (sections[i].data.length, 8), encode_fixed (1, 4),
                      store_bytes ((char[20]){ 0 }, 20));
      data = JOIN (data, sections[i].data);
    }
  return JOIN (store_bytes ((char[40]){ "\177ELF\2\1\1" }, 40), encode_fixed (64 + data.length, 8),
               store_bytes ((char[12]){ 0 }, 12), encode_fixed (n_sections, 2), encode_fixed (1, 2), data,
               headers);
}

#define ADVANCE "\2\x10"
#define ADD_LINES(sleb128) "\3" sleb128
#define SET_FILE(number) "\4" number
#define INLINED_AT(row) "\0\3\x90" row "\0"
#define ROW "\1"

WgSpan
encode_cubin (ReportFlags flags)
{
  gboolean has_addends = (flags & REPORT_EXPLICIT_ADDENDS) != 0;
  WgSpan source_relocation, ptx_relocation;
  WgSpan source_table =
      encode_line_table (JOIN (BYTES (SOURCE_DIRECTORY "\0/usr/local/cuda/include\0\0scale.cu\0\1\0"),
                               encode_varint (strlen (REPORT_SOURCE)), BYTES ("atomic.hpp\0\2\0\0\0")),
                         JOIN (BYTES (ADD_LINES ("\1") ROW),
                               BYTES (ADVANCE ADD_LINES ("\1") ROW INLINED_AT ("\2") ADD_LINES ("\x7e") ROW),
                               BYTES (ADVANCE INLINED_AT ("\0") ADD_LINES ("\3") ROW INLINED_AT ("\4")
                                          SET_FILE ("\2") ADD_LINES ("\x24") ROW),
                               BYTES (ADVANCE INLINED_AT ("\0") SET_FILE ("\1") ADD_LINES ("\x5d") ROW)),
                         flags, &source_relocation);
  /* Special opcode 0xf0 advances by one instruction and one line. */
  WgSpan ptx_table =
      encode_line_table (BYTES ("\0\0"), BYTES (ADD_LINES ("\2") ROW "\xf0\xf0\xf0"), flags, &ptx_relocation);
  /* Its name is a suffix of that of the kernel. */
  WgSpan subroutine_symbol =
      (flags & REPORT_SUBROUTINES) != 0
          ? JOIN (encode_fixed (4, 4), BYTES ("\x22\0\3\0"), encode_fixed (48, 8), encode_fixed (16, 8))
          : WG_EMPTY_SPAN;
  Section sections[] = {
    { "", 0, WG_EMPTY_SPAN },
    { ".strtab", 3 },
    { ".symtab", 2,
      JOIN (store_bytes ((char[24]){ 0 }, 24), encode_fixed (1, 4), BYTES ("\x12\0\3\0"),
            encode_fixed ((flags & REPORT_ABSOLUTE_ADDRESSES) != 0 ? REPORT_LOAD_ADDRESS : 0, 8),
            encode_fixed (64, 8), subroutine_symbol) },
    { ".text." SYMBOL, 1, store_bytes ((char[64]){ 0 }, 64) },
    { ".debug_line", 1, source_table },
    { has_addends ? ".rela.debug_line" : ".rel.debug_line", has_addends ? 4 : 9, source_relocation },
    { ".nv_debug_line_sass", 1, ptx_table },
    { has_addends ? ".rela.nv_debug_line_sass" : ".rel.nv_debug_line_sass", has_addends ? 4 : 9,
      ptx_relocation },
    { ".nv_debug_ptx_txt", 1,
      BYTES (".entry " SYMBOL "()\0{\0ld.global.f32 %f1, [%rd1];\0add.f32 %f2, %f1, %f1;\0"
             "red.global.add.f32 [%rd1], %f2;\0ret;\0}\0") },
  };

  return encode_elf (sections, (flags & REPORT_NO_LINE_INFO) != 0 ? 4 : G_N_ELEMENTS (sections));
}

static WgSpan
encode_modules (ReportFlags flags)
{
  WgSpan source =
      MESSAGE (8, MESSAGE (1, encode_text (1, SOURCE_DIRECTORY "/scale.cu"), encode_text (2, REPORT_SOURCE)));
  WgSpan relocations =
      MESSAGE (9, MESSAGE (1, encode_text (1, SYMBOL), encode_integer (2, REPORT_LOAD_ADDRESS)));

  /* The second entry has no cubin, and is merged with the first. */
  return JOIN (encode_entry (JOIN (encode_integer (1, MODULE_ID), encode_bytes (4, encode_cubin (flags)),
                                   encode_integer (6, 8 << 16 | 6),
                                   (flags & REPORT_NO_SOURCE) != 0 ? WG_EMPTY_SPAN : source)),
               encode_entry (JOIN (encode_integer (1, MODULE_ID),
                                   (flags & REPORT_ABSOLUTE_ADDRESSES) != 0 ? WG_EMPTY_SPAN : relocations)));
}

static WgSpan
encode_metric (guint field, guint name, WgSpan value, WgSpan instances)
{
  return MESSAGE (field, encode_integer (1, name), encode_bytes (2, value), instances);
}

static WgSpan
encode_instance (guint instruction, guint64 value)
{
  return MESSAGE (3, MESSAGE (1, encode_integer (5, REPORT_LOAD_ADDRESS + INSTRUCTION_SIZE * instruction)),
                  MESSAGE (2, encode_integer (5, value)));
}

static WgSpan
encode_label (guint field, guint name, const char *label)
{
  return MESSAGE (field, encode_text (1, metric_names[name]), encode_text (2, label));
}

static WgSpan
encode_nvtx_state (guint field, const char *range)
{
  WgSpan other_thread =
      MESSAGE (2, encode_integer (1, 5), MESSAGE (2, MESSAGE (3, encode_text (1, "other"))));

  return MESSAGE (
      field,
      MESSAGE (2, encode_integer (1, REPORT_THREAD_ID),
               MESSAGE (2, MESSAGE (3, encode_text (1, "outer")), MESSAGE (3, encode_text (1, range)))),
      other_thread);
}

/* Every count and the duration are proportional to @factor. */
static WgSpan
encode_kernel_result (guint factor, const char *opcode, const char *range, WgSpan other_fields)
{
  WgSpan size = JOIN (encode_integer (1, 32), encode_integer (2, 1), encode_integer (3, 1));
  guint64 n = factor;

  return encode_entry (
      JOIN (encode_integer (1, REPORT_THREAD_ID), encode_text (5, SYMBOL), encode_text (7, "scale(float *)"),
            encode_bytes (10, size), encode_bytes (11, size),
            encode_metric (13, NAME_DURATION, encode_double (3, 2000.0 * factor), WG_EMPTY_SPAN),
            encode_metric (13, NAME_DEVICE, encode_text (1, "Test GPU"), WG_EMPTY_SPAN),
            encode_metric (13, NAME_MEMORY_PERCENT, encode_double (3, 20.0 * factor), WG_EMPTY_SPAN),
            encode_metric (13, NAME_MEMORY_RATE, encode_double (3, 1e9), WG_EMPTY_SPAN),
            encode_metric (13, NAME_EXECUTED, encode_integer (5, 10 * n),
                           JOIN (encode_instance (0, n), encode_instance (1, 2 * n),
                                 encode_instance (2, 3 * n), encode_instance (3, 4 * n))),
            encode_metric (13, NAME_MEMORY_TYPE, encode_integer (5, 0), encode_instance (0, 4)),
            encode_metric (13, NAME_STALL_WAIT, encode_integer (5, 5 * n), encode_instance (1, 5 * n)),
            encode_metric (13, NAME_STALL_DRAIN, encode_integer (5, n), encode_instance (1, n)),
            encode_metric (
                13, NAME_MIX, encode_double (3, 10.0 * factor),
                MESSAGE (3, MESSAGE (1, encode_text (1, opcode)), MESSAGE (2, encode_integer (5, 10 * n)))),
            MESSAGE (15, encode_integer (1, MODULE_ID)), encode_nvtx_state (21, range),
            encode_integer (23, 7), other_fields));
}

static WgSpan
encode_first_result_fields (void)
{
  return JOIN (
      encode_metric (13, NAME_LATE, encode_integer (4, 64), WG_EMPTY_SPAN),
      encode_metric (
          13, NAME_STALL_GROUP,
          encode_text (1, "smsp__pcsamp_warps_issue_stalled_wait,smsp__pcsamp_warps_issue_stalled_drain"),
          WG_EMPTY_SPAN),
      MESSAGE (17, encode_text (1, "Overview"),
               MESSAGE (4, encode_label (2, NAME_DURATION, "Duration"),
                        encode_label (2, NAME_MEMORY_PERCENT, "Memory Throughput"),
                        encode_label (2, NAME_MEMORY_RATE, "Memory Throughput"),
                        encode_label (2, NAME_LATE, "Link Bytes")),
               MESSAGE (13, encode_label (1, NAME_STALL_GROUP, "All Stalls"))),
      MESSAGE (
          19, encode_text (1, "Coalescing"), encode_text (2, "Scattered Loads"),
          MESSAGE (
              3,
              MESSAGE (
                  1,
                  MESSAGE (
                      1,
                      encode_text (
                          1,
                          "See @section:Source:the lines@, @url:a guide:https://example.org/a@ and " SOURCE_DIRECTORY
                          "/scale.cu"),
                      encode_integer (2, 4)),
                  MESSAGE (10, encode_integer (1, 2), encode_double (2, 12.5))))));
}

static WgSpan
encode_sample (guint64 time_ns, double value)
{
  return MESSAGE (3, MESSAGE (1, encode_integer (5, FIRST_TIMESTAMP + time_ns)),
                  MESSAGE (2, encode_double (3, value)));
}

static WgSpan
encode_marker (guint name, guint64 time_ns)
{
  return encode_metric (13, name, encode_double (3, 1), encode_sample (time_ns, 1));
}

/* Two passes with an interval of 1 microsecond. The first has only a context switch as a marker. */
static WgSpan
encode_sampling_fields (ReportFlags flags, const char *cache_config)
{
  WgSpan timeline =
      MESSAGE (113, MESSAGE (2, MESSAGE (4, encode_label (4, NAME_SAMPLED_DRAM, "DRAM Throughput"))));

  if ((flags & REPORT_SAMPLES) == 0)
    return WG_EMPTY_SPAN;
  return JOIN (
      encode_metric (13, NAME_CACHE_CONFIG, encode_text (1, cache_config), WG_EMPTY_SPAN),
      encode_metric (13, NAME_UUID, encode_text (1, "private-uuid"), WG_EMPTY_SPAN),
      encode_metric (13, NAME_INTERVAL, encode_integer (5, 0),
                     MESSAGE (3, MESSAGE (1, encode_integer (5, 0)), MESSAGE (2, encode_integer (5, 1000)))),
      encode_marker (NAME_CONTEXT_SWITCH, 1200), encode_marker (NAME_WORKLOAD_START, 52100),
      encode_marker (NAME_WORKLOAD_END, 53900),
      encode_metric (13, NAME_SAMPLED_BLOCKS, encode_double (3, 32),
                     JOIN (encode_sample (0, 0), encode_sample (992, 24), encode_sample (2016, 8))),
      MESSAGE (13, encode_integer (1, NAME_SAMPLED_DRAM), encode_sample (51000, 1), encode_sample (52024, 80),
               encode_sample (53016, 60), encode_sample (54008, 2)),
      MESSAGE (17, encode_text (1, "Sampling"),
               MESSAGE (4, encode_label (2, NAME_CACHE_CONFIG, "Cache Configuration")),
               MESSAGE (5, MESSAGE (1, timeline))));
}

WgSpan
encode_report (ReportFlags flags)
{
  WgSpan strings = WG_EMPTY_SPAN;
  WgSpan other_result =
      encode_entry (JOIN (encode_integer (1, REPORT_THREAD_ID),
                          encode_metric (4, NAME_DURATION, encode_double (3, 1000), WG_EMPTY_SPAN),
                          encode_metric (4, NAME_DEVICE, encode_text (1, "Test GPU"), WG_EMPTY_SPAN),
                          encode_nvtx_state (10, "load " SOURCE_DIRECTORY "/data.bin")));

  for (guint i = 0; i < NAME_LATE; i++)
    strings = JOIN (strings, encode_text (1, metric_names[i]));
  return JOIN (
      encode_file_header (7),
      encode_block (MESSAGE (3, MESSAGE (9, encode_text (4, "TOKEN=private-token"))), WG_EMPTY_SPAN),
      encode_block (encode_integer (1, 2), encode_modules (flags)),
      encode_block (
          JOIN (encode_integer (2, 2), encode_bytes (4, strings), encode_integer (7, 1),
                encode_integer (9, 1)),
          JOIN (encode_kernel_result (
                    1, "FADD", "forward",
                    JOIN (encode_first_result_fields (), encode_sampling_fields (flags, "CachePreferNone"))),
                encode_kernel_result (3, "FFMA", "backward", encode_sampling_fields (flags, "CachePreferL1")),
                other_result, other_result, encode_entry (BYTES ("an entry of a future type")))),
      encode_block (MESSAGE (4, encode_text (1, metric_names[NAME_LATE])), WG_EMPTY_SPAN));
}

char *
write_scratch_bytes (const char *name, WgSpan bytes)
{
  char *path = write_scratch_file (name, "");

  g_assert_true (
      g_file_set_contents_full (path, bytes.text, bytes.length, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}
