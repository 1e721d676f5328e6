#include "model/base/error.h"
#include "model/import/loader.h"
#include "model/import/table-files.h"
#include "tests/support/support.h"

#define UNKNOWN_COLUMNS_CSV get_fixture_path ("campaigns/unfamiliar.csv")

static WgStudy *
load_with_overrides (const char *path, const char *const *overrides, GError **error)
{
  g_autoptr (GPtrArray) locations = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (locations, g_file_new_for_path (path));
  return wg_study_load (NULL, &(WgLoadRequest){ locations, overrides }, error);
}

static void
test_reads_injection_rows (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("campaigns/rows.csv"));

  assert_query_result (
      study, "kernel,line,bit,field,direction,class", "error,time", "",
      "blur,30,0,mantissa,0→1,masked,0,0.25\nblur,30,23,exponent,1→0,sdc,0.125,0.25\nblur,35,40,5,0→1,due,,0.5\n");
  g_assert_cmpuint (study->notes->len, ==, 0);
}

static void
test_recognizes_column_aliases (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("mine.csv", "Campaign of May;;;;;\n\n"
                                        "Function;Instruction;Bit Position;Type;Time (ms);Result\n"
                                        "blur;ld.global.f32;64;transient;1,5;benign\n"
                                        "Function;Instruction;Bit Position;Type;Time (ms);Result\n"
                                        ";;;;;\n"
                                        "blur;add.s64;1;stuck;2,5;Crash\n");

  assert_query_result (study, "kernel,opcode,type,Type (2),bit,class", "time", "",
                       "blur,add,s,stuck,0,due,0.0025\nblur,ld,f,transient,63,masked,0.0015\n");
  g_assert_true (has_study_note (study, "are 1-based"));
}

static void
test_redacts_private_text (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("mine.csv", "input,dmesg,outcome\n/home/someone/a.bin,lab-machine,SDC\n");

  assert_query_result (study, "input", "sdc", "", "a.bin,1\n");
  g_assert_false (wg_study_has_values (study, WG_TABLE_ANY, "dmesg"));
}

static void
test_redaction_does_not_merge_labels (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "mine.csv", "app,outcome\n/home/someone/bfs/run,SDC\n/home/someone/lud/run,DUE\n");

  assert_query_result (study, "app", "sdc", "", "bfs/run,1\nlud/run,0\n");
}

static void
test_reads_outcome_counts (void)
{
  g_autoptr (WgStudy) study = load_study_from_path (get_fixture_path ("campaigns/counts.csv"));

  assert_query_result (study, "kernel,line,opcode,type", "injections,masked,sdc,due,other", "",
                       "blur,30,ld,f,100,70,25,5,0\nblur,41,setp,s,12,9,1,0,2\n,,,,40,40,0,0,0\n");
  g_assert_true (has_study_note (study, "40 runs have no recorded injection"));
}

static void
test_ambiguous_counts_add_note (void)
{
  static const struct
  {
    const char *text, *expected_csv, *expected_note;
  } cases[] = {
    { "unit,Faults injected,SDC total,SDC multiple,Hang\nALU,100,30,4,5\n", "65,30,5\n", "the remainder of" },
    { "unit,Masked,SDC,DUE,Hang,Total\nALU,6,3,2,1,12\nTotal,6,3,2,1,12\n", "6,3,3\n",
      "total or mean of other rows" },
    { "Masked,SDC,DUE,Hang\n50,30,20,1\n", "50,30,20\n", "“Hang” is not counted" },
    { "Masked,SDC,DUE\n6,3,2\n0.5,0.3,0.2\n", "6,3,2\n", "not a whole number" },
    { "bit,line,outcome\n1,1,SDC\n2,1,DUE\nremark,,\n", "0,1,1\n", "has no outcome" },
    { "id,Masked,SDC,DUE\n1,6,3,2\n2,x,y,z\n3,1,1,1\n", "7,4,3\n", "has no outcome" },
    { "outcome,count\nMasked,7\nSDC,2\n", "7,2,0\n", "is the number of runs" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgStudy) study = load_study_from_text ("counts.csv", cases[i].text);

      assert_query_result (study, "", "masked,sdc,due", "", cases[i].expected_csv);
      g_assert_true (has_study_note (study, cases[i].expected_note));
    }
}

static void
test_applies_column_overrides (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgStudy) study =
      load_with_overrides (UNKNOWN_COLUMNS_CSV,
                           WG_NAMES ("outcome=ende", "kernel=Routine", "bit=#3", "bit-base=1", "masked=ok",
                                     "sdc=falsch", "line=Zeile"),
                           &error);

  g_assert_no_error (error);
  assert_query_result (study, "kernel,bit,outcome,class", "Abweichung", "",
                       "blur,0,ok,masked,0\nblur,31,falsch,sdc,0.5\nfill,8,Absturz,other,0\n");
  g_assert_true (has_study_note (study, "no column “Zeile”"));
  g_assert_true (has_study_note (study, "outcome “Absturz”"));

  g_assert_null (load_with_overrides (UNKNOWN_COLUMNS_CSV, WG_NAMES ("colour=Ende"), &error));
  g_assert_error (error, WG_ERROR, WG_ERROR_USAGE);
}

static void
test_rejects_unmapped_columns (void)
{
  g_autofree char *path = write_scratch_file ("unfamiliar.csv", "Lauf,Routine,Ende\na,blur,gut\n");
  g_autoptr (WgStudy) numeric_study = load_study_from_path (UNKNOWN_COLUMNS_CSV);
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (wg_study_get_file (numeric_study, 0)->format, ==, "table");
  g_assert_null (load_with_overrides (path, NULL, &error));
  g_assert_error (error, WG_ERROR, WG_ERROR_UNMAPPED_COLUMNS);
  g_assert_true (
      g_pattern_match_simple ("unfamiliar.csv: *--column outcome=*Lauf, Routine*", error->message));
}

static void
test_rejects_plain_text (void)
{
  g_autofree char *path = write_scratch_file (
      "notes.txt",
      "Each row has the\nkernel, bit, outcome, error\nand more besides.\nThen, outcome, error.\nThe end\n");
  g_autoptr (GError) error = NULL;

  g_assert_null (load_with_overrides (path, NULL, &error));
  g_assert_error (error, WG_ERROR, WG_ERROR_UNKNOWN_FORMAT);
}

/* In a file with a header row, the 15th cell is not parsed as the G-SEPM flag. */
static void
test_header_prevents_gsepm_detection (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "mine.csv", "a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q\n1,blur,k,3,4,5,0x20,40,ld,32,f,%f1,2,0.5s,1,SDC,0.5\n");

  assert_query_result (study, "o,direction", "sdc", "", "1,,1\n");
}

static void
test_mapping_round_trip (void)
{
  g_autoptr (GFile) location = g_file_new_for_path (get_fixture_path ("campaigns/counts.csv"));
  g_autoptr (WgColumnMapping) mapping = wg_read_column_mapping (location, NULL, NULL, NULL);
  g_autoptr (WgColumnMapping) restored = NULL;
  g_auto (GStrv) overrides = NULL;

  g_assert_cmpstr (mapping->preview->header[2], ==, "inst_text");
  g_assert_cmpstr (wg_table_preview_get_cell (mapping->preview, 0, 2), ==, "ld.global.f32 %f1, [%rd1];");
  g_assert_cmpint (wg_column_mapping_find_cell (mapping, "sdc"), ==, 6);
  g_assert_true (wg_column_mapping_is_complete (mapping));

  wg_column_mapping_assign_cell (mapping, 1, NULL);
  wg_column_mapping_assign_cell (mapping, 8, wg_campaign_column_find ("due"));
  wg_column_mapping_assign_cell (mapping, 2, wg_campaign_column_find ("kernel"));
  mapping->bit_base = 1;
  overrides = wg_column_mapping_to_overrides (mapping);
  restored = wg_read_column_mapping (location, (const char *const *) overrides, NULL, NULL);
  for (guint cell_index = 0; cell_index < mapping->n_columns; cell_index++)
    g_assert_true (restored->columns[cell_index] == mapping->columns[cell_index]);
  g_assert_cmpint (restored->bit_base, ==, 1);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/campaigns/csv/reads-injection-rows", test_reads_injection_rows);
  g_test_add_func ("/campaigns/csv/recognizes-column-aliases", test_recognizes_column_aliases);
  g_test_add_func ("/campaigns/csv/redacts-private-text", test_redacts_private_text);
  g_test_add_func ("/campaigns/csv/redaction-does-not-merge-labels", test_redaction_does_not_merge_labels);
  g_test_add_func ("/campaigns/csv/reads-outcome-counts", test_reads_outcome_counts);
  g_test_add_func ("/campaigns/csv/ambiguous-counts-add-note", test_ambiguous_counts_add_note);
  g_test_add_func ("/campaigns/csv/applies-column-overrides", test_applies_column_overrides);
  g_test_add_func ("/campaigns/csv/rejects-unmapped-columns", test_rejects_unmapped_columns);
  g_test_add_func ("/campaigns/csv/rejects-plain-text", test_rejects_plain_text);
  g_test_add_func ("/campaigns/csv/header-prevents-gsepm-detection", test_header_prevents_gsepm_detection);
  g_test_add_func ("/campaigns/csv/mapping-round-trip", test_mapping_round_trip);
  return g_test_run ();
}
