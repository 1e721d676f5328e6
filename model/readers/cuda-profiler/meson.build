model_sources += files(
  'log.c',
)
