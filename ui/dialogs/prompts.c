#include "ui/dialogs/prompts.h"

#include <glib/gi18n.h>

#include "model/gpu/dimension-registry.h"
#include "model/study/selection-source.h"
#include "ui/dialogs/dialogs.h"

#define STATE_DATA_KEY "wg-prompt-state"

static void
show_prompt (gpointer owner, WgState *state, const WgPrompt *prompt, WgTextEnteredFunc callback)
{
  g_object_set_data_full (owner, STATE_DATA_KEY, g_object_ref (state), g_object_unref);
  wg_show_text_prompt (owner, prompt, callback);
}

/* An empty @text removes the setting. */
static gboolean
apply_setting (gpointer owner, const char *section, const char *name, const char *text)
{
  g_autofree char *value = g_strstrip (g_strdup (text));

  wg_state_set_setting (g_object_get_data (owner, STATE_DATA_KEY), section, name,
                        value[0] != '\0' ? value : NULL);
  return TRUE;
}

WgValue
wg_selection_get_kernel (const WgSelection *selection)
{
  const WgPredicate *predicate = wg_selection_find_predicate (selection, WG_SELECTION_SOURCE_KERNELS);
  WgValue kernel = WG_VALUE_MISSING;

  for (guint i = 0; predicate != NULL && predicate->n_terms == 1 && i < predicate->width; i++)
    if (wg_dimension_get_info (predicate->dimensions[i])->is_kernel_name
        && wg_predicate_get_term (predicate, 0)[i].kind == WG_CONDITION_EQUAL)
      kernel = wg_predicate_get_term (predicate, 0)[i].value;
  return kernel;
}

static gboolean
on_alias_entered (gpointer owner, const char *kernel, const char *const *texts, GError **error)
{
  return apply_setting (owner, WG_SETTING_ALIAS, kernel, texts[0]);
}

void
wg_prompt_for_alias (gpointer owner, WgState *state)
{
  const char *kernel = wg_value_to_text (wg_selection_get_kernel (wg_state_get_selection (state)));
  const char *alias = wg_settings_get (wg_state_get_study (state)->settings, WG_SETTING_ALIAS, kernel);

  show_prompt (
      owner, state,
      &(WgPrompt){
          _ ("Rename Kernel"),
          _ ("Charts display this label instead of the kernel name. An empty label restores the name."),
          _ ("_Set"),
          kernel,
          { _ ("Label") },
          { alias != NULL ? alias : kernel } },
      on_alias_entered);
}

static gboolean
on_run_name_entered (gpointer owner, const char *key, const char *const *texts, GError **error)
{
  return apply_setting (owner, WG_SETTING_RUN_NAME, key, texts[0]);
}

void
wg_prompt_for_run_name (gpointer owner, WgState *state, const WgRun *run)
{
  show_prompt (
      owner, state,
      &(WgPrompt){
          _ ("Rename Run"), NULL, _ ("_Rename"), run->key, { _ ("Name") }, { wg_value_to_text (run->name) } },
      on_run_name_entered);
}
