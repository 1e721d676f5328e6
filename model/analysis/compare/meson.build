model_sources += files(
  'comparison-text.c',
  'comparison.c',
  'defaults.c',
  'line-alignment.c',
  'line-changes.c',
  'matching.c',
  'metric-changes.c',
  'rate-changes.c',
)
