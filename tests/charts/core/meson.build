test_names += [
  'charts/core/chart',
  'charts/core/scope',
]
