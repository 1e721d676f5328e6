#include "model/parse/profile/kernels.h"

#include "model/data/standard-names.h"
#include "model/data/tuples.h"
#include "model/gpu/kernel-name.h"
#include "model/parse/pivot.h"

static void
rebase_start_times (WgTable *table)
{
  double *starts = (double *) wg_table_find_values (table, WG_METRIC_START);
  double min_start = INFINITY;

  if (starts == NULL)
    return;
  for (guint i = 0; i < table->n_records; i++)
    min_start = starts[i] < min_start ? starts[i] : min_start;
  /* No profiler has a resolution below 1 ns, so any smaller fraction is rounding error from the
   * subtraction. */
  for (guint i = 0; isfinite (min_start) && min_start != 0 && i < table->n_records; i++)
    starts[i] = round ((starts[i] - min_start) * 1e9) / 1e9;
}

static void
set_duration_bounds (WgTable *table)
{
  WgColumn *durations = (WgColumn *) wg_table_find_column (table, WG_METRIC_DURATION);
  const double *minimums = wg_table_find_values (table, "Min");
  const double *maximums = wg_table_find_values (table, "Max");

  if (durations != NULL && minimums != NULL && maximums != NULL)
    {
      durations->minima = minimums;
      durations->maxima = maximums;
    }
}

/* Converts "Example GPU (0)" to "Example GPU". */
static WgValue
strip_device_index (WgValue device)
{
  const char *name = wg_value_to_text (device);
  const char *index = g_strrstr (name, " (");

  return index != NULL && (g_ascii_isdigit (index[2]) || index[2] == '\0')
             ? wg_value_from_span (wg_span_from_range (name, index))
             : device;
}

static gboolean
has_duplicate_device_names (const WgDimension *devices)
{
  g_autoptr (WgTuples) indexed_names = wg_tuples_new (1);
  g_autoptr (WgTuples) names = wg_tuples_new (1);

  for (guint code = 0; code < devices->key.n_codes; code++)
    {
      wg_tuples_add (indexed_names, &devices->values[code]);
      wg_tuples_add (names, (WgValue[]){ strip_device_index (devices->values[code]) });
    }
  return names->length < indexed_names->length;
}

static WgValue
derive_device (const WgValue *device, gpointer keep_index)
{
  if (g_str_equal (wg_value_to_text (*device), "-"))
    return WG_VALUE_MISSING;
  return *(gboolean *) keep_index ? *device : strip_device_index (*device);
}

static void
define_metrics (WgTable *table, const WgProfilerFormat *profiler)
{
  wg_table_define_metrics (table, profiler->define_metric);
  for (guint i = 0; i < table->columns->len; i++)
    {
      WgMetric *metric = &wg_table_get_column (table, i)->metric;

      metric->has_binary_prefixes =
          profiler->has_binary_prefixes && g_strv_contains (WG_NAMES ("B", "B/s"), metric->unit);
    }
}

void
wg_normalize_kernel_table (WgTable *table, const WgHeaderMatch *match, WgValue device)
{
  const WgTableFormat *format = match->format;
  const WgDimension *devices;

  if (format->finalize_table != NULL)
    format->finalize_table (table);
  define_metrics (table, match->profiler);
  devices = wg_table_find_dimension (table, WG_DIMENSION_DEVICE);
  if (devices != NULL)
    wg_table_derive_dimension (table, WG_DIMENSION_DEVICE, WG_NAMES (WG_DIMENSION_DEVICE), derive_device,
                               &(gboolean){ has_duplicate_device_names (devices) });
  else if (device != WG_VALUE_MISSING)
    wg_table_set_constant (table, WG_DIMENSION_DEVICE, device);

  rebase_start_times (table);
  if (format->row_kind != WG_ROW_KIND_SUMMARY)
    return;
  set_duration_bounds (table);
  if (wg_table_find_dimension (table, "grid") == NULL
      && wg_table_find_dimension (table, WG_DIMENSION_RANGE) == NULL)
    wg_add_entry_dimension (table);
}

static gboolean
has_matching_symbol (const WgTable *table, gboolean (*predicate) (const char *symbol))
{
  const WgDimension *symbols = wg_table_find_dimension (table, WG_DIMENSION_SYMBOL);

  for (guint code = 0; symbols != NULL && code < symbols->key.n_codes; code++)
    if (symbols->values[code] != WG_VALUE_MISSING && predicate (wg_value_to_text (symbols->values[code])))
      return TRUE;
  return FALSE;
}

static gboolean
is_api_call (const char *symbol)
{
  static const char *const api_calls[] = { "cudaMalloc",
                                           "cudaFree",
                                           "cudaMemcpy",
                                           "cudaLaunch",
                                           "cudaLaunchKernel",
                                           "cuLaunchKernel",
                                           "cuDeviceGet",
                                           "cuDeviceGetAttribute",
                                           "hipMalloc",
                                           "hipFree",
                                           "hipMemcpy",
                                           "hipLaunchKernel",
                                           "hipModuleLaunchKernel",
                                           "hipDeviceSynchronize",
                                           "hipGetDeviceCount",
                                           "__hipRegisterFatBinary",
                                           "hsa_agent_get_info",
                                           "hsa_signal_create",
                                           "hsa_queue_create",
                                           "HIP_API",
                                           "HSA_API",
                                           "KERNEL_DISPATCH",
                                           NULL };

  return g_strv_contains (api_calls, symbol);
}

gboolean
wg_table_has_api_calls (const WgTable *table)
{
  return has_matching_symbol (table, is_api_call);
}

static gboolean
is_kernel (const char *symbol)
{
  WgKernelName name;

  wg_kernel_name_parse (symbol, &name);
  return !name.is_copy;
}

gboolean
wg_table_has_kernels (const WgTable *table)
{
  return has_matching_symbol (table, is_kernel);
}
