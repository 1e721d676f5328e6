/* The specification of a study: its input paths, and the options that every command accepts. */
#pragma once

#include "model/base/progress.h"
#include "model/study/study.h"

/* Precedes an absolute path in WgInputSpec.paths to exclude that file from the directory that contains it. */
#define WG_EXCLUDED_PATH_PREFIX "!"

/* The fields hold the arguments of the command line, and are NULL if those are absent. */
typedef struct
{
  GStrv paths;
  GStrv value_labels, value_colors, value_orders;
  GStrv columns, formulas, aliases, run_names, parameter_names, pooled_dimensions;
  char *path_pattern;
  char *threshold;
  gboolean should_refresh, include_sample;
} WgInputSpec;

/* Returns an option entry for each field of @spec except the paths, and a terminating entry. The command
 * line, Copy Command and saved figures all use this list. Free it with g_free (). */
GOptionEntry *wg_input_spec_list_entries (const WgInputSpec *spec);
/* Returns the arguments of @entry, of which a flag that is set has one, "yes". */
GStrv wg_option_entry_get_arguments (const GOptionEntry *entry);
/* Sets the field of @entry from the non-empty @arguments. */
void wg_option_entry_set_arguments (const GOptionEntry *entry, GStrv arguments);

/* Fills the empty @spec so that it reproduces @study. If @study_file is NULL, it lists the input files. */
void wg_input_spec_init_from_study (WgInputSpec *spec, const WgStudy *study, GFile *study_file);
/* Fills the empty @copy. */
void wg_input_spec_init_copy (WgInputSpec *copy, const WgInputSpec *spec);
void wg_input_spec_clear (WgInputSpec *spec);

/* Loads the paths of @spec and applies its options. @progress may be NULL. */
WgStudy *wg_input_spec_load_study (const WgInputSpec *spec, WgProgress *progress, GError **error);
/* The two steps of wg_input_spec_load_study (). */
WgStudy *wg_input_spec_load_files (const WgInputSpec *spec, WgProgress *progress, GError **error);
WgStudy *wg_input_spec_apply_options (const WgInputSpec *spec, WgStudy *base_study, GError **error);
/* Returns text that is equal for specifications for which wg_input_spec_load_files () gives the same study.
 */
char *wg_input_spec_get_files_key (const WgInputSpec *spec);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgInputSpec, wg_input_spec_clear)
