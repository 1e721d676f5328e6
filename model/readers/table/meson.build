model_sources += files(
  'aligned-text.c',
  'csv.c',
  'fields.c',
  'google-benchmark.c',
  'json.c',
  'long-format.c',
  'markdown.c',
  'rows.c',
  'si-suffix.c',
  'xlsx-sheet.c',
  'xlsx.c',
  'xml-member.c',
)
