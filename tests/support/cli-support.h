/* Helpers that run the warpglass-cli executable in the scratch directory. */
#pragma once

#include "tests/support/study-factory.h"

/* Splits @command_line into arguments by shell rules, runs warpglass-cli, and asserts that it exits with
 * @expected_status. Returns the standard output if @expected_status is 0, and otherwise the standard
 * error. */
char *run_cli (int expected_status, const char *command_line);
/* Calls run_cli() and asserts that the returned text contains @substring. */
void assert_cli_prints (const char *command_line, int expected_status, const char *substring);

/* Asserts that @command_line succeeds, and that its standard error contains @substring. */
void assert_cli_prints_note (const char *command_line, const char *substring);

void create_scratch_file (const char *name, const char *text);
/* Returns the contents of the file @name in the scratch directory. */
char *read_scratch_file (const char *name);
