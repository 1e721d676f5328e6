ui_sources += files(
  'filter-chips.c',
  'findings-list.c',
  'notes-window.c',
  'pool-button.c',
  'run-labels.c',
  'sidebar.c',
)
