/* Partitions: the dimensions across whose values a query does not aggregate unless the user pools them. */
#pragma once

#include "model/query/query.h"

/* Returns the NULL-terminated dimensions that @query must also group by or filter on, because it would
 * otherwise aggregate across partitions. These are the dimensions with WgDimensionInfo.is_partition and, if
 * @query groups or filters by bit position, "register_type". A partition is omitted if it is pooled, or
 * determined by the pooled dimensions together with those of @query. */
GPtrArray *wg_query_list_required_partitions (const WgQuery *query, const WgStudy *study);

/* Returns the NULL-terminated partitions that @query aggregates across because of WG_SETTING_POOL. */
GPtrArray *wg_query_list_pooled_partitions (const WgQuery *query, const WgStudy *study);
/* Returns TRUE if a query of all records of @study aggregates across several values of @partition. */
gboolean wg_study_pools_partition (const WgStudy *study, const char *partition);

/* Returns the number of injections that match @where, which may be NULL. */
double wg_study_count_injections (const WgStudy *study, const WgSelection *where);
/* Returns "8,500 of 102,000 injections", or "102,000 injections" if @count is the total of @study. */
char *wg_study_format_injection_count (const WgStudy *study, double count);
/* Returns a label such as "fault model: pooled". */
char *wg_format_pooled_label (const char *partition);
