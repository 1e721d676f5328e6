test_names += [
  'model/readers/ncu/invalid-input',
  'model/readers/ncu/launches',
  'model/readers/ncu/report',
  'model/readers/ncu/source',
]
