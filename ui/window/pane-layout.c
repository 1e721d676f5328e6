#include "ui/window/pane-layout.h"

struct _WgPaneLayout
{
  AdwBin parent;
  WgState *state;
  const WgPaneNode *root_node;
  GHashTable *widgets;         /* WgPaneNode → GtkPaned or WgChartPane */
  const char *maximized_chart; /* chart name, or NULL */
  const char *hidden_chart;    /* interned name of a chart that would repeat another pane, or "" */
};

G_DEFINE_FINAL_TYPE (WgPaneLayout, wg_pane_layout, ADW_TYPE_BIN)

static gboolean
has_data (WgPaneLayout *self, const WgPaneNode *node, const char *chart_name)
{
  const WgStudy *study = wg_state_get_study (self->state);

  if (node->first != NULL)
    return has_data (self, node->first, chart_name) || has_data (self, node->second, chart_name);
  return (chart_name != NULL ? g_str_equal (chart_name, node->name)
                             : !g_str_equal (self->hidden_chart, node->name))
         && (node->chart_type != NULL ? node->chart_type->is_available (study) : study->tables->len > 0);
}

/* Returns the widget for @node, or NULL if @node has never been visible. */
static GtkWidget *
update_node_widget (WgPaneLayout *self, const WgPaneNode *node)
{
  GtkWidget *widget = g_hash_table_lookup (self->widgets, node);
  gboolean is_visible = has_data (self, node, self->maximized_chart);

  if (widget == NULL && is_visible)
    {
      widget = node->first != NULL           ? wg_pane_split_new (node)
               : node->create_widget != NULL ? node->create_widget (self->state)
                                             : wg_chart_pane_new (self->state, node->chart_type);
      if (WG_IS_CHART_PANE (widget))
        wg_chart_pane_enable_async (WG_CHART_PANE (widget));
      g_hash_table_insert (self->widgets, (gpointer) node, widget);
    }
  if (widget == NULL)
    return NULL;

  gtk_widget_set_visible (widget, is_visible);
  if (node->first != NULL)
    {
      GtkWidget *first = update_node_widget (self, node->first),
                *second = update_node_widget (self, node->second);

      if (first != gtk_paned_get_start_child (GTK_PANED (widget)))
        gtk_paned_set_start_child (GTK_PANED (widget), first);
      if (second != gtk_paned_get_end_child (GTK_PANED (widget)))
        gtk_paned_set_end_child (GTK_PANED (widget), second);
    }
  return widget;
}

static void
collect_panes (GtkWidget *parent, gboolean visible_only, GPtrArray *panes)
{
  for (GtkWidget *child = gtk_widget_get_first_child (parent); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      if (visible_only && !(gtk_widget_get_visible (child) && gtk_widget_get_child_visible (child)))
        continue;
      if (WG_IS_CHART_PANE (child))
        g_ptr_array_add (panes, child);
      else
        collect_panes (child, visible_only, panes);
    }
}

static void
update_layout (WgPaneLayout *self)
{
  g_autoptr (GPtrArray) panes = g_ptr_array_new ();
  GtkWidget *child;

  if (wg_state_get_study (self->state) == NULL)
    return;
  if (!has_data (self, self->root_node, self->maximized_chart))
    self->maximized_chart = NULL;
  gtk_widget_set_visible (GTK_WIDGET (self), has_data (self, self->root_node, NULL));
  /* Defers the creation of panes until the page is mapped. */
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  child = update_node_widget (self, self->root_node);
  if (child != adw_bin_get_child (ADW_BIN (self)))
    adw_bin_set_child (ADW_BIN (self), child);
  collect_panes (GTK_WIDGET (self), FALSE, panes);
  for (guint i = 0; i < panes->len; i++)
    wg_chart_pane_set_maximized (panes->pdata[i], self->maximized_chart != NULL);
}

static void
on_opened (WgPaneLayout *self)
{
  self->maximized_chart = wg_settings_get (wg_state_get_layout (self->state),
                                           wg_get_layout_section (self->root_node->name), "maximized");
}

static void
toggle_maximized (GtkWidget *widget, const char *action, GVariant *chart_name)
{
  WgPaneLayout *self = WG_PANE_LAYOUT (widget);

  self->maximized_chart =
      self->maximized_chart == NULL ? wg_intern_text (g_variant_get_string (chart_name, NULL)) : NULL;
  wg_state_set_view_option (self->state, self->root_node->name, "maximized", self->maximized_chart);
  update_layout (self);
}

static gboolean
update_layout_on_idle (gpointer self)
{
  if (gtk_widget_get_mapped (self))
    update_layout (self);
  return G_SOURCE_REMOVE;
}

/* A pane activates this action while it is being mapped, so the layout is updated later, before the next
 * frame. */
static void
set_hidden_chart (GtkWidget *widget, const char *action, GVariant *chart_name)
{
  WgPaneLayout *self = WG_PANE_LAYOUT (widget);

  if (g_str_equal (self->hidden_chart, g_variant_get_string (chart_name, NULL)))
    return;
  self->hidden_chart = wg_intern_text (g_variant_get_string (chart_name, NULL));
  g_idle_add_full (G_PRIORITY_HIGH_IDLE, update_layout_on_idle, g_object_ref (self), g_object_unref);
}

GPtrArray *
wg_pane_layout_list_visible_panes (WgPaneLayout *self)
{
  GPtrArray *panes = g_ptr_array_new ();

  collect_panes (GTK_WIDGET (self), TRUE, panes);
  return panes;
}

static void
measure_child (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
               int *minimum_baseline, int *natural_baseline)
{
  GtkWidget *child = gtk_widget_get_first_child (widget);

  if (child != NULL)
    gtk_widget_measure (child, orientation, for_size, minimum, natural, NULL, NULL);
}

static void
allocate_child (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *child = gtk_widget_get_first_child (widget);

  if (child != NULL)
    wg_pane_split_allocate (child, width, height);
}

static void
wg_pane_layout_finalize (GObject *object)
{
  g_hash_table_unref (WG_PANE_LAYOUT (object)->widgets);
  g_object_unref (WG_PANE_LAYOUT (object)->state);
  G_OBJECT_CLASS (wg_pane_layout_parent_class)->finalize (object);
}

static void
wg_pane_layout_class_init (WgPaneLayoutClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_pane_layout_finalize;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (class), "board.maximize", "s", toggle_maximized);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (class), "board.hide", "s", set_hidden_chart);
}

static void
wg_pane_layout_init (WgPaneLayout *self)
{
  self->hidden_chart = "";
  self->widgets = g_hash_table_new (NULL, NULL);
  gtk_widget_set_layout_manager (GTK_WIDGET (self),
                                 gtk_custom_layout_new (NULL, measure_child, allocate_child));
  g_signal_connect_after (self, "map", G_CALLBACK (update_layout), NULL);
}

GtkWidget *
wg_pane_layout_new (WgState *state, const WgPaneNode *root_node)
{
  WgPaneLayout *self = g_object_new (WG_TYPE_PANE_LAYOUT, "visible", FALSE, NULL);

  self->state = g_object_ref (state);
  self->root_node = root_node;
  g_signal_connect_object (state, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "study-changed", G_CALLBACK (update_layout), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
