/* Initialization shared by warpglass and warpglass-cli. */
#pragma once

#include <glib.h>

/* Initializes the locale and gettext. Returns the command-line arguments in the GLib file name encoding. */
GStrv wg_init_program (char **argv);
