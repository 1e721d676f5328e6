test_names += [
  'charts/types/protection/protection',
]
