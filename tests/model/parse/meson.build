test_names += [
  'model/parse/column-slices',
  'model/parse/json',
  'model/parse/line-reader',
  'model/parse/numbers',
  'model/parse/parallel-parse',
  'model/parse/pivot',
  'model/parse/rows',
  'model/parse/trace',
  'model/parse/units',
]
