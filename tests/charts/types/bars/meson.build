test_names += [
  'charts/types/bars/bars-layout',
  'charts/types/bars/bars-ranking',
  'charts/types/bars/bars',
]
