/* The tables "origins" and "column_overrides" of a saved study, with which its inputs can be read again. */
#pragma once

#include "model/store/cursor.h"
#include "model/study/study.h"

/* Stores the locations of the inputs under @study_directory, relative to it. @study_directory may be NULL. */
void wg_write_origins (WgDatabase *database, const WgStudy *study, GFile *study_directory);
void wg_read_origins (WgStudyReader *reader, GFile *study_directory);
