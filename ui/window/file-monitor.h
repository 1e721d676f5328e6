/* Monitors the input files of a study for changes on disk. */
#pragma once

#include "model/study/study.h"

typedef struct WgFileMonitor WgFileMonitor;

WgFileMonitor *wg_file_monitor_new (void (*on_changed) (gpointer data), gpointer data);
void wg_file_monitor_free (WgFileMonitor *self);

void wg_file_monitor_set_study (WgFileMonitor *self, const WgStudy *study);

/* Returns an array of the GFile objects that changed since the last call with @should_clear set. */
GPtrArray *wg_file_monitor_list_changed_files (WgFileMonitor *self, gboolean should_clear);
