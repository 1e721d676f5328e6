subdir('report')

model_sources += files(
  'advice-rows.c',
  'details.c',
  'export-hints.c',
  'export.c',
  'launches.c',
  'markup.c',
  'metric-aliases.c',
  'metric-definitions.c',
  'metric-labels.c',
  'metric-rows.c',
  'raw.c',
  'source-table.c',
  'source.c',
  'text.c',
  'values.c',
)
