#include "ui/application/shortcuts.h"

#include <glib/gi18n.h>

#include "ui/widgets/widgets.h"

/* An entry without accelerators is a heading. An entry without an action is handled by a widget. */
static const struct
{
  const char *label, *accelerators, *action;
} shortcuts[] = {
  { N_ ("Files") },
  { N_ ("Open files"), WG_PRIMARY_ACCEL "o", "win.open-files" },
  { N_ ("Open a folder"), WG_PRIMARY_ACCEL "<Shift>o", "win.open-folder" },
  { N_ ("Add files to the study"), WG_PRIMARY_ACCEL "i", "win.add-files" },
  { N_ ("Add a table from the clipboard"), WG_PRIMARY_ACCEL "v" },
  { N_ ("Reload the files"), WG_PRIMARY_ACCEL "r F5", "win.reload" },
  { N_ ("Undo a change to the study"), WG_PRIMARY_ACCEL "z" },
  { N_ ("Save the study"), WG_PRIMARY_ACCEL "s", "win.save" },
  { N_ ("Save the study as"), WG_PRIMARY_ACCEL "<Shift>s", "win.save-as" },
  { N_ ("Export the chart"), WG_PRIMARY_ACCEL "e", "win.export" },
  { N_ ("Export a report"), WG_PRIMARY_ACCEL "<Shift>e", "win.export-report" },
  { N_ ("Selection") },
  { N_ ("Navigate within a chart"), "Left Right Up Down" },
  { N_ ("Select"), "Return" },
  { N_ ("Add to the selection"), WG_PRIMARY_ACCEL "Return" },
  { N_ ("Select a range"), "<Shift>Return" },
  { N_ ("Clear the selection"), "Escape" },
  { N_ ("Previous selection"), "<Alt>Left", "win.back" },
  { N_ ("Next selection"), "<Alt>Right", "win.forward" },
  { N_ ("Charts") },
  { N_ ("Focus the next chart"), "F7", "win.next-chart" },
  { N_ ("Maximize the chart"), WG_PRIMARY_ACCEL "m", "win.maximize" },
  { N_ ("Find text, a metric or a column"), WG_PRIMARY_ACCEL "f", "win.find" },
  { N_ ("Copy the lines, or the image"), WG_PRIMARY_ACCEL "c" },
  { N_ ("Zoom the timeline"), "plus minus" },
  { N_ ("Scroll horizontally"), WG_PRIMARY_ACCEL "Left " WG_PRIMARY_ACCEL "Right" },
  { N_ ("Window") },
  { N_ ("Explore"), "<Alt>1", "win.page::explore" },
  { N_ ("Faults"), "<Alt>2", "win.page::faults" },
  { N_ ("Timeline"), "<Alt>3", "win.page::time" },
  { N_ ("Data"), "<Alt>4", "win.page::data" },
  { N_ ("Figures"), "<Alt>5", "win.page::figures" },
  { N_ ("Kernel"), "<Alt>6", "win.page::kernel" },
  { N_ ("Compare"), "<Alt>7", "win.page::compare" },
  { N_ ("Redo"), WG_PRIMARY_ACCEL "<Shift>z" },
  { N_ ("Show or hide the sidebar"), "F9", "win.sidebar" },
  { N_ ("New window"), WG_PRIMARY_ACCEL "n", "app.new-window" },
  { N_ ("Close the window"), WG_PRIMARY_ACCEL "w", "window.close" },
  { N_ ("Help"), "F1", "app.help" },
  { N_ ("Keyboard shortcuts"), WG_PRIMARY_ACCEL "question", "app.shortcuts" },
  { N_ ("Quit"), WG_PRIMARY_ACCEL "q", "app.quit" },
};

void
wg_shortcuts_install (GtkApplication *application)
{
  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    {
      g_auto (GStrv) accelerators =
          shortcuts[i].action != NULL ? g_strsplit (shortcuts[i].accelerators, " ", -1) : NULL;

      if (accelerators != NULL)
        gtk_application_set_accels_for_action (application, shortcuts[i].action,
                                               (const char *const *) accelerators);
    }
}

void
wg_show_shortcuts (GtkWindow *parent)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 24, NULL);

  gtk_widget_add_css_class (grid, "dialog-body");
  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    {
      GtkWidget *label =
          wg_paragraph_new (_ (shortcuts[i].label), shortcuts[i].accelerators == NULL ? "section" : NULL);

      gtk_widget_set_hexpand (label, TRUE);
      gtk_grid_attach (GTK_GRID (grid), label, 0, i, 1, 1);
      if (shortcuts[i].accelerators != NULL)
        gtk_grid_attach (GTK_GRID (grid), gtk_shortcut_label_new (shortcuts[i].accelerators), 1, i, 1, 1);
    }
  wg_present_scrolled_dialog (parent, _ ("Keyboard Shortcuts"), grid, 620, 560);
}
