ui_sources = []

subdir('application')
subdir('chart')
subdir('dialogs')
subdir('figures')
subdir('session')
subdir('sidebar')
subdir('sql')
subdir('widgets')
subdir('window')

ui_dependencies = [
  charts,
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
]

ui = declare_dependency(
  link_with: static_library('ui', ui_sources, ui_resources, dependencies: ui_dependencies),
  dependencies: ui_dependencies,
)
