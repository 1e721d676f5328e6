/* Tests that a saved study loads without data loss, by itself or together with other files. */
#include "model/import/loader.h"
#include "model/import/refresh.h"
#include "model/store/compare.h"
#include "model/store/study-file.h"
#include "tests/support/study-factory.h"

#define CAMPAIGN "kernel,bit,opcode,outcome\nk,1,add,Masked\nk,2,ld,SDC\n"

/* Contains the URI reserved characters that the platform allows in a file name. */
#ifdef G_OS_WIN32
#define SPECIAL_FILE_NAME "a study#%ä.warpglass"
#else
#define SPECIAL_FILE_NAME "a study?#%ä.warpglass"
#endif

static void
assert_same_file (const WgFile *file, const WgFile *opened)
{
  g_assert_true (wg_file_has_same_data (file, opened));
  g_assert_cmpstr (opened->name, ==, file->name);
  g_assert_cmpstr (opened->directory_name, ==, file->directory_name);
  g_assert_cmpuint (opened->directory_id, ==, file->directory_id);
  g_assert_cmpint (opened->is_explicit, ==, file->is_explicit);
  g_assert_null (opened->location);
}

/* Saves and reloads @study, and asserts that it is unchanged. Returns the location of the saved file. */
static GFile *
check_round_trip (const WgStudy *study)
{
  GFile *location = save_scratch_study (study, SPECIAL_FILE_NAME);
  g_autoptr (WgStudy) opened = load_study_from_path (g_file_peek_path (location));

  g_assert_true (wg_location_is_study (location));
  g_assert_cmpuint (opened->files->len, ==, study->files->len);
  for (guint i = 0; i < study->files->len; i++)
    assert_same_file (wg_study_get_file (study, i), wg_study_get_file (opened, i));
  g_assert_cmpmem (opened->settings->data, opened->settings->len * sizeof (WgSetting), study->settings->data,
                   study->settings->len * sizeof (WgSetting));
  g_assert_cmpuint (opened->metrics->len, ==, study->metrics->len);
  g_assert_cmpuint (opened->notes->len, ==, study->notes->len);
  for (guint i = 0; i < study->notes->len; i++)
    {
      g_assert_cmpstr (wg_study_get_note (opened, i)->text, ==, wg_study_get_note (study, i)->text);
      g_assert_cmpuint (wg_study_get_note (opened, i)->line, ==, wg_study_get_note (study, i)->line);
    }
  return location;
}

static void
test_preserves_sample (void)
{
  g_autoptr (WgStudy) sample = load_sample_study ();
  g_autoptr (WgStudy) study = wg_study_copy_with_setting (sample, WG_SETTING_RUN_NAME,
                                                          wg_study_get_run (sample, 0)->key, "it's \"mine\"");
  g_autoptr (GFile) location = check_round_trip (study);
  g_autoptr (WgStudy) opened = load_study_from_path (g_file_peek_path (location));

  assert_query_result (opened, "run,source_file,source_line", "masked,sdc,due", "source_line=72",
                       "\"it's \"\"mine\"\"\",tour.cu,72,65,340,0\n");
  assert_text (
      run_sql_as_csv (location, "SELECT class, count(*) FROM injections WHERE source_line = 72 GROUP BY 1"),
      "masked,65\nsdc,340\n");
  assert_text (run_sql_as_csv (
                   location,
                   "SELECT count(*) FROM listing_lines JOIN listings USING (listing) WHERE name = 'tour.cu'"),
               "159\n");
}

static void
test_preserves_edge_case_values (void)
{
  g_autoptr (WgStudy) study =
      make_study_from_text (&wg_kernels_schema, "id;ID;a\"b;part;id:sum;launches:sum;x:mean:B\n"
                                                "007;1.50;-5;p;inf;2;0.1/0.01/1e300\n"
                                                "7;;999999999999999999;p;-inf;;5e-324\n"
                                                ";');;p;;3;");
  g_autoptr (GFile) location = check_round_trip (study);

  assert_text (
      run_sql_as_csv (
          location, "SELECT record, quote(id), \"ID (2)\", \"a\"\"b\", \"part (2)\", launches FROM kernels"),
      "1,'007',1.50,-5,p,2\n2,7,,999999999999999999,p,1\n3,NULL,'),,p,3\n");
}

static void
test_preserves_all_file_attributes (void)
{
  WgFile *file =
      make_file_from_table ("two runs.log", make_table_from_text (&wg_kernels_schema, "symbol;t:sum:s\nk;1"));
  WgTable *replay = make_table_from_text (&wg_kernels_schema, "symbol;t:sum:B\nk;2");
  WgFile *skipped = wg_file_new ("letter.txt", NULL);
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (GFile) location = NULL;

  replay->run = 1;
  replay->is_replay = TRUE;
  wg_table_set_column (
      replay, (WgColumn){ { "twice", "double", "s", "Two times t", "2 * t", WG_AGGREGATION_FORMULA } });
  g_ptr_array_add (file->commands, (gpointer) wg_intern_text ("./app 2"));
  g_ptr_array_add (file->tables, replay);
  g_ptr_array_add (file->tables, make_table_from_text (&wg_samples_schema, "core;ipc:mean"));
  g_ptr_array_add (file->tables, wg_table_new (&wg_lines_schema, 3));
  g_ptr_array_add (file->listings,
                   wg_listing_new (WG_LISTING_SASS, "k", wg_span_from_text ("\n  MOV R1;\n\n")));
  g_ptr_array_add (file->listings, wg_listing_new (WG_LISTING_SOURCE, "empty.cu", WG_EMPTY_SPAN));
  wg_notes_add (file->notes, 12, "100%% torn");
  wg_notes_add (skipped->notes, 0, "Skipped");
  study = make_study_from_files (file, skipped, NULL);
  location = check_round_trip (study);

  assert_text (run_sql_as_csv (location, "SELECT run, t, \"t (B)\" FROM kernels"),
               "two runs #1,1,\n./app 2,,2\n");
  assert_text (run_sql_as_csv (location, "SELECT record FROM lines"), "1\n2\n3\n");
}

static void
test_preserves_empty_study (void)
{
  g_autoptr (WgStudy) study = wg_study_new (NULL, NULL);
  g_autoptr (GFile) location = check_round_trip (study);

  assert_text (run_sql_as_csv (location, "SELECT count(*), sum(injections) FROM injections"), "0,\n");
}

static void
test_splits_tables_above_sqlite_column_limit (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (GFile) location = NULL;

  for (guint row = 0; row <= 2; row++)
    {
      for (guint i = 0; i < 2100; i++)
        g_string_append_printf (text, row == 0 ? "d%u;m%u:sum;" : "v%u;%u;", i, i + 10000 * row);
      g_string_append (text, row < 2 ? "\n" : "");
    }
  study = make_study_from_text (&wg_kernels_schema, text->str);
  location = check_round_trip (study);
  assert_text (
      run_sql_as_csv (
          location,
          "SELECT d0, d2099, m2099 FROM kernels JOIN kernels_2 USING (part, record) JOIN kernels_3 USING (part, record)"),
      "v0,v2099,12099\nv0,v2099,22099\n");
}

static void
test_supports_schemas_above_sqlite_union_limit (void)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_file_unref);
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (GFile) location = NULL;

  for (guint i = 0; i < 1002; i++)
    {
      g_autofree char *name = g_strdup_printf ("f%u", i);
      g_autofree char *text = g_strdup_printf ("symbol;t:sum;m%u:sum\na;1;2\nb;%u;3", i / 2, i);

      g_ptr_array_add (files, make_file_from_table (name, make_table_from_text (&wg_kernels_schema, text)));
    }
  study = wg_study_new (files, NULL);
  location = check_round_trip (study);
  assert_text (run_sql_as_csv (location, "SELECT count(DISTINCT shape) FROM parts"), "501\n");
  assert_text (run_sql_as_csv (
                   location, "SELECT count(DISTINCT run), sum(t), sum(m500) FROM kernels WHERE kernel = 'b'"),
               "1002,501501,6\n");
}

static void
test_preserves_long_table (void)
{
  g_autoptr (GString) text = g_string_new ("symbol;serial;t:sum");
  g_autoptr (GError) text_error = NULL;
  g_autoptr (GError) gap_error = NULL;
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (GFile) location = NULL;

  for (guint i = 0; i < 300003; i++)
    g_string_append_printf (text, "\nk%u;%u;%u", i % 300, i, i);
  study = make_study_from_text (&wg_kernels_schema, text->str);
  location = check_round_trip (study);
  assert_text (
      run_sql_as_csv (
          location,
          "SELECT count(*) FROM kernels WHERE t = serial AND record = t + 1 AND kernel = 'k' || (serial % 300)"),
      "300003\n");

  /* These rows are read by the last worker. */
  edit_database (location, "UPDATE records_1_1 SET t = 'text' WHERE id = 300000");
  g_assert_null (try_load_study (WG_NAMES (g_file_peek_path (location)), &text_error));
  g_assert_nonnull (strstr (text_error->message, "a value of “t” is missing or invalid"));
  edit_database (location, "DELETE FROM records_1_1 WHERE id = 300000");
  g_assert_null (try_load_study (WG_NAMES (g_file_peek_path (location)), &gap_error));
  g_assert_nonnull (strstr (gap_error->message, "a value of “n_records” is missing or invalid"));
}

static void
test_stores_no_absolute_path (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("alice/results/campaign.csv", CAMPAIGN);
  g_autoptr (GFile) location = check_round_trip (study);
  g_autoptr (GBytes) bytes = read_file_bytes (location);
  WgSpan content = { g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };

  g_assert_nonnull (wg_span_find (content, "campaign.csv"));
  g_assert_null (wg_span_find (content, "alice"));
}

static WgStudy *
load_study_from_paths (const char *const *paths)
{
  g_autoptr (GError) error = NULL;
  WgStudy *study = try_load_study (paths, &error);

  g_assert_no_error (error);
  return study;
}

static void
test_deduplicates_saved_study_and_inputs (void)
{
  g_autofree char *path = write_scratch_file ("results/campaign.csv", CAMPAIGN);
  g_autofree char *directory = g_path_get_dirname (path);
  g_autoptr (GFile) input = g_file_new_for_path (path);
  g_autoptr (WgStudy) study = load_study_from_path (path);
  g_autoptr (GFile) saved = save_scratch_study (study, "results/all.warpglass");
  g_autoptr (WgStudy) twice =
      load_study_from_paths (WG_NAMES (g_file_peek_path (saved), g_file_peek_path (saved)));
  g_autoptr (WgStudy) with_input = load_study_from_paths (WG_NAMES (g_file_peek_path (saved), path));
  g_autoptr (WgStudy) from_directory = load_study_from_path (directory);

  assert_query_result (twice, "run", "injections", "", "campaign,2\n");
  assert_query_result (with_input, "run", "injections", "", "campaign,2\n");
  g_assert_true (wg_study_has_input_file (with_input, input));
  assert_query_result (from_directory, "run", "injections", "", "campaign,2\n");
  g_assert_true (has_study_note (from_directory, "all.warpglass: Skipped. This is a saved study"));
}

static GFile *
save_with_run_name (const char *text, const char *run_name)
{
  g_autoptr (WgStudy) loaded = load_study_from_text ("results/campaign.csv", text);
  g_autoptr (WgStudy) named =
      wg_study_copy_with_setting (loaded, WG_SETTING_RUN_NAME, wg_study_get_run (loaded, 0)->key, run_name);
  g_autoptr (WgStudy) study = wg_study_copy_with_setting (named, WG_SETTING_ALIAS, "k", run_name);

  return save_scratch_study (study, run_name);
}

static void
test_versions_of_one_file_are_separate_runs (void)
{
  g_autoptr (GFile) before = save_with_run_name (CAMPAIGN "k,2,ld,DUE\n", "before");
  g_autoptr (GFile) after = save_with_run_name (CAMPAIGN "k,3,ld,DUE\n", "after");
  g_autofree char *current_path =
      write_scratch_file ("results/campaign.csv", CAMPAIGN "k,4,ld,DUE\nk,5,ld,DUE\n");
  g_autoptr (WgStudy) study = load_study_from_paths (
      WG_NAMES (g_file_peek_path (before), g_file_peek_path (after), g_file_peek_path (after), current_path));

  assert_query_result (study, "run", "injections", "", "after,3\nbefore,3\ncampaign,4\n");
  g_assert_cmpstr (wg_settings_get (study->settings, WG_SETTING_ALIAS, "k"), ==, "before");
}

static void
test_preserves_ranges_measurements_and_real_values (void)
{
  WgFile *trace = make_file_from_table (
      "trace", make_table_from_text (&wg_kernels_schema, "symbol;range;duration:sum:s\nk;step;1"));
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (GFile) location = NULL;

  g_ptr_array_insert (
      trace->tables, 0,
      make_table_from_text (
          &wg_ranges_schema,
          "range;thread;depth;parent;range_duration:sum:s;self_duration:sum:s\nepoch;7;0;;10;6\nstep;7;1;epoch;4;4"));
  study = make_study_from_files (
      trace,
      make_file_from_table (
          "sweep",
          make_table_from_text (&wg_measurements_schema,
                                "density;launches:sum;speedup:mean\n0.1;1;2\n1.10;9;4\n1e-05;1;6\n007;1;8")),
      NULL);
  location = check_round_trip (study);
  assert_query_result (study, "range", "duration,range_duration,range_count", "",
                       "epoch,,10,1\nstep,1,4,1\n");
  assert_query_result (study, "record", "duration", "", "1,1\n");
  assert_query_result (study, "", "speedup", "", "5\n");
  assert_text (
      run_sql_as_csv (location, "SELECT range, depth, parent, self_duration, range_count FROM ranges"),
      "epoch,0,,6,1\nstep,1,epoch,4,1\n");
  assert_text (run_sql_as_csv (location, "SELECT density, typeof(density), speedup FROM measurements"),
               "0.1,real,2\n1.10,text,4\n1e-05,real,6\n007,text,8\n");
}

static void
test_stores_no_host_name (void)
{
  static const char *const names[] = { "job/logs/secret1.lab_4321.1700000000123.pt.trace.json",
                                       "job/secret2/secret2_4321.1700000000123.pt.trace.json",
                                       "job/secret3/77_kernel_stats.csv",
                                       "job/secret3/times.csv",
                                       "job/secret3/more/times.csv",
                                       "job/logs/rank_3.1700000000123.pt.trace.json" };
  g_autoptr (GFile) directory = get_scratch_location ("job");
  g_autoptr (GFile) location = NULL;
  g_autoptr (WgStudy) study = NULL, opened = NULL, combined = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *runs = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *text =
          g_str_has_suffix (names[i], ".csv")
              ? g_strdup_printf ("n,time\n1,%u\n2,9\n", i)
              : g_strdup_printf (
                  "{\"traceEvents\":[{\"ph\":\"X\",\"cat\":\"kernel\",\"name\":\"k\",\"pid\":0,"
                  "\"tid\":7,\"ts\":5,\"dur\":%u}]}",
                  i + 1);

      g_free (write_scratch_file (names[i], text));
    }
  study = load_study_from_path (g_file_peek_path (directory));
  runs = run_query_as_csv (study, "run", "duration", "");
  g_assert_cmpuint (study->runs->len, ==, G_N_ELEMENTS (names));
  g_assert_nonnull (strstr (runs, "logs/4321.1700000000123.pt.trace,"));
  g_assert_nonnull (strstr (runs, "rank_3."));

  location = check_round_trip (study);
  bytes = read_file_bytes (location);
  g_assert_null (
      wg_span_find ((WgSpan){ g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) }, "secret"));
  opened = load_study_from_path (g_file_peek_path (location));
  g_assert_null (wg_study_find_input_changes (opened, NULL));
  for (guint i = 0; i < opened->files->len; i++)
    g_assert_cmpstr (wg_study_get_file (opened, i)->origin.uri, ==, wg_study_get_file (study, i)->origin.uri);
  combined = load_study_from_paths (WG_NAMES (g_file_peek_path (location), g_file_peek_path (directory)));
  g_assert_cmpuint (combined->runs->len, ==, study->runs->len);
  assert_query_result (combined, "run", "duration", "", runs);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/round-trip/preserves-sample", test_preserves_sample);
  g_test_add_func ("/round-trip/preserves-edge-case-values", test_preserves_edge_case_values);
  g_test_add_func ("/round-trip/preserves-all-file-attributes", test_preserves_all_file_attributes);
  g_test_add_func ("/round-trip/preserves-empty-study", test_preserves_empty_study);
  g_test_add_func ("/round-trip/splits-tables-above-sqlite-column-limit",
                   test_splits_tables_above_sqlite_column_limit);
  g_test_add_func ("/round-trip/supports-schemas-above-sqlite-union-limit",
                   test_supports_schemas_above_sqlite_union_limit);
  g_test_add_func ("/round-trip/preserves-long-table", test_preserves_long_table);
  g_test_add_func ("/round-trip/stores-no-absolute-path", test_stores_no_absolute_path);
  g_test_add_func ("/round-trip/deduplicates-saved-study-and-inputs",
                   test_deduplicates_saved_study_and_inputs);
  g_test_add_func ("/round-trip/versions-of-one-file-are-separate-runs",
                   test_versions_of_one_file_are_separate_runs);
  g_test_add_func ("/round-trip/preserves-ranges-measurements-and-real-values",
                   test_preserves_ranges_measurements_and_real_values);
  g_test_add_func ("/round-trip/stores-no-host-name", test_stores_no_host_name);
  return g_test_run ();
}
