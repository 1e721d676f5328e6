/* Frame synchronisation for the window benchmarks. */
#pragma once

#include <gtk/gtk.h>

#define WINDOW_WIDTH 1440
#define WINDOW_HEIGHT 900

/* Runs the main loop until the next frame of @window is painted and the display server has received it. */
void wait_for_frame (GtkWidget *window);
