#include "ui/window/file-monitor.h"

#include "model/io/archive-path.h"
#include "ui/session/locations.h"

struct WgFileMonitor
{
  void (*on_changed) (gpointer data);
  gpointer data;
  GHashTable *directory_monitors; /* directory → GFileMonitor: needs fewer monitors, and survives the
                                     replacement of a file */
  GHashTable *watched_files, *changed_files; /* sets of GFile */
};

static GHashTable *
create_file_table (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, free_value);
}

static void
stop_monitor (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

WgFileMonitor *
wg_file_monitor_new (void (*on_changed) (gpointer data), gpointer data)
{
  return g_memdup2 (&(WgFileMonitor){ on_changed, data, create_file_table (stop_monitor),
                                      create_file_table (NULL), create_file_table (NULL) },
                    sizeof (WgFileMonitor));
}

void
wg_file_monitor_free (WgFileMonitor *self)
{
  g_hash_table_unref (self->directory_monitors);
  g_hash_table_unref (self->watched_files);
  g_hash_table_unref (self->changed_files);
  g_free (self);
}

static void
on_directory_changed (GFileMonitor *monitor, GFile *file, GFile *other_file, GFileMonitorEvent event,
                      WgFileMonitor *self)
{
  if ((event != G_FILE_MONITOR_EVENT_CHANGED && event != G_FILE_MONITOR_EVENT_CREATED)
      || !g_hash_table_contains (self->watched_files, file))
    return;
  if (g_hash_table_add (self->changed_files, g_object_ref (file)))
    self->on_changed (self->data);
}

static void
watch_file (WgFileMonitor *self, GFile *location, GHashTable *previous_monitors)
{
  g_autoptr (GFile) directory = g_file_get_parent (location);
  gpointer key, monitor;

  g_hash_table_add (self->watched_files, g_object_ref (location));
  if (g_hash_table_contains (self->directory_monitors, directory))
    return;
  if (g_hash_table_steal_extended (previous_monitors, directory, &key, &monitor))
    g_hash_table_insert (self->directory_monitors, key, monitor);
  else if ((monitor = g_file_monitor_directory (directory, G_FILE_MONITOR_NONE, NULL, NULL)) != NULL)
    {
      g_signal_connect (monitor, "changed", G_CALLBACK (on_directory_changed), self);
      g_hash_table_insert (self->directory_monitors, g_steal_pointer (&directory), monitor);
    }
}

static gboolean
is_unwatched (gpointer file, gpointer value, gpointer watched_files)
{
  return !g_hash_table_contains (watched_files, file);
}

void
wg_file_monitor_set_study (WgFileMonitor *self, const WgStudy *study)
{
  g_autoptr (GHashTable) previous_monitors = self->directory_monitors;

  self->directory_monitors = create_file_table (stop_monitor);
  g_hash_table_remove_all (self->watched_files);
  for (guint i = 0; i < study->files->len; i++)
    {
      const WgFile *file = wg_study_get_file (study, i);
      g_autoptr (GFile) archive = NULL;

      if (file->format == NULL || file->location == NULL || !g_file_is_native (file->location))
        continue;
      archive = wg_location_find_enclosing_file (file->location);
      watch_file (self, archive != NULL ? archive : file->location, previous_monitors);
    }
  g_hash_table_foreach_remove (self->changed_files, is_unwatched, self->watched_files);
}

GPtrArray *
wg_file_monitor_list_changed_files (WgFileMonitor *self, gboolean should_clear)
{
  GPtrArray *locations = wg_locations_new (NULL);
  GHashTableIter iter;
  gpointer file;

  g_hash_table_iter_init (&iter, self->changed_files);
  while (g_hash_table_iter_next (&iter, &file, NULL))
    g_ptr_array_add (locations, g_object_ref (file));
  if (should_clear)
    g_hash_table_remove_all (self->changed_files);
  return locations;
}
