/* Weights the injections according to the method by which the campaign sampled them. */
#include <glib/gi18n.h>

#include "charts/types/protection/protection-private.h"
#include "model/base/number-format.h"
#include "model/base/sampling.h"

#define NO_EXECUTIONS "none"
/* The highest ratio of variance to mean at which the injection counts of sites count as uniform, and the
 * lowest mean at which that ratio is informative. */
#define MAX_UNIFORM_DISPERSION 2
#define MIN_MEAN_INJECTIONS 5
/* By default, execution counts are used only if this fraction of the injections has one. */
#define MIN_MATCHED_FRACTION 0.99

static gboolean
is_executions_header (const char *name)
{
  return g_regex_match_simple ("^(n|num|dyn|dynamic)?[ _]?(execs|executions|exec(ution)?[ _]?counts?)$"
                               "|^dyn(amic)?[ _]?(count|instances)$",
                               name, G_REGEX_CASELESS, 0);
}

static const char *
add_executions_option (WgProtection *self)
{
  const WgStudy *study = self->chart.study;
  WgChartOption *option = wg_chart_add_option (&self->chart, "executions", _ ("Execution Counts"),
                                               WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_MENU);
  g_autoptr (GPtrArray) columns = wg_protection_list_numeric_columns (study);
  const char *default_name = NULL;

  if (wg_protection_has_line_statistics (study))
    wg_chart_option_add_value (option, WG_LINE_EXECUTIONS, _ ("Line statistics"));
  if (wg_study_has_multiple_values (study, WG_CAMPAIGN_TABLES, WG_DIMENSION_ITERATION))
    wg_chart_option_add_value (option, WG_DIMENSION_ITERATION, _ ("Estimated from loop iterations"));
  wg_chart_option_add_value (option, NO_EXECUTIONS, _ ("None"));
  for (guint i = 0; i < columns->len; i++)
    {
      wg_chart_option_add_value (option, columns->pdata[i], columns->pdata[i]);
      default_name = is_executions_header (columns->pdata[i]) ? columns->pdata[i] : default_name;
    }
  return wg_chart_resolve_option (&self->chart, option, default_name);
}

static double *
query_line_executions (WgProtection *self)
{
  g_autoptr (WgResult) lines = wg_protection_query_line_executions (self);
  double *executions = g_new (double, self->sites->length);

  for (guint site = 0; site < self->sites->length; site++)
    {
      guint row = wg_tuples_find (lines->groups, wg_tuples_get (self->sites, site) + WG_SITE_FILE);

      executions[site] = row != WG_NOT_FOUND ? wg_result_get_value (lines, 0, row) : NAN;
    }
  return executions;
}

/* Returns the execution count of each site, or NULL for NO_EXECUTIONS. */
static double *
query_executions (WgProtection *self, const char *name)
{
  double *executions;

  if (g_str_equal (name, NO_EXECUTIONS))
    return NULL;
  if (g_str_equal (name, WG_LINE_EXECUTIONS) && wg_protection_has_line_statistics (self->chart.study))
    return query_line_executions (self);
  executions = wg_protection_query_site_means (self, name);
  /* Iterations that are uniform from 1 to n have the mean (n + 1) / 2. Outside loops, the iteration is 0. */
  for (guint site = 0; g_str_equal (name, WG_DIMENSION_ITERATION) && site < self->sites->length; site++)
    executions[site] = fmax (2 * executions[site] - 1, 1);
  return executions;
}

/* Sites are sorted, so those of one kernel are adjacent. Returns the end of the kernel of @first_site. */
static guint
find_kernel_end (const WgTuples *sites, guint first_site)
{
  guint end = first_site;

  while (end < sites->length
         && wg_tuples_get (sites, end)[WG_SITE_KERNEL] == wg_tuples_get (sites, first_site)[WG_SITE_KERNEL])
    end++;
  return end;
}

/* Returns the sums over the strata from @first to @end that have an execution count. */
static WgStratum
sum_strata (const WgStratum *strata, guint first, guint end)
{
  WgStratum sum = { 0 };

  for (guint i = first; i < end; i++)
    if (strata[i].executions > 0)
      sum = (WgStratum){ sum.executions + strata[i].executions, sum.injections + strata[i].injections };
  return sum;
}

/* Returns the ratio of the variance to the mean of the sites' @injections within kernels, or NAN if there are
 * too few. Random uniform sampling of sites gives about 1. */
static double
compute_dispersion (const WgTuples *sites, const double *injections)
{
  double chi_square = 0, degrees_of_freedom = 0, total = 0;

  for (guint first = 0, end; first < sites->length; first = end)
    {
      double sum = 0;

      end = find_kernel_end (sites, first);
      for (guint i = first; i < end; i++)
        sum += injections[i];
      for (guint i = first; i < end; i++)
        chi_square += pow (injections[i] - sum / (end - first), 2) / (sum / (end - first));
      degrees_of_freedom += end - first - 1;
      total += sum;
    }
  if (degrees_of_freedom == 0 || (chi_square > 0 && total < MIN_MEAN_INJECTIONS * sites->length))
    return NAN;
  return chi_square / degrees_of_freedom;
}

static gboolean
add_sampling_option (WgChart *chart, gboolean is_fixed_by_default)
{
  WgChartOption *option =
      wg_chart_add_option (chart, "sampling", _ ("Sampling"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_MENU);

  wg_chart_option_add_value (option, "dynamic", _ ("Uniform over dynamic instructions"));
  wg_chart_option_add_value (option, "fixed", _ ("Fixed number per site"));
  return g_str_equal (wg_chart_resolve_option (chart, option, is_fixed_by_default ? "fixed" : NULL), "fixed");
}

/* With dynamic sampling, the injections of a kernel have equal weights. Kernels may have been sampled
 * separately, so each represents its own executions. */
static void
set_weights (WgProtection *self, const WgStratum *strata)
{
  g_autofree double *weights = g_new (double, self->sites->length);
  g_autofree char *count_text = NULL;
  double n_excluded = 0;

  for (guint first = 0, end; first < self->sites->length; first = end)
    {
      WgStratum sum;

      end = self->has_fixed_sampling ? first + 1 : find_kernel_end (self->sites, first);
      sum = sum_strata (strata, first, end);
      for (guint site = first; site < end; site++)
        {
          weights[site] = sum.executions > 0 ? sum.executions / sum.injections : 0;
          n_excluded += sum.executions > 0 ? 0 : strata[site].injections;
        }
    }
  for (guint i = 0; i < self->cells->len; i++)
    wg_protection_get_cell (self, i)->weight = weights[wg_protection_get_cell (self, i)->site];
  count_text = wg_format_fixed (n_excluded, 0);
  if (n_excluded > 0)
    wg_chart_add_footnote (&self->chart, _ ("Excluded injections without an execution count: %s"),
                           count_text);
}

static const char *
describe_sampling (const WgProtection *self)
{
  if (!self->has_fixed_sampling)
    return self->executions_name != NULL && find_kernel_end (self->sites, 0) < self->sites->length
               ? _ (
                   "Assumes uniform sampling of dynamic instructions in each kernel; kernels are weighted by "
                   "execution count")
               : _ ("Assumes uniform sampling of dynamic instructions");
  if (self->executions_name == NULL)
    return _ ("Assumes a fixed number of injections per site, and that all sites execute equally often");
  return g_str_equal (self->executions_name, WG_DIMENSION_ITERATION)
             ? _ (
                 "Assumes a fixed number of injections per site; sites are weighted by their loop iterations")
             : _ ("Assumes a fixed number of injections per site; sites are weighted by execution count");
}

void
wg_protection_weight_cells (WgProtection *self)
{
  WgChart *chart = &self->chart;
  const char *name = add_executions_option (self);
  guint n_sites = self->sites->length;
  g_autofree double *executions = query_executions (self, name);
  g_autofree double *injections = wg_protection_count_site_injections (self);
  g_autofree WgStratum *strata = g_new0 (WgStratum, n_sites);
  gboolean is_estimated = g_str_equal (name, WG_DIMENSION_ITERATION), has_counts;
  double total = 0;

  for (guint site = 0; site < n_sites; site++)
    {
      strata[site] = (WgStratum){ executions != NULL ? executions[site] : NAN, injections[site] };
      total += injections[site];
    }
  has_counts = executions != NULL
               && (sum_strata (strata, 0, n_sites).injections >= MIN_MATCHED_FRACTION * total
                   || g_strcmp0 (wg_chart_get_explicit_option (chart, "executions"), name) == 0);
  self->has_fixed_sampling = add_sampling_option (
      chart, has_counts && !is_estimated
                 ? wg_strata_are_sampled_uniformly (strata, n_sites)
                 : compute_dispersion (self->sites, injections) <= (has_counts ? MAX_UNIFORM_DISPERSION : 0));
  /* With dynamic sampling, the injection counts are a better estimate of the executions than the iterations.
   */
  self->executions_name = has_counts && (self->has_fixed_sampling || !is_estimated) ? name : NULL;

  for (guint site = 0; self->executions_name == NULL && site < n_sites; site++)
    strata[site].executions = self->has_fixed_sampling ? 1 : injections[site];
  g_ptr_array_insert (chart->footnotes, 0, (gpointer) wg_intern_text (describe_sampling (self)));
  set_weights (self, strata);
}
