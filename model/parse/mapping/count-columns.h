/* Decides from a table's content which of its columns count runs. */
#pragma once

#include "model/parse/mapping/columns.h"

/* Sets the elements of @columns for the cells that count the runs of an outcome class. A column that is a
 * subset of another, as "Hang" may be of "DUE", remains NULL, as do all columns of a table of shares. */
void wg_detect_outcome_counts (const WgTablePreview *preview, const WgCampaignColumn **columns);

/* Returns TRUE if the unmapped @cell counts runs although its header is not a known outcome: it completes the
 * total of each row, or makes the rows add up to one sample size, or is between two count columns. */
gboolean wg_is_unnamed_count (const WgTablePreview *preview, const WgCampaignColumn **columns, guint cell);

/* Returns the cell with a header such as "n" that counts the runs of each row of a table with outcomes, or
 * -1. */
int wg_find_run_count (const WgTablePreview *preview, const WgCampaignColumn **columns, guint outcome_cell);

/* Returns TRUE if the rows summarize each outcome in unmapped numbers, as "outcome,bfs,lud" or
 * "outcome,percent" do. Such a row is not one run. */
gboolean wg_is_summary_without_run_count (const WgTablePreview *preview, const WgCampaignColumn **columns,
                                          guint outcome_cell);
