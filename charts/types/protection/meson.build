charts_sources += files(
  'costs.c',
  'protection-layout.c',
  'protection-text.c',
  'protection.c',
  'sampling.c',
  'sites.c',
)
