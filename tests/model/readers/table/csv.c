#include "model/import/loader.h"
#include "model/import/table-files.h"
#include "tests/support/support.h"

#define TIMINGS "naive,64,0.002\nnaive,128,0.00825\ntiled,64,0.0005\n"

static void
assert_table_result (const char *text, const char *group_by, const char *metrics, const char *expected)
{
  g_autoptr (WgStudy) study = load_study_from_text ("table.csv", text);

  assert_query_result (study, group_by, metrics, "", expected);
}

static WgStudy *
load_with_overrides (const WgStudy *base, const char *path, const char *const *overrides)
{
  g_autoptr (GPtrArray) locations = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GError) error = NULL;
  WgStudy *study;

  g_ptr_array_add (locations, g_file_new_for_path (path));
  study = wg_study_load (base, &(WgLoadRequest){ locations, overrides }, &error);
  g_assert_no_error (error);
  return study;
}

static void
test_saved_forms_give_the_same_means (void)
{
  static const char *const texts[] = {
    "kernel,size,Time (ms)\nnaive,64,1.5\nnaive,64.000,2.5\nnaive,128,8.25\ntiled,64,0.5",
    "Timings;;\r\n;;\r\nkernel;size;Time (ms)\r\nnaive;64;1,5\r\nnaive;64;2,5\r\n;;\r\nnaive;128;8,25\r\ntiled;64;0,5\r\n",
    "kernel\tsize\tTime (ms)\nnaive\t64\t2\nkernel\tsize\tTime (ms)\nnaive\t128\t8250 us\ntiled\t64\t0.5\n",
    ",kernel,size,Time (ms)\n0,naive,64,2\n1,naive,128,8.25\n2,tiled,64,0.5\n",
    "kernel,size,Time (ms)\nnaive,64,2\nnaive,128,8.25\ntiled,64,0.5\nTotal,,10.75\n",
    "kernel,size,Time (ms)\nnaive,64,2\nnaive,128,8.25\n\nsize,Time (ms),kernel\n64,0.5,tiled\n",
    "kernel  size  Time (ms)\n-----\nnaive   64    2\nnaive   128   8.25\ntiled   64    0.5\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    assert_table_result (texts[i], "kernel,size", "Time (ms)", TIMINGS);
}

static void
test_units (void)
{
  assert_table_result ("k,t,gain\na,12.5 us,1.5x\nb,2 ms,2x\nc,7,3x\n", "k", "t,gain",
                       "a,1.25e-05,1.5\nb,0.002,2\nc,,3\n");
  assert_table_result ("k,t\n,ms\na,2\nb,4\n", "k", "t", "a,0.002\nb,0.004\n");
  assert_table_result ("Size (KiB),n\n4,1\n", "Size (KiB)", "Size (KiB)", "4,4096\n");
}

static void
test_header_with_other_unit_starts_table (void)
{
  assert_table_result ("n,t (ms)\n1,1.5\n2,2.5\nn,t (s)\n1,2\n2,3\n", "n", "t (ms),t (s)",
                       "1,0.0015,2\n2,0.0025,3\n");
}

static void
test_paths_are_redacted (void)
{
  assert_table_result ("n,/home/alice/a.log\n1,2\n", "n", "a.log", "1,2\n");
  assert_table_result ("input,t\n/home/alice/a.bin,1\nBM_copy/8,2\n", "input", "t", "BM_copy/8,2\na.bin,1\n");
  assert_table_result ("input,t\n/home/alice/in,1\n/home/alice/a/x/in,2\n/home/alice/b/x/in,3\n", "input",
                       "t", "a/x/in,2\nb/x/in,3\n~/in,1\n");
}

static void
test_wide_and_long_tables (void)
{
  assert_table_result ("kernel,128,256\nnaive,1.5,6\ntiled,1,2\n", "kernel", "256", "naive,6\ntiled,2\n");
  assert_table_result ("app,metric,value,unit\na,time,2,ms\na,ipc,1.5,\nb,time,300,us\n", "app", "time,ipc",
                       "a,0.002,1.5\nb,0.0003,\n");
}

static void
test_text_in_a_numeric_column_is_a_label (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("a.csv", "tile,t\n8,1\n16,OOM\n32,2\nauto,3\n");

  assert_query_result (study, "tile", "t", "", "8,1\n16,\n32,2\nauto,3\n");
  g_assert_true (has_study_note (study, "“OOM” is not a valid number"));
}

static void
test_column_names_have_no_other_meaning (void)
{
  assert_table_result ("run,size,time\n1,8,1\n2,8,3\n", "size", "time", "8,2\n");
  assert_table_result ("size,time,status\n8,1,ok\n8,3,ok\n16,9,timeout\n", "status", "time",
                       "ok,2\ntimeout,9\n");
  assert_table_result ("size,time,result\n8,1,PASS\n16,3,PASS\n", "size", "time", "8,1\n16,3\n");
  assert_table_result ("Name,Calls,Time\na,1,2\n", "Name", "Time", "a,2\n");
  assert_table_result ("file,line,opcode,n\nx,3,add,2\n", "file,line", "n", "x,3,2\n");
}

static void
test_total_label_requires_matching_sums (void)
{
  assert_table_result ("phase,t\ninit,1\nloop,2\ntotal,4\n", "phase", "t", "init,1\nloop,2\ntotal,4\n");
}

static void
test_long_table_is_parsed_in_parallel (void)
{
  g_autoptr (GString) text = g_string_new ("k,size,t\n");

  for (guint row = 0; row < 120000; row++)
    g_string_append_printf (text, "%c,%u,%u.5\n", 'a' + row % 2, 8 << row % 2, row);
  g_string_append (text, "Total,,7200000000\n");
  assert_table_result (text->str, "k,size", "t,records", "a,8,59999.5,60000\nb,16,60000.5,60000\n");
}

static void
test_overrides_survive_a_reload_and_can_be_reset (void)
{
  g_autofree char *path = write_scratch_file ("a.csv", "n,t,host\n1,2,x\n");
  g_autofree char *section = g_strconcat ("file=", path, NULL);
  g_autoptr (GFile) location = g_file_new_for_path (path);
  g_autoptr (WgColumnMapping) mapping =
      wg_read_column_mapping (location, WG_NAMES ("dimension=n", "unit:ms=#2", "ignore=host"), NULL, NULL);
  g_auto (GStrv) overrides = wg_column_mapping_to_overrides (mapping);
  g_autoptr (WgStudy) study = load_with_overrides (NULL, path, (const char *const *) overrides);
  g_autoptr (WgStudy) reloaded = load_with_overrides (study, path, NULL);
  g_autoptr (WgStudy) reset = load_with_overrides (reloaded, path, WG_NAMES (section));

  g_assert_cmpstrv (overrides, WG_NAMES ("dimension=n", "unit:ms=t", "ignore=host"));
  assert_query_result (reloaded, "n", "t", "", "1,0.002\n");
  g_assert_null (wg_study_find_metric (reloaded, "n"));
  g_assert_false (wg_study_has_values (reloaded, WG_TABLE_ANY, "host"));
  assert_query_result (reset, "host", "n,t", "", "x,1,2\n");
}

static void
test_role_turns_a_campaign_into_measurements (void)
{
  g_autofree char *path = write_scratch_file ("a.csv", "outcome,t\nSDC,2\nSDC,4\n");
  g_autoptr (WgStudy) study = load_with_overrides (NULL, path, WG_NAMES ("dimension=outcome"));

  assert_query_result (study, "outcome", "t", "", "SDC,3\n");
  g_assert_null (wg_study_find_metric (study, "sdc"));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/table/saved-forms-give-the-same-means", test_saved_forms_give_the_same_means);
  g_test_add_func ("/table/units", test_units);
  g_test_add_func ("/table/header-with-other-unit-starts-table", test_header_with_other_unit_starts_table);
  g_test_add_func ("/table/paths-are-redacted", test_paths_are_redacted);
  g_test_add_func ("/table/wide-and-long-tables", test_wide_and_long_tables);
  g_test_add_func ("/table/text-in-a-numeric-column-is-a-label", test_text_in_a_numeric_column_is_a_label);
  g_test_add_func ("/table/column-names-have-no-other-meaning", test_column_names_have_no_other_meaning);
  g_test_add_func ("/table/total-label-requires-matching-sums", test_total_label_requires_matching_sums);
  g_test_add_func ("/table/long-table-is-parsed-in-parallel", test_long_table_is_parsed_in_parallel);
  g_test_add_func ("/table/overrides-survive-a-reload-and-can-be-reset",
                   test_overrides_survive_a_reload_and_can_be_reset);
  g_test_add_func ("/table/role-turns-a-campaign-into-measurements",
                   test_role_turns_a_campaign_into_measurements);
  return g_test_run ();
}
