charts_sources += files(
  'axis-line.c',
  'axis.c',
  'category-labels.c',
  'label-placer.c',
  'legend.c',
  'marks.c',
  'plot.c',
  'scale.c',
  'subcategory-labels.c',
  'syntax.c',
)
