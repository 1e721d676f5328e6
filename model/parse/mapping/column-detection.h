/* Detects the standard columns of a CSV campaign from its header and first rows. */
#pragma once

#include "model/parse/mapping/columns.h"

/* Sets the element of @columns for each header cell that is a standard column. The others remain NULL.
 * Returns the cell with the outcomes if the table is a summary without a known count column, otherwise -1. */
int wg_campaign_columns_detect (const WgTablePreview *preview, const WgCampaignColumn **columns);

/* Returns TRUE if the header of @cell names a standard numeric column but most of its values have another
 * type. */
gboolean wg_campaign_cell_has_type_mismatch (const WgTablePreview *preview, guint cell);
