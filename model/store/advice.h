/* Stores the advice of profilers in the table "advice" of a study. */
#pragma once

#include "model/store/cursor.h"
#include "model/study/study.h"

void wg_write_advice (WgDatabase *database, const WgStudy *study);
/* Does nothing if the study has no such table, as in format 1. */
void wg_read_advice (WgStudyReader *reader);
