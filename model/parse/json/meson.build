model_sources += files(
  'json-shim.cpp',
  'json-stream.c',
  'json.c',
)
