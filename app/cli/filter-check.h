/* Detects the values and ranges of --where and --select that cannot match any record. */
#pragma once

#include "model/query/query.h"

/* Fails with WG_ERROR_USAGE for a range whose bounds are reversed. Prints a note for each value that does not
 * occur in @study; this is not an error, because a script may apply one filter to many inputs. */
gboolean wg_check_filter_values (const WgSelection *selection, const WgStudy *study, GError **error);
