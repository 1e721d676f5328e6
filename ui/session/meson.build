ui_sources += files(
  'displayed-scopes.c',
  'figure-list.c',
  'locations.c',
  'preferences.c',
  'session-autosave.c',
  'session-edits.c',
  'session-selection.c',
  'session-state.c',
)
