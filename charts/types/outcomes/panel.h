/* Base of the charts "pies" and "bits": a sequence of groups with outcome counts, drawn as pies or bars. */
#pragma once

#include "charts/core/campaigns.h"

#define WG_MAX_PANEL_DIMENSIONS 4
/* In the "bits" chart, the index of the predicate dimension "field", for which brackets are drawn. */
#define WG_FIELD_DIMENSION_INDEX 1

typedef enum
{
  WG_PANEL_MODE_PIES,
  WG_PANEL_MODE_BARS,
  WG_PANEL_MODE_PAIRED_BARS, /* each bar next to its baseline bar */
} WgPanelMode;

typedef struct
{
  WgValue values[WG_MAX_PANEL_DIMENSIONS]; /* one per dimension of the predicate */
  WgOutcomes outcomes, baseline;
} WgPanelGroup;

typedef struct
{
  WgChart chart;
  const char *dimensions[WG_MAX_PANEL_DIMENSIONS + 1]; /* of the chart's predicate; the last is "severity" */
  guint group_dimension_index; /* index of the dimension that distinguishes the groups */
  GArray *groups;              /* WgPanelGroup, in display order */
  WgPanelGroup total;
  gboolean shows_total, shows_legend, has_brackets;
  gboolean is_numeric; /* the groups are sorted by integer value, so adjacent groups form a range */
  WgPanelMode mode;
  WgValue baseline; /* name of the baseline run, or WG_VALUE_MISSING */
  gboolean is_weighted;
  gboolean
      spans_partitions;   /* the groups include different conditions or fault models, so they have no total */
  gboolean is_pooled;     /* the total pools several programs */
  double margin_of_error; /* as a fraction */
} WgPanel;

/* Item kinds, which are also the region kinds. */
typedef enum
{
  WG_PANEL_ITEM_GROUP,
  WG_PANEL_ITEM_OVERFLOW, /* one group and all following groups */
  WG_PANEL_ITEM_BRACKET,  /* adjacent groups with the same field */
  WG_PANEL_ITEM_TOTAL,
  WG_PANEL_ITEM_LEGEND,
} WgPanelItemKind;

/* A pseudo-severity that denotes an entire pie or bar. */
#define WG_PANEL_ALL_SEGMENTS WG_N_RATED_SEVERITIES

/* One pie or bar. */
typedef struct
{
  WgPanelItemKind kind;
  guint first, last; /* inclusive range of group indexes */
  const char *label;
  WgOutcomes outcomes, baseline;
  guint highlighted_severities; /* mask of the severities that are not dimmed */
  gboolean is_selected;
  gboolean has_no_total; /* the groups must not be aggregated, so @outcomes is empty */
} WgPanelItem;

#define wg_panel_get_group(panel, i) (&g_array_index ((panel)->groups, WgPanelGroup, i))
#define wg_panel_items_get_at(items, i) (&g_array_index (items, WgPanelItem, i))

/* panel.c: options and queries. */

/* Adds the common options and counts the outcomes grouped by @group_by. Sets @baseline if the mode is
 * WG_PANEL_MODE_PAIRED_BARS. */
WgResult *wg_panel_count_outcomes (WgPanel *panel, const char *const *group_by, WgResult **baseline);
/* Call after adding all groups. */
void wg_panel_finish (WgPanel *panel);
void wg_panel_clear_results (WgChart *chart);
WgDataTable *wg_panel_get_data_table (WgChart *chart);

/* panel-items.c: items, tooltips and gestures. */

WgPanelItem wg_panel_get_item (const WgPanel *panel, WgPanelItemKind kind, guint first);
guint wg_panel_count_items (const WgPanel *panel);
/* Returns at most MAX (@capacity, 2 + shows_total) items. The last one aggregates the groups that do not
 * fit. */
GArray *wg_panel_list_items (const WgPanel *panel, guint capacity);
WgRegion wg_panel_item_get_region (const WgPanelItem *item, guint severity, WgRect box);
char *wg_panel_get_tooltip (WgChart *chart, const WgRegion *region);
gboolean wg_panel_handle_gesture (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response);

/* panel-layout.c: legend, brackets and labels. Heights are in multiples of the font size. */

#define WG_BRACKET_HEIGHT 1.35
#define WG_LABEL_HEIGHT 1.15
#define WG_SAMPLE_SIZE_HEIGHT 1.15

void wg_panel_lay_out (WgChart *chart, WgScene *scene);
/* Returns the minimum item width for readable labels. */
double wg_panel_measure_labels (const WgPanel *panel, const WgScene *scene);
/* Returns the minimum item width for the sample size label. */
double wg_panel_measure_sample_sizes (const WgPanel *panel, const WgScene *scene);
/* Draws brackets above @count @items that are evenly spaced across @row. */
void wg_panel_draw_brackets (const WgPanel *panel, WgScene *scene, const WgPanelItem *items, guint count,
                             WgRect row);
/* Also draws the sample size of @item if @box is high enough. */
void wg_panel_draw_label (const WgPanel *panel, WgScene *scene, const WgPanelItem *item, WgRect box);
WgFill wg_panel_item_get_fill (const WgPanelItem *item, const WgOutcomes *outcomes, const WgScene *scene,
                               WgSeverity severity);

/* These functions fill @area and return its height. If area.height is 0, they use a default height. */
double wg_panel_draw_pies (const WgPanel *panel, WgScene *scene, WgRect area);
double wg_panel_draw_bars (const WgPanel *panel, WgScene *scene, WgRect area);
