/* A comparison of two values of one dimension, such as two runs, kernels or configurations. */
#pragma once

#include "model/query/query.h"

typedef enum
{
  WG_SIDE_BASELINE,
  WG_SIDE_OTHER,
  WG_N_SIDES
} WgSide;

/* How an additive metric is aggregated over the kernels of a side. */
typedef enum
{
  WG_BASIS_DEFAULT,    /* in a request: chosen from the kernels; in a result: the metric is not additive */
  WG_BASIS_TOTAL,      /* over all kernels */
  WG_BASIS_PER_LAUNCH, /* the mean over the matched kernels, weighted by the launch counts of the baseline */
  WG_BASIS_MATCHED_TOTAL, /* over the matched kernels */
} WgBasis;

/* A member that is 0, or invalid for the study, gets its default. */
typedef struct
{
  const char *dimension;
  WgValue values[WG_N_SIDES];
  const char *metric;
  WgBasis basis;
  /* A predicate with a source is ignored if it would leave a side without records. */
  const WgSelection *where;
} WgComparisonRequest;

/* Corresponding records of both sides: a stratum, or one kernel within a stratum. */
typedef struct
{
  const WgValue *keys[WG_N_SIDES]; /* by WgComparison.key_dimensions; NULL if the side has no such records */
  gboolean is_kernel;              /* @keys are followed by the template and the kernel */
  const char *label;               /* interned */
  double values[WG_N_SIDES];       /* of the metric, on the basis of the comparison; NAN where missing */
  double totals[WG_N_SIDES], launch_counts[WG_N_SIDES];
  WgInterval ratio_interval; /* 95%, for repeated measurements; otherwise NAN */
} WgMatch;

typedef struct
{
  const WgStudy *study;
  const char *dimension;
  GPtrArray *dimensions;       /* the alternatives to @dimension */
  GArray *choices[WG_N_SIDES]; /* WgValue: the alternatives to @values */
  WgValue values[WG_N_SIDES];
  const char *labels[WG_N_SIDES]; /* of @values; the caller may replace them */
  WgTableFlags table_flag;        /* of the compared tables */
  const WgMetric *metric;
  WgSelection *where; /* the predicates of the request that apply */

  /* Unless campaigns are compared. A stratum has one run and one device on each side, and equal values of the
   * other factors. */
  GPtrArray *key_dimensions;
  guint matched_keys; /* bit mask of the key dimensions that distinguish the strata */
  GArray *strata;     /* WgMatch: those on both sides, in the order of their keys */
  GArray *kernels;    /* WgMatch: of all strata, by descending effect on the result */
  guint unmatched_stratum_count;
  WgBasis basis;
  WgMatch overall; /* values and totals are geometric means over the strata; has no keys */

  /* If campaigns are compared. */
  WgSelection *scopes[WG_N_SIDES];

  /* private */
  WgResult *stratum_result, *kernel_result;
} WgComparison;

typedef struct
{
  const char *metric;
  const char *const *counts; /* the count metrics whose sum is its numerator */
} WgComparedRate;

/* The default is first. Terminated by an entry whose metric is NULL. */
extern const WgComparedRate wg_compared_rates[];

/* Returns NULL unless @metric is in wg_compared_rates. */
const WgComparedRate *wg_find_compared_rate (const char *metric);

/* Returns "total", "per-launch", "matched-total", or NULL for WG_BASIS_DEFAULT. */
const char *wg_basis_to_text (WgBasis basis);
/* Parses the bases of a request. Returns WG_BASIS_DEFAULT for NULL or any other @text. */
WgBasis wg_basis_from_text (const char *text);

/* Returns the dimensions with values to compare, the default first. Reads only dictionaries. */
GPtrArray *wg_study_list_compared_dimensions (const WgStudy *study);

/* Fails with WG_ERROR_NO_RESULTS if the dimension has fewer than two values. @study must outlive the
 * result. */
WgComparison *wg_comparison_new (const WgStudy *study, const WgComparisonRequest *request, GError **error);
/* Fails with WG_ERROR_NO_RESULTS if the sides of @self have nothing in common. The functions that describe a
 * comparison require this check. */
gboolean wg_comparison_check (const WgComparison *self, GError **error);
void wg_comparison_free (WgComparison *self);

/* Returns the selection of @side of @match, for the tables of @table_flag. */
WgSelection *wg_comparison_select_match (const WgComparison *self, const WgMatch *match, WgSide side,
                                         WgTableFlags table_flag);
/* Returns a predicate of @source that selects both sides of @match. */
WgPredicate *wg_comparison_create_predicate (const WgComparison *self, const WgMatch *match,
                                             const char *source);
/* Returns the kernel on both sides that contributes most to the change, otherwise the first stratum. */
const WgMatch *wg_comparison_get_main_match (const WgComparison *self);

/* Returns the geometric mean of @count positive @values, or else their arithmetic mean. Both sides use the
 * same kind of mean. Elements with a missing side are ignored. */
void wg_average_sides (const double (*values)[WG_N_SIDES], guint count, double means[WG_N_SIDES]);

static inline gboolean
wg_comparison_has_campaigns (const WgComparison *self)
{
  return self->table_flag == WG_TABLE_HAS_OUTCOMES;
}

/* Returns the strata if there are several, otherwise the kernels. */
static inline const GArray *
wg_comparison_get_breakdown (const WgComparison *self)
{
  return self->strata->len > 1 ? self->strata : self->kernels;
}

static inline gboolean
wg_match_has_both_sides (const WgMatch *match)
{
  return match->keys[WG_SIDE_BASELINE] != NULL && match->keys[WG_SIDE_OTHER] != NULL;
}

#define wg_matches_get_at(matches, i) (&g_array_index (matches, WgMatch, i))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgComparison, wg_comparison_free)
