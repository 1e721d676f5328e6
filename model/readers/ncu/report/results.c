#include "model/readers/ncu/report/results.h"

#include "model/base/path-redaction.h"
#include "model/readers/ncu/launches.h"
#include "model/readers/ncu/metric-aliases.h"
#include "model/readers/ncu/metric-definitions.h"
#include "model/readers/ncu/report/instructions.h"
#include "model/readers/ncu/report/nvtx.h"
#include "model/readers/ncu/report/rules.h"
#include "model/readers/ncu/report/time-series.h"
#include "model/readers/ncu/report/values.h"

#define N_RESULT_FIELDS 32
#define RESULT_THREAD_ID 1

/* The field numbers of a type of result; 0 if it has no such field. */
typedef struct
{
  const char *default_name;
  guint metrics, sections, rule_results, nvtx_state, stream, name, mangled_name, grid, block, module;
} ResultFields;

static const ResultFields result_fields[WG_NCU_N_RESULT_TYPES] = {
  [WG_NCU_RESULT_KERNEL] = { "kernel", 13, 17, 19, 21, 23, 7, 5, 10, 11, 15 },
  [WG_NCU_RESULT_RANGE] = { "range", 4, 7, 20, 10 },
  [WG_NCU_RESULT_COMMAND_LIST] = { "cmdlist", 4, 7, 21, 10, 12, 18 },
  [WG_NCU_RESULT_GRAPH] = { "graph", 4, 7, 22, 10, 12 },
};

/* The dimensions of the launch table, in slot order. */
enum
{
  SLOT_ID,
  SLOT_SYMBOL,
  SLOT_STREAM,
  SLOT_GRID,
  SLOT_BLOCK,
  SLOT_DEVICE,
  SLOT_DEVICE_NAME,
  SLOT_RANGE,
  N_SLOTS
};

static const char *const dimension_names[N_SLOTS] = {
  WG_DIMENSION_ID, WG_DIMENSION_SYMBOL, WG_DIMENSION_STREAM, "grid",
  "block",         WG_DIMENSION_DEVICE, "device_name",       WG_DIMENSION_RANGE
};

typedef enum
{
  ROLE_NONE,
  ROLE_DEVICE_INDEX,
  ROLE_DEVICE_NAME,
  ROLE_LOAD_ADDRESS,
  ROLE_INSTRUCTION_MIX,
  ROLE_GROUP,
  ROLE_IGNORED_TEXT
} MetricRole;

/* An entry of the string table. */
typedef struct
{
  const char *name; /* NULL if it is too long */
  MetricRole role;
  guint slot;     /* WG_NOT_FOUND until the metric has a column */
  guint key_slot; /* WG_NOT_FOUND until the metric has a text value */
  double divisor; /* converts a value to the base unit */
} MetricInfo;

typedef struct
{
  guint64 name_index, result_offset;
  guint record;
  double value;
} UnnamedValue;

struct WgNcuResults
{
  WgReadContext *context;
  WgNcuModules *modules;
  GStringChunk *strings;
  GArray *metrics; /* MetricInfo */
  GArray *unnamed_values;
  WgBuilder *launches;
  WgNcuLabels *labels;
  WgNcuInstructions *instructions;
  WgNcuTimeSeries *time_series;
};

/* A metric with instances, which are read after the device and the load address of their launch. */
typedef struct
{
  const MetricInfo *info;
  WgProtobufMessage instances;
} InstancedMetric;

typedef struct
{
  WgValue dimensions[N_SLOTS];
  guint64 offset, load_address;
  GArray *instanced_metrics;
} Launch;

WgNcuResults *
wg_ncu_results_new (WgReadContext *context, WgNcuModules *modules)
{
  WgNcuResults results = { context,
                           modules,
                           g_string_chunk_new (4096),
                           g_array_new (FALSE, FALSE, sizeof (MetricInfo)),
                           g_array_new (FALSE, FALSE, sizeof (UnnamedValue)),
                           wg_builder_new (&wg_kernels_schema, (WgDialect){ 0 }),
                           wg_ncu_labels_new (),
                           wg_ncu_instructions_new (context, modules),
                           wg_ncu_time_series_new (context) };

  for (guint i = 0; i < N_SLOTS; i++)
    wg_builder_add_dimension (results.launches, dimension_names[i]);
  return g_memdup2 (&results, sizeof results);
}

void
wg_ncu_results_free (WgNcuResults *results)
{
  g_string_chunk_free (results->strings);
  g_array_unref (results->metrics);
  g_array_unref (results->unnamed_values);
  g_clear_pointer (&results->launches, wg_builder_free);
  wg_ncu_labels_free (results->labels);
  wg_ncu_instructions_free (results->instructions);
  wg_ncu_time_series_free (results->time_series);
  g_free (results);
}

static MetricRole
get_metric_role (WgSpan name)
{
  static const char *const names[] = { [ROLE_DEVICE_INDEX] = "device__attribute_device_index",
                                       [ROLE_DEVICE_NAME] = "device__attribute_display_name",
                                       [ROLE_LOAD_ADDRESS] = "launch__function_pcs",
                                       [ROLE_INSTRUCTION_MIX] = "sass__inst_executed_per_opcode" };

  for (MetricRole role = ROLE_NONE + 1; role < G_N_ELEMENTS (names); role++)
    if (wg_span_equals_text (name, names[role]))
      return role;
  if (wg_span_starts_with (name, "group:"))
    return ROLE_GROUP;
  /* A breakdown is a list of metric names, and a UUID identifies the user's hardware. A name without a unit
   * prefix could be that of a standard dimension. */
  return wg_span_starts_with (name, "breakdown:") || wg_span_find (name, "uuid") != NULL
                 || wg_span_find (name, "__") == NULL
             ? ROLE_IGNORED_TEXT
             : ROLE_NONE;
}

void
wg_ncu_results_add_string (WgNcuResults *results, WgSpan string)
{
  MetricInfo info = { NULL, get_metric_role (string), WG_NOT_FOUND, WG_NOT_FOUND };

  if (string.length > 0 && string.length <= WG_MAX_NAME_BYTES)
    info.name = g_string_chunk_insert_len (results->strings, string.text, string.length);
  g_array_append_val (results->metrics, info);
}

static gboolean
add_column (WgNcuResults *results, MetricInfo *info)
{
  const char *name = wg_intern_text (info->name);
  WgMetricDefinition definition = wg_ncu_define_metric (name, NULL);

  info->slot = wg_builder_add_metric (
      results->launches, (WgMetric){ name, .unit = definition.unit, .aggregation = definition.aggregation });
  /* Unlike 1e-9, its reciprocal is exact, so nanoseconds convert with a single rounding. */
  info->divisor = definition.scale < 1 ? round (1 / definition.scale) : 1 / definition.scale;
  return wg_read_context_check_size (results->context, results->launches);
}

static void
set_value (WgNcuResults *results, MetricInfo *info, guint record, double value)
{
  if (info->slot != WG_NOT_FOUND || add_column (results, info))
    wg_builder_get_array (results->launches, info->slot, WG_ARRAY_VALUES)[record] = value / info->divisor;
}

/* Returns NULL if the string table has no valid name at @index. */
static MetricInfo *
find_metric_info (const WgNcuResults *results, guint64 index)
{
  MetricInfo *info =
      index < results->metrics->len ? &g_array_index (results->metrics, MetricInfo, index) : NULL;

  return info != NULL && info->name != NULL ? info : NULL;
}

/* The name of a range, or of a lambda, may contain a path. */
static WgValue
read_redacted_name (WgProtobufMessage string)
{
  g_autofree char *name = NULL;

  if (string.bytes.length > WG_MAX_NAME_BYTES)
    return wg_ncu_read_name (string);
  name = wg_redact_paths (string.bytes);
  return wg_value_from_text (name);
}

/* A text metric is a dimension. */
static void
set_text_value (WgNcuResults *results, MetricInfo *info, WgProtobufMessage text)
{
  if (text.bytes.length == 0 || text.bytes.length > WG_MAX_NAME_BYTES)
    return;
  if (info->key_slot == WG_NOT_FOUND)
    info->key_slot = wg_builder_add_dimension (results->launches, wg_intern_text (info->name));
  if (wg_read_context_check_size (results->context, results->launches))
    wg_builder_set_value (results->launches, info->key_slot, read_redacted_name (text));
}

static void
read_special_metric (WgNcuResults *results, Launch *launch, const MetricInfo *info, WgProtobufField value,
                     WgProtobufMessage instances)
{
  WgNcuInstance instance;

  if (info->role == ROLE_DEVICE_INDEX && value.type == WG_PROTOBUF_VARINT)
    launch->dimensions[SLOT_DEVICE] = wg_value_from_integer ((guint32) value.integer);
  else if (info->role == ROLE_DEVICE_NAME)
    launch->dimensions[SLOT_DEVICE_NAME] = wg_ncu_read_name (value.message);
  else if (info->role == ROLE_LOAD_ADDRESS && wg_ncu_next_instance (&instances, &instance))
    launch->load_address = instance.value.integer;
  else if (info->role == ROLE_GROUP)
    wg_ncu_instructions_add_group (results->instructions, info->name, value.message.bytes);
}

static void
read_metric (WgNcuResults *results, Launch *launch, WgProtobufMessage metric)
{
  WgProtobufMessage instances = metric;
  WgProtobufField field, value = { .message = { { metric.bytes.text, 0 }, metric.error_position } };
  guint record = results->launches->n_records - 1;
  guint64 name_index = G_MAXUINT64;
  MetricInfo *info;

  /* Protobuf writes fields in the order of their numbers, so the instances, often thousands, are last. */
  for (WgProtobufMessage remaining = metric;
       wg_protobuf_next_field (&remaining, &field) && field.number != WG_NCU_METRIC_INSTANCES;
       instances = remaining)
    if (field.number == WG_NCU_METRIC_NAME_INDEX)
      name_index = field.integer;
    else if (field.number == WG_NCU_METRIC_VALUE)
      value = wg_ncu_read_variant (field.message);
  info = find_metric_info (results, name_index);
  if (info == NULL)
    {
      g_array_append_vals (
          results->unnamed_values,
          &(UnnamedValue){ name_index, launch->offset, record, wg_ncu_field_to_finite_number (&value) }, 1);
      return;
    }

  if (info->role != ROLE_NONE)
    read_special_metric (results, launch, info, value, instances);
  if (instances.bytes.length > 0)
    g_array_append_vals (launch->instanced_metrics, &(InstancedMetric){ info, instances }, 1);
  if (value.type == WG_PROTOBUF_BYTES && info->role == ROLE_NONE)
    set_text_value (results, info, value.message);
  /* A time series may have only instances. */
  if (value.type != WG_PROTOBUF_BYTES && (value.number != 0 || instances.bytes.length == 0))
    set_value (results, info, record, wg_ncu_field_to_finite_number (&value));
}

static void
read_instruction_mix (WgNcuResults *results, WgProtobufMessage instances)
{
  WgNcuInstance instance;

  while (results->context->error == NULL && wg_ncu_next_instance (&instances, &instance))
    {
      g_autofree char *name = g_strconcat (WG_METRIC_INSTRUCTION_MIX_PREFIX,
                                           wg_value_to_text (wg_ncu_read_name (instance.key.message)), NULL);
      guint slot = wg_builder_add_metric (results->launches, (WgMetric){ name, .unit = "inst" });

      if (wg_read_context_check_size (results->context, results->launches))
        wg_builder_set_number (results->launches, slot, wg_ncu_field_to_finite_number (&instance.value));
    }
}

static void
read_instanced_metrics (WgNcuResults *results, const Launch *launch, guint32 process_id)
{
  wg_ncu_instructions_begin_launch (results->instructions, process_id, results->launches->n_records - 1,
                                    launch->dimensions[SLOT_SYMBOL], launch->dimensions[SLOT_DEVICE]);
  for (guint i = 0; i < launch->instanced_metrics->len && results->context->error == NULL; i++)
    {
      const InstancedMetric *metric = &g_array_index (launch->instanced_metrics, InstancedMetric, i);

      if (metric->info->role == ROLE_INSTRUCTION_MIX)
        read_instruction_mix (results, metric->instances);
      else if (!wg_ncu_time_series_add_metric (results->time_series, metric->info->name, metric->instances))
        wg_ncu_instructions_read_metric (results->instructions, metric->info->name, metric->instances);
    }
  wg_ncu_time_series_end_launch (results->time_series, results->launches->n_records - 1);
}

static WgValue
read_size (const WgProtobufField *size)
{
  g_autofree char *text =
      g_strdup_printf ("(%" G_GUINT64_FORMAT ", %" G_GUINT64_FORMAT ", %" G_GUINT64_FORMAT ")",
                       wg_protobuf_get_integer (size->message, 1), wg_protobuf_get_integer (size->message, 2),
                       wg_protobuf_get_integer (size->message, 3));

  return size->number != 0 ? wg_value_from_text (text) : WG_VALUE_MISSING;
}

static void
read_dimensions (Launch *launch, const ResultFields *numbers, const WgProtobufField *fields)
{
  WgProtobufMessage range = fields[numbers->nvtx_state].message;
  guint name_field = fields[numbers->name].message.bytes.length > 0 ? numbers->name : numbers->mangled_name;
  WgValue symbol = read_redacted_name (fields[name_field].message);

  launch->dimensions[SLOT_SYMBOL] =
      symbol != WG_VALUE_MISSING ? symbol : wg_value_from_text (numbers->default_name);
  if (fields[numbers->stream].number != 0)
    launch->dimensions[SLOT_STREAM] = wg_value_from_integer ((guint32) fields[numbers->stream].integer);
  launch->dimensions[SLOT_GRID] = read_size (&fields[numbers->grid]);
  launch->dimensions[SLOT_BLOCK] = read_size (&fields[numbers->block]);
  range.bytes = wg_ncu_find_nvtx_range (range, fields[RESULT_THREAD_ID].integer);
  launch->dimensions[SLOT_RANGE] = read_redacted_name (range);
}

void
wg_ncu_results_read (WgNcuResults *results, WgNcuResultType type, guint32 process_id,
                     WgProtobufMessage result, guint64 offset)
{
  const ResultFields *numbers = &result_fields[type];
  g_autoptr (GArray) instanced_metrics = g_array_new (FALSE, FALSE, sizeof (InstancedMetric));
  Launch launch = {
    { [SLOT_ID] = wg_value_from_integer (results->launches->n_records) }, offset, 0, instanced_metrics
  };
  WgProtobufField fields[N_RESULT_FIELDS], field;

  wg_protobuf_index_fields (result, fields, N_RESULT_FIELDS);
  if (fields[RESULT_THREAD_ID].number == 0)
    wg_protobuf_set_error (result);
  if (*result.error_position != NULL)
    return;
  read_dimensions (&launch, numbers, fields);
  wg_builder_append_record (results->launches);
  wg_read_context_check_size (results->context, results->launches);

  while (results->context->error == NULL && wg_protobuf_next_field (&result, &field))
    if (field.number == numbers->metrics)
      read_metric (results, &launch, field.message);
    else if (field.number == numbers->sections)
      wg_ncu_labels_read_section (results->labels, field.message);
    else if (field.number == numbers->rule_results)
      wg_ncu_read_rule_result (field.message,
                               (WgAdvice){ 0, results->launches->n_records - 1,
                                           wg_value_to_text (launch.dimensions[SLOT_SYMBOL]) },
                               results->context->file->advice);
  for (guint i = 0; i < N_SLOTS; i++)
    wg_builder_set_value (results->launches, i, launch.dimensions[i]);

  if (numbers->module != 0)
    wg_ncu_modules_load_function (results->modules, process_id, fields[numbers->module].message,
                                  fields[numbers->mangled_name].message.bytes, launch.load_address);
  read_instanced_metrics (results, &launch, process_id);
}

gboolean
wg_ncu_results_resolve_names (WgNcuResults *results, guint64 *offset)
{
  gboolean has_all_names = TRUE;

  for (guint i = 0; i < results->unnamed_values->len && results->context->error == NULL; i++)
    {
      const UnnamedValue *unnamed = &g_array_index (results->unnamed_values, UnnamedValue, i);
      MetricInfo *info = find_metric_info (results, unnamed->name_index);

      if (info != NULL)
        set_value (results, info, unnamed->record, unnamed->value);
      else if (has_all_names)
        *offset = unnamed->result_offset;
      has_all_names &= info != NULL;
    }
  return has_all_names;
}

/* A launch with an instruction mix did not execute the opcodes that it omits. */
static void
complete_instruction_mix (WgTable *launches)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();

  for (guint i = 0; i < launches->columns->len; i++)
    if (g_str_has_prefix (wg_table_get_column (launches, i)->metric.name, WG_METRIC_INSTRUCTION_MIX_PREFIX))
      g_ptr_array_add (columns, (gpointer) wg_table_get_column (launches, i)->values);
  for (guint record = 0; record < launches->n_records; record++)
    {
      double **counts = (double **) columns->pdata;
      gboolean has_mix = FALSE;

      for (guint i = 0; i < columns->len; i++)
        has_mix |= !isnan (counts[i][record]);
      for (guint i = 0; has_mix && i < columns->len; i++)
        if (isnan (counts[i][record]))
          counts[i][record] = 0;
    }
}

/* A name cannot be both a metric and a dimension, so the numbers of a metric with mixed types are kept. */
static void
remove_ambiguous_dimensions (WgTable *launches)
{
  for (guint i = launches->dimensions->len; i-- > N_SLOTS;)
    if (wg_table_find_column (launches, wg_table_get_dimension (launches, i)->name) != NULL)
      g_array_remove_index (launches->dimensions, i);
}

void
wg_ncu_results_finish (WgNcuResults *results)
{
  g_autoptr (WgTable) launches = wg_builder_finish (g_steal_pointer (&results->launches));

  if (launches->n_records == 0)
    return;
  complete_instruction_mix (launches);
  remove_ambiguous_dimensions (launches);
  if (!wg_table_has_values (launches, WG_DIMENSION_RANGE))
    wg_table_remove_field (launches, WG_DIMENSION_RANGE);
  wg_ncu_normalize_launches (launches);
  wg_ncu_labels_apply (results->labels, launches);
  wg_ncu_add_metric_aliases (launches);
  wg_read_context_add_table (results->context, wg_table_ref (launches));
  wg_ncu_instructions_finish (results->instructions, results->labels, launches);
  wg_ncu_time_series_finish (results->time_series, results->labels, launches);
}
