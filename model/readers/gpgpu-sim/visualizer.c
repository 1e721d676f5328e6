/* Reads the visualizer log: one sample every few hundred cycles, as lines of "key: number number…". Produces
 * three tables (GPU, cores and DRAM channels) that share their sample numbers. */
#include <glib/gi18n.h>

#include "model/readers/gpgpu-sim/counters.h"
#include "model/readers/gpgpu-sim/readers.h"

#define CLOCK_KEY "globalcyclecount"
#define MAX_INSTANCES 4096 /* cores or channels */

typedef enum
{
  SCOPE_GPU,
  SCOPE_CORE,
  SCOPE_CHANNEL,
  N_SCOPES
} Scope;
typedef enum
{
  COUNTER_DELTA,
  COUNTER_GAUGE,
  COUNTER_RUNNING_MEAN, /* the mean since the run began */
  COUNTER_CUMULATIVE,
  COUNTER_CUMULATIVE_PER_LAUNCH
} CounterKind;

typedef struct
{
  const char *const *key_patterns;
  Scope scope;
  CounterKind kind;
  const char *unit;
} CounterSpec;

static const CounterSpec counter_specs[] = {
  { WG_NAMES ("globalinsncount"), SCOPE_GPU, COUNTER_CUMULATIVE_PER_LAUNCH },
  { WG_NAMES ("gpgpu_n_*_bkconflict"), SCOPE_GPU, COUNTER_CUMULATIVE },
  { WG_NAMES ("ctas_completed", "W0_*", "Stall", "W*-*"), SCOPE_GPU, COUNTER_DELTA },
  { WG_NAMES ("averagemflatency"), SCOPE_GPU, COUNTER_RUNNING_MEAN, "cycle" },
  { WG_NAMES ("shaderinsncount", "shaderwarpinsncount", "shaderwarpdiv"), SCOPE_CORE, COUNTER_CUMULATIVE },
  { WG_NAMES ("ShdrCTACount"), SCOPE_CORE, COUNTER_GAUGE },
  { WG_NAMES ("dramncmd", "dramnop", "dramnact", "dramnpre", "dramnreq"), SCOPE_CHANNEL, COUNTER_DELTA },
  { WG_NAMES ("dramavemrqs"), SCOPE_CHANNEL, COUNTER_GAUGE },
  { WG_NAMES ("dramutil", "drameff"), SCOPE_CHANNEL, COUNTER_GAUGE, "%" },
  { WG_NAMES ("dram*_acc_r", "dram*_acc_w"), SCOPE_CHANNEL, COUNTER_CUMULATIVE },
};

/* The names of the values of WarpDivergenceBreakdown, in order. */
static const char *const issue_bins[] = { "W0_Idle", "W0_Scoreboard", "Stall",  "W1-4",   "W5-8",   "W9-12",
                                          "W13-16",  "W17-20",        "W21-24", "W25-28", "W29-32", NULL };

typedef struct
{
  double value, previous_value; /* value is NAN until the current sample sets it */
} CounterState;

typedef struct
{
  const CounterSpec *spec;
  guint slot;
  GArray *instances; /* CounterState, one per core or channel */
} Series;

typedef struct
{
  WgReadContext *context;
  WgBuilder *builders[N_SCOPES];
  GHashTable *series_by_key; /* Series, or NULL for an unsupported key */
  GPtrArray *series;
  char *first_key;
  guint first_line; /* of the current sample; 0 between samples */
  double clock, finished_instructions, previous_clock, previous_finished_instructions;
  double cycle; /* cycles since the start of the run */
  guint n_samples, launch;
} LogParser;

void
wg_visualizer_upgrade_table (WgTable *table)
{
  for (guint i = 0; i < table->columns->len; i++)
    for (const CounterSpec *spec = counter_specs; spec < counter_specs + G_N_ELEMENTS (counter_specs); spec++)
      if (spec->kind == COUNTER_RUNNING_MEAN
          && wg_text_matches_any_glob (wg_table_get_column (table, i)->metric.name, spec->key_patterns))
        wg_table_get_column (table, i)->metric.aggregation = WG_AGGREGATION_LAST;
}

static gboolean
is_signature_line (WgSpan line)
{
  return wg_span_starts_with (line, CLOCK_KEY ":");
}

static void
free_series (gpointer data)
{
  g_array_unref (((Series *) data)->instances);
  g_free (data);
}

static Series *
get_or_create_series (LogParser *parser, const char *key)
{
  Series *series = NULL;

  if (g_hash_table_lookup_extended (parser->series_by_key, key, NULL, (gpointer *) &series))
    return series;
  for (const CounterSpec *spec = counter_specs;
       series == NULL && spec < counter_specs + G_N_ELEMENTS (counter_specs); spec++)
    if (wg_text_matches_any_glob (key, spec->key_patterns))
      {
        WgMetric metric = { key, .unit = spec->unit,
                            .aggregation = spec->kind == COUNTER_GAUGE          ? WG_AGGREGATION_MEAN
                                           : spec->kind == COUNTER_RUNNING_MEAN ? WG_AGGREGATION_LAST
                                                                                : WG_AGGREGATION_SUM };

        series = g_new (Series, 1);
        *series = (Series){ spec, wg_builder_add_metric (parser->builders[spec->scope], metric),
                            g_array_new (FALSE, FALSE, sizeof (CounterState)) };
        g_ptr_array_add (parser->series, series);
      }
  g_hash_table_insert (parser->series_by_key, g_strdup (key), series);
  return series;
}

/* Returns NAN at the end of @line or for an invalid number. */
static double
take_number (WgSpan *line)
{
  double value;

  return wg_number_parse (wg_span_take_word (line), &(WgDialect){ 0 }, &value) && isfinite (value) ? value
                                                                                                   : NAN;
}

/* Each bank of a channel has a separate line, so the values of a channel are summed. */
static void
add_value (Series *series, double instance, double value)
{
  CounterState *counter;

  if (!(instance >= 0 && instance < MAX_INSTANCES) || isnan (value))
    return;
  while (series->instances->len <= instance)
    g_array_append_vals (series->instances, &(CounterState){ NAN, 0 }, 1);
  counter = &g_array_index (series->instances, CounterState, (guint) instance);
  counter->value =
      value + (series->spec->scope == SCOPE_CHANNEL && !isnan (counter->value) ? counter->value : 0);
}

static void
read_values (Series *series, WgSpan line)
{
  double channel;

  if (series->spec->scope != SCOPE_CHANNEL)
    {
      for (guint instance = 0; line.length > 0 && (instance == 0 || series->spec->scope == SCOPE_CORE);
           instance++)
        add_value (series, instance, take_number (&line));
      return;
    }
  channel = take_number (&line);
  if (series->spec->kind == COUNTER_CUMULATIVE)
    take_number (&line); /* skip the bank index */
  add_value (series, channel, take_number (&line));
}

/* Returns the value of @counter for the interval since the previous sample, and clears it. A cumulative
 * counter that decreased is treated as reset to 0. */
static double
take_interval_value (CounterState *counter, CounterKind kind, gboolean is_new_launch)
{
  double value = counter->value;
  gboolean is_cumulative =
      kind == COUNTER_CUMULATIVE || (kind == COUNTER_CUMULATIVE_PER_LAUNCH && !is_new_launch);
  double increase = is_cumulative ? wg_compute_counter_increase (counter->previous_value, value) : NAN;

  counter->previous_value = isnan (value) ? counter->previous_value : value;
  counter->value = NAN;
  return isnan (increase) ? value : increase;
}

static guint
add_cycle_metric (WgBuilder *builder, const char *name, WgAggregation aggregation)
{
  return wg_builder_add_metric (builder, (WgMetric){ name, .unit = "cycle", .aggregation = aggregation });
}

static void
record_scope (LogParser *parser, Scope scope, gboolean is_new_launch)
{
  WgBuilder *builder = parser->builders[scope];
  guint n_instances = scope == SCOPE_GPU;
  guint record_slot, launch_slot, instance_slot, cycle_slot;

  for (guint i = 0; i < parser->series->len; i++)
    if (((Series *) parser->series->pdata[i])->spec->scope == scope)
      n_instances = MAX (n_instances, ((Series *) parser->series->pdata[i])->instances->len);

  if (n_instances == 0)
    return;
  record_slot = wg_builder_add_integer_dimension (builder, WG_DIMENSION_RECORD);
  launch_slot = wg_builder_add_integer_dimension (builder, WG_DIMENSION_LAUNCH);
  instance_slot = scope != SCOPE_GPU ? wg_builder_add_integer_dimension (
                      builder, scope == SCOPE_CORE ? WG_DIMENSION_CORE : WG_DIMENSION_CHANNEL)
                                     : 0;
  cycle_slot = add_cycle_metric (builder, "cycle", WG_AGGREGATION_MIN);
  for (guint instance = 0; instance < n_instances; instance++)
    {
      wg_builder_append_record (builder);
      wg_builder_set_value (builder, record_slot, wg_value_from_integer (parser->n_samples));
      wg_builder_set_value (builder, launch_slot, wg_value_from_integer (parser->launch));
      if (scope != SCOPE_GPU)
        wg_builder_set_value (builder, instance_slot, wg_value_from_integer (instance));
      wg_builder_set_number (builder, cycle_slot, parser->cycle);
      for (guint i = 0; i < parser->series->len; i++)
        {
          Series *series = parser->series->pdata[i];

          if (series->spec->scope == scope && instance < series->instances->len)
            wg_builder_set_number (
                builder, series->slot,
                take_interval_value (&g_array_index (series->instances, CounterState, instance),
                                     series->spec->kind, is_new_launch));
        }
    }
  wg_read_context_check_size (parser->context, builder);
}

static void
end_sample (LogParser *parser)
{
  gboolean is_new_launch = parser->n_samples == 0 || parser->clock <= parser->previous_clock
                           || parser->finished_instructions != parser->previous_finished_instructions;
  double n_cycles = parser->clock - (is_new_launch ? 0 : parser->previous_clock);

  parser->n_samples++;
  parser->launch += is_new_launch;
  for (Scope scope = SCOPE_GPU; scope < N_SCOPES; scope++)
    record_scope (parser, scope, is_new_launch);
  wg_builder_set_number (parser->builders[SCOPE_GPU],
                         add_cycle_metric (parser->builders[SCOPE_GPU], "cycles", WG_AGGREGATION_SUM),
                         n_cycles);

  parser->cycle += n_cycles;
  parser->previous_clock = parser->clock;
  parser->previous_finished_instructions = parser->finished_instructions;
  parser->clock = NAN;
  parser->first_line = 0;
}

static void
read_line (LogParser *parser, const char *key, WgSpan values)
{
  Series *series = get_or_create_series (parser, key);

  /* CLOCK_KEY is near the end of a sample, not at its boundary, so a new sample is detected by the repetition
   * of first_key. */
  if (parser->first_key == NULL)
    parser->first_key = g_strdup (key);
  else if (!isnan (parser->clock) && g_str_equal (key, parser->first_key))
    end_sample (parser);
  if (parser->first_line == 0)
    parser->first_line = parser->context->line_reader->line_number;

  if (series != NULL)
    read_values (series, values);
  else if (g_str_equal (key, CLOCK_KEY))
    parser->clock = take_number (&values);
  else if (g_str_equal (key, "globaltotinsncount"))
    parser->finished_instructions = fmax (take_number (&values), 0);
  else if (g_str_equal (key, "WarpDivergenceBreakdown"))
    for (const char *const *bin = issue_bins; *bin != NULL; bin++)
      add_value (get_or_create_series (parser, *bin), 0, take_number (&values));
}

static void
read_samples (LogParser *parser)
{
  WgLineReader *line_reader = parser->context->line_reader;
  g_autoptr (GString) key = g_string_new (NULL);
  WgSpan line, name;

  while (parser->context->error == NULL && wg_line_reader_read_line (line_reader, &line))
    if (line_reader->is_truncated)
      wg_notes_add (parser->context->file->notes, line_reader->line_number,
                    _ ("The log is truncated in this line, which is ignored"));
    else if (wg_span_cut (&line, ":", &name) && wg_span_find (name, " ") == NULL)
      read_line (parser,
                 g_string_append_len (g_string_truncate (key, 0), name.text, (gssize) name.length)->str,
                 wg_span_trim (line));

  if (!isnan (parser->clock))
    end_sample (parser);
  else if (parser->first_line > 0)
    wg_read_context_skip_line (parser->context, parser->first_line,
                               _ ("the sample is truncated before its cycle count"));
}

static void
read_file (WgReadContext *context)
{
  g_autoptr (GHashTable) series_by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) series = g_ptr_array_new_with_free_func (free_series);
  LogParser parser = { context, .series_by_key = series_by_key, .series = series, .clock = NAN };

  for (Scope scope = SCOPE_GPU; scope < N_SCOPES; scope++)
    parser.builders[scope] = wg_builder_new (&wg_samples_schema, (WgDialect){ 0 });
  wg_builder_add_metric (parser.builders[SCOPE_GPU],
                         (WgMetric){ "global_ipc", .formula = "globalinsncount / cycles",
                                     .aggregation = WG_AGGREGATION_FORMULA });
  read_samples (&parser);
  for (Scope scope = SCOPE_GPU; scope < N_SCOPES; scope++)
    wg_read_context_add_table (context, wg_builder_finish (parser.builders[scope]));
  g_free (parser.first_key);
}

static WgConfidence
detect_format (const WgProbe *probe)
{
  return wg_confidence_from_signature (is_signature_line (probe->line));
}

const WgReader wg_visualizer_reader = { "gpgpu-sim-visualizer", WG_CONTAINER_TEXT, detect_format, read_file };
