model_sources += files(
  'aggregate.c',
  'csv.c',
  'field-reader.c',
  'filter-bitmap.c',
  'filter.c',
  'partial-sort.c',
  'query.c',
  'record-view.c',
  'rollup.c',
  'scan.c',
)
