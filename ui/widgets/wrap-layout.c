#include "ui/widgets/wrap-layout.h"

#define SPACING 4

static int
measure_child (GtkWidget *child, GtkOrientation orientation, int *minimum)
{
  int natural;

  gtk_widget_measure (child, orientation, -1, minimum, &natural, NULL, NULL);
  return natural;
}

static int
measure_row_height (GtkWidget *widget)
{
  int height = 0;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    height = MAX (height, measure_child (child, GTK_ORIENTATION_VERTICAL, NULL));
  return height;
}

static void
allocate_child (GtkWidget *child, GtkAllocation box, int parent_width)
{
  if (gtk_widget_get_direction (child) == GTK_TEXT_DIR_RTL)
    box.x = parent_width - box.x - box.width;
  gtk_widget_size_allocate (child, &box, -1);
}

/* Returns the height of the rows at @width. */
static int
arrange_children (GtkWidget *widget, int width, gboolean should_allocate)
{
  GtkWidget *last_child = gtk_widget_get_last_child (widget);
  int last_width = measure_child (last_child, GTK_ORIENTATION_HORIZONTAL, NULL);
  int row_width = width - last_width - SPACING;
  GtkAllocation box = { .height = measure_row_height (widget) };

  if (should_allocate)
    allocate_child (last_child, (GtkAllocation){ width - last_width, 0, last_width, box.height }, width);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != last_child;
       child = gtk_widget_get_next_sibling (child))
    {
      int min_width, natural_width = measure_child (child, GTK_ORIENTATION_HORIZONTAL, &min_width);

      if (box.x > 0 && box.x + natural_width > row_width)
        {
          box.x = 0;
          box.y += box.height + SPACING;
          row_width = width;
        }
      box.width = MAX (MIN (natural_width, row_width), min_width);
      if (should_allocate)
        allocate_child (child, box, width);
      box.x += box.width + SPACING;
    }
  return box.y + box.height;
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
measure_rows (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
              int *minimum_baseline, int *natural_baseline)
{
  GtkWidget *last_child = gtk_widget_get_last_child (widget);

  *minimum = *natural = 0;
  if (orientation == GTK_ORIENTATION_VERTICAL)
    {
      *minimum = *natural = arrange_children (widget, for_size >= 0 ? for_size : G_MAXINT16, FALSE);
      return;
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      int min_width, natural_width = measure_child (child, orientation, &min_width);

      *minimum = child == last_child ? *minimum + natural_width : MAX (*minimum, min_width + SPACING);
      *natural += natural_width + SPACING;
    }
}

static void
allocate_rows (GtkWidget *widget, int width, int height, int baseline)
{
  arrange_children (widget, width, TRUE);
}

GtkLayoutManager *
wg_wrap_layout_new (void)
{
  return gtk_custom_layout_new (get_request_mode, measure_rows, allocate_rows);
}
