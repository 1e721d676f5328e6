#include "model/data/value.h"

#include <math.h>

#include "model/base/decimal.h"

#define MAX_INTEGER_DIGITS 18

static double
parse_real (const char *text)
{
  double number = NAN;

  wg_decimal_parse (text, text + strlen (text), &number);
  return number;
}

static WgValue
intern_value (WgSpan span)
{
  const char *text = wg_intern_span (span);
  gboolean is_real = wg_span_is_real (span) && isfinite (parse_real (text));

  return (WgValue) ((guint64) (guintptr) text << WG_VALUE_TAG_BITS | (is_real ? WG_VALUE_TAG_REAL : 0));
}

WgValue
wg_value_from_span (WgSpan span)
{
  gboolean is_negative = wg_span_starts_with (span, "-");
  WgSpan digits = wg_span_skip (span, is_negative);
  gint64 integer = 0;

  if (span.length == 0)
    return WG_VALUE_MISSING;
  if (digits.length > MAX_INTEGER_DIGITS || !wg_span_is_digits (digits)
      || (digits.text[0] == '0' && span.length > 1))
    return intern_value (span);

  for (gsize i = 0; i < digits.length; i++)
    integer = integer * 10 + (digits.text[i] - '0');
  return wg_value_from_integer (is_negative ? -integer : integer);
}

WgValue
wg_value_from_text (const char *text)
{
  return text != NULL ? wg_value_from_span (wg_span_from_text (text)) : WG_VALUE_MISSING;
}

WgValue
wg_value_from_number (double number)
{
  char buffer[WG_DECIMAL_BUFFER_SIZE];

  return !isnan (number) ? wg_value_from_text (wg_decimal_format (number, buffer)) : WG_VALUE_MISSING;
}

double
wg_value_to_number (WgValue value)
{
  if (wg_value_is_integer (value))
    return (double) wg_value_to_integer (value);
  return wg_value_is_number (value) ? parse_real (wg_value_to_text (value)) : NAN;
}

static const char *
format_value (WgValue value, char buffer[24])
{
  gint64 integer = wg_value_to_integer (value);
  guint64 remaining = ABS (integer);
  char *start = buffer + 23;

  if (!wg_value_is_integer (value))
    return value == WG_VALUE_MISSING ? "" : (const char *) (guintptr) ((guint64) value >> WG_VALUE_TAG_BITS);

  *start = '\0';
  do
    *--start = '0' + remaining % 10;
  while ((remaining /= 10) > 0);
  if (integer < 0)
    *--start = '-';
  return start;
}

const char *
wg_value_to_text (WgValue value)
{
  char buffer[24];
  const char *text = format_value (value, buffer);

  return wg_value_is_integer (value) ? wg_intern_text (text)
                                     : text; // NOLINT(clang-analyzer-core.StackAddressEscape)
}

void
wg_value_append (GString *text, WgValue value)
{
  char buffer[24];

  g_string_append (text, format_value (value, buffer));
}

static gsize
count_digits (const char *text)
{
  gsize count = 0;

  while (g_ascii_isdigit (text[count]))
    count++;
  return count;
}

static int
compare_natural_order (const char *a, const char *b)
{
  gsize prefix_length = 0;
  gsize digits_start;

  while (a[prefix_length] == b[prefix_length] && a[prefix_length] != '\0')
    prefix_length++;
  for (digits_start = prefix_length; digits_start > 0 && g_ascii_isdigit (a[digits_start - 1]);)
    digits_start--;

  gsize digits_a = count_digits (a + digits_start);
  gsize digits_b = count_digits (b + digits_start);

  if (digits_a > 0 && digits_b > 0 && digits_a != digits_b)
    return digits_a < digits_b ? -1 : 1;
  return (guchar) a[prefix_length] - (guchar) b[prefix_length];
}

static int
get_type_rank (WgValue value)
{
  return wg_value_is_number (value) ? 0 : value != WG_VALUE_MISSING ? 1 : 2;
}

int
wg_value_compare (WgValue a, WgValue b)
{
  if (a == b)
    return 0;
  if (get_type_rank (a) != get_type_rank (b))
    return get_type_rank (a) - get_type_rank (b);
  if (wg_value_is_integer (a) && wg_value_is_integer (b))
    return a < b ? -1 : 1;
  if (wg_value_is_number (a))
    {
      double first = wg_value_to_number (a), second = wg_value_to_number (b);

      if (first != second)
        return first < second ? -1 : 1;
      if (wg_value_is_integer (a) || wg_value_is_integer (b))
        return wg_value_is_integer (a) ? -1 : 1;
    }
  return compare_natural_order (wg_value_to_text (a), wg_value_to_text (b));
}
