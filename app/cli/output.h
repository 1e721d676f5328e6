/* Standard output and standard error. Both replace the control characters of a terminal, other than line
 * breaks and tabs, with U+FFFD, because the text contains names from input files. */
#pragma once

#include <glib.h>

/* Writes @text as UTF-8; g_print () would convert it to the locale encoding. */
gboolean wg_print_output (const GString *text, GError **error);
/* Writes one line to standard error. */
void wg_print_note (const char *format, ...) G_GNUC_PRINTF (1, 2);
