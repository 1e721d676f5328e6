test_names += [
  'model/readers/campaigns/csv',
  'model/readers/campaigns/injectors',
  'model/readers/campaigns/tables',
]
