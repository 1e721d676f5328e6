model_sources += files(
  'count-metrics.c',
  'data-type.c',
  'dimension-registry.c',
  'kernel-metrics.c',
  'kernel-name.c',
  'listing-builder.c',
  'listing.c',
  'opcode.c',
  'outcome.c',
  'ptx.c',
  'unknown-outcomes.c',
)
