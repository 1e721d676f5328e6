/* Selects and orders the columns of a record view. */
#pragma once

#include "model/query/field-reader.h"

/* Returns every WgRecordField that has a value for some record of @schema: "record" first, then the others by
 * relevance. */
GArray *wg_study_list_fields (const WgStudy *study, const WgTableSchema *schema);
