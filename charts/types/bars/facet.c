#include "charts/types/bars/facet.h"

#include <glib/gi18n.h>

#include "model/gpu/dimension-registry.h"
#include "model/study/dimension-labels.h"

static const WgFacet compound_facets[] = {
  { WG_DIMENSION_TEMPLATE, { WG_DIMENSION_FAMILY }, 1, 0, 1 },
  { WG_DIMENSION_VARIANT, { WG_DIMENSION_KERNEL, WG_DIMENSION_VARIANT }, 2, 1, 1, .is_instantiation = TRUE },
  { WG_DIMENSION_KERNEL, { WG_DIMENSION_FAMILY, WG_DIMENSION_KERNEL }, 2, 1, 2 },
  { WG_DIMENSION_LINE, { WG_DIMENSION_FILE, WG_DIMENSION_LINE }, 2, 1, 2 },
  { WG_DIMENSION_SOURCE_LINE, { WG_DIMENSION_SOURCE_FILE, WG_DIMENSION_SOURCE_LINE }, 2, 1, 2 },
  { WG_DIMENSION_BIT, { WG_DIMENSION_REGISTER_TYPE, WG_DIMENSION_BIT }, 2, 1, 2 },
  /* Runs on different devices can be compared, but the devices of one run are never aggregated. */
  { WG_DIMENSION_RUN,
    { WG_DIMENSION_RUN, WG_DIMENSION_DEVICE, WG_DIMENSION_MODEL, WG_DIMENSION_GROUP },
    4,
    0,
    0 },
};

/* Not listed in the options, because other dimensions present the same information better. */
static const char *const *const hidden_dimensions = WG_NAMES (
    WG_DIMENSION_FAMILY, WG_DIMENSION_VARIANT, WG_DIMENSION_SYMBOL, WG_DIMENSION_ENTRY, WG_DIMENSION_CLASS);

gboolean
wg_facet_has_name (const WgFacet *facet, const char *name)
{
  return g_strcmp0 (facet->name, name) == 0;
}

gboolean
wg_facet_is_partition (const WgFacet *facet)
{
  return wg_dimension_get_info (facet->name)->is_partition;
}

static gboolean
is_argument_dimension (const char *name)
{
  return wg_is_standard_dimension (name) && g_str_has_prefix (name, "arg");
}

gboolean
wg_facet_is_ordered (const WgFacet *facet)
{
  return is_argument_dimension (facet->name)
         || g_strv_contains (WG_NAMES (WG_DIMENSION_RUN, WG_DIMENSION_RECORD, WG_DIMENSION_BIT,
                                       WG_DIMENSION_WIDTH, WG_DIMENSION_ITERATION, WG_DIMENSION_LAUNCH),
                             facet->name);
}

static gboolean
is_listed_dimension (const WgStudy *study, WgTableFlags table_flags, const char *name)
{
  return !g_strv_contains (hidden_dimensions, name) || wg_study_has_user_column (study, table_flags, name);
}

static WgFacet
create_facet (const WgStudy *study, WgTableFlags table_flags, const char *name, guint offset)
{
  WgFacet facet = { wg_intern_text (name), { wg_intern_text (name) }, 1 };

  facet.n_selectable = !wg_facet_is_partition (&facet);
  for (gsize i = 0; i < G_N_ELEMENTS (compound_facets); i++)
    if (wg_facet_has_name (&compound_facets[i], name) && !wg_study_has_user_column (study, table_flags, name))
      facet = compound_facets[i];
  facet.offset = offset;
  facet.label = wg_study_get_dimension_label (study, table_flags, facet.name);
  return facet;
}

static const char *
get_default_grouping (const WgStudy *study, WgTableFlags table_flags, const WgChartOption *option)
{
  if (wg_study_has_values (study, table_flags & WG_TABLE_HAS_LAUNCHES, WG_DIMENSION_TEMPLATE)
      || wg_study_has_multiple_values (study, table_flags, WG_DIMENSION_KERNEL))
    return WG_DIMENSION_TEMPLATE;
  for (const char *const *name =
           WG_NAMES (WG_DIMENSION_SOURCE_LINE, WG_DIMENSION_LINE, WG_DIMENSION_APP, WG_DIMENSION_OPCODE);
       *name != NULL; name++)
    if (wg_study_has_multiple_values (study, table_flags, *name))
      return *name;
  /* Skip the outcome dimensions: a rate grouped by outcome is always 0% or 100%. */
  for (guint i = 0; i < option->allowed_values->len; i++)
    if (!g_strv_contains (WG_NAMES (WG_DIMENSION_OUTCOME, WG_DIMENSION_SEVERITY, WG_DIMENSION_VERDICT),
                          wg_chart_option_get_value_at (option, i)->value)
        && wg_study_has_multiple_values (study, table_flags, wg_chart_option_get_value_at (option, i)->value))
      return wg_chart_option_get_value_at (option, i)->value;
  if (wg_chart_option_find_value (option, WG_DIMENSION_TEMPLATE) >= 0)
    return WG_DIMENSION_TEMPLATE;
  return table_flags == WG_TABLE_HAS_OUTCOMES ? WG_DIMENSION_RUN : WG_DIMENSION_RECORD;
}

static void
add_dimension (WgChartOption *option, const WgStudy *study, WgTableFlags table_flags, const char *name)
{
  if (!wg_study_has_user_column (study, table_flags, name))
    wg_chart_option_add_dimension (option, name);
  else if (wg_chart_option_find_value (option, name) < 0)
    wg_chart_option_add_value (option, name, name);
}

/* Splits @by into one dimension name or two comma-separated names; a name can itself contain commas. Returns
 * NULL if @by is neither. */
static GStrv
split_grouping (const char *by, const GPtrArray *dimensions)
{
  const char *const *dimension_names = (const char *const *) dimensions->pdata;

  if (g_strv_contains (dimension_names, by))
    return g_strdupv ((char **) WG_NAMES (by));
  for (const char *comma = strchr (by, ','); comma != NULL; comma = strchr (comma + 1, ','))
    {
      g_autofree char *group_dimension = g_strndup (by, comma - by);

      if (g_strv_contains (dimension_names, group_dimension) && g_strv_contains (dimension_names, comma + 1))
        return g_strdupv ((char **) WG_NAMES (group_dimension, comma + 1));
    }
  return NULL;
}

/* The command line can specify any dimension, or two: one for the groups and one for the rows. */
static void
add_explicit_grouping (WgChartOption *option, const char *explicit_value, const GPtrArray *dimensions)
{
  g_auto (GStrv) names = explicit_value != NULL ? split_grouping (explicit_value, dimensions) : NULL;

  if (names != NULL && wg_chart_option_find_value (option, explicit_value) < 0)
    wg_chart_option_add_value (option, explicit_value, explicit_value);
}

static const char *
add_group_by_option (WgChart *chart, WgTableFlags table_flags, const GPtrArray *dimensions)
{
  WgChartOption *option =
      wg_chart_add_option (chart, "by", _ ("Group By"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_HEADER);

  if (wg_study_has_values (chart->study, table_flags, WG_DIMENSION_KERNEL))
    {
      add_dimension (option, chart->study, table_flags, WG_DIMENSION_TEMPLATE);
      add_dimension (option, chart->study, table_flags, WG_DIMENSION_KERNEL);
      if (wg_study_has_multiple_values (chart->study, table_flags, WG_DIMENSION_RUN))
        wg_chart_option_add_value (option, "kernel,run", _ ("Kernel and run"));
    }
  for (guint i = 0; i < dimensions->len; i++)
    if (is_listed_dimension (chart->study, table_flags, dimensions->pdata[i]))
      add_dimension (option, chart->study, table_flags, dimensions->pdata[i]);
  add_explicit_grouping (option, wg_chart_get_explicit_option (chart, "by"), dimensions);
  return wg_chart_resolve_option (chart, option, get_default_grouping (chart->study, table_flags, option));
}

void
wg_chart_add_grouping_option (WgChart *chart, WgTableFlags table_flags, WgFacet *groups, WgFacet *rows)
{
  g_autoptr (GPtrArray) dimensions = wg_study_list_dimensions (chart->study, table_flags);
  const char *by = add_group_by_option (chart, table_flags, dimensions);
  g_auto (GStrv) names = split_grouping (by, dimensions);
  const char *group_dimension = names != NULL && names[1] != NULL ? names[0] : NULL;
  const char *row_dimension = group_dimension != NULL ? names[1] : by;

  /* The meaning of a template argument depends on the template. */
  if (group_dimension == NULL && !wg_study_has_user_column (chart->study, table_flags, row_dimension)
      && (is_argument_dimension (row_dimension)
          || g_strv_contains (WG_NAMES (WG_DIMENSION_TEMPLATE, WG_DIMENSION_FAMILY), row_dimension)))
    {
      group_dimension = WG_DIMENSION_TEMPLATE;
      row_dimension = is_argument_dimension (row_dimension) ? row_dimension : WG_DIMENSION_VARIANT;
    }
  *groups =
      group_dimension != NULL ? create_facet (chart->study, table_flags, group_dimension, 0) : (WgFacet){ 0 };
  *rows = create_facet (chart->study, table_flags, row_dimension, groups->width);
}

WgFacet
wg_chart_add_series_option (WgChart *chart, WgTableFlags table_flags, const WgFacet *groups,
                            const WgFacet *rows, const char *compared_dimension)
{
  g_autoptr (GPtrArray) dimensions = wg_study_list_dimensions (chart->study, table_flags);
  WgChartOption *option =
      wg_chart_add_option (chart, "series", _ ("Colour By"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_MENU);
  const char *name;

  wg_chart_option_add_value (option, "none", _ ("None"));
  for (guint i = 0; i < dimensions->len; i++)
    {
      name = dimensions->pdata[i];
      if (!wg_facet_has_name (groups, name) && !wg_facet_has_name (rows, name)
          && (wg_chart_get_explicit_option (chart, "series") == name
              || (is_listed_dimension (chart->study, table_flags, name)
                  && wg_study_has_multiple_values (chart->study, table_flags, name))))
        add_dimension (option, chart->study, table_flags, name);
    }
  name = wg_chart_resolve_option (chart, option, compared_dimension);
  return g_str_equal (name, "none")
             ? (WgFacet){ 0 }
             : create_facet (chart->study, table_flags, name, rows->offset + rows->width);
}

void
wg_facet_detect_duplicate_names (WgFacet *facet, const WgTuples *keys)
{
  g_autoptr (WgTuples) full_keys = wg_tuples_new (facet->width);
  g_autoptr (WgTuples) first_values = wg_tuples_new (1);

  if (facet->width < 2 || wg_facet_has_name (facet, WG_DIMENSION_KERNEL) || facet->is_instantiation)
    return;
  for (guint i = 0; i < keys->length; i++)
    {
      const WgValue *values = wg_tuples_get (keys, i) + facet->offset;

      if (facet->label_index == 0)
        wg_tuples_add (full_keys, values);
      wg_tuples_add (first_values, values);
    }
  /* A run label needs qualifiers if the run has several devices, and a line label if there are several
   * files. */
  facet->has_duplicate_names =
      facet->label_index == 0 ? first_values->length < full_keys->length : first_values->length > 1;
}

static const char *
get_variant_label (const WgChart *chart, const WgValue *values)
{
  const char *alias = wg_chart_get_value_label (chart, WG_DIMENSION_KERNEL, values[0]);

  return alias != wg_value_get_label (WG_DIMENSION_KERNEL, values[0]) ? alias : wg_value_to_text (values[1]);
}

const char *
wg_facet_get_label (const WgFacet *facet, const WgChart *chart, const WgValue *key)
{
  const WgValue *values = key + facet->offset;
  const char *label =
      wg_chart_get_value_label (chart, facet->dimensions[facet->label_index], values[facet->label_index]);
  g_autoptr (GString) text = NULL;

  if (facet->is_instantiation)
    return get_variant_label (chart, values);
  if (values[facet->label_index] == WG_VALUE_MISSING)
    return is_argument_dimension (facet->name) ? "–" : label;
  text = g_string_new (label);
  if (g_str_has_suffix (facet->name, WG_DIMENSION_LINE) && facet->width > 1)
    g_string_printf (text, _ ("line %s"), label);
  for (guint i = 0; i < facet->width && facet->has_duplicate_names; i++)
    if (i != facet->label_index && values[i] != WG_VALUE_MISSING)
      g_string_append_printf (text, " · %s", wg_value_get_label (facet->dimensions[i], values[i]));
  return wg_intern_text (text->str);
}

int
wg_facet_compare_keys (const WgFacet *facet, const WgValue *key, const WgValue *other_key)
{
  int order = 0;

  for (guint i = facet->offset; i < facet->offset + facet->width && order == 0; i++)
    order = wg_value_compare (key[i], other_key[i]);
  return order;
}
