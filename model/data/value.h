/* The value of a dimension in one 64-bit word: missing, an integer, a real number or interned text. A real
 * number retains its text, so "1.10" and "1.1" are different values with the same number. Equal values have
 * equal words, so they can be compared with == across tables and threads. */
#pragma once

#include "model/base/intern.h"

typedef gint64 WgValue;

#define WG_VALUE_MISSING ((WgValue) 0)

/* Bit 0 marks an integer. Any other value is the address of its interned text, followed by the tag. */
#define WG_VALUE_TAG_BITS 2
#define WG_VALUE_TAG_REAL 2

static inline WgValue
wg_value_from_integer (gint64 integer)
{
  return (WgValue) ((guint64) integer << 1 | 1);
}

static inline gboolean
wg_value_is_integer (WgValue value)
{
  return (value & 1) != 0;
}

/* Returns TRUE for an integer or a real number. */
static inline gboolean
wg_value_is_number (WgValue value)
{
  return (value & (WG_VALUE_TAG_REAL | 1)) != 0;
}

/* Returns 0 for a missing value. */
static inline gint64
wg_value_to_integer (WgValue value)
{
  return value >> 1;
}

/* Empty text gives WG_VALUE_MISSING, a canonical decimal integer gives an integer, and a finite number with a
 * fraction or an exponent gives a real number. "007" remains text. */
WgValue wg_value_from_span (WgSpan span);
WgValue wg_value_from_text (const char *text);
/* Returns the value of the shortest text of @number, or WG_VALUE_MISSING for NAN. */
WgValue wg_value_from_number (double number);
/* Returns NAN unless @value is a number. */
double wg_value_to_number (WgValue value);

/* Returns @value as text that is never freed, or "" if it is missing. */
const char *wg_value_to_text (WgValue value);
void wg_value_append (GString *text, WgValue value);

/* Sorts numbers first, then text in natural order (digit sequences compare numerically), then missing
 * values. */
int wg_value_compare (WgValue a, WgValue b);
