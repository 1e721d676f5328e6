ui_sources += files(
  'file-monitor.c',
  'page-areas.c',
  'pane-layout.c',
  'welcome.c',
  'window-open.c',
  'window-pages.c',
  'window-recovery.c',
  'window-refresh.c',
  'window-reload.c',
  'window-save.c',
  'window-undo.c',
  'window.c',
)
