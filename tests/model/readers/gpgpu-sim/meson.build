test_names += [
  'model/readers/gpgpu-sim/lines',
  'model/readers/gpgpu-sim/logs',
]
