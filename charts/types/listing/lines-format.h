/* Formats per-line values for cells, tooltips, and annotations of lines without a listing. */
#pragma once

#include "charts/types/listing/lines.h"

/* Formats @value, a result of wg_line_column_get_value(), for a cell. With @as_percentage, an additive value
 * is shown as a percentage of the total. */
char *wg_line_column_format (const WgLineColumn *column, double value, gboolean as_percentage);
/* Returns the label, description and caveat of the column's metric. */
char *wg_line_column_get_tooltip (const WgLineColumn *column);

/* Returns the line's text without indentation, or NULL if no listing contains it. */
char *wg_lines_get_code (const WgLines *lines, guint index);
/* Like wg_lines_get_code(), but falls back to an annotation whose fields are separated by two spaces. */
char *wg_lines_get_text (const WgLines *lines, guint index);
char *wg_lines_get_tooltip (const WgLines *lines, guint index);
/* Returns the tooltip of a line that has no records. */
char *wg_listing_get_line_tooltip (const WgListing *listing, WgValue file, gint64 line_number);
