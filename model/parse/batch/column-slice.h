/* One cell from each row of a batch. Its numbers are parsed with SIMD instructions. */
#pragma once

#include "model/parse/number/number.h"

#define WG_BATCH_ROWS 256U

typedef struct
{
  const char *text;
  const guint32 *cell_offsets,
      *next_offsets; /* start offsets of the cell and of the following cell in row 0 */
  gsize stride;      /* number of offsets per row */
  guint count;       /* at most WG_BATCH_ROWS */
} WgColumnSlice;

/* The rows that the SIMD parser rejected, which the caller parses with the functions of number.h. */
typedef struct
{
  guint count;
  guint8 rows[WG_BATCH_ROWS];
} WgFallbackRows;

/* Returns the unmodified text of the cell in @row, including whitespace and quotes. */
static inline WgSpan
wg_column_slice_get_cell (const WgColumnSlice *cells, gsize row)
{
  guint32 start = cells->cell_offsets[row * cells->stride];

  return (WgSpan){ cells->text + start, cells->next_offsets[row * cells->stride] - start - 1 };
}

/* Fast path of wg_quantity_parse() for cells of up to eight characters (digits and an optional point),
 * followed by @suffix unless it is 0. */
void wg_column_slice_parse_numbers (const WgColumnSlice *cells, char suffix, const WgDialect *dialect,
                                    WgUnit unit, double *values, WgFallbackRows *fallback);

typedef enum
{
  WG_DIGIT_FORMAT_SHORT, /* up to 8 decimal digits */
  WG_DIGIT_FORMAT_LONG,  /* up to 19 decimal digits, which cannot overflow */
  WG_DIGIT_FORMAT_HEX,   /* up to 16 hexadecimal digits */
} WgDigitFormat;

/* Fast path of wg_unsigned_parse() for cells that contain only digits. */
void wg_column_slice_parse_unsigned (const WgColumnSlice *cells, WgDigitFormat format, guint64 *values,
                                     WgFallbackRows *fallback);
