#include "ui/sidebar/sidebar.h"

#include <glib/gi18n.h>

#include "charts/core/run-selection.h"
#include "charts/core/scope.h"
#include "model/base/number-format.h"
#include "model/gpu/dimension-registry.h"
#include "model/import/loader.h"
#include "model/query/partitions.h"
#include "ui/dialogs/prompts.h"
#include "ui/session/displayed-scopes.h"
#include "ui/sidebar/findings-list.h"
#include "ui/sidebar/pool-button.h"
#include "ui/sidebar/run-labels.h"
#include "ui/widgets/widgets.h"

/* A section with more rows ends with a Show More button, which raises the limit. */
#define INITIAL_ROW_LIMIT 12

/* A row that selects one value of a dimension. */
typedef struct
{
  GtkWidget *button, *indicator;
  const char *selection_source, *dimension;
  WgValue value;
  const char *label; /* NULL for the label of @value */
} SidebarRow;

struct _WgSidebar
{
  GtkBox parent;
  WgState *state;
  GtkWidget *section_box;
  GArray *rows;
  guint row_limit;
  WgSelection *partition_filters; /* of the last selection */
};

G_DEFINE_FINAL_TYPE (WgSidebar, wg_sidebar, GTK_TYPE_BOX)

#define get_row_at(self, i) (&g_array_index ((self)->rows, SidebarRow, i))

static void rebuild_sections (WgSidebar *self);

static const WgRun *
find_run (GtkWidget *widget, GVariant *name)
{
  return wg_study_find_run (wg_state_get_study (WG_SIDEBAR (widget)->state),
                            wg_value_from_text (g_variant_get_string (name, NULL)));
}

static void
remove_existing_predicate (WgState *state, const char *selection_source)
{
  if (wg_selection_find_predicate (wg_state_get_selection (state), selection_source) != NULL)
    wg_state_remove_predicate (state, selection_source);
}

static void
select_row (GtkWidget *widget, const char *action, GVariant *index)
{
  WgSidebar *self = WG_SIDEBAR (widget);
  const SidebarRow *row = get_row_at (self, g_variant_get_uint32 (index));
  GdkDevice *keyboard =
      gdk_seat_get_keyboard (gdk_display_get_default_seat (gtk_widget_get_display (widget)));
  gboolean can_toggle = g_str_equal (row->dimension, WG_DIMENSION_RUN)
                        || wg_selection_source_is_parameter (row->selection_source);
  g_autoptr (WgPredicate) predicate =
      wg_predicate_new_equal (row->selection_source, row->dimension, row->value);

  /* A campaign has one condition, so a filter on both would match nothing or be redundant. */
  if (g_str_equal (row->selection_source, WG_SELECTION_SOURCE_CAMPAIGNS))
    remove_existing_predicate (self->state, WG_DIMENSION_CONDITION);
  else if (g_str_equal (row->selection_source, WG_DIMENSION_CONDITION))
    remove_existing_predicate (self->state, WG_SELECTION_SOURCE_CAMPAIGNS);
  wg_state_apply_predicate (
      self->state, predicate,
      can_toggle && keyboard != NULL
          && (gdk_device_get_modifier_state (keyboard) & (WG_PRIMARY_MASK | GDK_SHIFT_MASK)) != 0);
}

static void
toggle_run (GtkWidget *widget, const char *action, GVariant *name)
{
  const WgRun *run = find_run (widget, name);
  g_autoptr (WgPredicate) predicate = wg_predicate_new_equal (
      wg_run_is_campaign (run) ? WG_SELECTION_SOURCE_CAMPAIGNS : WG_SELECTION_SOURCE_RUNS, WG_DIMENSION_RUN,
      run->name);

  wg_state_apply_predicate (WG_SIDEBAR (widget)->state, predicate, TRUE);
}

static void
rename_run (GtkWidget *widget, const char *action, GVariant *name)
{
  wg_prompt_for_run_name (widget, WG_SIDEBAR (widget)->state, find_run (widget, name));
}

static void
toggle_baseline (GtkWidget *widget, const char *action, GVariant *name)
{
  WgState *state = WG_SIDEBAR (widget)->state;
  const WgRun *run = find_run (widget, name);
  gboolean is_baseline = run == wg_study_get_baseline (wg_state_get_study (state));
  g_autoptr (WgSelection) selection =
      wg_selection_select_non_baseline_run (wg_state_get_selection (state), wg_state_get_study (state), run);

  wg_state_set_setting (state, WG_SETTING_STUDY, WG_SETTING_BASELINE, is_baseline ? NULL : run->key);
  if (!is_baseline)
    wg_state_set_selection (state, selection);
}

static void
remove_files (WgSidebar *self, GPtrArray *files, GVariant *name)
{
  g_autoptr (WgStudy) study = wg_study_copy_without_files (wg_state_get_study (self->state), files);
  g_autofree char *text = g_strdup_printf (_ ("Removed “%s”"), g_variant_get_string (name, NULL));

  wg_state_update_study (self->state, study, TRUE);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.undo-toast", "s", text);
}

static void
remove_run (GtkWidget *widget, const char *action, GVariant *name)
{
  remove_files (WG_SIDEBAR (widget), find_run (widget, name)->files, name);
}

static void
remove_listing (GtkWidget *widget, const char *action, GVariant *name)
{
  const WgNamedListing *listing =
      wg_study_find_listing (wg_state_get_study (WG_SIDEBAR (widget)->state),
                             wg_value_from_text (g_variant_get_string (name, NULL)));
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  g_ptr_array_add (files, (gpointer) listing->file);
  remove_files (WG_SIDEBAR (widget), files, name);
}

static void
show_more_rows (GtkWidget *widget, const char *action, GVariant *parameter)
{
  WG_SIDEBAR (widget)->row_limit *= 4;
  rebuild_sections (WG_SIDEBAR (widget));
}

static void
populate_run_menu (GtkMenuButton *button, gpointer data)
{
  WgSidebar *self = data;
  const WgStudy *study = wg_state_get_study (self->state);
  const char *name = gtk_widget_get_name (GTK_WIDGET (button));
  const WgRun *run = wg_study_find_run (study, wg_value_from_text (name));
  g_autofree char *remove_label = g_strdup_printf (
      _ ("Remove “%s” from the Study"),
      ((WgFile *) run->files->pdata[0])->commands->len > 1 ? ((WgFile *) run->files->pdata[0])->name : name);
  g_autoptr (GMenu) menu = g_menu_new ();

  if (study->runs->len > 1)
    {
      wg_menu_append_item (menu, _ ("Toggle Side by Side"), "sidebar.toggle-run", name);
      wg_menu_append_item (
          menu, run == wg_study_get_baseline (study) ? _ ("Clear Baseline") : _ ("Use as Baseline"),
          "sidebar.baseline", name);
    }
  wg_menu_append_item (menu, _ ("Rename…"), "sidebar.rename", name);
  if (wg_file_is_mappable (run->files->pdata[0]))
    wg_menu_append_item (menu, _ ("Map Columns…"), "win.map-columns", name);
  wg_menu_append_item (menu, remove_label, "sidebar.remove-run", name);
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static GtkWidget *
create_row_content (const char *name, const char *detail, const char *tooltip)
{
  GtkWidget *content =
      wg_widget_init_tooltip (g_object_new (GTK_TYPE_BOX, "spacing", 6, "hexpand", TRUE, NULL), tooltip);
  GtkWidget *label = wg_label_new (name, NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  /* An inserted hyphen would read as part of the name. */
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  gtk_label_set_attributes (GTK_LABEL (label), attributes);
  /* A long name wraps, because an ellipsis could hide the words that distinguish it. */
  g_object_set (label, "hexpand", TRUE, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 3,
                "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_box_append (GTK_BOX (content), label);
  gtk_box_append (GTK_BOX (content),
                  g_object_new (GTK_TYPE_LABEL, "label", detail, "css-classes", WG_NAMES ("detail"), NULL));
  return content;
}

/* @suffix_button, which may be NULL, is appended at the end of the row. */
static void
append_row_widget (WgSidebar *self, GtkWidget *content, GtkWidget *suffix_button)
{
  GtkWidget *row_box = g_object_new (GTK_TYPE_BOX, "css-classes", WG_NAMES ("line"), NULL);

  gtk_box_append (GTK_BOX (row_box), content);
  if (suffix_button != NULL)
    {
      gtk_widget_add_css_class (suffix_button, "extra");
      gtk_box_append (GTK_BOX (row_box), suffix_button);
    }
  gtk_box_append (GTK_BOX (self->section_box), row_box);
}

static void
add_selectable_row (WgSidebar *self, SidebarRow row, const char *detail, GtkWidget *suffix_button)
{
  const char *full_label = wg_value_get_label (row.dimension, row.value);
  GtkWidget *content = create_row_content (row.label != NULL ? row.label : full_label, detail, full_label);

  row.indicator =
      g_object_new (GTK_TYPE_BOX, "valign", GTK_ALIGN_CENTER, "css-classes", WG_NAMES ("mark"), NULL);
  gtk_box_prepend (GTK_BOX (content), row.indicator);
  row.button = g_object_new (GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE, "action-target",
                             g_variant_new_uint32 (self->rows->len), "action-name", "sidebar.choose", NULL);
  wg_widget_set_accessible_label (row.button, full_label);
  g_array_append_val (self->rows, row);
  append_row_widget (self, row.button, suffix_button);
}

/* Adds @heading before the first row of a section, and the Show More button at the row limit. Returns TRUE if
 * @index is below the limit. */
static gboolean
begin_row (WgSidebar *self, const char *heading, guint index)
{
  if (index == 0)
    gtk_box_append (GTK_BOX (self->section_box), wg_label_new (heading, "section"));
  if (index == self->row_limit)
    append_row_widget (self, wg_link_button_new (_ ("Show More"), "sidebar.more"), NULL);
  return index < self->row_limit;
}

static void
add_run_section (WgSidebar *self, const WgStudy *study, gboolean is_campaign_section)
{
  g_autoptr (GPtrArray) short_names = wg_study_list_short_run_names (study, is_campaign_section);
  guint row_count = 0;

  for (guint i = 0; i < study->runs->len; i++)
    {
      const WgRun *run = wg_study_get_run (study, i);
      g_autofree char *count_text = NULL;
      GtkWidget *menu_button;

      if (wg_run_is_campaign (run) != is_campaign_section
          || !begin_row (self, is_campaign_section ? _ ("Campaigns") : _ ("Runs"), row_count++))
        continue;
      count_text = is_campaign_section ? wg_format_fixed (run->size, 0) : g_strdup ("");
      menu_button = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "has-frame", FALSE,
                                  "name", wg_value_to_text (run->name), NULL);
      gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (menu_button), populate_run_menu, self, NULL);
      add_selectable_row (self,
                          (SidebarRow){ .selection_source = is_campaign_section
                                                                ? WG_SELECTION_SOURCE_CAMPAIGNS
                                                                : WG_SELECTION_SOURCE_RUNS,
                                        WG_DIMENSION_RUN,
                                        run->name,
                                        short_names->pdata[row_count - 1] },
                          run == wg_study_get_baseline (study) ? _ ("baseline") : count_text,
                          wg_widget_set_tooltip_and_label (menu_button, _ ("Run Options")));
    }
}

/* Conditions, fault models, instruction groups and devices are not aggregated unless they are pooled, so one
 * value of @dimension is displayed at a time. */
static void
add_partition_section (WgSidebar *self, const WgStudy *study, const char *dimension, const char *metric,
                       const char *heading)
{
  WgQuery query = { WG_NAMES (dimension), WG_NAMES (metric) };
  g_autoptr (WgResult) result =
      wg_study_has_values (study, WG_TABLE_ANY, dimension) ? wg_query_run (&query, study) : NULL;
  g_autofree guint *order = result != NULL ? wg_tuples_get_sorted_indices (result->groups) : NULL;

  for (guint i = 0; result != NULL && wg_result_get_row_count (result) > 1
                    && i < wg_result_get_row_count (result) && begin_row (self, heading, i);
       i++)
    {
      g_autofree char *count_text = wg_format_fixed (wg_result_get_value (result, 0, order[i]), 0);

      add_selectable_row (
          self,
          (SidebarRow){ .selection_source = dimension, dimension, wg_result_get_group (result, order[i])[0] },
          count_text, NULL);
    }
  if (result != NULL && wg_result_get_row_count (result) > 1)
    append_row_widget (self, wg_pool_button_new (self->state, dimension), NULL);
}

/* Lists the values of a parameter or of the application, with their injections or else their runs. */
static void
add_parameter_section (WgSidebar *self, const WgStudy *study, const char *dimension, const char *heading)
{
  gboolean counts_injections =
      wg_study_has_values (study, WG_TABLE_HAS_OUTCOMES, dimension)
      && !wg_study_has_values (study, WG_TABLE_ANY & ~WG_TABLE_HAS_OUTCOMES, dimension);
  g_autofree char *source = g_strconcat (WG_SELECTION_SOURCE_PARAMETER_PREFIX, dimension, NULL);
  g_autoptr (WgResult) result =
      wg_query_run (&(WgQuery){ WG_NAMES (dimension, WG_DIMENSION_RUN),
                                counts_injections ? WG_NAMES (WG_METRIC_INJECTIONS) : NULL },
                    study);
  g_autofree guint *order = wg_tuples_get_sorted_indices (result->groups);
  guint n_rows = wg_result_get_row_count (result), index = 0;
  double count = 0;

  for (guint i = 0; i < n_rows; i++)
    {
      WgValue value = wg_result_get_group (result, order[i])[0];
      g_autofree char *count_text = NULL;

      count += counts_injections ? wg_result_get_value (result, 0, order[i]) : 1;
      if (i + 1 < n_rows && wg_result_get_group (result, order[i + 1])[0] == value)
        continue;
      if (value == WG_VALUE_MISSING || !begin_row (self, heading, index++))
        return;
      count_text = wg_format_fixed (count, 0);
      add_selectable_row (self, (SidebarRow){ .selection_source = wg_intern_text (source), dimension, value },
                          count_text, NULL);
      count = 0;
    }
}

static gboolean
repeats_dimension (const WgStudy *study, const char *parameter, const char *dimension)
{
  g_autoptr (WgResult) result = wg_query_run (&(WgQuery){ WG_NAMES (parameter, dimension) }, study);

  for (guint i = 0; i < wg_result_get_row_count (result); i++)
    if (wg_result_get_group (result, i)[0] != wg_result_get_group (result, i)[1])
      return FALSE;
  return TRUE;
}

/* Runs and partitions have sections of their own. */
static void
add_parameter_sections (WgSidebar *self, const WgStudy *study)
{
  gboolean has_applications = wg_study_has_multiple_values (study, WG_TABLE_ANY, WG_DIMENSION_APP);
  gboolean has_conditions = wg_study_has_multiple_values (study, WG_TABLE_ANY, WG_DIMENSION_CONDITION);

  if (has_applications)
    add_parameter_section (self, study, WG_DIMENSION_APP, _ ("Applications"));
  for (guint i = 0; i < study->parameters->len; i++)
    {
      const char *name = wg_study_get_parameter (study, i)->name;

      if (!wg_dimension_get_info (name)->is_partition && !g_str_equal (name, WG_DIMENSION_APP)
          && !(has_applications && repeats_dimension (study, name, WG_DIMENSION_APP))
          && !(has_conditions && repeats_dimension (study, name, WG_DIMENSION_CONDITION)))
        add_parameter_section (self, study, name, name);
    }
  if (study->parameters->len > 0)
    append_row_widget (self, wg_link_button_new (_ ("Edit Parameters…"), "win.parameters"), NULL);
}

static void
add_listing_section (WgSidebar *self, const WgStudy *study)
{
  for (guint i = 0; i < study->listings->len && begin_row (self, _ ("Source"), i); i++)
    {
      const WgNamedListing *listing = wg_study_get_listing (study, i);
      GtkWidget *content = create_row_content (wg_value_to_text (listing->name),
                                               listing->is_matched ? _ ("matched") : _ ("unused"),
                                               wg_value_to_text (listing->name));
      GtkWidget *remove_button = wg_icon_button_new ("window-close-symbolic", _ ("Remove from the Study"));

      g_object_set (remove_button, "action-target", g_variant_new_string (wg_value_to_text (listing->name)),
                    NULL);
      if (listing->file->tables->len == 0)
        gtk_actionable_set_action_name (GTK_ACTIONABLE (remove_button), "sidebar.remove-code");
      else
        gtk_widget_set_visible (remove_button, FALSE);
      gtk_widget_add_css_class (content, "plain");
      append_row_widget (self, content, remove_button);
    }
}

static void
add_notes_row (WgSidebar *self, const WgStudy *study)
{
  g_autofree char *text =
      g_strdup_printf (ngettext ("%u import note", "%u import notes", study->notes->len), study->notes->len);
  GtkWidget *content = create_row_content (text, "", NULL);

  gtk_box_prepend (GTK_BOX (content), gtk_image_new_from_icon_name ("dialog-information-symbolic"));
  append_row_widget (
      self,
      wg_widget_set_accessible_label (g_object_new (GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE,
                                                    "margin-top", 8, "action-name", "win.notes", NULL),
                                      text),
      NULL);
}

static WgTableFlags
get_row_table_flags (const SidebarRow *row)
{
  if (wg_selection_source_is_parameter (row->selection_source))
    return WG_TABLE_ANY;
  return g_str_equal (row->selection_source, WG_SELECTION_SOURCE_CAMPAIGNS)
                 || wg_dimension_get_info (row->dimension)->is_campaign_partition
             ? WG_TABLE_HAS_OUTCOMES
             : WG_TABLE_ANY & ~WG_TABLE_HAS_OUTCOMES;
}

static gboolean
is_row_selected (const WgSidebar *self, const SidebarRow *row)
{
  const WgPredicate *predicate =
      wg_selection_find_predicate (wg_state_get_selection (self->state), row->selection_source);

  return predicate != NULL && predicate->width == 1 && wg_predicate_matches (predicate, &row->value);
}

/* Marks the values that the visible charts display. If none of them concerns a section, marks its selection.
 */
static void
update_indicators (WgSidebar *self)
{
  g_autoptr (WgTuples) displayed_values = NULL;

  for (guint i = 0; i < self->rows->len; i++)
    {
      const SidebarRow *row = get_row_at (self, i);
      gboolean is_selected;

      if (i == 0 || !g_str_equal (row->selection_source, get_row_at (self, i - 1)->selection_source))
        {
          g_clear_pointer (&displayed_values, wg_tuples_free);
          displayed_values =
              wg_state_list_displayed_values (self->state, row->dimension, get_row_table_flags (row));
        }
      is_selected = displayed_values != NULL ? wg_tuples_find (displayed_values, &row->value) != WG_NOT_FOUND
                                             : is_row_selected (self, row);
      (is_selected ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (row->indicator, "shown");
      gtk_accessible_update_state (GTK_ACCESSIBLE (row->button), GTK_ACCESSIBLE_STATE_PRESSED, is_selected,
                                   -1);
    }
}

/* The indicators need queries, and do not depend on what is selected within a chart. */
static void
on_state_changed (WgSidebar *self)
{
  g_autoptr (WgSelection) previous_filters = self->partition_filters;

  self->partition_filters = wg_selection_copy_partition_filters (wg_state_get_selection (self->state));
  if (!wg_selection_equal (previous_filters, self->partition_filters))
    update_indicators (self);
}

static void
rebuild_sections (WgSidebar *self)
{
  const WgStudy *study = wg_state_get_study (self->state);

  g_array_set_size (self->rows, 0);
  wg_box_clear (self->section_box);
  add_parameter_sections (self, study);
  add_run_section (self, study, FALSE);
  /* Timing runs can be pooled only on the command line. */
  if (wg_study_pools_partition (study, WG_DIMENSION_RUN))
    append_row_widget (self, wg_pool_button_new (self->state, WG_DIMENSION_RUN), NULL);
  add_partition_section (self, study, WG_DIMENSION_DEVICE, WG_METRIC_LAUNCHES, _ ("Devices"));
  add_partition_section (self, study, WG_DIMENSION_CONDITION, WG_METRIC_INJECTIONS, _ ("Conditions"));
  add_partition_section (self, study, WG_DIMENSION_MODEL, WG_METRIC_INJECTIONS, _ ("Fault models"));
  add_partition_section (self, study, WG_DIMENSION_GROUP, WG_METRIC_INJECTIONS, _ ("Instruction groups"));
  add_run_section (self, study, TRUE);
  add_listing_section (self, study);
  if (study->notes->len > 0)
    add_notes_row (self, study);
  update_indicators (self);
}

static void
wg_sidebar_finalize (GObject *object)
{
  g_array_unref (WG_SIDEBAR (object)->rows);
  wg_selection_unref (WG_SIDEBAR (object)->partition_filters);
  g_object_unref (WG_SIDEBAR (object)->state);
  G_OBJECT_CLASS (wg_sidebar_parent_class)->finalize (object);
}

static void
wg_sidebar_class_init (WgSidebarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_sidebar_finalize;
  gtk_widget_class_install_action (widget_class, "sidebar.choose", "u", select_row);
  gtk_widget_class_install_action (widget_class, "sidebar.toggle-run", "s", toggle_run);
  gtk_widget_class_install_action (widget_class, "sidebar.rename", "s", rename_run);
  gtk_widget_class_install_action (widget_class, "sidebar.baseline", "s", toggle_baseline);
  gtk_widget_class_install_action (widget_class, "sidebar.remove-run", "s", remove_run);
  gtk_widget_class_install_action (widget_class, "sidebar.remove-code", "s", remove_listing);
  gtk_widget_class_install_action (widget_class, "sidebar.more", NULL, show_more_rows);
}

static void
wg_sidebar_init (WgSidebar *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (SidebarRow));
  self->partition_filters = wg_selection_new ();
  self->row_limit = INITIAL_ROW_LIMIT;
  self->section_box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append (GTK_BOX (self), self->section_box);
}

GtkWidget *
wg_sidebar_new (WgState *state)
{
  WgSidebar *self = g_object_new (WG_TYPE_SIDEBAR, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->state = g_object_ref (state);
  gtk_widget_add_css_class (GTK_WIDGET (self), "study-sidebar");
  gtk_box_append (GTK_BOX (self), wg_findings_list_new (state));
  g_signal_connect_object (state, "study-changed", G_CALLBACK (rebuild_sections), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "changed", G_CALLBACK (on_state_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "scopes-changed", G_CALLBACK (update_indicators), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
