/* Converts the visible worksheets of an Office Open XML workbook. */
#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/readers/table/readers.h"
#include "model/readers/table/xlsx-sheet.h"
#include "model/readers/table/xml-member.h"

#define WORKBOOK_PATH "xl/workbook.xml"
#define MAX_SHEETS 1000U

typedef struct
{
  WgWorkbook workbook;
  GHashTable *sheet_paths;   /* by relationship ID */
  GHashTable *custom_styles; /* WgCellStyle by number format ID */
  GPtrArray *sections;
  GPtrArray *section_paths; /* elements of @sheet_paths */
  GArray *notes;
} WorkbookParser;

/* Classifies a format such as "yyyy-mm-dd" or "0.0%". Quoted, escaped and bracketed text is literal. */
static WgCellStyle
classify_format_code (const char *code)
{
  WgCellStyle style = WG_CELL_STYLE_NUMBER;

  for (const char *c = code; c != NULL && *c != '\0'; c = c != NULL ? c + 1 : NULL)
    if (*c == '"' || *c == '[')
      c = strchr (c + 1, *c == '"' ? '"' : ']');
    else if (strchr ("\\_*", *c) != NULL)
      c += c[1] != '\0';
    else if (strchr ("yYdD", *c) != NULL)
      return WG_CELL_STYLE_DATE;
    else if (strchr ("hHsS%", *c) != NULL)
      style = *c == '%' ? WG_CELL_STYLE_PERCENT : WG_CELL_STYLE_DURATION;
  return style;
}

/* The built-in formats are those of ECMA-376, part 1, 18.8.30. */
static WgCellStyle
classify_format (const WorkbookParser *parser, const char *format_id)
{
  guint64 id = g_ascii_strtoull (format_id, NULL, 10);
  gpointer style;

  if (g_hash_table_lookup_extended (parser->custom_styles, format_id, NULL, &style))
    return GPOINTER_TO_UINT (style);
  if (id == 9 || id == 10)
    return WG_CELL_STYLE_PERCENT;
  if ((id >= 18 && id <= 21) || (id >= 45 && id <= 47))
    return WG_CELL_STYLE_DURATION;
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? WG_CELL_STYLE_DATE
                                                                                    : WG_CELL_STYLE_NUMBER;
}

static void
add_sheet (WorkbookParser *parser, const char **names, const char **values, GError **error)
{
  const char *name = wg_xml_find_attribute (names, values, "name");
  char *path = g_hash_table_lookup (parser->sheet_paths, wg_xml_find_attribute (names, values, "id"));

  if (path == NULL || g_ptr_array_find_with_equal_func (parser->section_paths, path, g_str_equal, NULL))
    return;
  if (g_str_has_suffix (wg_xml_find_attribute (names, values, "state"), "idden"))
    wg_notes_add (parser->notes, 0, _ ("The sheet “%s” is hidden, and is not read"), name);
  else if (parser->sections->len == MAX_SHEETS)
    wg_set_error (error, WG_ERROR_LIMIT, _ ("The workbook has more than %u sheets"), MAX_SHEETS);
  else
    {
      wg_csv_sections_add (parser->sections, wg_span_from_text (name), 0);
      g_ptr_array_add (parser->section_paths, path);
    }
}

/* Handles the elements of the relationships, the styles and the workbook, whose names are distinct. */
static void
on_start_element (GMarkupParseContext *markup, const char *element, const char **names, const char **values,
                  gpointer data, GError **error)
{
  WorkbookParser *parser = data;
  const GSList *parent = g_markup_parse_context_get_element_stack (markup)->next;
  const char *format_id = wg_xml_find_attribute (names, values, "numFmtId");
  const char *target = wg_xml_find_attribute (names, values, "Target");
  const char *id = wg_xml_find_attribute (names, values, "Id");

  if (parent == NULL)
    return;
  if (g_str_has_suffix (wg_xml_find_attribute (names, values, "Type"), "/worksheet")
      && !g_hash_table_contains (parser->sheet_paths, id))
    g_hash_table_insert (parser->sheet_paths, g_strdup (id),
                         target[0] == '/' ? g_strdup (target + 1) : g_strconcat ("xl/", target, NULL));
  else if (wg_xml_name_equals (parent->data, "numFmts"))
    g_hash_table_insert (
        parser->custom_styles, g_strdup (format_id),
        GUINT_TO_POINTER (classify_format_code (wg_xml_find_attribute (names, values, "formatCode"))));
  else if (wg_xml_name_equals (parent->data, "cellXfs"))
    g_byte_array_append (parser->workbook.cell_styles, &(guint8){ classify_format (parser, format_id) }, 1);
  else if (wg_xml_name_equals (element, "workbookPr"))
    parser->workbook.has_1904_epoch |=
        g_strv_contains (WG_NAMES ("1", "true"), wg_xml_find_attribute (names, values, "date1904"));
  else if (wg_xml_name_equals (element, "sheet"))
    add_sheet (parser, names, values, error);
}

static void
convert_workbook (WgReadContext *context, GPtrArray *sections)
{
  static const GMarkupParser callbacks = { on_start_element };
  g_autoptr (GPtrArray) shared_strings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GByteArray) cell_styles = g_byte_array_new ();
  g_autoptr (GHashTable) sheet_paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) custom_styles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) section_paths = g_ptr_array_new ();
  WorkbookParser parser = {
    { shared_strings, cell_styles }, sheet_paths, custom_styles, sections, section_paths, context->file->notes
  };
  gboolean is_ok = wg_parse_xml_member (context, "xl/_rels/workbook.xml.rels", TRUE, &callbacks, &parser)
                   && wg_parse_xml_member (context, WORKBOOK_PATH, TRUE, &callbacks, &parser)
                   && wg_parse_xml_member (context, "xl/styles.xml", FALSE, &callbacks, &parser)
                   && wg_workbook_read_shared_strings (&parser.workbook, context, "xl/sharedStrings.xml");

  for (guint i = 0; is_ok && i < sections->len; i++)
    is_ok = wg_workbook_read_sheet (&parser.workbook, context, section_paths->pdata[i], sections->pdata[i]);
}

static WgConfidence
detect_format (const WgProbe *probe)
{
  return wg_confidence_from_signature (wg_probe_has_entry (probe, WORKBOOK_PATH));
}

const WgReader wg_xlsx_reader = { "xlsx", WG_CONTAINER_ARCHIVE, detect_format, .convert = convert_workbook };
