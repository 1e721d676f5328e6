model_sources += files(
  'number.c',
  'unit.c',
)
