#include "model/query/filter.h"

#include "model/query/filter-bitmap.h"

struct WgFilter
{
  GPtrArray *bitmaps; /* the WgFilterBitmap elements whose bits are not NULL */
  gboolean matches_none;
};

WgFilter *
wg_filter_new (const WgTable *table, const WgSelection *selection)
{
  WgFilter *filter = g_new0 (WgFilter, 1);

  filter->bitmaps = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_filter_bitmap_unref);
  for (guint i = 0; i < wg_selection_get_count (selection) && !filter->matches_none; i++)
    {
      WgFilterBitmap *bitmap = wg_table_get_filter_bitmap (table, wg_selection_get_predicate (selection, i));

      filter->matches_none = bitmap->matches_none;
      if (bitmap->bits != NULL)
        g_ptr_array_add (filter->bitmaps, bitmap);
      else
        wg_filter_bitmap_unref (bitmap);
    }
  return filter;
}

void
wg_filter_free (WgFilter *filter)
{
  g_ptr_array_unref (filter->bitmaps);
  g_free (filter);
}

gboolean
wg_filter_matches_all (const WgFilter *filter)
{
  return filter->bitmaps->len == 0 && !filter->matches_none;
}

gboolean
wg_filter_matches_none (const WgFilter *filter)
{
  return filter->matches_none;
}

guint
wg_filter_select_records (const WgFilter *filter, guint first, guint count, guint32 *records)
{
  guint end = first + count, n_selected = 0;

  if (wg_filter_matches_all (filter))
    for (; n_selected < count; n_selected++)
      records[n_selected] = first + n_selected;
  for (guint base = first / 64 * 64; base < end && filter->bitmaps->len > 0 && !filter->matches_none;
       base += 64)
    {
      guint64 bits =
          G_MAXUINT64 << (MAX (base, first) - base) & G_MAXUINT64 >> (base + 64 - MIN (base + 64, end));

      for (guint i = 0; i < filter->bitmaps->len; i++)
        bits &= ((const WgFilterBitmap *) filter->bitmaps->pdata[i])->bits[base / 64];
      for (; bits != 0; bits &= bits - 1)
        records[n_selected++] = base + __builtin_ctzll (bits);
    }
  return n_selected;
}
