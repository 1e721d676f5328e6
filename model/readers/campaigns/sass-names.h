/* Decodes the numbers in the rows and file names of NVBitFI and its predecessor SASSIFI. */
#pragma once

#include <gio/gio.h>

#include "model/base/span.h"
#include "model/data/value.h"

#define WG_SASS_NO_NUMBER G_MAXUINT

typedef enum
{
  WG_SASS_TOOL_NVBITFI,
  WG_SASS_TOOL_SASSIFI
} WgSassTool;

/* Returns an unknown @code unchanged. */
WgValue wg_sass_get_outcome_name (WgSassTool tool, WgValue code);
/* Returns TRUE if @outcome means that the corrupted register was never read, or was overwritten
 * first. */
gboolean wg_sass_is_unread_fault (WgValue outcome);

/* Returns TRUE if @name is a fault model, such as "FLIP_TWO_BITS" or "WARP_ZERO_VALUE". */
gboolean wg_is_fault_model (WgSpan name);
/* Returns the fault model number in the @file_name of a results file, or WG_SASS_NO_NUMBER. */
guint wg_sass_parse_model_number (const char *file_name);
WgValue wg_sass_get_model_name (guint model);

/* Appends " address" to @group if @file_name, the only record of the mode, denotes address mode. */
WgValue wg_sass_add_mode_to_group (WgValue group, const char *file_name);

/* These return WG_VALUE_MISSING if the name or path of the results file does not contain the value. */
WgValue wg_sass_get_group_name (WgSassTool tool, const char *file_name);
WgValue wg_sass_get_app_name (GFile *location);
