model_sources += files(
  'archive-stream.c',
  'atomic-write.c',
  'byte-stream.c',
  'container.c',
  'database.c',
  'directory.c',
  'file-lock.c',
  'gunzip.c',
  'subprocess.c',
  'temporary-file.c',
)
