# The icon, version information and manifest of each executable.
icon = custom_target(
  input: meson.project_source_root() / 'resources' / application_id + '.svg',
  output: 'warpglass.ico',
  command: [find_program('create-icon.py'), find_program('rsvg-convert'), '@INPUT@', '@OUTPUT@'],
)

foreach name, description : {'warpglass': 'Warpglass', 'warpglass-cli': 'Warpglass command line'}
  script = configure_file(input: 'program.rc.in', output: name + '.rc', configuration: {
    'NAME': name,
    'DESCRIPTION': description,
    'VERSION': meson.project_version(),
    'VERSION_NUMBERS': meson.project_version().replace('.', ','),
  })
  platform_resources += {name: import('windows').compile_resources(script,
    depends: icon, depend_files: 'program.manifest', include_directories: include_directories('.'),
  )}
endforeach
