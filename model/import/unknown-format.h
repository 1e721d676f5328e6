/* The error for a file that no reader detects. */
#pragma once

#include "model/readers/reader.h"

/* Sets an error that describes the content of the file, unless @context already has an error. */
void wg_report_unknown_format (WgReadContext *context, WgContainer container, const WgProbe *probe);
