model_sources += files(
  'code-files.c',
  'container.c',
  'cubin.c',
  'disassembly.c',
  'instructions.c',
  'labels.c',
  'line-map.c',
  'locations.c',
  'modules.c',
  'nvtx.c',
  'results.c',
  'rules.c',
)
