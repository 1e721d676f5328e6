/* Outcome queries, footnotes and the legend, shared by the campaign charts. */
#pragma once

#include "charts/core/rates.h"
#include "charts/core/scope.h"

#define WG_CAMPAIGN_TABLES WG_TABLE_HAS_OUTCOMES

gboolean wg_campaigns_has_dimension (const WgStudy *study, const char *dimension);

/* Returns a copy of @selection for a chart of rates. Removes the "severity" conditions set by other charts,
 * which would make every rate 0 or 100%, and retains the other conditions of those predicates. */
WgSelection *wg_campaigns_remove_outcome_filters (const WgChart *chart, const WgSelection *selection);
/* Returns the scope of a query grouped by @group_by, after wg_campaigns_remove_outcome_filters() on
 * @selection. */
WgSelection *wg_campaigns_get_scope (WgChart *chart, const WgSelection *selection,
                                     const char *const *group_by);
/* If @scope has several programs, adds a footnote with the unweighted mean of their rates and returns TRUE.
 */
gboolean wg_campaigns_add_pooled_footnote (WgChart *chart, const WgSelection *scope, gboolean is_weighted);
/* Returns the mask of severities selected in other charts; all severities if there is no such selection. */
guint wg_campaigns_get_selected_severities (const WgChart *chart);
/* Returns the mask of severities that @predicate matches, ignoring its other dimensions. */
guint wg_predicate_get_severities (const WgPredicate *predicate);

/* Returns the range between @first and @second, in either order. If either is not an integer, returns
 * equality with @first. */
WgCondition wg_condition_make_range (WgValue first, WgValue second);

/* Adds the option "weighted" if the study has execution counts. Returns TRUE if weighting is enabled. */
gboolean wg_campaigns_add_weight_option (WgChart *chart);
WgResult *wg_campaigns_count_outcomes (const WgStudy *study, const char *const *group_by,
                                       const WgSelection *filter, gboolean is_weighted);
WgOutcomes wg_result_get_outcomes (const WgResult *result, guint row);

/* States the injection count of @total, adds footnotes with the number excluded from the rates, and lists the
 * user's error threshold among the filters. */
void wg_campaigns_add_rate_footnotes (WgChart *chart, const WgOutcomes *total);
/* If @count > 0, adds a footnote that @count injections have no value for @dimension. */
void wg_campaigns_add_missing_value_footnote (WgChart *chart, double count, const char *dimension);
void wg_campaigns_set_empty_message (WgChart *chart);
/* For a chart that obtains its rates without wg_campaigns_get_scope(): adds footnotes that count the unrated
 * and unrecorded runs in @scope, or sets the message if unknown outcomes prevent rates. */
void wg_campaigns_annotate_rates (WgChart *chart, const WgSelection *scope);
void wg_campaigns_set_no_rates_message (WgChart *chart);

/* Calls wg_legend_draw () for the mask @severities, and dims those not in @highlighted_severities. A region
 * index is a WgSeverity. */
double wg_draw_severity_legend (WgScene *scene, WgRect area, guint severities, guint highlighted_severities,
                                guint region_kind);
