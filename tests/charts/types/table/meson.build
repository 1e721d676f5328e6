test_names += [
  'charts/types/table/table',
]
