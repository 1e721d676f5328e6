/* The readers for the output of Nsight Systems. */
#pragma once

#include "model/data/metric-definition.h"
#include "model/readers/reader.h"

extern const WgReader wg_nsys_reader;
extern const WgReader wg_nsys_database_reader;
extern const WgReader wg_nsys_report_reader;

WgMetricDefinition wg_nsys_define_metric (const char *name, const char *unit);

/* Returns the database that would be read for the .nsys-rep file @report without an export, or NULL. */
GFile *wg_nsys_find_current_database (GFile *report);
