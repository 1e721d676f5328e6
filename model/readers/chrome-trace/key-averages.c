/* Reads the table of PyTorch's key_averages().table(). Its rows of operators, annotations and kernels count
 * the same GPU time, so only the kernels enter the kernels table. */
#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/base/path-redaction.h"
#include "model/data/standard-names.h"
#include "model/parse/pivot.h"
#include "model/parse/text/text-table.h"
#include "model/readers/chrome-trace/readers.h"

/* Times are printed with four or more significant digits. */
#define ROUNDING_TOLERANCE 0.002

enum
{
  SELF_CPU,
  CPU_TOTAL,
  SELF_GPU,
  GPU_TOTAL,
  CALLS,
  N_COLUMNS
};

typedef struct
{
  WgValue name;
  double values[N_COLUMNS]; /* NAN if the table lacks the column */
  gboolean is_launch;
} Row;

typedef struct
{
  int cells[N_COLUMNS]; /* -1 if absent */
  GArray *rows;
  double gpu_total; /* from the footer; NAN if there is none */
} Summary;

#define get_row(summary, i) (&g_array_index ((summary)->rows, Row, i))

static gboolean
is_header (WgSpan line)
{
  return wg_span_starts_with (wg_span_trim (line), "Name  ") && wg_span_find (line, "Self CPU %") != NULL
         && wg_span_find (line, "# of Calls") != NULL;
}

static WgConfidence
detect_table (const WgProbe *probe)
{
  return is_header (probe->line) ? WG_CONFIDENCE_HIGH : WG_CONFIDENCE_NONE;
}

static void
parse_header (WgReadContext *context, Summary *summary, WgSpan line)
{
  static const char *const patterns[N_COLUMNS][3] = { { "Self CPU" },
                                                      { "CPU total" },
                                                      { "Self CUDA", "Self XPU" },
                                                      { "CUDA total", "XPU total" },
                                                      { "# of Calls" } };
  WgRow row;

  wg_row_split_by_gaps (&row, wg_span_trim (line), WG_MAX_FIXED_WIDTH_COLUMNS);
  for (int column = 0; column < N_COLUMNS; column++)
    summary->cells[column] = wg_row_find_cell (&row, patterns[column]);
  if (summary->cells[CALLS] < 0)
    wg_read_context_set_error (context, WG_ERROR_BAD_INPUT, _ ("The header has no column “%s”"),
                               patterns[CALLS][0]);
}

static gboolean
parse_quantity (WgSpan cell, double *value)
{
  /* A time always has a fraction, so a comma without a period is its decimal mark. */
  gboolean has_decimal_comma = wg_span_ends_with (cell, "s") && wg_span_find (cell, ".") == NULL;
  WgDialect dialect = { .decimal_mark = has_decimal_comma ? WG_DECIMAL_COMMA : WG_DECIMAL_POINT };
  WgUnit unit = WG_NO_UNIT;

  return wg_quantity_parse (cell, &dialect, &unit, value) && *value >= 0;
}

/* Ignores a line without the percentage that follows the name, such as a frame of a call stack. */
static void
parse_row (WgReadContext *context, Summary *summary, WgSpan line)
{
  g_autofree char *name = NULL;
  guint n_name_cells = 1;
  Row parsed = { 0 };
  WgRow row;

  wg_row_split_by_gaps (&row, wg_span_trim (line), WG_MAX_FIXED_WIDTH_COLUMNS);
  while (n_name_cells < row.n_cells && !wg_span_ends_with (wg_row_get_cell (&row, n_name_cells), "%")
         && !wg_span_equals_text (wg_row_get_cell (&row, n_name_cells), "NaN"))
    n_name_cells++;
  if (n_name_cells >= row.n_cells)
    return;
  for (int column = 0; column < N_COLUMNS; column++)
    if (summary->cells[column] < 0)
      parsed.values[column] = NAN;
    else if (!parse_quantity (wg_row_get_cell (&row, summary->cells[column] + n_name_cells - 1),
                              &parsed.values[column]))
      {
        wg_read_context_skip_line (context, context->line_reader->line_number,
                                   _ ("a time or the number of calls is missing or invalid"));
        return;
      }
  line = wg_span_trim (wg_row_get_raw_cells (&row, 0, n_name_cells - 1));
  name = wg_redact_paths ((WgSpan){ line.text, MIN (line.length, WG_MAX_NAME_BYTES) });
  parsed.name = wg_value_from_text (name);
  g_array_append_val (summary->rows, parsed);
}

static gboolean
is_cpu_row (const Row *row)
{
  return row->values[CPU_TOTAL] > 0 || row->values[SELF_CPU] > 0;
}

static int
compare_by_gpu_time (gconstpointer first, gconstpointer second)
{
  const Row *a = *(Row *const *) first, *b = *(Row *const *) second;

  return (a->values[SELF_GPU] < b->values[SELF_GPU]) - (a->values[SELF_GPU] > b->values[SELF_GPU]);
}

/* An annotation has a GPU row that looks like a kernel, and a CPU row that row_limit can omit. The footer
 * excludes annotations, so an excess over it identifies them: they enclose kernels, and are the longest rows.
 */
static double
exclude_excess_rows (WgReadContext *context, Summary *summary, double listed_time)
{
  g_autoptr (GPtrArray) candidates = g_ptr_array_new ();

  for (guint i = 0; i < summary->rows->len; i++)
    if (get_row (summary, i)->is_launch
        && !wg_text_matches_any_glob (wg_value_to_text (get_row (summary, i)->name),
                                      WG_NAMES ("*(*", "*<*", "*::*", "*...")))
      g_ptr_array_add (candidates, get_row (summary, i));
  g_ptr_array_sort (candidates, compare_by_gpu_time);
  for (guint i = 0; i < candidates->len && listed_time > summary->gpu_total * (1 + ROUNDING_TOLERANCE); i++)
    {
      Row *row = candidates->pdata[i];

      row->is_launch = FALSE;
      listed_time -= row->values[SELF_GPU];
      wg_notes_add (
          context->file->notes, 0,
          _ ("“%s” is read as an annotation, because the kernels would otherwise exceed the total GPU time"),
          wg_value_to_text (row->name));
    }
  return listed_time;
}

/* Marks the rows of kernels and copies, or those of operators if the table has no others. */
static void
select_launch_rows (WgReadContext *context, Summary *summary)
{
  g_autoptr (WgTuples) cpu_names = wg_tuples_new (1);
  double kernel_time = 0, operator_time = 0;

  for (guint i = 0; i < summary->rows->len; i++)
    if (is_cpu_row (get_row (summary, i)))
      wg_tuples_add (cpu_names, &get_row (summary, i)->name);
  for (guint i = 0; i < summary->rows->len; i++)
    {
      Row *row = get_row (summary, i);

      row->is_launch = row->values[SELF_GPU] > 0 && wg_tuples_find (cpu_names, &row->name) == WG_NOT_FOUND
                       && !wg_text_matches_any_glob (wg_value_to_text (row->name),
                                                     WG_NAMES ("ProfilerStep*", "Optimizer.*", "## *",
                                                               "nccl:_*", "nccl:all*", "nccl:reduce*",
                                                               "nccl:broadcast*", "*.forward"));
      kernel_time += row->is_launch ? row->values[SELF_GPU] : 0;
    }
  kernel_time = exclude_excess_rows (context, summary, kernel_time);

  for (guint i = 0; i < summary->rows->len && kernel_time == 0; i++)
    {
      Row *row = get_row (summary, i);

      row->is_launch = is_cpu_row (row) && row->values[SELF_GPU] > 0;
      operator_time += row->is_launch ? row->values[SELF_GPU] : 0;
    }
  if (operator_time > 0)
    wg_notes_add (context->file->notes, 0,
                  _ ("The table lists no kernels, so its operators are shown as kernels"));
  if (kernel_time + operator_time < summary->gpu_total * (1 - ROUNDING_TOLERANCE))
    wg_notes_add (
        context->file->notes, 0,
        _ ("The listed kernels are %.1f%% of the GPU time. To list all of them, call table(row_limit=-1)"),
        100 * (kernel_time + operator_time) / summary->gpu_total);
}

static void
set_total (WgBuilder *builder, const char *name, const char *unit, double value)
{
  if (!isnan (value))
    wg_builder_set_number (builder, wg_builder_add_metric (builder, (WgMetric){ name, .unit = unit }), value);
}

static void
append_launch_row (WgBuilder *builder, const Row *row)
{
  const char *name = wg_value_to_text (row->name);
  g_autofree char *copy_name = wg_text_matches_any_glob (name, WG_NAMES ("Memcpy *", "Memset *"))
                                   ? g_strdup_printf ("[%s]", name)
                                   : NULL;

  wg_builder_append_record (builder);
  wg_builder_set_value (builder, wg_builder_add_dimension (builder, WG_DIMENSION_SYMBOL),
                        copy_name != NULL ? wg_value_from_text (copy_name) : row->name);
  set_total (builder, WG_METRIC_DURATION, "s", row->values[SELF_GPU]);
  set_total (builder, WG_METRIC_LAUNCHES, "", row->values[CALLS]);
}

static void
append_range_row (WgBuilder *builder, const Row *row)
{
  wg_builder_append_record (builder);
  wg_builder_set_value (builder, wg_builder_add_dimension (builder, WG_DIMENSION_RANGE), row->name);
  set_total (builder, WG_METRIC_RANGE_DURATION, "s", row->values[CPU_TOTAL]);
  set_total (builder, WG_METRIC_SELF_DURATION, "s", row->values[SELF_CPU]);
  set_total (builder, WG_METRIC_RANGE_GPU_DURATION, "s", row->values[GPU_TOTAL]);
  set_total (builder, WG_METRIC_RANGE_COUNT, "", row->values[CALLS]);
}

/* Adds the tables of @summary as a run, and empties it. */
static void
add_run (WgReadContext *context, Summary *summary)
{
  WgBuilder *kernels = wg_builder_new (&wg_kernels_schema, (WgDialect){ 0 });
  WgBuilder *ranges = wg_builder_new (&wg_ranges_schema, (WgDialect){ 0 });
  WgTable *kernels_table;

  select_launch_rows (context, summary);
  for (guint i = 0; i < summary->rows->len; i++)
    {
      if (get_row (summary, i)->is_launch)
        append_launch_row (kernels, get_row (summary, i));
      if (is_cpu_row (get_row (summary, i)))
        append_range_row (ranges, get_row (summary, i));
    }
  kernels_table = wg_builder_finish (kernels);
  if (kernels_table->n_records > 0)
    wg_add_entry_dimension (kernels_table);
  wg_read_context_begin_run (context, WG_EMPTY_SPAN);
  wg_read_context_add_table (context, kernels_table);
  wg_read_context_add_table (context, wg_builder_finish (ranges));
  g_array_set_size (summary->rows, 0);
  summary->gpu_total = NAN;
}

static void
read_tables (WgReadContext *context)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (Row));
  Summary summary = { .rows = rows, .gpu_total = NAN };
  gboolean is_in_table = FALSE;
  WgSpan line;

  while (wg_read_context_check_counts (context, rows->len, N_COLUMNS)
         && wg_line_reader_read_line (context->line_reader, &line))
    if (is_header (line))
      {
        add_run (context, &summary);
        parse_header (context, &summary, line);
        is_in_table = TRUE;
      }
    else if (wg_span_cut (&line, "Self CUDA time total:", NULL)
             || wg_span_cut (&line, "Self XPU time total:", NULL))
      summary.gpu_total = parse_quantity (wg_span_trim (line), &summary.gpu_total) ? summary.gpu_total : NAN;
    else if (wg_span_find (line, "Self CPU time total:") != NULL
             || (rows->len > 0 && wg_span_starts_with (wg_span_trim (line), "----")))
      is_in_table = FALSE;
    else if (is_in_table)
      {
        parse_row (context, &summary, line);
        wg_read_context_warn_if_truncated (context);
      }
  add_run (context, &summary);
}

const WgReader wg_key_averages_reader = { "pytorch-table", WG_CONTAINER_TEXT, detect_table, read_tables };
