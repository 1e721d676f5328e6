subdir('campaigns')
subdir('gpgpu-sim')
subdir('ncu')
subdir('profilers')
