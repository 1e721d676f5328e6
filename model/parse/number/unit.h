/* Parses the unit notations of profilers and converts them to base units. */
#pragma once

#include "model/base/span.h"

/* A value in this unit equals value × 10^exponent × factor in the base unit. The exponent is stored
 * separately, so that it shifts the decimal point without rounding. */
typedef struct
{
  const char *base; /* static or interned */
  int exponent;
  double factor;
} WgUnit;

#define WG_NO_UNIT ((WgUnit){ "", 0, 1 })

/* Parses a unit such as "us", "GB/s", "MiB", "Kbyte/block" or "cycle/nsecond". An unknown unit becomes its
 * own base and returns FALSE. If @is_binary, 1 KB is 1024 bytes, as in nvprof. */
gboolean wg_unit_parse (WgSpan text, gboolean is_binary, WgUnit *unit);
