#include "model/gpu/dimension-registry.h"

#include <glib/gi18n.h>

#include "model/gpu/outcome.h"

const WgDimensionInfo wg_standard_dimensions[] = {
  { WG_DIMENSION_RUN, NC_ ("dimension", "run"), .is_partition = TRUE },
  { WG_DIMENSION_RECORD, NC_ ("dimension", "record") },
  { WG_DIMENSION_TEMPLATE, NC_ ("dimension", "template"), .is_kernel_name = TRUE },
  { WG_DIMENSION_KERNEL, NC_ ("dimension", "kernel"), .is_kernel_name = TRUE },
  { WG_DIMENSION_FAMILY, NC_ ("dimension", "template"), .is_kernel_name = TRUE },
  { WG_DIMENSION_VARIANT, NC_ ("dimension", "instantiation") },
  { WG_DIMENSION_PARAMETERS, NC_ ("dimension", "parameters") },
  { WG_DIMENSION_SYMBOL, NC_ ("dimension", "symbol") },
  { WG_DIMENSION_KIND, NC_ ("dimension", "kind") },
  { WG_DIMENSION_DEVICE, NC_ ("dimension", "device"), .is_partition = TRUE },
  { WG_DIMENSION_STREAM, NC_ ("dimension", "stream") },
  { WG_DIMENSION_FILE, NC_ ("dimension", "file") },
  { WG_DIMENSION_LINE, NC_ ("dimension", "line") },
  { WG_DIMENSION_SOURCE_FILE, NC_ ("dimension", "source file") },
  { WG_DIMENSION_SOURCE_LINE, NC_ ("dimension", "source line") },
  { WG_DIMENSION_OPCODE, NC_ ("dimension", "instruction") },
  { WG_DIMENSION_CATEGORY, NC_ ("dimension", "category") },
  { WG_DIMENSION_TYPE, NC_ ("dimension", "data type") },
  { WG_DIMENSION_WIDTH, NC_ ("dimension", "width") },
  { WG_DIMENSION_REGISTER, NC_ ("dimension", "register") },
  { WG_DIMENSION_REGISTER_TYPE, NC_ ("dimension", "register type") },
  { WG_DIMENSION_BIT, NC_ ("dimension", "bit") },
  { WG_DIMENSION_FIELD, NC_ ("dimension", "bit field") },
  { WG_DIMENSION_OUTCOME, NC_ ("dimension", "outcome label") },
  { WG_DIMENSION_CLASS, NC_ ("dimension", "class") },
  { WG_DIMENSION_SEVERITY, NC_ ("dimension", "outcome") },
  { WG_DIMENSION_INJECTION, NC_ ("dimension", "injection record") },
  { WG_DIMENSION_APP, NC_ ("dimension", "application") },
  { WG_DIMENSION_MODEL, NC_ ("dimension", "fault model"), .is_partition = TRUE,
    .is_campaign_partition = TRUE },
  { WG_DIMENSION_GROUP, NC_ ("dimension", "instruction group"), .is_partition = TRUE,
    .is_campaign_partition = TRUE },
  { WG_DIMENSION_CONDITION, NC_ ("dimension", "condition"), .is_partition = TRUE,
    .is_campaign_partition = TRUE, .is_unreserved = TRUE },
  { WG_DIMENSION_THREAD_X, NC_ ("dimension", "thread x") },
  { WG_DIMENSION_THREAD_Y, NC_ ("dimension", "thread y") },
  { WG_DIMENSION_ITERATION, NC_ ("dimension", "loop iteration") },
  { WG_DIMENSION_DIRECTION, NC_ ("dimension", "flip direction") },
  { WG_DIMENSION_BOTTLENECK, NC_ ("dimension", "bottleneck"), .is_unreserved = TRUE },
  { WG_DIMENSION_RANGE, NC_ ("dimension", "range"), .is_unreserved = TRUE },
  { WG_DIMENSION_THREAD, NC_ ("dimension", "thread"), .is_unreserved = TRUE },
  { WG_DIMENSION_DEPTH, NC_ ("dimension", "depth"), .is_unreserved = TRUE },
  { WG_DIMENSION_PARENT, NC_ ("dimension", "parent range"), .is_unreserved = TRUE },
  { WG_DIMENSION_OPERATOR, NC_ ("dimension", "operator"), .is_unreserved = TRUE },
  { WG_DIMENSION_RANGE_PATH, NC_ ("dimension", "range path"), .is_unreserved = TRUE },
  { WG_DIMENSION_RANGE_TYPE, NC_ ("dimension", "range type"), .is_unreserved = TRUE },
  { WG_DIMENSION_STEP, NC_ ("dimension", "step"), .is_unreserved = TRUE },
  { WG_DIMENSION_API_CALL, NC_ ("dimension", "API call"), .is_unreserved = TRUE },
  { WG_DIMENSION_ACTIVITY, NC_ ("dimension", "activity"), .is_unreserved = TRUE },
  { WG_DIMENSION_PROCESS, NC_ ("dimension", "process"), .is_unreserved = TRUE },
  { WG_DIMENSION_RANK, NC_ ("dimension", "rank"), .is_unreserved = TRUE },
  { WG_DIMENSION_PARENT_RECORD, NC_ ("dimension", "parent record"), .is_unreserved = TRUE },
  { NULL },
};

/* Built-in values of the dimensions "category", "field" and "kind". */
static const char *const translatable_values[] = {
  N_ ("load"),     N_ ("store"),    N_ ("floating point"), N_ ("integer"), N_ ("logic"),
  N_ ("compare"),  N_ ("move"),     N_ ("control"),        N_ ("other"),   N_ ("sign"),
  N_ ("exponent"), N_ ("mantissa"), N_ ("kernel"),         N_ ("copy"),    NULL,
};

const WgDimensionInfo *
wg_dimension_get_info (const char *name)
{
  const WgDimensionInfo *info = wg_standard_dimensions;

  while (info->name != NULL && g_strcmp0 (info->name, name) != 0)
    info++;
  return info;
}

static gboolean
is_argument_dimension (const char *name)
{
  return g_str_has_prefix (name, "arg") && wg_span_is_digits (wg_span_from_text (name + 3));
}

gboolean
wg_is_standard_dimension (const char *name)
{
  const WgDimensionInfo *info = wg_dimension_get_info (name);

  return is_argument_dimension (name) || (info->name != NULL && !info->is_unreserved);
}

const char *
wg_get_argument_dimension_name (guint index)
{
  g_autofree char *name = g_strdup_printf ("arg%u", index + 1);

  return wg_intern_text (name);
}

const char *
wg_dimension_get_label (const char *name)
{
  const WgDimensionInfo *info = wg_dimension_get_info (name);
  g_autofree char *label = NULL;

  if (info->name != NULL)
    return g_dpgettext2 (NULL, "dimension", info->label);
  if (!is_argument_dimension (name))
    return name;
  label = g_strdup_printf (_ ("argument %s"), name + 3);
  return wg_intern_text (label);
}

/* Converts "f32" to "32-bit float". */
static const char *
get_register_type_label (const char *text)
{
  const char *width = text + strcspn (text, "0123456789");
  g_autofree char *type = g_strndup (text, width - text);
  g_autofree char *label = NULL;

  if (*width != '\0' && !wg_span_is_digits (wg_span_from_text (width)))
    return text;
  if (*width == '\0' || *type == '\0')
    label = *width != '\0' ? g_strdup_printf (_ ("%s-bit register"), width)
                           : g_strdup (wg_value_get_label (WG_DIMENSION_TYPE, wg_value_from_text (type)));
  else
    /* Translators: a width and a data type, as in "32-bit float". */
    label = g_strdup_printf (_ ("%1$s-bit %2$s"), width,
                             wg_value_get_label (WG_DIMENSION_TYPE, wg_value_from_text (type)));
  return wg_intern_text (label);
}

static const char *
get_type_label (const char *text)
{
  static const struct
  {
    const char *name, *label;
  } types[] = { { "f", N_ ("float") },       { "bf", N_ ("bfloat") },  { "tf", N_ ("TensorFloat") },
                { "s", N_ ("signed") },      { "u", N_ ("unsigned") }, { "b", N_ ("untyped") },
                { "pred", N_ ("predicate") } };

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_str_equal (types[i].name, text))
      return _ (types[i].label);
  return text;
}

const char *
wg_value_get_label (const char *dimension, WgValue value)
{
  const char *text = wg_value_to_text (value);

  if (value == WG_VALUE_MISSING)
    return g_str_equal (dimension, WG_DIMENSION_CONDITION) ? _ ("other campaigns") : _ ("unknown");
  if (g_str_equal (dimension, WG_DIMENSION_SEVERITY) || g_str_equal (dimension, WG_DIMENSION_CLASS))
    return wg_severity_get_label (wg_severity_from_value (value));
  if (g_str_equal (dimension, WG_DIMENSION_TYPE))
    return get_type_label (text);
  if (g_str_equal (dimension, WG_DIMENSION_REGISTER_TYPE))
    return get_register_type_label (text);
  if (g_str_equal (dimension, WG_DIMENSION_FIELD) && wg_value_is_integer (value))
    {
      g_autofree char *label = g_strdup_printf (_ ("byte %s"), text);

      return wg_intern_text (label);
    }
  if (g_strv_contains (WG_NAMES (WG_DIMENSION_CATEGORY, WG_DIMENSION_FIELD, WG_DIMENSION_KIND), dimension)
      && g_strv_contains (translatable_values, text))
    return _ (text);
  return text;
}
