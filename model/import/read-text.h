/* Detects the format of a text file, and dispatches its sections to their readers. */
#pragma once

#include "model/readers/reader.h"

/* Reads the line reader of @context. Returns FALSE if no reader detects the text. */
gboolean wg_read_text (WgReadContext *context, WgProbe probe);
