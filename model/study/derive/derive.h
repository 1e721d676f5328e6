/* The derivation steps that build a study from a list of files. Each step adds dimensions or metrics to the
 * study's copies of the tables. */
#pragma once

#include "model/study/study.h"

/* Creates and names the runs. Adds "run" and the parameters, with the two functions below. */
void wg_derive_runs (WgStudy *study);
/* Fills study->parameters from the path pattern, or else by inference. */
void wg_derive_parameters (WgStudy *study);
/* Sets the parameters of the run with the index @run in @table. They replace dimensions of the same name. */
void wg_add_parameter_dimensions (const WgStudy *study, WgTable *table, guint run);
/* Joins records to the listings that they verifiably match. Adds "file", "source_line", "symbol",
 * "opcode"… */
void wg_derive_code_locations (WgStudy *study);
/* Gives all symbols of an instantiation one canonical name. Adds "kernel", "template", "arg1"… */
void wg_derive_kernels (WgStudy *study);
/* Finds the campaigns that share an application or a kernel. Adds "condition". */
void wg_derive_conditions (WgStudy *study);
/* Applies the user's threshold for an unacceptable error. Adds "severity" and "class". */
void wg_derive_outcomes (WgStudy *study);
/* Weights the injections of a campaign that sampled lines uniformly by each line's execution count. Adds
 * "weighted_sdc"… */
void wg_derive_weights (WgStudy *study);
/* Counts floating-point operations. Adds "fp32_flop_rate", "fp32_intensity", "dram_peak_bandwidth"… */
void wg_derive_roofline (WgStudy *study);
/* Classifies the launches that have utilization metrics. Adds "bottleneck". */
void wg_derive_bottlenecks (WgStudy *study);
/* Builds the study's metric list, including the count metrics and the formulas whose operands exist. */
void wg_derive_metrics (WgStudy *study);

/* Calls wg_table_derive_dimension() and marks the dimension as derived. Does nothing if @table already has a
 * dimension
 * @name. */
void wg_derive_dimension (WgTable *table, const char *name, const char *const *inputs, WgDeriveFunc derive,
                          gpointer data);
void wg_derive_add_note (WgStudy *study, const WgFile *file, guint line, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

#define wg_study_get_table_file(study, table_index)                                                          \
  ((WgFile *) g_ptr_array_index ((study)->file_of_table, table_index))
