/* Bit masks with one bit for each byte of a 64-byte block, for the CSV and JSON tokenizers. */
#pragma once

#include <glib.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

static inline guint64
wg_find_byte_mask (const char bytes[64], char target)
{
  guint64 mask = 0;

#ifdef __SSE2__
  for (gsize i = 0; i < 64; i += 16)
    mask |= (guint64) _mm_movemask_epi8 (
                _mm_cmpeq_epi8 (_mm_loadu_si128 ((const __m128i *) (bytes + i)), _mm_set1_epi8 (target)))
            << i;
#else
  for (gsize i = 0; i < 64; i++)
    mask |= (guint64) (bytes[i] == target) << i;
#endif
  return mask;
}

/* Sets each bit to the XOR of itself and all lower bits, which converts a quote mask to a mask of quoted
 * bytes. */
static inline guint64
wg_compute_prefix_xor (guint64 bits)
{
  for (int shift = 1; shift < 64; shift *= 2)
    bits ^= bits << shift;
  return bits;
}
