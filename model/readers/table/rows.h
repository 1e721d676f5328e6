/* Parses the rows of a user's table. */
#pragma once

#include "model/parse/mapping/column-mapping.h"
#include "model/parse/read-context.h"

/* Reads the rows after the header of @mapping, up to the next header with other columns. */
WgTable *wg_read_table_rows (WgReadContext *context, const WgColumnMapping *mapping);
