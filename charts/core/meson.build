charts_sources += files(
  'campaigns.c',
  'chart-options.c',
  'chart.c',
  'data-table.c',
  'kernel-label.c',
  'option.c',
  'rates.c',
  'roofline-draw.c',
  'roofline.c',
  'run-selection.c',
  'scope.c',
  'value-style.c',
)
