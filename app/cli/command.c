#include "app/cli/command.h"

#include <glib/gi18n.h>

#include "app/cli/filter-check.h"
#include "model/base/error.h"
#include "model/import/refresh.h"
#include "model/study/predicate-format.h"

/* Text arguments are read as bytes: G_OPTION_ARG_STRING rejects UTF-8 in the C locale, which many scripts
 * use. */
#define OPTION_ARG_TEXT_ARRAY G_OPTION_ARG_FILENAME_ARRAY

void
wg_add_input_entries (WgInputSpec *inputs, GOptionContext *context)
{
  g_autofree GOptionEntry *entries = wg_input_spec_list_entries (inputs);

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

void
wg_set_input_paths (WgInputSpec *inputs, char **arguments)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (; *arguments != NULL; arguments++)
    if (!g_str_equal (*arguments, "--"))
      g_strv_builder_add (paths, *arguments);
  inputs->paths = g_strv_builder_end (paths);
}

void
wg_print_study_notes (const WgStudy *study)
{
  for (guint i = 0; i < study->notes->len; i++)
    {
      g_autofree char *note = wg_study_note_to_text (wg_study_get_note (study, i));

      wg_print_note ("%s", note);
    }
}

static void
print_input_changes (const WgStudy *study)
{
  g_autoptr (WgInputChanges) changes = wg_study_find_input_changes (study, NULL);
  g_autofree char *text = changes != NULL ? wg_input_changes_to_text (changes) : NULL;

  if (text != NULL)
    wg_print_note (_ ("%s. Add --refresh to use their current contents"), text);
}

static WgStudy *
load_inputs (WgInputSpec *inputs, char **arguments, gboolean is_quiet, WgProgress *progress, GError **error)
{
  WgStudy *study;

  wg_set_input_paths (inputs, arguments);
  study = wg_input_spec_load_study (inputs, progress, error);
  if (study != NULL && !is_quiet)
    wg_print_study_notes (study);
  if (study != NULL)
    print_input_changes (study);
  return study;
}

WgStudy *
wg_load_inputs (WgInputSpec *inputs, char **arguments, gboolean is_quiet, GError **error)
{
  return load_inputs (inputs, arguments, is_quiet, NULL, error);
}

/* The dimensions that the reader of a report takes from the disassembly. */
static gboolean
uses_machine_code (const WgQuery *query)
{
  for (const char *const *name = WG_NAMES (WG_DIMENSION_FILE, WG_DIMENSION_LINE, WG_DIMENSION_OPCODE,
                                           WG_DIMENSION_CATEGORY, WG_DIMENSION_TYPE, WG_DIMENSION_WIDTH,
                                           WG_DIMENSION_REGISTER, WG_DIMENSION_REGISTER_TYPE);
       *name != NULL; name++)
    {
      if (query->group_by != NULL && g_strv_contains (query->group_by, *name))
        return TRUE;
      for (guint i = 0; i < wg_selection_get_count (query->where); i++)
        if (wg_predicate_constrains_dimension (wg_selection_get_predicate (query->where, i), *name))
          return TRUE;
    }
  return FALSE;
}

WgStudy *
wg_load_inputs_for_query (WgInputSpec *inputs, char **arguments, const WgQuery *query, GError **error)
{
  WgProgress progress = { .ignores_machine_code =
                              query != NULL && inputs->formulas == NULL && !uses_machine_code (query) };

  return load_inputs (inputs, arguments, FALSE, &progress, error);
}

void
wg_query_options_add_entries (WgQueryOptions *options, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "by", 0, 0, OPTION_ARG_TEXT_ARRAY, &options->by, N_ ("Group by these dimensions"), N_ ("DIM,…") },
    { "metric", 0, 0, OPTION_ARG_TEXT_ARRAY, &options->metrics, N_ ("Show this metric; may be repeated"),
      N_ ("NAME") },

    { "combine", 0, 0, G_OPTION_ARG_FILENAME, &options->aggregation_mode,
      N_ ("Override each metric’s own rule"), "total|mean|min|max" },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  wg_query_options_add_where_entry (options, context);
}

void
wg_query_options_add_where_entry (WgQueryOptions *options, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "where", 0, 0, OPTION_ARG_TEXT_ARRAY, &options->where,
      N_ ("Keep only these values, or LOW..HIGH; may be repeated"), N_ ("DIM=VALUE,…") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

static void
split_at_commas (GStrv *names)
{
  g_autofree char *joined = g_strjoinv (",", *names);

  g_strfreev (*names);
  *names = g_strsplit (joined, ",", -1);
  for (char **name = *names; *name != NULL; name++)
    g_strstrip (*name);
}

gboolean
wg_query_options_parse (WgQueryOptions *options, GError **error)
{
  if (options->by != NULL)
    split_at_commas (&options->by);
  options->selection = wg_selection_new ();
  options->query = (WgQuery){ (const char *const *) options->by, (const char *const *) options->metrics,
                              options->selection };

  for (char **text = options->where; text != NULL && *text != NULL; text++)
    {
      WgPredicate *predicate = wg_predicate_parse (NULL, *text, error);

      if (predicate == NULL)
        return FALSE;
      wg_selection_set_predicate (options->selection, predicate);
    }
  return options->aggregation_mode == NULL
         || wg_aggregation_mode_from_text (options->aggregation_mode, &options->query.aggregation_mode)
         || wg_set_error (error, WG_ERROR_USAGE,
                          _ ("--combine: unknown value “%s”. Valid values: total, mean, min, max"),
                          options->aggregation_mode);
}

gboolean
wg_query_options_check (const WgQueryOptions *options, const WgStudy *study, GError **error)
{
  return wg_query_check (&options->query, study, error)
         && wg_check_filter_values (options->selection, study, error);
}

void
wg_query_options_clear (WgQueryOptions *options)
{
  g_strfreev (options->by);
  g_strfreev (options->metrics);
  g_strfreev (options->where);
  g_free (options->aggregation_mode);
  g_clear_pointer (&options->selection, wg_selection_unref);
}
