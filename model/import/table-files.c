#include "model/import/table-files.h"

#include "model/import/read-file.h"
#include "model/io/archive-path.h"
#include "model/parse/mapping/column-overrides.h"

WgColumnMapping *
wg_read_column_mapping (GFile *location, const char *const *overrides, WgProgress *progress, GError **error)
{
  g_autoptr (WgLineReader) line_reader = NULL;

  wg_archive_cache_hold ();
  line_reader = wg_open_table_text (location, progress, error);
  wg_archive_cache_release ();
  return line_reader != NULL ? wg_column_mapping_new (line_reader, overrides, error) : NULL;
}

void
wg_column_mapping_apply_to_files (const WgColumnMapping *mapping, const GPtrArray *locations,
                                  GStrvBuilder *all_overrides)
{
  g_auto (GStrv) overrides = wg_column_mapping_to_overrides (mapping);

  for (guint i = 0; i < locations->len; i++)
    {
      g_autoptr (WgColumnMapping) other_mapping =
          i > 0 ? wg_read_column_mapping (locations->pdata[i], NULL, NULL, NULL) : NULL;

      if (i == 0
          || (other_mapping != NULL
              && g_strv_equal ((const char *const *) other_mapping->preview->header,
                               (const char *const *) mapping->preview->header)))
        wg_column_overrides_add_file (all_overrides, locations->pdata[i], (const char *const *) overrides);
    }
}
