test_names += [
  'charts/types/kernel/kernel',
]
