#include "model/analysis/kernel/profile-advice.h"

#include "model/study/derive/derive.h"

/* The columns of the launch query that follow the keys of a profile. */
enum
{
  COLUMN_SYMBOL = WG_N_KERNEL_KEYS,
  COLUMN_ID
};

typedef struct
{
  WgKernelProfile *profile;
  double duration;
} Launch;

/* Returns the number that follows the first occurrence of @prefix in @text, or NAN. */
static double
parse_number_after (const char *text, const char *prefix)
{
  const char *start = strstr (text, prefix);

  return start != NULL && g_ascii_isdigit (start[strlen (prefix)])
             ? g_ascii_strtod (start + strlen (prefix), NULL)
             : NAN;
}

static void
set_missing_value (WgKernelProfile *profile, WgKernelMetric metric, double value)
{
  if (isnan (profile->values[metric]) && isfinite (value))
    profile->values[metric] = value;
}

/* The export of the details page has these measurements only in the text of the advice. */
static void
read_measurements (const Launch *launch, const WgAdvice *advice)
{
  static const struct
  {
    const char *prefix;
    WgKernelMetric metric;
  } measurements[] = {
    { "FP64 is the highest-utilized pipeline (", WG_KERNEL_FP64 },
    { "FMA is the highest-utilized pipeline (", WG_KERNEL_FP32 },
    { "ALU is the highest-utilized pipeline (", WG_KERNEL_INTEGER },
    { "Tensor is the highest-utilized pipeline (", WG_KERNEL_TENSOR },
    { "(fp64) performance on this device is ", WG_KERNEL_FP64_SLOWDOWN },
    { "(FP64) performance on this device is ", WG_KERNEL_FP64_SLOWDOWN },
  };
  WgKernelProfile *profile = launch->profile;
  gboolean is_global = g_str_equal (advice->rule, "UncoalescedGlobalAccess");
  /* Extrapolates the counts of one launch to all launches of the kernel. */
  double scale = launch->duration > 0 ? profile->values[WG_KERNEL_DURATION] / launch->duration : 1;
  double total = scale * parse_number_after (advice->text, "% of the total ");
  double excess = scale * parse_number_after (advice->text, "resulting in a total of ");

  for (gsize i = 0; i < G_N_ELEMENTS (measurements); i++)
    set_missing_value (profile, measurements[i].metric,
                       parse_number_after (advice->text, measurements[i].prefix));
  if (is_global || g_str_equal (advice->rule, "UncoalescedSharedAccess"))
    {
      set_missing_value (profile, is_global ? WG_KERNEL_GLOBAL_SECTORS : WG_KERNEL_SHARED_PASSES, total);
      set_missing_value (profile, is_global ? WG_KERNEL_IDEAL_GLOBAL_SECTORS : WG_KERNEL_IDEAL_SHARED_PASSES,
                         total - excess);
    }
}

static void
add_advice (const Launch *launch, const WgAdvice *advice)
{
  g_assert (launch->profile != NULL);
  if (launch->profile->advice == NULL)
    launch->profile->advice = g_ptr_array_new ();
  g_ptr_array_add (launch->profile->advice, (gpointer) advice);
  read_measurements (launch, advice);
}

/* Returns the longest launch of each profile, and appends its run, symbol and ID to @launch_keys. */
static Launch *
find_longest_launches (const WgKernelProfiles *profiles, const WgStudy *study, const WgSelection *where,
                       WgTuples *launch_keys)
{
  g_autoptr (WgResult) result =
      wg_query_run (&(WgQuery){ WG_NAMES (WG_KERNEL_KEY_DIMENSIONS, WG_DIMENSION_SYMBOL, WG_DIMENSION_ID),
                                WG_NAMES (WG_METRIC_DURATION, WG_METRIC_LAUNCHES), where,
                                .table_flags = WG_TABLE_HAS_LAUNCHES },
                    study);
  const double *durations = result->series[0].values;
  g_autofree const double **longest = g_new0 (const double *, profiles->keys->length);
  Launch *launches = g_new0 (Launch, profiles->keys->length);

  for (guint row = 0; row < wg_result_get_row_count (result); row++)
    {
      guint index = wg_tuples_find (profiles->keys, wg_result_get_group (result, row));

      if (index != WG_NOT_FOUND && (longest[index] == NULL || durations[row] > fmax (*longest[index], 0)))
        longest[index] = &durations[row];
    }
  for (guint i = 0; i < profiles->keys->length; i++)
    if (longest[i] != NULL)
      {
        const WgValue *group = wg_result_get_group (result, longest[i] - durations);
        WgValue key[] = { group[WG_KERNEL_KEY_RUN], group[COLUMN_SYMBOL], group[COLUMN_ID] };

        launches[wg_tuples_add (launch_keys, key)] = (Launch){ &profiles->items[i], *longest[i] };
      }
  return launches;
}

void
wg_kernel_profiles_add_advice (WgKernelProfiles *profiles, const WgStudy *study, const WgSelection *where)
{
  g_autoptr (WgTuples) launch_keys = wg_tuples_new (3);
  g_autofree Launch *launches = find_longest_launches (profiles, study, where, launch_keys);
  g_autoptr (GHashTable) added_advice = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);
      const GArray *file_advice = wg_study_get_table_file (study, i)->advice;

      if (!wg_table_has_flag (table, WG_TABLE_HAS_LAUNCHES) || table->n_records == 0)
        continue;
      for (guint j = 0; j < file_advice->len; j++)
        {
          const WgAdvice *advice = wg_advice_array_get (file_advice, j);
          WgValue key[] = { wg_dimension_get_value (wg_table_find_dimension (table, WG_DIMENSION_RUN), 0),
                            wg_value_from_text (advice->symbol), wg_value_from_integer (advice->id) };
          guint index = wg_tuples_find (launch_keys, key);

          if (advice->run == table->run && index != WG_NOT_FOUND
              && g_hash_table_add (added_advice, (gpointer) advice))
            add_advice (&launches[index], advice);
        }
    }
}
