test_names += [
  'charts/types/outcomes/maps',
  'charts/types/outcomes/pies',
]
