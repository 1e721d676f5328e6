#include "model/query/rollup.h"

#include "model/base/parallel.h"
#include "model/data/grouping.h"

#define MIN_ROLLUP_RECORDS 100000
/* A rollup must be smaller than its table by this factor to amortize the time to build it. */
#define MIN_REDUCTION_FACTOR 8
#define MAX_CACHE_ENTRIES 24

/* One bit for each of the first MAX_KEYS dimensions of a table. Dimensions that share a key use the bit of
 * the first one. */
typedef guint64 KeySet;
#define MAX_KEYS 64

typedef struct
{
  KeySet keys;
  WgTable *rollup; /* NULL if these keys have too many combinations */
} RollupCacheEntry;

/* The combination of a record is the mixed-radix number whose digits are the codes of its keys. */
typedef struct
{
  WgKey keys[MAX_KEYS];
  guint n_keys;
  WgTuples *combinations[WG_MAX_WORKERS];
  guint32 *counts[WG_MAX_WORKERS];
  gint is_limit_exceeded;
} CombinationCount;

static GMutex rollup_cache_lock;

static guint
find_first_dimension_with_key (const WgTable *table, const WgKey *key)
{
  guint index = 0;

  while (wg_table_get_dimension (table, index)->key.codes != key->codes)
    index++;
  return index;
}

/* Adds the keys of @names to @keys. Returns FALSE if a name requires individual records or its index is at
 * least MAX_KEYS. */
static gboolean
add_keys (const WgTable *table, const char *const *names, KeySet *keys)
{
  for (; *names != NULL; names++)
    {
      const WgDimension *dimension = wg_table_find_dimension (table, *names);
      guint index;

      if (dimension == NULL
          && (g_strv_contains (WG_NAMES (WG_DIMENSION_RECORD, wg_table_get_weight_name (table)), *names)
              || wg_table_find_column (table, *names) != NULL))
        return FALSE;
      if (dimension == NULL || dimension->key.codes == NULL)
        continue;
      index = find_first_dimension_with_key (table, &dimension->key);
      if (index >= MAX_KEYS)
        return FALSE;
      *keys |= (KeySet) 1 << index;
    }
  return TRUE;
}

static void
count_combinations (guint worker, guint start, guint end, gpointer data)
{
  CombinationCount *counter = data;
  guint max_combinations = (end - start) / MIN_REDUCTION_FACTOR;
  WgTuples *combinations = counter->combinations[worker] = wg_tuples_new (1);
  guint32 *counts = counter->counts[worker] = g_new0 (guint32, max_combinations + WG_BLOCK_SIZE);

  for (guint first = start; first < end && !g_atomic_int_get (&counter->is_limit_exceeded);
       first += WG_BLOCK_SIZE)
    {
      guint count = MIN (WG_BLOCK_SIZE, end - first);
      WgValue block[WG_BLOCK_SIZE] = { 0 };
      guint32 indices[WG_BLOCK_SIZE];

      for (guint k = 0; k < counter->n_keys; k++)
        {
          const WgKey key = counter->keys[k];

          for (gsize i = 0; i < count; i++)
            block[i] = block[i] * key.n_codes + wg_key_get_code (&key, first + i);
        }
      wg_tuples_add_all (combinations, block, count, indices);
      for (gsize i = 0; i < count; i++)
        counts[indices[i]]++;
      if (combinations->length > max_combinations)
        g_atomic_int_set (&counter->is_limit_exceeded, TRUE);
    }
}

/* Removes the least significant digit from each of @combinations, and adds the dimensions of @key to
 * @rollup. */
static void
unpack_key (WgTable *rollup, const WgTable *table, const WgKey *key, WgValue *combinations)
{
  g_autofree guint32 *codes = g_new (guint32, rollup->n_records);
  WgKey packed;

  for (guint i = 0; i < rollup->n_records; i++)
    {
      codes[i] = combinations[i] % key->n_codes;
      combinations[i] /= key->n_codes;
    }
  packed = wg_table_pack_key (rollup, codes, key->n_codes);
  for (guint i = 0; i < table->dimensions->len; i++)
    if (wg_table_get_dimension (table, i)->key.codes == key->codes)
      wg_table_set_dimension (rollup, (WgDimension){ wg_table_get_dimension (table, i)->name, packed,
                                                     wg_table_get_dimension (table, i)->values });
}

/* Concatenates the combinations of all workers, because a combination may occur in several records of a
 * rollup. */
static WgTable *
build_rollup_table (const WgTable *table, const CombinationCount *counter, guint n_workers)
{
  g_autoptr (GArray) combinations = g_array_new (FALSE, FALSE, sizeof (WgValue));
  WgTable *rollup;
  double *weights;

  for (guint i = 0; i < n_workers; i++)
    g_array_append_vals (combinations, counter->combinations[i]->values, counter->combinations[i]->length);
  rollup = wg_table_new (table->schema, combinations->len);
  weights = wg_table_take_block (rollup, g_new (double, rollup->n_records));
  wg_table_set_column (
      rollup, (WgColumn){ { wg_table_get_weight_name (table), .aggregation = WG_AGGREGATION_SUM }, weights });
  for (guint i = 0; i < n_workers; i++)
    for (guint j = 0; j < counter->combinations[i]->length; j++)
      *weights++ = counter->counts[i][j];

  for (guint k = counter->n_keys; k-- > 0;)
    unpack_key (rollup, table, &counter->keys[k], (WgValue *) combinations->data);
  for (guint i = 0; i < table->dimensions->len; i++)
    if (wg_table_get_dimension (table, i)->key.codes == NULL)
      wg_table_set_dimension (rollup, *wg_table_get_dimension (table, i));
  return rollup;
}

static WgTable *
create_rollup (const WgTable *table, KeySet keys)
{
  CombinationCount counter = { 0 };
  double n_possible = 1;
  WgTable *rollup;
  guint n_workers;

  for (guint i = 0; i < MAX_KEYS; i++)
    if ((keys >> i & 1) != 0)
      {
        counter.keys[counter.n_keys++] = wg_table_get_dimension (table, i)->key;
        n_possible *= wg_table_get_dimension (table, i)->key.n_codes;
      }
  if (n_possible > 0x1p62)
    return NULL;

  n_workers = wg_process_ranges_in_parallel (table->n_records, count_combinations, &counter);
  rollup = !counter.is_limit_exceeded ? build_rollup_table (table, &counter, n_workers) : NULL;
  for (guint i = 0; i < n_workers; i++)
    {
      wg_tuples_free (counter.combinations[i]);
      g_free (counter.counts[i]);
    }
  return rollup;
}

static void
clear_cache_entry (gpointer data)
{
  g_clear_pointer (&((RollupCacheEntry *) data)->rollup, wg_table_unref);
}

static gboolean
is_rollup_infeasible (const GArray *cache, KeySet keys)
{
  for (guint i = 0; i < cache->len; i++)
    if (g_array_index (cache, RollupCacheEntry, i).rollup == NULL
        && (g_array_index (cache, RollupCacheEntry, i).keys & ~keys) == 0)
      return TRUE;
  return cache->len >= MAX_CACHE_ENTRIES;
}

/* Returns a cached rollup that has @required_keys. Otherwise returns NULL and sets @keys_to_build to the keys
 * for a new rollup, or to 0 if none should be built. */
static const WgTable *
find_cached_rollup (WgTable *table, KeySet required_keys, KeySet *keys_to_build)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&rollup_cache_lock);

  *keys_to_build = 0;
  /* Build no rollup for the first query: for a single query, as on the command line, a scan is faster. */
  if (table->rollups == NULL)
    {
      table->rollups = g_array_new (FALSE, FALSE, sizeof (RollupCacheEntry));
      g_array_set_clear_func (table->rollups, clear_cache_entry);
      return NULL;
    }

  *keys_to_build = !is_rollup_infeasible (table->rollups, required_keys) ? required_keys : 0;
  for (guint i = 0; i < table->rollups->len; i++)
    {
      const RollupCacheEntry *entry = &g_array_index (table->rollups, RollupCacheEntry, i);

      if (entry->rollup != NULL && (required_keys & ~entry->keys) == 0)
        return entry->rollup;
      /* A click filters one view by the keys of another, so extend a rollup to the union of their keys. */
      if (entry->rollup != NULL && !is_rollup_infeasible (table->rollups, required_keys | entry->keys))
        *keys_to_build = required_keys | entry->keys;
    }
  return NULL;
}

const WgTable *
wg_table_get_rollup (const WgTable *table, const char *const *group_by, const WgSelection *where)
{
  KeySet required_keys = 0;

  if (table->n_records < MIN_ROLLUP_RECORDS || wg_table_get_weights (table) != NULL
      || !add_keys (table, group_by, &required_keys))
    return NULL;
  for (guint i = 0; i < wg_selection_get_count (where); i++)
    if (!add_keys (table, wg_selection_get_predicate (where, i)->dimensions, &required_keys))
      return NULL;

  for (;;)
    {
      RollupCacheEntry entry;
      const WgTable *rollup = find_cached_rollup ((WgTable *) table, required_keys, &entry.keys);

      if (rollup != NULL || entry.keys == 0)
        return rollup;
      entry.rollup = create_rollup (table, entry.keys);
      g_mutex_lock (&rollup_cache_lock);
      g_array_append_val (table->rollups, entry);
      g_mutex_unlock (&rollup_cache_lock);
    }
}
