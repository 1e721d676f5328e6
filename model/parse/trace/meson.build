model_sources += files(
  'attribution.c',
  'correlation-index.c',
  'database-scan.c',
  'launch-labels.c',
  'range-sort.c',
  'tables.c',
  'trace.c',
)
