model_sources += files(
  'common-words.c',
  'decimal.cpp',
  'error.c',
  'intern.c',
  'large-array.c',
  'number-format.c',
  'parallel.c',
  'path-redaction.c',
  'sampling.c',
  'span-index.c',
  'span.c',
  'statistics.c',
)
