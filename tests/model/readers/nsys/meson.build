test_names += [
  'model/readers/nsys/database',
  'model/readers/nsys/report',
]
