/* Separates "1.10" from "1.1" in a numeric column whose values show that they are versions. */
#pragma once

#include "model/parse/batch/batch.h"
#include "model/readers/table/fields.h"

/* Returns the name of the temporary dimension with the cells of @field. */
const char *wg_table_field_get_text_name (const WgTableField *field);

/* Returns TRUE if a cell of @field in @batch has a notation such as "1.10", which its number loses. */
gboolean wg_batch_has_padded_version (const WgBatch *batch, const WgTableField *field);

/* Removes the temporary dimension of @field. If the entire column consists of versions, its dimension first
 * gets their notation. */
void wg_table_restore_versions (WgTable *table, const WgTableField *field);
