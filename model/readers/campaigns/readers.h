/* The readers of fault-injection campaigns. */
#pragma once

#include "model/readers/reader.h"

extern const WgReader wg_campaign_csv_reader;
extern const WgReader wg_sass_details_reader;
extern const WgReader wg_gpu_qin_reader;
extern const WgReader wg_gpufi_flags_reader;
extern const WgReader wg_gpufi_reader;
extern const WgReader wg_graphfi_reader;
extern const WgReader wg_gsepm_reader;
extern const WgReader wg_gsepm_outcomes_reader;
extern const WgReader wg_nvbitfi_reader;
extern const WgReader wg_sassifi_reader;
extern const WgReader wg_auxiliary_file_reader;
