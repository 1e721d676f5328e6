/* Declarative chart options. The window builds widgets from them, the CLI validates its arguments against
 * them, and a study saves their values. */
#pragma once

#include "model/study/study.h"

/* Separates the values of a list. Commas and semicolons cannot, because they occur in names. */
#define WG_LIST_SEPARATOR " ¦ "

typedef enum
{
  WG_CHART_OPTION_ENUM,        /* one of the allowed values */
  WG_CHART_OPTION_FLAG,        /* "yes" or "no" */
  WG_CHART_OPTION_METRIC,      /* a metric of the study */
  WG_CHART_OPTION_METRIC_LIST, /* metrics joined by WG_LIST_SEPARATOR */
  WG_CHART_OPTION_BUTTON,      /* sends WG_GESTURE_COMMAND with the option name */
  WG_CHART_OPTION_SEARCH,      /* like a button, and also sends the search text */
  WG_CHART_OPTION_PERCENTAGE,  /* a slider from 0 to 100; a change of its value reruns no query */
} WgChartOptionKind;

typedef enum
{
  WG_OPTION_LOCATION_HEADER, /* always visible; at most three options */
  WG_OPTION_LOCATION_MENU,   /* in the chart's options menu */
  WG_OPTION_LOCATION_EXPORT, /* only in the export dialog */
  WG_OPTION_LOCATION_HIDDEN, /* state that the chart itself changes, such as the expanded groups */
} WgOptionLocation;

/* Strings are interned; labels are translated. */
typedef struct
{
  const char *value, *label;
} WgOptionValue;

typedef struct
{
  const char *name, *label;
  WgChartOptionKind kind;
  WgOptionLocation location;
  const char *icon_name;     /* of a button, or NULL to show its label */
  WgTableFlags table_flags;  /* of the tables whose metrics can be selected */
  GArray *allowed_values;    /* WgOptionValue */
  const char *value;         /* the effective value */
  const char *default_value; /* used unless the user sets a valid value */

  /* The values that the option displays, if the user can order and label them; otherwise NULL. */
  GArray *value_styles; /* WgValueStyle, in display order */
  const char *styled_dimension;
  gboolean has_value_colors;
} WgChartOption;

void wg_chart_option_add_value (WgChartOption *option, const char *value, const char *label);
/* Allows the dimension @name, unless it is allowed already. A built-in label is capitalized. */
void wg_chart_option_add_dimension (WgChartOption *option, const char *name);
/* Returns the index of @value in the allowed values, or -1. */
int wg_chart_option_find_value (const WgChartOption *option, const char *value);
/* Parses the value of a WG_CHART_OPTION_PERCENTAGE, such as "12.5" or "20%". Returns NAN if @text is NULL,
 * invalid or out of range. */
double wg_chart_option_parse_percentage (const char *text);
void wg_chart_option_free (WgChartOption *option);

#define wg_chart_option_get_value_at(option, i) (&g_array_index ((option)->allowed_values, WgOptionValue, i))
