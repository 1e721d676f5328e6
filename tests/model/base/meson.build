test_names += [
  'model/base/statistics',
]
