/* Reads a file whose reader converts it to CSV. Each converted table is detected like a CSV file, so it can
 * be a campaign or a profiler's export. */
#pragma once

#include "model/readers/reader.h"

/* Detects and reads the text of context->line_reader. Returns FALSE if it has no known format. */
typedef gboolean (*WgReadTextFunc) (WgReadContext *context, WgProbe probe);

/* Each table with a name becomes a run of that name. If context->is_preview, only makes the first table the
 * text of context->line_reader. */
void wg_read_converted (WgReadContext *context, const WgReader *reader, WgReadTextFunc read_text);
