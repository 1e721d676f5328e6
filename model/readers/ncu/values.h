/* Parses metric values, whose format is the same on all pages of Nsight Compute. */
#pragma once

#include "model/parse/builder.h"

/* Parses @cell as a value of the metric @name. Returns NAN for a non-numeric configuration value, and for an
 * invalid cell, which it rejects. */
double wg_ncu_read_value (WgBuilder *builder, WgSpan name, WgSpan cell, WgUnit unit);

/* Removes the columns of @table that have no unit and no numeric value, such as those of configuration
 * values. */
void wg_ncu_remove_non_numeric_columns (WgTable *table);
