charts_sources = []

subdir('core')
subdir('figure')
subdir('plot')
subdir('scene')
subdir('types')

charts_dependencies = [model, dependency('pangocairo', version: '>= 1.50'), dependency('cairo-pdf'), dependency('libpng')]

charts = declare_dependency(
  link_with: static_library('charts', charts_sources, dependencies: charts_dependencies),
  dependencies: charts_dependencies,
)
