#include "ui/chart/metric-chooser.h"

#include <glib/gi18n.h>

#include "model/analysis/catalog.h"
#include "model/analysis/glossary.h"
#include "ui/widgets/widgets.h"

struct _WgMetricChooser
{
  GtkPopover parent;
  WgStudy *study;
  GArray *catalog;
  GPtrArray *visible_entries; /* WgCatalogEntry: the entries that match the search */
  GPtrArray *selected_names;  /* interned metric names */
  const char *action_name;
  GtkWidget *search_entry, *multiple_button;
  GtkStringList *names;
};

G_DEFINE_FINAL_TYPE (WgMetricChooser, wg_metric_chooser, GTK_TYPE_POPOVER)

static const char *
get_heading (const WgCatalogEntry *entry)
{
  switch (entry->hidden_reason)
    {
    case WG_HIDDEN_REASON_NONE:
      return entry->group;
    case WG_HIDDEN_REASON_AUXILIARY:
      return _ ("Details");
    case WG_HIDDEN_REASON_CONSTANT:
      return _ ("Constant");
    default:
      return _ ("Always zero");
    }
}

static gboolean
matches_search_terms (const WgCatalogEntry *entry, const char *const *search_terms)
{
  const char *explanation = wg_metric_get_explanation (entry->metric);
  g_autofree char *text = g_strjoin (" ", entry->name, entry->label, entry->group, explanation, NULL);
  g_autofree char *casefolded_text = g_utf8_casefold (text, -1);

  for (; *search_terms != NULL; search_terms++)
    if (strstr (casefolded_text, *search_terms) == NULL)
      return FALSE;
  return TRUE;
}

static void
on_search_changed (WgMetricChooser *self)
{
  g_autofree char *casefolded_text =
      g_utf8_casefold (gtk_editable_get_text (GTK_EDITABLE (self->search_entry)), -1);
  g_auto (GStrv) search_terms = g_strsplit (casefolded_text, " ", -1);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  gtk_string_list_splice (self->names, 0, self->visible_entries->len, NULL);
  g_ptr_array_set_size (self->visible_entries, 0);
  for (guint i = 0; i < self->catalog->len; i++)
    if (search_terms[0] == NULL
        || matches_search_terms (wg_catalog_get_entry (self->catalog, i), (const char *const *) search_terms))
      {
        g_ptr_array_add (self->visible_entries, wg_catalog_get_entry (self->catalog, i));
        g_ptr_array_add (names, (gpointer) wg_catalog_get_entry (self->catalog, i)->name);
      }
  gtk_string_list_splice (self->names, 0, 0, (const char *const *) names->pdata);
}

static void
on_activate (WgMetricChooser *self, guint position)
{
  gboolean is_multiple = gtk_check_button_get_active (GTK_CHECK_BUTTON (self->multiple_button));
  g_autofree char *value = NULL;
  gpointer name;

  if (position >= self->visible_entries->len)
    return;
  name = (gpointer) wg_intern_text (((const WgCatalogEntry *) self->visible_entries->pdata[position])->name);
  if (!is_multiple)
    g_ptr_array_set_size (self->selected_names, 0);
  /* The last selected metric cannot be deselected, because a chart requires one. */
  if (!g_ptr_array_find (self->selected_names, name, NULL))
    g_ptr_array_add (self->selected_names, name);
  else if (self->selected_names->len > 1)
    g_ptr_array_remove (self->selected_names, name);

  value = g_strjoinv (WG_LIST_SEPARATOR, (char **) self->selected_names->pdata);
  if (is_multiple)
    gtk_string_list_splice (self->names, position, 1, WG_NAMES (name));
  else
    gtk_popover_popdown (GTK_POPOVER (self));
  gtk_widget_activate_action (GTK_WIDGET (self), self->action_name, "s", value);
}

static void
on_search_activate (WgMetricChooser *self)
{
  on_search_changed (self);
  on_activate (self, 0);
}

static char *
get_tooltip (const WgCatalogEntry *entry)
{
  static const char *const polarity_texts[] = { [WG_POLARITY_NEUTRAL] = NULL,
                                                [WG_POLARITY_LOWER_IS_BETTER] = N_ ("Lower is better."),
                                                [WG_POLARITY_HIGHER_IS_BETTER] = N_ ("Higher is better.") };
  const char *polarity_text = polarity_texts[wg_metric_get_polarity (entry->metric)];
  const char *parts[] = { entry->metric->formula, wg_metric_get_explanation (entry->metric),
                          polarity_text != NULL ? _ (polarity_text) : NULL,
                          wg_metric_get_caveat (entry->metric) };
  GString *text = g_string_new (entry->name);

  if (entry->metric->unit[0] != '\0')
    g_string_append_printf (text, " [%s]", entry->metric->unit);
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i] != NULL)
      g_string_append_printf (text, "\n%s", parts[i]);
  return g_string_free (text, FALSE);
}

static void
on_bind (WgMetricChooser *self, GtkListItem *item)
{
  guint position = gtk_list_item_get_position (item);
  const WgCatalogEntry *entry = self->visible_entries->pdata[position];
  const char *explanation = wg_metric_get_explanation (entry->metric);
  g_autofree char *tooltip = get_tooltip (entry);
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 8, "tooltip-text", tooltip, NULL);
  GtkWidget *check_icon = gtk_image_new_from_icon_name ("object-select-symbolic");
  GtkWidget *label =
      wg_label_new (entry->label, entry->hidden_reason != WG_HIDDEN_REASON_NONE ? "dim-label" : NULL);

  if (position == 0
      || !g_str_equal (get_heading (entry), get_heading (self->visible_entries->pdata[position - 1])))
    gtk_grid_attach (GTK_GRID (grid), wg_label_new (get_heading (entry), "section"), 0, 0, 3, 1);
  gtk_widget_set_opacity (check_icon,
                          g_ptr_array_find (self->selected_names, wg_intern_text (entry->name), NULL));
  gtk_widget_set_hexpand (label, TRUE);
  gtk_grid_attach (GTK_GRID (grid), check_icon, 0, 1, 1, 2);
  gtk_grid_attach (GTK_GRID (grid), label, 1, 1, 1, 1);
  if (explanation != NULL)
    gtk_grid_attach (GTK_GRID (grid), wg_label_new (explanation, "detail"), 1, 2, 1, 1);
  gtk_list_item_set_child (item, grid);
}

static void
wg_metric_chooser_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), WG_TYPE_METRIC_CHOOSER);
  G_OBJECT_CLASS (wg_metric_chooser_parent_class)->dispose (object);
}

static void
wg_metric_chooser_finalize (GObject *object)
{
  WgMetricChooser *self = WG_METRIC_CHOOSER (object);

  g_array_unref (self->catalog);
  g_ptr_array_unref (self->visible_entries);
  g_ptr_array_unref (self->selected_names);
  wg_study_unref (self->study);
  G_OBJECT_CLASS (wg_metric_chooser_parent_class)->finalize (object);
}

static void
on_new_formula (WgMetricChooser *self)
{
  gtk_popover_popdown (GTK_POPOVER (self));
  gtk_widget_activate_action (GTK_WIDGET (self), "pane.new-formula", NULL);
}

static void
wg_metric_chooser_class_init (WgMetricChooserClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_metric_chooser_dispose;
  G_OBJECT_CLASS (class)->finalize = wg_metric_chooser_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/warpglass/Warpglass/chart/metric-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, WgMetricChooser, search_entry);
  gtk_widget_class_bind_template_child (widget_class, WgMetricChooser, multiple_button);
  gtk_widget_class_bind_template_child (widget_class, WgMetricChooser, names);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
  gtk_widget_class_bind_template_callback (widget_class, on_new_formula);
}

static void
wg_metric_chooser_init (WgMetricChooser *self)
{
  self->visible_entries = g_ptr_array_new ();
  self->selected_names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
wg_metric_chooser_new (WgStudy *study, const WgChartOption *option, const char *action_name)
{
  WgMetricChooser *self = g_object_new (WG_TYPE_METRIC_CHOOSER, NULL);
  g_auto (GStrv) names = g_strsplit (option->value, WG_LIST_SEPARATOR, -1);

  self->study = wg_study_ref (study);
  self->catalog = wg_study_list_metrics (study, option->table_flags);
  self->action_name = wg_intern_text (action_name);
  for (char **name = names; *name != NULL; name++)
    g_ptr_array_add (self->selected_names, (gpointer) wg_intern_text (*name));
  gtk_widget_set_visible (self->multiple_button, option->kind == WG_CHART_OPTION_METRIC_LIST);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (self->multiple_button), self->selected_names->len > 1);
  on_search_changed (self);
  return GTK_WIDGET (self);
}
