test_names += [
  'model/analysis/catalog',
  'model/analysis/compare',
  'model/analysis/fault-findings',
  'model/analysis/findings',
  'model/analysis/glossary',
  'model/analysis/instantiations',
  'model/analysis/protection-plan',
  'model/analysis/savings',
]
