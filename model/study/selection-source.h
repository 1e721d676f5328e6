/* Selection sources (the views that create predicates), and the tables to which the predicate of each source
 * applies. */
#pragma once

#include "model/data/selection.h"
#include "model/study/study.h"

/* Sidebar filters, both on the dimension "run". The source of a filter on device, fault model or instruction
 * group is the name of that dimension. */
#define WG_SELECTION_SOURCE_RUNS "runs"
#define WG_SELECTION_SOURCE_CAMPAIGNS "campaigns"
/* Followed by the dimension, for the sidebar filter on a parameter or on the application. */
#define WG_SELECTION_SOURCE_PARAMETER_PREFIX "parameter-"

/* The sources of the predicates that findings create, named after what they select. A view that uses one of
 * them displays those predicates. The values are stored in studies. */
#define WG_SELECTION_SOURCE_KERNELS "bars"
#define WG_SELECTION_SOURCE_SOURCE_LINES "source"
#define WG_SELECTION_SOURCE_CODE_LINES "code"
#define WG_SELECTION_SOURCE_OUTCOMES "pies"
#define WG_SELECTION_SOURCE_BITS "bits"
/* The protection plan. The heatmaps highlight the lines that it selects. */
#define WG_SELECTION_SOURCE_PROTECTION "protection"

/* Returns the dimension of the sidebar filter @source, or NULL if @source is NULL or another view. */
const char *wg_selection_source_get_dimension (const char *source);

/* Returns TRUE if @source, which may be NULL, starts with WG_SELECTION_SOURCE_PARAMETER_PREFIX. */
gboolean wg_selection_source_is_parameter (const char *source);

/* Removes the predicates that a new one of @source would contradict or repeat: runs and conditions determine
 * the parameters. */
void wg_selection_remove_conflicts (WgSelection *selection, const char *source);

/* Returns TRUE if @predicate selects entire partitions, such as runs or fault models, and not records within
 * them. A predicate without a source also counts. */
gboolean wg_predicate_is_partition_filter (const WgPredicate *predicate);
/* Returns TRUE if @predicate constrains a partition dimension, regardless of its source. */
gboolean wg_predicate_constrains_partition (const WgPredicate *predicate);
WgSelection *wg_selection_copy_partition_filters (const WgSelection *selection);

/* Returns the flag of the tables whose records can be selected by record number, or 0. */
WgTableFlags wg_study_get_ordinal_table_flag (const WgStudy *study);
/* Returns TRUE if @predicate targets the records of @table and @table has values for every dimension in
 * @predicate. */
gboolean wg_predicate_applies_to_table (const WgPredicate *predicate, const WgTable *table,
                                        const WgStudy *study);
