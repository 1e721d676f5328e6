/* Completes the names of metrics, numeric dimensions and functions in a formula. */
#pragma once

#include "model/study/study.h"

/* Strings are interned. */
typedef struct
{
  const char *text;        /* replaces the incomplete name: "duration", "[total dram reads]" or "min(" */
  const char *description; /* translated */
} WgCompletion;

/* Returns the incomplete name at the end of @text, with its opening square bracket if it has one. */
WgSpan wg_formula_find_incomplete_name (WgSpan text);

/* Returns the WgCompletions that contain @incomplete_name, ignoring case. An equal name comes first, then
 * those that start with it. */
GArray *wg_study_list_formula_completions (const WgStudy *study, WgSpan incomplete_name);
