model_sources += files(
  'encoding-check.c',
  'format-relations.c',
  'import-jobs.c',
  'loader.c',
  'outcome-labels.c',
  'read-converted.c',
  'read-file.c',
  'read-text.c',
  'reader-registry.c',
  'source-lookup.c',
  'table-files.c',
  'unknown-format.c',
)
