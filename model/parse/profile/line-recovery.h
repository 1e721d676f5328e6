/* Recovers profiles whose line breaks were replaced with spaces, for example by pasting them into a web
 * form. */
#pragma once

#include "model/parse/profile/profiler-format.h"

/* If @line, the last line read, is such a profile, pushes it back to @line_reader with its line breaks
 * restored and returns TRUE. */
gboolean wg_restore_line_breaks (const WgProfilerFormat *profiler, WgLineReader *line_reader, WgSpan line);
