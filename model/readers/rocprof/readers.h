/* The readers for the output of AMD's rocprof. */
#pragma once

#include "model/readers/reader.h"

extern const WgReader wg_rocprof_reader;
extern const WgReader wg_rocprof_database_reader;

/* Adds the metric "Workgroups", if @table has grid and workgroup sizes. */
void wg_rocprof_add_workgroup_counts (WgTable *table);
