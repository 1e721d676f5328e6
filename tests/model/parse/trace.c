#include "model/parse/trace/trace.h"

#include "model/data/standard-names.h"
#include "tests/support/support.h"

#define N_THREADS 3

typedef struct
{
  WgTraceRange range;
  WgValue annotation; /* the innermost one around it */
} GeneratedRange;

typedef struct
{
  GRand *random;
  WgTrace *trace;
  GArray *ranges; /* GeneratedRange; a call's correlation ID is its index */
} Generator;

/* Fills the interval from @start to @end with annotations, which are filled recursively, and API calls. */
static void
generate_children (Generator *generator, guint16 thread, gint64 start, gint64 end, WgValue annotation)
{
  while (start + 4 < end)
    {
      g_autofree char *name = g_strdup_printf ("r%u", generator->ranges->len);
      gboolean is_call = g_rand_boolean (generator->random);
      gint64 duration = is_call ? 1 : g_rand_int_range (generator->random, 1, end - start);
      GeneratedRange child = { { start, start + duration,
                                 is_call ? (gint64) generator->ranges->len : WG_NO_CORRELATION,
                                 wg_trace_add_name (generator->trace, wg_span_from_text (name)), thread,
                                 is_call ? WG_RANGE_API_CALL : WG_RANGE_ANNOTATION },
                               annotation };

      g_array_append_val (generator->ranges, child);
      generate_children (generator, thread, start, start + duration, wg_value_from_text (name));
      start += duration + g_rand_int_range (generator->random, 0, 2);
    }
}

/* Adds the ranges, and two launches for each call, after @n_swaps random swaps. A launch's stream is the
 * index of its call. */
static void
add_shuffled_events (Generator *generator, guint n_swaps)
{
  g_autoptr (GArray) shuffled = g_array_copy (generator->ranges);
  GeneratedRange *ranges = (GeneratedRange *) shuffled->data;

  for (guint i = 0; i < n_swaps; i++)
    {
      GeneratedRange *a = &ranges[g_rand_int_range (generator->random, 0, shuffled->len)], saved = *a;
      GeneratedRange *b = &ranges[g_rand_int_range (generator->random, 0, shuffled->len)];

      *a = *b;
      *b = saved;
    }
  for (guint i = 0; i < 2 * shuffled->len; i++)
    {
      const WgTraceRange *range = &ranges[i < shuffled->len ? i : i - shuffled->len].range;

      if (i < shuffled->len)
        wg_trace_add_range (generator->trace, range);
      if (range->type == WG_RANGE_API_CALL)
        wg_trace_add_launch (generator->trace,
                             &(WgTraceLaunch){ range->end, range->end + 1, range->correlation_id, range->name,
                                               .stream = wg_value_from_integer (range->correlation_id) });
    }
}

static WgValue
get_value (const WgTable *table, const char *dimension, guint record)
{
  return wg_dimension_get_value (wg_table_find_dimension (table, dimension), record);
}

static void
test_attribution_ignores_event_order (void)
{
  for (guint n_swaps = 0; n_swaps < 10000; n_swaps = 4 * n_swaps + 1)
    {
      g_autoptr (WgFile) file = wg_file_new ("trace", NULL);
      WgReadContext context = { .file = file };
      g_autoptr (WgTrace) trace = wg_trace_new (&context, WG_ATTRIBUTE_BY_THREAD);
      g_autoptr (GRand) random = g_rand_new_with_seed (n_swaps);
      g_autoptr (GArray) ranges = g_array_new (FALSE, FALSE, sizeof (GeneratedRange));
      Generator generator = { random, trace, ranges };
      const WgTable *kernels;

      for (int thread = 0; thread < N_THREADS; thread++)
        generate_children (&generator, wg_trace_add_thread (trace, 1, thread), 0, 2000, WG_VALUE_MISSING);
      add_shuffled_events (&generator, n_swaps);
      kernels = wg_trace_finish (trace);

      g_assert_cmpuint (kernels->n_records, >, 500);
      for (guint i = 0; i < kernels->n_records; i++)
        {
          gint64 call = wg_value_to_integer (get_value (kernels, WG_DIMENSION_STREAM, i));
          guint record = wg_value_to_integer (get_value (kernels, WG_DIMENSION_PARENT_RECORD, i)) - 1;
          WgValue expected = g_array_index (ranges, GeneratedRange, call).annotation;

          g_assert_true (get_value (kernels, WG_DIMENSION_RANGE, i) == expected);
          g_assert_true (get_value (file->tables->pdata[1], WG_DIMENSION_PARENT, record) == expected);
          g_assert_true (get_value (file->tables->pdata[1], WG_DIMENSION_RANGE, record)
                         == get_value (kernels, WG_DIMENSION_SYMBOL, i));
        }
    }
}

static void
test_limits_thread_count (void)
{
  g_autoptr (WgFile) file = wg_file_new ("trace", NULL);
  WgReadContext context = { .file = file };
  g_autoptr (WgTrace) trace = wg_trace_new (&context, WG_ATTRIBUTE_BY_THREAD);

  for (guint thread = 0; thread < WG_MAX_TRACE_THREADS; thread++)
    g_assert_cmpuint (wg_trace_add_thread (trace, 1, thread), ==, thread);
  g_assert_no_error (context.error);
  wg_trace_add_thread (trace, 2, 0);
  g_assert_null (wg_trace_finish (trace));
  g_assert_cmpstr (context.error->message, ==, "The trace has more than 65535 threads");
  g_error_free (context.error);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/trace/attribution-ignores-event-order", test_attribution_ignores_event_order);
  g_test_add_func ("/trace/limits-thread-count", test_limits_thread_count);
  return g_test_run ();
}
