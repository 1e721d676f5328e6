model_sources += files(
  'csv-section.c',
  'line-reader.c',
  'rank-prefix.c',
  'record.c',
  'row.c',
  'simd-dispatch.c',
  'split.c',
  'text-table.c',
)
