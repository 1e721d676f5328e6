#include <stdio.h>
#include <stdlib.h>

#include "tests/fuzz/targets.h"

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

static const FuzzTarget *selected_target;

/* If @target_name is NULL, prints the names of all @targets instead. */
static void
select_target (const FuzzTarget *targets, const char *target_name)
{
  for (; targets->name != NULL; targets++)
    if (target_name == NULL)
      puts (targets->name);
    else if (g_str_equal (target_name, targets->name))
      selected_target = targets;
}

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  const char *target_name;

  g_setenv ("GIO_USE_VFS", "local", TRUE);
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  target_name = g_getenv ("WARPGLASS_FUZZ");
  select_target (fuzz_readers, target_name);
  select_target (fuzz_parsers, target_name);
  select_target (fuzz_traces, target_name);
  select_target (fuzz_figures, target_name);
  select_target (fuzz_tables, target_name);
  if (selected_target == NULL)
    exit (target_name == NULL ? EXIT_SUCCESS : EXIT_FAILURE);
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  selected_target->process_input ((WgSpan){ (const char *) data, size });
  return 0;
}
