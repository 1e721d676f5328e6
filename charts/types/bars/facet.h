/* A facet is a set of dimensions that splits the bars into groups, rows or series. */
#pragma once

#include "charts/core/chart.h"

#define WG_MAX_FACET_WIDTH 4

typedef struct
{
  const char *name; /* the option value; NULL if the facet is unused */
  const char *dimensions[WG_MAX_FACET_WIDTH + 1];
  guint width;
  guint label_index; /* of the dimension that provides the label; the others only disambiguate duplicate names
                      */
  guint n_selectable; /* the number of leading dimensions that a click selects */
  guint offset;       /* of the facet's values in a key */
  gboolean has_duplicate_names;
  gboolean is_instantiation; /* its values are the instantiations of a template */
  const char *label;
} WgFacet;

/* These add the options "by" and "series" for tables of @table_flags. The default series is
 * @compared_dimension, unless that is NULL. */
void wg_chart_add_grouping_option (WgChart *chart, WgTableFlags table_flags, WgFacet *groups, WgFacet *rows);
WgFacet wg_chart_add_series_option (WgChart *chart, WgTableFlags table_flags, const WgFacet *groups,
                                    const WgFacet *rows, const char *compared_dimension);

gboolean wg_facet_has_name (const WgFacet *facet, const char *name);
/* Returns TRUE if @facet is a dimension that is never aggregated over, such as the run. */
gboolean wg_facet_is_partition (const WgFacet *facet);
/* Returns TRUE if the values of @facet have a natural order, which is preferred to sorting by bar value. */
gboolean wg_facet_is_ordered (const WgFacet *facet);

void wg_facet_detect_duplicate_names (WgFacet *facet, const WgTuples *keys);
/* Returns an interned label, which is empty for the only row of a non-template function. */
const char *wg_facet_get_label (const WgFacet *facet, const WgChart *chart, const WgValue *key);
int wg_facet_compare_keys (const WgFacet *facet, const WgValue *key, const WgValue *other_key);
