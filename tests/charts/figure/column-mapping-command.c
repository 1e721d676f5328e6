/* Tests that a column mapping from the dialog persists across a reload and appears in the copied command. */
#include "model/base/error.h"
#include "model/import/loader.h"
#include "model/import/outcome-labels.h"
#include "model/import/table-files.h"
#include "tests/support/chart-support.h"
#include "tests/support/study-factory.h"

static void
add_file (GPtrArray *locations, const char *name, const char *text)
{
  g_autofree char *path = write_scratch_file (name, text);

  g_ptr_array_add (locations, g_file_new_for_path (path));
}

/* Maps the columns and outcome labels of the @unmapped files. The outcome label "bit" is also a column
 * name. */
static GStrv
create_column_mapping (GPtrArray *unmapped)
{
  g_autoptr (WgColumnMapping) mapping = wg_read_column_mapping (unmapped->pdata[0], NULL, NULL, NULL);
  g_autoptr (GPtrArray) outcome_labels =
      wg_list_outcome_labels (unmapped->pdata[0], WG_NAMES ("outcome=Ende"), NULL, NULL);
  g_autoptr (GStrvBuilder) column_options = g_strv_builder_new ();

  g_assert_cmpuint (outcome_labels->len, ==, 2);
  g_assert_cmpstr (outcome_labels->pdata[0], ==, "bit");
  wg_column_mapping_assign_cell (mapping, 1, wg_campaign_column_find ("outcome"));
  wg_column_mapping_set_severity (mapping, "gut", WG_SEVERITY_DUE);
  wg_column_mapping_set_severity (mapping, "gut", WG_SEVERITY_MASKED);
  wg_column_mapping_set_severity (mapping, "bit", WG_SEVERITY_SDC);
  mapping->bit_base = 1;
  wg_column_mapping_apply_to_files (mapping, unmapped, column_options);
  return g_strv_builder_end (column_options);
}

static void
test_mapping_applies_only_to_mapped_files (void)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) unmapped = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (WgStudy) study = NULL, reloaded = NULL;
  g_autoptr (WgChart) chart = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) columns = NULL;
  g_autofree char *command = NULL;

  add_file (files, "a.csv", "bit,Ende\n1,gut\n2,bit\n");
  add_file (files, "b.csv", "bit,Ende\n3,gut\n");
  add_file (files, "c.csv", "bit,outcome\n5,DUE\n");
  g_ptr_array_add (unmapped, g_object_ref (files->pdata[0]));
  g_ptr_array_add (unmapped, g_object_ref (files->pdata[1]));

  columns = create_column_mapping (unmapped);
  study = wg_study_load (NULL, &(WgLoadRequest){ files, (const char *const *) columns }, NULL);
  reloaded = wg_study_load (study, &(WgLoadRequest){ files }, NULL);
  assert_query_result (reloaded, "run,bit,class", "injections", "",
                       "a,0,masked,1\na,1,sdc,1\nb,2,masked,1\nc,5,due,1\n");

  chart = create_chart ("records", reloaded, "", "");
  command = format_chart_command (chart, NULL);
  g_assert_nonnull (strstr (
      command,
      "--column bit=bit --column outcome=Ende --column masked=gut --column sdc=bit --column bit-base=1 --column "));

  g_assert_null (wg_study_load (NULL, &(WgLoadRequest){ files, WG_NAMES ("file=d.csv") }, &error));
  g_assert_error (error, WG_ERROR, WG_ERROR_USAGE);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/column-mapping-command/mapping-applies-only-to-mapped-files",
                   test_mapping_applies_only_to_mapped_files);
  return g_test_run ();
}
