model_sources += files(
  'export-hint.c',
  'metric-definitions.c',
  'metrics.c',
  'tables.c',
)
