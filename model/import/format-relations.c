#include "model/import/format-relations.h"

#include "model/readers/nsys/readers.h"

static const WgFormatRelations format_relations[] = {
  { "nsys-database", WG_NAMES ("nsys-report", "nsys-trace", "nsys-summary") },
  { "nsys-report", WG_NAMES ("nsys-trace", "nsys-summary") },
  { "rocprof-database", WG_NAMES ("rocprof-trace", "rocprof-counters", "rocprof-stats") },
  { "nsys-trace", WG_NAMES ("nsys-summary") },
  { "rocprof-trace", WG_NAMES ("rocprof-stats") },
  { "rocprof-counters", WG_NAMES ("rocprof-stats") },
  { "nvbitfi-results", WG_NAMES ("nvbitfi-details", "sassifi-details") },
  { "sassifi-results", WG_NAMES ("nvbitfi-details", "sassifi-details") },
  { "g-sepm", WG_NAMES ("g-sepm", "g-sepm-outcomes") },
  { "ncu-report", .exports = WG_NAMES ("ncu-details", "ncu-raw", "ncu-text", "ncu-source") },
  { "ncu-source", .launch_formats = WG_NAMES ("ncu-details", "ncu-raw", "ncu-text") },
  { "gpgpu-sim-log", .run_group = "" },
  { "gpgpu-sim-lines", .run_group = "" },
};

void
wg_set_format_relations (GPtrArray *files, guint first)
{
  for (guint i = first; i < files->len; i++)
    {
      WgFile *file = files->pdata[i];

      for (gsize j = 0; j < G_N_ELEMENTS (format_relations); j++)
        if (g_strcmp0 (file->format, format_relations[j].format) == 0)
          file->relations = &format_relations[j];
    }
}

GFile *
wg_find_substitute_file (GFile *location)
{
  return wg_nsys_find_current_database (location);
}
