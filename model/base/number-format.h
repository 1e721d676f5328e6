/* Number formatting: exact and in the C locale for files, rounded and in the user's locale for display. */
#pragma once

#include <glib.h>

/* The display unit for bytes in multiples of 1024, alone or followed by "/s": "77.7 GiB/s". */
#define WG_BINARY_BYTES "iB"

/* Returns the power of 1024 by which @value is divided for display, or 1 if @unit is not binary. */
double wg_get_binary_prefix_factor (double value, const char *unit);

/* Appends the shortest text that parses back to @value. Appends nothing for NAN. */
void wg_append_exact_number (GString *text, double value);
/* Appends @cell, escaped so that a spreadsheet displays it as text and never evaluates it as a formula. */
void wg_append_csv_text (GString *text, const char *cell);

/* Formats @value with thousands separators and @decimals fractional digits. */
char *wg_format_fixed (double value, int decimals);
/* Formats a difference of percentages with its sign: "+2.5". A value that rounds to zero has no sign. */
char *wg_format_percentage_points (double points);
/* Formats @value with an SI prefix where @unit allows one: "12,595", "46.3 µs", "83.4 GB/s", "71.0%". Returns
 * a dash for NAN. */
char *wg_format_quantity (double value, const char *unit);
/* Returns the shortest form, for an axis or a narrow column: "12k", "50 µs". */
char *wg_format_compact (double value, const char *unit);
/* Formats @value with 7 or more significant digits, for a tooltip. */
char *wg_format_full (double value, const char *unit);
/* Returns the label of @unit with the prefix that suits @value, such as "µs", and stores in @factor the
 * value of one such unit. */
char *wg_format_prefixed_unit (double value, const char *unit, double *factor);
/* Returns an axis title such as "Latency (cycles)". Omits @unit if @name or the formatted numbers already
 * include it. */
char *wg_format_name_with_unit (const char *name, const char *unit);
