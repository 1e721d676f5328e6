#include "model/readers/ncu/metric-rows.h"

#include <glib/gi18n.h>

#include "model/data/tuples.h"
#include "model/parse/pivot.h"
#include "model/readers/ncu/metric-definitions.h"
#include "model/readers/ncu/pages.h"
#include "model/readers/ncu/values.h"

#define VALUE_SLOT 0

gboolean
wg_ncu_find_metric_cells (const WgRow *header, WgNcuMetricCells *cells)
{
  *cells = (WgNcuMetricCells){ wg_row_find_cell (header, WG_NAMES ("Metric Name")),
                               wg_row_find_cell (header, WG_NAMES ("Metric Unit")),
                               wg_row_find_cell (header, WG_NAMES ("Metric Value", "Average")),
                               wg_row_find_cell (header, WG_NAMES ("Minimum")),
                               wg_row_find_cell (header, WG_NAMES ("Maximum")) };
  return wg_ncu_header_has_format (header, wg_ncu_details_page.format);
}

WgBuilder *
wg_ncu_metric_rows_new (WgDialect dialect)
{
  WgBuilder *builder = wg_builder_new (&wg_kernels_schema, dialect);

  wg_builder_add_metric (builder, (WgMetric){ WG_PIVOT_VALUE });
  return builder;
}

gboolean
wg_ncu_read_metric_values (WgBuilder *builder, const WgRow *row, const WgNcuMetricCells *cells)
{
  const int cell_indices[WG_N_ARRAYS] = {
    [WG_ARRAY_VALUES] = cells->value, [WG_ARRAY_MINIMA] = cells->min, [WG_ARRAY_MAXIMA] = cells->max
  };
  WgUnit unit;

  wg_unit_parse_cached (wg_row_get_cell (row, cells->unit), FALSE, &unit);
  for (guint i = 0; i < (cells->min >= 0 && cells->max >= 0 ? WG_N_ARRAYS : 1); i++)
    {
      if ((guint) cell_indices[i] >= row->n_cells)
        return wg_builder_set_cell_count_error (builder, row->n_cells, cell_indices[i] + 1);
      wg_builder_set_in_array (
          builder, VALUE_SLOT, i,
          wg_ncu_read_value (builder,
                             (guint) cells->name < row->n_cells
                                 ? wg_row_get_raw_cells (row, cells->name, cells->name)
                                 : WG_EMPTY_SPAN,
                             wg_row_get_raw_cells (row, cell_indices[i], cell_indices[i]), unit));
    }
  return TRUE;
}

static WgKeySlot *
get_key (const WgBuilder *builder, guint slot)
{
  return &g_array_index (builder->keys, WgKeySlot, slot);
}

static guint
get_code (const WgBuilder *builder, guint slot, guint row)
{
  return wg_key_get_code (&(WgKey){ get_key (builder, slot)->codes, get_key (builder, slot)->code_width },
                          row);
}

/* Some sections list a metric twice, which the pivot would interpret as another launch. Clears the metric
 * name of each duplicate row, and returns the number of such rows. */
static guint
mask_duplicate_metrics (WgBuilder *builder)
{
  guint id_slot = wg_builder_add_integer_dimension (builder, "id");
  const guint key_slots[] = { wg_builder_add_dimension (builder, WG_PIVOT_METRIC),
                              wg_builder_add_dimension (builder, WG_PIVOT_UNIT),
                              wg_builder_add_dimension (builder, WG_PIVOT_SECTION),
                              wg_builder_add_dimension (builder, WG_PIVOT_ITEM) };
  g_autoptr (WgTuples) metrics = wg_tuples_new (G_N_ELEMENTS (key_slots));
  g_autofree guint *last_launch = g_new0 (guint, builder->n_records);
  guint launch = 0, n_duplicates = 0;

  for (guint row = 0; row < builder->n_records; row++)
    {
      WgValue codes[G_N_ELEMENTS (key_slots)];
      guint metric;

      for (gsize i = 0; i < G_N_ELEMENTS (key_slots); i++)
        codes[i] = get_code (builder, key_slots[i], row);
      metric = wg_tuples_add (metrics, codes);
      launch += row == 0 || get_code (builder, id_slot, row) == 0
                || get_code (builder, id_slot, row) != get_code (builder, id_slot, row - 1);
      if (last_launch[metric] == launch)
        {
          wg_key_slot_set_code (get_key (builder, key_slots[0]), row, 0);
          n_duplicates++;
        }
      last_launch[metric] = launch;
    }
  return n_duplicates;
}

WgTable *
wg_ncu_metric_rows_finish (WgReadContext *context, WgBuilder *builder)
{
  guint n_duplicates = mask_duplicate_metrics (builder);

  if (n_duplicates > 0)
    wg_notes_add (context->file->notes, 0,
                  ngettext ("%u row repeats a metric of its launch and section; the first value is kept",
                            "%u rows repeat a metric of their launch and section; the first value is kept",
                            n_duplicates),
                  n_duplicates);
  return wg_pivot_table (context, builder, wg_ncu_define_metric);
}
