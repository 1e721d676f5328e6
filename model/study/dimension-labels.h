/* The labels of dimensions whose names a user's table can share with those that describe kernels. */
#pragma once

#include "model/study/study.h"

/* Returns TRUE if @name is a dimension of kernels, such as "variant", but a table with any of @table_flags
 * has a column of the user with that name. */
gboolean wg_study_has_user_column (const WgStudy *study, WgTableFlags table_flags, const char *name);

/* Like wg_dimension_get_label (), but a column of the user retains its name. */
const char *wg_study_get_dimension_label (const WgStudy *study, WgTableFlags table_flags, const char *name);
