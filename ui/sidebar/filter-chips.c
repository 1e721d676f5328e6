#include "ui/sidebar/filter-chips.h"

#include <glib/gi18n.h>

#include "charts/core/scope.h"
#include "model/study/predicate-format.h"
#include "ui/session/displayed-scopes.h"
#include "ui/widgets/widgets.h"

#define CHIP_WIDTH_CHARS 56
#define WIDGETS_KEY "wg-status-widgets"

typedef struct
{
  GtkWidget *status_label, *hint_label, *chip_box, *clear_button;
} StatusWidgets;

static GtkWidget *
create_chip (const WgStudy *study, const WgPredicate *predicate)
{
  g_autofree char *predicate_label = wg_study_format_filter_label (study, predicate);
  g_autofree char *tooltip = g_strdup_printf (_ ("Remove the filter %s"), predicate_label);
  GtkWidget *label = wg_label_new (predicate_label, NULL);
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *chip =
      g_object_new (GTK_TYPE_BUTTON, "child", content, "action-target",
                    g_variant_new_string (predicate->source), "action-name", "win.deselect", NULL);

  gtk_label_set_max_width_chars (GTK_LABEL (label), CHIP_WIDTH_CHARS);
  gtk_box_append (GTK_BOX (content), label);
  gtk_box_append (GTK_BOX (content), gtk_image_new_from_icon_name ("window-close-symbolic"));
  gtk_widget_add_css_class (chip, "chip");
  return wg_widget_set_tooltip_and_label (chip, tooltip);
}

/* Selected timing runs get no chip, because they cannot be cleared. */
static gboolean
has_chip (const WgPredicate *predicate)
{
  return predicate->source != NULL && !g_str_equal (predicate->source, WG_SELECTION_SOURCE_RUNS);
}

static gboolean
has_label (const WgSelection *filters, const char *label)
{
  for (guint i = 0; i < wg_selection_get_count (filters); i++)
    {
      g_autofree char *other_label = wg_predicate_format_label (wg_selection_get_predicate (filters, i));

      if (g_str_equal (label, other_label))
        return TRUE;
    }
  return FALSE;
}

/* Returns TRUE if every visible chart that queries tables of @table_flags has a filter with @label. */
static gboolean
is_common_filter (WgState *state, WgTableFlags table_flags, const char *label)
{
  g_autoptr (GPtrArray) scopes = wg_state_list_displayed_scopes (state, table_flags);

  for (guint i = 0; i < scopes->len; i++)
    if (!has_label (((const WgChartScope *) scopes->pdata[i])->partition_filters, label))
      return FALSE;
  return TRUE;
}

/* Returns a label with every value of @dimension that a visible chart displays from tables of @table_flags.
 */
static char *
format_displayed_values (WgState *state, const char *dimension, WgTableFlags table_flags)
{
  g_autoptr (WgTuples) values = wg_state_list_displayed_values (state, dimension, table_flags);
  g_autofree guint *order = wg_tuples_get_sorted_indices (values);
  g_autoptr (WgPredicate) predicate = wg_predicate_new (NULL, WG_NAMES (dimension));

  for (guint i = 0; i < values->length; i++)
    wg_predicate_add_term (predicate, &WG_EQUAL (wg_tuples_get (values, order[i])[0]));
  return wg_predicate_format_label (predicate);
}

/* Returns the interned label for the partition filter @predicate of @scope. Campaigns and other runs are
 * described separately. */
static const char *
get_partition_label (WgState *state, const WgChartScope *scope, const WgPredicate *predicate)
{
  WgTableFlags table_flags = (scope->table_flags & WG_TABLE_HAS_OUTCOMES) != 0
                                 ? scope->table_flags
                                 : WG_TABLE_ANY & ~WG_TABLE_HAS_OUTCOMES;
  g_autofree char *label = wg_predicate_format_label (predicate);
  g_autofree char *combined_label =
      is_common_filter (state, table_flags, label)
          ? NULL
          : format_displayed_values (state, predicate->dimensions[0], table_flags);

  return wg_intern_text (combined_label != NULL ? combined_label : label);
}

static int
compare_labels (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* Describes the filters of the visible charts that have no chip. */
static char *
format_status (WgState *state, gboolean has_chips)
{
  g_autoptr (GPtrArray) scopes = wg_state_list_displayed_scopes (state, WG_TABLE_ANY);
  g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *joined_labels = NULL;

  for (guint i = 0; i < scopes->len; i++)
    {
      const WgChartScope *scope = scopes->pdata[i];

      for (guint j = 0; j < wg_selection_get_count (scope->partition_filters); j++)
        {
          const WgPredicate *predicate = wg_selection_get_predicate (scope->partition_filters, j);
          const char *label = has_chip (predicate) ? NULL : get_partition_label (state, scope, predicate);

          if (label != NULL && !g_ptr_array_find (labels, label, NULL))
            g_ptr_array_add (labels, (gpointer) label);
        }
    }
  g_ptr_array_sort (labels, compare_labels);
  joined_labels = g_strjoinv (" · ", (char **) labels->pdata);
  if (labels->len > 0)
    return g_strdup_printf (has_chips ? _ ("Showing %s") : _ ("Showing %s."), joined_labels);
  return g_strdup (has_chips ? _ ("Showing") : _ ("Showing all data."));
}

static void
update_status (GObject *box, WgState *state)
{
  const StatusWidgets *widgets = g_object_get_data (box, WIDGETS_KEY);
  g_autofree char *status = format_status (state, gtk_widget_get_visible (widgets->clear_button));

  gtk_label_set_label (GTK_LABEL (widgets->status_label), status);
}

static void
update_chips (GObject *box, WgState *state)
{
  const StatusWidgets *widgets = g_object_get_data (box, WIDGETS_KEY);
  const WgSelection *selection = wg_state_get_selection (state);
  gboolean has_chips;

  wg_box_clear (widgets->chip_box);
  for (guint i = 0; i < wg_selection_get_count (selection); i++)
    if (has_chip (wg_selection_get_predicate (selection, i)))
      gtk_box_append (GTK_BOX (widgets->chip_box),
                      create_chip (wg_state_get_study (state), wg_selection_get_predicate (selection, i)));
  has_chips = gtk_widget_get_first_child (widgets->chip_box) != NULL;
  gtk_widget_set_visible (widgets->chip_box, has_chips);
  gtk_widget_set_visible (widgets->clear_button, has_chips);
  gtk_widget_set_visible (widgets->hint_label, !has_chips);
  update_status (box, state);
}

void
wg_chips_set_hint (GtkWidget *box, const char *hint)
{
  const StatusWidgets *widgets = g_object_get_data (G_OBJECT (box), WIDGETS_KEY);

  gtk_label_set_label (GTK_LABEL (widgets->hint_label), hint != NULL ? hint : "");
}

void
wg_chips_attach (GtkWidget *box, WgState *state)
{
  StatusWidgets widgets = {
    wg_label_new (NULL, "dim-label"),
    wg_label_new (NULL, "dim-label"),
    gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8),
    g_object_new (GTK_TYPE_BUTTON, "label", _ ("Clear"), "visible", FALSE, "action-name", "win.clear",
                  "css-classes", WG_NAMES ("flat", "accent"), NULL),
  };

  /* The hint gets only the width that the status leaves. */
  g_object_set (widgets.hint_label, "max-width-chars", 1, "hexpand", TRUE, NULL);
  gtk_box_append (GTK_BOX (box), widgets.status_label);
  gtk_box_append (GTK_BOX (box), widgets.hint_label);
  gtk_box_append (GTK_BOX (box), widgets.chip_box);
  gtk_box_append (GTK_BOX (box), widgets.clear_button);
  g_object_set_data_full (G_OBJECT (box), WIDGETS_KEY, g_memdup2 (&widgets, sizeof widgets), g_free);
  g_signal_connect_object (state, "changed", G_CALLBACK (update_chips), box, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "scopes-changed", G_CALLBACK (update_status), box, G_CONNECT_SWAPPED);
}
