model_sources += files(
  'code-locations.c',
  'derive.c',
  'formula-operands.c',
  'kernels.c',
  'line-constraints.c',
  'metric-aliases.c',
  'metrics.c',
  'outcomes.c',
  'roofline.c',
  'parameters.c',
  'runs.c',
  'weights.c',
)
