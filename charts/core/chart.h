/* A chart runs queries, lays out the results as a scene, and interprets gestures. It does not depend on GTK.
 * Only one thread may use a chart at a time. */
#pragma once

#include "charts/core/data-table.h"
#include "charts/core/option.h"
#include "charts/scene/scene.h"
#include "model/query/query.h"

#define WG_OPTION_DEFAULTS "defaults"

typedef struct WgChart WgChart;

typedef enum
{
  WG_GESTURE_CLICK,   /* on @region, which is never NULL; with Shift, @anchor is the previously clicked region
                       */
  WG_GESTURE_DRAG,    /* from @start, in @region, to @point; repeated on each pointer motion */
  WG_GESTURE_DROP,    /* the end of a drag */
  WG_GESTURE_ZOOM,    /* by the factor @amount, around @point */
  WG_GESTURE_PAN,     /* horizontally by @amount pixels */
  WG_GESTURE_COMMAND, /* @command is an option name or "copy"; @text is optional */
} WgGestureKind;

typedef struct
{
  WgGestureKind kind;
  const WgRegion *region, *anchor; /* each may be NULL */
  WgPoint point, start;
  double amount;
  const char *command, *text;
} WgGesture;

/* The actions that the window performs after a gesture, in addition to laying out the chart again. */
typedef struct
{
  WgPredicate *predicate;  /* to select; the window handles Ctrl, and deselection by a second click */
  WgSetting setting;       /* to apply to the study, if its section is not NULL */
  WgSetting option;        /* an option to set on the chart type named by its section, if that is not NULL */
  char *clipboard_text;    /* to copy to the clipboard */
  gboolean requests_files; /* prompt for a file, such as a missing PTX file */
} WgGestureResponse;

typedef struct WgChartType
{
  const char *name;             /* identifier on the command line and in studies */
  const char *heading;          /* untranslated, such as "Kernels" */
  const char *selection_source; /* of the predicate that the chart creates */
  gsize instance_size;          /* of the instance struct, whose first member is a WgChart */
  /* Must be fast: reads dictionaries, not records. */
  gboolean (*is_available) (const WgStudy *study);
  /* Adds the options, runs the queries and sets the text fields. It is not called again when only the chart's
   * own predicate changes, because that predicate only dims marks, in lay_out (). */
  void (*run_queries) (WgChart *chart);
  /* Frees the results of run_queries () and sets their pointers to NULL. */
  void (*clear_results) (WgChart *chart);
  /* Adds only the visible shapes, so that the cost of a frame is independent of the data size. */
  void (*lay_out) (WgChart *chart, WgScene *scene);
  /* Returns plain text with exact values for a tooltip or a screen reader, or NULL. The first line names
   * @region. */
  char *(*get_tooltip) (WgChart *chart, const WgRegion *region);
  /* Returns TRUE if the chart handled @gesture. */
  gboolean (*handle_gesture) (WgChart *chart, const WgGesture *gesture, WgGestureResponse *response);
  /* Returns the displayed data, valid until the results are cleared. Not called if there is a message. */
  WgDataTable *(*get_data_table) (WgChart *chart);
  /* Frees the data that is cached per study. Called after clear_results (). May be NULL. */
  void (*clear_study_cache) (WgChart *chart);
  /* Copies the state that is stored in neither the study nor the options. May be NULL. */
  void (*copy_state) (WgChart *copy, const WgChart *chart);
  /* Adds the shapes that the window draws over the last layout while @region is hovered or focused. May be
   * NULL. */
  void (*draw_highlight) (WgChart *chart, const WgRegion *region, WgScene *overlay);
  gboolean is_excluded_from_reports;
  /* The results depend on the chart's own predicate, so a change to it also calls run_queries (). */
  gboolean depends_on_own_predicate;
  gboolean supports_baseline;      /* compares with the baseline run of the study */
  gboolean has_versioned_defaults; /* calls wg_chart_add_defaults_option () */
  /* The area of the window that displays the chart (see ui/window/page-areas.c), or NULL for none. */
  const char *page_area;
  /* In the window, the chart follows the options @shared_options of the chart @option_source. Both may be
   * NULL. */
  const struct WgChartType *option_source;
  const char *const *shared_options;
} WgChartType;

/* The partitions, such as runs and fault models, that one query of a chart displays. */
typedef struct
{
  WgSelection *partition_filters;
  WgTableFlags table_flags;
} WgChartScope;

struct WgChart
{
  const WgChartType *type;
  WgStudy *study;
  WgSelection *selection;
  GHashTable *explicit_options; /* interned name → interned value, as set by the user */

  /* Set by run_queries (). Strings are interned, and NULL if absent. */
  GPtrArray *options;
  const char *heading; /* of the pane: the type's heading, unless run_queries () sets one such as "tour.cu" */
  const char *title;   /* of an export, such as "Cycles per launch, by template" */
  const char *message; /* displayed instead of an empty chart; lay_out () is then not called */
  GPtrArray *filter_labels; /* descriptions of the predicates that filter the data */
  const char *count_label;  /* the first of @filter_labels if the chart displays injections, otherwise NULL */
  GArray *scopes;           /* WgChartScope: one for each query; an update creates a new array */
  double unrecorded_injection_count; /* of the displayed runs */
  GPtrArray *footnotes;              /* caveats, such as a predicate that does not apply */

  /* Scrollbar state. lay_out () sets the extent and the page size with wg_chart_set_scroll_range (). */
  double scroll_offset, scroll_extent, scroll_page_size;

  char *search_text; /* NULL if no search is active */

  gboolean is_stale; /* wg_chart_update () will rerun the queries; a type with additional inputs sets this */
};

WgChart *wg_chart_new (const WgChartType *type);
/* Returns a chart with the same study, selection, options and scroll offset, for another thread or an
 * export. */
WgChart *wg_chart_copy (const WgChart *chart);
void wg_chart_free (WgChart *chart);

/* @selection may be NULL. */
void wg_chart_set_data (WgChart *chart, WgStudy *study, WgSelection *selection);
/* A NULL @value restores the default. */
void wg_chart_set_option (WgChart *chart, const char *name, const char *value);
/* Reruns the queries if @chart is stale, and returns TRUE in that case. */
gboolean wg_chart_update (WgChart *chart);
void wg_chart_lay_out (WgChart *chart, WgScene *scene);
/* Updates @chart and returns its data table as CSV, or an empty string if it displays a message. */
GString *wg_chart_to_csv (WgChart *chart);

const WgChartOption *wg_chart_find_option (const WgChart *chart, const char *name);
/* Fails with WG_ERROR_USAGE, listing the valid names or values, if the effective value of an option differs
 * from its explicit value. */
gboolean wg_chart_check_options (WgChart *chart, GError **error);

/* The functions below are for implementations of WgChartType. */

/* Returns the value that the user set for the option @name, or NULL. */
const char *wg_chart_get_explicit_option (const WgChart *chart, const char *name);
WgChartOption *wg_chart_add_option (WgChart *chart, const char *name, const char *label,
                                    WgChartOptionKind kind, WgOptionLocation location);
/* Sets and returns the effective value of @option: the explicit value if it is allowed, else @default_value,
 * or the first allowed value if that is NULL or not allowed. An option with no allowed values accepts any
 * value. */
const char *wg_chart_resolve_option (WgChart *chart, WgChartOption *option, const char *default_value);
gboolean wg_chart_add_flag_option (WgChart *chart, const char *name, const char *label,
                                   WgOptionLocation location, gboolean default_value);
/* Adds the option "metric" and returns the effective metric names. @kind determines whether several are
 * allowed. */
GStrv wg_chart_add_metric_option (WgChart *chart, const char *label, WgChartOptionKind kind,
                                  WgTableFlags table_flags, const char *const *default_names);
/* Adds the option WG_OPTION_DEFAULTS, by which older studies and figure files keep their appearance. Returns
 * TRUE if the defaults of version 0.2 apply. */
gboolean wg_chart_add_defaults_option (WgChart *chart);
/* Sets an option that only lay_out () reads, such as the zoom, without marking @chart stale. */
void wg_chart_set_view_option (WgChart *chart, const char *name, const char *value);

/* Stores a copy of @text; NULL or "" ends the search. Returns TRUE if the search text changed. */
gboolean wg_chart_set_search_text (WgChart *chart, const char *text);

void wg_chart_add_footnote (WgChart *chart, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Returns the predicate that was selected in @chart, or NULL. */
const WgPredicate *wg_chart_get_own_predicate (const WgChart *chart);
/* Returns the user's alias for @value if there is one, else its default label. */
const char *wg_chart_get_value_label (const WgChart *chart, const char *dimension, WgValue value);
/* Sets the scrollable @extent and the visible @page_size, and clamps the scroll offset to them. */
void wg_chart_set_scroll_range (WgChart *chart, double extent, double page_size);

void wg_gesture_response_clear (WgGestureResponse *response);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgChart, wg_chart_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgGestureResponse, wg_gesture_response_clear)
