/* The layout of the children of WgChartPane, and the height that its content needs. */
#include "ui/chart/chart-pane-private.h"

static int
measure_height (GtkWidget *child, int width)
{
  int height;

  gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, width, &height, NULL, NULL, NULL);
  return height;
}

/* The request assumes a header of one row, because GtkPaned measures height for width inconsistently. */
static void
measure_children (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                  int *minimum_baseline, int *natural_baseline)
{
  *minimum = 0;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      int size;

      gtk_widget_measure (child, orientation, -1, &size, NULL, NULL, NULL);
      *minimum = orientation == GTK_ORIENTATION_VERTICAL ? *minimum + size : MAX (*minimum, size);
    }
  *natural = *minimum;
}

static void
allocate_children (GtkWidget *widget, int width, int height, int baseline)
{
  WgChartPane *self = WG_CHART_PANE (widget);
  GtkWidget *scrolled_window = gtk_widget_get_parent (GTK_WIDGET (self->view));
  int header_height = measure_height (GTK_WIDGET (self->option_bar), width);
  int footnote_height = measure_height (self->footnote_label, -1);
  int chart_height = MAX (height - header_height - footnote_height, measure_height (scrolled_window, -1));

  gtk_widget_size_allocate (GTK_WIDGET (self->option_bar), &(GtkAllocation){ 0, 0, width, header_height },
                            -1);
  gtk_widget_size_allocate (scrolled_window, &(GtkAllocation){ 0, header_height, width, chart_height }, -1);
  gtk_widget_size_allocate (self->footnote_label,
                            &(GtkAllocation){ 0, header_height + chart_height, width, footnote_height }, -1);
}

void
wg_chart_pane_init_layout (WgChartPane *self)
{
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_layout_manager (GTK_WIDGET (self),
                                 gtk_custom_layout_new (NULL, measure_children, allocate_children));
}

int
wg_chart_pane_get_content_height (WgChartPane *self)
{
  return self->content_height == 0 || (self->is_content_height_stale && self->worker_chart == NULL)
             ? WG_UNBOUNDED_HEIGHT
             : self->content_height;
}

void
wg_chart_pane_measure_content (WgChartPane *self, gboolean is_resized)
{
  int view_height = gtk_widget_get_height (GTK_WIDGET (self->view));
  int frame_height = gtk_widget_get_height (GTK_WIDGET (self)) - view_height;
  double overflow = self->chart->scroll_extent - self->chart->scroll_page_size;

  if (self->worker_chart != NULL || view_height == 0)
    return;
  if (self->is_content_height_stale || is_resized)
    self->content_height =
        frame_height + (int) MIN (wg_chart_view_measure_content_height (self->view), WG_UNBOUNDED_HEIGHT);
  else if (overflow > 0)
    self->content_height = MAX (self->content_height,
                                frame_height + (int) MIN (view_height + overflow + 1, WG_UNBOUNDED_HEIGHT));
  self->is_content_height_stale = FALSE;
}
