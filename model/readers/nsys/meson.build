model_sources += files(
  'database.c',
  'gpu-metrics.c',
  'report.c',
  'tables.c',
)
