/* Drives the application window with X11 pointer and key events. The driver runs in the window's process, so
 * it can inspect the scenes. Requires the display that tests/ui/in-xvfb starts. */
#pragma once

#include "tests/support/chart-support.h"
#include "ui/chart/chart-pane.h"
#include "ui/window/window.h"

void driver_init (int *argc, char ***argv);

/* Creates a window that shows @path, or the welcome page if @path is NULL. */
WgWindow *driver_open_window (const char *path);

/* Runs the main loop until @condition is true. Fails after a timeout of one minute. */
#define driver_wait_until(condition)                                                                         \
  for (gint64 deadline = g_get_monotonic_time () + G_TIME_SPAN_MINUTE; !(condition);)                        \
  driver_iterate_main_loop (deadline, G_STRLOC ": " #condition)
void driver_iterate_main_loop (gint64 deadline, const char *condition_text);

/* Runs xdotool with the formatted arguments, which are split by shell rules. */
void driver_run_xdotool (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* Returns the mapped window whose title ends with @title, or NULL. */
GtkWindow *driver_find_window (const char *title);
/* Waits for the window whose title ends with @title, and gives it the keyboard focus. Asserts that a dialog
 * of the application fits a screen of 1024 by 600. */
GtkWindow *driver_focus_window (const char *title);
/* Enters @path in the file chooser with @title, and accepts the dialog. */
void driver_choose_file (const char *title, const char *path);

/* Returns the mapped label under @root whose text equals @text, or NULL. */
GtkWidget *driver_find_label (gpointer root, const char *text);
/* Returns TRUE if the pointer is then over @point of @widget, which may be in a popover. */
gboolean driver_move_pointer (GtkWidget *widget, WgPoint point);
/* Fails unless @widget is visible without scrolling. */
void driver_click_widget (GtkWidget *widget);
/* @modifier is a key such as "ctrl", or NULL. */
void driver_click_point (GtkWidget *widget, WgPoint point, const char *modifier);
void driver_click_label (gpointer root, const char *text);

WgChartPane *driver_get_pane (WgWindow *window, const char *chart_name);
WgChart *driver_get_chart (WgWindow *window, const char *chart_name);
/* Returns TRUE if the chart @chart_name is painted and its scene contains @text. */
gboolean driver_chart_has_text (WgWindow *window, const char *chart_name, const char *text);
/* Clicks the first region whose tooltip starts with @tooltip_prefix. @modifier is a key such as "ctrl", or
 * NULL. */
void driver_click_region (WgWindow *window, const char *chart_name, const char *tooltip_prefix,
                          const char *modifier);

/* Returns the predicates of the selection, separated by semicolons, as an interned string. */
const char *driver_get_selection_text (WgWindow *window);
