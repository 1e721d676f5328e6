model_sources += files(
  'column-detection.c',
  'column-mapping.c',
  'column-overrides.c',
  'columns.c',
  'count-columns.c',
  'table-columns.c',
  'table-preview.c',
)
