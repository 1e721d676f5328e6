#include <adwaita.h>
#include <math.h>

#include "charts/scene/paint.h"
#include "ui/chart/chart-view-private.h"

/* GTK's default font size, 11 points at 96 dpi, which corresponds to the default font size of charts. */
#define DEFAULT_UI_FONT_PIXELS (11 * 96 / 72.0)

G_DEFINE_FINAL_TYPE_WITH_CODE (WgChartView, wg_chart_view, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY
};

static guint gesture_handled_signal, laid_out_signal;

static WgTheme
get_theme (GtkWidget *widget)
{
  AdwStyleManager *style_manager = adw_style_manager_get_default ();
  PangoContext *context = gtk_widget_get_pango_context (widget);
  const PangoFontDescription *font = pango_context_get_font_description (context);
  double pixels_per_unit = pango_font_description_get_size_is_absolute (font)
                               ? 1
                               : pango_cairo_context_get_resolution (context) / 72;
  WgTheme theme = adw_style_manager_get_dark (style_manager) ? wg_theme_get_dark () : wg_theme_get_light ();

  theme.font_size = MAX (theme.font_size - 1,
                         round (theme.font_size * pixels_per_unit * pango_font_description_get_size (font)
                                / PANGO_SCALE / DEFAULT_UI_FONT_PIXELS));
  if (adw_style_manager_get_high_contrast (style_manager))
    wg_theme_increase_contrast (&theme);
  return theme;
}

static void
clear_scene (WgChartView *self)
{
  g_clear_pointer (&self->scene, wg_scene_free);
  g_clear_pointer (&self->render_node, gsk_render_node_unref);
}

const WgScene *
wg_chart_view_get_scene (WgChartView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  WgTheme theme;

  if (self->scene != NULL || self->chart == NULL || gtk_widget_get_width (widget) < 1
      || gtk_widget_get_height (widget) < 1)
    return self->scene;
  theme = get_theme (widget);
  self->scene = wg_scene_new (&theme, gtk_widget_get_width (widget), gtk_widget_get_height (widget));
  wg_chart_lay_out (self->chart, self->scene);
  if (self->has_pointer)
    self->hovered = wg_region_ref_create (wg_scene_find_region_at (self->scene, self->pointer));
  return self->scene;
}

double
wg_chart_view_measure_content_height (WgChartView *self)
{
  const WgScene *scene = wg_chart_view_get_scene (self);
  WgChart *chart = self->chart;
  g_autoptr (WgScene) natural_scene = NULL;

  if (chart->scroll_extent > 0 && chart->scroll_extent != chart->scroll_page_size)
    return ceil (scene->height + chart->scroll_extent - chart->scroll_page_size);
  /* The chart fills any height. A chart holds the geometry of one layout, so the scene becomes invalid. */
  natural_scene = wg_scene_new (&scene->theme, scene->width, 0);
  wg_chart_lay_out (chart, natural_scene);
  clear_scene (self);
  wg_chart_view_get_scene (self);
  return natural_scene->height;
}

const WgRegion *
wg_chart_view_find_region (WgChartView *self, const WgRegionRef *region_ref)
{
  const WgScene *scene = wg_chart_view_get_scene (self);

  return scene != NULL && region_ref->is_set
             ? wg_scene_find_region (scene, region_ref->region.kind, region_ref->region.index)
             : NULL;
}

void
wg_chart_view_refresh (WgChartView *self)
{
  clear_scene (self);
  /* Queuing an allocation is insufficient: the scrolled window requests a resize during it, and GTK then does
   * not allocate the ancestor GtkPaned widgets. */
  gtk_widget_queue_resize (GTK_WIDGET (self));
  /* A scrolled window can show or hide its scrollbar only during its own allocation. */
  if (gtk_widget_get_parent (GTK_WIDGET (self)) != NULL)
    gtk_widget_queue_allocate (gtk_widget_get_parent (GTK_WIDGET (self)));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
wg_chart_view_set_chart (WgChartView *self, WgChart *chart)
{
  self->hovered = self->focused = self->anchor = self->pressed = wg_region_ref_create (NULL);
  wg_chart_view_thaw (self, chart);
  wg_chart_view_refresh (self);
}

void
wg_chart_view_freeze (WgChartView *self)
{
  /* If the chart is not stale, the worker will handle a gesture, which requires a current layout. */
  if (!self->chart->is_stale)
    wg_chart_view_get_scene (self);
  self->chart = NULL;
  g_clear_pointer (&self->scene, wg_scene_free);
}

void
wg_chart_view_thaw (WgChartView *self, WgChart *chart)
{
  self->chart = chart;
}

void
wg_chart_view_scroll_by (WgChartView *self, double distance)
{
  self->chart->scroll_offset = round (self->chart->scroll_offset + distance);
  wg_chart_view_refresh (self);
}

gboolean
wg_chart_view_send_gesture (WgChartView *self, WgGesture gesture, GdkModifierType modifiers)
{
  g_auto (WgGestureResponse) response = { 0 };

  /* A chart handles gestures using its latest layout. */
  if (wg_chart_view_get_scene (self) == NULL || self->chart->message != NULL)
    return FALSE;
  if (gesture.kind == WG_GESTURE_CLICK && (modifiers & GDK_SHIFT_MASK) != 0 && self->anchor.is_set)
    gesture.anchor = &self->anchor.region;
  else if (gesture.kind == WG_GESTURE_CLICK)
    self->anchor = wg_region_ref_create (gesture.region);
  if (!self->chart->type->handle_gesture (self->chart, &gesture, &response))
    return FALSE;

  wg_chart_view_refresh (self);
  g_signal_emit (self, gesture_handled_signal, 0, &response,
                 (modifiers & (GDK_CONTROL_MASK | GDK_META_MASK)) != 0);
  return TRUE;
}

static void
on_scrolled (WgChartView *self, GtkAdjustment *adjustment)
{
  double value = round (gtk_adjustment_get_value (adjustment));

  if (self->chart != NULL && value != round (self->chart->scroll_offset))
    wg_chart_view_scroll_by (self, value - self->chart->scroll_offset);
}

static void
wg_chart_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  WgChartView *self = WG_CHART_VIEW (widget);
  GtkAdjustment *adjustment = self->adjustments[GTK_ORIENTATION_VERTICAL];
  const WgChart *chart = self->chart;

  if (self->scene != NULL && (self->scene->width != width || self->scene->height != height))
    clear_scene (self);
  if (wg_chart_view_get_scene (self) == NULL || adjustment == NULL)
    return;

  g_signal_handlers_block_by_func (adjustment, on_scrolled, self);
  gtk_adjustment_configure (
      adjustment, chart->scroll_offset, 0, MAX (chart->scroll_extent, chart->scroll_page_size),
      1.5 * self->scene->theme.font_size, 0.9 * chart->scroll_page_size, chart->scroll_page_size);
  g_signal_handlers_unblock_by_func (adjustment, on_scrolled, self);
  wg_chart_view_update_accessible_text (self);
  g_signal_emit (self, laid_out_signal, 0);
}

/* Uses a cairo node: without a GPU, GTK 4.8 converts a texture pixel by pixel in every frame. */
static GskRenderNode *
create_render_node (const WgScene *scene, double scale)
{
  static const cairo_user_data_key_t image_key;
  GskRenderNode *render_node = gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, scene->width, scene->height));
  cairo_surface_t *image = wg_scene_to_image (scene, scale);
  cairo_t *cr = gsk_cairo_node_get_draw_context (render_node);

  cairo_set_source_surface (cr, image, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  /* The node references the pixels of @image, and would copy them if @image were destroyed first. */
  cairo_surface_set_user_data (gsk_cairo_node_get_surface (render_node), &image_key, image,
                               (cairo_destroy_func_t) cairo_surface_destroy);
  return render_node;
}

static void
draw_outline (GtkSnapshot *snapshot, const WgRegion *region, WgColor color, double line_width)
{
  WgRect box = region->box;
  cairo_t *cr =
      gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (floor (box.x) - 2, floor (box.y) - 2,
                                                                ceil (box.width) + 5, ceil (box.height) + 5));

  if (region->wedge.radius > 0)
    wg_cairo_add_wedge_path (cr, &region->wedge);
  else
    wg_cairo_add_rect_path (cr,
                            (WgRect){ round (box.x) + line_width / 2, round (box.y) + line_width / 2,
                                      MAX (round (box.width) - line_width, 1),
                                      MAX (round (box.height) - line_width, 1) },
                            MIN (3, MIN (box.width, box.height) / 3));
  wg_cairo_set_color (cr, color);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_width (cr, line_width);
  cairo_stroke (cr);
  cairo_destroy (cr);
}

static void
draw_highlight (WgChartView *self, GtkSnapshot *snapshot, const WgRegion *region)
{
  g_autoptr (WgScene) overlay = wg_scene_new (&self->scene->theme, self->scene->width, self->scene->height);
  cairo_t *cr;

  overlay->theme.background &= 0xffffff00;
  self->chart->type->draw_highlight (self->chart, region, overlay);
  if (overlay->shapes->len == 0)
    return;
  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, overlay->width, overlay->height));
  wg_scene_paint (overlay, cr);
  cairo_destroy (cr);
}

static void
wg_chart_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  WgChartView *self = WG_CHART_VIEW (widget);
  const WgScene *scene = wg_chart_view_get_scene (self);
  const WgRegion *hovered = !self->is_dragging ? wg_chart_view_find_region (self, &self->hovered) : NULL;
  const WgRegion *focused =
      gtk_widget_has_visible_focus (widget) ? wg_chart_view_find_region (self, &self->focused) : NULL;

  if (self->render_node == NULL && scene != NULL)
    self->render_node = create_render_node (scene, gtk_widget_get_scale_factor (widget));
  if (self->render_node != NULL)
    gtk_snapshot_append_node (snapshot, self->render_node);
  if (scene == NULL)
    return;
  if ((hovered != NULL || focused != NULL) && self->chart->type->draw_highlight != NULL)
    draw_highlight (self, snapshot, hovered != NULL ? hovered : focused);
  if (hovered != NULL && hovered->box.height < scene->height / 2 + 2 * hovered->wedge.radius)
    draw_outline (snapshot, hovered, (scene->theme.text & 0xffffff00) | 0x70, 1);
  if (focused != NULL)
    draw_outline (snapshot, focused, scene->theme.accent, 2);
}

static void
wg_chart_view_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (wg_chart_view_parent_class)->system_setting_changed (widget, setting);
  wg_chart_view_refresh (WG_CHART_VIEW (widget));
}

static void
wg_chart_view_get_property (GObject *object, guint property_id, GValue *value, GParamSpec *spec)
{
  if (property_id <= PROP_VADJUSTMENT)
    g_value_set_object (value, WG_CHART_VIEW (object)->adjustments[property_id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
wg_chart_view_set_property (GObject *object, guint property_id, const GValue *value, GParamSpec *spec)
{
  WgChartView *self = WG_CHART_VIEW (object);

  if (property_id <= PROP_VADJUSTMENT
      && g_set_object (&self->adjustments[property_id - PROP_HADJUSTMENT], g_value_get_object (value))
      && property_id == PROP_VADJUSTMENT && g_value_get_object (value) != NULL)
    g_signal_connect_object (g_value_get_object (value), "value-changed", G_CALLBACK (on_scrolled), self,
                             G_CONNECT_SWAPPED);
}

static void
wg_chart_view_dispose (GObject *object)
{
  WgChartView *self = WG_CHART_VIEW (object);

  self->chart = NULL;
  clear_scene (self);
  g_clear_object (&self->adjustments[0]);
  g_clear_object (&self->adjustments[1]);
  G_OBJECT_CLASS (wg_chart_view_parent_class)->dispose (object);
}

static void
wg_chart_view_class_init (WgChartViewClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  object_class->get_property = wg_chart_view_get_property;
  object_class->set_property = wg_chart_view_set_property;
  object_class->dispose = wg_chart_view_dispose;
  widget_class->size_allocate = wg_chart_view_size_allocate;
  widget_class->snapshot = wg_chart_view_snapshot;
  widget_class->system_setting_changed = wg_chart_view_system_setting_changed;

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  gesture_handled_signal = g_signal_new ("gesture-handled", WG_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                         NULL, NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_BOOLEAN);
  laid_out_signal =
      g_signal_new ("laid-out", WG_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
wg_chart_view_init (WgChartView *self)
{
  GObject *style_manager = G_OBJECT (adw_style_manager_get_default ());

  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  g_signal_connect_object (style_manager, "notify::dark", G_CALLBACK (wg_chart_view_refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (style_manager, "notify::high-contrast", G_CALLBACK (wg_chart_view_refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (wg_chart_view_refresh), NULL);
  wg_chart_view_add_pointer_controllers (self);
  wg_chart_view_add_key_controller (self);
}
