charts_sources += files(
  'cores.c',
  'lanes.c',
  'samples.c',
  'series.c',
  'time-draw.c',
  'time.c',
  'timeline.c',
)
