/* Patterns such as "{benchmark}/{config}/run.log", which match the end of a path. {NAME} and * match within
 * one component. */
#pragma once

#include "model/data/value.h"

typedef struct
{
  GPtrArray *names; /* of the parameters, interned */
  /* private */
  GRegex *regex;
} WgPathPattern;

/* Fails with WG_ERROR_USAGE. */
WgPathPattern *wg_path_pattern_parse (const char *text, GError **error);
void wg_path_pattern_free (WgPathPattern *pattern);

/* If @path matches, stores one value for each of pattern->names in @values. */
gboolean wg_path_pattern_match (const WgPathPattern *pattern, const char *path, WgValue *values);

/* Like wg_value_from_span (), but an integer may have leading zeros, as in "n0128". */
WgValue wg_parameter_value_from_span (WgSpan text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgPathPattern, wg_path_pattern_free)
