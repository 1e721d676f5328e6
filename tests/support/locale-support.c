#include "tests/support/locale-support.h"

#include "tests/support/study-factory.h"

/* Systems with the GNU C library usually have few compiled locales. macOS and Windows include all of theirs.
 */
void
provide_locale (const char *name)
{
#ifdef __GLIBC__
  g_autofree char *locale = g_strconcat (name, ".UTF-8", NULL);
  g_autoptr (GFile) target = get_scratch_location (locale);
  g_autofree char *directory = g_path_get_dirname (g_file_peek_path (target));
  g_autoptr (GError) error = NULL;
  g_autoptr (GSubprocess) localedef = g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, &error, "localedef", "-i",
                                                        name, "-f", "UTF-8", g_file_peek_path (target), NULL);

  g_assert_no_error (error);
  g_subprocess_wait_check (localedef, NULL, &error);
  g_assert_no_error (error);
  g_setenv ("LOCPATH", directory, TRUE);
#endif
}
