/* The occupancy of a kernel, and the resources that limit it. */
#include <glib/gi18n.h>

#include "charts/types/kernel/bar-list.h"
#include "charts/types/kernel/types.h"

static const struct
{
  WgKernelMetric metric;
  const char *name, *label, *caption;
} limits[] = {
  { WG_KERNEL_THREAD_LIMIT, "thread_limit", N_ ("Threads"), N_ ("Limited by the block size.") },
  { WG_KERNEL_REGISTER_LIMIT, "register_limit", N_ ("Registers"), N_ ("Limited by registers per thread.") },
  { WG_KERNEL_SHARED_MEMORY_LIMIT, "shared_memory_limit", N_ ("Shared memory"),
    N_ ("Limited by shared memory per block.") },
  { WG_KERNEL_BARRIER_LIMIT, "barrier_limit", N_ ("Barriers"), N_ ("Limited by barriers per block.") },
  { WG_KERNEL_BLOCK_LIMIT, "block_limit", N_ ("Block slots"),
    N_ ("Limited by block slots: use larger blocks.") },
};

static gboolean
is_available (const WgStudy *study)
{
  return wg_study_has_kernel_metrics (study, WG_KERNEL_ACHIEVED_OCCUPANCY, WG_KERNEL_THEORETICAL_OCCUPANCY);
}

static void
add_limit_rows (WgBarList *self)
{
  const double *values = self->base.profile->values;
  double minimum = NAN, maximum = 1;
  guint first_row = self->rows->len;

  for (gsize i = 0; i < G_N_ELEMENTS (limits); i++)
    {
      minimum = fmin (minimum, values[limits[i].metric]);
      maximum = fmax (maximum, values[limits[i].metric]);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (limits); i++)
    {
      gboolean is_limiter = values[limits[i].metric] == minimum;

      if (is_limiter && self->caption == NULL)
        self->caption = _ (limits[i].caption);
      wg_bar_list_add_row (
          self,
          (WgBarListRow){ limits[i].name, _ (limits[i].label), NULL,
                          _ ("The number of blocks per multiprocessor that this resource allows. The lowest "
                             "number is the limit."),
                          NULL, values[limits[i].metric], "block", maximum, WG_WARP_COLOR, is_limiter,
                          self->rows->len == first_row });
    }
}

static void
run_queries (WgChart *chart)
{
  WgBarList *self = (WgBarList *) chart;
  const double *values;

  self->has_tracks = TRUE;
  if (!wg_bar_list_run_queries (self, _ ("Occupancy of %s"),
                                _ ("The occupancy of this kernel was not measured")))
    return;
  values = self->base.profile->values;
  wg_bar_list_add_row (
      self, (WgBarListRow){ "achieved", _ ("Achieved"), NULL,
                            _ ("The share of the multiprocessors’ warp slots that was in use."),
                            wg_kernel_chart_find_line_metric (
                                &self->base, WG_NAMES ("# Samples", "Sampling Data (All)", "latency")),
                            values[WG_KERNEL_ACHIEVED_OCCUPANCY], "%", 100, WG_WARP_COLOR, TRUE });
  wg_bar_list_add_row (
      self, (WgBarListRow){ "theoretical", _ ("Theoretical"), NULL,
                            _ ("The share of warp slots that the blocks of this kernel can fill."), NULL,
                            values[WG_KERNEL_THEORETICAL_OCCUPANCY], "%", 100, WG_WARP_COLOR });
  if (values[WG_KERNEL_BLOCKS_PER_SM] < 1)
    self->caption = _ ("Limited by the grid: it has fewer blocks than the GPU has multiprocessors.");
  else if (values[WG_KERNEL_THEORETICAL_OCCUPANCY] >= 100)
    self->caption = _ ("Blocks can fill every warp slot.");
  add_limit_rows (self);
}

const WgChartType wg_occupancy_chart = {
  .name = "occupancy",
  .heading = N_ ("Occupancy"),
  .page_area = "kernel-limits",
  .is_available = is_available,
  .run_queries = run_queries,
  WG_BAR_LIST_MEMBERS,
};
