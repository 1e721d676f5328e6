/* Computes a dimension of a table from its other dimensions. */
#include "model/base/parallel.h"
#include "model/data/grouping.h"
#include "model/data/table.h"

/* Stores in @key the key that all non-constant @inputs share. Returns FALSE if they have different keys. */
static gboolean
find_shared_key (const WgDimension *const *inputs, guint n_inputs, WgKey *key)
{
  *key = (WgKey){ .n_codes = 1 };
  for (guint i = 0; i < n_inputs; i++)
    {
      if (inputs[i] == NULL || inputs[i]->key.codes == NULL)
        continue;
      if (key->codes != NULL && key->codes != inputs[i]->key.codes)
        return FALSE;
      *key = inputs[i]->key;
    }
  return TRUE;
}

typedef struct
{
  const WgGrouping *grouping;
  const guint32 *code_of_cell;
  WgKey key;
} EncodeJob;

static void
write_codes (guint worker, guint start, guint end, gpointer data)
{
  const EncodeJob *job = data;

  for (guint first = start; first < end; first += WG_BLOCK_SIZE)
    {
      guint count = MIN (WG_BLOCK_SIZE, end - first);
      guint32 cells[WG_BLOCK_SIZE];

      wg_grouping_compute_cells (job->grouping, first, NULL, count, cells);
      for (gsize i = 0; i < count; i++)
        cells[i] = job->code_of_cell[cells[i]];
      wg_codes_write ((void *) job->key.codes, job->key.width, first, cells, count);
    }
}

static void
derive_across_keys (WgTable *table, const char *name, const char *const *inputs, WgDeriveFunc derive,
                    gpointer data)
{
  g_autoptr (WgGrouping) grouping = wg_grouping_new (table, inputs);
  g_autoptr (WgTuples) results = wg_tuples_new (1);
  g_autofree guint32 *code_of_cell = g_new0 (guint32, grouping->n_cells);
  g_autofree gboolean *is_used = wg_grouping_find_used_cells (grouping);
  WgValue tuple[WG_MAX_TUPLE_WIDTH];
  WgKey key;

  for (guint cell = 0; cell < grouping->n_cells; cell++)
    if (is_used[cell])
      {
        WgValue result;

        wg_grouping_get_values (grouping, cell, tuple);
        result = derive (tuple, data);
        code_of_cell[cell] = wg_tuples_add (results, &result);
      }

  if (results->length <= 1)
    {
      wg_table_set_constant (table, name, results->length == 1 ? results->values[0] : WG_VALUE_MISSING);
      return;
    }

  key = (WgKey){ .width = wg_key_compute_width (results->length), .n_codes = results->length };
  key.codes = wg_table_take_block (table, g_malloc_n (table->n_records, key.width));
  wg_process_ranges_in_parallel (table->n_records, write_codes, &(EncodeJob){ grouping, code_of_cell, key });
  wg_table_set_dimension (
      table, (WgDimension){ name, key, wg_table_take_block (table, g_steal_pointer (&results->values)) });
}

void
wg_table_derive_dimension (WgTable *table, const char *name, const char *const *inputs, WgDeriveFunc derive,
                           gpointer data)
{
  const WgDimension *input_dimensions[WG_MAX_TUPLE_WIDTH];
  guint n_inputs = 0;
  WgValue *values;
  WgKey key;

  for (; inputs[n_inputs] != NULL; n_inputs++)
    input_dimensions[n_inputs] = wg_table_find_dimension (table, inputs[n_inputs]);
  if (!find_shared_key (input_dimensions, n_inputs, &key))
    {
      derive_across_keys (table, name, inputs, derive, data);
      return;
    }

  values = wg_table_take_block (table, g_new (WgValue, key.n_codes));
  for (guint code = 0; code < key.n_codes; code++)
    {
      WgValue tuple[WG_MAX_TUPLE_WIDTH];

      for (guint i = 0; i < n_inputs; i++)
        tuple[i] = input_dimensions[i] != NULL
                       ? input_dimensions[i]->values[input_dimensions[i]->key.codes != NULL ? code : 0]
                       : WG_VALUE_MISSING;
      values[code] = derive (tuple, data);
    }
  wg_table_set_dimension (table, (WgDimension){ name, key, values });
}
