test_names += [
  'model/readers/profilers/aggregation',
  'model/readers/profilers/edited-tables',
  'model/readers/profilers/files',
  'model/readers/profilers/formats',
  'model/readers/profilers/names',
]
