charts_sources += files(
  'paint.c',
  'png.c',
  'scene.c',
  'svg.c',
  'text.c',
  'theme.c',
)
