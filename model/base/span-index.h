/* A hash table from byte strings to integers, optimized for the inner loop of the readers: a lookup does not
 * copy its key, and a short key is stored in its slot, so that a lookup reads one cache line. */
#pragma once

#include "model/base/span.h"

#define WG_INLINE_KEY_BYTES 24

/* The bytes of a short key, in words that may overlap. For a key longer than WG_INLINE_KEY_BYTES: its hash
 * and its address. */
typedef struct
{
  guint64 first, middle, last;
} WgInlineKey;

typedef struct
{
  WgInlineKey key;
  guint32 size; /* key length plus one; 0 in an empty slot */
  guint32 value;
} WgSpanSlot;

typedef struct
{
  WgSpanSlot *slots;
  guint bits;
  guint n_used;
  GStringChunk *long_texts;
} WgSpanIndex;

WgSpanIndex *wg_span_index_new (void);
void wg_span_index_free (WgSpanIndex *index);

/* Inserts a copy of @span, which must not be in @index. */
void wg_span_index_insert (WgSpanIndex *index, WgSpan span, guint32 value);
/* Like wg_span_index_insert(), but does not copy @span, which must outlive @index. */
void wg_span_index_insert_borrowed (WgSpanIndex *index, WgSpan span, guint32 value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgSpanIndex, wg_span_index_free)

#define WG_HASH_FACTOR G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)

static inline guint64
wg_load_bytes (const char *bytes, gsize count)
{
  guint64 word = 0;

  memcpy (&word, bytes, count);
  return word;
}

static inline guint64
wg_hash_combine (guint64 hash, guint64 word)
{
  return ((hash << 23 | hash >> 41) ^ word) * WG_HASH_FACTOR;
}

/* @span has at most WG_INLINE_KEY_BYTES bytes. The result and the length together identify it uniquely. */
G_ALWAYS_INLINE static inline WgInlineKey
wg_span_to_inline_key (WgSpan span)
{
  const guchar *bytes = (const guchar *) span.text;

  if (span.length > 8)
    return (WgInlineKey){ wg_load_bytes (span.text, 8), wg_load_bytes (span.text + span.length / 2 - 4, 8),
                          wg_load_bytes (wg_span_get_end (span) - 8, 8) };
  if (span.length >= 4)
    return (WgInlineKey){ wg_load_bytes (span.text, 4) << 32
                          | wg_load_bytes (wg_span_get_end (span) - 4, 4) };
  return (WgInlineKey){ span.length == 0
                            ? 0
                            : bytes[0] | bytes[span.length / 2] << 8 | bytes[span.length - 1] << 16 };
}

G_ALWAYS_INLINE static inline guint64
wg_inline_key_hash (WgInlineKey key)
{
  return wg_hash_combine (wg_hash_combine (key.last * WG_HASH_FACTOR, key.middle), key.first);
}

G_ALWAYS_INLINE static inline gsize
wg_span_index_get_home_slot (const WgSpanIndex *index, WgInlineKey key)
{
  return wg_inline_key_hash (key) >> (64 - index->bits);
}

static inline gsize
wg_span_index_get_next_slot (const WgSpanIndex *index, gsize slot_index)
{
  return (slot_index + 1) & (((gsize) 1 << index->bits) - 1);
}

G_ALWAYS_INLINE static inline const WgSpanSlot *
wg_span_index_find_short (const WgSpanIndex *index, WgSpan span)
{
  WgInlineKey key = wg_span_to_inline_key (span);

  for (gsize slot_index = wg_span_index_get_home_slot (index, key);;
       slot_index = wg_span_index_get_next_slot (index, slot_index))
    {
      const WgSpanSlot *slot = &index->slots[slot_index];

      if (G_LIKELY (slot->key.first == key.first && slot->size == span.length + 1
                    && (span.length <= 8 || (slot->key.middle == key.middle && slot->key.last == key.last))))
        return slot;
      if (slot->size == 0)
        return NULL;
    }
}

/* Hashes a @span longer than WG_INLINE_KEY_BYTES in two independent lanes, for instruction-level
 * parallelism. */
static inline guint64
wg_span_hash_long (WgSpan span)
{
  const char *last = wg_span_get_end (span) - 16;
  guint64 even_hash = span.length, odd_hash = 0;

  for (const char *cursor = span.text; cursor < last; cursor += 16)
    {
      even_hash = wg_hash_combine (even_hash, wg_load_bytes (cursor, 8));
      odd_hash = wg_hash_combine (odd_hash, wg_load_bytes (cursor + 8, 8));
    }
  return wg_hash_combine (wg_hash_combine (even_hash, wg_load_bytes (last, 8)),
                          wg_hash_combine (odd_hash, wg_load_bytes (last + 8, 8)));
}

static inline guint64
wg_span_hash (WgSpan span)
{
  return span.length <= WG_INLINE_KEY_BYTES ? wg_inline_key_hash (wg_span_to_inline_key (span))
                                            : wg_span_hash_long (span);
}

static inline const WgSpanSlot *
wg_span_index_find_long (const WgSpanIndex *index, WgSpan span)
{
  guint64 hash = wg_span_hash_long (span);

  for (gsize slot_index = hash >> (64 - index->bits);;
       slot_index = wg_span_index_get_next_slot (index, slot_index))
    {
      const WgSpanSlot *slot = &index->slots[slot_index];

      if (G_LIKELY (
              slot->key.first == hash && slot->size == span.length + 1
              && wg_span_equal (span, (WgSpan){ (const char *) (guintptr) slot->key.last, span.length })))
        return slot;
      if (slot->size == 0)
        return NULL;
    }
}

/* Returns NULL if @span is not in @index. */
G_ALWAYS_INLINE static inline const WgSpanSlot *
wg_span_index_find (const WgSpanIndex *index, WgSpan span)
{
  /* Most keys fit in one word. A separate inlined lookup for them lets the compiler omit the other two
   * words. */
  if (span.length <= 8)
    return wg_span_index_find_short (index, span);
  return span.length <= WG_INLINE_KEY_BYTES ? wg_span_index_find_short (index, span)
                                            : wg_span_index_find_long (index, span);
}

/* Returns TRUE if @index exceeds the CPU cache, so that prefetching slots is faster. */
static inline gboolean
wg_span_index_is_large (const WgSpanIndex *index)
{
  return index->n_used > 4096;
}

G_ALWAYS_INLINE static inline void
wg_span_index_prefetch (const WgSpanIndex *index, WgSpan span)
{
  if (span.length <= WG_INLINE_KEY_BYTES)
    {
      const WgSpanSlot *home_slot =
          &index->slots[wg_span_index_get_home_slot (index, wg_span_to_inline_key (span))];

      /* Linear probing continues at the next slot, which may be in another cache line. */
      __builtin_prefetch (home_slot);
      __builtin_prefetch (home_slot + 1);
    }
}
