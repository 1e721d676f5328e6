#include "tests/support/support.h"

#include <stdio.h>

#include "model/base/error.h"
#include "model/import/loader.h"
#include "model/query/csv.h"
#include "model/study/predicate-format.h"

/* The sanitizers call these functions. The fontconfig cache is never freed. For a leak's stack through GLib,
 * set ASAN_OPTIONS=fast_unwind_on_malloc=0, which makes the tests about six times as slow. */
const char *__asan_default_options (void);
const char *__lsan_default_suppressions (void);

const char *
__asan_default_options (void)
{
  return "print_suppressions=0";
}

const char *
__lsan_default_suppressions (void)
{
  return "leak:libfontconfig\n";
}

#if defined(__SANITIZE_ADDRESS__) && !GLIB_CHECK_VERSION(2, 76, 0)
#include <sanitizer/lsan_interface.h>

static void
ignore_directory_leaks (void)
{
  const void *paths[] = { g_get_home_dir (),           g_get_user_cache_dir (),  g_get_user_config_dir (),
                          g_get_user_data_dir (),      g_get_user_state_dir (),  g_get_user_runtime_dir (),
                          g_get_system_config_dirs (), g_get_system_data_dirs () };

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    __lsan_ignore_object (paths[i]);
}

/* This GLib leaks the paths of each test case's isolated directories. Printing the result is its only hook.
 */
static void
print_test_output (const char *text)
{
  if (g_str_has_prefix (text, "ok "))
    ignore_directory_leaks ();
  (void) fputs (text, stdout);
  (void) fflush (stdout);
}
#define IGNORE_DIRECTORY_LEAKS() g_set_print_handler (print_test_output)
#else
#define IGNORE_DIRECTORY_LEAKS()
#endif

void
init_tests (int *argc, char ***argv)
{
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  g_test_init (argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  IGNORE_DIRECTORY_LEAKS ();
}

char *
write_scratch_file (const char *name, const char *text)
{
  g_autofree char *scratch_directory = g_build_filename (g_get_user_data_dir (), "scratch", NULL);
  char *path = g_canonicalize_filename (name, scratch_directory);
  g_autofree char *directory = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (directory, 0700), ==, 0);
  g_assert_true (g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
  return path;
}

const char *
get_fixture_path (const char *name)
{
  return g_test_get_filename (G_TEST_DIST, "fixtures", name, NULL);
}

WgStudy *
try_load_study (const char *const *paths, GError **error)
{
  g_autoptr (GPtrArray) locations = g_ptr_array_new_with_free_func (g_object_unref);

  for (; *paths != NULL; paths++)
    g_ptr_array_add (locations, g_file_new_for_commandline_arg (*paths));
  return wg_study_load (NULL, &(WgLoadRequest){ locations }, error);
}

WgStudy *
load_study_from_path (const char *path)
{
  g_autoptr (GError) error = NULL;
  WgStudy *study = try_load_study (WG_NAMES (path), &error);

  g_assert_no_error (error);
  return study;
}

WgStudy *
load_study_from_text (const char *name, const char *text)
{
  g_autofree char *path = write_scratch_file (name, text);

  return load_study_from_path (path);
}

WgStudy *
load_sample_study (void)
{
  g_autoptr (GFile) location = wg_sample_get_location ();
  g_autofree char *uri = g_file_get_uri (location);

  return load_study_from_path (uri);
}

void
assert_load_fails (const char *path, int error_code, const char *substring)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (try_load_study (WG_NAMES (path), &error));
  g_assert_error (error, WG_ERROR, error_code);
  g_assert_nonnull (strstr (error->message, substring));
  g_assert_null (strstr (error->message, "/home/"));
}

WgSelection *
parse_selection (const char *where)
{
  g_auto (GStrv) predicates = g_strsplit (where, ";", -1);
  WgSelection *selection = wg_selection_new ();

  for (char **text = predicates; *text != NULL; text++)
    {
      g_autoptr (GError) error = NULL;
      WgPredicate *predicate = wg_predicate_parse (NULL, *text, &error);

      g_assert_no_error (error);
      wg_selection_set_predicate (selection, predicate);
    }
  return selection;
}

char *
run_query_as_csv (const WgStudy *study, const char *group_by, const char *metrics, const char *where)
{
  g_auto (GStrv) dimensions = g_strsplit (group_by, ",", -1);
  g_auto (GStrv) metric_names = g_strsplit (metrics, ",", -1);
  g_autoptr (WgSelection) selection = parse_selection (where);
  WgQuery query = { (const char *const *) dimensions, (const char *const *) metric_names, selection };
  g_autoptr (WgResult) result = wg_query_run (&query, study);
  GString *text = g_string_new (NULL);

  wg_result_append_csv (text, result, &query);
  /* Removes the header, which only repeats @group_by and @metrics. */
  return g_string_free (g_string_erase (text, 0, strcspn (text->str, "\n") + 1), FALSE);
}

gboolean
has_study_note (const WgStudy *study, const char *substring)
{
  for (guint i = 0; i < study->notes->len; i++)
    {
      g_autofree char *note = wg_study_note_to_text (wg_study_get_note (study, i));

      if (strstr (note, substring) != NULL)
        return TRUE;
    }
  return FALSE;
}
