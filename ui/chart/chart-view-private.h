#pragma once

#include "ui/chart/chart-view.h"

/* An optional copy of a region, which identifies it across layouts. */
typedef struct
{
  gboolean is_set;
  WgRegion region;
} WgRegionRef;

struct _WgChartView
{
  GtkWidget parent;
  WgChart *chart;
  WgScene *scene; /* NULL if invalidated */
  GskRenderNode *render_node;
  GtkAdjustment *adjustments[2]; /* indexed by GtkOrientation */
  WgRegionRef hovered, focused, anchor, pressed;
  WgPoint pointer;
  gboolean is_dragging, has_pointer;
};

/* Lays out the chart if necessary. Returns NULL if there is no chart or the allocation is empty. */
const WgScene *wg_chart_view_get_scene (WgChartView *self);
/* Returns the region of the current scene that matches @region_ref, or NULL if it is not visible. */
const WgRegion *wg_chart_view_find_region (WgChartView *self, const WgRegionRef *region_ref);
void wg_chart_view_scroll_by (WgChartView *self, double distance);

void wg_chart_view_add_pointer_controllers (WgChartView *self);
void wg_chart_view_add_key_controller (WgChartView *self);
/* Sets the accessible label and description from the chart and its focused region. */
void wg_chart_view_update_accessible_text (WgChartView *self);

static inline WgRegionRef
wg_region_ref_create (const WgRegion *region)
{
  return region != NULL ? (WgRegionRef){ TRUE, *region } : (WgRegionRef){ FALSE };
}
