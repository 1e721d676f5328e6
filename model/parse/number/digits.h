/* Parses eight digits at a time in a 64-bit word (SWAR). Most cells are short numbers of varying length, for
 * which a byte loop mispredicts its exit branch. */
#pragma once

#include "model/base/span-index.h"

#define WG_BROADCAST_BYTE(byte) (G_GUINT64_CONSTANT (0x0101010101010101) * (byte))

/* Loads eight bytes in little-endian order. */
static inline guint64
wg_load_word (const char *bytes)
{
  return GUINT64_FROM_LE (wg_load_bytes (bytes, 8));
}

/* Returns a mask with the high bit set in each byte of @digits that is >= @base. Exact up to the first
 * non-ASCII byte. */
static inline guint64
wg_word_find_non_digits (guint64 digits, guint base)
{
  return ((digits + WG_BROADCAST_BYTE (0x80 - base)) | digits) & WG_BROADCAST_BYTE (0x80);
}

/* Returns the number whose digit values, each below @base, are the bytes of @digits. */
static inline guint64
wg_word_combine_digits (guint64 digits, guint64 base)
{
  digits = (digits * base + (digits >> 8)) & G_GUINT64_CONSTANT (0x00ff00ff00ff00ff);
  digits = (digits * base * base + (digits >> 16)) & G_GUINT64_CONSTANT (0x0000ffff0000ffff);
  return (digits * base * base * base * base + (digits >> 32)) & 0xffffffff;
}

/* Parses the eight characters of @word in @base 10 or 16. Returns 0 on success, or nonzero if a byte is not a
 * valid digit. */
static inline guint64
wg_word_parse_digits (guint64 word, guint base, guint64 *number)
{
  guint64 letters = word >> 6 & WG_BROADCAST_BYTE (1);
  guint64 digits = (word & WG_BROADCAST_BYTE (0xf)) + 9 * letters;
  guint64 expected_text =
      digits + WG_BROADCAST_BYTE ('0') + (wg_word_find_non_digits (digits, 10) >> 7) * ('a' - '0' - 10);

  *number = wg_word_combine_digits (digits, base);
  return wg_word_find_non_digits (digits, base) | (expected_text ^ (word | letters << 5));
}

#define WG_SMALL_INTEGER_LIMIT 1000

/* Parses one to three digits without branching on the digit count. */
G_ALWAYS_INLINE static inline gboolean
wg_small_integer_parse (WgSpan text, guint *number)
{
  static const guint8 first_weights[] = { 0, 0, 10, 100 }, middle_weights[] = { 0, 0, 0, 10 };
  guint first, middle, last;

  if (text.length == 0 || text.length > 3)
    return FALSE;
  first = (guchar) text.text[0] - '0';
  middle = (guchar) text.text[text.length / 2] - '0';
  last = (guchar) text.text[text.length - 1] - '0';
  *number = first * first_weights[text.length] + middle * middle_weights[text.length] + last;
  return first <= 9 && middle <= 9 && last <= 9;
}
