/* Tests the limits in input-limits.h. The limits on line length and decompression are tested in
 * line-reader.c. */
#include "model/base/error.h"
#include "model/base/input-limits.h"
#include "model/gpu/kernel-name.h"
#include "model/io/directory.h"
#include "model/parse/read-context.h"
#include "tests/support/support.h"

#define RAW_HEADER "ID,Process ID,Kernel Name"

/* Creates a file of @size zero bytes. Most file systems allocate no blocks for them. */
static char *
write_sparse_file (const char *name, goffset size)
{
  char *path = write_scratch_file (name, "");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileIOStream) stream = g_file_open_readwrite (file, NULL, NULL);

  g_assert_true (g_seekable_truncate (G_SEEKABLE (stream), size, NULL, NULL));
  return path;
}

/* On Windows, GLib cannot extend a file beyond 4 GiB. */
#ifdef G_OS_UNIX
static void
test_limits_file_size (void)
{
  g_autofree char *path = write_sparse_file ("huge.csv", WG_MAX_FILE_BYTES + 1);

  assert_load_fails (path, WG_ERROR_LIMIT, "exceeds the limit of 8 GiB");
}
#endif

static void
test_limits_listing_size (void)
{
  g_autofree char *path = write_sparse_file ("huge.cu", WG_MAX_LISTING_BYTES + 1);
  g_autoptr (GFile) location = g_file_new_for_path (path);
  g_autoptr (GFileIOStream) stream = g_file_open_readwrite (location, NULL, NULL);

  /* Without these newlines, the line length limit would be exceeded first. */
  for (goffset offset = 0; offset < (goffset) WG_MAX_LISTING_BYTES; offset += 1 << 20)
    {
      g_assert_true (g_seekable_seek (G_SEEKABLE (stream), offset, G_SEEK_SET, NULL, NULL));
      g_assert_true (g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (stream)), "x\n",
                                                2, NULL, NULL, NULL));
    }
  g_assert_true (g_io_stream_close (G_IO_STREAM (stream), NULL, NULL));
  assert_load_fails (path, WG_ERROR_LIMIT, "huge.cu: The file is longer than 256 MiB");
}

static void
test_limits_file_count (void)
{
  g_autofree char *path = write_scratch_file ("folder/one.csv", "");
  g_autofree char *directory = g_path_get_dirname (path);
  g_autoptr (GFile) location = g_file_new_for_path (directory);
  g_autoptr (GArray) entries = wg_directory_entries_new ();
  g_autoptr (GError) error = NULL;

  while (entries->len < WG_MAX_FILES)
    g_array_append_vals (entries, &(WgDirectoryEntry){ g_object_ref (location), g_strdup ("earlier") }, 1);
  g_assert_false (wg_directory_list_files (location, TRUE, entries, NULL, &error));
  g_assert_error (error, WG_ERROR, WG_ERROR_LIMIT);
}

/* The file is rejected after its first lines, from which the total number of values is estimated. */
static void
test_value_limit_is_detected_early (void)
{
  const guint n_counters = 8000;
  g_autoptr (GString) text = g_string_new ("method,gputime");
  g_autofree char *path = NULL;

  for (guint i = 0; i < n_counters; i++)
    g_string_append_printf (text, ",c%u", i);
  for (guint i = 0; i <= WG_MAX_VALUES / n_counters; i++)
    g_string_append (text, "\nk,1");
  path = write_scratch_file ("wide.csv", text->str);
  assert_load_fails (path, WG_ERROR_LIMIT, "wide.csv:8");
  assert_load_fails (path, WG_ERROR_LIMIT, "more than 536870912 values");
}

static void
test_limits_column_count (void)
{
  static const char *const formats[][3] = {
    { RAW_HEADER, ",m%u", "\n0,1,k\n" },
    { "ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n", "0,k,m%u,,1\n", "" },
    { "ID,0\nDemangled Name,k\n", "m%u,1\n", "" },
    { "Line No,Source", ",m%u", "\n1,a\n" },
    { "kernel line :", " m%u", "\na.ptx 1 : 1\n" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autoptr (GString) text = g_string_new (formats[i][0]);
      g_autofree char *path = NULL;

      for (guint column = 0; column <= WG_MAX_COLUMNS; column++)
        g_string_append_printf (text, formats[i][1], column);
      path = write_scratch_file ("wide.csv", g_string_append (text, formats[i][2])->str);
      assert_load_fails (path, WG_ERROR_LIMIT, "more than 8192");
    }
}

/* A small file can require a large table if each launch has a different metric. */
static void
test_limits_value_count (void)
{
  g_autoptr (GString) text = g_string_new ("ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n");
  g_autofree char *path = NULL;

  for (guint launch = 0; launch <= WG_MAX_VALUES / 8000; launch++)
    g_string_append_printf (text, "%u,k,m%u,,1\n", launch, launch % 8000);
  path = write_scratch_file ("sparse.csv", text->str);
  assert_load_fails (path, WG_ERROR_LIMIT, "536870912 values");
}

/* Asserts that a table with @n_metrics metrics accepts @n_records records and rejects one more with @message.
 * No value is set, so the records use no memory. */
static void
assert_record_limit (guint n_records, guint n_metrics, const char *message)
{
  g_autoptr (WgBuilder) builder = wg_builder_new (&wg_kernels_schema, (WgDialect){ 0 });
  WgReadContext context = { &(WgLineReader){ 0 } };

  for (guint i = 0; i < n_metrics; i++)
    {
      g_autofree char *name = g_strdup_printf ("m%u", i);

      wg_builder_add_metric (builder, (WgMetric){ name });
    }
  while (builder->n_records < n_records)
    wg_builder_append_record (builder);
  g_assert_true (wg_read_context_check_size (&context, builder));
  wg_builder_append_record (builder);
  g_assert_false (wg_read_context_check_size (&context, builder));
  g_assert_cmpstr (context.error->message, ==, message);
  g_error_free (context.error);
}

static void
test_limits_record_count (void)
{
  assert_record_limit (WG_MAX_RECORDS, 0, "A table has more than 200000000 records");
  assert_record_limit (WG_MAX_VALUES / 4096, 4096,
                       "A table has more than 536870912 values (records times metrics)");
}

static void
test_limits_name_length (void)
{
  g_autofree char *name = g_strnfill (WG_MAX_NAME_BYTES, 'k');
  g_autofree char *text = g_strdup_printf (RAW_HEADER "\n0,1,%s\n1,1,%sk\n", name, name);
  g_autoptr (WgStudy) study = load_study_from_text ("names.csv", text);

  assert_query_result (study, "", "launches", "", "1\n");
  g_assert_true (has_study_note (study, "names.csv:3: Skipped, because the symbol is longer"));
}

static void
test_limits_template_depth (void)
{
  for (guint depth = WG_MAX_TEMPLATE_DEPTH; depth <= WG_MAX_TEMPLATE_DEPTH + 1; depth++)
    {
      g_autofree char *opening = g_strnfill (depth, '<');
      g_autofree char *closing = g_strnfill (depth, '>');
      g_autoptr (GString) symbol = g_string_new (opening);
      WgKernelName name;

      g_string_replace (symbol, "<", "k<", 0);
      g_string_append_printf (symbol, "1%s", closing);
      wg_kernel_name_parse (symbol->str, &name);
      g_assert_cmpstr (wg_value_to_text (name.template_name), ==,
                       depth > WG_MAX_TEMPLATE_DEPTH ? symbol->str : "k");
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/limits/value-limit-is-detected-early", test_value_limit_is_detected_early);
#ifdef G_OS_UNIX
  g_test_add_func ("/limits/limits-file-size", test_limits_file_size);
#endif
  g_test_add_func ("/limits/limits-listing-size", test_limits_listing_size);
  g_test_add_func ("/limits/limits-file-count", test_limits_file_count);
  g_test_add_func ("/limits/limits-column-count", test_limits_column_count);
  g_test_add_func ("/limits/limits-value-count", test_limits_value_count);
  g_test_add_func ("/limits/limits-record-count", test_limits_record_count);
  g_test_add_func ("/limits/limits-name-length", test_limits_name_length);
  g_test_add_func ("/limits/limits-template-depth", test_limits_template_depth);
  return g_test_run ();
}
