model_sources += files(
  'database.c',
  'metric-definitions.c',
  'tables.c',
)
