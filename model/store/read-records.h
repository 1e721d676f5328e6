/* Reads the records of a saved study. */
#pragma once

#include "model/store/cursor.h"

/* Reads the tables of reader->files, without the derived dimensions. */
void wg_read_partitions (WgStudyReader *reader);
