ui_sources += files(
  'application.c',
  'help.c',
  'shortcuts.c',
)
