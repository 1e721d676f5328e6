driver = declare_dependency(
  link_with: static_library('driver', 'driver.c', dependencies: [ui, test_support]),
  dependencies: [ui, test_support],
)
in_xvfb = find_program('in-xvfb')

# Each has its own display. They start first, because they spend most of their time waiting.
foreach name : ['linked-views', 'experiments', 'figures', 'files', 'kernel-page']
  test('ui/' + name, in_xvfb,
    args: executable('ui_' + name, name + '.c', dependencies: driver),
    protocol: 'tap', env: test_environment, priority: 1, timeout: 600, suite: 'window',
  )
endforeach

test('ui/layout', in_xvfb,
  args: executable('ui_layout', 'layout.c', dependencies: driver), depends: catalogues,
  protocol: 'tap', env: test_environment + {'SCREEN': '1280x720'}, priority: 1, timeout: 600, suite: 'window',
)

# The step `wayland` of .ci/run runs it, so that the other tests need no compositor.
executable('ui_wayland', 'wayland.c', dependencies: driver)

# Only the system's Python has the AT-SPI bindings.
test('ui/accessibility', in_xvfb,
  args: ['dbus-run-session', '--', '/usr/bin/python3', files('accessibility.py'), gui],
  priority: 1, timeout: 600, suite: 'window',
)
