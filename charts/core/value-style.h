/* The order, label and color of the values of a dimension. The user's choices are study settings, so they
 * hold in every group and figure. */
#pragma once

#include "charts/scene/theme.h"
#include "model/analysis/factors.h"
#include "model/query/baseline.h"

#define WG_SETTING_VALUE_LABEL "value-label" /* "DIM=VALUE" → label */
#define WG_SETTING_VALUE_COLOR "value-color" /* "DIM=VALUE" → "#rrggbb" */
#define WG_SETTING_VALUE_ORDER "value-order" /* dimension → its first values, joined by WG_LIST_SEPARATOR */
/* The dimension under which metrics are styled when they are series. Its values are their names. */
#define WG_METRIC_STYLE_DIMENSION "metric"

typedef struct
{
  WgValue value;
  const char *label; /* valid until the process exits */
  WgColor color;
  guint palette_index; /* selects the marker, dash and hatching */
} WgValueStyle;

/* Returns the 1-tuples @values in display order: those that the user ordered, then @baseline, then the rest
 * in natural order. */
WgTuples *wg_study_sort_values (const WgStudy *study, const char *dimension, const WgTuples *values,
                                WgBaseline baseline);
/* Returns a WgValueStyle for each of @values, in their order. If @dimension has few values in @study, the
 * default color of each is independent of @values. */
GArray *wg_study_list_value_styles (const WgStudy *study, const char *dimension, const WgTuples *values,
                                    WgBaseline baseline);

/* Returns the user's label for @value, or NULL. */
const char *wg_study_find_value_label (const WgStudy *study, const char *dimension, WgValue value);
WgColor wg_study_get_value_color (const WgStudy *study, const char *dimension, WgValue value,
                                  WgColor default_color);

/* Returns TRUE if @study has the dimension or the "DIM=VALUE" that is the name of @setting. */
gboolean wg_study_has_styled_value (const WgStudy *study, const WgSetting *setting);

/* These return the setting to apply to a study. NULL, 0 and an empty list restore the default. */
WgSetting wg_make_value_label_setting (const char *dimension, WgValue value, const char *label);
WgSetting wg_make_value_color_setting (const char *dimension, WgValue value, WgColor color);
WgSetting wg_make_value_order_setting (const char *dimension, const WgValue *values, guint n_values);

#define wg_value_styles_get_at(styles, i) (&g_array_index (styles, WgValueStyle, i))
