#include "ui/chart/figure-preview.h"

#include <math.h>

#include "charts/scene/paint.h"
#include "ui/session/session-state.h"
#include "ui/widgets/widgets.h"

#define MARGIN 12
#define MIN_DRAG_DISTANCE 4
#define MILLIMETERS_PER_INCH 25.4
/* Projectors and virtual displays report physical sizes outside this range of resolutions. */
#define MIN_MONITOR_DPI 60
#define MAX_MONITOR_DPI 300

typedef struct
{
  WgFigureSpec *spec;
  WgStudy *study;
  /* results */
  GPtrArray *charts;
  WgScene *scene;
  GError *error;
} Layout;

struct _WgFigurePreview
{
  GtkDrawingArea parent;
  Layout *layout;         /* the displayed one */
  Layout *pending_layout; /* requested while @is_worker_running */
  gboolean is_worker_running, is_disposed, fits_widget;
  WgRect drag_rect; /* in widget coordinates; its size can be negative, and is 0 unless a drag is active */
};

G_DEFINE_FINAL_TYPE (WgFigurePreview, wg_figure_preview, GTK_TYPE_DRAWING_AREA)

static guint updated_signal, predicate_selected_signal;

static void
free_layout (Layout *layout)
{
  wg_figure_spec_free (layout->spec);
  wg_study_unref (layout->study);
  g_clear_pointer (&layout->charts, g_ptr_array_unref);
  g_clear_pointer (&layout->scene, wg_scene_free);
  g_clear_error (&layout->error);
  g_free (layout);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Layout, free_layout)

static void
compute_layout (Layout *layout)
{
  g_autoptr (WgStudy) study = wg_figure_spec_apply_options (layout->spec, layout->study, &layout->error);

  layout->charts = wg_figure_spec_create_charts (layout->spec, study != NULL ? study : layout->study);
  layout->scene =
      wg_figure_lay_out ((WgChart *const *) layout->charts->pdata, layout->charts->len, &layout->spec->style);
  if (layout->error == NULL && !wg_figure_check_fit (layout->scene, &layout->spec->style, &layout->error))
    wg_figure_append_required_size ((WgChart *const *) layout->charts->pdata, layout->charts->len,
                                    &layout->spec->style, layout->error);
}

WgChart *
wg_figure_preview_get_chart (WgFigurePreview *self)
{
  return self->layout != NULL ? self->layout->charts->pdata[0] : NULL;
}

const WgScene *
wg_figure_preview_get_scene (WgFigurePreview *self)
{
  return self->layout != NULL ? self->layout->scene : NULL;
}

/* Returns the number of widget pixels per scene unit at which the figure has its physical size. */
static double
get_actual_size_scale (WgFigurePreview *self)
{
  const WgScene *scene = self->layout->scene;
  GtkNative *native = gtk_widget_get_native (GTK_WIDGET (self));
  GdkSurface *surface = native != NULL && scene->has_physical_size ? gtk_native_get_surface (native) : NULL;
  GdkMonitor *monitor = surface != NULL
                            ? gdk_display_get_monitor_at_surface (gdk_surface_get_display (surface), surface)
                            : NULL;
  GdkRectangle geometry;
  double dpi;

  if (monitor == NULL)
    return scene->pixels_per_unit;
  gdk_monitor_get_geometry (monitor, &geometry);
  dpi = geometry.width * MILLIMETERS_PER_INCH / MAX (gdk_monitor_get_width_mm (monitor), 1);
  return scene->pixels_per_unit
         * (dpi >= MIN_MONITOR_DPI && dpi <= MAX_MONITOR_DPI ? dpi / WG_PIXELS_PER_INCH : 1);
}

/* Returns the scale, and stores the widget coordinates of the scene's origin in @origin. */
static double
get_transform (WgFigurePreview *self, WgPoint *origin)
{
  const WgScene *scene = self->layout->scene;
  double width = gtk_widget_get_width (GTK_WIDGET (self)), height = gtk_widget_get_height (GTK_WIDGET (self));
  double scale = self->fits_widget ? MIN (MAX (width - 2 * MARGIN, 1) / scene->width,
                                          MAX (height - 2 * MARGIN, 1) / scene->height)
                                   : get_actual_size_scale (self);

  *origin =
      (WgPoint){ round ((width - scale * scene->width) / 2), round ((height - scale * scene->height) / 2) };
  return scale;
}

static void
draw_figure (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const WgScene *scene = wg_figure_preview_get_scene (WG_FIGURE_PREVIEW (area));
  WgRect drag_rect = WG_FIGURE_PREVIEW (area)->drag_rect;
  WgPoint origin;
  double scale;

  if (scene == NULL)
    return;
  scale = get_transform (WG_FIGURE_PREVIEW (area), &origin);
  cairo_save (cr);
  cairo_translate (cr, origin.x, origin.y);
  cairo_rectangle (cr, 0, 0, ceil (scale * scene->width), ceil (scale * scene->height));
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.5);
  cairo_stroke_preserve (cr);
  cairo_clip (cr);
  cairo_scale (cr, scale, scale);
  wg_scene_paint (scene, cr);
  cairo_restore (cr);
  cairo_rectangle (cr, drag_rect.x, drag_rect.y, drag_rect.width, drag_rect.height);
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.25);
  cairo_fill (cr);
}

static void
update_content_size (WgFigurePreview *self)
{
  const WgScene *scene = wg_figure_preview_get_scene (self);
  WgPoint size = { 0 };

  if (scene != NULL && !self->fits_widget)
    size = (WgPoint){ get_actual_size_scale (self) * scene->width + 2 * MARGIN,
                      get_actual_size_scale (self) * scene->height + 2 * MARGIN };
  gtk_drawing_area_set_content_width (GTK_DRAWING_AREA (self), size.x);
  gtk_drawing_area_set_content_height (GTK_DRAWING_AREA (self), size.y);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
wg_figure_preview_set_fits_widget (WgFigurePreview *self, gboolean fits_widget)
{
  self->fits_widget = fits_widget;
  update_content_size (self);
}

/* The previous chart remains valid during the signal, because its handlers still refer to it. */
static void
display_layout (WgFigurePreview *self, Layout *layout)
{
  G_GNUC_UNUSED g_autoptr (Layout) previous_layout = self->layout;
  const WgChart *chart = layout->charts->pdata[0];

  self->layout = layout;
  wg_widget_set_accessible_label (GTK_WIDGET (self), chart->message != NULL ? chart->message : chart->title);
  update_content_size (self);
  g_signal_emit (self, updated_signal, 0);
}

static void
compute_layout_in_thread (GTask *task, gpointer source, gpointer layout, GCancellable *cancellable)
{
  compute_layout (layout);
  g_task_return_boolean (task, TRUE);
}

static void start_pending_layout (WgFigurePreview *self);

static void
on_layout_computed (GObject *source, GAsyncResult *result, gpointer data)
{
  WgFigurePreview *self = WG_FIGURE_PREVIEW (source);
  g_autoptr (Layout) layout = data;

  self->is_worker_running = FALSE;
  if (self->is_disposed)
    return;
  if (self->pending_layout != NULL)
    start_pending_layout (self);
  else
    display_layout (self, g_steal_pointer (&layout));
}

static void
start_pending_layout (WgFigurePreview *self)
{
  Layout *layout = g_steal_pointer (&self->pending_layout);
  g_autoptr (GTask) task = NULL;

  if (!wg_study_is_large (layout->study))
    {
      compute_layout (layout);
      display_layout (self, layout);
      return;
    }
  self->is_worker_running = TRUE;
  task = wg_widget_new_task (self, NULL, on_layout_computed, layout);
  g_task_set_task_data (task, layout, NULL);
  g_task_run_in_thread (task, compute_layout_in_thread);
}

void
wg_figure_preview_set_figure (WgFigurePreview *self, const WgFigureSpec *spec, WgStudy *study)
{
  g_clear_pointer (&self->pending_layout, free_layout);
  self->pending_layout =
      g_memdup2 (&(Layout){ wg_figure_spec_copy (spec), wg_study_ref (study) }, sizeof (Layout));
  if (!self->is_worker_running)
    start_pending_layout (self);
}

void
wg_figure_preview_update_status_label (WgFigurePreview *self, GtkLabel *label)
{
  const Layout *layout = self->layout;
  g_autofree char *size = wg_figure_style_format_size (
      &layout->spec->style, layout->scene->width * layout->scene->pixels_per_unit,
      layout->scene->height * layout->scene->pixels_per_unit);

  gtk_label_set_text (label, layout->error != NULL ? layout->error->message : size);
  gtk_widget_set_css_classes (GTK_WIDGET (label),
                              (const char *[]){ layout->error != NULL ? "error" : "detail", NULL });
}

/* Converts *@point from widget coordinates to those of the first chart. */
static const WgRegion *
find_region (WgFigurePreview *self, WgPoint *point)
{
  const WgRegion *region;
  WgPoint origin;
  double scale;

  if (self->layout == NULL)
    return NULL;
  scale = get_transform (self, &origin);
  *point = (WgPoint){ (point->x - origin.x) / scale, (point->y - origin.y) / scale };
  region = wg_scene_find_region_at (self->layout->scene, *point);
  point->y -= self->layout->scene->chart_top;
  return region;
}

static gboolean
on_query_tooltip (WgFigurePreview *self, int x, int y, gboolean is_keyboard_mode, GtkTooltip *tooltip)
{
  const WgRegion *region = find_region (self, &(WgPoint){ x, y });
  WgChart *chart = wg_figure_preview_get_chart (self);
  g_autofree char *text = region != NULL ? chart->type->get_tooltip (chart, region) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
on_drag_update (WgFigurePreview *self, double offset_x, double offset_y, GtkGestureDrag *drag)
{
  self->drag_rect = (WgRect){ .width = offset_x, .height = offset_y };
  gtk_gesture_drag_get_start_point (drag, &self->drag_rect.x, &self->drag_rect.y);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* A drag that is shorter than MIN_DRAG_DISTANCE is a click. */
static void
on_drag_end (WgFigurePreview *self, double offset_x, double offset_y, GtkGestureDrag *drag)
{
  WgGesture gesture = { hypot (offset_x, offset_y) < MIN_DRAG_DISTANCE ? WG_GESTURE_CLICK : WG_GESTURE_DROP };
  g_auto (WgGestureResponse) response = { 0 };
  WgChart *chart = wg_figure_preview_get_chart (self);

  self->drag_rect = (WgRect){ 0 };
  gtk_widget_queue_draw (GTK_WIDGET (self));
  gtk_gesture_drag_get_start_point (drag, &gesture.start.x, &gesture.start.y);
  gesture.point = (WgPoint){ gesture.start.x + offset_x, gesture.start.y + offset_y };
  find_region (self, &gesture.point);
  gesture.region = find_region (self, &gesture.start);
  if (gesture.region != NULL && chart->type->handle_gesture (chart, &gesture, &response)
      && response.predicate != NULL)
    g_signal_emit (
        self, predicate_selected_signal, 0, response.predicate,
        (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (drag)) & WG_PRIMARY_MASK) != 0);
}

static void
wg_figure_preview_dispose (GObject *object)
{
  WG_FIGURE_PREVIEW (object)->is_disposed = TRUE;
  G_OBJECT_CLASS (wg_figure_preview_parent_class)->dispose (object);
}

static void
wg_figure_preview_finalize (GObject *object)
{
  g_clear_pointer (&WG_FIGURE_PREVIEW (object)->layout, free_layout);
  g_clear_pointer (&WG_FIGURE_PREVIEW (object)->pending_layout, free_layout);
  G_OBJECT_CLASS (wg_figure_preview_parent_class)->finalize (object);
}

static void
wg_figure_preview_class_init (WgFigurePreviewClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_figure_preview_dispose;
  G_OBJECT_CLASS (class)->finalize = wg_figure_preview_finalize;
  updated_signal = g_signal_new ("updated", WG_TYPE_FIGURE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  predicate_selected_signal =
      g_signal_new ("predicate-selected", WG_TYPE_FIGURE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_BOOLEAN);
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
wg_figure_preview_init (WgFigurePreview *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw_figure, NULL, NULL);
  g_object_set (self, "has-tooltip", TRUE, "hexpand", TRUE, "vexpand", TRUE, NULL);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
}
