/* Detects the binary reports of nvprof, and fails with the command that exports them as CSV. */
#include "model/parse/profile/profile.h"
#include "model/readers/nvprof/readers.h"

static WgConfidence
detect_database (const WgProbe *probe)
{
  return wg_probe_has_entry (probe, "CUPTI_ACTIVITY_KIND*") ? WG_CONFIDENCE_LOW : WG_CONFIDENCE_NONE;
}

static void
reject_report (WgReadContext *context)
{
  wg_profile_reject_binary_report (context, "nvprof", "nvprof --import-profile",
                                   "--print-gpu-trace --csv --log-file trace.csv");
}

const WgReader wg_nvprof_database_hint_reader = { "nvprof-database", WG_CONTAINER_SQLITE, detect_database,
                                                  reject_report };
