/* Tests that a study of every released format version loads without data loss. Never regenerate these
 * fixtures. */
#include "model/import/loader.h"
#include "model/store/header.h"
#include "tests/support/study-factory.h"

static void
test_loads_version_1 (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("studies/version-1.warpglass"));
  g_autoptr (WgResult) max_duration = wg_query_run (
      &(WgQuery){ NULL, WG_NAMES ("duration"), .aggregation_mode = WG_AGGREGATION_MODE_MAX }, study);

  g_assert_cmpuint (study->files->len, ==, 9);
  g_assert_cmpuint (study->listings->len, ==, 2);
  g_assert_true (has_study_note (study, "letter.txt: Skipped"));
  g_assert_cmpstr (wg_study_find_metric (study, "duration")->metric.unit, ==, "s");
  g_assert_cmpfloat (wg_result_get_value (max_duration, 0, 0), ==, 0.0031);

  assert_query_result (study, "run", "records", "",
                       "Simulated,7\ncounts,7\nnvprof-summary,2\nrows,3\nvisualizer,15\n");
  assert_query_result (study, "source_file,source_line", "latency,double_latency", "",
                       "demo.cu,3,64,128\ndemo.cu,4,5000000000,10000000000\ndemo.cu,5,1200,2400\n,,7,14\n");
  assert_query_result (
      study, "run,kernel", "launches,duration", "kind=kernel",
      "Simulated,fill,1,1e-06\nSimulated,scale<4>,1,3e-06\nnvprof-summary,\"scale<float, 4>\",2,0.004\n");
  assert_query_result (study, "run", "masked,sdc,unacceptable,due,other", "",
                       "counts,119,26,0,5,2\nrows,1,1,1,1,0\n");
  assert_query_result (study, "bit,opcode,register", "error", "run=rows",
                       "0,ld,%f1,0\n23,ld,%f1,0.125\n40,add,%rd2,\n");
  assert_query_result (study, "launch", "globalinsncount", "", "1,350\n2,50\n");
}

static void
test_current_schema_matches_fixture (void)
{
  g_autofree char *name = g_strdup_printf ("studies/version-%d.warpglass", WG_STUDY_VERSION);
  g_autoptr (GFile) fixture = g_file_new_for_path (get_fixture_path (name));
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path (name));
  g_autoptr (GFile) saved = save_scratch_study (study, "again.warpglass");
  const char *schema_query =
      "SELECT sql FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '*_[0-9]*' ORDER BY name";
  g_autofree char *expected = run_sql_as_csv (fixture, schema_query);

  /* A change to the table definitions requires a new format version. */
  assert_text (run_sql_as_csv (saved, schema_query), expected);
}

static void
test_loads_version_2 (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("studies/version-2.warpglass"));

  assert_query_result (study, "range", "duration,range_duration,self_duration", "",
                       "epoch,,10,6\nstep,1,4,4\n");
  assert_query_result (study, "density", "speedup", "density=0..2", "1e-05,6\n0.1,2\n1.10,4\n");
}

/* Saves @text, read as the file @name, and turns the study into what format 1 stored by running @sql. */
static GFile *
save_as_version_1 (const char *name, const char *text, const char *sql)
{
  g_autoptr (WgStudy) study = load_study_from_text (name, text);
  GFile *location = save_scratch_study (study, "old.warpglass");

  edit_database (location, "PRAGMA user_version = 1");
  edit_database (location, sql);
  return location;
}

static void
test_redefines_version_1_metrics (void)
{
  g_autoptr (GFile) location = save_as_version_1 (
      "a.csv",
      "Index,KernelName,gpu-id,BeginNs,EndNs,SQ_WAVES,VALUInsts\n0,k,0,10,20,1,10\n1,k,0,20,30,3,2\n",
      "UPDATE metrics SET rule = CASE name WHEN 'SQ_WAVES' THEN 'mean' ELSE 'sum' END WHERE name IN ('SQ_WAVES', 'VALUInsts')");
  g_autoptr (WgStudy) study = load_study_from_path (g_file_peek_path (location));

  assert_query_result (study, "", "SQ_WAVES,VALUInsts", "", "4,4\n");
}

static void
test_reclassifies_version_1_outcomes (void)
{
  g_autoptr (WgStudy) saved = make_study_from_text (
      &wg_injections_schema, "outcome;verdict\nMasked;masked\nCrash;other\nUncategorized;other\nodd;other");
  g_autoptr (GFile) location = save_scratch_study (saved, "old.warpglass");
  g_autoptr (GPtrArray) locations = g_ptr_array_new ();
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (WgStudy) classified = NULL;

  edit_database (location, "PRAGMA user_version = 1");
  g_ptr_array_add (locations, location);
  study = wg_study_load (NULL, &(WgLoadRequest){ locations }, NULL);
  g_assert_true (g_pattern_match_simple ("*1 of 4*“odd”*", study->rate_error));
  classified = wg_study_load (NULL, &(WgLoadRequest){ locations, WG_NAMES ("sdc=odd") }, NULL);
  assert_query_result (classified, "", "masked,sdc,due,other", "", "1,1,1,1\n");
  g_assert_null (classified->rate_error);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/versions/loads-version-1", test_loads_version_1);
  g_test_add_func ("/versions/current-schema-matches-fixture", test_current_schema_matches_fixture);
  g_test_add_func ("/versions/loads-version-2", test_loads_version_2);
  g_test_add_func ("/versions/redefines-version-1-metrics", test_redefines_version_1_metrics);
  g_test_add_func ("/versions/reclassifies-version-1-outcomes", test_reclassifies_version_1_outcomes);
  return g_test_run ();
}
