/* The points and roofs of a roofline. Rates are in FLOP/s, bandwidths in B/s and intensities in FLOP/B. */
#pragma once

#include "charts/core/data-table.h"
#include "charts/scene/scene.h"
#include "model/analysis/kernel/profile.h"

/* Indexes of wg_get_series_color (). */
enum
{
  WG_MEMORY_COLOR,
  WG_COMPUTE_COLOR,
  WG_WARP_COLOR
};

/* A kernel, in the precision that occupies its arithmetic units longest. */
typedef struct
{
  const WgKernelProfile *profile;
  const char *label;
  WgPrecision precision;
  double intensity, rate;
  double peak_rate, peak_bandwidth; /* at the kernel's own clock frequencies; NAN if unknown */
  gboolean is_baseline;             /* an arrow leads from it to the preceding point */
} WgRooflinePoint;

typedef struct
{
  GArray *points;                     /* WgRooflinePoint, in descending order of importance */
  double peak_rates[WG_N_PRECISIONS]; /* NAN for a roof that is not drawn */
  double peak_bandwidth;
} WgRoofline;

/* Why a kernel has no point. */
typedef enum
{
  WG_OMISSION_NONE,
  WG_OMISSION_NO_OPERATIONS,
  WG_OMISSION_NO_TRAFFIC,
  WG_OMISSION_NO_TENSOR_COUNT,
  WG_OMISSION_OTHER_GPU,
  WG_OMISSION_NOT_MEASURED,
  WG_N_OMISSIONS
} WgRooflineOmission;

#define wg_roofline_get_point(self, i) (&g_array_index ((self)->points, WgRooflinePoint, i))

/* Returns "fp32", "fp64", "fp16" or "tensor". */
const char *wg_precision_to_text (WgPrecision precision);
const char *wg_precision_get_label (WgPrecision precision);
WgPrecision wg_kernel_profile_find_main_precision (const WgKernelProfile *profile);
/* Returns TRUE if the peaks of @profile and @reference belong to different GPUs. */
gboolean wg_kernel_profile_has_other_peaks (const WgKernelProfile *profile, const WgKernelProfile *reference);

/* @point is valid only if the result is WG_OMISSION_NONE. */
WgRooflineOmission wg_roofline_point_init (WgRooflinePoint *point, const WgKernelProfile *profile,
                                           const char *label);
/* Returns text such as "No DRAM traffic: @kernels". */
char *wg_format_roofline_omission (WgRooflineOmission omission, const char *kernels);
/* Returns the rate of the lower roof above @point, or NAN if a peak is unknown. */
double wg_roofline_point_get_limit (const WgRooflinePoint *point);
/* Returns text such as "89% of the DRAM roof", or NULL if a peak is unknown. */
char *wg_roofline_point_format_efficiency (const WgRooflinePoint *point);
/* Returns the position and the efficiency of @point, for a tooltip. */
char *wg_roofline_point_format_details (const WgRooflinePoint *point);

/* Sets the roofs that the points need, and those of @reference for its main precisions and for the bit mask
 * @required_precisions. */
void wg_roofline_compute_roofs (WgRoofline *self, const WgKernelProfile *reference,
                                guint required_precisions);
/* Adds a region for each point, with the index of the point. */
void wg_roofline_draw (const WgRoofline *self, WgScene *scene, gboolean emphasizes_first_point);
WgDataTable *wg_roofline_to_data_table (const WgRoofline *self);
