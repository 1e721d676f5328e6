/* The signature and constants of the study file format. See docs/studies.md. */
#pragma once

#include <gio/gio.h>

#define WG_STUDY_APPLICATION_ID 0x57617270 /* "Warp" */
#define WG_STUDY_VERSION 2

/* SQLite allows 2,000 columns per table, so a record schema with more fields than this is split into column
 * groups. */
#define WG_FIELDS_PER_COLUMN_GROUP 1990U
#define WG_COLUMN_GROUP_TABLE "records_%u_%u" /* schema number, column group number */
#define WG_LABEL_TABLE "labels_%u"

/* Field numbers and column group numbers are 1-based. */
static inline guint
wg_get_column_group_number (guint field)
{
  return (field - 1) / WG_FIELDS_PER_COLUMN_GROUP + 1;
}

/* Returns the format version in the header of @location, or 0 if it is not a study. */
guint32 wg_location_get_study_version (GFile *location);
