#include "charts/types/outcomes/histogram.h"

#include <float.h>

#include "charts/types/outcomes/injections.h"

/* Number of decades on each side of 1. The finest bins have edges at 1 and 3 in each decade. Wider bins merge
 * a power of two of them, so this must be a multiple of the maximum merge factor. */
#define N_DECADES 288
#define N_FINE_BINS (4 * N_DECADES)
#define MAX_BINS 60

typedef struct
{
  WgOutcomes bins[N_FINE_BINS];
  double n_unbinned;
} FineBinCounts;

typedef struct
{
  double min[WG_N_SEVERITIES], max[WG_N_SEVERITIES];
} SeverityBounds;

/* The edges are parsed from text, so that each equals the decimal number that a user would enter. */
static const double *
get_edges (void)
{
  static double edges[N_FINE_BINS + 1];
  static gsize initialized;

  if (g_once_init_enter (&initialized))
    {
      for (int i = 0; i <= N_FINE_BINS; i++)
        {
          char text[16];

          g_snprintf (text, sizeof text, "%de%d", i % 2 == 0 ? 1 : 3, i / 2 - N_DECADES);
          edges[i] = g_ascii_strtod (text, NULL);
        }
      g_once_init_leave (&initialized, 1);
    }
  return edges;
}

/* Returns the fine bin that contains @value, or the nearest one if @value is out of range. */
static guint
find_bin (const double *edges, double value)
{
  guint bin = 0;

  for (guint count = N_FINE_BINS; count > 1; count -= count / 2)
    bin += edges[bin + count / 2] < value ? count / 2 : 0;
  return bin;
}

static gboolean
is_sdc (WgSeverity severity)
{
  return severity == WG_SEVERITY_SDC || severity == WG_SEVERITY_UNACCEPTABLE;
}

static void
count_errors (const WgInjectionBatch *batch, gpointer data)
{
  const double *errors = wg_table_find_values (batch->table, "error"), *edges = get_edges ();
  FineBinCounts *counts = data;

  for (guint i = 0; i < batch->length; i++)
    {
      double error = errors != NULL ? errors[batch->records[i]] : NAN;

      if (!is_sdc (batch->severities[i]))
        continue;
      if (error > edges[0] && error <= edges[N_FINE_BINS])
        counts->bins[find_bin (edges, error)].counts[batch->severities[i]] +=
            wg_injection_batch_get_weight (batch, i);
      else
        counts->n_unbinned += wg_injection_batch_get_weight (batch, i);
    }
}

static void
merge_bins (GArray *bins, const FineBinCounts *counts, guint first, guint last)
{
  guint width = 1;

  while (last / width - first / width >= MAX_BINS)
    width *= 2;
  for (guint start = first / width * width; start <= last; start += width)
    {
      WgHistogramBin bin = { get_edges ()[start], get_edges ()[start + width] };

      for (guint i = start; i < start + width; i++)
        wg_outcomes_add (&bin.outcomes, &counts->bins[i]);
      g_array_append_val (bins, bin);
    }
}

GArray *
wg_histogram_compute_bins (const WgStudy *study, const WgSelection *filter, double threshold,
                           double *n_unbinned)
{
  g_autofree FineBinCounts *counts = g_new0 (FineBinCounts, 1);
  GArray *bins = g_array_new (FALSE, FALSE, sizeof (WgHistogramBin));
  guint first = N_FINE_BINS, last = 0;

  wg_injections_visit_batches (study, filter, count_errors, counts);
  *n_unbinned = counts->n_unbinned;
  for (guint i = 0; i < N_FINE_BINS; i++)
    if (wg_outcomes_count (&counts->bins[i], WG_SDC_SEVERITIES) > 0)
      {
        first = MIN (first, i);
        last = i;
      }
  if (first > last)
    return bins;
  if (threshold > 0)
    {
      guint bin = find_bin (get_edges (), threshold);

      first = MIN (first, bin);
      last = MAX (last, bin);
    }
  /* Extend the range to decade boundaries, where the axis has ticks. */
  merge_bins (bins, counts, first & ~1U, last | 1);
  return bins;
}

static void
update_severity_bounds (const WgInjectionBatch *batch, gpointer data)
{
  const double *errors = wg_table_find_values (batch->table, "error");
  SeverityBounds *bounds = data;

  for (guint i = 0; errors != NULL && i < batch->length; i++)
    {
      double error = errors[batch->records[i]];
      guint severity = batch->severities[i];

      /* Track the bounds of every severity, because a branch on the severity would be unpredictable. */
      if (error > bounds->max[severity])
        bounds->max[severity] = error;
      if (error < bounds->min[severity])
        bounds->min[severity] = error;
    }
}

double
wg_round_to_significant_digits (double value, int n_digits)
{
  char format[8], text[G_ASCII_DTOSTR_BUF_SIZE];

  g_snprintf (format, sizeof format, "%%.%dg", n_digits);
  return g_ascii_strtod (g_ascii_formatd (text, sizeof text, format, value), NULL);
}

double
wg_histogram_infer_threshold (const WgStudy *study)
{
  SeverityBounds bounds = { .min[WG_SEVERITY_UNACCEPTABLE] = INFINITY };
  double low, high, edge;

  wg_injections_visit_batches (study, NULL, update_severity_bounds, &bounds);
  low = bounds.max[WG_SEVERITY_SDC];
  high = bounds.min[WG_SEVERITY_UNACCEPTABLE];
  if (low >= high || isinf (high))
    return NAN;
  edge = get_edges ()[find_bin (get_edges (), high) & ~1U];
  for (int n_digits = 1; n_digits <= DBL_DIG && !(edge >= low && edge < high); n_digits++)
    edge = wg_round_to_significant_digits ((low + high) / 2, n_digits);
  return edge;
}

double
wg_histogram_get_next_edge (double value, gboolean upwards)
{
  const double *edges = get_edges ();

  return upwards ? edges[find_bin (edges, nextafter (value, INFINITY)) + 1] : edges[find_bin (edges, value)];
}
