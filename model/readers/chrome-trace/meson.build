model_sources += files(
  'event.c',
  'key-averages.c',
  'python-frame.c',
  'trace-file.c',
)
