/* Loads the study of a WgInputSpec, and validates and applies its options. */
#include <glib/gi18n.h>
#include <math.h>
#include <pango/pango.h>

#include "charts/core/option.h"
#include "charts/core/value-style.h"
#include "charts/figure/input-spec.h"
#include "model/base/error.h"
#include "model/base/number-format.h"
#include "model/gpu/dimension-registry.h"
#include "model/import/loader.h"
#include "model/import/refresh.h"
#include "model/io/path.h"
#include "model/query/query.h"

/* @name is resolved in @original_study, so that two runs can swap names. */
typedef gboolean (*ApplySettingFunc) (WgStudy **study, const WgStudy *original_study, const char *name,
                                      const char *value, GError **error);

static gboolean
apply_setting (WgStudy **study, const char *section, const char *name, const char *value)
{
  g_autoptr (WgStudy) old_study = *study;

  *study = wg_study_copy_with_setting (old_study, section, name, value);
  return TRUE;
}

/* Returns TRUE if one of @dimensions has the value @name. Otherwise @error lists the values of the first
 * dimension. */
static gboolean
check_dimension_value (const WgStudy *study, const char *const *dimensions, const char *name, GError **error)
{
  g_autoptr (WgResult) result = wg_query_run (&(WgQuery){ .group_by = dimensions }, study);
  g_autofree guint *order = wg_tuples_get_sorted_indices (result->groups);
  g_autoptr (GString) known_values = g_string_new (NULL);

  for (guint i = 0; i < wg_result_get_row_count (result); i++)
    {
      const WgValue *group = wg_result_get_group (result, order[i]);

      for (guint j = 0; j < result->groups->width; j++)
        if (group[j] != WG_VALUE_MISSING && group[j] == wg_value_from_text (name))
          return TRUE;
      if (group[0] != WG_VALUE_MISSING)
        g_string_append_printf (known_values, "\n  %s", wg_value_to_text (group[0]));
    }
  return wg_set_error (error, WG_ERROR_USAGE, _ ("Unknown name “%1$s”. The inputs have:%2$s"), name,
                       known_values->str);
}

static gboolean
apply_formula (WgStudy **study, const WgStudy *original_study, const char *name, const char *text,
               GError **error)
{
  return wg_study_check_formula (*study, name, text, error)
         && apply_setting (study, WG_SETTING_FORMULA, name, text);
}

static gboolean
apply_alias (WgStudy **study, const WgStudy *original_study, const char *kernel, const char *label,
             GError **error)
{
  return check_dimension_value (original_study, WG_KERNEL_NAME_DIMENSIONS, kernel, error)
         && apply_setting (study, WG_SETTING_ALIAS, kernel, label);
}

static gboolean
apply_style_setting (WgStudy **study, WgSetting setting, const char *name, GError **error)
{
  return wg_study_has_styled_value (*study, &(WgSetting){ setting.section, name })
             ? apply_setting (study, setting.section, setting.name, setting.value)
             : wg_set_error (error, WG_ERROR_USAGE, _ ("The inputs have no “%s”"), name);
}

static gboolean
apply_value_label (WgStudy **study, const WgStudy *original_study, const char *name, const char *label,
                   GError **error)
{
  g_auto (GStrv) fields = g_strsplit (name, "=", 2);

  if (g_strv_length (fields) != 2)
    return wg_set_error (error, WG_ERROR_USAGE, _ ("“%s” does not have the form DIM=VALUE"), name);
  return apply_style_setting (
      study, wg_make_value_label_setting (fields[0], wg_value_from_text (fields[1]), label), name, error);
}

static gboolean
apply_value_color (WgStudy **study, const WgStudy *original_study, const char *name, const char *color,
                   GError **error)
{
  return pango_color_parse (&(PangoColor){ 0 }, color)
             ? apply_style_setting (study, (WgSetting){ WG_SETTING_VALUE_COLOR, name, color }, name, error)
             : wg_set_error (error, WG_ERROR_USAGE, _ ("“%s” is not a color"), color);
}

/* Values that contain commas are separated by WG_LIST_SEPARATOR instead. */
static gboolean
apply_value_order (WgStudy **study, const WgStudy *original_study, const char *dimension, const char *list,
                   GError **error)
{
  g_auto (GStrv) values =
      g_strsplit (list, strstr (list, WG_LIST_SEPARATOR) != NULL ? WG_LIST_SEPARATOR : ",", -1);
  g_autofree char *order = NULL;

  for (char **value = values; *value != NULL; value++)
    g_strstrip (*value);
  order = g_strjoinv (WG_LIST_SEPARATOR, values);
  return apply_style_setting (study, (WgSetting){ WG_SETTING_VALUE_ORDER, dimension, order }, dimension,
                              error);
}

static gboolean
apply_run_name (WgStudy **study, const WgStudy *original_study, const char *old_name, const char *new_name,
                GError **error)
{
  const WgRun *run = wg_study_find_run (original_study, wg_value_from_text (old_name));

  return run != NULL ? apply_setting (study, WG_SETTING_RUN_NAME, run->key, new_name)
                     : check_dimension_value (original_study, WG_NAMES (WG_DIMENSION_RUN), old_name, error);
}

/* @old_name may also be the inferred name of a parameter that a saved study has renamed. */
static gboolean
apply_parameter_name (WgStudy **study, const WgStudy *original_study, const char *old_name,
                      const char *new_name, GError **error)
{
  g_autoptr (GString) known_names = g_string_new (NULL);

  if (wg_settings_get (original_study->settings, WG_SETTING_STUDY, WG_SETTING_PATH_PATTERN) != NULL)
    return wg_set_error (error, WG_ERROR_USAGE, _ ("The path pattern names the parameters"));
  for (int is_default = TRUE; is_default >= FALSE; is_default--)
    for (guint i = 0; i < original_study->parameters->len; i++)
      {
        const WgParameter *parameter = wg_study_get_parameter (original_study, i);

        if (g_str_equal (is_default ? parameter->default_name : parameter->name, old_name))
          return wg_study_check_parameter_name (*study, new_name, error)
                 && apply_setting (study, WG_SETTING_PARAMETER_NAME, parameter->default_name, new_name);
        if (!is_default)
          g_string_append_printf (known_names, "\n  %s", parameter->name);
      }
  return wg_set_error (error, WG_ERROR_USAGE, _ ("Unknown name “%1$s”. The inputs have:%2$s"), old_name,
                       known_names->str);
}

static gboolean
apply_path_pattern (WgStudy **study, const char *pattern, GError **error)
{
  g_autoptr (WgStudy) old_study = *study;

  *study = wg_study_copy_with_path_pattern (old_study, pattern, error);
  g_prefix_error_literal (error, "--path-pattern: ");
  return *study != NULL;
}

/* The name and the value in @pair may both contain "=", as in "block=256", so each "=" is tried as the
 * separator, from last to first. */
static gboolean
apply_pair (WgStudy **study, const WgStudy *original_study, const char *option_name, const char *pair,
            ApplySettingFunc apply_func, GError **error)
{
  g_autoptr (GError) first_error = NULL;

  for (gsize end = strlen (pair); end-- > 1;)
    if (pair[end - 1] == '=')
      {
        g_autofree char *name = g_strstrip (g_strndup (pair, end - 1));
        g_autofree char *value = g_strstrip (g_strdup (pair + end));

        if (apply_func (study, original_study, name, value, first_error == NULL ? &first_error : NULL))
          return TRUE;
      }
  if (first_error == NULL)
    return wg_set_error (error, WG_ERROR_USAGE, _ ("%1$s: “%2$s” does not have the form NAME=VALUE"),
                         option_name, pair);
  g_propagate_prefixed_error (error, g_steal_pointer (&first_error), "%s: ", option_name);
  return FALSE;
}

static gboolean
apply_pairs (WgStudy **study, const char *option_name, char **pairs, ApplySettingFunc apply_func,
             GError **error)
{
  g_autoptr (WgStudy) original_study = wg_study_ref (*study);

  for (; pairs != NULL && *pairs != NULL; pairs++)
    if (!apply_pair (study, original_study, option_name, *pairs, apply_func, error))
      return FALSE;
  return TRUE;
}

static gboolean
apply_threshold (WgStudy **study, const char *text, GError **error)
{
  char *end;
  double threshold = g_ascii_strtod (text, &end);
  gboolean is_percentage = g_str_equal (end, "%") || g_str_equal (end, " %");
  g_autoptr (GString) fraction = g_string_new (NULL);

  if (end == text || (*end != '\0' && !is_percentage) || !isfinite (threshold) || threshold < 0)
    return wg_set_error (error, WG_ERROR_USAGE,
                         _ ("--threshold: “%s” is not a non-negative number, such as 0.01"), text);
  if (wg_study_find_metric (*study, "error") == NULL)
    return wg_set_error (error, WG_ERROR_USAGE, _ ("--threshold %s: the inputs have no metric “error”"),
                         text);
  wg_append_exact_number (fraction, threshold / 100);
  return apply_setting (study, WG_SETTING_STUDY, WG_SETTING_THRESHOLD, is_percentage ? fraction->str : text);
}

/* Each of @arguments is a comma-separated list. They replace the pooled dimensions of a saved study. */
static gboolean
apply_pooled_dimensions (WgStudy **study, char **arguments, GError **error)
{
  g_autofree char *joined = g_strjoinv (",", arguments);
  g_auto (GStrv) names = g_strsplit (joined, ",", -1);
  g_autofree char *text = NULL;

  for (char **name = names; *name != NULL; name++)
    if (!wg_query_check (&(WgQuery){ WG_NAMES (g_strstrip (*name)) }, *study, error))
      {
        g_prefix_error (error, "--pool: ");
        return FALSE;
      }
  text = g_strjoinv (",", names);
  return apply_setting (study, WG_SETTING_STUDY, WG_SETTING_POOL, text[0] != '\0' ? text : NULL);
}

static gboolean
apply_options (const WgInputSpec *options, WgStudy **study, GError **error)
{
  return (options->path_pattern == NULL || apply_path_pattern (study, options->path_pattern, error))
         && apply_pairs (study, "--rename-parameter", options->parameter_names, apply_parameter_name, error)
         && (options->threshold == NULL || apply_threshold (study, options->threshold, error))
         && apply_pairs (study, "--rename-run", options->run_names, apply_run_name, error)
         && apply_pairs (study, "--alias", options->aliases, apply_alias, error)
         && apply_pairs (study, "--formula", options->formulas, apply_formula, error)
         && apply_pairs (study, "--label", options->value_labels, apply_value_label, error)
         && apply_pairs (study, "--color", options->value_colors, apply_value_color, error)
         && apply_pairs (study, "--order", options->value_orders, apply_value_order, error)
         && (options->pooled_dimensions == NULL
             || apply_pooled_dimensions (study, options->pooled_dimensions, error));
}

WgStudy *
wg_input_spec_apply_options (const WgInputSpec *spec, WgStudy *base_study, GError **error)
{
  g_autoptr (WgStudy) study = wg_study_ref (base_study);

  return apply_options (spec, &study, error) ? g_steal_pointer (&study) : NULL;
}

char *
wg_input_spec_get_files_key (const WgInputSpec *spec)
{
  g_autoptr (GVariant) key = g_variant_ref_sink (g_variant_new (
      "(bb@aay@aay)", spec->include_sample, spec->should_refresh,
      g_variant_new_bytestring_array ((const char *const *) spec->paths, spec->paths != NULL ? -1 : 0),
      g_variant_new_bytestring_array ((const char *const *) spec->columns, spec->columns != NULL ? -1 : 0)));

  return g_variant_print (key, FALSE);
}

static gboolean
is_excluded_path (const char *path)
{
  return g_str_has_prefix (path, WG_EXCLUDED_PATH_PREFIX)
         && g_path_is_absolute (path + strlen (WG_EXCLUDED_PATH_PREFIX));
}

static WgStudy *
remove_excluded_files (WgStudy *study, char **paths)
{
  g_autoptr (GHashTable) locations =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, NULL);
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  for (; paths != NULL && *paths != NULL; paths++)
    if (is_excluded_path (*paths))
      g_hash_table_add (locations, wg_location_new_for_path (*paths + strlen (WG_EXCLUDED_PATH_PREFIX)));
  for (guint i = 0; i < study->files->len && g_hash_table_size (locations) > 0; i++)
    if (wg_study_get_file (study, i)->location != NULL
        && g_hash_table_contains (locations, wg_study_get_file (study, i)->location))
      g_ptr_array_add (files, wg_study_get_file (study, i));
  return files->len > 0 ? wg_study_copy_without_files (study, files) : wg_study_ref (study);
}

WgStudy *
wg_input_spec_load_files (const WgInputSpec *spec, WgProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) locations = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (WgStudy) study = NULL;

  if (spec->include_sample)
    g_ptr_array_add (locations, wg_sample_get_location ());
  for (char **path = spec->paths; path != NULL && *path != NULL; path++)
    if (!is_excluded_path (*path))
      g_ptr_array_add (locations, wg_location_new_for_path (*path));
  if (locations->len == 0)
    {
      wg_set_error (error, WG_ERROR_USAGE,
                    _ ("PATH is missing: specify a file, a directory, a study or --sample"));
      return NULL;
    }
  study = wg_study_load (NULL, &(WgLoadRequest){ locations, (const char *const *) spec->columns, progress },
                         error);
  if (study != NULL && spec->should_refresh)
    {
      g_autoptr (WgStudy) saved_study = study;

      study = wg_study_refresh (saved_study, progress, error);
    }
  return study != NULL ? remove_excluded_files (study, spec->paths) : NULL;
}

WgStudy *
wg_input_spec_load_study (const WgInputSpec *spec, WgProgress *progress, GError **error)
{
  g_autoptr (WgStudy) study = wg_input_spec_load_files (spec, progress, error);

  return study != NULL ? wg_input_spec_apply_options (spec, study, error) : NULL;
}
