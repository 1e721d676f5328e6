/* A window that lists skipped records, ignored files and the other notes of a study. */
#pragma once

#include <adwaita.h>

#include "model/study/study.h"

void wg_show_notes (GtkWindow *parent, const WgStudy *study);
/* Returns the first @max_count notes of @study, one per line. */
char *wg_study_join_notes (const WgStudy *study, guint max_count);
