/* Writes a study into a database. */
#pragma once

#include "model/base/progress.h"
#include "model/io/database.h"
#include "model/study/study.h"

/* Writes @study to the empty @database without a journal file, so the database is unusable after an error.
 * @progress may be NULL. */
void wg_write_study (WgDatabase *database, const WgStudy *study, WgProgress *progress);
/* Replaces the settings stored in @database with @settings. */
void wg_write_settings (WgDatabase *database, const WgSettings *settings);
