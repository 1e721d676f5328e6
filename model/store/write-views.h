/* Creates a SQL view for each table schema, with a named column for every dimension and metric. */
#pragma once

#include "model/io/database.h"
#include "model/store/storage-layout.h"

void wg_write_views (WgDatabase *database, const WgStorageLayout *layout, const WgStudy *study);
