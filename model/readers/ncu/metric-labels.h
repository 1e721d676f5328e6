/* The labels under which the details page of Nsight Compute lists raw metrics. */
#pragma once

/* Returns the raw name of the metric that has @label and the base unit @unit, or NULL if @label is unknown.
 */
const char *wg_ncu_find_raw_name (const char *label, const char *unit);

/* Returns the current label of @raw_name, or NULL. */
const char *wg_ncu_find_label (const char *raw_name);

/* These functions convert the names of the per-instruction metrics of the source page. They return a new
 * string, or NULL if the metric is unknown. */
char *wg_ncu_find_source_raw_name (const char *label);
char *wg_ncu_find_source_label (const char *raw_name);
