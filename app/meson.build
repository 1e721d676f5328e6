cli = executable('warpglass-cli',
  'startup.c',
  'cli/chart.c',
  'cli/command.c',
  'cli/compare-json.c',
  'cli/compare-text.c',
  'cli/compare.c',
  'cli/filter-check.c',
  'cli/import.c',
  'cli/findings.c',
  'cli/info.c',
  'cli/json.c',
  'cli/main.c',
  'cli/output.c',
  'cli/render.c',
  'cli/report.c',
  'cli/sql.c',
  'cli/table.c',
  platform_resources.get('warpglass-cli', []),
  dependencies: charts,
  install: true,
)

if get_option('gui')
  gui = executable('warpglass', 'main.c', 'startup.c', platform_resources.get('warpglass', []),
    dependencies: ui, win_subsystem: 'windows', install: true,
  )
endif
