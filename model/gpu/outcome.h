/* Outcomes of fault injections. */
#pragma once

#include "model/data/value.h"

/* The five outcome classes, with SDC split in two. Every chart uses this order for its segments. */
typedef enum
{
  WG_SEVERITY_MASKED,
  WG_SEVERITY_SDC,
  WG_SEVERITY_UNACCEPTABLE,
  WG_SEVERITY_DUE,
  WG_SEVERITY_INACTIVE,
  WG_SEVERITY_OTHER,
  WG_N_SEVERITIES
} WgSeverity;

/* Rates cover the severities below this value; the others are counted separately. */
#define WG_N_RATED_SEVERITIES WG_SEVERITY_INACTIVE

/* The values of WG_DIMENSION_INJECTION. */
#define WG_INJECTION_RECORDED "present"
#define WG_INJECTION_UNRECORDED "absent"

/* Returns the value of the dimension "severity". */
WgValue wg_severity_to_value (WgSeverity severity);
WgSeverity wg_severity_from_value (WgValue value);
/* Returns the value of the dimension "class". */
WgValue wg_severity_to_class (WgSeverity severity);
const char *wg_severity_get_label (WgSeverity severity);

/* Classifies the raw @outcome label of a campaign. For an unknown label, sets WG_SEVERITY_OTHER and returns
 * FALSE. */
gboolean wg_outcome_classify (const char *outcome, WgSeverity *severity);
/* Returns the severity that wg_outcome_classify() sets. */
WgSeverity wg_severity_from_outcome (const char *outcome);
