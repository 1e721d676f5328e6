test_names += [
  'model/import/archives',
  'model/import/column-order',
  'model/import/input-variants',
  'model/import/limits',
  'model/import/loader',
  'model/import/text-input',
]
