model_sources += files(
  'batch.c',
  'batcher.c',
  'column-schema.c',
  'column-slice.c',
  'parallel-parse.c',
)
