/* Adds the parameters of the runs to their tables, as constant dimensions. */
#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/gpu/count-metrics.h"
#include "model/gpu/dimension-registry.h"
#include "model/study/derive/derive.h"
#include "model/study/parameters/file-paths.h"
#include "model/study/parameters/inference.h"
#include "model/study/parameters/path-pattern.h"

#define MAX_MISMATCH_NOTES 5

/* Returns TRUE if an input file has a dimension or a metric @name. */
static gboolean
has_file_field (const WgStudy *study, const char *name, gboolean include_dimensions)
{
  for (guint i = 0; i < study->files->len; i++)
    for (guint j = 0; j < wg_study_get_file (study, i)->tables->len; j++)
      {
        const WgTable *table = wg_study_get_file (study, i)->tables->pdata[j];

        if (wg_table_find_column (table, name) != NULL
            || (include_dimensions && wg_table_has_values (table, name)))
          return TRUE;
      }
  return wg_count_metric_find (name) != NULL;
}

gboolean
wg_study_check_parameter_name (const WgStudy *study, const char *name, GError **error)
{
  if (name[0] == '\0' || strpbrk (name, ",=|:[]{}") != NULL)
    return wg_set_error (error, WG_ERROR_USAGE,
                         _ ("The parameter name “%s” is empty or contains one of , = | : [ ] { }"), name);
  if (g_strv_contains (WG_NAMES (WG_DIMENSION_RUN, WG_DIMENSION_RECORD), name)
      || has_file_field (study, name, FALSE)
      || wg_settings_get (study->settings, WG_SETTING_FORMULA, name) != NULL)
    return wg_set_error (error, WG_ERROR_USAGE, _ ("The parameter name “%s” is already in use"), name);
  return TRUE;
}

const WgParameter *
wg_study_find_parameter (const WgStudy *study, const char *name)
{
  for (guint i = 0; i < study->parameters->len; i++)
    if (g_strcmp0 (wg_study_get_parameter (study, i)->name, name) == 0)
      return wg_study_get_parameter (study, i);
  return NULL;
}

static gboolean
match_run (const WgStudy *study, const WgPathPattern *pattern, const WgRun *run, WgValue *values)
{
  for (guint i = 0; i < run->files->len; i++)
    {
      g_autofree char *path = wg_study_build_file_path (study, run->files->pdata[i]);

      if (wg_path_pattern_match (pattern, path, values))
        return TRUE;
    }
  return FALSE;
}

/* Returns the number of runs that do not match. */
static guint
apply_pattern (WgStudy *study, const WgPathPattern *pattern, const char *text)
{
  g_autofree WgValue *values = g_new (WgValue, pattern->names->len);
  guint n_mismatches = 0;

  for (guint i = 0; i < pattern->names->len; i++)
    {
      WgParameter parameter = { pattern->names->pdata[i], pattern->names->pdata[i],
                                g_new0 (WgValue, study->runs->len) };

      g_array_append_val (study->parameters, parameter);
    }
  for (guint run = 0; run < study->runs->len; run++)
    if (match_run (study, pattern, wg_study_get_run (study, run), values))
      for (guint i = 0; i < pattern->names->len; i++)
        wg_study_get_parameter (study, i)->values[run] = values[i];
    else if (n_mismatches++ < MAX_MISMATCH_NOTES)
      {
        g_autofree char *path =
            wg_study_build_file_path (study, wg_study_get_run (study, run)->files->pdata[0]);

        wg_derive_add_note (study, NULL, 0,
                            _ ("The path “%1$s” does not match the pattern “%2$s”, so it has no parameters"),
                            path, text);
      }
  return n_mismatches;
}

static WgPathPattern *
parse_pattern (const WgStudy *study, const char *text, GError **error)
{
  g_autoptr (WgPathPattern) pattern = wg_path_pattern_parse (text, error);

  for (guint i = 0; pattern != NULL && i < pattern->names->len; i++)
    if (!g_str_equal (pattern->names->pdata[i], WG_DIMENSION_RUN)
        && !wg_study_check_parameter_name (study, pattern->names->pdata[i], error))
      return NULL;
  return g_steal_pointer (&pattern);
}

static void
add_pattern_parameters (WgStudy *study, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgPathPattern) pattern = parse_pattern (study, text, &error);
  guint n_mismatches = pattern != NULL ? apply_pattern (study, pattern, text) : 0;

  if (pattern == NULL)
    wg_derive_add_note (study, NULL, 0, _ ("The path pattern is ignored. %s"), error->message);
  else if (n_mismatches > MAX_MISMATCH_NOTES)
    wg_derive_add_note (study, NULL, 0, _ ("Paths that do not match the pattern: %1$u of %2$u"), n_mismatches,
                        study->runs->len);
}

WgStudy *
wg_study_copy_with_path_pattern (const WgStudy *study, const char *text, GError **error)
{
  g_autoptr (WgPathPattern) pattern = parse_pattern (study, text, error);
  g_autoptr (WgStudy) copy =
      pattern != NULL ? wg_study_copy_with_setting (study, WG_SETTING_STUDY, WG_SETTING_PATH_PATTERN, text)
                      : NULL;
  g_autofree char *path = NULL;

  if (copy == NULL || copy->runs->len == 0)
    return g_steal_pointer (&copy);
  for (guint run = 0; run < copy->runs->len; run++)
    if (wg_study_get_parameter (copy, 0)->values[run] != WG_VALUE_MISSING)
      return g_steal_pointer (&copy);
  path = wg_study_build_file_path (copy, wg_study_get_run (copy, 0)->files->pdata[0]);
  wg_set_error (error, WG_ERROR_USAGE,
                _ ("No path matches the pattern “%1$s”. The first path ends in “%2$s”"), text, path);
  return NULL;
}

/* An inferred name never replaces a field of the inputs, or a standard dimension other than "app". */
static const char *
reserve_default_name (const WgStudy *study, GHashTable *used_names, const char *name)
{
  gboolean is_standard = wg_dimension_get_info (name)->name != NULL || wg_is_standard_dimension (name);
  gboolean is_reserved = (is_standard && !g_str_equal (name, WG_DIMENSION_APP))
                         || has_file_field (study, name, TRUE)
                         || wg_settings_get (study->settings, WG_SETTING_FORMULA, name) != NULL;
  g_autofree char *base_name = g_strconcat (is_reserved ? "path_" : "", name, NULL);
  const char *unique_name = wg_intern_text (base_name);

  for (guint number = 2; !g_hash_table_add (used_names, (gpointer) unique_name); number++)
    {
      g_autofree char *numbered_name = g_strdup_printf ("%s%u", base_name, number);

      unique_name = wg_intern_text (numbered_name);
    }
  return unique_name;
}

/* Campaigns and other runs are inferred separately, and share the parameters that have equal names. */
static void
add_inferred_parameters (WgStudy *study, gboolean for_campaigns)
{
  g_autoptr (GArray) inferred = g_array_new (FALSE, FALSE, sizeof (WgParameter));
  g_autoptr (GHashTable) used_names = g_hash_table_new (NULL, NULL);

  wg_infer_parameters (study, for_campaigns, inferred);
  for (guint i = 0; i < inferred->len; i++)
    {
      WgParameter *parameter = &g_array_index (inferred, WgParameter, i);
      const WgParameter *existing;

      parameter->name = parameter->default_name =
          reserve_default_name (study, used_names, parameter->default_name);
      existing = wg_study_find_parameter (study, parameter->name);
      if (existing == NULL)
        {
          g_array_append_vals (study->parameters, parameter, 1);
          continue;
        }
      for (guint run = 0; run < study->runs->len; run++)
        if (parameter->values[run] != WG_VALUE_MISSING)
          existing->values[run] = parameter->values[run];
      g_free (parameter->values);
    }
}

/* The user's names are assigned first, so that two parameters can swap names. */
static void
rename_parameters (WgStudy *study)
{
  g_autoptr (GHashTable) used_names = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < study->parameters->len; i++)
    {
      WgParameter *parameter = wg_study_get_parameter (study, i);
      const char *name =
          wg_settings_get (study->settings, WG_SETTING_PARAMETER_NAME, parameter->default_name);

      parameter->name = name != NULL && wg_study_check_parameter_name (study, name, NULL)
                            ? wg_reserve_unique_name (used_names, name)
                            : NULL;
    }
  for (guint i = 0; i < study->parameters->len; i++)
    if (wg_study_get_parameter (study, i)->name == NULL)
      wg_study_get_parameter (study, i)->name =
          wg_reserve_unique_name (used_names, wg_study_get_parameter (study, i)->default_name);
}

void
wg_derive_parameters (WgStudy *study)
{
  const char *pattern = wg_settings_get (study->settings, WG_SETTING_STUDY, WG_SETTING_PATH_PATTERN);

  if (pattern != NULL)
    {
      add_pattern_parameters (study, pattern);
      return;
    }
  add_inferred_parameters (study, FALSE);
  add_inferred_parameters (study, TRUE);
  rename_parameters (study);
}

static WgValue
get_constant (const WgValue *inputs, gpointer value)
{
  return *(WgValue *) value;
}

void
wg_add_parameter_dimensions (const WgStudy *study, WgTable *table, guint run)
{
  for (guint i = 0; i < study->parameters->len; i++)
    {
      const WgParameter *parameter = wg_study_get_parameter (study, i);

      if (parameter->values[run] != WG_VALUE_MISSING && !g_str_equal (parameter->name, WG_DIMENSION_RUN))
        wg_table_derive_dimension (table, parameter->name, WG_NAMES (NULL), get_constant,
                                   &parameter->values[run]);
    }
}
