project('warpglass', 'c', 'cpp',
  version: '0.3.0',
  license: 'MIT',
  meson_version: '>= 0.64',
  default_options: ['c_std=gnu11', 'cpp_std=c++17', 'warning_level=2', 'optimization=3', 'debug=true'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')
application_id = 'app.warpglass.Warpglass'

# The path of the translations, relative to bindir unless bindir is absolute.
locale_directory = get_option('prefix') / get_option('localedir')
if not import('fs').is_absolute(get_option('bindir'))
  locale_directory = get_option('localedir')
  foreach part : get_option('bindir').split('/')
    locale_directory = '..' / locale_directory
  endforeach
endif

add_project_arguments(
  '-DGETTEXT_PACKAGE="warpglass"',
  '-DG_LOG_DOMAIN="Warpglass"',
  '-DWG_APPLICATION_ID="@0@"'.format(application_id),
  '-DWG_VERSION="@0@"'.format(meson.project_version()),
  '-DWG_LOCALEDIR="@0@"'.format(locale_directory),
  # The minimum and maximum API versions are equal, so that the source builds on the oldest and the newest libraries.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74', '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8', '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2', '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  cc.get_supported_arguments(
    '-Wno-unused-parameter', '-Wno-missing-field-initializers', '-Wshadow', '-Wmissing-prototypes',
    '-Wstrict-prototypes', '-Wformat=2', '-Wno-format-nonliteral', '-Wpointer-arith', '-Wundef', '-Wvla',
    '-Wwrite-strings', '-Wimplicit-fallthrough',
    # Fused multiply-adds would round sums differently from one processor to the next.
    '-ffp-contract=off',
  ),
  language: 'c',
)

if host_machine.system() == 'windows'
  # GCC does not align the stack for AVX on Windows, so the assembler must replace aligned moves.
  add_project_arguments(cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move'), language: ['c', 'cpp'])
  # The stack size of Linux and macOS. The default is 2 MiB.
  add_project_link_arguments(cc.get_supported_link_arguments('-Wl,--stack,8388608'), language: ['c', 'cpp'])
endif

root_include = include_directories('.')

subdir('resources')
subdir('model')
subdir('charts')
if get_option('gui')
  subdir('ui')
endif
subdir('app')
subdir('po')
if get_option('gui') and host_machine.system() not in ['windows', 'darwin']
  subdir('resources/desktop')
endif
if meson.can_run_host_binaries() and host_machine.system() != 'windows'
  subdir('resources/manual')
endif
if get_option('tests')
  subdir('tests')
endif
