/* Parses lines into records. A long table is parsed on all cores, with the same result as sequential
 * parsing. */
#pragma once

#include "model/parse/batch/batcher.h"
#include "model/parse/read-context.h"

/* Fills the last record of @builder from @line. Runs concurrently on several threads, each with its own
 * builder with the same slots, so it must not modify @data. Slots that it adds are merged by name. */
typedef WgParseResult (*WgLineFunc) (WgBuilder *builder, WgSpan line, gconstpointer data);

/* Sets the error of @builder and returns FALSE if @line splits into at least @n_cells cells with a separator
 * other than that of the table. */
gboolean wg_check_separator (WgBuilder *builder, WgSpan line, guint n_cells);

/* Reads until WG_PARSE_END_OF_TABLE or end of file. Blank lines and empty rows are skipped. A CSV row with
 * quoted line breaks is passed as one line, after @read_line has failed on its first line. */
void wg_read_records (WgReadContext *context, WgBuilder *builder, WgLineFunc read_line, gconstpointer data);
/* Like wg_read_records(), but splits the lines into cells and passes them to @reader in batches. */
void wg_read_batches (WgReadContext *context, WgBuilder *builder, const WgBatchReader *reader,
                      gconstpointer data);
