model_sources += files(
  'derived-dimension.c',
  'formula-functions.c',
  'formula.c',
  'grouping.c',
  'metric-definition.c',
  'metric.c',
  'record-copy.c',
  'schema.c',
  'selection.c',
  'table.c',
  'tuples.c',
  'value.c',
)
