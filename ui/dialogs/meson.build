ui_sources += files(
  'dialogs.c',
  'form-dialog.c',
  'formula-dialog.c',
  'parameters-dialog.c',
  'import-dialog.c',
  'prompts.c',
)
