#include "model/base/number-format.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <math.h>

#include "model/base/decimal.h"
#include "model/base/span.h"

void
wg_append_exact_number (GString *text, double value)
{
  char buffer[WG_DECIMAL_BUFFER_SIZE];

  if (!isnan (value))
    g_string_append (text, wg_decimal_format (value, buffer));
}

void
wg_append_csv_text (GString *text, const char *cell)
{
  gboolean needs_quotes = strpbrk (cell, ",;\"\t\r\n") != NULL;

  if (needs_quotes)
    g_string_append_c (text, '"');
  if (cell[0] != '\0' && strchr ("=+-@\t\r", cell[0]) != NULL && !wg_span_is_real (wg_span_from_text (cell)))
    g_string_append_c (text, '\'');
  for (const char *c = cell; *c != '\0'; c++)
    {
      if (*c == '"')
        g_string_append_c (text, '"');
      g_string_append_c (text, *c);
    }
  if (needs_quotes)
    g_string_append_c (text, '"');
}

/* Converts @c_locale_text to the decimal and thousands separators of the user's locale. */
static char *
localize_number (const char *c_locale_text)
{
  const struct lconv *conventions = localeconv ();
  gboolean has_thousands_separator =
      conventions->thousands_sep[0] != '\0' && g_utf8_validate (conventions->thousands_sep, -1, NULL);
  const char *thousands_separator = has_thousands_separator                ? conventions->thousands_sep
                                    : conventions->decimal_point[0] == '.' ? ","
                                                                           : " ";
  const char *digits = c_locale_text + (c_locale_text[0] == '-');
  gboolean is_zero = digits[strspn (digits, "0.")] == '\0';
  GString *text = g_string_new (c_locale_text[0] == '-' && !is_zero ? "−" : "");
  gsize n_integer_digits = strspn (digits, "0123456789");

  for (gsize i = 0; digits[i] != '\0'; i++)
    {
      if (i > 0 && i < n_integer_digits && (n_integer_digits - i) % 3 == 0)
        g_string_append (text, thousands_separator);
      if (digits[i] == '.')
        g_string_append (text, conventions->decimal_point);
      else
        g_string_append_c (text, digits[i]);
    }
  return g_string_free (text, FALSE);
}

static char *
format_with_precision (double value, int precision, char conversion)
{
  char format[16];
  char buffer[400];

  g_snprintf (format, sizeof format, "%%.%d%c", precision, conversion);
  return localize_number (g_ascii_formatd (buffer, sizeof buffer, format, value));
}

char *
wg_format_fixed (double value, int decimals)
{
  return format_with_precision (value, decimals, 'f');
}

/* Rounds @value to three significant digits, but keeps all digits of the integer part. */
static char *
format_rounded (double value)
{
  return fabs (value) >= 99.95 && fabs (value) < 1e15 ? wg_format_fixed (value, 0)
                                                      : format_with_precision (value, 3, 'g');
}

static gboolean
is_binary_unit (const char *unit)
{
  return g_str_has_prefix (unit, WG_BINARY_BYTES);
}

static gboolean
uses_si_prefix (const char *unit)
{
  return is_binary_unit (unit) || g_strv_contains (WG_NAMES ("s", "B", "Hz", "FLOP", "FLOP/s"), unit)
         || g_str_has_prefix (unit, "B/");
}

/* Divides @value by a power of 1000 with an exponent from @min_power to @max_power, and returns the SI
 * prefix. */
static const char *
scale_to_si_prefix (double *value, int min_power, int max_power)
{
  static const char *const prefixes[] = { "n", "µ", "m", "", "k", "M", "G", "T", "P" };
  int power = *value != 0 && isfinite (*value) ? (int) floor (log10 (fabs (*value) * 1.0005) / 3) : 0;

  power = CLAMP (power, min_power, max_power);
  *value /= pow (1000, power);
  return prefixes[power + 3];
}

static char *
join_number_and_unit (char *number, const char *separator, const char *prefix, const char *unit)
{
  g_autofree char *owned = number;

  return g_strconcat (owned, separator, prefix, unit, NULL);
}

/* The largest prefix is Gi, as in the profilers that use these units. */
static int
get_binary_power (double value)
{
  return fabs (value) >= 1 && isfinite (value) ? (int) MIN (log2 (fabs (value)) / 10, 3) : 0;
}

double
wg_get_binary_prefix_factor (double value, const char *unit)
{
  return is_binary_unit (unit) ? pow (1024, get_binary_power (value)) : 1;
}

static char *
format_binary_quantity (double value, const char *unit, gboolean is_rounded)
{
  static const char *const prefixes[] = { "", "Ki", "Mi", "Gi" };
  double scaled_value = value / wg_get_binary_prefix_factor (value, unit);

  return join_number_and_unit (is_rounded ? format_rounded (scaled_value)
                                          : format_with_precision (scaled_value, 7, 'g'),
                               " ", prefixes[get_binary_power (value)], unit + 1);
}

char *
wg_format_quantity (double value, const char *unit)
{
  gboolean is_time = g_str_equal (unit, "s");
  const char *prefix;

  if (isnan (value))
    return g_strdup ("–");
  if (g_str_equal (unit, "%"))
    return join_number_and_unit (wg_format_fixed (value, 1), "", "", "%");
  if (is_binary_unit (unit))
    return format_binary_quantity (value, unit, TRUE);
  if (!uses_si_prefix (unit))
    return format_rounded (value);
  prefix = scale_to_si_prefix (&value, is_time ? -3 : 0, is_time ? 0 : 5);
  return join_number_and_unit (format_rounded (value), " ", prefix, unit);
}

char *
wg_format_compact (double value, const char *unit)
{
  const char *prefix;

  if (isnan (value) || uses_si_prefix (unit))
    return value == 0 ? g_strdup ("0") : wg_format_quantity (value, unit);
  if (g_str_equal (unit, "%"))
    return join_number_and_unit (format_rounded (value), "", "", "%");
  if (fabs (value) >= 1e18)
    return format_with_precision (value, 3, 'g');
  prefix = scale_to_si_prefix (&value, 0, 5);
  return join_number_and_unit (format_rounded (value), "", prefix, "");
}

/* Input files give count units in the singular; the label is plural unless @value is 1. */
static const char *
get_unit_label (const char *unit, double value)
{
  gulong count = value == 1 ? 1 : 2;

  return g_str_equal (unit, "cycle")     ? ngettext ("cycle", "cycles", count)
         : g_str_equal (unit, "inst")    ? ngettext ("instruction", "instructions", count)
         : g_str_equal (unit, "thread")  ? ngettext ("thread", "threads", count)
         : g_str_equal (unit, "warp")    ? ngettext ("warp", "warps", count)
         : g_str_equal (unit, "block")   ? ngettext ("block", "blocks", count)
         : g_str_equal (unit, "request") ? ngettext ("request", "requests", count)
         : g_str_equal (unit, "sector")  ? ngettext ("sector", "sectors", count)
                                         : unit;
}

char *
wg_format_full (double value, const char *unit)
{
  gboolean is_integer = fabs (value) <= WG_MAX_EXACT_INTEGER && value == floor (value);
  const char *prefix = "";

  if (isnan (value))
    return g_strdup ("–");
  if (is_binary_unit (unit))
    return format_binary_quantity (value, unit, FALSE);
  if (g_str_equal (unit, "s"))
    {
      prefix = scale_to_si_prefix (&value, -3, 0);
      is_integer = FALSE;
    }
  unit = g_str_equal (unit, "level") ? "" : get_unit_label (unit, value);
  return join_number_and_unit (is_integer ? wg_format_fixed (value, 0)
                                          : format_with_precision (value, fabs (value) < 1e6 ? 7 : 15, 'g'),
                               unit[0] == '\0' || unit[0] == '%' ? "" : " ", prefix, unit);
}

char *
wg_format_prefixed_unit (double value, const char *unit, double *factor)
{
  g_autofree char *quantity = NULL;
  double scaled_value = value;

  *factor = wg_get_binary_prefix_factor (value, unit);
  if (!uses_si_prefix (unit) || value == 0 || !isfinite (value))
    return g_strdup (g_str_equal (unit, "level") ? "" : get_unit_label (unit + is_binary_unit (unit), 2));
  if (!is_binary_unit (unit))
    {
      scale_to_si_prefix (&scaled_value, g_str_equal (unit, "s") ? -3 : 0, g_str_equal (unit, "s") ? 0 : 5);
      *factor = pow (1000, round (log10 (value / scaled_value) / 3));
    }
  quantity = wg_format_quantity (*factor, unit);
  return g_strdup (strchr (quantity, ' ') + 1);
}

char *
wg_format_name_with_unit (const char *name, const char *unit)
{
  g_autofree char *lowercase_name = g_utf8_strdown (name, -1);
  g_autofree char *lowercase_unit_label = g_utf8_strdown (get_unit_label (unit, 1), -1);

  if (uses_si_prefix (unit) || g_str_equal (unit, "%") || strstr (lowercase_name, unit) != NULL
      || strstr (lowercase_name, lowercase_unit_label) != NULL)
    return g_strdup (name);
  return g_strdup_printf ("%s (%s)", name, get_unit_label (unit, 2));
}

char *
wg_format_percentage_points (double points)
{
  g_autofree char *number = wg_format_fixed (points, 1);

  return g_strconcat (points >= 0.05 ? "+" : "", number, NULL);
}
