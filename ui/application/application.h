/* The GtkApplication: command-line handling, window creation and application-wide actions. */
#pragma once

#include <adwaita.h>

GtkApplication *wg_application_new (void);
