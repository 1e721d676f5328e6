/* Baseline for the startup time: measures an empty libadwaita window up to its first frame. */
#include <adwaita.h>

#include "tests/benchmark/frames.h"
#include "tests/benchmark/samples.h"

int
main (void)
{
  g_autoptr (AdwApplication) application = adw_application_new (NULL, G_APPLICATION_NON_UNIQUE);
  GtkWidget *window, *box;

  if (!g_application_register (G_APPLICATION (application), NULL, NULL))
    return 1;
  window = adw_application_window_new (GTK_APPLICATION (application));
  box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append (GTK_BOX (box), adw_header_bar_new ());
  adw_application_window_set_content (ADW_APPLICATION_WINDOW (window), box);
  gtk_window_set_default_size (GTK_WINDOW (window), WINDOW_WIDTH, WINDOW_HEIGHT);
  gtk_window_present (GTK_WINDOW (window));
  wait_for_frame (window);
  print_elapsed_time ("shown", "window", 0);
  gtk_window_destroy (GTK_WINDOW (window));
  return 0;
}
