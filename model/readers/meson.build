model_sources += files(
  'reader.c',
)

subdir('campaigns')
subdir('gpgpu-sim')
subdir('ncu')
subdir('profilers')
