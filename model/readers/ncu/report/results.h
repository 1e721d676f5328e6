/* Builds the tables of a report from its results. Each result is one launch. */
#pragma once

#include "model/parse/read-context.h"
#include "model/readers/ncu/report/modules.h"

/* In the order of a block's payload. */
typedef enum
{
  WG_NCU_RESULT_KERNEL,
  WG_NCU_RESULT_RANGE,
  WG_NCU_RESULT_COMMAND_LIST,
  WG_NCU_RESULT_GRAPH,
  WG_NCU_N_RESULT_TYPES
} WgNcuResultType;

typedef struct WgNcuResults WgNcuResults;

WgNcuResults *wg_ncu_results_new (WgReadContext *context, WgNcuModules *modules);
void wg_ncu_results_free (WgNcuResults *results);

/* Appends @string to the string table, which has the names of the metrics. */
void wg_ncu_results_add_string (WgNcuResults *results, WgSpan string);
/* @offset is the position of @result in the file. */
void wg_ncu_results_read (WgNcuResults *results, WgNcuResultType type, guint32 process_id,
                          WgProtobufMessage result, guint64 offset);

/* Stores the values whose names were not yet in the string table: rules add metrics to a result, and their
 * names to a later block. Returns FALSE, and sets @offset to that of its result, if a value still has no
 * name. */
gboolean wg_ncu_results_resolve_names (WgNcuResults *results, guint64 *offset);

/* Adds the tables, listings and notes to the file. */
void wg_ncu_results_finish (WgNcuResults *results);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgNcuResults, wg_ncu_results_free)
