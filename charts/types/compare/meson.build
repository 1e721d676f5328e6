charts_sources += files(
  'breakdown.c',
  'change-list.c',
  'compare-chart.c',
  'headline.c',
  'lines-draw.c',
  'lines.c',
  'metrics.c',
  'roofline.c',
)
