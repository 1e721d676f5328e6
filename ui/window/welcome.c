#include "ui/window/welcome.h"

#include <glib/gi18n.h>

#include "model/io/directory.h"
#include "ui/dialogs/dialogs.h"
#include "ui/session/preferences.h"
#include "ui/widgets/widgets.h"

static const struct
{
  const char *tool, *command, *output;
} producers[] = {
  { "Nsight Compute", "ncu --set full --import-source yes -o report ./program", "report.ncu-rep" },
  { "Nsight Systems", "nsys profile --export sqlite -o report ./program", "report.sqlite" },
  { "PyTorch Profiler", "profiler.export_chrome_trace(\"trace.json\")", "trace.json" },
  { "rocprofv3", "rocprofv3 --runtime-trace -- ./program", "*_results.db" },
  { "nvprof", "nvprof --csv --log-file profile.csv ./program", "profile.csv" },
  { "GPGPU-Sim", "./program > run.log", "run.log, gpgpu_inst_stats.txt" },
  { "NVBitFI", "python run_injections.py standalone", "logs/*/results-*.txt" },
  { N_ ("Your own table"), "./benchmark > timings.csv", "*.csv, *.tsv, *.xlsx" },
};

static void
copy_command (GtkWidget *button, GtkLabel *command_label)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (button), gtk_label_get_text (command_label));
  wg_show_toast (button, _ ("Command copied"));
}

static void
add_command_rows (GtkGrid *grid)
{
  gtk_grid_attach (grid, wg_label_new (_ ("Tool"), "detail"), 0, 0, 1, 1);
  gtk_grid_attach (grid, wg_label_new (_ ("Command"), "detail"), 1, 0, 2, 1);
  gtk_grid_attach (grid, wg_label_new (_ ("File to open"), "detail"), 3, 0, 1, 1);
  for (guint i = 0; i < G_N_ELEMENTS (producers); i++)
    {
      /* Translators: %s is a tool, such as nvprof. */
      g_autofree char *button_label = g_strdup_printf (_ ("Copy the command for %s"), _ (producers[i].tool));
      GtkWidget *button = wg_icon_button_new ("edit-copy-symbolic", button_label);
      GtkWidget *command_label = wg_label_new (producers[i].command, "monospace");

      g_signal_connect (button, "clicked", G_CALLBACK (copy_command), command_label);
      gtk_grid_attach (grid, wg_label_new (_ (producers[i].tool), NULL), 0, i + 1, 1, 1);
      gtk_grid_attach (grid, command_label, 1, i + 1, 1, 1);
      gtk_grid_attach (grid, button, 2, i + 1, 1, 1);
      gtk_grid_attach (grid, wg_label_new (producers[i].output, "detail"), 3, i + 1, 1, 1);
    }
}

static GtkWidget *
create_recent_file_row (GFile *location)
{
  g_autoptr (GFile) directory = g_file_get_parent (location);
  g_autofree char *name = wg_location_get_name (location);
  g_autofree char *directory_path = g_file_get_parse_name (directory != NULL ? directory : location);
  g_autofree char *uri = g_file_get_uri (location);
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *name_label = wg_label_new (name, NULL), *path_label = wg_label_new (directory_path, "detail");

  g_object_set (name_label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);
  g_object_set (path_label, "ellipsize", PANGO_ELLIPSIZE_START, "max-width-chars", 1, NULL);
  gtk_box_append (GTK_BOX (content), name_label);
  gtk_box_append (GTK_BOX (content), path_label);
  return g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", content, "action-target", g_variant_new_string (uri),
                       "action-name", "win.open-location", NULL);
}

GtkWidget *
wg_welcome_page_new (void)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/app/warpglass/Warpglass/window/welcome.ui");
  g_autoptr (GPtrArray) recent_files = wg_preferences_list_recent_files ();

  for (guint i = 0; i < recent_files->len; i++)
    gtk_list_box_append (GTK_LIST_BOX (gtk_builder_get_object (builder, "recent")),
                         create_recent_file_row (recent_files->pdata[i]));
  g_object_set (gtk_builder_get_object (builder, "recent_section"), "visible", recent_files->len > 0, NULL);
  add_command_rows (GTK_GRID (gtk_builder_get_object (builder, "commands")));
  return GTK_WIDGET (g_object_ref (gtk_builder_get_object (builder, "welcome")));
}
