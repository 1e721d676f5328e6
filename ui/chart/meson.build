ui_sources += files(
  'chart-pane-actions.c',
  'chart-pane-async.c',
  'chart-pane.c',
  'chart-view-keyboard.c',
  'chart-view-pointer.c',
  'chart-view.c',
  'clipboard.c',
  'export-dialog.c',
  'export.c',
  'export-preferences.c',
  'metric-chooser.c',
  'option-bar.c',
)
