#include "charts/core/roofline.h"

#include <glib/gi18n.h>

#include "model/base/number-format.h"

/* Peaks that differ by a larger factor belong to different GPUs, not to different clock frequencies. */
#define MAX_PEAK_RATIO 1.35
/* In percent. Without a count of its tensor operations, a kernel above this utilization is omitted. */
#define MIN_TENSOR_UTILIZATION 5
/* A precision gets a roof if it has this fraction of the operation count of the main precision. */
#define MIN_ROOF_FRACTION 0.25

static const char *const omission_formats[WG_N_OMISSIONS] = {
  [WG_OMISSION_NO_OPERATIONS] = N_ ("No floating-point arithmetic: %s"),
  [WG_OMISSION_NO_TRAFFIC] = N_ ("No DRAM traffic: %s"),
  [WG_OMISSION_NO_TENSOR_COUNT] = N_ ("Tensor operations not counted: %s"),
  [WG_OMISSION_OTHER_GPU] = N_ ("On another GPU: %s"),
  [WG_OMISSION_NOT_MEASURED] = N_ ("Not measured: %s"),
};

static const struct
{
  const char *name, *label;
} precisions[WG_N_PRECISIONS] = {
  { "fp32", N_ ("FP32") },
  { "fp64", N_ ("FP64") },
  { "fp16", N_ ("FP16") },
  { "tensor", N_ ("Tensor") },
};

const char *
wg_precision_to_text (WgPrecision precision)
{
  return precisions[precision].name;
}

const char *
wg_precision_get_label (WgPrecision precision)
{
  return _ (precisions[precision].label);
}

WgPrecision
wg_kernel_profile_find_main_precision (const WgKernelProfile *profile)
{
  const double *values = profile->values;
  const double *counts = values + WG_KERNEL_FLOPS, *peaks = values + WG_KERNEL_PEAK_FLOP_RATE;
  WgPrecision best = 0;

  for (guint i = 1; i < WG_N_PRECISIONS; i++)
    if (counts[i] > 0
        && !(counts[i] <= counts[best] * (peaks[i] > 0 && peaks[best] > 0 ? peaks[i] / peaks[best] : 1)))
      best = i;
  return best;
}

gboolean
wg_kernel_profile_has_other_peaks (const WgKernelProfile *profile, const WgKernelProfile *reference)
{
  static const WgKernelMetric peaks[] = { WG_KERNEL_DRAM_PEAK, WG_KERNEL_PEAK_FLOP_RATE };

  for (gsize i = 0; i < G_N_ELEMENTS (peaks); i++)
    if (memcmp (profile->keys, reference->keys, WG_KERNEL_KEY_FAMILY * sizeof (WgValue)) != 0
        && fabs (log (profile->values[peaks[i]] / reference->values[peaks[i]])) > log (MAX_PEAK_RATIO))
      return TRUE;
  return FALSE;
}

WgRooflineOmission
wg_roofline_point_init (WgRooflinePoint *point, const WgKernelProfile *profile, const char *label)
{
  const double *values = profile->values;
  WgPrecision precision = wg_kernel_profile_find_main_precision (profile);
  double count = values[WG_KERNEL_FLOPS + precision],
         peak_rate = values[WG_KERNEL_PEAK_FLOP_RATE + precision];

  *point = (WgRooflinePoint){ profile,
                              label,
                              precision,
                              count / values[WG_KERNEL_DRAM_BYTES],
                              count / values[WG_KERNEL_DURATION],
                              peak_rate > 0 ? peak_rate : NAN,
                              values[WG_KERNEL_DRAM_PEAK] > 0 ? values[WG_KERNEL_DRAM_PEAK] : NAN };
  if (values[WG_KERNEL_TENSOR] > MIN_TENSOR_UTILIZATION
      && isnan (values[WG_KERNEL_FLOPS + WG_PRECISION_TENSOR]))
    return WG_OMISSION_NO_TENSOR_COUNT;
  if (count == 0 || (count > 0 && values[WG_KERNEL_DRAM_BYTES] == 0))
    return count == 0 ? WG_OMISSION_NO_OPERATIONS : WG_OMISSION_NO_TRAFFIC;
  if (!(point->intensity > 0 && point->rate > 0 && isfinite (point->intensity + point->rate)))
    return WG_OMISSION_NOT_MEASURED;
  return WG_OMISSION_NONE;
}

char *
wg_format_roofline_omission (WgRooflineOmission omission, const char *kernels)
{
  return g_strdup_printf (_ (omission_formats[omission]), kernels);
}

double
wg_roofline_point_get_limit (const WgRooflinePoint *point)
{
  return isnan (point->peak_rate + point->peak_bandwidth)
             ? NAN
             : fmin (point->peak_rate, point->intensity * point->peak_bandwidth);
}

char *
wg_roofline_point_format_efficiency (const WgRooflinePoint *point)
{
  double limit = wg_roofline_point_get_limit (point), percentage = 100 * point->rate / limit;
  g_autofree char *number = wg_format_fixed (percentage, percentage < 1);

  return isnan (limit) ? NULL
                       : g_strdup_printf (
                           _ ("%1$s%% of the %2$s roof"), number,
                           limit < point->peak_rate ? _ ("DRAM") : wg_precision_get_label (point->precision));
}

char *
wg_roofline_point_format_details (const WgRooflinePoint *point)
{
  g_autofree char *rate = wg_format_quantity (point->rate, "FLOP/s");
  g_autofree char *intensity = wg_format_quantity (point->intensity, "");
  g_autofree char *position = g_strdup_printf (_ ("%1$s: %2$s at %3$s FLOP per byte of DRAM traffic"),
                                               wg_precision_get_label (point->precision), rate, intensity);
  g_autofree char *efficiency = wg_roofline_point_format_efficiency (point);

  return g_strjoin ("\n", position, efficiency, NULL);
}

/* Each roof is the highest of its kernels, so that none of them is above it. FP32 is the reference. */
void
wg_roofline_compute_roofs (WgRoofline *self, const WgKernelProfile *reference, guint required_precisions)
{
  const double *values = reference->values;
  double main_count = values[WG_KERNEL_FLOPS + wg_kernel_profile_find_main_precision (reference)];

  self->peak_bandwidth = values[WG_KERNEL_DRAM_PEAK] > 0 ? values[WG_KERNEL_DRAM_PEAK] : NAN;
  for (guint i = 0; i < WG_N_PRECISIONS; i++)
    self->peak_rates[i] =
        (i == WG_PRECISION_FP32 || values[WG_KERNEL_FLOPS + i] > MIN_ROOF_FRACTION * main_count
         || (required_precisions >> i & 1) != 0)
                && values[WG_KERNEL_PEAK_FLOP_RATE + i] > 0
            ? values[WG_KERNEL_PEAK_FLOP_RATE + i]
            : NAN;
  for (guint i = 0; i < self->points->len; i++)
    {
      const WgRooflinePoint *point = wg_roofline_get_point (self, i);

      self->peak_bandwidth = fmax (self->peak_bandwidth, point->peak_bandwidth);
      self->peak_rates[point->precision] = fmax (self->peak_rates[point->precision], point->peak_rate);
    }
}

WgDataTable *
wg_roofline_to_data_table (const WgRoofline *self)
{
  WgDataTable *table =
      wg_data_table_new (WG_NAMES (WG_DIMENSION_RUN, WG_DIMENSION_KERNEL, "precision", "intensity",
                                   "flop_rate", "peak_flop_rate", "dram_peak_bandwidth", "percent_of_roof"));

  for (guint i = 0; i < self->points->len; i++)
    {
      const WgRooflinePoint *point = wg_roofline_get_point (self, i);

      wg_data_table_add_value (table, point->profile->keys[WG_KERNEL_KEY_RUN]);
      wg_data_table_add_value (table, point->profile->keys[WG_KERNEL_KEY_KERNEL]);
      wg_data_table_add_text (table, wg_precision_to_text (point->precision));
      wg_data_table_add_number (table, point->intensity);
      wg_data_table_add_number (table, point->rate);
      wg_data_table_add_number (table, point->peak_rate);
      wg_data_table_add_number (table, point->peak_bandwidth);
      wg_data_table_add_number (table, 100 * point->rate / wg_roofline_point_get_limit (point));
    }
  return table;
}
