#include "model/gpu/outcome.h"

#include <glib/gi18n.h>

static const char *const names[] = { "masked", "sdc", "unacceptable", "due", "inactive", "other" };
static const char *const labels[] = { N_ ("Masked"), N_ ("SDC"),      N_ ("SDC, unacceptable"),
                                      N_ ("DUE"),    N_ ("Inactive"), N_ ("Other") };

/* G-SEPM's "IGSDC" is absent: its merge script gives that label to masked runs and to tolerable SDCs. */
static const char *const *const known_outcomes[] = {
  [WG_SEVERITY_MASKED] = WG_NAMES ("masked", "mask", "benign", "no effect"),
  [WG_SEVERITY_SDC] =
      WG_NAMES ("sdc", "sdc acceptable", "acceptable sdc", "tolerable sdc", "silent data corruption"),
  [WG_SEVERITY_UNACCEPTABLE] =
      WG_NAMES ("sdc unacceptable", "sdc, unacceptable", "unacceptable", "unacceptable sdc", "critical sdc"),
  [WG_SEVERITY_DUE] = WG_NAMES ("due", "pot due", "potential due", "crash", "crashes", "crashed", "hang",
                                "hangs", "hung", "timeout", "timeouts", "time out", "timed out", "segfault",
                                "segfaults", "seg fault", "segmentation fault", "segv", "sigsegv", "abort",
                                "aborts", "aborted", "trap", "traps", "trapped", "illegal address",
                                "illegal instruction", "illegal memory access", "misaligned address"),
  [WG_SEVERITY_INACTIVE] = WG_NAMES ("inactive", "not injected", "not activated"),
  [WG_SEVERITY_OTHER] =
      WG_NAMES ("other", "others", "uncategorized", "uncategorised", "unclassified", "incomplete counts"),
};

WgValue
wg_severity_to_value (WgSeverity severity)
{
  static WgValue values[WG_N_SEVERITIES];
  static gsize initialized;

  if (g_once_init_enter (&initialized))
    {
      for (int i = 0; i < WG_N_SEVERITIES; i++)
        values[i] = wg_value_from_text (names[i]);
      g_once_init_leave (&initialized, 1);
    }
  return values[severity];
}

WgSeverity
wg_severity_from_value (WgValue value)
{
  WgSeverity severity = WG_SEVERITY_MASKED;

  while (severity < WG_SEVERITY_OTHER && wg_severity_to_value (severity) != value)
    severity++;
  return severity;
}

WgValue
wg_severity_to_class (WgSeverity severity)
{
  return wg_severity_to_value (severity == WG_SEVERITY_UNACCEPTABLE ? WG_SEVERITY_SDC : severity);
}

const char *
wg_severity_get_label (WgSeverity severity)
{
  return _ (labels[severity]);
}

gboolean
wg_outcome_classify (const char *outcome, WgSeverity *severity)
{
  g_autofree char *normalized = g_ascii_strdown (outcome, -1);

  /* NVBitFI's labels have the class before a colon. */
  normalized[strcspn (normalized, ":")] = '\0';
  g_strstrip (g_strdelimit (normalized, "_-", ' '));

  for (*severity = 0; *severity < WG_SEVERITY_OTHER; (*severity)++)
    if (g_strv_contains (known_outcomes[*severity], normalized))
      return TRUE;
  return g_strv_contains (known_outcomes[WG_SEVERITY_OTHER], normalized);
}

WgSeverity
wg_severity_from_outcome (const char *outcome)
{
  WgSeverity severity;

  wg_outcome_classify (outcome, &severity);
  return severity;
}
