/* Builds the table of per-instruction metrics. It has one record per kernel, device and instruction, which is
 * the sum over the launches. */
#pragma once

#include "model/parse/read-context.h"
#include "model/readers/ncu/report/labels.h"
#include "model/readers/ncu/report/modules.h"

typedef struct WgNcuInstructions WgNcuInstructions;

WgNcuInstructions *wg_ncu_instructions_new (WgReadContext *context, const WgNcuModules *modules);
void wg_ncu_instructions_free (WgNcuInstructions *instructions);

/* Defines the metric @name as the sum of @members, a comma-separated list of raw names. */
void wg_ncu_instructions_add_group (WgNcuInstructions *instructions, const char *name, WgSpan members);

/* @record is the index of the launch in the launch table. */
void wg_ncu_instructions_begin_launch (WgNcuInstructions *instructions, guint32 process_id, guint record,
                                       WgValue symbol, WgValue device);
/* Does nothing unless the keys of @instances are the addresses of instructions. */
void wg_ncu_instructions_read_metric (WgNcuInstructions *instructions, const char *name,
                                      WgProtobufMessage instances);

/* Adds the table and its listings to the file, or a note if there are no per-instruction metrics. */
void wg_ncu_instructions_finish (WgNcuInstructions *instructions, const WgNcuLabels *labels,
                                 const WgTable *launches);
