#include "model/analysis/kernel/profile.h"

void
wg_kernel_profiles_free (WgKernelProfiles *profiles)
{
  for (guint i = 0; i < profiles->keys->length; i++)
    g_clear_pointer (&profiles->items[i].advice, g_ptr_array_unref);
  wg_tuples_free (profiles->keys);
  g_free (profiles->items);
  g_free (profiles);
}

WgKernelProfile *
wg_kernel_profiles_find (const WgKernelProfiles *profiles, const WgValue *keys)
{
  guint index = wg_tuples_find (profiles->keys, keys);

  if (index != WG_NOT_FOUND)
    return &profiles->items[index];
  for (guint i = 0; keys[WG_KERNEL_KEY_DEVICE] == WG_VALUE_MISSING && i < profiles->keys->length; i++)
    if (profiles->items[i].keys[WG_KERNEL_KEY_RUN] == keys[WG_KERNEL_KEY_RUN]
        && profiles->items[i].keys[WG_KERNEL_KEY_KERNEL] == keys[WG_KERNEL_KEY_KERNEL])
      return &profiles->items[i];
  return NULL;
}

WgSelection *
wg_kernel_profile_to_selection (const WgKernelProfile *profile, const WgStudy *study,
                                const WgSelection *where, WgTableFlags table_flags)
{
  static const char *const dimensions[] = { WG_KERNEL_KEY_DIMENSIONS };
  WgSelection *selection = wg_selection_copy (where);

  for (guint key = 0; key < WG_N_KERNEL_KEYS; key++)
    if (profile->keys[key] != WG_VALUE_MISSING
        && (key != WG_KERNEL_KEY_DEVICE || wg_study_has_values (study, table_flags, WG_DIMENSION_DEVICE)))
      g_ptr_array_add (selection->predicates,
                       wg_predicate_new_equal (NULL, dimensions[key], profile->keys[key]));
  return selection;
}

gboolean
wg_study_has_advice (const WgStudy *study)
{
  for (guint i = 0; i < study->files->len; i++)
    if (wg_study_get_file (study, i)->advice->len > 0)
      return TRUE;
  return FALSE;
}
