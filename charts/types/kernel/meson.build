charts_sources += files(
  'advice.c',
  'bar-list.c',
  'breakdowns.c',
  'diagnosis.c',
  'kernel-chart.c',
  'occupancy.c',
  'roofline.c',
  'utilization.c',
)
