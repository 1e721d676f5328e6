/* CSV output of values and query results. */
#pragma once

#include "model/query/query.h"

void wg_append_csv_value (GString *text, WgValue value);
/* Appends a header with the dimension and metric names of @query, then the groups of @result in sorted order.
 * Numbers are exact and use the C locale. */
void wg_result_append_csv (GString *text, const WgResult *result, const WgQuery *query);
/* Like wg_result_append_csv (), without the header. */
void wg_result_append_csv_rows (GString *text, const WgResult *result);
