model_sources += files(
  'counters.c',
  'launches.c',
  'line-statistics.c',
  'log.c',
  'ptx-file.c',
  'visualizer.c',
)
