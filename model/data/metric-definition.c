#include "model/data/metric-definition.h"

const WgMetricRule *
wg_metric_rules_find (const WgMetricRule *rules, const char *name)
{
  g_autofree char *lowercase_name = g_ascii_strdown (name, -1);

  for (; rules->patterns != NULL; rules++)
    if (wg_text_matches_any_glob (lowercase_name, rules->patterns))
      return rules;
  return NULL;
}

WgMetricDefinition
wg_metric_rules_apply (const WgMetricRule *rules, const char *name, const char *unit)
{
  const WgMetricRule *rule = wg_metric_rules_find (rules, name);
  WgMetricDefinition definition =
      rule != NULL ? rule->definition : (WgMetricDefinition){ wg_infer_aggregation (name, unit) };

  if (definition.scale == 0 || unit[0] != '\0')
    definition.scale = 1;
  if (definition.unit == NULL || unit[0] != '\0')
    definition.unit = unit;
  return definition;
}

/* Returns @expression as a formula, or NULL if one of its operands is not a key of @names. */
static const char *
build_formula (const char *expression, GHashTable *names)
{
  g_autoptr (GString) formula = g_string_new (NULL);
  g_auto (GStrv) tokens = g_regex_split_simple ("(\\+| - | / )", expression, 0, 0);

  /* Operands and operators alternate. */
  for (guint i = 0; tokens[i] != NULL; i++)
    {
      g_autofree char *key = g_ascii_strdown (tokens[i], -1);
      const char *name = g_hash_table_lookup (names, key);

      if (i % 2 == 1)
        g_string_append (formula, tokens[i]);
      else if (name != NULL)
        g_string_append_printf (formula, "[%s]", name);
      else
        return NULL;
    }
  return wg_intern_text (formula->str);
}

static const char *
resolve_denominator (const char *denominators, GHashTable *names)
{
  g_auto (GStrv) alternatives = g_strsplit (denominators != NULL ? denominators : "", "|", -1);
  const char *formula = NULL;

  for (char **expression = alternatives; *expression != NULL && formula == NULL; expression++)
    formula = build_formula (*expression, names);
  return formula;
}

static void
scale_values (const double *values, guint count, double scale)
{
  for (guint i = 0; values != NULL && i < count; i++)
    ((double *) values)[i] *= scale;
}

void
wg_table_define_metrics (WgTable *table, WgDefineMetricFunc define_metric)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < table->columns->len; i++)
    {
      const WgMetric *metric = &wg_table_get_column (table, i)->metric;

      g_hash_table_insert (names, g_ascii_strdown (metric->name, -1), (gpointer) metric->name);
    }
  for (guint i = 0; i < table->columns->len; i++)
    {
      WgColumn *column = wg_table_get_column (table, i);
      WgMetricDefinition definition;

      if (column->values == NULL)
        continue;
      definition = define_metric (column->metric.name, column->metric.unit);
      column->metric.unit = wg_intern_text (definition.unit);
      column->metric.denominator = resolve_denominator (definition.denominators, names);
      column->metric.aggregation =
          definition.aggregation == WG_AGGREGATION_RATIO && column->metric.denominator == NULL
              ? WG_AGGREGATION_TIME_WEIGHTED_MEAN
              : definition.aggregation;
      if (definition.scale != 1)
        {
          scale_values (column->values, table->n_records, definition.scale);
          scale_values (column->minima, table->n_records, definition.scale);
          scale_values (column->maxima, table->n_records, definition.scale);
        }
    }
}
