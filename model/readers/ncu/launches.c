#include "model/readers/ncu/launches.h"

#include <glib/gi18n.h>

#include "model/parse/pivot.h"
#include "model/readers/ncu/metric-aliases.h"
#include "model/readers/ncu/metric-definitions.h"
#include "model/readers/ncu/pages.h"
#include "model/readers/ncu/values.h"

const WgColumnSpec wg_ncu_launch_columns[] = {
  { WG_NAMES ("ID"), WG_DIMENSION_ID, WG_COLUMN_ROLE_INTEGER },
  { WG_NAMES ("Kernel Name", "Original Demangled Name"), "symbol", WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("Demangled Name"), "shown_name", WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("Function Name"), "function_name", WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("Stream"), "stream", WG_COLUMN_ROLE_INTEGER },
  { WG_NAMES ("Grid Size"), "grid", WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("Block Size"), "block", WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("Device"), "device", WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("Device Name", "device__attribute_display_name"), "device_name", WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("Invocations"), "launches", WG_COLUMN_ROLE_INTEGER },
  { WG_NAMES ("Section Name"), WG_PIVOT_SECTION, WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("Body Item Label"), WG_PIVOT_ITEM, WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("Metric Name"), WG_PIVOT_METRIC, WG_COLUMN_ROLE_TEXT },
  { WG_NAMES ("Metric Unit"), WG_PIVOT_UNIT, WG_COLUMN_ROLE_TEXT },
  { NULL, .role = WG_COLUMN_ROLE_NONE },
};

#define RAW_FORMAT(...)                                                                                      \
  {                                                                                                          \
    "ncu-raw", WG_NAMES ("ID", __VA_ARGS__), wg_ncu_launch_columns,                                          \
        .excluded_columns = WG_NAMES ("Metric Name", "Metric Value")                                         \
  }

const WgTableFormat wg_ncu_table_formats[] = {
  { "ncu-details", WG_NAMES ("Metric Name", "Metric Unit", "Metric Value"), wg_ncu_launch_columns },
  { "ncu-details", WG_NAMES ("Metric Name", "Metric Unit", "Average"), wg_ncu_launch_columns },
  RAW_FORMAT ("Kernel Name", "Process ID"),
  RAW_FORMAT ("Kernel Name", "Context"),
  RAW_FORMAT ("Kernel Name", "gpu__time_duration.sum"),
  RAW_FORMAT ("Demangled Name"),
  { NULL },
};

gboolean
wg_ncu_header_has_format (const WgRow *header, const char *format_name)
{
  for (const WgTableFormat *format = wg_ncu_table_formats; format->name != NULL; format++)
    if (g_str_equal (format->name, format_name) && wg_table_format_matches (format, header))
      return TRUE;
  return FALSE;
}

gboolean
wg_ncu_is_launch_column (WgSpan header)
{
  for (const WgColumnSpec *spec = wg_ncu_launch_columns; spec->headers != NULL; spec++)
    if (wg_header_matches (header, spec->headers))
      return TRUE;
  return wg_span_find (header, "Domain:") != NULL /* NVTX ranges */
         || wg_header_matches (header, WG_NAMES ("", "Process ID", "Process Name", "Process", "Host Name",
                                                 "Thread ID", "Kernel Time", "Time", "Context", "CC",
                                                 "API Call ID", "Mangled Name", "CUprogram", "CUfunction",
                                                 "Grid Offset", "Result Type"));
}

gboolean
wg_ncu_is_count (WgSpan cell)
{
  return cell.length > 0 && g_ascii_isdigit (cell.text[0]);
}

WgParseResult
wg_ncu_classify_non_record_line (const WgReadContext *context, WgBuilder *builder, WgSpan line,
                                 guint min_cells)
{
  WgRow row;

  if (wg_ncu_is_page_end (context, line))
    return WG_PARSE_END_OF_TABLE;
  if (!wg_check_separator (builder, line, min_cells))
    return WG_PARSE_ERROR;
  wg_row_split (&row, line, builder->dialect.separator);
  if (row.n_cells >= min_cells)
    return wg_builder_set_error (builder, _ ("the row has no launch ID"));
  if (row.n_cells > 1 && wg_span_is_digits (wg_row_get_cell (&row, 0)))
    return wg_builder_set_cell_count_error (builder, row.n_cells, min_cells);
  return WG_PARSE_IGNORED;
}

/* The GUI abbreviates a name to "scale..float..". The text from the first ".." distinguishes overloads, so it
 * becomes the parameter list. */
static WgValue
derive_symbol (const WgValue *names, gpointer data)
{
  WgSpan display_name = wg_span_from_text (wg_value_to_text (names[0]));
  const char *dots = wg_span_find (display_name, "..");
  g_autofree char *symbol = NULL;

  if (dots == NULL || wg_span_find (display_name, "(") != NULL)
    return names[0] != WG_VALUE_MISSING ? names[0] : names[1];
  symbol = g_strdup_printf ("%.*s(%s)", (int) (dots - display_name.text), display_name.text, dots);
  return wg_value_from_text (symbol);
}

static WgValue
derive_device (const WgValue *inputs, gpointer has_multiple_devices)
{
  g_autofree char *indexed_name =
      g_strdup_printf ("%s (%s)", wg_value_to_text (inputs[1]), wg_value_to_text (inputs[0]));

  if (inputs[1] == WG_VALUE_MISSING)
    return inputs[0];
  return *(gboolean *) has_multiple_devices ? wg_value_from_text (indexed_name) : inputs[1];
}

/* Normalizes @size to the format "(64, 1, 1)", whatever its padding and parentheses. */
static WgValue
derive_size (const WgValue *size, gpointer data)
{
  g_autoptr (GString) text = g_string_new (wg_value_to_text (*size));

  if (strchr (text->str, ',') == NULL || text->str[0] == '(')
    return *size;
  g_string_replace (text, " ", "", 0);
  g_string_replace (text, ",", ", ", 0);
  return wg_value_from_text (g_string_append_c (g_string_prepend_c (text, '('), ')')->str);
}

static void
normalize_dimensions (WgTable *table)
{
  const WgDimension *devices = wg_table_find_dimension (table, WG_DIMENSION_DEVICE);
  gboolean has_multiple_devices = devices != NULL && devices->key.n_codes > 1;

  if (!wg_table_has_values (table, WG_DIMENSION_SYMBOL))
    wg_table_derive_dimension (table, WG_DIMENSION_SYMBOL, WG_NAMES ("shown_name", "function_name"),
                               derive_symbol, NULL);
  wg_table_derive_dimension (table, WG_DIMENSION_DEVICE, WG_NAMES (WG_DIMENSION_DEVICE, "device_name"),
                             derive_device, &has_multiple_devices);
  wg_table_derive_dimension (table, "grid", WG_NAMES ("grid"), derive_size, NULL);
  wg_table_derive_dimension (table, "block", WG_NAMES ("block"), derive_size, NULL);
  wg_table_remove_field (table, "shown_name");
  wg_table_remove_field (table, "function_name");
  wg_table_remove_field (table, "device_name");
}

static void
normalize_metrics (WgTable *table)
{
  WgMetric *duration = NULL;

  wg_ncu_remove_non_numeric_columns (table);
  wg_table_define_metrics (table, wg_ncu_define_metric);
  for (guint i = 0; i < table->columns->len && duration == NULL; i++)
    {
      WgMetric *metric = &wg_table_get_column (table, i)->metric;
      g_autofree char *name = g_ascii_strdown (metric->name, -1);

      if (g_str_equal (metric->unit, "s")
          && wg_text_matches_any_glob (name, WG_NAMES ("duration", "duration (*", "gpu__time_duration.sum*")))
        duration = metric;
    }
  if (duration != NULL)
    *duration =
        wg_metric_intern ((WgMetric){ "duration", duration->name, "s", .aggregation = WG_AGGREGATION_SUM });
}

void
wg_ncu_normalize_launches (WgTable *table)
{
  normalize_dimensions (table);
  normalize_metrics (table);
}

void
wg_ncu_add_launches (WgReadContext *context, WgTable *table)
{
  if (table->n_records > 0)
    {
      wg_ncu_normalize_launches (table);
      wg_ncu_add_metric_aliases (table);
    }
  wg_read_context_begin_run (context, WG_EMPTY_SPAN);
  wg_read_context_add_table (context, table);
}
