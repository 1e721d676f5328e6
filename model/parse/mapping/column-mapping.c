#include "model/parse/mapping/column-mapping.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/error.h"
#include "model/parse/mapping/column-detection.h"
#include "model/parse/mapping/count-columns.h"
#include "model/parse/total-rows.h"

#define MAX_LINES_BEFORE_KNOWN_HEADER 10000

const WgCampaignColumn *
wg_column_override_parse (const char *override, const char **value)
{
  g_autofree char *name = g_strndup (override, strcspn (override, "="));

  *value = override[strlen (name)] == '=' ? override + strlen (name) + 1 : NULL;
  return *value != NULL ? wg_campaign_column_find (name) : NULL;
}

static int
find_header (const WgColumnMapping *mapping, const char *header)
{
  guint64 position;

  for (guint cell = 0; cell < mapping->n_columns; cell++)
    if (wg_span_equals_ignore_case (wg_span_trim (wg_span_from_text (header)),
                                    mapping->preview->header[cell]))
      return (int) cell;
  if (header[0] == '#' && g_ascii_string_to_unsigned (header + 1, 10, 1, mapping->n_columns, &position, NULL))
    return (int) position - 1;
  return -1;
}

static void
unassign_column (WgColumnMapping *mapping, const WgCampaignColumn *column)
{
  for (guint cell = 0; cell < mapping->n_columns; cell++)
    if (mapping->columns[cell] == column)
      mapping->columns[cell] = NULL;
}

void
wg_column_mapping_assign_cell (WgColumnMapping *mapping, guint cell, const WgCampaignColumn *column)
{
  if (!wg_campaign_column_is_count (column))
    unassign_column (mapping, column);
  mapping->columns[cell] = column;
  mapping->fields[cell].role = WG_FIELD_ROLE_AUTOMATIC;
}

static gboolean
set_usage_error (const char *override, GError **error)
{
  g_autoptr (GString) names = g_string_new ("dimension, metric, ignore, unit:UNIT");

  for (const WgCampaignColumn *column = wg_campaign_columns; column->name != NULL; column++)
    g_string_append_printf (names, ", %s", column->name);
  return wg_set_error (
      error, WG_ERROR_USAGE,
      _ ("“%1$s” is not a valid column mapping. Write bit-base=0, bit-base=1, totals=exact or NAME=HEADER, with one of these names: %2$s"),
      override, names->str);
}

/* Count overrides are applied in a second pass, because with an outcome column they classify an outcome label
 * instead. An override replaces the detected cells of its column, unless it classifies an unnamed count. */
static gboolean
apply_overrides (WgColumnMapping *mapping, const char *const *overrides, gboolean is_count_pass,
                 GError **error)
{
  g_autoptr (GHashTable) overridden_columns = g_hash_table_new (NULL, NULL);
  gboolean are_outcome_labels = is_count_pass && wg_column_mapping_find_cell (mapping, "outcome") >= 0;

  for (; overrides != NULL && *overrides != NULL; overrides++)
    {
      const char *header;
      const WgCampaignColumn *column = wg_column_override_parse (*overrides, &header);
      int cell =
          column != NULL && header[0] != '\0' && !are_outcome_labels ? find_header (mapping, header) : -1;

      if (wg_campaign_column_is_count (column) != is_count_pass
          || wg_field_settings_parse_override (&(WgFieldSettings){ 0 }, *overrides) != NULL)
        continue;
      if (wg_header_matches (wg_span_from_text (*overrides), WG_NAMES ("bit-base=0", "bit-base=1")))
        mapping->bit_base = strchr (*overrides, '1') != NULL;
      else if (g_str_equal (*overrides, WG_OVERRIDE_EXACT_TOTALS))
        mapping->has_exact_totals = TRUE;
      else if (column == NULL)
        return set_usage_error (*overrides, error);
      else if (cell < 0 && header[0] != '\0')
        g_ptr_array_add (mapping->unmatched_overrides, g_strdup (*overrides));
      else if (!(is_count_pass && cell >= 0 && wg_is_unnamed_count (mapping->preview, mapping->columns, cell))
               && g_hash_table_add (overridden_columns, (gpointer) column))
        unassign_column (mapping, column);
      if (cell >= 0)
        wg_column_mapping_assign_cell (mapping, cell, column);
    }
  return TRUE;
}

/* A column with a field role is not a standard column. */
static void
apply_field_overrides (WgColumnMapping *mapping, const char *const *overrides)
{
  for (; overrides != NULL && *overrides != NULL; overrides++)
    {
      const char *header = wg_field_settings_parse_override (&(WgFieldSettings){ 0 }, *overrides);
      int cell = header != NULL ? find_header (mapping, header) : -1;

      if (cell >= 0)
        wg_field_settings_parse_override (&mapping->fields[cell], *overrides);
      else if (header != NULL)
        g_ptr_array_add (mapping->unmatched_overrides, g_strdup (*overrides));
      if (cell >= 0 && mapping->fields[cell].role != WG_FIELD_ROLE_AUTOMATIC)
        mapping->columns[cell] = NULL;
    }
}

static WgTablePreview *
find_table (WgLineReader *line_reader)
{
  WgTablePreview *preview =
      wg_table_preview_find (line_reader, wg_line_is_campaign_header, MAX_LINES_BEFORE_KNOWN_HEADER);

  return preview != NULL ? preview : wg_table_preview_find_any (line_reader);
}

WgColumnMapping *
wg_column_mapping_new_for_preview (WgTablePreview *preview, const char *const *overrides, GError **error)
{
  g_autoptr (WgColumnMapping) mapping = NULL;

  if (preview == NULL)
    {
      wg_set_error (error, WG_ERROR_UNKNOWN_FORMAT,
                    _ ("The file has no table with a header row and rows of equal cell count"));
      return NULL;
    }
  mapping = g_new (WgColumnMapping, 1);
  *mapping = (WgColumnMapping){ preview, g_strv_length (preview->header), .bit_base = WG_BIT_BASE_UNKNOWN,
                                .unmatched_overrides = g_ptr_array_new_null_terminated (0, g_free, TRUE) };
  mapping->columns = g_new0 (const WgCampaignColumn *, mapping->n_columns);
  mapping->fields = g_new0 (WgFieldSettings, mapping->n_columns);
  mapping->summary_cell = wg_campaign_columns_detect (preview, mapping->columns);
  apply_field_overrides (mapping, overrides);
  if (!apply_overrides (mapping, overrides, FALSE, error))
    return NULL;
  if (mapping->summary_cell >= 0 && mapping->columns[mapping->summary_cell] == NULL
      && wg_column_mapping_find_cell (mapping, "injections") >= 0
      && wg_column_mapping_find_cell (mapping, "outcome") < 0)
    mapping->columns[mapping->summary_cell] = wg_campaign_column_find ("outcome");
  return apply_overrides (mapping, overrides, TRUE, error) ? g_steal_pointer (&mapping) : NULL;
}

WgColumnMapping *
wg_column_mapping_new (WgLineReader *line_reader, const char *const *overrides, GError **error)
{
  return wg_column_mapping_new_for_preview (find_table (line_reader), overrides, error);
}

void
wg_column_mapping_free (WgColumnMapping *mapping)
{
  wg_table_preview_free (mapping->preview);
  g_ptr_array_unref (mapping->unmatched_overrides);
  g_free (mapping->columns);
  g_free (mapping->fields);
  g_free (mapping);
}

static int
find_column (const WgCampaignColumn **columns, guint n_columns, const WgCampaignColumn *column)
{
  for (guint cell = 0; cell < n_columns; cell++)
    if (columns[cell] == column)
      return (int) cell;
  return -1;
}

int
wg_column_mapping_find_cell (const WgColumnMapping *mapping, const char *name)
{
  const WgCampaignColumn *column = wg_campaign_column_find (name);

  g_return_val_if_fail (column != NULL, -1);
  return find_column (mapping->columns, mapping->n_columns, column);
}

/* A rate requires an outcome column, or at least two counts. */
static gboolean
has_outcomes (const WgColumnMapping *mapping)
{
  guint n_counts = 0;

  for (guint cell = 0; cell < mapping->n_columns; cell++)
    n_counts += wg_campaign_column_is_count (mapping->columns[cell]);
  return wg_column_mapping_find_cell (mapping, "outcome") >= 0
         || n_counts + (wg_column_mapping_find_cell (mapping, "injections") >= 0) >= 2;
}

gboolean
wg_column_mapping_has_only_failure_counts (const WgColumnMapping *mapping)
{
  for (const char *const *name = WG_NAMES ("outcome", "masked", "injections"); *name != NULL; name++)
    if (wg_column_mapping_find_cell (mapping, *name) >= 0)
      return FALSE;
  return has_outcomes (mapping);
}

gboolean
wg_column_mapping_is_complete (const WgColumnMapping *mapping)
{
  return has_outcomes (mapping) && !wg_column_mapping_has_only_failure_counts (mapping);
}

gboolean
wg_column_mapping_has_data (const WgColumnMapping *mapping)
{
  const WgTablePreview *preview = mapping->preview;
  double value;

  for (guint cell = 0; cell < mapping->n_columns; cell++)
    {
      WgFieldType type = wg_field_type_infer (preview, cell, &mapping->fields[cell]);

      if (mapping->fields[cell].role != WG_FIELD_ROLE_AUTOMATIC)
        return TRUE;
      for (guint row = 0; type.is_numeric && !type.is_row_index && row < preview->rows->len; row++)
        {
          WgSpan text = wg_span_from_text (wg_table_preview_get_cell (preview, row, cell));

          if (wg_field_type_parse_cell (&type, text, &preview->dialect, &value)
                  ? !isnan (value)
                  : wg_number_is_ambiguous (text))
            return TRUE;
        }
    }
  return FALSE;
}

/* Returns the class that @override assigns to @outcome_label (to any label if that is NULL), or NULL. */
static const char *
get_outcome_class (const char *override, const char *outcome_label)
{
  const char *value;
  const WgCampaignColumn *column = wg_column_override_parse (override, &value);

  return wg_campaign_column_is_count (column)
                 && (outcome_label == NULL
                     || wg_span_equals_ignore_case (wg_span_from_text (value), outcome_label))
             ? column->name
             : NULL;
}

gboolean
wg_classify_outcome_with_overrides (const char *const *overrides, const char *outcome_label,
                                    WgSeverity *severity)
{
  for (; overrides != NULL && *overrides != NULL; overrides++)
    if (get_outcome_class (*overrides, outcome_label) != NULL)
      {
        *severity =
            wg_severity_from_value (wg_value_from_text (get_outcome_class (*overrides, outcome_label)));
        return TRUE;
      }
  return wg_outcome_classify (outcome_label, severity);
}

WgSeverity
wg_column_mapping_get_severity (const WgColumnMapping *mapping, const char *outcome_label)
{
  WgSeverity severity;

  return wg_classify_outcome_with_overrides ((const char *const *) mapping->unmatched_overrides->pdata,
                                             outcome_label, &severity)
             ? severity
             : WG_SEVERITY_UNKNOWN;
}

void
wg_column_mapping_set_severity (WgColumnMapping *mapping, const char *outcome_label, WgSeverity severity)
{
  for (guint i = mapping->unmatched_overrides->len; i-- > 0;)
    if (get_outcome_class (mapping->unmatched_overrides->pdata[i], outcome_label) != NULL)
      g_ptr_array_remove_index (mapping->unmatched_overrides, i);
  if (severity != WG_SEVERITY_UNKNOWN && severity != wg_column_mapping_get_severity (mapping, outcome_label))
    g_ptr_array_add (
        mapping->unmatched_overrides,
        g_strconcat (wg_value_to_text (wg_severity_to_value (severity)), "=", outcome_label, NULL));
}

GStrv
wg_column_mapping_to_overrides (const WgColumnMapping *mapping)
{
  g_autofree const WgCampaignColumn **detected = g_new0 (const WgCampaignColumn *, mapping->n_columns);
  GPtrArray *overrides = g_ptr_array_new ();
  gboolean has_outcome = wg_column_mapping_find_cell (mapping, "outcome") >= 0;
  gboolean is_campaign = wg_column_mapping_is_complete (mapping);
  WgColumnMapping detected_mapping = { mapping->preview, mapping->n_columns, detected };

  wg_campaign_columns_detect (mapping->preview, detected);
  for (guint cell = 0; cell < mapping->n_columns; cell++)
    {
      const WgCampaignColumn *column = mapping->columns[cell];
      g_autofree char *position = g_strdup_printf ("#%u", cell + 1);
      const char *header = mapping->preview->header[cell];

      header = header[0] != '\0' && find_header (mapping, header) == (int) cell ? header : position;
      wg_field_settings_append_overrides (&mapping->fields[cell], header, overrides);
      if (!is_campaign && !wg_column_mapping_is_complete (&detected_mapping))
        continue;
      if (detected[cell] != NULL && find_column (mapping->columns, mapping->n_columns, detected[cell]) < 0)
        g_ptr_array_add (overrides, g_strconcat (detected[cell]->name, "=", NULL));
      if (is_campaign && column != NULL && !(has_outcome && wg_campaign_column_is_count (column)))
        g_ptr_array_add (overrides, g_strconcat (column->name, "=", header, NULL));
    }
  for (guint i = 0; has_outcome && i < mapping->unmatched_overrides->len; i++)
    if (get_outcome_class (mapping->unmatched_overrides->pdata[i], NULL) != NULL)
      g_ptr_array_add (overrides, g_strdup (mapping->unmatched_overrides->pdata[i]));
  if (mapping->bit_base != WG_BIT_BASE_UNKNOWN)
    g_ptr_array_add (overrides, g_strdup_printf ("bit-base=%d", mapping->bit_base));
  if (mapping->has_exact_totals)
    g_ptr_array_add (overrides, g_strdup (WG_OVERRIDE_EXACT_TOTALS));
  g_ptr_array_add (overrides, NULL);
  return (GStrv) g_ptr_array_free (overrides, FALSE);
}
