#include "model/parse/text/line-reader.h"

#include "model/base/error.h"
#include "model/base/input-limits.h"
#include "tests/support/support.h"

#define MIB ((gsize) 1 << 20)

static GFile *
write_bytes (const char *bytes, gsize length)
{
  g_autofree char *path = write_scratch_file ("input", "");

  g_assert_true (g_file_set_contents_full (path, bytes, length, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
  return g_file_new_for_path (path);
}

static void
append_gzip_member (GString *compressed, const char *bytes, gsize length)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 9);
  gsize start = compressed->len, n_read, n_written;

  g_string_set_size (compressed, start + length + 100);
  g_assert_cmpint (g_converter_convert (G_CONVERTER (gzip), bytes, length, compressed->str + start,
                                        length + 100, G_CONVERTER_INPUT_AT_END, &n_read, &n_written, NULL),
                   ==, G_CONVERTER_FINISHED);
  g_string_truncate (compressed, start + n_written);
}

/* Returns the remaining lines of @line_reader, each followed by '|', or NULL on error. */
static char *
join_lines (WgLineReader *line_reader, GError **error)
{
  GString *text = g_string_new (NULL);
  WgSpan line;

  while (wg_line_reader_read_line (line_reader, &line))
    g_string_append_c (g_string_append_len (text, line.text, line.length), '|');
  return g_string_free (text, !wg_line_reader_finish (line_reader, error));
}

static char *
read_lines_from_bytes (const char *bytes, gsize length, GError **error)
{
  g_autoptr (GFile) file = write_bytes (bytes, length);
  g_autoptr (WgLineReader) line_reader = wg_line_reader_open (file, NULL, error);

  return line_reader != NULL ? join_lines (line_reader, error) : NULL;
}

static void
assert_lines (const char *bytes, gsize length, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *lines = read_lines_from_bytes (bytes, length, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (lines, ==, expected);
}

#define assert_literal_lines(bytes, expected) assert_lines (bytes, sizeof (bytes) - 1, expected)

static void
test_normalizes_encodings_and_line_endings (void)
{
  assert_literal_lines ("", "");
  assert_literal_lines ("\u00a0\u00a0µs\u00a0x\n", "  µs x|");
  assert_literal_lines ("a\n\nb", "a||b|");
  assert_literal_lines ("a\rb\r", "a|b|");
  assert_literal_lines ("a\r\nb\r\r\n", "a|b|");
  assert_literal_lines ("\xef\xbb\xbfä\n", "ä|");
  assert_literal_lines ("\xef\xbb\xbf", "");
  assert_literal_lines ("\xff\xfe\xe4\0\r\0\n\0\x38\x68", "ä|核|");
  assert_literal_lines ("\xfe\xff\0\xe4\0\n\x68\x38", "ä|核|");
}

static GString *
make_numbered_lines (guint line_count)
{
  GString *text = g_string_new (NULL);

  for (guint i = 1; i <= line_count; i++)
    g_string_append_printf (text, "%u 核𝄞\n", i);
  return text;
}

/* Character and gzip member boundaries occur at arbitrary offsets within the input chunks. */
static void
test_reads_utf16_in_many_gzip_members (void)
{
  g_autoptr (GString) text = make_numbered_lines (40000);
  g_autoptr (GString) compressed = g_string_new (NULL);
  gsize length;
  g_autofree char *utf16 = g_convert (text->str, text->len, "UTF-16LE", "UTF-8", NULL, &length, NULL);

  append_gzip_member (compressed, "\xff\xfe", 2);
  append_gzip_member (compressed, "", 0);
  for (gsize offset = 0; offset < length; offset += 10007)
    append_gzip_member (compressed, utf16 + offset, MIN (10007, length - offset));
  assert_lines (compressed->str, compressed->len, g_strdelimit (text->str, "\n", '|'));
}

static void
test_rejects_truncated_gzip (void)
{
  g_autoptr (GString) text = make_numbered_lines (50);
  g_autoptr (GString) compressed = g_string_new (NULL);

  append_gzip_member (compressed, text->str, text->len);
  for (gsize length = 2; length < compressed->len; length += 7)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (read_lines_from_bytes (compressed->str, length, &error));
      g_assert_nonnull (error);
    }
}

static void
test_rejects_gzip_bomb (void)
{
  g_autofree char *filler = g_strnfill (MIB, 'a');
  g_autoptr (GString) member = g_string_new (NULL);
  g_autoptr (GString) compressed = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  filler[0] = '\n';
  append_gzip_member (member, filler, MIB);
  for (int i = 0; i < 200; i++)
    g_string_append_len (compressed, member->str, member->len);
  g_assert_null (read_lines_from_bytes (compressed->str, compressed->len, &error));
  g_assert_error (error, WG_ERROR, WG_ERROR_LIMIT);
}

static void
test_limits_line_length (void)
{
  g_autofree char *line = g_strnfill (WG_MAX_LINE_BYTES + MIB, 'a');
  g_autoptr (GError) error = NULL;
  g_autofree char *lines = NULL;

  g_assert_null (read_lines_from_bytes (line, WG_MAX_LINE_BYTES + MIB, &error));
  g_assert_error (error, WG_ERROR, WG_ERROR_LIMIT);
  line[MIB] = '\n';
  lines = read_lines_from_bytes (line, MIB + 2, NULL);
  g_assert_cmpstr (lines + MIB - 1, ==, "a|a|");
}

static void
test_unread_and_rewind_restore_lines (void)
{
  g_autoptr (GString) text = make_numbered_lines (60000);
  g_autoptr (GFile) file = write_bytes (text->str, text->len - 1);
  g_autoptr (WgLineReader) line_reader = wg_line_reader_open (file, NULL, NULL);
  g_autofree char *lines = NULL;
  WgSpan line;

  while (wg_line_reader_read_line (line_reader, &line) && !line_reader->is_truncated)
    continue;
  g_assert_cmpuint (line_reader->line_number, ==, 60000);
  wg_line_reader_unread_line (line_reader);
  wg_line_reader_unread (line_reader, wg_span_from_text ("before\n"));
  g_assert_true (wg_span_equals_text (wg_line_reader_peek (line_reader), "before\n60000 核𝄞"));
  wg_line_reader_rewind (line_reader);
  lines = join_lines (line_reader, NULL);
  g_assert_cmpstr (lines, ==, g_strdelimit (text->str, "\n", '|'));
}

/* Reads one line, writes @new_text at @offset (at the end if negative), and reads the remaining lines. If
 * @truncates is TRUE, first truncates the file to @offset. Returns TRUE if reading succeeds. */
static gboolean
read_during_modification (goffset offset, const char *new_text, gboolean truncates, GError **error)
{
  g_autoptr (GString) text = make_numbered_lines (60000);
  g_autoptr (GFile) file = write_bytes (text->str, text->len);
  g_autoptr (GFileIOStream) stream = g_file_open_readwrite (file, NULL, NULL);
  g_autoptr (WgLineReader) line_reader = NULL;
  g_autofree char *lines = NULL;

  g_assert_true (g_file_set_attribute_uint64 (file, G_FILE_ATTRIBUTE_TIME_MODIFIED, 1000, 0, NULL, NULL));
  line_reader = wg_line_reader_open (file, NULL, NULL);
  g_assert_true (wg_line_reader_read_line (line_reader, &(WgSpan){ 0 }));
  if (truncates)
    g_assert_true (g_seekable_truncate (G_SEEKABLE (stream), offset, NULL, NULL));
  g_assert_true (g_seekable_seek (G_SEEKABLE (stream), offset >= 0 ? offset : (goffset) text->len, G_SEEK_SET,
                                  NULL, NULL));
  g_assert_true (g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (stream)), new_text,
                                            strlen (new_text), NULL, NULL, NULL));
  lines = join_lines (line_reader, error);
  return lines != NULL;
}

static void
test_detects_modification_during_read (void)
{
  g_autofree char *longer_text = g_strnfill (2 * MIB, '\n');
  const struct
  {
    goffset offset;
    const char *new_text;
    gboolean truncates;
  } changes[] = {
    { 500000, "", TRUE }, { 500000, "other", FALSE }, { 0, longer_text, TRUE }, { 10000, longer_text, TRUE }
  };

  g_assert_true (read_during_modification (-1, "appended\n", FALSE, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (
          read_during_modification (changes[i].offset, changes[i].new_text, changes[i].truncates, &error));
      g_assert_error (error, WG_ERROR, WG_ERROR_BAD_INPUT);
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/line-reader/normalizes-encodings-and-line-endings",
                   test_normalizes_encodings_and_line_endings);
  g_test_add_func ("/line-reader/reads-utf16-in-many-gzip-members", test_reads_utf16_in_many_gzip_members);
  g_test_add_func ("/line-reader/rejects-truncated-gzip", test_rejects_truncated_gzip);
  g_test_add_func ("/line-reader/rejects-gzip-bomb", test_rejects_gzip_bomb);
  g_test_add_func ("/line-reader/limits-line-length", test_limits_line_length);
  g_test_add_func ("/line-reader/unread-and-rewind-restore-lines", test_unread_and_rewind_restore_lines);
  g_test_add_func ("/line-reader/detects-modification-during-read", test_detects_modification_during_read);
  return g_test_run ();
}
