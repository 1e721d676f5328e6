/* Writes small Nsight Compute reports. All results stay allocated until the process exits. */
#pragma once

#include "model/base/span.h"

#define SPANS(...) (const WgSpan[]){ __VA_ARGS__ }, sizeof ((const WgSpan[]){ __VA_ARGS__ }) / sizeof (WgSpan)
#define JOIN(...) join_spans (SPANS (__VA_ARGS__))
#define BYTES(literal) ((WgSpan){ literal, sizeof (literal) - 1 })
/* A protobuf field whose value is the concatenation of the arguments. */
#define MESSAGE(number, ...) encode_bytes (number, JOIN (__VA_ARGS__))

#define REPORT_LOAD_ADDRESS G_GUINT64_CONSTANT (0x7f0000001000)
#define REPORT_THREAD_ID 77
#define REPORT_SOURCE                                                                                        \
  "__device__ float twice (float x) { return 2 * x; }\n"                                                     \
  "__global__ void scale (float *a) {\n"                                                                     \
  "  float x = twice (*a);\n"                                                                                \
  "  atomicAdd (a, x);\n"                                                                                    \
  "}\n"

typedef enum
{
  REPORT_NO_LINE_INFO = 1 << 0,
  REPORT_NO_SOURCE = 1 << 1,
  REPORT_ABSOLUTE_ADDRESSES = 1 << 2, /* as in reports before 2022 */
  REPORT_EXPLICIT_ADDENDS = 1 << 3,
  REPORT_SUBROUTINES = 1 << 4, /* symbols within the kernel, whose values are always offsets */
  REPORT_SAMPLES = 1 << 5,     /* PM sampling and text metrics */
} ReportFlags;

WgSpan join_spans (const WgSpan *spans, gsize n_spans);
WgSpan encode_integer (guint number, guint64 value);
WgSpan encode_double (guint number, double value);
WgSpan encode_bytes (guint number, WgSpan bytes);
WgSpan encode_text (guint number, const char *text);
/* Returns @message preceded by its length. */
WgSpan encode_entry (WgSpan message);

/* Returns a block of one process on a host with private names. @header has its counts and string table. */
WgSpan encode_block (WgSpan header, WgSpan payload);
WgSpan encode_file_header (guint version);

/* Returns a cubin with the kernel of REPORT_SOURCE. Its four instructions are on line 2; on line 1, inlined
 * at line 3; in a CUDA header, inlined at line 4; and on line 5. */
WgSpan encode_cubin (ReportFlags flags);

/* Returns a report with two launches of that kernel, of 2 and 6 microseconds, a range and a graph. */
WgSpan encode_report (ReportFlags flags);

/* Like write_scratch_file(). */
char *write_scratch_bytes (const char *name, WgSpan bytes);
