#include "model/base/span-index.h"

/* A small index has a low load factor, because every collision causes a branch misprediction. */
#define MAX_SPARSE_BITS 10
#define CACHE_LINE_BYTES 64

static WgSpanSlot *
allocate_slots (guint bits)
{
  return g_aligned_alloc0 ((gsize) 1 << bits, sizeof (WgSpanSlot), CACHE_LINE_BYTES);
}

WgSpanIndex *
wg_span_index_new (void)
{
  WgSpanIndex *index = g_new0 (WgSpanIndex, 1);

  index->bits = 5;
  index->slots = allocate_slots (index->bits);
  index->long_texts = g_string_chunk_new (4096);
  return index;
}

void
wg_span_index_free (WgSpanIndex *index)
{
  g_string_chunk_free (index->long_texts);
  g_aligned_free (index->slots);
  g_free (index);
}

static gsize
get_home_slot (const WgSpanIndex *index, const WgSpanSlot *slot)
{
  return slot->size <= WG_INLINE_KEY_BYTES + 1 ? wg_span_index_get_home_slot (index, slot->key)
                                               : slot->key.first >> (64 - index->bits);
}

static void
insert_slot (WgSpanIndex *index, const WgSpanSlot *slot)
{
  gsize slot_index = get_home_slot (index, slot);

  while (index->slots[slot_index].size != 0)
    slot_index = wg_span_index_get_next_slot (index, slot_index);
  index->slots[slot_index] = *slot;
}

static void
grow_index (WgSpanIndex *index)
{
  WgSpanSlot *old_slots = index->slots;
  gsize n_old_slots = (gsize) 1 << index->bits++;

  index->slots = allocate_slots (index->bits);
  for (gsize i = 0; i < n_old_slots; i++)
    if (old_slots[i].size != 0)
      insert_slot (index, &old_slots[i]);
  g_aligned_free (old_slots);
}

void
wg_span_index_insert_borrowed (WgSpanIndex *index, WgSpan span, guint32 value)
{
  gsize slots_per_entry = index->bits < MAX_SPARSE_BITS ? 16 : 2;
  WgInlineKey key = span.length <= WG_INLINE_KEY_BYTES
                        ? wg_span_to_inline_key (span)
                        : (WgInlineKey){ wg_span_hash_long (span), .last = (guintptr) span.text };

  if (++index->n_used * slots_per_entry > (gsize) 1 << index->bits)
    grow_index (index);
  insert_slot (index, &(WgSpanSlot){ key, span.length + 1, value });
}

void
wg_span_index_insert (WgSpanIndex *index, WgSpan span, guint32 value)
{
  if (span.length > WG_INLINE_KEY_BYTES)
    span.text = g_string_chunk_insert_len (index->long_texts, span.text, span.length);
  wg_span_index_insert_borrowed (index, span, value);
}
