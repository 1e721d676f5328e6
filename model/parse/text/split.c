#include "model/parse/text/split.h"

#include "model/parse/text/byte-mask.h"
#include "model/parse/text/simd-dispatch.h"

/* One bit for each byte of a 64-byte block. */
typedef struct
{
  guint64 separators, quotes, newlines;
} DelimiterMasks;

/* Returns the 64 bytes at @block_start. At the end of @text, these are a copy in @padded, followed by line
 * feeds. */
static inline const char *
get_block (WgSpan text, gsize block_start, char padded[64])
{
  if (G_LIKELY (text.length - block_start >= 64))
    return text.text + block_start;
  return memcpy (memset (padded, '\n', 64), text.text + block_start, text.length - block_start);
}

/* Returns the mask of separators outside quotes and before the line feed. *@in_quotes (all ones or zero)
 * carries the quote state between blocks. */
static inline guint64
find_unquoted_separators (DelimiterMasks masks, guint64 *in_quotes)
{
  guint64 in_line = (masks.newlines - 1) & ~masks.newlines;
  guint64 quoted;

  if (((masks.quotes & in_line) | *in_quotes) == 0)
    return masks.separators & in_line;
  quoted = wg_compute_prefix_xor (masks.quotes & in_line) ^ *in_quotes;
  *in_quotes = -(quoted >> 63);
  return masks.separators & in_line & ~quoted;
}

static inline WgSplitResult
finish_line (gsize line_start, gsize end, gsize count, guint64 in_quotes, guint32 *cell_offsets)
{
  WgSplitResult split = { end - line_start, MIN (count, WG_MAX_COLUMNS),
                          in_quotes != 0 || count > WG_MAX_COLUMNS };

  cell_offsets[0] = line_start;
  cell_offsets[split.n_cells] = end + 1;
  return split;
}

static WgSplitResult
split_portably (WgSpan text, gsize line_start, char separator, guint32 *cell_offsets)
{
  guint64 in_quotes = 0;
  gsize count = 1;

  for (gsize block_start = line_start;; block_start += 64)
    {
      char padded[64];
      const char *bytes = get_block (text, block_start, padded);
      DelimiterMasks masks = { wg_find_byte_mask (bytes, separator), wg_find_byte_mask (bytes, '"'),
                               wg_find_byte_mask (bytes, '\n') };

      if (count <= WG_MAX_COLUMNS)
        for (guint64 separators = find_unquoted_separators (masks, &in_quotes); separators != 0;
             separators &= separators - 1)
          cell_offsets[count++] = block_start + __builtin_ctzll (separators) + 1;
      if (masks.newlines != 0)
        return finish_line (line_start, block_start + __builtin_ctzll (masks.newlines), count, in_quotes,
                            cell_offsets);
    }
}

#ifdef __x86_64__
/* Each byte of an entry is the 1-based position of a set bit of its index, in ascending order. */
#define POSITIONS_1(positions) (positions), (positions) << 8 | 1
#define POSITIONS_2(positions) POSITIONS_1 (positions), POSITIONS_1 ((positions) << 8 | 2)
#define POSITIONS_3(positions) POSITIONS_2 (positions), POSITIONS_2 ((positions) << 8 | 3)
#define POSITIONS_4(positions) POSITIONS_3 (positions), POSITIONS_3 ((positions) << 8 | 4)
#define POSITIONS_5(positions) POSITIONS_4 (positions), POSITIONS_4 ((positions) << 8 | 5)
#define POSITIONS_6(positions) POSITIONS_5 (positions), POSITIONS_5 ((positions) << 8 | 6)
#define POSITIONS_7(positions) POSITIONS_6 (positions), POSITIONS_6 ((positions) << 8 | 7)
static const guint64 bit_positions[256] = { POSITIONS_7 ((guint64) 0), POSITIONS_7 ((guint64) 8) };

__attribute__ ((target ("avx2"))) static inline guint64
find_byte_mask_with_avx2 (const char bytes[64], char target)
{
  const __m256i *halves = (const __m256i *) bytes, targets = _mm256_set1_epi8 (target);
  guint32 low = _mm256_movemask_epi8 (_mm256_cmpeq_epi8 (_mm256_loadu_si256 (halves), targets));
  guint32 high = _mm256_movemask_epi8 (_mm256_cmpeq_epi8 (_mm256_loadu_si256 (halves + 1), targets));

  return (guint64) high << 32 | low;
}

/* Looks up the offsets for eight bytes at a time, so no branch depends on the separator count. */
__attribute__ ((target ("avx2,bmi,bmi2,popcnt"))) static WgSplitResult
split_with_avx2 (WgSpan text, gsize line_start, char separator, guint32 *cell_offsets)
{
  guint64 in_quotes = 0;
  gsize count = 1;

  for (gsize block_start = line_start; count <= WG_MAX_COLUMNS; block_start += 64)
    {
      char padded[64];
      const char *bytes = get_block (text, block_start, padded);
      DelimiterMasks masks = { find_byte_mask_with_avx2 (bytes, separator),
                               find_byte_mask_with_avx2 (bytes, '"'),
                               find_byte_mask_with_avx2 (bytes, '\n') };
      guint64 separators = find_unquoted_separators (masks, &in_quotes);
      __m256i base = _mm256_set1_epi32 ((int) block_start);

#pragma GCC unroll 8
      for (guint shift = 0; shift < 64; shift += 8)
        {
          guint8 bits = separators >> shift;
          __m256i positions = _mm256_cvtepu8_epi32 (_mm_loadl_epi64 ((const __m128i *) &bit_positions[bits]));

          _mm256_storeu_si256 ((__m256i *) (cell_offsets + count), _mm256_add_epi32 (positions, base));
          count += __builtin_popcount (bits);
          base = _mm256_add_epi32 (base, _mm256_set1_epi32 (8));
        }
      if (masks.newlines != 0)
        return finish_line (line_start, block_start + __builtin_ctzll (masks.newlines), count, in_quotes,
                            cell_offsets);
    }
  /* The line has too many cells. */
  return split_portably (text, line_start, separator, cell_offsets);
}

/* AVX-512 compresses the offsets of all separators in one instruction, so no branch depends on their
 * count. */
__attribute__ ((target ("avx512bw,avx512vbmi2,bmi,bmi2,popcnt"))) static WgSplitResult
split_with_avx512 (WgSpan text, gsize line_start, char separator, guint32 *cell_offsets)
{
  const __m512i byte_offsets =
      _mm512_set_epi64 (0x403f3e3d3c3b3a39, 0x3837363534333231, 0x302f2e2d2c2b2a29, 0x2827262524232221,
                        0x201f1e1d1c1b1a19, 0x1817161514131211, 0x100f0e0d0c0b0a09, 0x0807060504030201);
  const __m512i newline = _mm512_set1_epi8 ('\n');
  guint64 in_quotes = 0;
  gsize count = 1;

  for (gsize block_start = line_start;; block_start += 64)
    {
      __m512i bytes =
          G_LIKELY (text.length - block_start >= 64)
              ? _mm512_loadu_si512 (text.text + block_start)
              : _mm512_mask_loadu_epi8 (newline, _bzhi_u64 (G_MAXUINT64, text.length - block_start),
                                        text.text + block_start);
      DelimiterMasks masks = { _mm512_cmpeq_epi8_mask (bytes, _mm512_set1_epi8 (separator)),
                               _mm512_cmpeq_epi8_mask (bytes, _mm512_set1_epi8 ('"')),
                               _mm512_cmpeq_epi8_mask (bytes, newline) };

      if (G_LIKELY (count <= WG_MAX_COLUMNS))
        {
          guint64 separators = find_unquoted_separators (masks, &in_quotes);
          __m512i packed = _mm512_maskz_compress_epi8 (separators, byte_offsets);
          guint32 *next = cell_offsets + count;

          count += __builtin_popcountll (separators);
          do
            {
              _mm512_storeu_si512 (next,
                                   _mm512_add_epi32 (_mm512_cvtepu8_epi32 (_mm512_castsi512_si128 (packed)),
                                                     _mm512_set1_epi32 ((int) block_start)));
              packed = _mm512_alignr_epi32 (packed, packed, 4);
              next += 16;
            }
          while (next < cell_offsets + count);
        }
      if (masks.newlines != 0)
        return finish_line (line_start, block_start + __builtin_ctzll (masks.newlines), count, in_quotes,
                            cell_offsets);
    }
}
#endif

WgSplitResult
wg_split_line (WgSpan text, gsize line_start, char separator, guint32 *cell_offsets)
{
#ifdef __x86_64__
  if (wg_get_simd_bits () == 512)
    return split_with_avx512 (text, line_start, separator, cell_offsets);
  if (wg_get_simd_bits () == 256)
    return split_with_avx2 (text, line_start, separator, cell_offsets);
#endif
  return split_portably (text, line_start, separator, cell_offsets);
}
