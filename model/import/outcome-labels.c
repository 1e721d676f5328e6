#include "model/import/outcome-labels.h"

#include "model/data/tuples.h"
#include "model/import/read-file.h"

GPtrArray *
wg_list_outcome_labels (GFile *location, const char *const *overrides, WgProgress *progress, GError **error)
{
  g_autoptr (WgFile) file = wg_read_file (location, overrides, progress, error);
  g_autoptr (WgTuples) distinct = wg_tuples_new (1);
  g_autofree guint *order = NULL;
  GPtrArray *labels;

  if (file == NULL)
    return NULL;
  for (guint i = 0; i < file->tables->len; i++)
    {
      const WgDimension *outcomes = wg_table_find_dimension (file->tables->pdata[i], WG_DIMENSION_OUTCOME);

      for (guint code = 0; outcomes != NULL && code < outcomes->key.n_codes; code++)
        if (outcomes->values[code] != WG_VALUE_MISSING)
          wg_tuples_add (distinct, &outcomes->values[code]);
    }
  order = wg_tuples_get_sorted_indices (distinct);
  labels = g_ptr_array_new ();
  for (guint i = 0; i < distinct->length; i++)
    g_ptr_array_add (labels, (gpointer) wg_value_to_text (*wg_tuples_get (distinct, order[i])));
  return labels;
}
