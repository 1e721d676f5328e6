#include "model/query/partial-sort.h"

#define MIN_SAMPLED_LENGTH 1024
#define SAMPLE_SIZE 15

struct WgPartialSort
{
  WgSortKey *keys;
  guint8 *is_final; /* per key: TRUE if all smaller keys precede it and all larger keys follow it */
  guint length;
  WgSortKind kind;
  GRand *random;
};

WgPartialSort *
wg_partial_sort_new (WgSortKey *keys, guint length, WgSortKind kind)
{
  return g_memdup2 (
      &(WgPartialSort){ keys, g_new0 (guint8, length), length, kind, g_rand_new_with_seed (length) },
      sizeof (WgPartialSort));
}

void
wg_partial_sort_free (WgPartialSort *sort)
{
  g_free (sort->keys);
  g_free (sort->is_final);
  g_rand_free (sort->random);
  g_free (sort);
}

static inline gboolean
is_key_less (WgSortKind kind, WgSortKey a, WgSortKey b)
{
  if (kind == WG_SORT_NUMBERS)
    return (a.number < b.number) | ((a.number == b.number) & (a.id < b.id));
  if (a.value == b.value)
    return a.id < b.id;
  if (a.value == WG_VALUE_MISSING || b.value == WG_VALUE_MISSING)
    return b.value == WG_VALUE_MISSING;
  return (wg_value_compare (a.value, b.value) < 0) == (kind == WG_SORT_VALUES_ASCENDING);
}

static inline void
swap_keys (WgSortKey *a, WgSortKey *b)
{
  WgSortKey temporary = *a;

  *a = *b;
  *b = temporary;
}

/* Sorts a random sample and returns the index of the key expected next to @rank, towards the middle of the
 * range, so that the remaining partition is small. */
static guint
choose_pivot (WgPartialSort *sort, guint start, guint end, guint rank)
{
  guint size = end - start >= MIN_SAMPLED_LENGTH ? SAMPLE_SIZE : 1;
  guint sample_index = (guint64) (rank - start) * size / (end - start);
  guint sample[SAMPLE_SIZE] = { 0 };

  for (guint i = 0; i < size; i++)
    {
      guint random_index = start + g_rand_int (sort->random) % (end - start), insert_index = i;

      for (; insert_index > 0
             && is_key_less (sort->kind, sort->keys[random_index], sort->keys[sample[insert_index - 1]]);
           insert_index--)
        sample[insert_index] = sample[insert_index - 1];
      sample[insert_index] = random_index;
    }
  return sample[sample_index < size / 2   ? sample_index + 1
                : sample_index > size / 2 ? sample_index - 1
                                          : sample_index];
}

/* Partitions the keys from @start to @end around the key at @pivot_index, and returns its final index. */
static guint
partition_keys (WgPartialSort *sort, guint start, guint end, guint pivot_index)
{
  WgSortKey *keys = sort->keys, pivot = keys[pivot_index];
  WgSortKind kind = sort->kind;
  guint store_index = start;

  swap_keys (&keys[pivot_index], &keys[end - 1]);
  /* Branch-free, because the comparison results are unpredictable. */
  for (guint i = start; i < end - 1; i++)
    {
      gboolean is_less = is_key_less (kind, keys[i], pivot);

      swap_keys (&keys[i], &keys[store_index]);
      store_index += is_less;
    }
  swap_keys (&keys[store_index], &keys[end - 1]);
  sort->is_final[store_index] = TRUE;
  return store_index;
}

guint32
wg_partial_sort_get_id (WgPartialSort *sort, guint rank)
{
  guint start = rank, end = rank;

  if (sort->is_final[rank])
    return sort->keys[rank].id;
  while (start > 0 && !sort->is_final[start - 1])
    start--;
  while (end < sort->length && !sort->is_final[end])
    end++;
  while (start <= rank && rank < end)
    {
      guint pivot_index = partition_keys (sort, start, end, choose_pivot (sort, start, end, rank));

      if (pivot_index < rank)
        start = pivot_index + 1;
      else
        end = pivot_index;
    }
  return sort->keys[rank].id;
}
