#include "ui/window/pane-split.h"

#include <math.h>

#include "ui/session/preferences.h"

#define PREFERENCES_GROUP "panes"
#define SPLIT_KEY "wg-split"
#define DIVIDER_SIZE 1
#define CONTENT_PADDING 16
/* Content that needs at most this fraction of a split is never cut off in favor of larger content. */
#define SMALL_CONTENT_FRACTION 0.36

typedef struct
{
  const WgPaneNode *node;
  int length, position; /* of the last allocation */
} Split;

/* A GtkPaned also changes its position during an allocation, to fit the minimum sizes of its children. */
static gboolean is_allocating;

/* Returns NULL if @widget is a pane. */
static Split *
get_split (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (widget), SPLIT_KEY);
}

static gboolean
is_vertical (GtkWidget *paned)
{
  return gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)) == GTK_ORIENTATION_VERTICAL;
}

/* Returns the first or second child of @paned, or NULL if it is hidden. */
static GtkWidget *
get_visible_child (GtkWidget *paned, gboolean is_second)
{
  GtkWidget *child = (is_second ? gtk_paned_get_end_child : gtk_paned_get_start_child) (GTK_PANED (paned));

  return child != NULL && gtk_widget_get_visible (child) ? child : NULL;
}

static char *
format_preferences_key (GtkWidget *paned)
{
  const WgPaneNode *node = get_split (paned)->node;

  return g_strconcat (node->name, node->can_stack && is_vertical (paned) ? "-stacked" : NULL, NULL);
}

static void
save_position (GtkWidget *paned, GParamSpec *spec, Split *split)
{
  g_autofree char *key = NULL;

  if (is_allocating || split->length == 0)
    return;
  key = format_preferences_key (paned);
  split->position = gtk_paned_get_position (GTK_PANED (paned));
  wg_preferences_set_number (PREFERENCES_GROUP, key, (double) split->position / split->length);
  /* The nested splits are positioned from the root. */
  gtk_widget_queue_resize (paned);
}

GtkWidget *
wg_pane_split_new (const WgPaneNode *node)
{
  /* In GTK 4.8, a narrow handle also takes the clicks on the first 14 pixels of the second child. */
  GtkWidget *paned = g_object_new (GTK_TYPE_PANED, "orientation", node->orientation, "wide-handle", TRUE,
                                   "resize-start-child", FALSE, "shrink-start-child", FALSE,
                                   "shrink-end-child", FALSE, NULL);
  Split *split = g_memdup2 (&(Split){ node }, sizeof *split);

  g_object_set_data_full (G_OBJECT (paned), SPLIT_KEY, split, g_free);
  g_signal_connect (paned, "notify::position", G_CALLBACK (save_position), split);
  return paned;
}

/* @widget may be NULL. */
static int
get_content_height (GtkWidget *widget, int page_height)
{
  int first, second;

  if (widget == NULL)
    return 0;
  if (get_split (widget) == NULL)
    return WG_IS_CHART_PANE (widget) ? wg_chart_pane_get_content_height (WG_CHART_PANE (widget))
                                     : WG_UNBOUNDED_HEIGHT;
  first = get_content_height (get_visible_child (widget, FALSE), page_height);
  second = get_content_height (get_visible_child (widget, TRUE), page_height);
  /* A list that scrolls even at the full height is no reason to stretch the chart that it accompanies. */
  if (get_split (widget)->node->can_stack && first > 0)
    return MAX (first, MIN (second, (int) (SMALL_CONTENT_FRACTION * page_height)));
  return is_vertical (widget) ? first + DIVIDER_SIZE + second : MAX (first, second);
}

/* Returns the height of the upper child, given the content heights @first and @second. */
static double
divide_height (int length, double default_fraction, int first, int second)
{
  double first_limit = length * MAX (default_fraction, SMALL_CONTENT_FRACTION);
  double second_limit = length * MAX (1 - default_fraction, SMALL_CONTENT_FRACTION);

  if (first + second <= length)
    return (double) length * first / (first + second);
  if (first <= first_limit)
    return MIN (first + CONTENT_PADDING, first_limit);
  if (second <= second_limit)
    return length - MIN (second + CONTENT_PADDING, second_limit);
  return length * default_fraction;
}

/* Returns TRUE if no visible pane of @widget, which may be NULL, shows more than a message. */
static gboolean
has_only_messages (GtkWidget *widget)
{
  const WgChart *chart = WG_IS_CHART_PANE (widget) ? wg_chart_pane_get_chart (WG_CHART_PANE (widget)) : NULL;

  if (widget == NULL || get_split (widget) == NULL)
    return widget == NULL || (chart != NULL && chart->message != NULL);
  return has_only_messages (get_visible_child (widget, FALSE))
         && has_only_messages (get_visible_child (widget, TRUE));
}

static int
compute_position (GtkWidget *paned, int length, int page_height)
{
  const WgPaneNode *node = get_split (paned)->node;
  g_autofree char *key = format_preferences_key (paned);
  double dragged_fraction = wg_preferences_get_number (PREFERENCES_GROUP, key, 0, 1, NAN);

  if (!isnan (dragged_fraction))
    return lround (length * dragged_fraction);
  if (node->shrinks_messages && has_only_messages (get_visible_child (paned, TRUE)))
    return lround (length * (1 - SMALL_CONTENT_FRACTION));
  if (!is_vertical (paned))
    return lround (length * node->split_fraction);
  return lround (divide_height (length, node->split_fraction,
                                get_content_height (get_visible_child (paned, FALSE), page_height),
                                get_content_height (get_visible_child (paned, TRUE), page_height)));
}

static void
move_divider (GtkWidget *paned, int position)
{
  gtk_paned_set_position (GTK_PANED (paned), position);
  /* GTK does not descend into a split whose own size and position are unchanged. */
  for (GtkWidget *ancestor = paned; get_split (ancestor) != NULL; ancestor = gtk_widget_get_parent (ancestor))
    gtk_widget_queue_allocate (ancestor);
}

/* Positions the dividers of @widget, which may be NULL, parents first. A GtkPaned cannot do this itself: its
 * size is known only during its allocation, when its position must not change. */
static void
set_positions (GtkWidget *widget, int width, int height, int page_height)
{
  Split *split = widget != NULL ? get_split (widget) : NULL;
  GtkWidget *first = split != NULL ? get_visible_child (widget, FALSE) : NULL;
  GtkWidget *second = split != NULL ? get_visible_child (widget, TRUE) : NULL;
  int position, remainder;

  if (split == NULL)
    return;
  if (first == NULL || second == NULL)
    {
      set_positions (first != NULL ? first : second, width, height, page_height);
      return;
    }
  if (split->node->can_stack)
    gtk_orientable_set_orientation (GTK_ORIENTABLE (widget),
                                    get_content_height (first, page_height) <= SMALL_CONTENT_FRACTION * height
                                        ? GTK_ORIENTATION_VERTICAL
                                        : GTK_ORIENTATION_HORIZONTAL);
  split->length = (is_vertical (widget) ? height : width) - DIVIDER_SIZE;
  position = compute_position (widget, split->length, page_height);
  remainder = split->length - position;
  if (position != split->position)
    move_divider (widget, split->position = position);
  set_positions (first, is_vertical (widget) ? width : position, is_vertical (widget) ? position : height,
                 page_height);
  set_positions (second, is_vertical (widget) ? width : remainder, is_vertical (widget) ? remainder : height,
                 page_height);
}

/* A pane that is alone in its column has the full height, so only @is_needed panes are measured. */
static void
measure_panes (GtkWidget *widget, gboolean is_needed, gboolean is_resized)
{
  GtkWidget *first, *second;

  if (is_needed && WG_IS_CHART_PANE (widget))
    wg_chart_pane_measure_content (WG_CHART_PANE (widget), is_resized);
  if (widget == NULL || get_split (widget) == NULL)
    return;
  first = get_visible_child (widget, FALSE);
  second = get_visible_child (widget, TRUE);
  is_needed |=
      first != NULL && second != NULL && (is_vertical (widget) || get_split (widget)->node->can_stack);
  measure_panes (first, is_needed, is_resized);
  measure_panes (second, is_needed, is_resized);
}

static void
allocate_root (GtkWidget *root, int width, int height)
{
  int min_width;

  set_positions (root, width, height, height);
  gtk_widget_measure (root, GTK_ORIENTATION_HORIZONTAL, -1, &min_width, NULL, NULL, NULL);
  gtk_widget_allocate (root, MAX (width, min_width), height, -1, NULL);
}

/* A chart can be measured only after it has been laid out, so the second pass corrects the first. GTK skips
 * the widgets whose size is unchanged. */
void
wg_pane_split_allocate (GtkWidget *root, int width, int height)
{
  gboolean is_resized = gtk_widget_get_width (root) != width;

  is_allocating = TRUE;
  allocate_root (root, width, height);
  measure_panes (root, FALSE, is_resized);
  allocate_root (root, width, height);
  is_allocating = FALSE;
}

void
wg_pane_split_reset_positions (void)
{
  wg_preferences_remove_group (PREFERENCES_GROUP);
}
