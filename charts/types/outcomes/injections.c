#include "charts/types/outcomes/injections.h"

#include "model/query/scan.h"

void
wg_injections_visit_batches (const WgStudy *study, const WgSelection *filter,
                             WgInjectionBatchFunc visit_batch, gpointer data)
{
  g_autoptr (WgTuples) severities = wg_tuples_new (1);

  /* Insert the severities first and in order, so that a record's group index equals its WgSeverity. */
  for (guint severity = 0; severity < WG_N_SEVERITIES; severity++)
    wg_tuples_add (severities, &(WgValue){ wg_severity_to_value (severity) });

  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);
      WgScan *scan;

      if (!wg_table_has_flag (table, WG_TABLE_HAS_OUTCOMES)
          || wg_table_find_dimension (table, WG_DIMENSION_SEVERITY) == NULL)
        continue;
      scan = wg_scan_table (table, WG_NAMES (WG_DIMENSION_SEVERITY), filter, WG_SCAN_RECORDS, severities);
      for (const WgRowChunk *chunk = scan->chunks; chunk < scan->chunks + scan->n_chunks; chunk++)
        visit_batch (&(WgInjectionBatch){ table, chunk->length, chunk->records, chunk->groups,
                                          wg_table_get_weights (table) },
                     data);
      wg_scan_free (scan);
    }
}
