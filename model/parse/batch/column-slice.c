/* The last bytes of each cell are gathered into 64-bit words. The loops over the words have no branches or
 * calls, so the compiler vectorizes them. An error mask is 0 if its cell was parsed. */
#include "model/parse/batch/column-slice.h"

#include "model/parse/number/digits.h"
#include "model/parse/text/simd-dispatch.h"

/* Scalar parsing is faster for fewer cells. */
#define MIN_SIMD_CELLS 4
/* Up to this exponent, the scaled eight-digit number and its scaled divisor are exact doubles. */
#define MAX_EXPONENT 11

/* Returns the first row that has at least @n_bytes bytes of text before the end of its cell. */
static guint
find_first_loadable_row (const WgColumnSlice *cells, gsize n_bytes)
{
  guint row = cells->count < MIN_SIMD_CELLS ? cells->count : 0;

  while (row < cells->count && cells->next_offsets[row * cells->stride] <= n_bytes)
    row++;
  return row;
}

static inline void
collect_fallback_rows (const guint64 *error_masks, guint first_row, guint count, WgFallbackRows *fallback)
{
  guint64 combined_mask = 0;
  guint n_fallback = 0;

  for (; n_fallback < first_row; n_fallback++)
    fallback->rows[n_fallback] = n_fallback;
  for (gsize i = first_row; i < count; i++)
    combined_mask |= error_masks[i];
  for (gsize i = first_row; combined_mask != 0 && i < count; i++)
    {
      fallback->rows[n_fallback] = i;
      n_fallback += error_masks[i] != 0;
    }
  fallback->count = n_fallback;
}

/* Converts the last @count (1 to 8) characters of @word to digit values, and sets the preceding bytes to
 * 0. */
static inline guint64
extract_digits (guint64 word, guint64 count)
{
  guint64 shift = -8 * count & 63;

  return (word ^ WG_BROADCAST_BYTE ('0')) >> shift << shift;
}

/* Like wg_word_combine_digits() in base 10, but with 32-bit multiplications, the widest that AVX2 has. */
static inline guint32
combine_decimal_digits (guint64 digits)
{
  guint32 first = ((guint32) digits * (10 << 8 | 1) >> 8 & 0x00ff00ff) * (100 << 16 | 1) >> 16;
  guint32 last = ((guint32) (digits >> 32) * (10 << 8 | 1) >> 8 & 0x00ff00ff) * (100 << 16 | 1) >> 16;

  return first * 10000 + last;
}

/* For each cell, excluding its last @n_trailing bytes, stores the last eight bytes in @words and the length
 * in @lengths. */
G_ALWAYS_INLINE static inline void
gather_words (WgColumnSlice cells, guint first_row, gsize n_trailing, guint64 *restrict words,
              guint64 *restrict lengths)
{
#pragma GCC unroll 4
  for (gsize i = first_row; i < cells.count; i++)
    {
      gsize next = cells.next_offsets[i * cells.stride];

      words[i] = wg_load_word (cells.text + next - (n_trailing + 9));
      lengths[i] = next - cells.cell_offsets[i * cells.stride] - (n_trailing + 1);
    }
}

typedef struct
{
  char suffix;
  double scale_numerator, scale_denominator, factor;
  guint64 ambiguous_point_mask; /* the bit of the position where a point could be a thousands separator */
} NumberFormat;

G_ALWAYS_INLINE static inline void
parse_numbers (WgColumnSlice cells, guint first_row, NumberFormat format, double *restrict values,
               WgFallbackRows *fallback)
{
  guint64 words[WG_BATCH_ROWS], lengths[WG_BATCH_ROWS], error_masks[WG_BATCH_ROWS];

  gather_words (cells, first_row, format.suffix != '\0', words, lengths);
  for (gsize i = first_row; format.suffix != '\0' && i < cells.count; i++)
    if (wg_span_get_end (wg_column_slice_get_cell (&cells, i))[-1] != format.suffix)
      lengths[i] = 0;
  for (gsize i = first_row; i < cells.count; i++)
    {
      guint64 digits = extract_digits (words[i], lengths[i]);
      guint64 point = wg_word_find_non_digits (digits, 10) >> 7;
      guint64 has_point = (point | -point) >> 63;
      guint64 point_byte = (point << 8) - point;
      guint64 before_point_mask = point - has_point;
      guint32 number = combine_decimal_digits ((digits & before_point_mask) << 8
                                               | (digits & ~before_point_mask & ~point_byte));
      /* A digit 1 at the position of the point gives the power of ten to divide by. */
      guint32 divisor = combine_decimal_digits (point | (has_point ^ 1) << 56);

      error_masks[i] = (lengths[i] - 1) >> 3 | (point & before_point_mask)
                       | ((digits ^ WG_BROADCAST_BYTE ('.' ^ '0')) & point_byte)
                       | (point & format.ambiguous_point_mask) | (guint8) (point >> (-8 * lengths[i] & 63));
      values[i] = (gint32) number * format.scale_numerator / ((gint32) divisor * format.scale_denominator)
                  * format.factor;
    }
  collect_fallback_rows (error_masks, first_row, cells.count, fallback);
}

WG_DEFINE_SIMD_VARIANTS (parse_numbers,
                         (WgColumnSlice cells, guint first_row, NumberFormat format, double *values,
                          WgFallbackRows *fallback),
                         (cells, first_row, format, values, fallback))

void
wg_column_slice_parse_numbers (const WgColumnSlice *cells, char suffix, const WgDialect *dialect, WgUnit unit,
                               double *values, WgFallbackRows *fallback)
{
  guint first_row = ABS (unit.exponent) <= MAX_EXPONENT ? find_first_loadable_row (cells, 9) : cells->count;
  NumberFormat format = { suffix, .factor = unit.factor,
                          dialect->decimal_mark != WG_DECIMAL_POINT ? (guint64) 1 << 32 : 0 };

  if (first_row == cells->count)
    {
      collect_fallback_rows (NULL, first_row, first_row, fallback);
      return;
    }
  format.scale_numerator = wg_powers_of_ten[MAX (unit.exponent, 0)];
  format.scale_denominator = wg_powers_of_ten[MAX (-unit.exponent, 0)];
  parse_numbers_simd (*cells, first_row, format, values, fallback);
}

/* Inlined with constant @base and @max_digits. */
G_ALWAYS_INLINE static inline void
parse_digits (WgColumnSlice cells, guint base, gsize max_digits, guint64 *restrict values,
              WgFallbackRows *fallback)
{
  const gsize n_words = (max_digits + 7) / 8;
  guint first_row = find_first_loadable_row (&cells, 8 * n_words);
  guint64 words[WG_BATCH_ROWS], lengths[WG_BATCH_ROWS], error_masks[WG_BATCH_ROWS];

  for (gsize word = n_words; word-- > 0;)
    {
      gather_words (cells, first_row, 8 * word, words, lengths);
      for (gsize i = first_row; i < cells.count; i++)
        {
          gint64 length = lengths[i];
          guint64 digits = extract_digits (words[i], MIN (length, 8)) & -(guint64) (length > 0), word_value;
          guint64 error_mask = base == 10 ? wg_word_find_non_digits (digits, 10) : 0;

          if (base == 10)
            word_value = combine_decimal_digits (digits);
          else
            error_mask = wg_word_parse_digits (digits ^ WG_BROADCAST_BYTE ('0'), base, &word_value);
          error_masks[i] = error_mask | (word + 1 < n_words ? error_masks[i] : 0)
                           | (word == 0 && lengths[i] - 1 >= max_digits);
          values[i] = word_value
                      + (word + 1 < n_words ? values[i] * (base == 16 ? (guint64) 1 << 32 : 100000000) : 0);
        }
    }
  collect_fallback_rows (error_masks, first_row, cells.count, fallback);
}

G_ALWAYS_INLINE static inline void
parse_unsigned (WgColumnSlice cells, WgDigitFormat format, guint64 *values, WgFallbackRows *fallback)
{
  if (format == WG_DIGIT_FORMAT_SHORT)
    parse_digits (cells, 10, 8, values, fallback);
  else if (format == WG_DIGIT_FORMAT_LONG)
    parse_digits (cells, 10, 19, values, fallback);
  else
    parse_digits (cells, 16, 16, values, fallback);
}

WG_DEFINE_SIMD_VARIANTS (parse_unsigned,
                         (WgColumnSlice cells, WgDigitFormat format, guint64 *values,
                          WgFallbackRows *fallback),
                         (cells, format, values, fallback))

void
wg_column_slice_parse_unsigned (const WgColumnSlice *cells, WgDigitFormat format, guint64 *values,
                                WgFallbackRows *fallback)
{
  parse_unsigned_simd (*cells, format, values, fallback);
}
