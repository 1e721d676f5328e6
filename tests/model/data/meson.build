test_names += [
  'model/data/formula',
  'model/data/selection',
  'model/data/value-text',
]
