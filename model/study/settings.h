/* The user's settings for a study (run names, formulas, pane layout), as strings keyed by section and name.
 * They are saved with the study, so a new setting needs no new file format version. */
#pragma once

#include <glib.h>

#define WG_SETTING_RUN_NAME "run-name"             /* run key → user-defined run name */
#define WG_SETTING_ALIAS "alias"                   /* kernel or template name → chart label */
#define WG_SETTING_FORMULA "formula"               /* metric name → formula */
#define WG_SETTING_SELECTION "selection"           /* selection source → predicate */
#define WG_SETTING_PARAMETER_NAME "parameter-name" /* inferred parameter name → user-defined name */
#define WG_SETTING_REMOVED_FILE                                                                              \
  "removed-file"                 /* directory ID and name of a file that the user removed → "yes" */
#define WG_SETTING_STUDY "study" /* section of study-wide settings, with these names: */
#define WG_SETTING_PATH_PATTERN "path-pattern" /* replaces the inferred parameters: see path-pattern.h */
#define WG_SETTING_BASELINE "baseline"         /* key of the baseline run */
#define WG_SETTING_THRESHOLD "threshold"       /* error value above which an SDC is unacceptable */
#define WG_SETTING_POOL "pool" /* comma-separated dimensions across which queries may aggregate */
/* WG_CHART_DEFAULTS_0_2 if the study was saved with those chart defaults, otherwise not set. */
#define WG_SETTING_CHART_DEFAULTS "chart-defaults"

/* A file that states neither value was written before the defaults changed, and implies the first. */
#define WG_CHART_DEFAULTS_0_2 "0.2"
#define WG_CHART_DEFAULTS_LATEST "latest"

typedef struct
{
  const char *section, *name, *value; /* interned */
} WgSetting;

typedef GArray WgSettings;

WgSettings *wg_settings_new (void);
/* @settings may be NULL, here and in wg_settings_get(). */
WgSettings *wg_settings_copy (const WgSettings *settings);
void wg_settings_free (WgSettings *settings);

const char *wg_settings_get (const WgSettings *settings, const char *section, const char *name);
/* A NULL @value removes the setting. */
void wg_settings_set (WgSettings *settings, const char *section, const char *name, const char *value);
void wg_settings_clear_section (WgSettings *settings, const char *section);

/* Returns the value of WG_SETTING_THRESHOLD, or NAN if it is not set. */
double wg_settings_get_threshold (const WgSettings *settings);

/* Returns the dimensions of WG_SETTING_POOL; an empty array if it is not set. */
GStrv wg_settings_list_pooled_dimensions (const WgSettings *settings);

#define wg_settings_get_at(settings, i) (&g_array_index (settings, WgSetting, i))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgSettings, wg_settings_free)
