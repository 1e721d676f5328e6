test_names += [
  'model/readers/chrome-trace/key-averages',
  'model/readers/chrome-trace/traces',
]
