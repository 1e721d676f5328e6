/* Maps the columns of a table, which may be a campaign: automatic detection, then the user's overrides.
 *
 * An override is "NAME=HEADER", where NAME is a name in wg_campaign_columns. HEADER may also be "#3" for the
 * third column, or empty for none. "bit-base=1" specifies that bit indices in the file start at 1. If the
 * table has an outcome column, "sdc=LABEL" assigns a class to a custom outcome label. table-columns.h has the
 * overrides that apply to any table. */
#pragma once

#include "model/gpu/outcome.h"
#include "model/parse/mapping/columns.h"
#include "model/parse/mapping/table-columns.h"

#define WG_BIT_BASE_UNKNOWN (-1)
#define WG_SEVERITY_UNKNOWN WG_N_SEVERITIES

/* A dialog may modify @columns, @fields and @bit_base, and then call wg_column_mapping_to_overrides(). */
typedef struct
{
  WgTablePreview *preview;
  guint n_columns;
  const WgCampaignColumn **columns; /* one per header cell; NULL for a nonstandard column */
  WgFieldSettings *fields;          /* one per header cell */
  int bit_base;
  GPtrArray *unmatched_overrides; /* the overrides that match no header of this file */
  gboolean has_exact_totals;
  int summary_cell; /* lists each outcome once, beside numbers that are not known to be counts; or -1 */
} WgColumnMapping;

/* Leaves @line_reader at the first data row. @overrides may be NULL. Fails with WG_ERROR_UNKNOWN_FORMAT if
 * the file has no table with a header. */
WgColumnMapping *wg_column_mapping_new (WgLineReader *line_reader, const char *const *overrides,
                                        GError **error);
/* Like wg_column_mapping_new(). Takes ownership of @preview, which is NULL if there is no table. */
WgColumnMapping *wg_column_mapping_new_for_preview (WgTablePreview *preview, const char *const *overrides,
                                                    GError **error);
void wg_column_mapping_free (WgColumnMapping *mapping);

/* Returns the index of the cell that is mapped to the standard column @name, or -1. */
int wg_column_mapping_find_cell (const WgColumnMapping *mapping, const char *name);
/* Maps @cell to @column, which may be NULL. Only a count column can be mapped to several cells. */
void wg_column_mapping_assign_cell (WgColumnMapping *mapping, guint cell, const WgCampaignColumn *column);

/* Returns TRUE if @mapping has an outcome column or run counts, the only requirement of a campaign. */
gboolean wg_column_mapping_is_complete (const WgColumnMapping *mapping);
/* Returns TRUE if @mapping counts failures, but neither the masked runs nor all runs. */
gboolean wg_column_mapping_has_only_failure_counts (const WgColumnMapping *mapping);

/* Returns TRUE if the table has numbers, or a role that the user has set. Prose and source code can resemble
 * a table of text. */
gboolean wg_column_mapping_has_data (const WgColumnMapping *mapping);

/* Like wg_outcome_classify(), but an override such as "sdc=LABEL" takes precedence. @overrides may be NULL.
 */
gboolean wg_classify_outcome_with_overrides (const char *const *overrides, const char *outcome_label,
                                             WgSeverity *severity);

/* Returns the class of @outcome_label, taking the overrides into account, or WG_SEVERITY_UNKNOWN. */
WgSeverity wg_column_mapping_get_severity (const WgColumnMapping *mapping, const char *outcome_label);
void wg_column_mapping_set_severity (WgColumnMapping *mapping, const char *outcome_label,
                                     WgSeverity severity);

/* Returns the overrides that reproduce @mapping, for WgLoadRequest. */
GStrv wg_column_mapping_to_overrides (const WgColumnMapping *mapping);

/* Returns the standard column that @override names, or NULL. Sets *@value to the text after "=". */
const WgCampaignColumn *wg_column_override_parse (const char *override, const char **value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgColumnMapping, wg_column_mapping_free)
