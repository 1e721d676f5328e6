#include "model/readers/table/si-suffix.h"

#include "model/base/decimal.h"
#include "model/parse/number/number.h"

char *
wg_expand_si_suffix (WgSpan cell)
{
  WgSpan number = { cell.text, cell.length - (wg_span_ends_with (cell, "/s") ? strlen ("/s") : 0) };
  g_autofree char *quantity = g_strdup_printf ("%.*sB", (int) number.length, number.text);
  char buffer[WG_DECIMAL_BUFFER_SIZE];
  WgUnit unit = WG_NO_UNIT;
  double value;

  /* The suffix scales the number as it would scale bytes. */
  if (number.length == 0 || g_ascii_isdigit (wg_span_get_end (cell)[-1]) || wg_span_ends_with (number, "B")
      || !wg_quantity_parse (wg_span_from_text (quantity), &(WgDialect){ 0 }, &unit, &value)
      || !g_str_equal (unit.base, "B"))
    return wg_span_copy (cell);
  return g_strdup (wg_decimal_format (value, buffer));
}
