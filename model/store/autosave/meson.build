model_sources += files(
  'autosave.c',
  'directory-lock.c',
  'recovery.c',
)
