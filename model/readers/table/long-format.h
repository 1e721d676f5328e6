/* Tables in long format, in which each row has the name of a metric, its value and optionally its unit. */
#pragma once

#include "model/data/table.h"

/* If @table has a metric named "value", converts it by the dimension "unit", and adds a metric for each value
 * of the dimension "metric". Common synonyms of these names also apply. */
void wg_table_split_value_column (WgTable *table);
