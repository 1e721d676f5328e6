model_sources += files(
  'builder.c',
  'dwarf-lines.c',
  'elf.c',
  'label-redaction.c',
  'pivot.c',
  'protobuf.c',
  'read-context.c',
  'total-rows.c',
)

subdir('batch')
subdir('json')
subdir('mapping')
subdir('number')
subdir('profile')
subdir('text')
subdir('trace')
