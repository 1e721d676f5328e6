#include "model/readers/table/versions.h"

#include <math.h>

/* The notations that a value has in a column. */
enum
{
  NOTATION_SHORTEST = 1,
  NOTATION_PADDED = 2
};

/* No header has a line break. */
const char *
wg_table_field_get_text_name (const WgTableField *field)
{
  g_autofree char *name = g_strconcat (field->name, "\ntext", NULL);

  return wg_intern_text (name);
}

/* Detects "1.10" and "1.20", but not "1.00". */
static gboolean
is_padded_version (WgSpan text)
{
  const char *end = wg_span_get_end (text);

  return text.length >= strlen ("1.10") && end[-1] == '0' && end[-3] == '.' && end[-2] != '0'
         && g_ascii_isdigit (end[-2]) && wg_span_is_digits (wg_span_from_range (text.text, end - 3));
}

gboolean
wg_batch_has_padded_version (const WgBatch *batch, const WgTableField *field)
{
  WgColumnSlice cells = wg_batch_get_slice (batch, field->cell, field->cell);

  for (guint row = 0; row < cells.count; row++)
    {
      WgSpan cell = wg_column_slice_get_cell (&cells, row);

      if (cell.length >= strlen ("1.10") && cell.text[cell.length - 1] <= '0'
          && is_padded_version (wg_cell_unquote (wg_span_trim (cell))))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_padded_value (WgValue text)
{
  return text != WG_VALUE_MISSING && !wg_value_is_integer (text)
         && is_padded_version (wg_span_from_text (wg_value_to_text (text)));
}

/* Returns the NOTATION_ flags of each code of @numbers, or NULL if no cell is padded. */
static guint8 *
list_notations (const WgTable *table, const WgDimension *numbers, const WgDimension *texts)
{
  g_autofree guint8 *text_notations = g_new (guint8, texts->key.n_codes);
  gboolean has_padded_text = FALSE;
  guint8 *notations;

  for (guint code = 0; code < texts->key.n_codes; code++)
    {
      text_notations[code] = is_padded_value (texts->values[code]) ? NOTATION_PADDED : NOTATION_SHORTEST;
      has_padded_text |= text_notations[code] == NOTATION_PADDED;
    }
  if (!has_padded_text)
    return NULL;
  notations = g_new0 (guint8, numbers->key.n_codes);
  for (guint record = 0; record < table->n_records; record++)
    notations[wg_key_get_code (&numbers->key, record)] |=
        text_notations[wg_key_get_code (&texts->key, record)];
  return notations;
}

/* Returns TRUE if @numbers has the minor version before the padded @number: 1.9 for 1.10, 1.19 for 1.20. */
static gboolean
has_previous_version (const WgDimension *numbers, double number)
{
  double previous = lround (100 * number) % 100 == 10 ? floor (number) + 0.9 : number - 0.01;

  for (guint code = 0; code < numbers->key.n_codes; code++)
    if (fabs (wg_value_to_number (numbers->values[code]) - previous) < 1e-6)
      return TRUE;
  return FALSE;
}

/* Two programs can also spell one parameter "0.1" and "0.10", or "1.5" and "1.50". Therefore a number with
 * both notations is a version only if it is minor version 10 of a release, or follows the previous minor
 * version. A label such as "2.0.1" is sufficient. */
static gboolean
has_versions (const WgTableField *field, const WgDimension *numbers, const guint8 *notations)
{
  gboolean has_collision = FALSE, has_only_versions = TRUE;

  for (guint code = 0; code < numbers->key.n_codes; code++)
    {
      WgValue value = numbers->values[code];
      double number = wg_value_to_number (value);

      if (notations[code] == 0 || value == WG_VALUE_MISSING)
        continue;
      if (isnan (number) && wg_text_is_long_version (wg_value_to_text (value)))
        return TRUE;
      has_only_versions &= wg_number_can_be_version (number);
      has_collision =
          has_collision
          || (notations[code] == (NOTATION_SHORTEST | NOTATION_PADDED)
              && (field->role == WG_FIELD_ROLE_DIMENSION || (number > 1 && lround (100 * number) % 100 == 10)
                  || has_previous_version (numbers, number)));
    }
  return has_collision && has_only_versions;
}

static WgValue
select_notation (const WgValue *inputs, gpointer data)
{
  return inputs[is_padded_value (inputs[1]) ? 1 : 0];
}

void
wg_table_restore_versions (WgTable *table, const WgTableField *field)
{
  const char *text_name = wg_table_field_get_text_name (field);
  const WgDimension *numbers = wg_table_find_dimension (table, field->name);
  const WgDimension *texts = wg_table_find_dimension (table, text_name);
  g_autofree guint8 *notations =
      numbers != NULL && texts != NULL ? list_notations (table, numbers, texts) : NULL;

  if (notations != NULL && has_versions (field, numbers, notations))
    wg_table_derive_dimension (table, field->name, WG_NAMES (field->name, text_name), select_notation, NULL);
  if (texts != NULL)
    wg_table_remove_field (table, text_name);
}
