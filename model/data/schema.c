#include "model/data/schema.h"

#include <glib/gi18n.h>

#include "model/base/span.h"

const WgTableSchema wg_kernels_schema = {
  .name = "kernels",
  .label = N_ ("Kernels"),
  .weight_column = WG_METRIC_LAUNCHES,
  .flags = WG_TABLE_HAS_LAUNCHES,
  .leading_dimensions = WG_NAMES (WG_DIMENSION_KERNEL, WG_DIMENSION_RUN),
};

const WgTableSchema wg_injections_schema = {
  .name = "injections",
  .label = N_ ("Injections"),
  .weight_column = WG_METRIC_INJECTIONS,
  .flags = WG_TABLE_HAS_OUTCOMES,
  .leading_dimensions =
      WG_NAMES (WG_DIMENSION_OUTCOME, WG_DIMENSION_CLASS, WG_DIMENSION_RUN, WG_DIMENSION_APP,
                WG_DIMENSION_KERNEL, WG_DIMENSION_LINE, WG_DIMENSION_SOURCE_LINE, WG_DIMENSION_OPCODE,
                WG_DIMENSION_TYPE, WG_DIMENSION_REGISTER, WG_DIMENSION_BIT, WG_DIMENSION_FIELD),
};

const WgTableSchema wg_lines_schema = {
  .name = "lines",
  .label = N_ ("Lines"),
  .flags = WG_TABLE_HAS_LINES,
  .leading_dimensions =
      WG_NAMES (WG_DIMENSION_LINE, WG_DIMENSION_SOURCE_LINE, WG_DIMENSION_KERNEL, WG_DIMENSION_OPCODE),
};

const WgTableSchema wg_samples_schema = {
  .name = "samples",
  .label = N_ ("Time samples"),
  .flags = WG_TABLE_HAS_SAMPLES,
  .leading_dimensions = WG_NAMES (WG_DIMENSION_KERNEL, WG_DIMENSION_CORE),
};

const WgTableSchema wg_measurements_schema = {
  .name = "measurements",
  .label = N_ ("Measurements"),
  .flags = WG_TABLE_HAS_MEASUREMENTS,
  .leading_dimensions = WG_NAMES (WG_DIMENSION_RUN),
};

/* Ranges nest and overlap the kernels that they launch. Their times are the metrics WG_METRIC_RANGE_START,
 * WG_METRIC_RANGE_DURATION and WG_METRIC_SELF_DURATION, so that no query or formula adds them to kernel time.
 */
const WgTableSchema wg_ranges_schema = {
  .name = "ranges",
  .label = N_ ("Ranges"),
  .weight_column = WG_METRIC_RANGE_COUNT,
  .flags = WG_TABLE_HAS_RANGES,
  .leading_dimensions =
      WG_NAMES (WG_DIMENSION_RANGE, WG_DIMENSION_RUN, WG_DIMENSION_THREAD, WG_DIMENSION_DEPTH),
};

const WgTableSchema *const wg_table_schemas[] = {
  &wg_kernels_schema,
  &wg_injections_schema,
  &wg_measurements_schema,
  &wg_lines_schema,
  &wg_samples_schema,
  &wg_ranges_schema,
  NULL,
};

const WgTableSchema *
wg_table_schema_find (const char *name)
{
  for (const WgTableSchema *const *schema = wg_table_schemas; *schema != NULL; schema++)
    if (g_str_equal ((*schema)->name, name))
      return *schema;
  return NULL;
}
