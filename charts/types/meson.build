charts_sources += files(
  'registry.c',
)

subdir('bars')
subdir('compare')
subdir('kernel')
subdir('listing')
subdir('outcomes')
subdir('plot')
subdir('protection')
subdir('table')
subdir('timeline')
