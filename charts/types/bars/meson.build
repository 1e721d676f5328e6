charts_sources += files(
  'bars-collapse.c',
  'bars-data-table.c',
  'bars-draw.c',
  'bars-geometry.c',
  'bars-options.c',
  'bars-range.c',
  'bars-rows.c',
  'bars-select.c',
  'bars-text.c',
  'bars.c',
  'facet.c',
  'metrics.c',
)
