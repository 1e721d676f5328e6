/* The shared implementation of the section readers for profiler output: banners and tables, interleaved with
 * the output of the profiled program. */
#pragma once

#include "model/parse/profile/profiler-format.h"

WgConfidence wg_profile_detect_section (const WgProfilerFormat *profiler, WgSpan line);
/* Reads the banner, table or incomplete header that begins with the next line. */
void wg_profile_read_section (WgReadContext *context, const WgProfilerFormat *profiler);
/* Adds a note if the profiles of the file contain no kernels. Further calls have no effect. */
void wg_profile_finish (WgReadContext *context);

/* Detects a header that lacks one required column of one of @table_formats. */
WgConfidence wg_profile_detect_partial_header (const WgTableFormat *table_formats, WgSpan line);
/* If @line, the last line read, is such a header, reports the missing column. */
void wg_profile_report_partial_header (WgReadContext *context, const WgTableFormat *table_formats,
                                       WgSpan line);

/* Sets the error for a binary report of @profiler_name. @command_prefix and @command_suffix enclose the file
 * name in the command that exports it. */
void wg_profile_reject_binary_report (WgReadContext *context, const char *profiler_name,
                                      const char *command_prefix, const char *command_suffix);
