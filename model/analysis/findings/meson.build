model_sources += files(
  'faults.c',
  'kernels.c',
  'lines.c',
  'location.c',
  'minimum-cost.c',
  'profiles.c',
  'rule-context.c',
  'saving.c',
)
