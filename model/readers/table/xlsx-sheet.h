/* Converts the cells of a worksheet. */
#pragma once

#include "model/parse/read-context.h"
#include "model/parse/text/csv-section.h"

/* How a workbook displays a number. */
typedef enum
{
  WG_CELL_STYLE_NUMBER,
  WG_CELL_STYLE_PERCENT,
  WG_CELL_STYLE_DATE,
  WG_CELL_STYLE_DURATION,
} WgCellStyle;

/* What the sheets of a workbook share. */
typedef struct
{
  GPtrArray *shared_strings;
  GByteArray *cell_styles; /* WgCellStyle */
  gboolean has_1904_epoch;
} WgWorkbook;

/* These functions set the error of @context and return FALSE on failure. */
gboolean wg_workbook_read_shared_strings (WgWorkbook *workbook, WgReadContext *context, const char *path);
gboolean wg_workbook_read_sheet (const WgWorkbook *workbook, WgReadContext *context, const char *path,
                                 WgCsvSection *section);
