/* The location of a finding, and sums grouped by location. */
#pragma once

#include "model/data/selection.h"
#include "model/study/study.h"

typedef enum
{
  WG_LOCATION_RUN,
  WG_LOCATION_DEVICE,
  WG_LOCATION_MODEL,
  WG_LOCATION_GROUP,
  WG_LOCATION_CONDITION,
  WG_LOCATION_FAMILY,
  WG_LOCATION_KERNEL,
  WG_LOCATION_SOURCE_FILE,
  WG_LOCATION_SOURCE_LINE,
  WG_LOCATION_FILE,
  WG_LOCATION_LINE,
  WG_LOCATION_OPCODE,
  WG_LOCATION_REGISTER_TYPE,
  WG_LOCATION_FIELD,
  WG_N_LOCATION_PARTS
} WgLocationPart;

/* Bit masks of WgLocationPart. */
#define WG_LOCATION_BIT(name) (1U << WG_LOCATION_##name)
#define WG_TIMING_PARTS (WG_LOCATION_BIT (RUN) | WG_LOCATION_BIT (DEVICE))
#define WG_FAULT_PARTS (WG_LOCATION_BIT (MODEL) | WG_LOCATION_BIT (GROUP) | WG_LOCATION_BIT (CONDITION))
#define WG_KERNEL_PARTS (WG_LOCATION_BIT (FAMILY) | WG_LOCATION_BIT (KERNEL))
#define WG_CODE_PARTS (WG_LOCATION_BIT (FILE) | WG_LOCATION_BIT (LINE))
#define WG_LINE_PARTS (WG_LOCATION_BIT (SOURCE_FILE) | WG_LOCATION_BIT (SOURCE_LINE) | WG_CODE_PARTS)

/* Unused parts are WG_VALUE_MISSING. */
typedef struct
{
  WgValue parts[WG_N_LOCATION_PARTS];
} WgFindingLocation;

/* The dimension name of each WgLocationPart. */
extern const char *const wg_finding_location_dimensions[WG_N_LOCATION_PARTS];

WgFindingLocation wg_finding_location_from_tuple (const WgValue *tuple);
WgFindingLocation wg_finding_location_mask (WgFindingLocation location, guint part_mask);
/* Returns @location with only its CUDA line if it has one, else with only its PTX or SASS line. */
WgFindingLocation wg_finding_location_prefer_source (WgFindingLocation location);
gboolean wg_finding_location_has_line (const WgFindingLocation *location);

char *wg_finding_location_format (const WgFindingLocation *location, const WgStudy *study);
/* Of the partitions, the selection includes only the parts in @scope_mask. */
WgSelection *wg_finding_location_to_selection (const WgFindingLocation *location, guint scope_mask);

#define WG_N_LOCATION_SUMS 5

typedef struct
{
  WgTuples *locations;
  GArray *sums;
} WgLocationSums;

WgLocationSums *wg_location_sums_new (void);
void wg_location_sums_free (WgLocationSums *sums);
/* Returns the WG_N_LOCATION_SUMS sums of @location, initially zero. The pointer is valid until another
 * location is added. */
double *wg_location_sums_get (WgLocationSums *sums, WgFindingLocation location);

#define wg_finding_location_get_at(tuples, i) wg_finding_location_from_tuple (wg_tuples_get (tuples, i))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgLocationSums, wg_location_sums_free)
