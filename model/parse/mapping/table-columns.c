#include "model/parse/mapping/table-columns.h"

#include <math.h>

#include "model/base/intern.h"
#include "model/parse/batch/column-schema.h"

/* An unrecognized header is accepted only near the start of the file, where at most a title precedes it. */
#define MAX_LINES_BEFORE_HEADER 20
#define MAX_MAJOR_VERSION 10000
#define UNIT_PREFIX "unit:"

static const char *const role_names[WG_N_FIELD_ROLES] = { NULL, "dimension", "metric", "ignore" };

static guint
count_nonempty_cells (const WgRow *row)
{
  guint count = 0;

  for (int cell = 0; cell < (int) row->n_cells; cell++)
    count += wg_row_get_cell (row, cell).length > 0;
  return count;
}

gboolean
wg_line_is_table_header (WgSpan line)
{
  WgRow row;

  wg_row_split_auto (&row, line);
  return (count_nonempty_cells (&row) >= 2 || wg_row_get_cell (&row, 1).length > 0)
         && wg_line_is_header_candidate (line);
}

/* Detects a header that lists the points of a sweep: "kernel,128,256" or "kernel,n=128,n=256". */
static gboolean
is_sweep_header (WgSpan line)
{
  guint64 previous = 0, number;
  guint point_count = 0;
  WgRow row;

  wg_row_split_auto (&row, line);
  for (int cell = 0; cell < (int) wg_row_count_used_cells (&row); cell++)
    {
      WgSpan text = wg_row_get_cell (&row, cell);

      wg_span_cut (&text, "=", NULL);
      if (!wg_unsigned_parse (text, 10, &number))
        {
          if (point_count > 0 || !wg_span_equal (text, wg_row_get_cell (&row, cell))
              || (text.length > 0 && g_ascii_isdigit (text.text[0])))
            return FALSE;
          continue;
        }
      if (cell == 0 || (point_count++ > 0 && number <= previous))
        return FALSE;
      previous = number;
    }
  return point_count >= 2;
}

static gboolean
is_single_name (WgSpan line)
{
  WgRow row;

  wg_row_split_auto (&row, line);
  return row.n_cells == 1 && wg_line_is_header_candidate (line);
}

static gboolean
parse_cell (WgSpan cell, const WgDialect *dialect, WgUnit *unit, double *value)
{
  if (wg_quantity_parse (cell, dialect, unit, value))
    return TRUE;
  /* A speedup, such as "1.5x". */
  cell = wg_cell_unquote (cell);
  cell.length -= wg_span_ends_with (cell, "x") ? 1 : wg_span_ends_with (cell, "×") ? strlen ("×") : 0;
  return cell.length > 0 && g_ascii_isdigit (cell.text[0]) && wg_quantity_parse (cell, dialect, unit, value);
}

/* Parses "ms", "(ms)" or "[ms]". */
static gboolean
parse_unit_cell (const char *cell, WgUnit *unit)
{
  WgSpan text = wg_span_from_text (cell);

  if (text.length > 2 && strchr ("([", cell[0]) != NULL)
    text = (WgSpan){ cell + 1, text.length - 2 };
  return wg_unit_parse (text, FALSE, unit);
}

gboolean
wg_table_preview_has_unit_row (const WgTablePreview *preview)
{
  gboolean has_unit = FALSE;

  for (guint cell = 0; preview->rows->len > 1 && preview->header[cell] != NULL; cell++)
    {
      const char *text = wg_table_preview_get_cell (preview, 0, cell);
      WgUnit unit;

      if (g_ascii_isdigit (text[0]))
        return FALSE;
      has_unit |= text[0] != '\0' && parse_unit_cell (text, &unit)
                  && g_ascii_isdigit (wg_table_preview_get_cell (preview, 1, cell)[0]);
    }
  return has_unit;
}

static gboolean
has_only_numbers (const WgTablePreview *preview)
{
  for (guint row = 0; row < preview->rows->len; row++)
    if (!wg_cell_is_quantity (wg_table_preview_get_cell (preview, row, 0), &preview->dialect))
      return FALSE;
  return preview->rows->len >= 2;
}

WgTablePreview *
wg_table_preview_find_any (WgLineReader *line_reader)
{
  g_autoptr (WgTablePreview) preview =
      wg_table_preview_find (line_reader, wg_line_is_table_header, MAX_LINES_BEFORE_HEADER);
  WgSpan line;
  WgRow row;

  if (preview != NULL)
    return preview->rows->len > 0 ? g_steal_pointer (&preview) : NULL;

  /* A sweep header resembles a data row, so no row may precede it or repeat its pattern. */
  wg_line_reader_rewind (line_reader);
  while (line_reader->line_number < MAX_LINES_BEFORE_HEADER && wg_line_reader_read_line (line_reader, &line))
    {
      wg_row_split_auto (&row, line);
      if (count_nonempty_cells (&row) < 2)
        continue;
      wg_line_reader_unread_line (line_reader);
      preview = wg_table_preview_read (line_reader, is_sweep_header);
      for (guint i = 0; preview != NULL && i < preview->rows->len; i++)
        {
          g_autofree char *text = g_strjoinv ("\t", preview->rows->pdata[i]);

          if (!is_sweep_header (wg_span_from_text (text)))
            return g_steal_pointer (&preview);
        }
      return NULL;
    }
  preview = wg_table_preview_find (line_reader, is_single_name, 1);
  return preview != NULL && has_only_numbers (preview) ? g_steal_pointer (&preview) : NULL;
}

static WgUnit
get_column_unit (const WgTablePreview *preview, guint cell, const WgFieldSettings *settings)
{
  WgSpan header = wg_span_from_text (preview->header[cell]);
  WgUnit unit;

  if (settings->unit != NULL)
    {
      wg_unit_parse (wg_span_from_text (settings->unit), FALSE, &unit);
      return unit;
    }
  if (wg_header_extract_unit (&header, FALSE, &unit))
    return unit;
  if (wg_span_ends_with (header, "(%)") || wg_span_ends_with (header, "[%]"))
    return (WgUnit){ "%", 0, 1 };
  return wg_table_preview_has_unit_row (preview)
                 && parse_unit_cell (wg_table_preview_get_cell (preview, 0, cell), &unit)
             ? unit
             : WG_NO_UNIT;
}

static gboolean
is_row_index (const WgTablePreview *preview, guint cell)
{
  guint64 number;

  for (guint row = 0; row < preview->rows->len; row++)
    if (!wg_unsigned_parse (wg_span_from_text (wg_table_preview_get_cell (preview, row, cell)), 10, &number)
        || number != row)
      return FALSE;
  return cell == 0 && preview->header[cell][0] == '\0';
}

/* Returns the number of periods in a version such as "1.10" or "11.2.1", or 0 if @cell is none. */
static guint
count_version_periods (const char *cell)
{
  WgSpan rest = wg_span_from_text (cell), component;
  guint count = 0;

  for (; wg_span_cut (&rest, ".", &component); count++)
    if (!wg_span_is_digits (component))
      return 0;
  return wg_span_is_digits (rest) ? count : 0;
}

gboolean
wg_text_is_long_version (const char *text)
{
  /* Periods may also separate thousands. */
  return count_version_periods (text) > 1 && strlen (strrchr (text, '.')) != strlen (".000");
}

gboolean
wg_number_can_be_version (double number)
{
  return isnan (number)
         || (number >= 0 && number < MAX_MAJOR_VERSION && fabs (100 * number - round (100 * number)) < 1e-6);
}

gboolean
wg_table_preview_has_versions (const WgTablePreview *preview, guint cell)
{
  g_autofree char *header = g_ascii_strdown (preview->header[cell], -1);
  gboolean is_label_header = wg_text_matches_any_glob (
      g_strdelimit (header, "_-.", ' '),
      WG_NAMES ("version", "* version", "version *", "ver", "* ver", "release", "* release", "revision",
                "rev", "tag", "label", "name", "id", "* id", "variant", "config", "configuration", "section",
                "compiler"));

  for (guint row = 0; row < preview->rows->len; row++)
    {
      const char *text = wg_table_preview_get_cell (preview, row, cell);

      if (is_label_header ? count_version_periods (text) > 0
                          : wg_text_is_long_version (text) && !wg_cell_is_quantity (text, &preview->dialect))
        return TRUE;
    }
  return FALSE;
}

gboolean
wg_table_preview_has_colliding_numbers (const WgTablePreview *preview, guint cell)
{
  for (guint row = 0; row < preview->rows->len; row++)
    {
      const char *text = wg_table_preview_get_cell (preview, row, cell);
      gsize length = strlen (text);

      if (count_version_periods (text) != 1 || !g_str_has_suffix (text, "0")
          || g_str_has_suffix (text, ".00"))
        continue;
      for (guint other = 0; other < preview->rows->len; other++)
        if (wg_span_equals_text ((WgSpan){ text, length - 1 },
                                 wg_table_preview_get_cell (preview, other, cell)))
          return TRUE;
    }
  return FALSE;
}

WgFieldType
wg_field_type_infer (const WgTablePreview *preview, guint cell, const WgFieldSettings *settings)
{
  WgFieldType type = { .is_row_index = is_row_index (preview, cell),
                       .unit = get_column_unit (preview, cell, settings) };
  guint number_count = 0, text_count = 0;
  gboolean has_only_versions = TRUE;

  type.base_unit = type.unit.base;
  for (guint row = wg_table_preview_has_unit_row (preview); row < preview->rows->len; row++)
    {
      WgSpan text = wg_span_from_text (wg_table_preview_get_cell (preview, row, cell));
      WgUnit unit = type.unit;
      double value = 0;

      /* Digits with a leading zero are an identifier. */
      if ((text.length > 1 && text.text[0] == '0' && wg_span_is_digits (text))
          || (!parse_cell (text, &preview->dialect, &unit, &value) && !wg_number_is_ambiguous (text)))
        text_count++;
      else if (!isnan (value))
        {
          number_count++;
          has_only_versions &= wg_number_can_be_version (value);
          type.base_unit = type.base_unit[0] == '\0' ? unit.base : type.base_unit;
        }
    }
  type.is_numeric = settings->role == WG_FIELD_ROLE_METRIC || number_count >= text_count
                    || (number_count > 0 && type.unit.base[0] != '\0');
  if (settings->role == WG_FIELD_ROLE_METRIC || type.base_unit[0] != '\0')
    return type;
  type.is_numeric &= !wg_table_preview_has_versions (preview, cell);
  type.can_have_versions = type.is_numeric && has_only_versions;
  return type;
}

gboolean
wg_field_type_parse_cell (const WgFieldType *type, WgSpan cell, const WgDialect *dialect, double *value)
{
  WgUnit unit = type->unit;

  return parse_cell (cell, dialect, &unit, value)
         && (unit.base == type->base_unit || g_str_equal (unit.base, type->base_unit) || isnan (*value)
             || *value == 0);
}

const char *
wg_field_settings_parse_override (WgFieldSettings *settings, const char *override)
{
  WgSpan header = wg_span_from_text (override), name;

  if (!wg_span_cut (&header, "=", &name))
    return NULL;
  if (wg_span_starts_with (name, UNIT_PREFIX))
    {
      settings->unit = wg_intern_span (wg_span_skip (name, strlen (UNIT_PREFIX)));
      return header.text;
    }
  for (WgFieldRole role = WG_FIELD_ROLE_DIMENSION; role < WG_N_FIELD_ROLES; role++)
    if (wg_span_equals_ignore_case (name, role_names[role]))
      {
        settings->role = role;
        return header.text;
      }
  return NULL;
}

void
wg_field_settings_append_overrides (const WgFieldSettings *settings, const char *header, GPtrArray *overrides)
{
  if (settings->role != WG_FIELD_ROLE_AUTOMATIC)
    g_ptr_array_add (overrides, g_strconcat (role_names[settings->role], "=", header, NULL));
  if (settings->unit != NULL)
    g_ptr_array_add (overrides, g_strconcat (UNIT_PREFIX, settings->unit, "=", header, NULL));
}
