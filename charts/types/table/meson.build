charts_sources += files(
  'cells-layout.c',
  'cells.c',
  'records.c',
  'sql.c',
)
