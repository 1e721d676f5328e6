/* A dialog that sets the role and unit of each column of a table, and the outcome labels of a campaign. */
#pragma once

#include <adwaita.h>

#include "model/parse/mapping/column-mapping.h"

#define WG_TYPE_IMPORT_DIALOG (wg_import_dialog_get_type ())
G_DECLARE_FINAL_TYPE (WgImportDialog, wg_import_dialog, WG, IMPORT_DIALOG, AdwWindow)

/* Takes ownership of @mapping, which is that of the first of @locations, an array of GFile. The mapping also
 * applies to the other files with the same header. The signal "mapped" passes @column_overrides, which may be
 * NULL, extended by the mapping: see WgLoadRequest. "skipped" requests the dialog for the second file. */
GtkWindow *wg_import_dialog_new (GtkWindow *parent, GPtrArray *locations, const char *const *column_overrides,
                                 WgColumnMapping *mapping);
