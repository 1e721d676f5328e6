#include "model/parse/mapping/column-detection.h"

#include "model/gpu/data-type.h"
#include "model/gpu/outcome.h"
#include "model/parse/mapping/count-columns.h"

static gboolean
is_not_number (const char *cell, const WgDialect *dialect)
{
  return !wg_cell_is_quantity (cell, dialect);
}

static gboolean
is_not_integer (const char *cell, const WgDialect *dialect)
{
  double value;

  return !wg_number_parse (wg_span_from_text (cell), dialect, &value) || value > floor (value);
}

static gboolean
is_not_data_type (const char *cell, const WgDialect *dialect)
{
  WgDataType type;

  return !wg_data_type_parse (cell, &type);
}

static gboolean
is_outcome (const char *cell, const WgDialect *dialect)
{
  return wg_severity_from_outcome (cell) != WG_SEVERITY_OTHER;
}

/* A recognized header can have other content: "error" may be a message, and "type" a fault type. */
static gboolean
has_type_mismatch (const WgTablePreview *preview, guint cell, const WgCampaignColumn *column)
{
  if (g_str_equal (column->name, "type"))
    return wg_table_preview_has_majority (preview, cell, is_not_data_type);
  return column->role != WG_COLUMN_ROLE_TEXT
         && wg_table_preview_has_majority (
             preview, cell, column->role == WG_COLUMN_ROLE_INTEGER ? is_not_integer : is_not_number);
}

gboolean
wg_campaign_cell_has_type_mismatch (const WgTablePreview *preview, guint cell)
{
  WgUnit unit;

  for (const WgCampaignColumn *column = wg_campaign_columns; column->name != NULL; column++)
    if (column->role != WG_COLUMN_ROLE_TEXT
        && wg_header_matches (wg_header_strip_unit (preview->header[cell], &unit), column->headers))
      return has_type_mismatch (preview, cell, column);
  return FALSE;
}

static int
find_known_header (const WgTablePreview *preview, const WgCampaignColumn *column)
{
  WgUnit unit;

  for (const char *const *header = column->headers; *header != NULL; header++)
    for (guint cell = 0; preview->header[cell] != NULL; cell++)
      if (wg_header_matches (wg_header_strip_unit (preview->header[cell], &unit), WG_NAMES (*header))
          && !has_type_mismatch (preview, cell, column))
        return (int) cell;
  return -1;
}

/* Beside two count columns, a column of outcome labels is a comment, such as the most frequent outcome. */
static int
find_outcome_by_content (const WgTablePreview *preview)
{
  guint n_counts = 0;

  for (guint cell = 0; preview->header[cell] != NULL; cell++)
    n_counts += wg_campaign_column_find_count (preview->header[cell]) != NULL;
  for (guint cell = 0; n_counts < 2 && preview->header[cell] != NULL; cell++)
    if (wg_table_preview_has_majority (preview, cell, is_outcome))
      return (int) cell;
  return -1;
}

int
wg_campaign_columns_detect (const WgTablePreview *preview, const WgCampaignColumn **columns)
{
  const WgCampaignColumn *outcome = &wg_campaign_columns[0],
                         *run_count = wg_campaign_column_find ("injections");
  int outcome_cell = find_known_header (preview, outcome), count_cell;

  for (const WgCampaignColumn *column = wg_campaign_columns; !wg_campaign_column_is_count (column); column++)
    {
      int cell = find_known_header (preview, column);

      if (cell >= 0)
        columns[cell] = column;
    }
  outcome_cell = outcome_cell >= 0 ? outcome_cell : find_outcome_by_content (preview);
  if (outcome_cell < 0)
    {
      wg_detect_outcome_counts (preview, columns);
      return -1;
    }
  columns[outcome_cell] = outcome;
  if (find_known_header (preview, run_count) >= 0)
    return -1;
  count_cell = wg_find_run_count (preview, columns, outcome_cell);
  if (count_cell >= 0)
    columns[count_cell] = run_count;
  else if (wg_is_summary_without_run_count (preview, columns, outcome_cell))
    columns[outcome_cell] = NULL;
  return columns[outcome_cell] == NULL ? outcome_cell : -1;
}
