#include "ui/widgets/focus-keeper.h"

/* One level of the path from the window to the focused widget. */
typedef struct
{
  GtkWidget *widget; /* weak */
  guint child_index; /* of the next level */
} PathNode;

typedef struct
{
  GtkWindow *window;
  GPtrArray *path; /* PathNode, from the focused widget up to the window */
  GSignalGroup *focus_signals;
  guint idle_source_id;
} FocusKeeper;

static void
free_path_node (gpointer data)
{
  g_clear_weak_pointer (&((PathNode *) data)->widget);
  g_free (data);
}

static void
free_keeper (gpointer data)
{
  FocusKeeper *keeper = data;

  g_clear_handle_id (&keeper->idle_source_id, g_source_remove);
  g_object_unref (keeper->focus_signals);
  g_ptr_array_unref (keeper->path);
  g_free (keeper);
}

static GtkWidget *
get_child_at (GtkWidget *parent, guint index)
{
  GtkWidget *child = gtk_widget_get_first_child (parent);

  for (; child != NULL && index > 0; index--)
    child = gtk_widget_get_next_sibling (child);
  return child;
}

static gboolean
is_mapped (GtkWidget *widget)
{
  return widget != NULL && gtk_widget_get_mapped (widget);
}

/* Returns the deepest mapped widget on the recorded path, following the child indices below the last
 * surviving ancestor. */
static GtkWidget *
find_replacement (const FocusKeeper *keeper)
{
  GtkWidget *widget = GTK_WIDGET (keeper->window);

  for (guint i = keeper->path->len - 1; i > 0; i--)
    {
      const PathNode *node = keeper->path->pdata[i], *next_node = keeper->path->pdata[i - 1];
      GtkWidget *child =
          is_mapped (next_node->widget) ? next_node->widget : get_child_at (widget, node->child_index);

      if (!is_mapped (child))
        break;
      widget = child;
    }
  return widget;
}

static void
restore_focus (gpointer data)
{
  FocusKeeper *keeper = data;
  GtkWidget *widget;

  keeper->idle_source_id = 0;
  if (!is_mapped (GTK_WIDGET (keeper->window)) || keeper->path->len == 0
      || is_mapped (gtk_window_get_focus (keeper->window)))
    return;
  widget = find_replacement (keeper);
  gtk_window_set_focus (keeper->window, NULL);
  while (widget != NULL && !gtk_widget_child_focus (widget, GTK_DIR_TAB_FORWARD))
    widget = gtk_widget_get_parent (widget);
  g_clear_handle_id (&keeper->idle_source_id, g_source_remove);
}

/* The priority precedes the next key event, and the frame in which GTK focuses the first widget. */
static void
schedule_check (FocusKeeper *keeper)
{
  if (keeper->idle_source_id != 0)
    return;
  keeper->idle_source_id = g_idle_add_once (restore_focus, keeper);
  g_source_set_priority (g_main_context_find_source_by_id (NULL, keeper->idle_source_id), G_PRIORITY_HIGH);
}

static void
on_focus_changed (FocusKeeper *keeper)
{
  GtkWidget *focus = gtk_window_get_focus (keeper->window);
  guint child_index = 0;

  g_signal_group_set_target (keeper->focus_signals, focus);
  if (!is_mapped (focus))
    {
      if (focus != NULL)
        schedule_check (keeper);
      return;
    }
  g_ptr_array_set_size (keeper->path, 0);
  for (GtkWidget *widget = focus; widget != NULL; widget = gtk_widget_get_parent (widget))
    {
      PathNode *node = g_new0 (PathNode, 1);

      g_set_weak_pointer (&node->widget, widget);
      node->child_index = child_index;
      g_ptr_array_add (keeper->path, node);
      child_index = 0;
      for (GtkWidget *sibling = widget; (sibling = gtk_widget_get_prev_sibling (sibling)) != NULL;)
        child_index++;
    }
}

void
wg_window_keep_focus (GtkWindow *window)
{
  FocusKeeper *keeper = g_memdup2 (&(FocusKeeper){ window, g_ptr_array_new_with_free_func (free_path_node),
                                                   g_signal_group_new (GTK_TYPE_WIDGET) },
                                   sizeof *keeper);

  g_signal_group_connect_swapped (keeper->focus_signals, "unmap", G_CALLBACK (schedule_check), keeper);
  g_signal_connect_swapped (window, "notify::focus-widget", G_CALLBACK (on_focus_changed), keeper);
  g_object_set_data_full (G_OBJECT (window), "wg-focus-keeper", keeper, free_keeper);
}
