#include "ui/dialogs/import-dialog.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/number-format.h"
#include "model/import/outcome-labels.h"
#include "model/import/table-files.h"
#include "model/io/directory.h"
#include "ui/widgets/widgets.h"

#define MAX_PREVIEW_ROWS 6
#define CELL_WIDTH_CHARS 20
#define MAX_OUTCOME_LABELS 60
#define OUTCOME_LABELS_PER_ROW 3

/* The rows of the preview grid. */
enum
{
  GRID_ROW_HEADER,
  GRID_ROW_ROLE,
  GRID_ROW_UNIT,
  GRID_ROW_FIRST_CELL
};

struct _WgImportDialog
{
  AdwWindow parent;
  GPtrArray *locations;
  GStrv existing_overrides;
  WgColumnMapping *mapping;
  GPtrArray *column_drop_downs;  /* one GtkDropDown per column */
  gboolean shows_campaign_roles; /* FALSE while the detected standard columns are those of a plain table */
  gboolean is_updating;
  int outcome_column_index; /* the column whose outcome labels are displayed or being scanned */
  GCancellable *scan_cancellable;

  AdwWindowTitle *window_title;
  GtkWidget *open_button, *skip_button, *bit_base_box;
  GtkGrid *preview_grid;
  GtkDropDown *bit_base_drop_down;
  GtkLabel *status_label;
  AdwBin *outcome_bin;
};

G_DEFINE_FINAL_TYPE (WgImportDialog, wg_import_dialog, ADW_TYPE_WINDOW)

static guint mapped_signal, skipped_signal;

static GtkWidget *
create_cell_label (const char *text, const char *css_class)
{
  GtkWidget *label = wg_label_new (text, css_class);

  g_object_set (label, "max-width-chars", CELL_WIDTH_CHARS, "tooltip-text", text, "single-line-mode", TRUE,
                NULL);
  return label;
}

static void
on_severity_selected (GtkDropDown *drop_down, GParamSpec *spec, WgImportDialog *self)
{
  wg_column_mapping_set_severity (self->mapping, gtk_widget_get_name (GTK_WIDGET (drop_down)),
                                  gtk_drop_down_get_selected (drop_down));
}

static void
show_outcome_labels (WgImportDialog *self, const GPtrArray *outcome_labels)
{
  GtkGrid *grid =
      g_object_new (GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 6, "halign", GTK_ALIGN_START, NULL);
  const char *severity_labels[WG_N_SEVERITIES + 2] = { [WG_SEVERITY_UNKNOWN] = _ ("Unknown") };

  for (WgSeverity severity = 0; severity < WG_N_SEVERITIES; severity++)
    severity_labels[severity] = wg_severity_get_label (severity);
  for (guint i = 0; i < MIN (outcome_labels->len, MAX_OUTCOME_LABELS); i++)
    {
      GtkWidget *drop_down = wg_widget_set_accessible_label (gtk_drop_down_new_from_strings (severity_labels),
                                                             outcome_labels->pdata[i]);
      GtkWidget *label = create_cell_label (outcome_labels->pdata[i], "heading");

      g_object_set (label, "xalign", 1.0F, "margin-start", i % OUTCOME_LABELS_PER_ROW > 0 ? 24 : 0, NULL);
      g_object_set (drop_down, "name", outcome_labels->pdata[i], "width-request", 170, "selected",
                    wg_column_mapping_get_severity (self->mapping, outcome_labels->pdata[i]), NULL);
      g_signal_connect (drop_down, "notify::selected", G_CALLBACK (on_severity_selected), self);
      gtk_grid_attach (grid, label, i % OUTCOME_LABELS_PER_ROW * 2, i / OUTCOME_LABELS_PER_ROW, 1, 1);
      gtk_grid_attach (grid, drop_down, i % OUTCOME_LABELS_PER_ROW * 2 + 1, i / OUTCOME_LABELS_PER_ROW, 1, 1);
    }
  adw_bin_set_child (self->outcome_bin, GTK_WIDGET (grid));
  gtk_label_set_text (
      self->status_label,
      outcome_labels->len > MAX_OUTCOME_LABELS
          ? _ ("The column has too many distinct values to list. Check that it contains outcomes.")
          : _ (
              "Classify each outcome label. Inactive and other runs are excluded from the rates. Unknown outcomes prevent them."));
}

static void
on_outcome_scan_finished (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) outcome_labels = g_task_propagate_pointer (G_TASK (result), &error);

  if (outcome_labels != NULL)
    show_outcome_labels (self, outcome_labels);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    gtk_label_set_text (WG_IMPORT_DIALOG (self)->status_label, error->message);
}

static void
scan_outcomes_in_thread (GTask *task, gpointer location, gpointer overrides, GCancellable *cancellable)
{
  GError *error = NULL;
  GPtrArray *outcome_labels =
      wg_list_outcome_labels (location, overrides, &(WgProgress){ cancellable }, &error);

  if (outcome_labels != NULL)
    g_task_return_pointer (task, outcome_labels, (GDestroyNotify) g_ptr_array_unref);
  else
    g_task_return_error (task, error);
}

static void
start_outcome_scan (WgImportDialog *self)
{
  g_autoptr (GTask) task = NULL;

  self->scan_cancellable = g_cancellable_new ();
  task = g_task_new (self->locations->pdata[0], self->scan_cancellable, on_outcome_scan_finished, self);
  g_task_set_task_data (task, wg_column_mapping_to_overrides (self->mapping), (GDestroyNotify) g_strfreev);
  g_task_run_in_thread (task, scan_outcomes_in_thread);
  gtk_label_set_text (self->status_label, _ ("Reading the outcome labels…"));
}

static void
cancel_outcome_scan (WgImportDialog *self)
{
  g_cancellable_cancel (self->scan_cancellable);
  g_clear_object (&self->scan_cancellable);
}

/* Displays the cells of the column @index as they will be read. */
static void
update_column_preview (WgImportDialog *self, guint index)
{
  const WgTablePreview *preview = self->mapping->preview;
  const WgFieldSettings *settings = &self->mapping->fields[index];
  WgFieldType type = wg_field_type_infer (preview, index, settings);
  gboolean is_ignored = settings->role == WG_FIELD_ROLE_IGNORED;
  GtkWidget *unit_entry = gtk_grid_get_child_at (self->preview_grid, (int) index, GRID_ROW_UNIT);

  gtk_widget_set_sensitive (unit_entry, type.is_numeric && !is_ignored);
  for (guint row = 0; row < MIN (preview->rows->len, MAX_PREVIEW_ROWS); row++)
    {
      GtkWidget *label =
          gtk_grid_get_child_at (self->preview_grid, (int) index, (int) (GRID_ROW_FIRST_CELL + row));
      const char *cell = wg_table_preview_get_cell (preview, row, index);
      g_autofree char *quantity = NULL;
      double value;

      if (type.is_numeric && type.base_unit[0] != '\0'
          && wg_field_type_parse_cell (&type, wg_span_from_text (cell), &preview->dialect, &value)
          && !isnan (value))
        quantity = wg_format_quantity (value, type.base_unit);
      gtk_label_set_text (GTK_LABEL (label), quantity != NULL ? quantity : cell);
      gtk_widget_set_sensitive (label, !is_ignored);
    }
}

/* The drop-down lists the field roles, and then the standard columns of a campaign. */
static guint
get_role_position (const WgImportDialog *self, guint index)
{
  const WgCampaignColumn *column = self->shows_campaign_roles ? self->mapping->columns[index] : NULL;

  return column != NULL ? WG_N_FIELD_ROLES + (column - wg_campaign_columns)
                        : self->mapping->fields[index].role;
}

static void
update_widgets (WgImportDialog *self)
{
  const WgColumnMapping *mapping = self->mapping;
  gboolean is_complete = wg_column_mapping_is_complete (mapping);

  self->shows_campaign_roles |= is_complete;
  self->is_updating = TRUE;
  for (guint column_index = 0; column_index < mapping->n_columns; column_index++)
    {
      guint position = get_role_position (self, column_index);

      gtk_drop_down_set_selected (self->column_drop_downs->pdata[column_index], position);
      (position != WG_FIELD_ROLE_AUTOMATIC ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (
          self->column_drop_downs->pdata[column_index], "accent");
      update_column_preview (self, column_index);
    }
  self->is_updating = FALSE;
  gtk_widget_set_sensitive (self->open_button, is_complete || wg_column_mapping_has_data (mapping));
  gtk_widget_set_visible (self->bit_base_box,
                          is_complete && wg_column_mapping_find_cell (mapping, WG_DIMENSION_BIT) >= 0);

  /* Rescans after a change to any column, because a row with an invalid cell is skipped. */
  cancel_outcome_scan (self);
  if (wg_column_mapping_find_cell (mapping, WG_DIMENSION_OUTCOME) != self->outcome_column_index)
    adw_bin_set_child (self->outcome_bin, NULL);
  self->outcome_column_index = wg_column_mapping_find_cell (mapping, WG_DIMENSION_OUTCOME);
  if (self->outcome_column_index >= 0)
    start_outcome_scan (self);
  else
    gtk_label_set_text (
        self->status_label,
        is_complete
            ? _ ("Each row counts runs by their outcome.")
            : _ (
                "The table is read as measurements. For a campaign, choose the column with each run’s outcome, or at least two columns that count runs."));
}

static void
on_column_role_selected (GtkDropDown *drop_down, GParamSpec *spec, WgImportDialog *self)
{
  guint selected_index = gtk_drop_down_get_selected (drop_down), column_index;

  if (self->is_updating || !g_ptr_array_find (self->column_drop_downs, drop_down, &column_index))
    return;
  wg_column_mapping_assign_cell (
      self->mapping, column_index,
      selected_index >= WG_N_FIELD_ROLES ? &wg_campaign_columns[selected_index - WG_N_FIELD_ROLES] : NULL);
  if (selected_index < WG_N_FIELD_ROLES)
    self->mapping->fields[column_index].role = selected_index;
  self->shows_campaign_roles |= selected_index >= WG_N_FIELD_ROLES;
  update_widgets (self);
}

static void
on_unit_changed (GtkEditable *entry, WgImportDialog *self)
{
  g_autofree char *unit = g_strstrip (g_strdelimit (g_strdup (gtk_editable_get_text (entry)), "=", ' '));
  int column_index;

  gtk_grid_query_child (self->preview_grid, GTK_WIDGET (entry), &column_index, NULL, NULL, NULL);
  self->mapping->fields[column_index].unit = unit[0] != '\0' ? wg_intern_text (unit) : NULL;
  update_column_preview (self, column_index);
}

static GtkWidget *
create_unit_entry (WgImportDialog *self, guint column_index)
{
  const char *unit = self->mapping->fields[column_index].unit;
  g_autofree char *label = g_strdup_printf (_ ("Unit of %s"), self->mapping->preview->header[column_index]);
  GtkWidget *entry = g_object_new (
      GTK_TYPE_ENTRY, "text", unit != NULL ? unit : "", "placeholder-text", _ ("Unit"), "width-chars", 6,
      "max-width-chars", 6, "activates-default", TRUE, "tooltip-text",
      _ ("The unit of the numbers, such as ms, MiB or GB/s. Leave it empty to use the unit in the file"),
      NULL);

  g_signal_connect (entry, "changed", G_CALLBACK (on_unit_changed), self);
  return wg_widget_set_accessible_label (entry, label);
}

static void
populate_preview_grid (WgImportDialog *self)
{
  const WgTablePreview *preview = self->mapping->preview;
  g_autoptr (GtkStringList) role_labels =
      gtk_string_list_new (WG_NAMES (_ ("Automatic"), _ ("Dimension"), _ ("Metric"), _ ("Ignored")));

  for (const WgCampaignColumn *column = wg_campaign_columns; column->name != NULL; column++)
    gtk_string_list_append (role_labels, _ (column->label));
  for (guint column_index = 0; column_index < self->mapping->n_columns; column_index++)
    {
      GtkWidget *drop_down = wg_widget_set_accessible_label (
          g_object_new (GTK_TYPE_DROP_DOWN, "model", role_labels, NULL), preview->header[column_index]);

      g_ptr_array_add (self->column_drop_downs, drop_down);
      g_signal_connect (drop_down, "notify::selected", G_CALLBACK (on_column_role_selected), self);
      gtk_grid_attach (self->preview_grid, drop_down, column_index, GRID_ROW_ROLE, 1, 1);
      gtk_grid_attach (self->preview_grid, create_unit_entry (self, column_index), column_index,
                       GRID_ROW_UNIT, 1, 1);
      gtk_grid_attach (self->preview_grid, create_cell_label (preview->header[column_index], "heading"),
                       column_index, GRID_ROW_HEADER, 1, 1);
      for (guint row = 0; row < MIN (preview->rows->len, MAX_PREVIEW_ROWS); row++)
        gtk_grid_attach (self->preview_grid,
                         create_cell_label (wg_table_preview_get_cell (preview, row, column_index), NULL),
                         column_index, GRID_ROW_FIRST_CELL + row, 1, 1);
    }
}

static void
on_open (WgImportDialog *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) column_overrides = NULL;

  self->mapping->bit_base = (int) gtk_drop_down_get_selected (self->bit_base_drop_down) + WG_BIT_BASE_UNKNOWN;
  if (self->existing_overrides != NULL)
    g_strv_builder_addv (builder, (const char **) self->existing_overrides);
  wg_column_mapping_apply_to_files (self->mapping, self->locations, builder);
  column_overrides = g_strv_builder_end (builder);
  g_signal_emit (self, mapped_signal, 0, column_overrides);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
on_skip (WgImportDialog *self)
{
  g_signal_emit (self, skipped_signal, 0);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
wg_import_dialog_dispose (GObject *object)
{
  cancel_outcome_scan (WG_IMPORT_DIALOG (object));
  G_OBJECT_CLASS (wg_import_dialog_parent_class)->dispose (object);
}

static void
wg_import_dialog_finalize (GObject *object)
{
  WgImportDialog *self = WG_IMPORT_DIALOG (object);

  g_ptr_array_unref (self->locations);
  g_ptr_array_unref (self->column_drop_downs);
  g_strfreev (self->existing_overrides);
  wg_column_mapping_free (self->mapping);
  G_OBJECT_CLASS (wg_import_dialog_parent_class)->finalize (object);
}

static void
wg_import_dialog_class_init (WgImportDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_import_dialog_dispose;
  G_OBJECT_CLASS (class)->finalize = wg_import_dialog_finalize;
  mapped_signal = g_signal_new ("mapped", WG_TYPE_IMPORT_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRV);
  skipped_signal =
      g_signal_new ("skipped", WG_TYPE_IMPORT_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/warpglass/Warpglass/dialogs/import-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, WgImportDialog, window_title);
  gtk_widget_class_bind_template_child (widget_class, WgImportDialog, open_button);
  gtk_widget_class_bind_template_child (widget_class, WgImportDialog, skip_button);
  gtk_widget_class_bind_template_child (widget_class, WgImportDialog, bit_base_box);
  gtk_widget_class_bind_template_child (widget_class, WgImportDialog, preview_grid);
  gtk_widget_class_bind_template_child (widget_class, WgImportDialog, bit_base_drop_down);
  gtk_widget_class_bind_template_child (widget_class, WgImportDialog, status_label);
  gtk_widget_class_bind_template_child (widget_class, WgImportDialog, outcome_bin);
  gtk_widget_class_bind_template_callback (widget_class, on_open);
  gtk_widget_class_bind_template_callback (widget_class, on_skip);
}

static void
wg_import_dialog_init (WgImportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->column_drop_downs = g_ptr_array_new ();
}

GtkWindow *
wg_import_dialog_new (GtkWindow *parent, GPtrArray *locations, const char *const *column_overrides,
                      WgColumnMapping *mapping)
{
  g_autofree char *name = wg_location_get_name (locations->pdata[0]);
  WgImportDialog *self = g_object_new (WG_TYPE_IMPORT_DIALOG, "transient-for", parent, NULL);

  self->locations = g_ptr_array_ref (locations);
  self->existing_overrides = g_strdupv ((GStrv) column_overrides);
  self->mapping = mapping;
  adw_window_title_set_subtitle (self->window_title, name);
  gtk_widget_set_visible (self->skip_button, locations->len > 1);
  gtk_drop_down_set_selected (self->bit_base_drop_down, mapping->bit_base - WG_BIT_BASE_UNKNOWN);
  populate_preview_grid (self);
  update_widgets (self);
  gtk_window_set_focus (GTK_WINDOW (self), gtk_widget_get_first_child (self->column_drop_downs->pdata[0]));
  return GTK_WINDOW (self);
}
