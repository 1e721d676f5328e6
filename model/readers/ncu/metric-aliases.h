/* Makes each metric answer to both its raw name and its label. */
#pragma once

#include "model/data/table.h"

/* Gives each column of @table that has no alias its other name, if that is known. */
void wg_ncu_add_metric_aliases (WgTable *table);
