#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/base/input-limits.h"
#include "model/base/path-redaction.h"
#include "model/data/standard-names.h"
#include "model/parse/trace/trace-private.h"

/* The difference of any two valid times fits in a gint64. */
#define MAX_TIME ((gint64) 1 << 62)
/* The memory that a name needs in addition to its text. */
#define NAME_OVERHEAD_BYTES 64
#define N_RANGE_METRICS 4

WgTrace *
wg_trace_new (WgReadContext *context, WgAttributionScope scope)
{
  WgBuilder *builder = wg_builder_new (&wg_kernels_schema, (WgDialect){ 0 });
  WgTrace trace = {
    context,
    scope,
    .names = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (WgTraceName)), 1),
    .name_index = wg_span_index_new (),
    .source_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .source_name_counts = g_hash_table_new (NULL, NULL),
    .threads = wg_tuples_new (2),
    .device_names = g_hash_table_new (NULL, NULL),
    .ranges = g_array_new (FALSE, FALSE, sizeof (WgTraceRange)),
    .launches = g_array_new (FALSE, FALSE, sizeof (WgPendingLaunch)),
    .correlation_ids = wg_correlation_index_new (),
    .builder = builder,
    .min_time = MAX_TIME,
    .max_time = -MAX_TIME,
  };

  trace.symbol_slot = wg_builder_add_dimension (builder, WG_DIMENSION_SYMBOL);
  trace.device.slot = wg_builder_add_dimension (builder, WG_DIMENSION_DEVICE);
  trace.stream.slot = wg_builder_add_dimension (builder, WG_DIMENSION_STREAM);
  trace.duration_slot = wg_builder_add_metric (builder, (WgMetric){ WG_METRIC_DURATION, .unit = "s" });
  trace.start_slot = wg_builder_add_metric (
      builder, (WgMetric){ WG_METRIC_START, .unit = "s", .aggregation = WG_AGGREGATION_MIN });
  wg_span_index_insert (trace.name_index, WG_EMPTY_SPAN, 0);

  return g_memdup2 (&trace, sizeof trace);
}

void
wg_trace_free (WgTrace *trace)
{
  g_array_unref (trace->names);
  wg_span_index_free (trace->name_index);
  g_hash_table_unref (trace->source_names);
  g_hash_table_unref (trace->source_name_counts);
  wg_tuples_free (trace->threads);
  g_hash_table_unref (trace->device_names);
  g_array_unref (trace->ranges);
  g_array_unref (trace->launches);
  wg_correlation_index_free (trace->correlation_ids);
  g_clear_pointer (&trace->builder, wg_builder_free);
  g_free (trace);
}

static WgValue
redact_name (WgSpan text)
{
  g_autofree char *redacted = NULL;

  if (wg_span_find (text, "/") == NULL && wg_span_find (text, "\\") == NULL)
    return wg_value_from_span (text);
  redacted = wg_redact_paths (text);
  return wg_value_from_text (redacted);
}

/* Appends the name @text for the new lookup @key. Returns 0 if WG_MAX_TRACE_NAME_BYTES is exceeded. */
static guint32
append_name (WgTrace *trace, WgSpan key, WgSpan text)
{
  WgTraceName name = { 0 };

  trace->n_name_bytes += key.length + NAME_OVERHEAD_BYTES;
  if (trace->n_name_bytes > WG_MAX_TRACE_NAME_BYTES)
    return 0;
  name.text = redact_name ((WgSpan){ text.text, MIN (text.length, WG_MAX_NAME_BYTES) });
  wg_span_index_insert (trace->name_index, key, trace->names->len);
  return g_array_append_val (trace->names, name)->len - 1;
}

guint32
wg_trace_add_name (WgTrace *trace, WgSpan text)
{
  const WgSpanSlot *slot = wg_span_index_find (trace->name_index, text);

  return slot != NULL ? slot->value : append_name (trace, text, text);
}

guint32
wg_trace_add_copy_name (WgTrace *trace, WgSpan text)
{
  /* wg_kernel_name_parse() classifies a symbol in square brackets as a copy. */
  g_autoptr (GString) symbol = g_string_append_len (g_string_new ("["), text.text, text.length);

  g_string_append_c (symbol, ']');
  return wg_trace_add_name (trace, (WgSpan){ symbol->str, symbol->len });
}

/* Returns the base name of @path, numbered if another path has the same base name. */
static WgValue
get_source_name (WgTrace *trace, WgSpan path)
{
  g_autofree char *key = wg_span_copy (path), *numbered_name = NULL;
  const char *name = g_hash_table_lookup (trace->source_names, key);
  guint count;

  if (name != NULL)
    return wg_value_from_text (name);
  name = wg_intern_span (wg_path_get_basename (path));
  count = GPOINTER_TO_UINT (g_hash_table_lookup (trace->source_name_counts, name)) + 1;
  g_hash_table_insert (trace->source_name_counts, (gpointer) name, GUINT_TO_POINTER (count));
  if (count > 1)
    name = wg_intern_text (numbered_name = g_strdup_printf ("%s (%u)", name, count));
  g_hash_table_insert (trace->source_names, g_steal_pointer (&key), (gpointer) name);
  return wg_value_from_text (name);
}

guint32
wg_trace_add_function_name (WgTrace *trace, WgSpan text, WgSpan path, guint line)
{
  g_autoptr (GString) key = g_string_new_len (path.text, path.length);
  const WgSpanSlot *slot;
  guint32 index;

  g_string_append_len (g_string_append_c (key, '\0'), text.text, text.length);
  slot = wg_span_index_find (trace->name_index, (WgSpan){ key->str, key->len });
  if (slot != NULL)
    return slot->value;
  index = append_name (trace, (WgSpan){ key->str, key->len }, text);
  if (index != 0)
    {
      WgTraceName *name = &g_array_index (trace->names, WgTraceName, index);

      name->source_file = get_source_name (trace, path);
      name->source_line = wg_value_from_integer (line);
    }
  return index;
}

const char *
wg_trace_get_name_text (const WgTrace *trace, guint32 name)
{
  return wg_value_to_text (wg_trace_get_name (trace, name)->text);
}

guint16
wg_trace_add_thread (WgTrace *trace, gint64 process_id, gint64 thread_id)
{
  WgValue ids[] = { wg_value_from_integer (process_id), wg_value_from_integer (thread_id) };
  guint thread;

  if (trace->threads->length > 0
      && memcmp (wg_tuples_get (trace->threads, trace->last_thread), ids, sizeof ids) == 0)
    return trace->last_thread;
  thread = wg_tuples_add (trace->threads, ids);
  if (thread < WG_MAX_TRACE_THREADS)
    return trace->last_thread = thread;
  wg_read_context_set_error (trace->context, WG_ERROR_LIMIT, _ ("The trace has more than %u threads"),
                             WG_MAX_TRACE_THREADS);
  return 0;
}

void
wg_trace_set_device_name (WgTrace *trace, gint64 device_index, WgSpan name)
{
  guint32 index = wg_trace_add_name (trace, name);

  if (index != 0)
    g_hash_table_insert (trace->device_names,
                         (gpointer) wg_value_to_text (wg_value_from_integer (device_index)),
                         (gpointer) wg_trace_get_name_text (trace, index));
}

static gboolean
add_interval (WgTrace *trace, gint64 start, gint64 end)
{
  if (start <= -MAX_TIME || end < start || end >= MAX_TIME)
    {
      trace->n_invalid_events++;
      return FALSE;
    }
  trace->min_time = MIN (trace->min_time, start);
  trace->max_time = MAX (trace->max_time, end);
  return TRUE;
}

gboolean
wg_trace_add_range (WgTrace *trace, const WgTraceRange *range)
{
  if (!add_interval (trace, range->start, range->end != WG_TRACE_OPEN_END ? range->end : range->start)
      || !wg_read_context_check_counts (trace->context, trace->ranges->len + 1, N_RANGE_METRICS))
    return FALSE;
  g_array_append_vals (trace->ranges, range, 1);
  return TRUE;
}

/* Sets the key in @slot to @value, whose code is *@code unless that is 0. */
static inline void
set_key (WgBuilder *builder, guint slot, WgValue value, guint32 *code)
{
  WgKeySlot *key = &g_array_index (builder->keys, WgKeySlot, slot);

  if (*code == 0)
    *code = wg_builder_insert_value (builder, key, value);
  wg_key_slot_set_code (key, builder->n_records - 1, *code);
}

static inline void
set_cached_key (WgBuilder *builder, WgCachedKey *key, WgValue value)
{
  if (value != key->last_value)
    *key = (WgCachedKey){ key->slot, value };
  set_key (builder, key->slot, value, &key->last_code);
}

gboolean
wg_trace_add_launch (WgTrace *trace, const WgTraceLaunch *launch)
{
  WgBuilder *builder = trace->builder;
  WgTraceName *name = &g_array_index (trace->names, WgTraceName, launch->name);
  WgPendingLaunch pending = { launch->start };

  if (!add_interval (trace, launch->start, launch->end)
      || !wg_read_context_check_counts (trace->context, builder->n_records + 1, builder->metrics->len))
    return FALSE;
  pending.call = wg_correlation_index_add (trace->correlation_ids, launch->correlation_id);
  g_array_append_val (trace->launches, pending);
  wg_builder_append_record (builder);
  set_key (builder, trace->symbol_slot, name->text, &name->symbol_code);
  set_cached_key (builder, &trace->device, launch->device_index);
  set_cached_key (builder, &trace->stream, launch->stream);
  wg_builder_set_number (builder, trace->duration_slot, (double) (launch->end - launch->start) / 1e9);
  return TRUE;
}

static void
swap_pointers (gpointer first, gpointer second)
{
  gpointer saved;

  memcpy (&saved, first, sizeof saved);
  memcpy (first, second, sizeof saved);
  memcpy (second, &saved, sizeof saved);
}

void
wg_trace_take_launches (WgTrace *trace, WgTrace *source)
{
  swap_pointers (&trace->builder, &source->builder);
  swap_pointers (&trace->launches, &source->launches);
  swap_pointers (&trace->correlation_ids, &source->correlation_ids);
  swap_pointers (&trace->device_names, &source->device_names);
  trace->min_time = MIN (trace->min_time, source->min_time);
  trace->max_time = MAX (trace->max_time, source->max_time);
  trace->n_name_bytes = MAX (trace->n_name_bytes, source->n_name_bytes);
  trace->n_invalid_events += source->n_invalid_events;
}

WgBuilder *
wg_trace_get_launch_builder (WgTrace *trace)
{
  return trace->builder;
}

gint64
wg_trace_get_origin (const WgTrace *trace)
{
  return trace->min_time < MAX_TIME ? trace->min_time : 0;
}
