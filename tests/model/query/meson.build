test_names += [
  'model/query/query',
  'model/query/stages',
]
