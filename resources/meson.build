sample_resources = gnome.compile_resources('sample-resources', 'sample.gresource.xml', c_name: 'wg_sample')

if get_option('gui')
  ui_resources = gnome.compile_resources('ui-resources', 'ui.gresource.xml',
    source_dir: ['.', '../ui'],
    c_name: 'wg_ui',
  )
endif

# Objects to link into each executable, by its name.
platform_resources = {}
if host_machine.system() == 'windows'
  subdir('desktop/windows')
endif
