/* The readers for the output of GPGPU-Sim and Accel-Sim. */
#pragma once

#include "model/readers/reader.h"

extern const WgReader wg_line_statistics_reader;
extern const WgReader wg_ptx_reader;
extern const WgReader wg_simulator_log_reader;
extern const WgReader wg_visualizer_reader;

/* Study format 1 averaged the running means in @table. */
void wg_visualizer_upgrade_table (WgTable *table);
