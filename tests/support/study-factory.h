/* Helpers that build studies without a reader, and that save and inspect study files. */
#pragma once

#include "tests/support/support.h"

/* @text is a header line followed by one line per record, with semicolon-separated cells. A header cell is
 * the name of a dimension, or NAME:AGGREGATION[:UNIT] for a metric. A metric cell is empty, VALUE or
 * VALUE/LOW/HIGH. */
WgTable *make_table_from_text (const WgTableSchema *schema, const char *text);
/* Returns a file with one run. Takes ownership of @table, which may be NULL. */
WgFile *make_file_from_table (const char *name, WgTable *table);
/* Takes ownership of the files. */
WgStudy *make_study_from_files (WgFile *first_file, ...) G_GNUC_NULL_TERMINATED;
WgStudy *make_study_from_text (const WgTableSchema *schema, const char *text);

/* Returns the location of @name in the scratch directory. Deletes any existing file at that location. */
GFile *get_scratch_location (const char *name);
GFile *save_scratch_study (const WgStudy *study, const char *name);
GBytes *read_file_bytes (GFile *location);
guint count_directory_entries (GFile *directory);

/* Runs @sql on the saved @study and returns the result rows as CSV, without the header. */
char *run_sql_as_csv (GFile *study, const char *sql);
/* Runs @sql on the database at @location directly through SQLite, as an external program would. */
void edit_database (GFile *location, const char *sql);

#define assert_text(call, expected)                                                                          \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autofree char *actual_text = (call);                                                                   \
    g_assert_cmpstr (actual_text, ==, expected);                                                             \
  }                                                                                                          \
  G_STMT_END
