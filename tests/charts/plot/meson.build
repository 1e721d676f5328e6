test_names += [
  'charts/plot/plot',
]
