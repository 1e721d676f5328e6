test_names += [
  'app/cli/commands',
  'app/cli/compare',
  'app/cli/copy-command',
  'app/cli/examples',
  'app/cli/experiments',
  'app/cli/overwrite',
  'app/cli/pooling',
  'app/cli/render',
]
