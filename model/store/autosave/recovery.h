/* Lists the autosave databases that remain after a crash. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  GFile *location; /* a study file for wg_study_load (); must not be used as a save target */
  char *title;
  GDateTime *time; /* the time of the last update */
  gboolean is_unsaved;
  /* private */
  struct WgDirectoryLock *directory_lock;
} WgRecovery;

/* Returns an array of WgRecovery, newest first, excluding those in use by a running window. The entries are
 * locked until the array is freed; those not discarded are then listed again. */
GPtrArray *wg_recovery_list (void);

/* Deletes the files of @recovery. If it was opened, call this after the window's WgAutosave has written the
 * study. */
void wg_recovery_discard (WgRecovery *recovery);
