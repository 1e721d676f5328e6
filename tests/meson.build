test_environment = {
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  # A directory with no modules: GIO leaks any that is newer than its cache of them, and the tests need none.
  'GIO_MODULE_DIR': meson.current_source_dir(),
  'LC_ALL': 'C.UTF-8',
  'WARPGLASS_CLI': cli.full_path(),
}

test_support = declare_dependency(
  link_with: static_library('support',
    'support/chart-support.c', 'support/cli-support.c', 'support/locale-support.c',
    'support/report-writer.c', 'support/study-factory.c', 'support/support.c', 'support/trace-support.c',
    dependencies: charts,
  ),
  dependencies: charts,
)

# Each directory adds the names of its files, and each file is one program.
test_names = []
subdir('model')
subdir('charts')
subdir('app')

foreach name : test_names
  program = executable(name.underscorify(), name + '.c', dependencies: test_support)
  test(name, program, protocol: 'tap', env: test_environment, depends: cli, timeout: 300)
endforeach

# This test compiles its locales with the GNU C library's localedef.
if host_machine.system() == 'linux'
  test('app/i18n', executable('app_i18n', 'app/i18n.c', dependencies: test_support),
    protocol: 'tap', env: test_environment, depends: [cli, catalogues], timeout: 300,
  )
endif

subdir('benchmark')
if get_option('fuzzers')
  subdir('fuzz')
endif

# These drive the window through X11.
if get_option('gui') and host_machine.system() == 'linux'
  subdir('ui')
endif
