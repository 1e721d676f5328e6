#include "model/parse/text/csv-section.h"

#include "model/base/input-limits.h"
#include "model/base/intern.h"

static void
free_string (gpointer string)
{
  g_string_free (string, TRUE);
}

static void
free_section (gpointer data)
{
  WgCsvSection *section = data;

  g_clear_pointer (&section->rows, free_string);
  g_clear_pointer (&section->field_names, free_string);
  g_array_unref (section->cell_counts);
  g_ptr_array_unref (section->cells);
  g_hash_table_unref (section->field_indices);
  g_free (section);
}

GPtrArray *
wg_csv_sections_new (void)
{
  return g_ptr_array_new_with_free_func (free_section);
}

WgCsvSection *
wg_csv_sections_add (GPtrArray *sections, WgSpan name, int line_offset)
{
  WgCsvSection *section = g_new (WgCsvSection, 1);

  *section = (WgCsvSection){ wg_intern_span (name),
                             line_offset,
                             .rows = g_string_new (NULL),
                             .field_names = g_string_new (NULL),
                             .cell_counts = g_array_new (FALSE, FALSE, sizeof (guint16)),
                             .cells = g_ptr_array_new_with_free_func (free_string),
                             .field_indices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  g_ptr_array_add (sections, section);
  return section;
}

static void
append_quoted (GString *csv, WgSpan text)
{
  gboolean needs_quotes = FALSE;

  for (gsize i = 0; i < text.length; i++)
    needs_quotes |= text.text[i] == ',' || text.text[i] == ';' || text.text[i] == '"';
  if (needs_quotes)
    g_string_append_c (csv, '"');
  for (gsize i = 0; i < text.length; i++)
    {
      g_string_append_c (csv, (guchar) text.text[i] < ' ' ? ' ' : text.text[i]);
      if (text.text[i] == '"')
        g_string_append_c (csv, '"');
    }
  if (needs_quotes)
    g_string_append_c (csv, '"');
}

void
wg_csv_section_set_cell (WgCsvSection *section, guint index, WgSpan text)
{
  section->is_too_large |= index >= WG_MAX_COLUMNS;
  if (section->is_too_large)
    return;
  while (section->cells->len <= index)
    g_ptr_array_add (section->cells, g_string_new (NULL));
  append_quoted (g_string_truncate (section->cells->pdata[index], 0), text);
  section->cell_count = MAX (section->cell_count, index + 1);
}

void
wg_csv_section_set_field (WgCsvSection *section, const char *name, WgSpan text)
{
  gpointer index = NULL;

  if (!section->is_too_large && !g_hash_table_lookup_extended (section->field_indices, name, NULL, &index))
    {
      index = GUINT_TO_POINTER (g_hash_table_size (section->field_indices));
      g_hash_table_insert (section->field_indices, g_strdup (name), index);
      append_quoted (section->field_names, wg_span_from_text (name));
      g_string_append_c (section->field_names, ',');
    }
  wg_csv_section_set_cell (section, GPOINTER_TO_UINT (index), text);
}

void
wg_csv_section_end_row (WgCsvSection *section)
{
  section->row_count++;
  section->is_too_large |=
      section->rows->len + (guint64) section->row_count * section->cells->len > WG_MAX_CSV_SECTION_BYTES;
  if (section->is_too_large)
    return;
  for (guint i = 0; i < section->cell_count; i++)
    {
      GString *cell = section->cells->pdata[i];

      if (i > 0)
        g_string_append_c (section->rows, ',');
      g_string_append_len (section->rows, cell->str, (gssize) cell->len);
      g_string_truncate (cell, 0);
    }
  g_string_append_c (section->rows, '\n');
  g_array_append_vals (section->cell_counts, &(guint16){ section->cell_count }, 1);
  section->cell_count = 0;
}

GBytes *
wg_csv_section_steal_text (WgCsvSection *section)
{
  g_autoptr (GString) rows = g_steal_pointer (&section->rows);
  GString *csv = g_steal_pointer (&section->field_names);
  WgSpan remaining = { rows->str, rows->len }, row;

  if (csv->len > 0)
    csv->str[csv->len - 1] = '\n';
  for (guint i = 0; wg_span_cut (&remaining, "\n", &row); i++)
    {
      g_string_append_len (csv, row.text, (gssize) row.length);
      for (guint count = g_array_index (section->cell_counts, guint16, i);
           count > 0 && count < section->cells->len; count++)
        g_string_append_c (csv, ',');
      g_string_append_c (csv, '\n');
    }
  return g_string_free_to_bytes (csv);
}
