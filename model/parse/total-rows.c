#include "model/parse/total-rows.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/data/record-copy.h"
#include "model/data/tuples.h"

#define MAX_DECIMALS 9
#define RELATIVE_TOLERANCE 1e-12
/* A row under an ambiguous label is data if a value is below this fraction of the largest in its block. */
#define MIN_STALE_FRACTION 0.5

typedef enum
{
  LABEL_NUMBER, /* or missing */
  LABEL_TEXT,
  LABEL_SUM, /* such as "sum" or "all", which may also name data */
  LABEL_TOTAL,
  LABEL_MEAN
} LabelKind;

/* A position between rows is an array of the cumulative sums of the data rows before it, at these indices. */
enum
{
  ROW_COUNT, /* excludes rows of zeros */
  ROW_COUNT_WITH_ZEROS,
  MISSING_CELL_COUNT,
  MAGNITUDE, /* over all columns; never decreases, so positions can be bisected */
  FIRST_COLUMN
};

typedef enum
{
  ROW_DATA,
  ROW_AMBIGUOUS, /* either data or a stale total */
  ROW_TOTAL,
  ROW_STALE_TOTAL
} RowKind;

typedef struct
{
  GPtrArray *keys;     /* WgDimension */
  GPtrArray *columns;  /* const double * */
  guint8 *label_kinds; /* LabelKind per record */
  const WgTotalRowSpec *spec;
} Detector;

typedef struct
{
  const Detector *detector;
  guint width;         /* elements of a position */
  double *position;    /* before the current row */
  double *group_start; /* where the first key last changed */
  GArray *boundaries;  /* positions at which a block can start */
  int previous_record; /* the last data row, or -1 */
} Scan;

gboolean
wg_is_total_label (WgSpan label)
{
  label.length -= wg_span_ends_with (label, ":");
  return wg_header_matches (label, WG_NAMES ("total", "totals", "subtotal", "grand total", "gesamt", "summe",
                                             "合计", "总计", "小计", "汇总"));
}

static LabelKind
classify_label (WgValue label)
{
  WgSpan text = wg_span_from_text (wg_value_is_number (label) ? "" : wg_value_to_text (label));
  LabelKind kind = text.length > 0 ? LABEL_TEXT : LABEL_NUMBER;

  for (WgSpan word; (word = wg_span_take_word (&text)).length > 0;)
    {
      word.length -= wg_span_ends_with (word, ":");
      if (wg_header_matches (word, WG_NAMES ("average", "avg", "mean")))
        return LABEL_MEAN;
      if (wg_is_total_label (word))
        kind = LABEL_TOTAL;
      else if (wg_header_matches (word, WG_NAMES ("sum", "overall", "all", "ergebnis")))
        kind = MAX (kind, LABEL_SUM);
    }
  return kind;
}

static guint8 *
classify_rows (const GPtrArray *keys, guint n_records)
{
  guint8 *row_kinds = g_new0 (guint8, n_records);

  for (guint i = 0; i < keys->len; i++)
    {
      const WgDimension *key = keys->pdata[i];
      g_autofree guint8 *kinds = g_new (guint8, key->key.n_codes);

      for (guint code = 0; code < key->key.n_codes; code++)
        kinds[code] = classify_label (key->values[code]);
      for (guint record = 0; record < n_records; record++)
        row_kinds[record] = MAX (row_kinds[record], kinds[wg_key_get_code (&key->key, record)]);
    }
  return row_kinds;
}

static WgRowHint
get_hint (const Detector *detector, guint record)
{
  return detector->spec->hints != NULL ? detector->spec->hints[record] : WG_ROW_HINT_NONE;
}

static gboolean
has_cell (const Detector *detector, guint column, guint record)
{
  return isfinite (((const double *) detector->columns->pdata[column])[record]);
}

static double
get_cell (const Detector *detector, guint column, guint record)
{
  return has_cell (detector, column, record) ? ((const double *) detector->columns->pdata[column])[record]
                                             : 0;
}

static double
get_magnitude (const Detector *detector, guint record)
{
  double magnitude = 0;

  for (guint column = 0; column < detector->columns->len; column++)
    magnitude += fabs (get_cell (detector, column, record));
  return magnitude;
}

static WgValue
get_key (const Detector *detector, guint index, guint record)
{
  return wg_dimension_get_value (detector->keys->pdata[index], record);
}

/* Returns TRUE if @printed is @exact, rounded to the decimals of @printed. */
static gboolean
is_rounded_value (double printed, double exact)
{
  int n_decimals = 0;

  while (n_decimals < MAX_DECIMALS && fabs (remainder (printed * wg_powers_of_ten[n_decimals], 1)) > 1e-6)
    n_decimals++;
  return fabs (printed - exact) <= 0.5 / wg_powers_of_ten[n_decimals] + RELATIVE_TOLERANCE * fabs (exact);
}

static gboolean
is_equal_value (const Detector *detector, double printed, double exact)
{
  return detector->spec->relative_tolerance > 0
             ? fabs (printed - exact) <= detector->spec->relative_tolerance * fabs (printed)
             : is_rounded_value (printed, exact);
}

/* Returns TRUE if @record equals the sum, divided by @divisor, of the data rows since @start. Under a total's
 * label, columns may be empty, and each missing cell of the block excuses one column, but most must match. */
static gboolean
matches_block (const Scan *scan, guint record, const double *start, double divisor)
{
  const Detector *detector = scan->detector;
  gboolean has_label =
      detector->label_kinds[record] == LABEL_SUM || detector->label_kinds[record] == LABEL_TOTAL;
  gboolean may_be_partial = has_label || get_hint (detector, record) == WG_ROW_HINT_ONLY_SUMS;
  double n_missing = has_label ? scan->position[MISSING_CELL_COUNT] - start[MISSING_CELL_COUNT] : 0;
  guint n_matches = 0, n_mismatches = 0;

  for (guint i = FIRST_COLUMN; i < scan->width && n_mismatches <= n_missing; i++)
    if (may_be_partial && !has_cell (detector, i - FIRST_COLUMN, record))
      continue;
    else if (is_equal_value (detector, get_cell (detector, i - FIRST_COLUMN, record),
                             (scan->position[i] - start[i]) / divisor))
      n_matches++;
    else
      n_mismatches++;
  return n_mismatches <= n_missing && n_mismatches < n_matches;
}

static gboolean
is_last_key_missing (const Scan *scan, guint record)
{
  for (guint i = scan->detector->keys->len; scan->previous_record >= 0 && i-- > 0;)
    if (get_key (scan->detector, i, scan->previous_record) != WG_VALUE_MISSING)
      return get_key (scan->detector, i, record) == WG_VALUE_MISSING;
  return FALSE;
}

#define get_boundary(scan, i) (&g_array_index ((scan)->boundaries, double, (gsize) (i) * (scan)->width))
#define count_boundaries(scan) ((scan)->boundaries->len / (scan)->width)

/* Returns the last boundary whose block has at least @magnitude, or the first boundary. */
static const double *
find_boundary (const Scan *scan, double magnitude)
{
  guint index = 0;

  for (guint count = count_boundaries (scan); count > 1; count -= count / 2)
    if (get_boundary (scan, index + count / 2)[MAGNITUDE]
        <= scan->position[MAGNITUDE] * (1 + RELATIVE_TOLERANCE) - magnitude)
      index += count / 2;
  return get_boundary (scan, index);
}

/* Returns the start of the block that @record summarizes, or NULL. */
static const double *
find_block_start (const Scan *scan, guint record, gboolean accepts_unmarked)
{
  const Detector *detector = scan->detector;
  LabelKind kind = detector->label_kinds[record];
  gboolean is_marked = kind >= LABEL_SUM || is_last_key_missing (scan, record);
  double magnitude = get_magnitude (detector, record);
  const double *starts[] = { get_boundary (scan, count_boundaries (scan) - 1),
                             find_boundary (scan, magnitude), get_boundary (scan, 0),
                             is_marked ? scan->group_start : NULL };

  if (magnitude == 0 || get_hint (detector, record) == WG_ROW_HINT_DATA
      || (!is_marked && get_hint (detector, record) != WG_ROW_HINT_ONLY_SUMS
          && (!accepts_unmarked || (kind == LABEL_NUMBER && detector->keys->len > 0))))
    return NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (starts) && starts[i] != NULL; i++)
    if (scan->position[ROW_COUNT] - starts[i][ROW_COUNT] >= (is_marked ? 1 : 2)
        && matches_block (
            scan, record, starts[i],
            kind == LABEL_MEAN ? scan->position[ROW_COUNT_WITH_ZEROS] - starts[i][ROW_COUNT_WITH_ZEROS] : 1))
      return starts[i];

  /* A sum over the whole column includes the earlier totals, so it counts each data row two or three times.
   */
  for (guint factor = 2; factor <= 3 && count_boundaries (scan) > 1; factor++)
    if (matches_block (scan, record, get_boundary (scan, 0), 1.0 / factor))
      return get_boundary (scan, 0);
  return NULL;
}

/* The boundaries inside a block that has a total cannot start another block. */
static void
close_block (Scan *scan, double rows_before_block)
{
  while (get_boundary (scan, count_boundaries (scan) - 1)[ROW_COUNT] > rows_before_block)
    g_array_set_size (scan->boundaries, scan->boundaries->len - scan->width);
  g_array_append_vals (scan->boundaries, scan->position, scan->width);
}

static void
add_data_row (Scan *scan, guint record)
{
  const Detector *detector = scan->detector;
  double magnitude = get_magnitude (detector, record);

  if (detector->keys->len > 1 && scan->previous_record >= 0
      && get_key (detector, 0, record) != WG_VALUE_MISSING
      && get_key (detector, 0, record) != get_key (detector, 0, scan->previous_record))
    memcpy (scan->group_start, scan->position, scan->width * sizeof (double));
  scan->position[ROW_COUNT] += magnitude > 0;
  scan->position[ROW_COUNT_WITH_ZEROS]++;
  scan->position[MAGNITUDE] += magnitude;
  for (guint i = FIRST_COLUMN; i < scan->width; i++)
    {
      scan->position[i] += get_cell (detector, i - FIRST_COLUMN, record);
      scan->position[MISSING_CELL_COUNT] += !has_cell (detector, i - FIRST_COLUMN, record);
    }
  scan->previous_record = (int) record;
}

/* Returns the @records that summarize a block before them in scan order. If @assumes_subtotals, any row may
 * be an unmarked total, but NULL is returned if data rows remain after the last total. */
static GArray *
scan_rows (const Detector *detector, const GArray *records, gboolean is_reversed, gboolean assumes_subtotals)
{
  guint width = FIRST_COLUMN + detector->columns->len;
  g_autofree double *positions = g_new0 (double, (gsize) 2 * width);
  g_autoptr (GArray) boundaries =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (double)), positions, width);
  g_autoptr (GArray) totals = g_array_new (FALSE, FALSE, sizeof (guint));
  Scan scan = { detector, width, positions, positions + width, boundaries, -1 };
  gboolean ends_with_total = FALSE;

  for (guint i = 0; i < records->len; i++)
    {
      guint record = g_array_index (records, guint, is_reversed ? records->len - 1 - i : i);
      const double *start = find_block_start (
          &scan, record, assumes_subtotals || (!detector->spec->requires_marker && i + 1 == records->len));

      ends_with_total = start != NULL;
      if (start == NULL)
        add_data_row (&scan, record);
      else
        {
          g_array_append_val (totals, record);
          close_block (&scan, start[ROW_COUNT]);
        }
    }
  return ends_with_total || !assumes_subtotals ? g_steal_pointer (&totals) : NULL;
}

static GArray *
find_totals (const Detector *detector, const GArray *records, gboolean is_reversed)
{
  GArray *totals = detector->spec->requires_marker ? NULL : scan_rows (detector, records, is_reversed, TRUE);

  return totals != NULL ? totals : scan_rows (detector, records, is_reversed, FALSE);
}

static gboolean
has_any_key (const Detector *detector, guint record)
{
  for (guint i = 0; i < detector->keys->len; i++)
    if (get_key (detector, i, record) != WG_VALUE_MISSING)
      return TRUE;
  return detector->keys->len == 0;
}

/* Returns the kind of @record if it is larger than the rows that it would summarize. */
static RowKind
classify_large_row (const Detector *detector, guint record)
{
  LabelKind kind = detector->label_kinds[record];

  if (get_hint (detector, record) == WG_ROW_HINT_DATA)
    return ROW_DATA;
  if (kind == LABEL_TOTAL)
    return ROW_STALE_TOTAL;
  return (kind == LABEL_SUM && detector->spec->hints == NULL) || !has_any_key (detector, record)
                 || get_hint (detector, record) == WG_ROW_HINT_ONLY_SUMS
             ? ROW_AMBIGUOUS
             : ROW_DATA;
}

static gboolean
could_sum_block (const Detector *detector, guint record, const double *maxima, guint n_block_rows)
{
  for (guint column = 0; column < detector->columns->len; column++)
    if (has_cell (detector, column, record)
        && get_cell (detector, column, record) < MIN_STALE_FRACTION * maxima[column])
      return FALSE;
  return n_block_rows >= 2;
}

/* Compares each marked row with the largest data row of the last block before it in scan order. */
static void
mark_stale_totals (const Detector *detector, const GArray *records, gboolean is_reversed, guint8 *row_kinds)
{
  g_autofree double *maxima = g_new0 (double, detector->columns->len);
  double max_magnitude = 0;
  guint n_block_rows = 0;
  gboolean is_block_closed = TRUE;

  for (guint i = 0; i < records->len; i++)
    {
      guint record = g_array_index (records, guint, is_reversed ? records->len - 1 - i : i);
      RowKind kind = row_kinds[record] == ROW_TOTAL ? ROW_TOTAL : classify_large_row (detector, record);
      double magnitude = get_magnitude (detector, record);

      if (kind == ROW_DATA)
        {
          max_magnitude = is_block_closed ? magnitude : fmax (max_magnitude, magnitude);
          n_block_rows = is_block_closed ? 1 : n_block_rows + 1;
          for (guint column = 0; column < detector->columns->len; column++)
            maxima[column] = fmax (is_block_closed ? 0 : maxima[column], get_cell (detector, column, record));
        }
      else if ((max_magnitude > 0 && magnitude > max_magnitude
                && (kind != ROW_AMBIGUOUS || could_sum_block (detector, record, maxima, n_block_rows)))
               || (kind == ROW_STALE_TOTAL && get_hint (detector, record) == WG_ROW_HINT_ONLY_SUMS))
        row_kinds[record] = kind;
      is_block_closed = kind != ROW_DATA;
    }
}

static void
mark_totals (const Detector *detector, const GArray *records, guint8 *row_kinds)
{
  g_autoptr (GArray) below = find_totals (detector, records, FALSE);
  g_autoptr (GArray) above = find_totals (detector, records, TRUE);
  const GArray *totals = above->len > below->len ? above : below;

  for (guint i = 0; i < totals->len; i++)
    row_kinds[g_array_index (totals, guint, i)] = ROW_TOTAL;
  if (!detector->spec->detects_stale_totals)
    return;
  mark_stale_totals (detector, records, FALSE, row_kinds);
  mark_stale_totals (detector, records, TRUE, row_kinds);
}

static char *
format_row_keys (const Detector *detector, guint record)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < detector->keys->len; i++)
    if (get_key (detector, i, record) != WG_VALUE_MISSING)
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "",
                              wg_value_to_text (get_key (detector, i, record)));
  return g_string_free (text, FALSE);
}

/* Returns the first ambiguous row, or WG_NOT_FOUND. Such labels name data if a row that has one is clearly no
 * total. */
static guint
find_ambiguous_row (const Detector *detector, const guint8 *row_kinds, guint n_records)
{
  guint first = WG_NOT_FOUND;

  for (guint record = 0; record < n_records; record++)
    if (row_kinds[record] == ROW_AMBIGUOUS)
      first = MIN (first, record);
  for (guint record = 0; first != WG_NOT_FOUND && record < n_records; record++)
    if (row_kinds[record] == ROW_DATA && classify_large_row (detector, record) == ROW_AMBIGUOUS
        && detector->label_kinds[record] == detector->label_kinds[first]
        && get_magnitude (detector, record) > 0)
      return WG_NOT_FOUND;
  return first;
}

static void
report_ambiguous_row (WgReadContext *context, const Detector *detector, guint record)
{
  g_autofree char *keys = format_row_keys (detector, record);
  g_autofree char *row =
      keys[0] != '\0' ? g_strdup_printf (_ ("The row “%s”"), keys) : g_strdup (_ ("A row without a name"));

  wg_read_context_take_error (
      context,
      g_error_new (
          WG_ERROR, WG_ERROR_BAD_INPUT,
          _ ("%1$s resembles a total, but differs from the sum of the other rows. If it is a total, delete it or label it “Total”. If it is data, give it another name or use --column %2$s"),
          row, WG_OVERRIDE_EXACT_TOTALS));
}

static void
add_notes (GArray *notes, const guint *row_counts)
{
  guint count;

  if ((count = row_counts[ROW_TOTAL]) > 0)
    wg_notes_add (notes, 0,
                  ngettext ("%u row is a total or mean of other rows, and is not counted",
                            "%u rows are totals or means of other rows, and are not counted", count),
                  count);
  if ((count = row_counts[ROW_STALE_TOTAL]) > 0)
    wg_notes_add (
        notes, 0,
        ngettext (
            "%u row is labeled as a total but differs from the sum of the other rows. It is not counted; if it is data, change its label",
            "%u rows are labeled as totals but differ from the sums of the other rows. They are not counted; if they are data, change their labels",
            count),
        count);
}

/* Returns one array of record indices for each value of the dimension @name, which may be NULL. */
static GPtrArray *
partition_records (const WgTable *table, const char *name)
{
  const WgDimension *dimension = name != NULL ? wg_table_find_dimension (table, name) : NULL;
  g_autoptr (WgTuples) values = wg_tuples_new (1);
  GPtrArray *partitions = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint record = 0; record < table->n_records; record++)
    {
      guint index = wg_tuples_add (values, (WgValue[]){ wg_dimension_get_value (dimension, record) });

      if (index == partitions->len)
        g_ptr_array_add (partitions, g_array_new (FALSE, FALSE, sizeof (guint)));
      g_array_append_val (partitions->pdata[index], record);
    }
  return partitions;
}

WgTable *
wg_table_remove_totals (WgReadContext *context, WgTable *table, const WgTotalRowSpec *spec)
{
  g_autoptr (WgTable) all_rows = table;
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  g_autoptr (GPtrArray) partitions = partition_records (table, spec->partition);
  g_autoptr (GArray) data_rows = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree guint8 *row_kinds = g_new0 (guint8, table->n_records);
  g_autofree guint8 *label_kinds = NULL;
  guint row_counts[ROW_STALE_TOTAL + 1] = { 0 }, ambiguous_row;
  WgTotalRowSpec effective_spec = *spec;
  Detector detector;

  for (const char *const *name = spec->keys; *name != NULL; name++)
    if (wg_table_has_values (table, *name))
      g_ptr_array_add (keys, (gpointer) wg_table_find_dimension (table, *name));
  for (const char *const *name = spec->values; *name != NULL; name++)
    g_ptr_array_add (columns, (gpointer) wg_table_find_values (table, *name));
  label_kinds = classify_rows (keys, table->n_records);
  effective_spec.detects_stale_totals &=
      context->column_overrides == NULL
      || !g_strv_contains (context->column_overrides, WG_OVERRIDE_EXACT_TOTALS);
  detector = (Detector){ keys, columns, label_kinds, &effective_spec };
  for (guint i = 0; i < partitions->len; i++)
    mark_totals (&detector, partitions->pdata[i], row_kinds);
  ambiguous_row = find_ambiguous_row (&detector, row_kinds, table->n_records);
  if (ambiguous_row != WG_NOT_FOUND)
    report_ambiguous_row (context, &detector, ambiguous_row);

  for (guint record = 0; record < table->n_records; record++)
    {
      row_counts[row_kinds[record]]++;
      if (row_kinds[record] < ROW_TOTAL)
        g_array_append_val (data_rows, record);
    }
  add_notes (context->file->notes, row_counts);
  return data_rows->len < table->n_records ? wg_table_copy_records (table, data_rows)
                                           : g_steal_pointer (&all_rows);
}
