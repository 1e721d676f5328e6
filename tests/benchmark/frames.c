#include "tests/benchmark/frames.h"

static void
on_after_paint (GdkFrameClock *clock, gboolean *is_painted)
{
  *is_painted = TRUE;
}

void
wait_for_frame (GtkWidget *window)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (window);
  gboolean is_painted = FALSE;
  gulong handler_id = g_signal_connect_after (clock, "after-paint", G_CALLBACK (on_after_paint), &is_painted);

  while (!is_painted)
    g_main_context_iteration (NULL, TRUE);
  g_signal_handler_disconnect (clock, handler_id);
  gdk_display_sync (gtk_widget_get_display (window));
}
