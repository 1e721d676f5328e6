/* Builds the CSV text of one table of a file in another syntax, such as a sheet of a workbook. */
#pragma once

#include "model/base/span.h"

#define WG_MAX_CSV_SECTION_BYTES ((gsize) 1 << 30)
/* The line offset of a table whose rows are not lines of the file. */
#define WG_NO_LINE_OFFSET (-G_MAXINT)

typedef struct
{
  const char *name;      /* interned; may be empty */
  int line_offset;       /* converts a line number of the CSV text to that of the file */
  gboolean is_too_large; /* exceeds WG_MAX_COLUMNS or WG_MAX_CSV_SECTION_BYTES; further cells are discarded */
  guint row_count;
  /* private */
  GString *rows, *field_names;
  GArray *cell_counts; /* guint16 per row */
  GPtrArray *cells;    /* GString: the current row */
  guint cell_count;
  GHashTable *field_indices;
} WgCsvSection;

/* Returns an empty array of WgCsvSection. */
GPtrArray *wg_csv_sections_new (void);
/* Appends an empty section to @sections and returns it. */
WgCsvSection *wg_csv_sections_add (GPtrArray *sections, WgSpan name, int line_offset);

/* Sets cell @index of the current row. A line break in @text becomes a space. */
void wg_csv_section_set_cell (WgCsvSection *section, guint index, WgSpan text);
/* Sets the cell of the current row in the column @name. The names become a header before the first row. */
void wg_csv_section_set_field (WgCsvSection *section, const char *name, WgSpan text);
void wg_csv_section_end_row (WgCsvSection *section);

/* Returns the text, in which all rows that are not empty have the same cell count. Call it only once. */
GBytes *wg_csv_section_steal_text (WgCsvSection *section);
