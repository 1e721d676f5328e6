/* The readers for the output of nvprof. */
#pragma once

#include "model/readers/reader.h"

extern const WgReader wg_nvprof_reader;
extern const WgReader wg_nvprof_database_hint_reader;
