test_names += [
  'charts/types/listing/heatmap',
]
