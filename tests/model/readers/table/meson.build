test_names += [
  'model/readers/table/csv',
  'model/readers/table/converters',
]
