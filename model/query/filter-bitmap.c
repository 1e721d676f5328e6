#include "model/query/filter-bitmap.h"

#include "model/base/parallel.h"
#include "model/data/grouping.h"

#define MIN_RECORDS_TO_CACHE 50000
#define MAX_CACHED_BITMAPS 8

/* One factor of a predicate: a match flag for each cell of a grouping, or ranges over the values of a
 * metric, which each term may combine with conditions on dimensions. */
typedef struct
{
  WgGrouping *grouping;
  guint8 *cell_matches;
  const WgPredicate *predicate;
  /* For each name of @predicate: a metric's values, else NULL and its dimension. */
  const double *columns[WG_MAX_PREDICATE_WIDTH];
  const WgDimension *dimensions[WG_MAX_PREDICATE_WIDTH];
} FilterTerm;

typedef struct
{
  const WgTable *table;
  WgFilterBitmap *bitmap;
  GArray *filter_terms;
} FilterJob;

static GMutex bitmap_cache_lock;

static void
clear_filter_term (gpointer data)
{
  FilterTerm *filter_term = data;

  g_clear_pointer (&filter_term->grouping, wg_grouping_free);
  g_free (filter_term->cell_matches);
}

static void
add_cell_filter_term (FilterJob *job, const WgPredicate *predicate)
{
  FilterTerm filter_term = { 0 };
  guint n_matching = 0;

  filter_term.grouping = wg_grouping_new (job->table, predicate->dimensions);
  filter_term.cell_matches = g_malloc (filter_term.grouping->n_cells);
  for (guint cell = 0; cell < filter_term.grouping->n_cells; cell++)
    {
      WgValue values[WG_MAX_PREDICATE_WIDTH];

      wg_grouping_get_values (filter_term.grouping, cell, values);
      filter_term.cell_matches[cell] = wg_predicate_matches (predicate, values);
      n_matching += filter_term.cell_matches[cell];
    }

  job->bitmap->matches_none |= n_matching == 0;
  if (n_matching == filter_term.grouping->n_cells)
    clear_filter_term (&filter_term);
  else
    g_array_append_val (job->filter_terms, filter_term);
}

/* Evaluates a single-term @predicate one dimension at a time, which avoids a match flag for every combination
 * of values. */
static void
add_dimension_filter_terms (FilterJob *job, const WgPredicate *predicate)
{
  for (guint i = 0; i < predicate->width; i++)
    {
      const WgCondition *condition = &wg_predicate_get_term (predicate, 0)[i];
      g_autoptr (WgPredicate) dimension_predicate =
          wg_predicate_new (NULL, WG_NAMES (predicate->dimensions[i]));

      if (condition->kind == WG_CONDITION_ANY)
        continue;
      wg_predicate_add_term (dimension_predicate, condition);
      add_cell_filter_term (job, dimension_predicate);
    }
}

static void
add_filter_terms (FilterJob *job, const WgPredicate *predicate)
{
  FilterTerm filter_term = { .predicate = predicate };
  gboolean has_metric = FALSE;

  for (guint i = 0; i < predicate->width; i++)
    {
      filter_term.dimensions[i] = wg_table_find_dimension (job->table, predicate->dimensions[i]);
      if (filter_term.dimensions[i] == NULL)
        filter_term.columns[i] = wg_table_find_values (job->table, predicate->dimensions[i]);
      has_metric |= filter_term.columns[i] != NULL;
    }
  if (has_metric)
    g_array_append_val (job->filter_terms, filter_term);
  else if (predicate->n_terms == 1)
    add_dimension_filter_terms (job, predicate);
  else
    add_cell_filter_term (job, predicate);
}

static gboolean
matches_condition (const FilterTerm *filter_term, guint position, const WgCondition *condition, gsize record)
{
  const double *column = filter_term->columns[position];
  WgValue value = wg_dimension_get_value (filter_term->dimensions[position], record);
  double number;

  if (condition->kind != WG_CONDITION_RANGE)
    return condition->kind == WG_CONDITION_ANY || (column == NULL && value == condition->value);
  number = column != NULL ? column[record] : wg_value_to_number (value);
  return number >= condition->low && number <= condition->high;
}

static gboolean
matches_record (const FilterTerm *filter_term, gsize record)
{
  const WgPredicate *predicate = filter_term->predicate;

  for (guint i = 0; i < predicate->n_terms; i++)
    {
      const WgCondition *term = wg_predicate_get_term (predicate, i);
      guint position = 0;

      while (position < predicate->width
             && matches_condition (filter_term, position, &term[position], record))
        position++;
      if (position == predicate->width)
        return TRUE;
    }
  return FALSE;
}

static void
filter_block (const FilterTerm *filter_term, guint first, guint count, guint8 *restrict matches)
{
  guint32 cells[WG_BLOCK_SIZE];

  if (filter_term->predicate != NULL)
    {
      for (gsize i = 0; i < count; i++)
        matches[i] &= matches_record (filter_term, first + i);
      return;
    }
  wg_grouping_compute_cells (filter_term->grouping, first, NULL, count, cells);
  for (gsize i = 0; i < count; i++)
    matches[i] &= filter_term->cell_matches[cells[i]];
}

/* Packs 64 bytes that are 0 or 1 into bits. The multiplication gathers the low bits of eight bytes in the top
 * byte. */
static guint64
pack_bits (const guint8 *matches)
{
  guint64 bits = 0, word;

  for (gsize i = 0; i < 64; i += 8)
    {
      memcpy (&word, matches + i, sizeof word);
      bits |= GUINT64_FROM_LE (word) * G_GUINT64_CONSTANT (0x0102040810204080) >> 56 << i;
    }
  return bits;
}

/* A block belongs to the range that contains its first record, so that no two workers write the same word. */
static void
filter_range (guint worker, guint start, guint end, gpointer data)
{
  const FilterJob *job = data;

  for (guint first = (start + WG_BLOCK_SIZE - 1) / WG_BLOCK_SIZE * WG_BLOCK_SIZE; first < end;
       first += WG_BLOCK_SIZE)
    {
      guint count = MIN (WG_BLOCK_SIZE, job->table->n_records - first);
      guint8 matches[WG_BLOCK_SIZE] = { 0 };

      memset (matches, 1, count);
      for (guint i = 0; i < job->filter_terms->len; i++)
        filter_block (&g_array_index (job->filter_terms, FilterTerm, i), first, count, matches);
      for (guint i = 0; i < count; i += 64)
        job->bitmap->bits[(first + i) / 64] = pack_bits (matches + i);
    }
}

gboolean
wg_predicate_can_match_table (const WgPredicate *predicate, const WgTable *table)
{
  g_autoptr (GArray) filter_terms = g_array_new (FALSE, FALSE, sizeof (FilterTerm));
  FilterJob job = { table, &(WgFilterBitmap){ 0 }, filter_terms };

  g_array_set_clear_func (filter_terms, clear_filter_term);
  add_filter_terms (&job, predicate);
  return !job.bitmap->matches_none;
}

static WgFilterBitmap *
create_bitmap (const WgTable *table, WgPredicate *predicate)
{
  g_autoptr (GArray) filter_terms = g_array_new (FALSE, FALSE, sizeof (FilterTerm));
  FilterJob job = { table, g_atomic_rc_box_new0 (WgFilterBitmap), filter_terms };

  g_array_set_clear_func (filter_terms, clear_filter_term);
  job.bitmap->predicate = wg_predicate_copy (predicate); /* the caller may add terms later */
  add_filter_terms (&job, predicate);
  if (filter_terms->len > 0 && !job.bitmap->matches_none)
    {
      job.bitmap->bits = g_new (guint64, table->n_records / 64 + 1);
      wg_process_ranges_in_parallel (table->n_records, filter_range, &job);
    }
  return job.bitmap;
}

static void
clear_bitmap (gpointer data)
{
  wg_predicate_unref (((WgFilterBitmap *) data)->predicate);
  g_free (((WgFilterBitmap *) data)->bits);
}

void
wg_filter_bitmap_unref (WgFilterBitmap *bitmap)
{
  g_atomic_rc_box_release_full (bitmap, clear_bitmap);
}

/* Removes the bitmap of @predicate from the cache of @table and returns it, or NULL. */
static WgFilterBitmap *
steal_cached_bitmap (WgTable *table, const WgPredicate *predicate)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&bitmap_cache_lock);

  if (table->filter_bitmaps == NULL)
    table->filter_bitmaps = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_filter_bitmap_unref);
  for (guint i = 0; i < table->filter_bitmaps->len; i++)
    if (wg_predicate_equal (((WgFilterBitmap *) table->filter_bitmaps->pdata[i])->predicate, predicate))
      return g_ptr_array_steal_index (table->filter_bitmaps, i);
  return NULL;
}

static void
cache_bitmap (WgTable *table, WgFilterBitmap *bitmap)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&bitmap_cache_lock);

  g_ptr_array_insert (table->filter_bitmaps, 0, g_atomic_rc_box_acquire (bitmap));
  g_ptr_array_set_size (table->filter_bitmaps, MIN (table->filter_bitmaps->len, MAX_CACHED_BITMAPS));
}

WgFilterBitmap *
wg_table_get_filter_bitmap (const WgTable *table, WgPredicate *predicate)
{
  WgFilterBitmap *bitmap;

  if (table->n_records < MIN_RECORDS_TO_CACHE)
    return create_bitmap (table, predicate);
  bitmap = steal_cached_bitmap ((WgTable *) table, predicate);
  if (bitmap == NULL)
    bitmap = create_bitmap (table, predicate);
  cache_bitmap ((WgTable *) table, bitmap);
  return bitmap;
}
