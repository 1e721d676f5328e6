/* Reads the run counts of a CSV campaign. Each row becomes one record, from which the total rows are
 * identified. A table with one column per outcome is then converted to one record per count. */
#pragma once

#include "model/parse/mapping/column-mapping.h"
#include "model/parse/read-context.h"

typedef struct WgCountParser WgCountParser;

/* Adds a metric to @builder for each column of @mapping that counts runs. */
WgCountParser *wg_count_parser_new (const WgColumnMapping *mapping, WgBuilder *builder);
void wg_count_parser_free (WgCountParser *parser);

/* Returns TRUE if @cell counts runs, whether or not those are a subset of another column's. */
gboolean wg_count_parser_has_cell (const WgCountParser *parser, guint cell);

/* Sets the counts of the records of @batch. Ignores a row that has none, such as a title. */
WgParseResult wg_count_parser_read_batch (const WgCountParser *parser, WgBatch *batch);

/* Takes ownership of @rows. Returns a table without total rows, in which each record has one outcome. */
WgTable *wg_count_parser_finish (const WgCountParser *parser, WgReadContext *context, WgTable *rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgCountParser, wg_count_parser_free)
