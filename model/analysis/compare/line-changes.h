/* The lines of both sides of a comparison, aligned across edits, with their values of one metric. */
#pragma once

#include "model/analysis/compare/comparison.h"
#include "model/analysis/compare/line-alignment.h"

typedef struct
{
  WgLinePair pair;
  double values[WG_N_SIDES]; /* NAN where missing */
} WgLineChange;

typedef struct
{
  const WgMetric *metric;
  gboolean is_per_launch;
  WgValue files[WG_N_SIDES];             /* the hottest file of the baseline, and its counterpart */
  const WgListing *listings[WG_N_SIDES]; /* NULL if the text is unknown */
  double maxima[WG_N_SIDES];             /* of the magnitudes of the values */
  guint max_line;
  GArray *rows; /* WgLineChange */
} WgLineChanges;

/* Compares the lines of the main match of @comparison: source lines, unless @uses_assembly or there are none.
 * Returns NULL unless both sides have values of @metric for lines. */
WgLineChanges *wg_comparison_query_line_changes (const WgComparison *comparison, const char *metric,
                                                 gboolean uses_assembly);
void wg_line_changes_free (WgLineChanges *changes);

/* Returns the indexes of up to @count rows with values, by descending magnitude of their change. */
GArray *wg_line_changes_list_largest (const WgLineChanges *changes, guint count);
/* Returns the text of @side of @row, which is empty if it is unknown. */
WgSpan wg_line_changes_get_text (const WgLineChanges *changes, const WgLineChange *row, WgSide side);

/* @result is grouped by file and line, and has the 1-tuples @files. If one of @target_files is another
 * version of such a source file, moves the groups to the aligned lines of that version. Returns TRUE in that
 * case. */
gboolean wg_result_map_edited_lines (WgResult *result, const WgStudy *study, const WgTuples *files,
                                     const WgTuples *target_files);

#define wg_line_changes_get_row(changes, i) (&g_array_index ((changes)->rows, WgLineChange, i))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgLineChanges, wg_line_changes_free)
