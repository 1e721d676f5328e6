/* Helpers for all tests: they load studies from text and return query results as CSV. */
#pragma once

#include "model/query/query.h"

/* Call this first in main(). It gives each test case a separate home directory and scratch directory, which
 * are removed when the case ends. */
void init_tests (int *argc, char ***argv);

/* Writes @text to the file @name in the scratch directory; @name may include subdirectories. Returns the
 * path; free it with g_free(). */
char *write_scratch_file (const char *name, const char *text);
/* Returns the path of tests/fixtures/@name. */
const char *get_fixture_path (const char *name);

WgStudy *try_load_study (const char *const *paths, GError **error);
WgStudy *load_study_from_path (const char *path);
WgStudy *load_study_from_text (const char *name, const char *text);
WgStudy *load_sample_study (void);
/* Asserts that loading @path fails with @error_code, and that the message contains @substring and no home
 * directory. */
void assert_load_fails (const char *path, int error_code, const char *substring);

/* Returns the query result as CSV, without the header. @group_by and @metrics are comma-separated lists, and
 * @where is a semicolon-separated list of predicates. Each may be empty. */
char *run_query_as_csv (const WgStudy *study, const char *group_by, const char *metrics, const char *where);
WgSelection *parse_selection (const char *where);

gboolean has_study_note (const WgStudy *study, const char *substring);

#define assert_query_result(study, group_by, metrics, where, expected)                                       \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autofree char *actual_csv = run_query_as_csv (study, group_by, metrics, where);                        \
    g_assert_cmpstr (actual_csv, ==, expected);                                                              \
  }                                                                                                          \
  G_STMT_END
