/* Determines which tables a chart displays, and which predicates concern them. */
#pragma once

#include "model/query/query.h"

/* Returns the tables of @query. If it groups by file, only those with files are returned, unless none has. */
GPtrArray *wg_query_list_displayable_tables (const WgQuery *query, const WgStudy *study);

/* Returns the @tables that are not excluded by the partition filters of @selection that apply to them. */
GPtrArray *wg_tables_apply_partition_filters (const GPtrArray *tables, const WgSelection *selection,
                                              const WgStudy *study);

/* Returns the displayable tables of @query in the partitions of @selection, or all of them if these
 * partitions have none. Charts derive their default metrics from these tables. */
GPtrArray *wg_selection_list_tables (const WgSelection *selection, const WgQuery *query,
                                     const WgStudy *study);

/* Returns TRUE if @predicate selects only records of another program than @tables: it matches none of
 * @tables, and the runs that it matches share no kernel template, code file or application with them. */
gboolean wg_predicate_selects_other_program (const WgPredicate *predicate, const GPtrArray *tables,
                                             const WgStudy *study);

/* Returns the distinct values of @dimension in the dictionaries of @tables, without the missing value. */
WgTuples *wg_tables_list_values (const GPtrArray *tables, const char *dimension);
WgTableFlags wg_tables_get_flags (const GPtrArray *tables);
