ui_sources += files(
  'schema-browser.c',
  'sql-editor.c',
)
