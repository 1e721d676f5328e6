/* The Warpglass error domain. */
#pragma once

#include <glib.h>

#define WG_ERROR (wg_error_quark ())

typedef enum
{
  WG_ERROR_UNKNOWN_FORMAT, /* no reader recognizes the file */
  WG_ERROR_NO_RESULTS, /* a recognized file without chartable data; the message names the file to open instead
                        */
  WG_ERROR_BAD_INPUT,
  WG_ERROR_LIMIT, /* the input exceeds a limit in input-limits.h */
  WG_ERROR_USAGE, /* an unknown name or option */
  WG_ERROR_DATABASE,
  WG_ERROR_UNMAPPED_COLUMNS, /* a table that may be a campaign but needs a column mapping */
} WgError;

GQuark wg_error_quark (void);

/* Sets @error and returns FALSE. */
gboolean wg_set_error (GError **error, WgError code, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Attaches the shell @command that resolves @error, whose domain is WG_ERROR, for the user to copy. */
void wg_error_set_command (GError *error, const char *command);
/* Returns NULL if @error has no command. */
const char *wg_error_get_command (const GError *error);
