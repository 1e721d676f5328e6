test_names += [
  'charts/figure/column-mapping-command',
  'charts/figure/figure',
  'charts/figure/figure-file',
  'charts/figure/publication',
  'charts/figure/report',
]
