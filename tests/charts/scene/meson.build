test_names += [
  'charts/scene/scene',
]
