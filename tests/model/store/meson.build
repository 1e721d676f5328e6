test_names += [
  'model/store/autosave',
  'model/store/durability',
  'model/store/equivalence',
  'model/store/invalid-input',
  'model/store/round-trip',
  'model/store/sql',
  'model/store/versions',
]
