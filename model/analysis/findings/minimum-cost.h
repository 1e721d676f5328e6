/* The minimum cost of a warp's memory access on a simulated GPU. */
#pragma once

#include "model/analysis/findings/location.h"

/* The simulator options of the same names; NAN if the run has no log. */
typedef struct
{
  double coalesce_arch, shmem_warp_parts;
} WgGpuConfig;

typedef struct
{
  double cost;
  gboolean is_exact; /* if FALSE, @cost is the largest minimum over all GPUs and access widths */
} WgMinimumCost;

/* Returns the number of bytes that each thread accesses in the PTX instruction at @location, or 0 if
 * unknown. */
guint wg_get_access_width (const WgStudy *study, const WgFindingLocation *location);

WgMinimumCost wg_compute_min_transactions (WgGpuConfig gpu, double n_threads, guint width);
WgMinimumCost wg_compute_min_shared_passes (WgGpuConfig gpu, double n_threads, guint width);
