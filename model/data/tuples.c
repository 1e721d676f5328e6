#include "model/data/tuples.h"

#include "model/base/large-array.h"
#include "model/base/span-index.h"

/* Number of tuples by which slots are prefetched, so that memory latencies overlap. */
#define PREFETCH_DISTANCE 16
#define INITIAL_BITS 6
#define INITIAL_CAPACITY 32

static inline guint64
hash_tuple (const WgTuples *tuples, const WgValue *tuple)
{
  guint64 hash = 0;

  for (guint i = 0; i < tuples->width; i++)
    hash = wg_hash_combine (hash, tuple[i]);
  return hash;
}

static inline gsize
get_home_slot (const WgTuples *tuples, guint64 hash)
{
  return hash >> (64 - tuples->bits);
}

static inline guint32
get_mask (const WgTuples *tuples)
{
  return (1U << tuples->bits) - 1;
}

/* The low bits of a slot hold the tuple index plus one, and the high bits a tag of further hash bits. The tag
 * rejects most other tuples without reading their values, which would be a cache miss. */
static inline guint32
compute_tag (const WgTuples *tuples, guint64 hash)
{
  return (guint32) (hash >> 32) << tuples->bits;
}

static inline guint32 *
find_slot (const WgTuples *tuples, const WgValue *tuple, guint64 hash)
{
  guint32 mask = get_mask (tuples), tag = compute_tag (tuples, hash);

  for (gsize slot_index = get_home_slot (tuples, hash);; slot_index = (slot_index + 1) & mask)
    {
      guint32 *slot = &tuples->slots[slot_index];
      const WgValue *stored;
      WgValue difference = 0;

      if (*slot == 0)
        return slot;
      if ((*slot & ~mask) != tag)
        continue;
      stored = wg_tuples_get (tuples, (*slot & mask) - 1);
      for (guint i = 0; i < tuples->width; i++)
        difference |= stored[i] ^ tuple[i];
      if (difference == 0)
        return slot;
    }
}

static inline void
prefetch_slot (const WgTuples *tuples, const WgValue *tuple)
{
  __builtin_prefetch (&tuples->slots[get_home_slot (tuples, hash_tuple (tuples, tuple))]);
}

/* Hashes all pending tuples, and grows the slot array so that the load factor is at most 0.5 after one more
 * insertion. */
static void
update_index (WgTuples *tuples)
{
  if (tuples->length >= 1U << tuples->bits >> 1)
    {
      tuples->bits = MIN (MAX (g_bit_storage (tuples->length) + 1, tuples->bits + 2), 31);
      g_free (tuples->slots);
      /* Not g_new0(): a new page that is read before it is written causes two page faults. */
      tuples->slots = wg_new_large (guint32, (gsize) 1 << tuples->bits);
      memset (tuples->slots, 0, sizeof (guint32) << tuples->bits);
      tuples->n_indexed = 0;
    }
  for (guint i = tuples->n_indexed; i < tuples->length; i++)
    {
      guint64 hash = hash_tuple (tuples, wg_tuples_get (tuples, i));
      gsize slot_index = get_home_slot (tuples, hash);

      if (i + PREFETCH_DISTANCE < tuples->length)
        prefetch_slot (tuples, wg_tuples_get (tuples, i + PREFETCH_DISTANCE));
      while (tuples->slots[slot_index] != 0)
        slot_index = (slot_index + 1) & get_mask (tuples);
      tuples->slots[slot_index] = compute_tag (tuples, hash) | (i + 1);
    }
  tuples->n_indexed = tuples->length;
}

WgValue *
wg_tuples_append (WgTuples *tuples, guint count)
{
  if (G_UNLIKELY (tuples->length + count > tuples->capacity))
    {
      tuples->capacity = MAX (tuples->length + count, 2 * tuples->capacity);
      tuples->values =
          wg_realloc_large (tuples->values, tuples->capacity, MAX (tuples->width, 1) * sizeof (WgValue));
    }
  tuples->length += count;
  return (WgValue *) wg_tuples_get (tuples, tuples->length - count);
}

WgTuples *
wg_tuples_new (guint width)
{
  WgTuples tuples = { width,
                      0,
                      g_new (WgValue, (gsize) INITIAL_CAPACITY * MAX (width, 1)),
                      g_new0 (guint32, 1 << INITIAL_BITS),
                      INITIAL_BITS,
                      INITIAL_CAPACITY };

  return g_memdup2 (&tuples, sizeof tuples);
}

void
wg_tuples_free (WgTuples *tuples)
{
  g_free (tuples->values);
  g_free (tuples->slots);
  g_free (tuples);
}

guint
wg_tuples_add (WgTuples *tuples, const WgValue *tuple)
{
  guint64 hash = hash_tuple (tuples, tuple);
  WgValue *values;
  guint32 *slot;

  if (G_UNLIKELY (tuples->n_indexed < tuples->length || tuples->length >= 1U << tuples->bits >> 1))
    update_index (tuples);
  slot = find_slot (tuples, tuple, hash);
  if (*slot != 0)
    return (*slot & get_mask (tuples)) - 1;

  values = wg_tuples_append (tuples, 1);
  for (guint i = 0; i < tuples->width; i++)
    values[i] = tuple[i];
  *slot = compute_tag (tuples, hash) | ++tuples->n_indexed;
  return tuples->length - 1;
}

void
wg_tuples_add_all (WgTuples *tuples, const WgValue *batch, guint count, guint32 *indices)
{
  for (gsize i = 0; i < MIN (count, PREFETCH_DISTANCE); i++)
    prefetch_slot (tuples, batch + i * tuples->width);
  for (gsize i = 0; i < count; i++)
    {
      if (i + PREFETCH_DISTANCE < count)
        prefetch_slot (tuples, batch + (i + PREFETCH_DISTANCE) * tuples->width);
      indices[i] = wg_tuples_add (tuples, batch + i * tuples->width);
    }
}

guint
wg_tuples_find (const WgTuples *tuples, const WgValue *tuple)
{
  if (G_UNLIKELY (tuples->n_indexed < tuples->length))
    update_index ((WgTuples *) tuples);
  return (*find_slot (tuples, tuple, hash_tuple (tuples, tuple)) & get_mask (tuples)) - 1;
}

static int
compare_tuples (gconstpointer a, gconstpointer b, gpointer data)
{
  const WgTuples *tuples = data;
  const WgValue *first = wg_tuples_get (tuples, *(const guint *) a);
  const WgValue *second = wg_tuples_get (tuples, *(const guint *) b);

  for (guint i = 0; i < tuples->width; i++)
    if (first[i] != second[i])
      return wg_value_compare (first[i], second[i]);
  return 0;
}

guint *
wg_tuples_get_sorted_indices (const WgTuples *tuples)
{
  guint *order = g_new (guint, tuples->length + 1);

  for (guint i = 0; i < tuples->length; i++)
    order[i] = i;
  g_qsort_with_data (order, tuples->length, sizeof (guint), compare_tuples, (gpointer) tuples);
  return order;
}
