/* Parses the rows of a mapped CSV campaign into records: one per run, or one per run count. */
#pragma once

#include "model/parse/mapping/column-mapping.h"
#include "model/parse/read-context.h"

/* Reads up to a header with other columns, or the end of the file. Standard columns get their canonical names
 * in the table; other label columns keep their header names. */
WgTable *wg_read_campaign_rows (WgReadContext *context, const WgColumnMapping *mapping);
