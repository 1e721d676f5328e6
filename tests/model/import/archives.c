/* Tests archives and compressed files. */
#include <archive.h>
#include <archive_entry.h>

#include "model/base/error.h"
#include "model/base/input-limits.h"
#include "model/import/loader.h"
#include "model/io/byte-stream.h"
#include "tests/support/support.h"

#define CAMPAIGN "kernel,outcome\nblur,sdc\nblur,masked\nscan,masked\n"
#define SUMMARY "Type,Time(%),Time,Calls,Name\n,%,ms,,\nGPU activities,100,4,5,blur\n"

static const int filters[] = { ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_XZ, ARCHIVE_FILTER_BZIP2,
                               ARCHIVE_FILTER_ZSTD };

static struct archive *
create_archive (const char *path, int format, int filter)
{
  struct archive *archive = archive_write_new ();

  g_assert_cmpint (archive_write_set_format (archive, format), ==, ARCHIVE_OK);
  g_assert_cmpint (archive_write_add_filter (archive, filter), ==, ARCHIVE_OK);
  g_assert_cmpint (archive_write_open_filename (archive, path), ==, ARCHIVE_OK);
  return archive;
}

static void
add_member (struct archive *archive, const char *path, const char *data, gsize size)
{
  struct archive_entry *entry = archive_entry_new ();

  archive_entry_set_pathname (entry, path);
  archive_entry_set_filetype (entry, AE_IFREG);
  archive_entry_set_size (entry, (la_int64_t) size);
  g_assert_cmpint (archive_write_header (archive, entry), ==, ARCHIVE_OK);
  g_assert_cmpint (archive_write_data (archive, data, size), ==, size);
  archive_entry_free (entry);
}

/* @members alternates paths and texts. Returns the path of the archive. */
static char *
write_archive (const char *name, int format, int filter, const char *const *members)
{
  char *path = write_scratch_file (name, "");
  struct archive *archive = create_archive (path, format, filter);

  for (; *members != NULL; members += 2)
    add_member (archive, members[0], members[1], strlen (members[1]));
  archive_write_free (archive);
  return path;
}

#define write_zip(name, ...)                                                                                 \
  write_archive (name, ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, WG_NAMES (__VA_ARGS__))

static void
assert_injection_count (const char *path, const char *expected)
{
  g_autoptr (WgStudy) study = load_study_from_path (path);

  assert_query_result (study, "", "injections", "", expected);
}

static void
test_archive_and_extracted_files_count_once (void)
{
  g_autofree char *path = write_zip ("d/results.zip", "results/c.csv", CAMPAIGN);
  g_autofree char *directory = g_path_get_dirname (path);

  g_free (write_scratch_file ("d/results/c.csv", CAMPAIGN));
  assert_injection_count (directory, "3\n");
}

static void
test_members_are_files_of_a_directory (void)
{
  const char *const *members =
      WG_NAMES ("./small/out.csv", SUMMARY, "large/out.csv", (SUMMARY "GPU activities,1,1,2,scan\n"),
                "__MACOSX/._out.csv", SUMMARY);

  for (gsize i = 0; i < G_N_ELEMENTS (filters) + 2; i++)
    {
      g_autofree char *path =
          write_archive ("results", i == 0 ? ARCHIVE_FORMAT_ZIP : ARCHIVE_FORMAT_TAR_PAX_RESTRICTED,
                         i < 2 ? ARCHIVE_FILTER_NONE : filters[i - 2], members);
      g_autoptr (WgStudy) study = load_study_from_path (path);

      assert_query_result (study, "run", "launches", "", "large/out,7\nsmall/out,5\n");
    }
}

static void
test_compressed_file_is_named_like_the_original (void)
{
  static const char *const names[] = { "a.csv.gz", "a.csv.xz", "a.csv.bz2", "a.csv.zst" };

  for (gsize i = 0; i < G_N_ELEMENTS (filters); i++)
    {
      g_autofree char *path =
          write_archive (names[i], ARCHIVE_FORMAT_RAW, filters[i], WG_NAMES ("a", SUMMARY));
      g_autoptr (WgStudy) study = load_study_from_path (path);

      assert_query_result (study, "run", "launches", "", "a,5\n");
    }
}

static void
test_seeks_in_compressed_file (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (filters); i++)
    {
      g_autofree char *path =
          write_archive ("a", ARCHIVE_FORMAT_RAW, filters[i], WG_NAMES ("a", "0123456789"));
      g_autoptr (GFile) location = g_file_new_for_path (path);
      g_autoptr (WgByteStream) stream = wg_byte_stream_open (location, NULL, NULL);
      char bytes[4];

      g_assert_true (wg_byte_stream_seek (stream, 7, NULL));
      g_assert_cmpint (wg_byte_stream_read (stream, bytes, sizeof bytes, NULL), ==, 3);
      g_assert_cmpmem (bytes, 3, "789", 3);
      g_assert_true (wg_byte_stream_seek (stream, 2, NULL));
      g_assert_cmpint (wg_byte_stream_read (stream, bytes, sizeof bytes, NULL), ==, 4);
      g_assert_cmpmem (bytes, 4, "2345", 4);
      g_assert_cmpuint (wg_byte_stream_get_offset (stream), ==, 6);
    }
}

static void
test_member_finds_its_ptx (void)
{
  g_autofree char *path = write_zip ("a.zip", "run/lines.txt", "kernel line : count latency\na.ptx 5 : 1 2\n",
                                     "a.ptx", ".version 6.0\n.target sm_70\n.entry k()\n{\n  ret;\n}\n");
  g_autofree char *member_path = g_build_filename (path, "run", NULL);
  g_autoptr (WgStudy) study = load_study_from_path (member_path);

  assert_query_result (study, "kernel,opcode", "count", "", "k,ret,1\n");
}

static void
test_reload_reads_the_changed_archive (void)
{
  g_autofree char *path = write_zip ("a.zip", "a.csv", CAMPAIGN);
  g_autoptr (WgStudy) study = load_study_from_path (path);
  g_autoptr (GPtrArray) locations = g_ptr_array_new ();
  g_autoptr (WgStudy) reloaded = NULL;

  g_free (write_zip ("a.zip", "a.csv", CAMPAIGN "scan,sdc\n"));
  g_ptr_array_add (locations, wg_study_get_file (study, 0)->location);
  reloaded = wg_study_load (study, &(WgLoadRequest){ locations }, NULL);
  assert_query_result (reloaded, "", "injections", "", "4\n");
}

static void
test_archive_in_results_directory_is_skipped (void)
{
  g_autofree char *path = write_zip ("d/backup.zip", "a.csv", CAMPAIGN "scan,sdc\n");
  g_autofree char *directory = g_path_get_dirname (path);

  assert_injection_count (directory, "4\n");
  g_free (write_scratch_file ("d/a.csv", CAMPAIGN));
  assert_injection_count (directory, "3\n");
}

static void
test_member_path_stays_inside_the_archive (void)
{
  g_autofree char *path = write_zip ("d/a.zip", "../escaped.csv", CAMPAIGN);
  g_autofree char *member_path = g_build_filename (path, "escaped.csv", NULL);
  g_autoptr (WgStudy) study = load_study_from_path (path);

  g_assert_cmpstr (g_file_peek_path (wg_study_get_file (study, 0)->location), ==, member_path);
  g_assert_false (g_file_test (member_path, G_FILE_TEST_EXISTS));
}

static void
test_limits_nesting (void)
{
  g_autofree char *path = write_zip ("a.zip", "a.csv", CAMPAIGN);

  for (guint depth = 1; depth <= 3; depth++)
    {
      g_autofree char *data = NULL;
      struct archive *archive;
      gsize size;

      assert_injection_count (path, "3\n");
      g_assert_true (g_file_get_contents (path, &data, &size, NULL));
      archive = create_archive (path, ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE);
      add_member (archive, "inner.zip", data, size);
      archive_write_free (archive);
    }
  assert_load_fails (path, WG_ERROR_NO_RESULTS, "nested more than 3 levels");
}

static void
test_limits_expansion_and_member_count (void)
{
  g_autofree char *path = write_scratch_file ("a.tar.zst", "");
  g_autofree char *zeros = g_malloc0 (1 << 20);
  struct archive *archive = create_archive (path, ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_ZSTD);

  for (guint i = 0; i <= WG_RATIO_CHECK_MIN_BYTES >> 20; i++)
    add_member (archive, "zeros", zeros, 1 << 20);
  archive_write_free (archive);
  assert_load_fails (path, WG_ERROR_LIMIT, "ratio exceeds the limit of 200");

  archive = create_archive (path, ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_ZSTD);
  for (guint i = 0; i <= WG_MAX_FILES; i++)
    add_member (archive, "empty", "", 0);
  archive_write_free (archive);
  assert_load_fails (path, WG_ERROR_LIMIT, "more than 50000 members");
}

static void
test_rejects_truncated_and_corrupt_data (void)
{
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (filters); i++)
    {
      g_autofree char *path = write_archive ("a", i % 2 == 0 ? ARCHIVE_FORMAT_RAW : ARCHIVE_FORMAT_TAR_USTAR,
                                             filters[i / 2], WG_NAMES ("a.csv", CAMPAIGN));
      g_autofree char *data = NULL;
      gsize size;

      g_assert_true (g_file_get_contents (path, &data, &size, NULL));
      g_assert_true (g_file_set_contents (path, data, (gssize) size - 12, NULL));
      assert_load_fails (path, WG_ERROR_BAD_INPUT, "truncated");
      if (filters[i / 2] != ARCHIVE_FILTER_GZIP)
        continue;
      data[size - 8] ^= 1; /* the checksum */
      g_assert_true (g_file_set_contents (path, data, (gssize) size, NULL));
      assert_load_fails (path, WG_ERROR_BAD_INPUT, "The gzip data is corrupt");
    }
}

static void
test_reads_study_in_archive (void)
{
  g_autofree char *path = write_scratch_file ("results.zip", "");
  g_autofree char *member_path = g_build_filename (path, "old.warpglass", NULL);
  struct archive *archive = create_archive (path, ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE);
  g_autoptr (WgStudy) directory_study = NULL;
  g_autoptr (WgStudy) saved_study = NULL;
  g_autofree char *data = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (get_fixture_path ("studies/version-1.warpglass"), &data, &size, NULL));
  add_member (archive, "old.warpglass", data, size);
  add_member (archive, "runs.csv", CAMPAIGN, strlen (CAMPAIGN));
  archive_write_free (archive);

  directory_study = load_study_from_path (path);
  g_assert_true (has_study_note (directory_study, "saved study"));
  saved_study = load_study_from_path (member_path);
  g_assert_cmpuint (saved_study->files->len, ==, 9);
}

static void
test_malformed_workbook_is_rejected (void)
{
  g_autofree char *path =
      write_zip ("a.xlsx", "xl/workbook.xml", "<w><sheet></w>", "xl/_rels/workbook.xml.rels", "<w><r></w>");
  g_autofree char *invalid_utf8_path =
      write_zip ("b.xlsx", "xl/workbook.xml", "<w/>", "xl/_rels/workbook.xml.rels", "<w a\xc1\n/>");
  g_autoptr (GError) error = NULL;

  assert_load_fails (path, WG_ERROR_BAD_INPUT, "line 1");
  g_assert_null (try_load_study (WG_NAMES (invalid_utf8_path), &error));
  g_assert_true (g_utf8_validate (error->message, -1, NULL));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/import/archives/members-are-files-of-a-directory",
                   test_members_are_files_of_a_directory);
  g_test_add_func ("/import/archives/compressed-file-is-named-like-the-original",
                   test_compressed_file_is_named_like_the_original);
  g_test_add_func ("/import/archives/seeks-in-compressed-file", test_seeks_in_compressed_file);
  g_test_add_func ("/import/archives/member-finds-its-ptx", test_member_finds_its_ptx);
  g_test_add_func ("/import/archives/reload-reads-the-changed-archive",
                   test_reload_reads_the_changed_archive);
  g_test_add_func ("/import/archives/archive-in-results-directory-is-skipped",
                   test_archive_in_results_directory_is_skipped);
  g_test_add_func ("/import/archives/member-path-stays-inside-the-archive",
                   test_member_path_stays_inside_the_archive);
  g_test_add_func ("/import/archives/limits-nesting", test_limits_nesting);
  g_test_add_func ("/import/archives/limits-expansion-and-member-count",
                   test_limits_expansion_and_member_count);
  g_test_add_func ("/import/archives/rejects-truncated-and-corrupt-data",
                   test_rejects_truncated_and_corrupt_data);
  g_test_add_func ("/import/archives/reads-study-in-archive", test_reads_study_in_archive);
  g_test_add_func ("/archives/beside-its-content-counts-once", test_archive_and_extracted_files_count_once);
  g_test_add_func ("/archives/malformed-workbook-is-rejected", test_malformed_workbook_is_rejected);
  return g_test_run ();
}
