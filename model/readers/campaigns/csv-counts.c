#include "model/readers/campaigns/csv-counts.h"

#include <glib/gi18n.h>

#include "model/data/record-copy.h"
#include "model/data/tuples.h"
#include "model/gpu/unknown-outcomes.h"
#include "model/parse/mapping/count-columns.h"
#include "model/parse/total-rows.h"
#include "model/readers/campaigns/injections.h"

#define INCOMPLETE_OUTCOME "Incomplete counts"

typedef struct
{
  guint cell, slot;
  const char *metric_name;
  WgValue outcome, verdict; /* missing for the column of row totals */
  int parent;               /* index of the column that includes these runs, or -1 */
} CountColumn;

struct WgCountParser
{
  const WgColumnMapping *mapping;
  GArray *columns; /* CountColumn; the column of row totals is last */
  gboolean has_outcome, has_total, has_masked;
};

#define get_column(parser, i) (&g_array_index ((parser)->columns, CountColumn, i))

static void
add_column (WgCountParser *parser, WgBuilder *builder, guint cell, const char *outcome, const char *verdict)
{
  g_autofree char *name = g_strdup_printf ("count of column %u", cell + 1);
  WgMetric metric = WG_RUN_COUNT_METRIC;
  CountColumn column = { cell,
                         0,
                         parser->has_outcome ? metric.name : wg_intern_text (name),
                         wg_value_from_text (outcome),
                         wg_value_from_text (verdict),
                         -1 };

  metric.name = column.metric_name;
  column.slot = wg_builder_add_metric (builder, metric);
  g_array_append_val (parser->columns, column);
}

/* An unmapped column of unacceptable SDCs is a subset of the first column of SDCs. */
static void
add_unmapped_column (WgCountParser *parser, WgBuilder *builder, guint cell)
{
  const WgColumnMapping *mapping = parser->mapping;
  const char *header = mapping->preview->header[cell];
  const WgCampaignColumn *column = wg_campaign_column_find_count (header);

  if (column == NULL && header[0] != '\0' && wg_is_unnamed_count (mapping->preview, mapping->columns, cell))
    add_column (parser, builder, cell, header, WG_VERDICT_UNKNOWN);
  if (column == NULL || column != wg_campaign_column_find ("unacceptable")
      || mapping->fields[cell].role != WG_FIELD_ROLE_AUTOMATIC)
    return;
  for (guint i = 0; i < parser->columns->len; i++)
    if (get_column (parser, i)->verdict == wg_severity_to_value (WG_SEVERITY_SDC))
      {
        add_column (parser, builder, cell, header, column->name);
        get_column (parser, parser->columns->len - 1)->parent = (int) i;
        return;
      }
}

WgCountParser *
wg_count_parser_new (const WgColumnMapping *mapping, WgBuilder *builder)
{
  WgCountParser *parser = g_new (WgCountParser, 1);
  int total_cell = wg_column_mapping_find_cell (mapping, "injections");
  GStrv header = mapping->preview->header;

  *parser = (WgCountParser){ mapping, g_array_new (FALSE, FALSE, sizeof (CountColumn)),
                             wg_column_mapping_find_cell (mapping, "outcome") >= 0, total_cell >= 0,
                             wg_column_mapping_find_cell (mapping, "masked") >= 0 };
  for (guint cell = 0; !parser->has_outcome && cell < mapping->n_columns; cell++)
    if (wg_campaign_column_is_count (mapping->columns[cell]))
      add_column (parser, builder, cell,
                  header[cell][0] != '\0' ? header[cell] : mapping->columns[cell]->name,
                  mapping->columns[cell]->name);
  for (guint cell = 0; !parser->has_outcome && cell < mapping->n_columns; cell++)
    if (mapping->columns[cell] == NULL)
      add_unmapped_column (parser, builder, cell);
  if (parser->has_total)
    add_column (parser, builder, total_cell, NULL, NULL);
  return parser;
}

void
wg_count_parser_free (WgCountParser *parser)
{
  g_array_unref (parser->columns);
  g_free (parser);
}

gboolean
wg_count_parser_has_cell (const WgCountParser *parser, guint cell)
{
  for (guint i = 0; i < parser->columns->len; i++)
    if (get_column (parser, i)->cell == cell)
      return TRUE;
  return wg_campaign_column_is_count (parser->mapping->columns[cell]);
}

/* A table with one run per row may have a Boolean in each count column. */
static WgSpan
convert_boolean (WgSpan text)
{
  return wg_header_matches (text, WG_NAMES ("true", "yes"))   ? wg_span_from_text ("1")
         : wg_header_matches (text, WG_NAMES ("false", "no")) ? wg_span_from_text ("0")
                                                              : text;
}

static gboolean
is_blank (WgSpan text)
{
  for (const char *const *marker = WG_NAMES ("", "-", "--", "–", "—"); *marker != NULL; marker++)
    if (wg_span_equals_text (text, *marker))
      return TRUE;
  return FALSE;
}

static void
set_blank_counts_to_zero (const WgCountParser *parser, WgBuilder *builder, const WgRow *row)
{
  for (guint i = 0; i < parser->columns->len - parser->has_total; i++)
    if (is_blank (wg_row_get_cell (row, (int) get_column (parser, i)->cell)))
      wg_builder_set_number (builder, get_column (parser, i)->slot, 0);
}

/* A fraction or a percentage indicates a row of means or rates. A row with an outcome and a blank count has 0
 * runs. */
static WgParseResult
read_row (WgBuilder *builder, const WgRow *row, gconstpointer data)
{
  const WgCountParser *parser = data;
  double total = NAN, sum = 0;
  gboolean has_count = parser->has_outcome, has_text = FALSE;

  for (guint i = 0; i < parser->columns->len; i++)
    {
      const CountColumn *column = get_column (parser, i);
      const char *header = parser->mapping->preview->header[column->cell];
      WgSpan text = convert_boolean (wg_row_get_cell (row, (int) column->cell));
      WgUnit unit = WG_NO_UNIT;
      double count = NAN;

      if ((parser->has_outcome || !is_blank (text))
          && (!wg_quantity_parse (text, &builder->dialect, &unit, &count) || !isfinite (count)))
        {
          wg_builder_reject_cell (builder, header, text);
          count = NAN;
        }
      if (!isnan (count) && (count < 0 || count > 0x1p53 || count != floor (count) || unit.base[0] != '\0'))
        return wg_builder_set_error (builder, _ ("the %s is not a whole number of runs"), header);
      has_count |= !isnan (count);
      has_text |= isnan (count) && text.length > 0 && g_ascii_isalnum (text.text[0]);
      if (column->outcome == WG_VALUE_MISSING)
        total = count;
      else if (column->parent < 0 && !isnan (count))
        sum += count;
      wg_builder_set_number (builder, column->slot, parser->has_outcome && is_blank (text) ? 0 : count);
    }
  /* A blank count is 0, unless the row's total has runs that no column counts. "n/a" is always unknown. */
  if (!(parser->has_masked && sum < total))
    set_blank_counts_to_zero (parser, builder, row);
  if (sum > total)
    return wg_builder_set_error (builder, _ ("the counts add up to more than the row’s total"));
  if (!has_count && has_text)
    return wg_builder_set_error (builder, _ ("the row has no outcome"));
  return has_count ? WG_PARSE_OK : WG_PARSE_IGNORED;
}

WgParseResult
wg_count_parser_read_batch (const WgCountParser *parser, WgBatch *batch)
{
  return parser->columns->len > 0 ? wg_batch_read_rows (batch, read_row, parser) : WG_PARSE_OK;
}

/* The keys of a row are the labels that precede its counts; a later label is a comment. */
static GPtrArray *
list_keys (const WgCountParser *parser, const WgTable *rows)
{
  GPtrArray *keys = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  guint n_keys = get_column (parser, 0)->cell > 0 ? get_column (parser, 0)->cell : rows->dimensions->len;

  for (guint i = 0; i < MIN (n_keys, rows->dimensions->len); i++)
    g_ptr_array_add (keys, (gpointer) wg_table_get_dimension (rows, i)->name);
  return keys;
}

typedef struct
{
  GArray *rows, *outcomes, *verdicts, *counts;
} CountRecords;

static void
append_count (CountRecords *records, guint row, const CountColumn *column, double count)
{
  if (!(count > 0))
    return;
  g_array_append_val (records->rows, row);
  g_array_append_val (records->outcomes, column->outcome);
  g_array_append_val (records->verdicts, column->verdict);
  g_array_append_val (records->counts, count);
}

static void
append_remainder (CountRecords *records, guint row, const char *outcome, WgSeverity severity, double count)
{
  append_count (
      records, row,
      &(CountColumn){ .outcome = wg_value_from_text (outcome), .verdict = wg_severity_to_value (severity) },
      count);
}

static gboolean
affects_rates (const CountColumn *column)
{
  return column->verdict != wg_severity_to_value (WG_SEVERITY_INACTIVE)
         && column->verdict != wg_severity_to_value (WG_SEVERITY_OTHER);
}

/* Returns the index of the subset column if a row with SDCs lacks its count, otherwise -1. If only rows
 * without SDCs lack it, the count is 0. */
static int
find_incomplete_subset (const WgCountParser *parser, const GPtrArray *values, guint n_rows)
{
  for (guint i = 0; i < parser->columns->len; i++)
    for (guint row = 0; get_column (parser, i)->parent >= 0 && row < n_rows; row++)
      if (isnan (((const double *) values->pdata[i])[row])
          && ((const double *) values->pdata[get_column (parser, i)->parent])[row] != 0)
        return (int) i;
  return -1;
}

/* The remainder of a row's total is masked if no column counts masked runs; otherwise it determines a single
 * unknown count. A row whose rates depend on a count that remains unknown is excluded from the rates. */
static void
append_row (const WgCountParser *parser, const GPtrArray *values, guint row, int incomplete_subset,
            CountRecords *records)
{
  guint n_counts = parser->columns->len - parser->has_total, n_unknown = 0, unknown_index = 0;
  g_autofree double *counts = g_new0 (double, parser->columns->len);
  double total = parser->has_total ? ((const double *) values->pdata[n_counts])[row] : NAN, sum = 0;
  gboolean is_incomplete = parser->has_total && !parser->has_masked && isnan (total);

  for (guint i = 0; i < n_counts; i++)
    {
      counts[i] = ((const double *) values->pdata[i])[row];
      if (get_column (parser, i)->parent >= 0)
        continue;
      sum += fmax (counts[i], 0);
      if (isnan (counts[i]))
        {
          n_unknown++;
          unknown_index = i;
          is_incomplete |=
              affects_rates (get_column (parser, i)) || (parser->has_total && !parser->has_masked);
        }
    }
  if (total == sum || (n_unknown == 1 && parser->has_masked && !isnan (total)))
    {
      if (n_unknown == 1)
        counts[unknown_index] = total - sum;
      sum = total;
      is_incomplete = FALSE;
    }
  if (is_incomplete || (incomplete_subset >= 0 && isnan (counts[incomplete_subset])))
    {
      append_remainder (records, row, INCOMPLETE_OUTCOME, WG_SEVERITY_OTHER, fmax (total, sum));
      return;
    }
  for (guint i = 0; i < n_counts; i++)
    if (get_column (parser, i)->parent >= 0 && counts[i] > 0)
      counts[get_column (parser, i)->parent] -= counts[i];
  for (guint i = 0; i < n_counts; i++)
    append_count (records, row, get_column (parser, i), counts[i]);
  append_remainder (records, row, parser->has_masked ? "Unclassified" : "Masked",
                    parser->has_masked ? WG_SEVERITY_OTHER : WG_SEVERITY_MASKED, total - sum);
}

static WgTable *
create_record_per_count (const WgCountParser *parser, WgReadContext *context, WgTable *rows)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new ();
  g_autoptr (GArray) row_indices = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) outcomes = g_array_new (FALSE, FALSE, sizeof (WgValue));
  g_autoptr (GArray) verdicts = g_array_new (FALSE, FALSE, sizeof (WgValue));
  g_autoptr (GArray) counts = g_array_new (FALSE, FALSE, sizeof (double));
  WgTable *table;
  int incomplete_subset;

  for (guint i = 0; i < parser->columns->len; i++)
    {
      g_ptr_array_add (values, (gpointer) wg_table_find_values (rows, get_column (parser, i)->metric_name));
      wg_table_remove_field (rows, get_column (parser, i)->metric_name);
    }
  incomplete_subset = find_incomplete_subset (parser, values, rows->n_records);
  if (incomplete_subset >= 0)
    wg_notes_add (
        context->file->notes, 0,
        _ ("Rows without a count of “%1$s” are excluded from the rates. Enter the counts, or use --column ignore=%1$s"),
        parser->mapping->preview->header[get_column (parser, incomplete_subset)->cell]);
  for (guint row = 0; row < rows->n_records; row++)
    append_row (parser, values, row, incomplete_subset,
                &(CountRecords){ row_indices, outcomes, verdicts, counts });

  table = wg_table_copy_records (rows, row_indices);
  wg_table_set_values (table, WG_DIMENSION_OUTCOME, (const WgValue *) outcomes->data);
  wg_table_set_values (table, WG_DIMENSION_VERDICT, (const WgValue *) verdicts->data);
  wg_table_set_column (table, (WgColumn){ wg_metric_intern (WG_RUN_COUNT_METRIC),
                                          wg_table_take_block (table, g_array_steal (counts, NULL)) });
  return table;
}

static gboolean
is_rated_outcome (const WgCountParser *parser, WgValue outcome)
{
  WgSeverity severity = wg_column_mapping_get_severity (parser->mapping, wg_value_to_text (outcome));

  return outcome != WG_VALUE_MISSING && severity != WG_SEVERITY_INACTIVE && severity != WG_SEVERITY_OTHER;
}

static void
get_group_key (const WgTable *table, const GPtrArray *keys, guint record, const WgTuples *groups,
               WgValue *key)
{
  for (guint i = 0; i < groups->width; i++)
    key[i] = g_str_equal (keys->pdata[i], WG_DIMENSION_OUTCOME)
                 ? WG_VALUE_MISSING
                 : wg_dimension_get_value (wg_table_find_dimension (table, keys->pdata[i]), record);
}

/* In a table with an outcome column, the rows with equal @keys correspond to one row of a table with a column
 * per outcome. They are likewise excluded from the rates if one of their counts is unknown. */
static WgTable *
exclude_incomplete_groups (const WgCountParser *parser, WgTable *table, const GPtrArray *keys)
{
  const WgDimension *outcomes = wg_table_find_dimension (table, WG_DIMENSION_OUTCOME);
  const double *counts = wg_table_get_weights (table);
  g_autoptr (WgTuples) incomplete_groups = wg_tuples_new (MIN (keys->len, WG_MAX_TUPLE_WIDTH));
  g_autofree WgValue *new_outcomes = NULL;
  WgValue key[WG_MAX_TUPLE_WIDTH];
  gboolean has_unknown_count = FALSE;
  double *new_counts;

  for (guint record = 0; record < table->n_records; record++)
    if (isnan (counts[record]))
      {
        has_unknown_count = TRUE;
        get_group_key (table, keys, record, incomplete_groups, key);
        if (is_rated_outcome (parser, wg_dimension_get_value (outcomes, record)))
          wg_tuples_add (incomplete_groups, key);
      }
  if (!has_unknown_count)
    return table;

  new_outcomes = g_new (WgValue, table->n_records);
  new_counts = wg_table_take_block (table, g_new (double, table->n_records));
  for (guint record = 0; record < table->n_records; record++)
    {
      get_group_key (table, keys, record, incomplete_groups, key);
      new_counts[record] = fmax (counts[record], 0);
      new_outcomes[record] = wg_tuples_find (incomplete_groups, key) != WG_NOT_FOUND
                                 ? wg_value_from_text (INCOMPLETE_OUTCOME)
                                 : wg_dimension_get_value (outcomes, record);
    }
  wg_table_set_values (table, WG_DIMENSION_OUTCOME, new_outcomes);
  wg_table_set_column (table, (WgColumn){ wg_metric_intern (WG_RUN_COUNT_METRIC), new_counts });
  return table;
}

WgTable *
wg_count_parser_finish (const WgCountParser *parser, WgReadContext *context, WgTable *rows)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GPtrArray) keys = NULL;
  g_autoptr (WgTable) data_rows = NULL;
  WgTotalRowSpec spec;

  if (parser->columns->len == 0 || rows->n_records == 0)
    return rows;
  for (guint i = 0; i < parser->columns->len; i++)
    g_ptr_array_add (values, (gpointer) get_column (parser, i)->metric_name);
  keys = list_keys (parser, rows);
  spec = (WgTotalRowSpec){ (const char *const *) keys->pdata, (const char *const *) values->pdata,
                           .requires_marker = parser->has_outcome,
                           .detects_stale_totals = !parser->has_outcome };
  data_rows = wg_table_remove_totals (context, rows, &spec);
  if (!parser->has_outcome)
    return create_record_per_count (parser, context, data_rows);

  /* A table with an outcome column may also have one total for each outcome. */
  spec.partition = WG_DIMENSION_OUTCOME;
  spec.detects_stale_totals = TRUE;
  return exclude_incomplete_groups (
      parser, wg_table_remove_totals (context, g_steal_pointer (&data_rows), &spec), keys);
}
