/* Errors and export hints for Nsight Compute files that contain no readable results. */
#pragma once

#include "model/parse/read-context.h"

/* Returns TRUE if @line is a message that explains why a run printed no results. */
gboolean wg_ncu_is_no_results_message (WgSpan line);
void wg_ncu_report_no_results (WgReadContext *context, WgSpan message);

/* Returns the command that exports the source page of @report_name in the supported CSV format. */
char *wg_ncu_format_source_export_command (const char *report_name);
