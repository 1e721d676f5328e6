model_sources += files(
  'header.c',
  'kernels.c',
  'line-recovery.c',
  'passes.c',
  'profile.c',
  'table-parser.c',
  'table-rows.c',
  'totals.c',
)
