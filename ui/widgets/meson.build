ui_sources += files(
  'focus-keeper.c',
  'form.c',
  'job-bar.c',
  'widgets.c',
  'wrap-layout.c',
)
