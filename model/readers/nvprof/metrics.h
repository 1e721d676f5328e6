/* Reads the tables of nvprof --metrics and --events: one row per kernel and metric. */
#pragma once

#include "model/parse/profile/table-parser.h"

extern const WgColumnSpec wg_nvprof_metric_columns[];

void wg_nvprof_read_metrics (WgTableParser *parser);
WgParseResult wg_nvprof_read_metric_row (const WgTableParser *parser, WgBuilder *builder, const WgRow *row);

/* Returns TRUE if @line has the form `Device "Example GPU (0)"`, and sets @device to the quoted name. */
gboolean wg_nvprof_parse_device (WgSpan line, WgSpan *device);
