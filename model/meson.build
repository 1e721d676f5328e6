model_sources = []

subdir('analysis')
subdir('analysis/compare')
subdir('analysis/kernel')
subdir('base')
subdir('data')
subdir('gpu')
subdir('import')
subdir('io')
subdir('parse')
subdir('query')
subdir('readers')
subdir('store')
subdir('study')

model_dependencies = [
  dependency('gio-2.0', version: '>= 2.74'),
  dependency('sqlite3', version: '>= 3.34'),
  dependency('libarchive', version: '>= 3.4'),
  dependency('simdjson', version: '>= 3.0', include_type: 'system'),
  dependency('intl'),
  cc.find_library('m', required: false),
]
meson.get_compiler('cpp').has_header('fast_float/fast_float.h', required: true)

model = declare_dependency(
  link_with: static_library('model', model_sources, sample_resources,
    include_directories: root_include,
    dependencies: model_dependencies,
  ),
  include_directories: root_include,
  dependencies: model_dependencies,
)
