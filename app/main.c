/* Entry point of the warpglass GUI. */
#include "app/startup.h"
#include "ui/application/application.h"

#include <glib/gi18n.h>

/* The libraries of a bundle have the locale directory of the build machine compiled in, so its launcher names
 * the actual one. Each library binds its own domain during startup, which is why this runs afterwards. */
static void
bind_library_translations (void)
{
  static const char *const domains[] = { "glib20", "gtk40", "libadwaita" };
  const char *directory = g_getenv ("WARPGLASS_LIBRARY_LOCALEDIR");

  for (gsize i = 0; directory != NULL && i < G_N_ELEMENTS (domains); i++)
    bindtextdomain (domains[i], directory);
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) arguments = wg_init_program (argv);
  g_autoptr (GtkApplication) application = wg_application_new ();

  g_signal_connect_after (application, "startup", G_CALLBACK (bind_library_translations), NULL);
  return g_application_run (G_APPLICATION (application), g_strv_length (arguments), arguments);
}
