#include "model/parse/trace/correlation-index.h"

/* The number of elements on each side of the cursor that are searched first. */
#define NEIGHBOR_COUNT 2

WgCorrelationIndex *
wg_correlation_index_new (void)
{
  WgCorrelationIndex index = { .ascending_ids = g_array_new (FALSE, FALSE, sizeof (gint64)),
                               .ascending_numbers = g_array_new (FALSE, FALSE, sizeof (guint32)),
                               .other_ids = wg_tuples_new (1),
                               .other_numbers = g_array_new (FALSE, FALSE, sizeof (guint32)) };

  return g_memdup2 (&index, sizeof index);
}

void
wg_correlation_index_free (WgCorrelationIndex *index)
{
  g_array_unref (index->ascending_ids);
  g_array_unref (index->ascending_numbers);
  wg_tuples_free (index->other_ids);
  g_array_unref (index->other_numbers);
  g_free (index);
}

/* Moves the cursor to the first ascending ID that is not less than @id. */
static void
move_cursor (WgCorrelationIndex *index, gint64 id)
{
  const gint64 *ids = (const gint64 *) index->ascending_ids->data;
  guint low = 0, high = index->ascending_ids->len;

  if (index->cursor >= NEIGHBOR_COUNT && ids[index->cursor - NEIGHBOR_COUNT] < id)
    low = index->cursor - NEIGHBOR_COUNT + 1;
  if (index->cursor + NEIGHBOR_COUNT < high && ids[index->cursor + NEIGHBOR_COUNT] >= id)
    high = index->cursor + NEIGHBOR_COUNT;
  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (ids[middle] < id)
        low = middle + 1;
      else
        high = middle;
    }
  index->cursor = low;
}

guint32
wg_correlation_index_find (WgCorrelationIndex *index, gint64 id)
{
  guint position;

  if (id < 0)
    return 0;
  move_cursor (index, id);
  if (index->cursor < index->ascending_ids->len
      && g_array_index (index->ascending_ids, gint64, index->cursor) == id)
    return g_array_index (index->ascending_numbers, guint32, index->cursor);
  position = wg_tuples_find (index->other_ids, (WgValue[]){ wg_value_from_integer (id) });
  return position != WG_NOT_FOUND ? g_array_index (index->other_numbers, guint32, position) : 0;
}

guint32
wg_correlation_index_add (WgCorrelationIndex *index, gint64 id)
{
  GArray *ids = index->ascending_ids;
  gboolean is_largest = ids->len == 0 || id > g_array_index (ids, gint64, ids->len - 1);
  guint32 number = is_largest ? 0 : wg_correlation_index_find (index, id);

  if (id < 0 || number != 0)
    return number;
  number = ++index->n_ids;
  if (is_largest)
    g_array_append_val (ids, id);
  else
    wg_tuples_add (index->other_ids, (WgValue[]){ wg_value_from_integer (id) });
  g_array_append_val (is_largest ? index->ascending_numbers : index->other_numbers, number);
  return number;
}
