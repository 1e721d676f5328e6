#include "model/readers/table/xlsx-sheet.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/base/input-limits.h"
#include "model/readers/table/xml-member.h"

#define MAX_SHEET_ROWS 1048576U
#define SECONDS_PER_DAY 86400
/* The day numbers of 1970-01-01. */
#define UNIX_EPOCH_DAY 25569
#define UNIX_EPOCH_DAY_1904 24107
#define MAX_DAY 2958465

typedef struct
{
  const WgWorkbook *workbook;
  WgCsvSection *section; /* NULL for the shared strings */
  GString *text;
  gboolean is_in_value, is_in_phonetic_run;
  guint column; /* of the current or next cell */
  char type;    /* 'n' for a number, 's' for a shared string, 'b' for a Boolean; otherwise text */
  WgCellStyle style;
} CellParser;

static void
begin_row (CellParser *parser, const char *reference, GError **error)
{
  guint64 number =
      reference[0] != '\0' ? g_ascii_strtoull (reference, NULL, 10) : parser->section->row_count + 1;

  if (number > MAX_SHEET_ROWS)
    wg_set_error (error, WG_ERROR_LIMIT, _ ("A sheet has more than %u rows"), MAX_SHEET_ROWS);
  while (number <= MAX_SHEET_ROWS && parser->section->row_count + 1 < number)
    wg_csv_section_end_row (parser->section);
  parser->column = 0;
}

static void
begin_cell (CellParser *parser, const char **names, const char **values)
{
  const char *type = wg_xml_find_attribute (names, values, "t");
  guint64 style = g_ascii_strtoull (wg_xml_find_attribute (names, values, "s"), NULL, 10);
  guint number = 0;

  for (const char *c = wg_xml_find_attribute (names, values, "r"); g_ascii_isupper (*c); c++)
    number = MIN (number * 26 + (*c - 'A' + 1), WG_MAX_COLUMNS + 1);
  parser->column = number > 0 ? number - 1 : parser->column;
  parser->type = type[0] == '\0' ? 'n' : type[1] == '\0' ? type[0] : 't';
  parser->style = style < parser->workbook->cell_styles->len ? parser->workbook->cell_styles->data[style]
                                                             : WG_CELL_STYLE_NUMBER;
  g_string_truncate (parser->text, 0);
}

static void
on_start_element (GMarkupParseContext *markup, const char *element, const char **names, const char **values,
                  gpointer data, GError **error)
{
  CellParser *parser = data;

  parser->is_in_value = wg_xml_name_equals (element, "v") || wg_xml_name_equals (element, "t");
  if (parser->is_in_value)
    return;
  if (wg_xml_name_equals (element, "c"))
    begin_cell (parser, names, values);
  else if (parser->section != NULL && wg_xml_name_equals (element, "row"))
    begin_row (parser, wg_xml_find_attribute (names, values, "r"), error);
  else
    parser->is_in_phonetic_run |= wg_xml_name_equals (element, "rPh");
}

static void
on_text (GMarkupParseContext *markup, const char *text, gsize length, gpointer data, GError **error)
{
  CellParser *parser = data;

  if (parser->is_in_value && !parser->is_in_phonetic_run)
    g_string_append_len (parser->text, text, (gssize) length);
}

static void
format_date (GString *text, double days, gboolean has_1904_epoch)
{
  gint64 seconds =
      llround ((days - (has_1904_epoch ? UNIX_EPOCH_DAY_1904 : UNIX_EPOCH_DAY)) * SECONDS_PER_DAY);
  g_autoptr (GDateTime) date = g_date_time_new_from_unix_utc (seconds);
  g_autofree char *formatted =
      date != NULL ? g_date_time_format (date, seconds % SECONDS_PER_DAY == 0 ? "%F" : "%F %T") : NULL;

  if (formatted != NULL)
    g_string_assign (text, formatted);
}

/* Writes a number as the sheet displays it, without rounding beyond the 15 digits of a spreadsheet. */
static void
apply_style (const CellParser *parser)
{
  double number = g_ascii_strtod (parser->text->str, NULL);
  gboolean is_percent = parser->style == WG_CELL_STYLE_PERCENT;
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (parser->style == WG_CELL_STYLE_DATE && number >= 0 && number <= MAX_DAY)
    format_date (parser->text, number, parser->workbook->has_1904_epoch);
  else if (is_percent || parser->style == WG_CELL_STYLE_DURATION)
    g_string_printf (parser->text, "%s%s",
                     g_ascii_formatd (buffer, sizeof buffer, is_percent ? "%.15g" : "%.12g",
                                      number * (is_percent ? 100 : SECONDS_PER_DAY)),
                     is_percent ? "%" : " s");
}

static void
end_cell (CellParser *parser, GError **error)
{
  const GPtrArray *strings = parser->workbook->shared_strings;
  guint64 index;

  if (parser->type == 'n')
    apply_style (parser);
  else if (parser->type == 'b')
    g_string_assign (parser->text, parser->text->str[0] == '0' ? "FALSE" : "TRUE");
  else if (parser->type == 's')
    {
      if (!wg_unsigned_parse (wg_span_from_text (parser->text->str), 10, &index) || index >= strings->len)
        {
          wg_set_error (error, WG_ERROR_BAD_INPUT,
                        _ ("A cell in row %u refers to a string that does not exist"),
                        parser->section->row_count + 1);
          return;
        }
      g_string_assign (parser->text, strings->pdata[index]);
    }
  wg_csv_section_set_cell (parser->section, parser->column, (WgSpan){ parser->text->str, parser->text->len });
}

static void
on_end_element (GMarkupParseContext *markup, const char *element, gpointer data, GError **error)
{
  CellParser *parser = data;

  parser->is_in_value = FALSE;
  if (wg_xml_name_equals (element, "rPh"))
    parser->is_in_phonetic_run = FALSE;
  else if (parser->section == NULL && wg_xml_name_equals (element, "si"))
    {
      g_ptr_array_add (parser->workbook->shared_strings, g_strdup (parser->text->str));
      g_string_truncate (parser->text, 0);
    }
  else if (parser->section != NULL && wg_xml_name_equals (element, "row"))
    wg_csv_section_end_row (parser->section);
  else if (parser->section != NULL && wg_xml_name_equals (element, "c"))
    {
      if (parser->text->len > 0)
        end_cell (parser, error);
      parser->column++;
    }
}

static const GMarkupParser cell_callbacks = { on_start_element, on_end_element, on_text };

gboolean
wg_workbook_read_shared_strings (WgWorkbook *workbook, WgReadContext *context, const char *path)
{
  g_autoptr (GString) text = g_string_new (NULL);

  return wg_parse_xml_member (context, path, FALSE, &cell_callbacks, &(CellParser){ workbook, NULL, text });
}

gboolean
wg_workbook_read_sheet (const WgWorkbook *workbook, WgReadContext *context, const char *path,
                        WgCsvSection *section)
{
  g_autoptr (GString) text = g_string_new (NULL);

  return wg_parse_xml_member (context, path, TRUE, &cell_callbacks, &(CellParser){ workbook, section, text });
}
