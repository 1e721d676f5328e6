charts_sources += files(
  'plot-axes.c',
  'plot-channels.c',
  'plot-chart.c',
  'plot-data.c',
  'plot-defaults.c',
  'plot-layout.c',
  'plot-marks.c',
  'plot-options.c',
  'plot-scatter.c',
  'plot-text.c',
)
