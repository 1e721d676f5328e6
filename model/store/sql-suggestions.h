/* Suggestions for SQL statements on the records of a study. */
#pragma once

#include "model/study/study.h"

/* Returns an example statement that is valid for @study and has a chartable result. */
char *wg_sql_suggest_statement (const WgStudy *study);

/* Returns the non-empty columns of the SQL view of @schema, quoted where SQL requires it. */
GStrv wg_sql_list_columns (const WgStudy *study, const WgTableSchema *schema);
