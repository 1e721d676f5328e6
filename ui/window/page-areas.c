#include "ui/window/page-areas.h"

#include <glib/gi18n.h>

#include "charts/types/registry.h"
#include "ui/sql/sql-editor.h"

const WgPage wg_pages[] = {
  { "explore", N_ ("Explore"), N_ ("Click a line, bar or slice to filter the other views.") },
  { "kernel", N_ ("Kernel"), N_ ("Click a bar to see the lines that cause it."),
    N_ ("Hover over a bar to see what it measures.") },
  { "faults", N_ ("Faults"), N_ ("Click a cell, bar or point to filter the other views.") },
  { "time", N_ ("Timeline"), N_ ("Scroll to zoom, and drag to select a time range.") },
  { "compare", N_ ("Compare"), N_ ("Choose the two sides in the Comparison pane.") },
  { "data", N_ ("Data"), N_ ("Click a column header to sort, or run an SQL query.") },
  { NULL },
};

/* An area contains its charts in registry order, followed by its child areas. The root area of a page has the
 * name of the page. Names are also keys in the preferences. */
static const struct
{
  const char *parent;
  WgPaneNode node;
} areas[] = {
  { NULL, { "explore", GTK_ORIENTATION_VERTICAL, 0.46 } },
  { "explore", { "listings", GTK_ORIENTATION_HORIZONTAL, 0.57 } },
  { "explore", { "summaries", GTK_ORIENTATION_HORIZONTAL, 0.43 } },
  { "summaries", { "kernels", GTK_ORIENTATION_HORIZONTAL, 0.66, .can_stack = TRUE } },
  { "summaries", { "outcomes", GTK_ORIENTATION_VERTICAL, 0.52 } },
  { NULL, { "kernel", GTK_ORIENTATION_VERTICAL, 0.15 } },
  { "kernel", { "kernel-details", GTK_ORIENTATION_HORIZONTAL, 0.28, .shrinks_messages = TRUE } },
  { "kernel-details", { "kernel-limits", GTK_ORIENTATION_VERTICAL, 0.56 } },
  { "kernel-details", { "kernel-work", GTK_ORIENTATION_HORIZONTAL, 0.52 } },
  { "kernel-work", { "kernel-roofline", GTK_ORIENTATION_VERTICAL, 0.62 } },
  { "kernel-work", { "kernel-warps", GTK_ORIENTATION_VERTICAL, 0.5 } },
  { NULL, { "faults", GTK_ORIENTATION_VERTICAL, 0.5 } },
  { "faults", { "places", GTK_ORIENTATION_HORIZONTAL, 0.6 } },
  { "faults", { "effects", GTK_ORIENTATION_HORIZONTAL, 0.33 } },
  { NULL, { "time", GTK_ORIENTATION_VERTICAL, 0.34 } },
  { "time", { "trace", GTK_ORIENTATION_VERTICAL, 0.6 } },
  { "trace", { "breakdown", GTK_ORIENTATION_HORIZONTAL, 0.55 } },
  { "time", { "samples", GTK_ORIENTATION_VERTICAL, 0.5 } },
  { NULL, { "compare", GTK_ORIENTATION_VERTICAL, 0.18 } },
  { "compare", { "compare-details", GTK_ORIENTATION_VERTICAL, 0.55 } },
  { "compare-details", { "compare-results", GTK_ORIENTATION_HORIZONTAL, 0.42 } },
  { "compare-results", { "compare-causes", GTK_ORIENTATION_HORIZONTAL, 0.6 } },
  { "compare-details", { "compare-code", GTK_ORIENTATION_VERTICAL, 0.5 } },
  { NULL, { "data", GTK_ORIENTATION_VERTICAL, 0.58 } },
  { "data", { WG_SQL_EDITOR_PANE_NAME, .create_widget = wg_sql_editor_new } },
};

static WgPaneNode *
copy_node (const WgPaneNode *node)
{
  return g_memdup2 (node, sizeof *node);
}

/* Joins @children, from @index on, with nested splits. The splits after the first are even. */
static WgPaneNode *
join_children (const WgPaneNode *area, const GPtrArray *children, guint index)
{
  g_autofree char *name = index > 0 ? g_strdup_printf ("%s-%u", area->name, index) : g_strdup (area->name);
  WgPaneNode *split;

  if (index + 1 == children->len)
    return children->pdata[index];
  split = copy_node (area);
  split->name = wg_intern_text (name);
  split->split_fraction = index > 0 ? 1.0 / (children->len - index) : area->split_fraction;
  split->first = children->pdata[index];
  split->second = join_children (area, children, index + 1);
  return split;
}

/* Every area that is a split must have a child. */
static WgPaneNode *
build_node (const WgPaneNode *area)
{
  g_autoptr (GPtrArray) children = g_ptr_array_new ();

  for (const WgChartType *const *type = wg_list_chart_types (); *type != NULL; type++)
    if (g_strcmp0 ((*type)->page_area, area->name) == 0)
      g_ptr_array_add (children, copy_node (&(WgPaneNode){ (*type)->name, .chart_type = *type }));
  for (gsize i = 0; i < G_N_ELEMENTS (areas); i++)
    if (g_strcmp0 (areas[i].parent, area->name) == 0)
      g_ptr_array_add (children, build_node (&areas[i].node));
  return children->len > 0 ? join_children (area, children, 0) : copy_node (area);
}

const WgPaneNode *
wg_page_get_root_node (const WgPage *page)
{
  static WgPaneNode *root_nodes[G_N_ELEMENTS (wg_pages)];

  for (gsize i = 0; i < G_N_ELEMENTS (areas) && root_nodes[page - wg_pages] == NULL; i++)
    if (g_str_equal (areas[i].node.name, page->name))
      root_nodes[page - wg_pages] = build_node (&areas[i].node);
  return root_nodes[page - wg_pages];
}
