/* Writes the record tables and label tables. */
#pragma once

#include "model/base/progress.h"
#include "model/io/database.h"
#include "model/store/storage-layout.h"

void wg_write_records (WgDatabase *database, const WgStorageLayout *layout, WgProgress *progress);
