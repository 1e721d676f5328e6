#include "model/base/decimal.h"

#include <charconv>
#include <cmath>
#include <fast_float/fast_float.h>

const char *
wg_decimal_parse (const char *start, const char *end, double *value)
{
  return fast_float::from_chars (start, end, *value).ptr;
}

/* Passes a precision, because std::to_chars() otherwise selects the shorter notation: 1e-04 for 0.0001. */
const char *
wg_decimal_format (double value, char buffer[WG_DECIMAL_BUFFER_SIZE])
{
  char *const limit = buffer + WG_DECIMAL_BUFFER_SIZE - 1;
  char *end = buffer;
  double parsed = NAN;

  if (std::fabs (value) <= WG_MAX_EXACT_INTEGER && value == std::floor (value))
    end = std::to_chars (buffer, limit, static_cast<long long> (value)).ptr;
  else
    for (int precision = 15; precision <= 17 && parsed != value; precision++)
      {
        end = std::to_chars (buffer, limit, value, std::chars_format::general, precision).ptr;
        wg_decimal_parse (buffer, end, &parsed);
      }
  *end = '\0';
  return buffer;
}
