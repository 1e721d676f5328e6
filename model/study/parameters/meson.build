model_sources += files(
  'file-paths.c',
  'inference.c',
  'path-pattern.c',
  'vocabulary.c',
)
