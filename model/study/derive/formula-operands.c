/* The properties of the operands of user formulas. */
#include "model/data/formula.h"
#include "model/study/study.h"

WgTableFlags
wg_study_get_numeric_dimension_flags (const WgStudy *study, const char *name)
{
  WgTableFlags table_flags = 0;

  for (guint i = 0; i < study->tables->len; i++)
    {
      const WgTable *table = wg_study_get_table (study, i);
      const WgDimension *dimension = wg_table_find_dimension (table, name);

      for (guint code = 0;
           dimension != NULL && code < dimension->key.n_codes && !wg_table_has_flag (table, table_flags);
           code++)
        if (wg_value_is_number (dimension->values[code]))
          table_flags |= table->schema->flags;
    }
  return table_flags;
}

const char *
wg_study_get_formula_unit (const WgStudy *study, const char *text)
{
  g_autoptr (WgFormula) formula = wg_formula_parse (text, NULL);
  g_autofree const char **units = g_new (const char *, formula->operands->len);

  for (guint i = 0; i < formula->operands->len; i++)
    {
      const WgStudyMetric *operand = wg_study_find_metric (study, formula->operands->pdata[i]);

      units[i] = operand != NULL ? operand->metric.unit : "";
    }
  return wg_formula_get_unit (formula, units);
}
