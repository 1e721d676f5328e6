test_names += [
  'charts/types/timeline/timeline',
  'charts/types/timeline/trace',
]
