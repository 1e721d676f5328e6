/* Helpers for the tests of traces and profiler databases. */
#pragma once

#include "model/study/study.h"

/* Creates the database @name in the scratch directory by executing @sql. Returns its path. */
char *write_scratch_database (const char *name, const char *sql);
/* Like write_scratch_database(), with the statements in tests/fixtures/@fixture followed by @extra_sql. */
char *write_fixture_database (const char *name, const char *fixture, const char *extra_sql);

/* Saves and reopens @study. Asserts that all fields of all records are unchanged, and that the file does not
 * contain "secret", with which fixtures mark private data. */
void assert_saves_without_secrets (const WgStudy *study);
