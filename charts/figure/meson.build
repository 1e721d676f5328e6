charts_sources += files(
  'chart-spec.c',
  'command-line.c',
  'export-file.c',
  'figure.c',
  'figure-file.c',
  'figure-spec.c',
  'input-spec.c',
  'input-spec-load.c',
  'report.c',
  'shell.c',
  'style.c',
)
