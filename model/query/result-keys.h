/* Matches the rows of a result that differ only in one dimension. */
#pragma once

#include "model/query/query.h"

/* Returns the index of @name in the NULL-terminated @names, or WG_NOT_FOUND. Both may be NULL. */
guint wg_find_name (const char *const *names, const char *name);

/* Adds the group of each row of @result to @keys, with @replacement as the value at the index @column.
 * Returns the index in @keys of each row; free it with g_free (). A dimension that cannot be equal in rows
 * that differ in @column is missing in every key: the run if @column is a parameter of runs, and a partition
 * that @column determines, such as the device of a run. */
guint *wg_result_group_across (const WgResult *result, const char *const *group_by, guint column,
                               WgValue replacement, WgTuples *keys);
