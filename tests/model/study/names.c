/* Tests kernel names and run names. */
#include "model/gpu/kernel-name.h"
#include "model/import/format-relations.h"
#include "tests/support/study-factory.h"

/* Parses @symbol and returns "name|template|parameters|arguments…". */
static char *
format_parsed_name (const char *symbol)
{
  GString *text = g_string_new (NULL);
  WgKernelName name;

  wg_kernel_name_parse (symbol, &name);
  g_string_printf (text, "%s|%s|%s", wg_value_to_text (name.name), wg_value_to_text (name.template_name),
                   wg_value_to_text (name.parameters));
  for (guint i = 0; i < name.n_arguments; i++)
    g_string_append_printf (text, "|%s", wg_value_to_text (name.arguments[i]));
  return g_string_free (text, FALSE);
}

static void
test_symbol_variants_have_same_name (void)
{
  for (const char *const *symbol =
           WG_NAMES ("_Z5scaleIfLi4EEvPT_", "void scale<float, int=4>(float*)",
                     "void scale<float, (int)4>(float *)", "void scale<float,4u>(float*) [clone .kd]");
       *symbol != NULL; symbol++)
    assert_text (format_parsed_name (*symbol), "scale<float, 4>|scale|(float*)|float|4");
}

static void
test_parses_complex_and_malformed_symbols (void)
{
  assert_text (format_parsed_name ("f"), "f|f|");
  assert_text (format_parsed_name (""), "||");
  assert_text (format_parsed_name ("_Znonsense"), "_Znonsense|_Znonsense|");
  assert_text (format_parsed_name ("k<bool=1, int=-2>"), "k<true, -2>|k||true|-2");
  assert_text (format_parsed_name ("k<const float *, pair<int, int> >()"),
               "k<float const*, pair<int, int>>|k|()|float const*|pair<int, int>");
  assert_text (format_parsed_name ("<unnamed>::k<1>(int)"),
               "(anonymous namespace)::k<1>|(anonymous namespace)::k|(int)|1");
  assert_text (format_parsed_name ("k<{lambda(int, int)#2}>(int)"),
               "k<{lambda(int, int)#2}>|k|(int)|{lambda(int, int)#2}");
  assert_text (format_parsed_name ("cut<float, pai"), "cut<float, pai|cut||float");
  assert_text (format_parsed_name ("[CUDA memcpy HtoD]"), "[CUDA memcpy HtoD]|[CUDA memcpy HtoD]|");
}

static void
test_parses_random_symbols (void)
{
  const char *const *tokens =
      WG_NAMES ("<", ">", "(", ")", ",", " ", "*", "&", "const ", "bool=", "1", "u", "-", "_Z", "true", "k");
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < 20000; i++)
    {
      g_autoptr (GString) symbol = g_string_new ("k");
      WgKernelName name;

      for (guint j = 0; j < i % 12; j++)
        g_string_append (symbol, tokens[g_rand_int_range (rand, 0, 16)]);
      wg_kernel_name_parse (symbol->str, &name);
      g_assert_true (g_str_has_prefix (wg_value_to_text (name.name), wg_value_to_text (name.template_name)));
    }
}

static void
test_kernels_match_across_tools (void)
{
  g_autoptr (WgStudy) study = make_study_from_files (
      make_file_from_table (
          "a", make_table_from_text (&wg_kernels_schema,
                                     "symbol\nvoid k<float, bool=1>(float*)\nf(int)\nf(float)\nmemcpyHtoD")),
      make_file_from_table ("b", make_table_from_text (&wg_kernels_schema, "symbol\nvoid k<float,1>(T1 *)")),
      NULL);

  assert_query_result (
      study, "kind,template,kernel,arg2", "launches", "",
      "copy,memcpyHtoD,memcpyHtoD,,1\nkernel,f,f(float),,1\nkernel,f,f(int),,1\nkernel,k,\"k<float, true>\",true,2\n");
}

static WgFile *
make_file (const char *directory, const char *name, const char *format)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  WgFile *file = make_file_from_table (name, make_table_from_text (&wg_kernels_schema, "symbol\nk"));

  file->directory_id = g_str_hash (directory);
  file->directory_name = wg_intern_text (directory);
  file->format = format;
  g_ptr_array_add (files, file);
  wg_set_format_relations (files, 0);
  return file;
}

static void
test_runs_are_named_after_files (void)
{
  g_autoptr (WgStudy) study =
      make_study_from_files (make_file ("old", "times.csv", "made"),
                             make_file ("new", "times.csv.gz", "made"), make_file ("new", "size0.5", "made"),
                             make_file ("new", "x.csv", "made"), make_file ("new", "x.txt", "made"), NULL);
  g_autoptr (WgStudy) renamed =
      wg_study_copy_with_setting (study, WG_SETTING_RUN_NAME, wg_study_get_run (study, 0)->key, "x.csv");

  assert_query_result (study, "run", "", "", "new/times\nold/times\nsize0.5\nx.csv\nx.txt\n");
  assert_query_result (renamed, "run", "", "", "new/times\nsize0.5\nx.csv\nx.csv (2)\nx.txt\n");
}

static void
test_simulator_files_are_grouped_by_directory (void)
{
  g_autoptr (WgStudy) study = make_study_from_files (
      make_file ("one", "a.log", "gpgpu-sim-log"), make_file ("one", "stats", "gpgpu-sim-lines"),
      make_file ("two", "b.log", "gpgpu-sim-log"), make_file ("two", "c.log", "gpgpu-sim-log"),
      make_file ("two", "stats", "gpgpu-sim-lines"), NULL);

  assert_query_result (study, "run", "records", "", "b,1\nc,1\none,2\nstats,1\n");
}

static void
test_runs_of_one_file_have_distinct_names (void)
{
  WgFile *file = make_file ("folder", "all.log", "made");
  WgTable *second_run_table = make_table_from_text (&wg_kernels_schema, "symbol\nk\nk");
  g_autoptr (WgStudy) study = NULL;

  second_run_table->run = 1;
  g_ptr_array_add (file->commands, (gpointer) "./app 64");
  g_ptr_array_add (file->tables, second_run_table);
  g_ptr_array_add (file->tables, make_table_from_text (&wg_kernels_schema, "symbol\nk"));
  study = make_study_from_files (file, NULL);
  assert_query_result (study, "run,record", "", "", "./app 64,1\n./app 64,2\nall #1,1\nall #1,2\n");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/names/symbol-variants-have-same-name", test_symbol_variants_have_same_name);
  g_test_add_func ("/names/parses-complex-and-malformed-symbols", test_parses_complex_and_malformed_symbols);
  g_test_add_func ("/names/parses-random-symbols", test_parses_random_symbols);
  g_test_add_func ("/names/kernels-match-across-tools", test_kernels_match_across_tools);
  g_test_add_func ("/names/runs-are-named-after-files", test_runs_are_named_after_files);
  g_test_add_func ("/names/simulator-files-are-grouped-by-directory",
                   test_simulator_files_are_grouped_by_directory);
  g_test_add_func ("/names/runs-of-one-file-have-distinct-names", test_runs_of_one_file_have_distinct_names);
  return g_test_run ();
}
