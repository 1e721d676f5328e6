/* The specification of one chart: everything except the study that is needed to create it. */
#pragma once

#include "charts/core/chart.h"

/* The prefix of the settings sections that store the layout of the window. */
#define WG_LAYOUT_SECTION_PREFIX "view:"

typedef struct
{
  const WgChartType *type;
  GHashTable *options;    /* interned name → interned value */
  WgSelection *selection; /* immutable, because it is shared with the charts */
  /* private */
  WgChart *prototype; /* provides the state that is never saved, such as an SQL result; may be NULL */
} WgChartSpec;

WgChartSpec *wg_chart_spec_new (const WgChartType *type);
/* Returns the specification of @chart, with the options as the user set them. */
WgChartSpec *wg_chart_spec_new_from_chart (const WgChart *chart);
/* Like wg_chart_spec_new_from_chart (), but with the effective options, and without the predicates on
 * dimensions that the study no longer has. The result is therefore valid on the command line. */
WgChartSpec *wg_chart_spec_new_resolved (WgChart *chart);
WgChartSpec *wg_chart_spec_copy (const WgChartSpec *spec);
void wg_chart_spec_free (WgChartSpec *spec);

/* A NULL @value restores the default. */
void wg_chart_spec_set_option (WgChartSpec *spec, const char *name, const char *value);
/* Returns the option names in sorted order. Free the list with g_list_free (). */
GList *wg_chart_spec_list_option_names (const WgChartSpec *spec);
/* @selection may be NULL. */
void wg_chart_spec_set_selection (WgChartSpec *spec, WgSelection *selection);

/* Adds a predicate in the syntax of the command-line option @key, which is "where" or "select". */
gboolean wg_chart_spec_add_predicate (WgChartSpec *spec, const char *key, const char *text, GError **error);
/* The inverse of wg_chart_spec_add_predicate (), for the predicate at @index. */
char *wg_chart_spec_format_predicate (const WgChartSpec *spec, guint index, const char **key);

/* The chart has not run its queries yet. */
WgChart *wg_chart_spec_create_chart (const WgChartSpec *spec, WgStudy *study);

/* Replaces @section of @settings with the options and predicates of @spec. */
void wg_chart_spec_write (const WgChartSpec *spec, WgSettings *settings, const char *section);
/* Adds the options and predicates in @section of @settings, which may be NULL, to @spec. */
gboolean wg_chart_spec_read (WgChartSpec *spec, const WgSettings *settings, const char *section,
                             GError **error);

/* Returns the interned name of the settings section for the pane or page @view_name. */
const char *wg_get_layout_section (const char *view_name);
/* Returns the specification of the pane for @type in @layout. @layout and @selection may be NULL. */
WgChartSpec *wg_chart_spec_new_from_layout (const WgChartType *type, const WgSettings *layout,
                                            WgSelection *selection);
/* Stores the options of @chart in @layout. The selection is shared by all panes, and saved separately. */
void wg_chart_write_to_layout (const WgChart *chart, WgSettings *layout);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgChartSpec, wg_chart_spec_free)
