#include "model/readers/ncu/advice-rows.h"

#include "model/base/input-limits.h"
#include "model/readers/ncu/markup.h"

enum
{
  CELL_ID,
  CELL_RULE,
  CELL_LEVEL,
  CELL_TEXT,
  CELL_SPEEDUP_TYPE,
  CELL_SPEEDUP,
  N_CELLS
};

static const char *const headers[N_CELLS] = {
  "ID", "Rule Name", "Rule Type", "Rule Description", "Estimated Speedup Type", "Estimated Speedup"
};

static const char *const level_names[WG_N_ADVICE_LEVELS] = {
  [WG_ADVICE_INFORMATION] = "INF", [WG_ADVICE_WARNING] = "WRN", [WG_ADVICE_OPTIMIZATION] = "OPT"
};

struct WgNcuAdviceRows
{
  int cells[N_CELLS]; /* -1 for a column that the page lacks */
  GMutex lock;
  GArray *advice;
};

WgNcuAdviceRows *
wg_ncu_advice_rows_new (const WgRow *header)
{
  WgNcuAdviceRows *rows = g_new (WgNcuAdviceRows, 1);

  for (guint i = 0; i < N_CELLS; i++)
    rows->cells[i] = wg_row_find_cell (header, WG_NAMES (headers[i]));
  g_mutex_init (&rows->lock);
  rows->advice = wg_advice_array_new ();
  return rows;
}

void
wg_ncu_advice_rows_free (WgNcuAdviceRows *rows)
{
  g_mutex_clear (&rows->lock);
  g_array_unref (rows->advice);
  g_free (rows);
}

/* A percentage has no group separator, so a comma is a decimal mark. */
static double
parse_percentage (WgSpan cell)
{
  WgDialect dialect = { .decimal_mark =
                            wg_span_find (cell, ",") != NULL ? WG_DECIMAL_COMMA : WG_DECIMAL_POINT };
  double percentage;

  return wg_number_parse (cell, &dialect, &percentage) ? percentage : NAN;
}

void
wg_ncu_advice_rows_read (WgNcuAdviceRows *rows, const WgBatch *batch)
{
  g_autoptr (GString) text = NULL;
  WgSpan cells[N_CELLS];
  WgAdvice advice = { 0 };
  guint64 id;

  for (guint i = 0; i < N_CELLS; i++)
    cells[i] = wg_batch_get_cell (batch, 0, rows->cells[i]);
  /* A message without a type is information. */
  while (cells[CELL_LEVEL].length > 0 && advice.level < WG_N_ADVICE_LEVELS
         && !wg_span_equals_text (cells[CELL_LEVEL], level_names[advice.level]))
    advice.level++;
  if (advice.level == WG_N_ADVICE_LEVELS || cells[CELL_TEXT].length == 0
      || !wg_unsigned_parse (cells[CELL_ID], 10, &id) || id > G_MAXUINT
      || cells[CELL_RULE].length > WG_MAX_NAME_BYTES)
    return;
  advice.id = (guint) id;
  advice.rule = wg_intern_span (cells[CELL_RULE]);
  advice.speedup = parse_percentage (cells[CELL_SPEEDUP]);
  advice.is_speedup_local = wg_span_equals_text (cells[CELL_SPEEDUP_TYPE], "local");
  text = wg_ncu_convert_markup (cells[CELL_TEXT]);
  g_string_replace (text, "\"\"", "\"", 0);

  g_mutex_lock (&rows->lock);
  wg_advice_array_add (rows->advice, advice, WG_EMPTY_SPAN, (WgSpan){ text->str, text->len });
  g_mutex_unlock (&rows->lock);
}

/* Workers add rows in any order, so the order must not depend on that of the array. */
static int
compare_advice (gconstpointer a, gconstpointer b)
{
  const WgAdvice *first = a, *second = b;

  if (first->id != second->id)
    return first->id < second->id ? -1 : 1;
  return first->rule != second->rule ? strcmp (first->rule, second->rule)
                                     : strcmp (first->text, second->text);
}

void
wg_ncu_advice_rows_finish (WgNcuAdviceRows *rows, WgReadContext *context, const WgTable *table)
{
  const WgDimension *ids = wg_table_find_dimension (table, WG_DIMENSION_ID);
  const WgDimension *symbols = wg_table_find_dimension (table, WG_DIMENSION_SYMBOL);
  g_autoptr (GHashTable) symbols_by_id = g_hash_table_new (NULL, NULL);

  for (guint i = 0; rows->advice->len > 0 && i < table->n_records; i++)
    g_hash_table_insert (symbols_by_id,
                         GUINT_TO_POINTER (wg_value_to_integer (wg_dimension_get_value (ids, i))),
                         (gpointer) wg_value_to_text (wg_dimension_get_value (symbols, i)));
  g_array_sort (rows->advice, compare_advice);
  for (guint i = 0; i < rows->advice->len; i++)
    {
      WgAdvice advice = *wg_advice_array_get (rows->advice, i);

      advice.run = table->run;
      advice.symbol = g_hash_table_lookup (symbols_by_id, GUINT_TO_POINTER (advice.id));
      if (advice.symbol != NULL)
        wg_advice_array_add_copy (context->file->advice, &advice);
    }
}
