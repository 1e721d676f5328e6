model_sources += files(
  'busy-time.c',
  'catalog.c',
  'factors.c',
  'findings.c',
  'formula-completion.c',
  'glossary-metrics.c',
  'glossary-values.c',
  'glossary.c',
  'protection-plan.c',
  'range-tree.c',
  'records-fields.c',
  'step-times.c',
)

subdir('findings')
