/* The readers for the reports and text output of Nsight Compute. */
#pragma once

#include "model/readers/reader.h"

extern const WgReader wg_ncu_export_reader;
extern const WgReader wg_ncu_report_reader;
/* Always fails with an export hint: detects the source page in text format. */
extern const WgReader wg_ncu_source_text_reader;
extern const WgReader wg_ncu_moved_labels_reader; /* always fails */
