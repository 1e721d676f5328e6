charts_sources += files(
  'code-level.c',
  'heatmap-columns.c',
  'heatmap-gestures.c',
  'heatmap-header.c',
  'heatmap-rows.c',
  'heatmap-viewport.c',
  'heatmap.c',
  'lines-data-table.c',
  'lines-format.c',
  'lines.c',
  'listing-rows.c',
)
