#include "ui/application/help.h"

#include <glib/gi18n.h>

#include "ui/widgets/widgets.h"

static const struct
{
  const char *heading, *text;
} topics[] = {
  { N_ ("Open"),
    N_ ("Open the reports, traces or text output of Nsight Compute, Nsight Systems, nvprof, PyTorch, rocprof, GPGPU-Sim or a fault injector, or a table of your own. Keep the PTX and the CUDA source in the same folder to see them beside the numbers. Add more files to compare runs.") },
  { N_ ("Select"),
    /* Translators: %s is Ctrl, or Command on macOS. */
    N_ ("Click a line, a bar, a slice or a legend entry, and every other view shows only that. %s adds to the selection, Shift takes a range, and Esc clears it. Hover over anything for its exact value and what it means.") },
  { N_ ("Diagnose"),
    N_ ("The Kernel page says whether memory, compute or latency limits a kernel. The findings in the sidebar are ranked by the time that they could save; click one to see its line. The Timeline page shows what launched each kernel.") },
  { N_ ("Compare"),
    /* Translators: %s is Ctrl, or Command on macOS. */
    N_ ("The Compare page gives the speedup between two runs, kernels or parameter values, and the metrics and lines that changed. The sidebar chooses which run the other pages show; %s puts several side by side.") },
  { N_ ("Read fault outcomes"),
    N_ ("Masked means that the output was right, SDC that it was wrong with no warning, and DUE that the program crashed or hung. A faint pie rests on few injections. The Faults page shows which instructions, bits and threads matter, and what to protect within a budget.") },
  { N_ ("Export"),
    N_ ("Each chart’s menu exports it as PNG, SVG, PDF or CSV, or copies the warpglass-cli command that draws it again. The Figures page previews figures at print size, and rewrites them all after new measurements. A saved study holds all data and settings, and opens without the original files.") },
};

void
wg_show_help (GtkWindow *parent)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);

  gtk_widget_add_css_class (box, "dialog-body");
  for (gsize i = 0; i < G_N_ELEMENTS (topics); i++)
    {
      g_autofree char *text = g_strdup_printf (_ (topics[i].text), WG_PRIMARY_NAME);
      GtkWidget *paragraph = wg_paragraph_new (text, NULL);

      gtk_widget_set_margin_bottom (paragraph, 14);
      gtk_box_append (GTK_BOX (box), wg_label_new (_ (topics[i].heading), "heading"));
      gtk_box_append (GTK_BOX (box), paragraph);
    }
  wg_present_scrolled_dialog (parent, _ ("Help"), box, 640, 560);
}
