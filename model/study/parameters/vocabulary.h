/* Recognizes the usual names of configurations and benchmarks in paths. Case is ignored. */
#pragma once

#include <glib.h>

gboolean wg_is_config_name (const char *text);
/* Returns TRUE if a word of @text is the name of a configuration, as in "unprotected_build". */
gboolean wg_has_config_word (const char *text);
gboolean wg_is_benchmark_name (const char *text);
