test_names += [
  'charts/types/plot/plot',
]
