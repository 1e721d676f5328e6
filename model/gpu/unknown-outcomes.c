#include "model/gpu/unknown-outcomes.h"

#include <glib/gi18n.h>

#include "model/base/number-format.h"
#include "model/data/standard-names.h"
#include "model/data/tuples.h"

#define MIN_INJECTIONS_PER_UNKNOWN 1000
#define MAX_LISTED_LABELS 10

static gboolean
has_unknown_verdict (gconstpointer table, gconstpointer unknown)
{
  const WgDimension *verdicts = wg_table_find_dimension (table, WG_DIMENSION_VERDICT);

  return verdicts != NULL
         && wg_dimension_has_value (verdicts, ((const WgTable *) table)->n_records,
                                    *(const WgValue *) unknown);
}

static char *
format_message (const WgTuples *labels, double n_unknown, double n_injections)
{
  g_autoptr (GString) list = g_string_new (NULL);
  g_autofree char *unknown_text = wg_format_fixed (n_unknown, 0);
  g_autofree char *total_text = wg_format_fixed (n_injections, 0);

  for (guint i = 0; i < MIN (labels->length, MAX_LISTED_LABELS); i++)
    g_string_append_printf (list, i > 0 ? ", “%s”" : "“%s”", wg_value_to_text (*wg_tuples_get (labels, i)));
  if (labels->length > MAX_LISTED_LABELS)
    g_string_append (list, ", …");
  return g_strdup_printf (
      _ ("No rate is given, because %1$s of %2$s runs have an unknown outcome: %3$s. Classify each label with --column masked=LABEL, sdc=LABEL, due=LABEL or other=LABEL, or with Map Columns in the window"),
      unknown_text, total_text, list->str);
}

char *
wg_describe_unknown_outcomes (const GPtrArray *tables)
{
  WgValue unknown = wg_value_from_text (WG_VERDICT_UNKNOWN);
  g_autoptr (WgTuples) labels = NULL;
  double n_injections = 0, n_unknown = 0;

  if (!g_ptr_array_find_with_equal_func ((GPtrArray *) tables, &unknown, has_unknown_verdict, NULL))
    return NULL;
  labels = wg_tuples_new (1);
  for (guint i = 0; i < tables->len; i++)
    {
      const WgTable *table = tables->pdata[i];
      const WgDimension *verdicts = wg_table_find_dimension (table, WG_DIMENSION_VERDICT);
      const WgDimension *outcomes = wg_table_find_dimension (table, WG_DIMENSION_OUTCOME);
      const double *weights = wg_table_get_weights (table);

      for (guint record = 0; verdicts != NULL && record < table->n_records; record++)
        {
          n_injections += wg_get_record_weight (weights, record);
          if (wg_dimension_get_value (verdicts, record) != unknown)
            continue;
          n_unknown += wg_get_record_weight (weights, record);
          if (labels->length <= MAX_LISTED_LABELS)
            wg_tuples_add (labels, (WgValue[]){ wg_dimension_get_value (outcomes, record) });
        }
    }
  return n_unknown * MIN_INJECTIONS_PER_UNKNOWN > n_injections
             ? format_message (labels, n_unknown, n_injections)
             : NULL;
}

gboolean
wg_is_outcome_rate_name (const char *name)
{
  return wg_text_matches_any_glob (name, WG_NAMES ("*masked_rate*", "*sdc_rate*", "*unacceptable_rate*",
                                                   "*due_rate*", "*failure_rate*", "rated_injections",
                                                   "effective_injections"));
}
