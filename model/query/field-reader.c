#include "model/query/field-reader.h"

#include <math.h>

/* Sets the formula of @reader only if its table has all operands. */
static void
add_formula (WgFieldReader *reader, const WgStudy *study, const char *text)
{
  g_autoptr (WgFormula) formula = wg_formula_parse (text, NULL);
  g_autoptr (GPtrArray) operands = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_field_reader_free);

  for (guint i = 0; i < formula->operands->len; i++)
    {
      const char *name = formula->operands->pdata[i];
      const WgStudyMetric *metric = wg_study_find_metric (study, name);
      WgRecordField field =
          metric != NULL ? (WgRecordField){ metric->metric.name, &metric->metric } : (WgRecordField){ name };
      WgFieldReader *operand = wg_field_reader_new (study, reader->table, &field);

      g_ptr_array_add (operands, operand);
      if (operand->values == NULL && operand->formula == NULL && operand->dimension == NULL)
        return;
    }
  reader->formula = g_steal_pointer (&formula);
  reader->operands = g_steal_pointer (&operands);
}

WgFieldReader *
wg_field_reader_new (const WgStudy *study, const WgTable *table, const WgRecordField *field)
{
  WgFieldReader *reader = g_new0 (WgFieldReader, 1);

  reader->table = table;
  if (field->metric == NULL)
    {
      reader->dimension = wg_table_find_dimension (table, field->name);
      reader->is_ordinal = reader->dimension == NULL && g_str_equal (field->name, WG_DIMENSION_RECORD);
    }
  else if (field->metric->aggregation == WG_AGGREGATION_FORMULA)
    add_formula (reader, study, field->metric->formula);
  else
    reader->values = wg_table_find_values (table, field->name);
  return reader;
}

void
wg_field_reader_free (WgFieldReader *reader)
{
  if (reader == NULL)
    return;
  g_clear_pointer (&reader->formula, wg_formula_free);
  g_clear_pointer (&reader->operands, g_ptr_array_unref);
  g_free (reader);
}

static double
evaluate_formula (const WgFieldReader *reader, guint record)
{
  double *numbers = g_newa (double, reader->operands->len + 1);
  const double **operands = g_newa (const double *, reader->operands->len + 1);

  for (guint i = 0; i < reader->operands->len; i++)
    {
      numbers[i] = wg_field_reader_get_number (reader->operands->pdata[i], record);
      operands[i] = &numbers[i];
    }
  return wg_formula_evaluate (reader->formula, operands, 0);
}

double
wg_field_reader_get_number (const WgFieldReader *reader, guint record)
{
  return reader->values != NULL    ? reader->values[record]
         : reader->formula != NULL ? evaluate_formula (reader, record)
                                   : wg_value_to_number (wg_dimension_get_value (reader->dimension, record));
}
