ui_sources += files(
  'figure-file-actions.c',
  'figures-page.c',
  'value-editor.c',
)
