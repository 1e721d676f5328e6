/* Converts the labels of a CSV campaign to their canonical form. */
#pragma once

#include "model/parse/mapping/column-mapping.h"
#include "model/parse/read-context.h"

void wg_normalize_campaign_labels (WgReadContext *context, const WgColumnMapping *mapping, WgTable *table);
