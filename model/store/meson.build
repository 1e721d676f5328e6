model_sources += files(
  'advice.c',
  'compare.c',
  'cursor.c',
  'header.c',
  'merge.c',
  'origins.c',
  'read-fields.c',
  'read-records.c',
  'read.c',
  'relative-path.c',
  'sql-result.c',
  'sql-suggestions.c',
  'save-target.c',
  'sql.c',
  'storage-layout.c',
  'write-records.c',
  'write-views.c',
  'write.c',
)

subdir('autosave')
