/* The output formats of warpglass-cli compare. */
#pragma once

#include "model/analysis/compare/comparison.h"

/* The number of line changes that are listed, and in text also of the other changes. */
#define WG_DEFAULT_CHANGE_COUNT 10

typedef struct
{
  GString *text;
  gboolean includes_all;
  const char *line_metric; /* may be NULL */
} WgCompareOutput;

/* @comparisons is an array of WgComparison. */
void wg_append_comparisons_text (const WgCompareOutput *output, const GPtrArray *comparisons);
void wg_append_comparisons_json (const WgCompareOutput *output, const GPtrArray *comparisons);
