/* The benchmark programs print one line per sample: a name and a duration in milliseconds. */
#pragma once

#include <glib.h>

#define CLICKS_PER_CHART 9

/* Prints the time since @start_time. If that is 0, the output is the monotonic clock value, from which the
 * benchmark script computes the time since it started the program. */
static inline void
print_elapsed_time (const char *name, const char *subject, gint64 start_time)
{
  char elapsed_text[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (elapsed_text, sizeof elapsed_text, "%.3f", (g_get_monotonic_time () - start_time) / 1e3);
  g_print ("%s:%s %s\n", name, subject, elapsed_text);
}

/* Returns the region index for @click_index, so that the clicks are distributed evenly over @region_count
 * regions. */
static inline guint
get_click_region_index (guint click_index, guint region_count)
{
  return (2 * click_index + 1) * region_count / (2 * CLICKS_PER_CHART);
}
