/* Helpers for chart tests. */
#pragma once

#include "charts/types/registry.h"
#include "tests/support/support.h"

/* @options is a semicolon-separated list of NAME=VALUE pairs, and @where is a semicolon-separated list of
 * predicates. Either may be empty. */
WgChart *create_chart (const char *type, WgStudy *study, const char *options, const char *where);
/* Lays out @chart for the screen, or for an export if @height is 0. Asserts that no text shape overlaps
 * another or extends outside the scene. */
WgScene *lay_out_chart (WgChart *chart, double width, double height);

/* Asserts that no text shape of @scene overlaps another or extends outside it. */
void assert_text_is_readable (const WgScene *scene);

/* Sets the predicate of @selection_source to @text, as a click in that view would. A NULL @text removes it.
 */
void set_predicate (WgChart *chart, const char *selection_source, const char *text);

/* Returns the first text shape whose string equals @text, or NULL. */
const WgShape *find_text_shape (const WgScene *scene, const char *text);
/* Returns the text of the predicate that a click at @point produces, or NULL if it produces none. */
char *simulate_click (WgChart *chart, const WgScene *scene, WgPoint point);
char *export_chart_csv (WgChart *chart);
void assert_csv_contains (WgChart *chart, const char *expected);
/* Returns the text of Copy Command for a POSIX shell. @study_file may be NULL. */
char *format_chart_command (WgChart *chart, GFile *study_file);
