test_names += [
  'model/study/deduplicate',
  'model/study/derived-metrics',
  'model/study/dimension-formulas',
  'model/study/names',
  'model/study/roofline',
  'model/study/parameters',
]
