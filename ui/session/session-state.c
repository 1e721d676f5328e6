/* The WgState object: opening a study, its saved state, and the layout. */
#include "charts/core/run-selection.h"
#include "charts/figure/figure-file.h"
#include "model/study/parameters/file-paths.h"
#include "model/study/predicate-format.h"
#include "ui/session/locations.h"
#include "ui/session/session-state-private.h"

G_DEFINE_FINAL_TYPE (WgState, wg_state, G_TYPE_OBJECT)

static void
wg_state_dispose (GObject *object)
{
  WgState *self = WG_STATE (object);

  g_cancellable_cancel (self->rebuild_cancellable);
  g_clear_object (&self->rebuild_cancellable);
  g_clear_handle_id (&self->autosave_source_id, g_source_remove);
  g_clear_pointer (&self->autosave, wg_autosave_close);
  G_OBJECT_CLASS (wg_state_parent_class)->dispose (object);
}

static void
wg_state_finalize (GObject *object)
{
  WgState *self = WG_STATE (object);

  g_clear_pointer (&self->study, wg_study_unref);
  g_ptr_array_unref (self->history);
  g_ptr_array_unref (self->undo_stack);
  g_ptr_array_unref (self->redo_stack);
  wg_settings_free (self->figures);
  wg_settings_free (self->layout);
  g_free (self->title);
  g_clear_object (&self->location);
  G_OBJECT_CLASS (wg_state_parent_class)->finalize (object);
}

static void
wg_state_class_init (WgStateClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_state_dispose;
  G_OBJECT_CLASS (class)->finalize = wg_state_finalize;
  for (const char *const *name =
           WG_NAMES ("opened", "study-changed", "figures-changed", "changed", "scopes-changed");
       *name != NULL; name++)
    g_signal_new (*name, WG_TYPE_STATE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("autosaved", WG_TYPE_STATE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_ERROR);
  g_signal_new ("remote-option-set", WG_TYPE_STATE, G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0, NULL, NULL,
                NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void
wg_state_init (WgState *self)
{
  self->history = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_selection_unref);
  g_ptr_array_add (self->history, wg_selection_new ());
  self->undo_stack = g_ptr_array_new_with_free_func (wg_undo_entry_free);
  self->redo_stack = g_ptr_array_new_with_free_func (wg_undo_entry_free);
  self->layout = wg_settings_new ();
  self->figures = wg_settings_new ();
}

WgState *
wg_state_new_without_autosave (void)
{
  return g_object_new (WG_TYPE_STATE, NULL);
}

WgState *
wg_state_new (void)
{
  WgState *self = wg_state_new_without_autosave ();

  self->autosave = wg_autosave_new ();
  return self;
}

WgStudy *
wg_state_get_study (WgState *self)
{
  return self->study;
}

WgRevision
wg_state_get_revision (WgState *self)
{
  return self->revision;
}

const char *
wg_state_get_title (WgState *self)
{
  return self->title;
}

char *
wg_state_format_file_name (WgState *self, const char *suffix)
{
  g_autofree char *stem =
      self->location != NULL ? g_strdup (self->title) : wg_file_name_get_stem (self->title);

  return g_strconcat (stem, suffix, NULL);
}

GFile *
wg_state_get_location (WgState *self)
{
  return self->location;
}

gboolean
wg_state_is_unsaved (WgState *self)
{
  return self->is_unsaved;
}

const WgSettings *
wg_state_get_layout (WgState *self)
{
  return self->layout;
}

static gboolean
is_layout_setting (const WgSetting *setting)
{
  return g_str_has_prefix (setting->section, WG_LAYOUT_SECTION_PREFIX);
}

WgSettings *
wg_state_collect_settings (WgState *self)
{
  const WgSelection *selection = wg_state_get_selection (self);
  WgSettings *settings = wg_settings_copy (self->layout);

  g_array_append_vals (settings, self->figures->data, self->figures->len);
  for (guint i = 0; i < self->study->settings->len; i++)
    {
      const WgSetting *setting = wg_settings_get_at (self->study->settings, i);

      if (!is_layout_setting (setting) && !wg_is_figure_section (setting->section)
          && !g_str_equal (setting->section, WG_SETTING_SELECTION))
        g_array_append_vals (settings, setting, 1);
    }
  for (guint i = 0; i < wg_selection_get_count (selection); i++)
    {
      g_autofree char *text = wg_predicate_to_text (wg_selection_get_predicate (selection, i));

      wg_settings_set (settings, WG_SETTING_SELECTION, wg_selection_get_predicate (selection, i)->source,
                       text);
    }
  return settings;
}

void
wg_state_notify_change (WgState *self, gboolean has_study_changed)
{
  wg_state_schedule_autosave (self);
  if (has_study_changed)
    g_signal_emit_by_name (self, "study-changed");
  g_signal_emit_by_name (self, "changed");
}

void
wg_state_open_study (WgState *self, WgStudy *study, const char *title, GFile *location)
{
  G_GNUC_UNUSED g_autoptr (WgStudy) previous_study = self->study;
  g_autoptr (WgSelection) saved_selection = wg_selection_new ();
  G_GNUC_UNUSED g_autofree char *previous_title = self->title;

  self->study = wg_study_ref (study);
  self->title = g_strdup (title);
  g_set_object (&self->location, location);
  self->is_unsaved = FALSE;
  self->revision.open_count++;
  g_ptr_array_set_size (self->undo_stack, 0);
  g_ptr_array_set_size (self->redo_stack, 0);
  self->merge_key = NULL;
  wg_state_clear_autosave (self);
  g_cancellable_cancel (self->rebuild_cancellable);
  g_clear_object (&self->rebuild_cancellable);
  self->rebuild_cancellable = g_cancellable_new ();

  g_array_set_size (self->layout, 0);
  g_array_set_size (self->figures, 0);
  for (guint i = 0; i < study->settings->len; i++)
    {
      const WgSetting *setting = wg_settings_get_at (study->settings, i);
      WgPredicate *predicate = g_str_equal (setting->section, WG_SETTING_SELECTION)
                                   ? wg_predicate_parse (setting->name, setting->value, NULL)
                                   : NULL;

      if (predicate != NULL)
        wg_selection_set_predicate (saved_selection, predicate);
      if (is_layout_setting (setting))
        g_array_append_vals (self->layout, setting, 1);
      if (wg_is_figure_section (setting->section))
        g_array_append_vals (self->figures, setting, 1);
    }

  g_ptr_array_set_size (self->history, 0);
  g_ptr_array_add (self->history, wg_selection_remap_runs (saved_selection, study, study));
  self->history_index = 0;
  g_signal_emit_by_name (self, "opened");
  wg_state_notify_change (self, TRUE);
}

void
wg_state_mark_saved (WgState *self, GFile *location, WgRevision revision)
{
  g_free (self->title);
  self->title = wg_location_get_title (location);
  g_set_object (&self->location, location);
  self->is_unsaved = revision.edit_count != self->revision.edit_count
                     || revision.reload_count != self->revision.reload_count;
  if (!self->is_unsaved)
    wg_state_clear_autosave (self);
  wg_state_notify_change (self, FALSE);
}

void
wg_state_mark_unsaved (WgState *self)
{
  self->revision.edit_count++;
  if (self->is_unsaved)
    return;
  self->is_unsaved = TRUE;
  wg_state_notify_change (self, FALSE);
}

void
wg_state_store_chart_options (WgState *self, const WgChart *chart)
{
  wg_chart_write_to_layout (chart, self->layout);
  wg_state_schedule_autosave (self);
}

void
wg_state_set_view_option (WgState *self, const char *view_name, const char *name, const char *value)
{
  wg_settings_set (self->layout, wg_get_layout_section (view_name), name, value);
  wg_state_schedule_autosave (self);
}

void
wg_state_set_remote_option (WgState *self, const char *view_name, const char *name, const char *value)
{
  wg_state_set_view_option (self, view_name, name, value);
  g_signal_emit (self, g_signal_lookup ("remote-option-set", WG_TYPE_STATE), g_quark_from_string (view_name),
                 name, value);
}

WgChart *
wg_state_create_chart (WgState *self, const WgChartType *type)
{
  g_autoptr (WgChartSpec) spec =
      wg_chart_spec_new_from_layout (type, self->layout, wg_state_get_selection (self));

  return wg_chart_spec_create_chart (spec, self->study);
}
