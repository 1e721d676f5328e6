/* Parses numbers in the formats of tools and spreadsheets, independently of the user's locale. */
#pragma once

#include "model/parse/number/unit.h"

/* Disambiguates "1.234" and "1,234", the only forms with two interpretations. */
typedef enum
{
  WG_DECIMAL_POINT,
  WG_DECIMAL_COMMA,
  WG_DECIMAL_UNKNOWN
} WgDecimalMark;

/* The cell syntax of a table. A zero-initialized value describes a plain text table. */
typedef struct
{
  char separator; /* 0 unless the table is CSV */
  WgDecimalMark decimal_mark;
  gboolean is_binary; /* 1 KB is 1024 bytes */
} WgDialect;

/* wg_unit_parse() with a thread-local cache, because cells repeat a few units many times. */
gboolean wg_unit_parse_cached (WgSpan text, gboolean is_binary, WgUnit *unit);

/* Parses @cell into base units: "1,234.5", "4.15e+05", "20us", "Low (2)". A marker such as "n/a" gives NAN.
 * @unit is the unit of the column; a unit in @cell replaces it. Returns FALSE if @cell is not a number. */
gboolean wg_quantity_parse (WgSpan cell, const WgDialect *dialect, WgUnit *unit, double *value);

/* Like wg_quantity_parse(), but returns FALSE if @cell has a unit. */
gboolean wg_number_parse (WgSpan cell, const WgDialect *dialect, double *value);

/* Parses an exact integer in @base 10 or 16 ("0x" is optional), for timestamps and masks that a double would
 * round. */
gboolean wg_unsigned_parse (WgSpan cell, guint base, guint64 *value);

/* Returns TRUE if the value of @cell depends on the decimal mark. */
gboolean wg_number_is_ambiguous (WgSpan cell);

/* Infers the decimal mark from cells @first to @last of a sample of the CSV @lines. */
WgDecimalMark wg_decimal_mark_detect (char separator, WgSpan lines, guint first, guint last);

/* Infers the dialect of a CSV table from @separator and the numbers in a sample of @lines. */
WgDialect wg_dialect_detect (char separator, WgSpan lines);

/* The largest n for which 10^n is exactly representable as a double. */
#define WG_MAX_EXACT_EXPONENT 22

extern const double wg_powers_of_ten[WG_MAX_EXACT_EXPONENT + 1];
