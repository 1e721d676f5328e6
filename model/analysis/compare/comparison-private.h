/* The steps of wg_comparison_new (). */
#pragma once

#include "model/analysis/compare/comparison.h"

/* The kinds of tables that can be compared, in order of preference. Terminated by 0. */
extern const WgTableFlags wg_compared_table_flags[];

/* Returns TRUE if a word of the text of @value usually names a baseline. */
gboolean wg_value_names_baseline (WgValue value);
/* Returns 1 if the names suggest that @first is the baseline of @second, -1 for the opposite, and 0 if they
 * suggest neither. */
int wg_infer_order_from_names (WgValue first, WgValue second);

/* Returns a copy of the filter of @self, without copies and memsets if @table_flag is that of launches. */
WgSelection *wg_comparison_copy_filter (const WgComparison *self, WgTableFlags table_flag);

/* Sets the strata, the kernels and the overall result. */
void wg_comparison_match_records (WgComparison *self, WgBasis basis);
/* Sets the scopes, and the overall rates in percent. */
void wg_comparison_match_campaigns (WgComparison *self);
