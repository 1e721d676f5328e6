model_sources += files(
  'advice.c',
  'deduplicate.c',
  'dimension-labels.c',
  'export-matching.c',
  'file.c',
  'host-names.c',
  'predicate-format.c',
  'selection-source.c',
  'settings.c',
  'study-builder.c',
  'study.c',
)

subdir('derive')
subdir('parameters')
