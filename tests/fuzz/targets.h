/* The libFuzzer targets. One executable contains all of them; the WARPGLASS_FUZZ environment variable selects
 * one. */
#pragma once

#include "model/base/span.h"

typedef struct
{
  const char *name;
  void (*process_input) (WgSpan input);
} FuzzTarget;

/* Each array is terminated by a target whose name is NULL. */
extern const FuzzTarget fuzz_parsers[];
/* One target per reader family, named after its fixture directory. */
extern const FuzzTarget fuzz_readers[];
extern const FuzzTarget fuzz_traces[];
extern const FuzzTarget fuzz_figures[];
extern const FuzzTarget fuzz_tables[];

/* Reads @input as a file of any format, and queries the result. */
void fuzz_read_file (WgSpan input);
