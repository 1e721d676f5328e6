/* The targets for users' tables. Their seeds are the fixture directories of the same names. */
#include <archive.h>
#include <archive_entry.h>

#include "tests/fuzz/targets.h"

#define ARCHIVE_OVERHEAD_BYTES 4096

static void
write_member (struct archive *archive, const char *path, WgSpan content)
{
  struct archive_entry *entry = archive_entry_new ();

  archive_entry_set_pathname (entry, path);
  archive_entry_set_filetype (entry, AE_IFREG);
  archive_entry_set_size (entry, (la_int64_t) content.length);
  archive_write_header (archive, entry);
  archive_write_data (archive, content.text, content.length);
  archive_entry_free (entry);
}

/* Reads a workbook whose sheet, strings and styles are @input. A mutated zip file would fail its checksum. */
static void
read_generated_workbook (WgSpan input)
{
  gsize capacity = 4 * input.length + ARCHIVE_OVERHEAD_BYTES, length = 0;
  g_autofree char *bytes = g_malloc (capacity);
  struct archive *archive = archive_write_new ();

  archive_write_set_format_zip (archive);
  archive_write_set_bytes_in_last_block (archive, 1);
  archive_write_open_memory (archive, bytes, capacity, &length);
  write_member (archive, "xl/workbook.xml", wg_span_from_text ("<w><sheet name='a' id='a'/></w>"));
  write_member (archive, "xl/_rels/workbook.xml.rels",
                wg_span_from_text ("<w><r Id='a' Type='/worksheet' Target='a.xml'/></w>"));
  for (const char *const *path = WG_NAMES ("xl/a.xml", "xl/sharedStrings.xml", "xl/styles.xml");
       *path != NULL; path++)
    write_member (archive, *path, input);
  archive_write_free (archive);
  fuzz_read_file ((WgSpan){ bytes, length });
}

const FuzzTarget fuzz_tables[] = {
  { "table", fuzz_read_file },
  { "xlsx-sheet", read_generated_workbook },
  { NULL },
};
