test_names += [
  'charts/types/compare/compare',
]
