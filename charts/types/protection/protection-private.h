/* An item is what the plan protects, such as a CUDA line. A site is the static instruction of an injection,
 * or the closest approximation that the campaign records. A cell holds the injections of one site and item.
 */
#pragma once

#include "charts/core/campaigns.h"
#include "charts/plot/scale.h"
#include "model/analysis/protection-plan.h"

/* The metric of line statistics that counts executions. */
#define WG_LINE_EXECUTIONS "count"

/* The kinds of regions. */
enum
{
  WG_PROTECTION_CURVE,
  WG_PROTECTION_STEP, /* a row of the list; the region index is the index of the step */
};

typedef struct
{
  guint site, item;
  WgOutcomes outcomes;
  double weight; /* of one injection; 0 excludes the cell */
} WgProtectionCell;

typedef struct
{
  WgChart chart;
  const WgOutcomeRate *rate;
  const char *item_dimensions[4]; /* NULL-terminated; the last one is the value of the option "by" */
  guint item_width;
  WgSelection *filters; /* the selection without its outcome filters */
  WgSelection *scope;   /* of the injections */
  WgTuples *sites;      /* values of wg_protection_site_dimensions */
  WgTuples *items;
  GArray *cells; /* WgProtectionCell */
  gboolean has_fixed_sampling;
  const char
      *executions_name; /* the source of the cells' weights, or NULL if there are no execution counts */
  const char *cost_name, *cost_label;
  WgOutcomes *outcomes; /* by item */
  WgValue *opcodes;     /* by item: the opcode of all its sites, or missing */
  WgProtectionPlan *plan;
  guint varying_dimensions; /* bit i is set if the items differ in item dimension i, other than the last */
  WgScale cost_scale;       /* of the last layout */
} WgProtection;

#define wg_protection_get_cell(self, i) (&g_array_index ((self)->cells, WgProtectionCell, i))

/* sites.c */

extern const char *const wg_protection_site_dimensions[];
/* Indices into wg_protection_site_dimensions. */
enum
{
  WG_SITE_KERNEL,
  WG_SITE_FILE,
  WG_SITE_OPCODE = 5,
};

gboolean wg_protection_is_available (const WgStudy *study);
/* Adds the option "by", and sets the item dimensions. */
void wg_protection_add_item_option (WgProtection *self);
/* Sets the sites, items and cells. Their order does not depend on the order of the records. */
void wg_protection_query_cells (WgProtection *self);
/* Returns the names of the campaigns' numeric columns that have no standard meaning. */
GPtrArray *wg_protection_list_numeric_columns (const WgStudy *study);
/* Returns the mean of the campaign's metric or numeric dimension @name for each site; NAN where missing. */
double *wg_protection_query_site_means (const WgProtection *self, const char *name);
/* Returns the rated injection count of each site. */
double *wg_protection_count_site_injections (const WgProtection *self);

/* costs.c */

/* Returns TRUE if line statistics have the lines of a campaign. */
gboolean wg_protection_has_line_statistics (const WgStudy *study);
/* Returns WG_LINE_EXECUTIONS by file and line, for the kernels that have injections. */
WgResult *wg_protection_query_line_executions (WgProtection *self);
/* Adds the option "metric", and returns the costs for WgProtectionInput. May add items without injections. */
double *wg_protection_query_costs (WgProtection *self);

/* sampling.c */

/* Adds the options "sampling" and "executions", weights the cells, and states the assumption in a footnote.
 */
void wg_protection_weight_cells (WgProtection *self);

/* protection-text.c */

/* Returns the label of the coverage axis, such as "SDC coverage". */
const char *wg_outcome_rate_get_coverage_label (const WgOutcomeRate *rate);
/* Formats @fraction as a percentage, which reads 0 only if it is 0. */
char *wg_protection_format_fraction (double fraction);
/* Returns the location or name of @item, such as "tour.cu:70". */
char *wg_protection_format_item (const WgProtection *self, guint item);
/* Returns the text of the line @item without its comment, or its opcode if there is no listing; or NULL. */
char *wg_protection_get_code (const WgProtection *self, guint item);
/* These describe the plan that consists of the first @n_steps steps. */
char *wg_protection_format_headline (const WgProtection *self, guint n_steps);
char *wg_protection_format_details (const WgProtection *self, guint n_steps);
char *wg_protection_get_tooltip (WgChart *chart, const WgRegion *region);
WgDataTable *wg_protection_get_data_table (WgChart *chart);

/* protection.c */

/* Returns the option "budget", in percent. */
double wg_protection_get_budget (const WgProtection *self);
/* Returns the number of steps within the budget. */
guint wg_protection_count_steps (const WgProtection *self);

/* protection-layout.c */

void wg_protection_lay_out (WgChart *chart, WgScene *scene);

static inline const char *
wg_protection_get_item_dimension (const WgProtection *self)
{
  return self->item_dimensions[self->item_width - 1];
}

static inline gboolean
wg_protection_has_line_items (const WgProtection *self)
{
  return g_strv_contains (WG_NAMES (WG_DIMENSION_LINE, WG_DIMENSION_SOURCE_LINE),
                          wg_protection_get_item_dimension (self));
}
