#include "model/data/formula.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/error.h"
#include "model/data/formula-private.h"
#include "model/data/value.h"

typedef struct
{
  WgFormula *formula;
  const char *cursor;
  int depth;
  WgSpan unknown_function;
  const WgFormulaFunction *miscalled_function; /* called with the wrong number of arguments */
} Parser;

static gboolean parse_sum (Parser *parser);
static gboolean parse_power (Parser *parser);

static char
peek_char (Parser *parser)
{
  while (g_ascii_isspace (*parser->cursor))
    parser->cursor++;
  return *parser->cursor;
}

static void
emit_step (Parser *parser, WgFormulaStep step)
{
  g_array_append_val (parser->formula->steps, step);
}

static void
emit_operand (Parser *parser, WgSpan text)
{
  const char *name = wg_intern_span (text);
  guint index = parser->formula->operands->len;

  if (!g_ptr_array_find (parser->formula->operands, name, &index))
    g_ptr_array_add (parser->formula->operands, (gpointer) name);
  emit_step (parser, (WgFormulaStep){ .is_operand = TRUE, .operand = index });
}

/* Reads the text between the square bracket at the cursor and the matching one. */
static gboolean
read_bracketed_text (Parser *parser, WgSpan *text)
{
  const char *start = parser->cursor + 1;
  const char *end = start;

  for (int depth = 1; (depth += (*end == '[') - (*end == ']')) > 0; end++)
    if (*end == '\0')
      return FALSE;
  *text = wg_span_trim (wg_span_from_range (start, end));
  parser->cursor = end + 1;
  return TRUE;
}

static gboolean
parse_bracketed_name (Parser *parser)
{
  WgSpan name;

  if (!read_bracketed_text (parser, &name))
    return FALSE;
  emit_operand (parser, name);
  return TRUE;
}

static gboolean
parse_optional_unit (Parser *parser)
{
  WgSpan unit;

  if (peek_char (parser) != '[')
    return TRUE;
  if (!read_bracketed_text (parser, &unit))
    return FALSE;
  parser->formula->unit = wg_intern_span (unit);
  return TRUE;
}

static gboolean
accept_char (Parser *parser, char expected)
{
  if (peek_char (parser) != expected)
    return FALSE;
  parser->cursor++;
  return TRUE;
}

static gboolean
parse_call (Parser *parser, WgSpan name)
{
  const WgFormulaFunction *function = wg_formula_find_function (name);
  guint n_arguments = 0;

  if (function == NULL)
    parser->unknown_function = name;
  if (function == NULL || ++parser->depth > WG_MAX_FORMULA_DEPTH)
    return FALSE;
  do
    {
      if (!parse_sum (parser))
        return FALSE;
      n_arguments++;
    }
  while (accept_char (parser, ','));
  if (!accept_char (parser, ')'))
    return FALSE;
  if (n_arguments != function->arity)
    {
      parser->miscalled_function = function;
      return FALSE;
    }
  parser->depth--;
  emit_step (parser, (WgFormulaStep){ function });
  return TRUE;
}

static gboolean
parse_identifier (Parser *parser)
{
  WgSpan identifier = { parser->cursor, 0 };

  for (; wg_is_formula_identifier_char (*parser->cursor); parser->cursor++)
    identifier.length++;
  if (identifier.length > 0 && accept_char (parser, '('))
    return parse_call (parser, identifier);
  emit_operand (parser, identifier);
  return identifier.length > 0;
}

static gboolean
parse_factor (Parser *parser)
{
  char first = peek_char (parser);
  const char *start = parser->cursor;

  if (first == '[')
    return parse_bracketed_name (parser);
  if (first == '(' || first == '-')
    {
      parser->cursor++;
      if (++parser->depth > WG_MAX_FORMULA_DEPTH
          || !(first == '(' ? parse_sum (parser) && peek_char (parser) == ')' : parse_power (parser)))
        return FALSE;
      parser->depth--;
      if (first == '(')
        parser->cursor++;
      else
        emit_step (parser, (WgFormulaStep){ wg_formula_find_operator ('-', 1) });
    }
  else if (g_ascii_isdigit (first) || first == '.')
    emit_step (parser, (WgFormulaStep){ .number = g_ascii_strtod (start, (char **) &parser->cursor) });
  else
    return parse_identifier (parser);
  return parser->cursor > start;
}

/* "^" and "**" are right-associative, and bind tighter than a minus sign before the base. */
static gboolean
parse_power (Parser *parser)
{
  if (!parse_factor (parser))
    return FALSE;
  if (peek_char (parser) != '^' && !g_str_has_prefix (parser->cursor, "**"))
    return TRUE;
  parser->cursor += *parser->cursor == '^' ? 1 : 2;
  if (++parser->depth > WG_MAX_FORMULA_DEPTH || !parse_power (parser))
    return FALSE;
  parser->depth--;
  emit_step (parser, (WgFormulaStep){ wg_formula_find_function (wg_span_from_text ("pow")) });
  return TRUE;
}

static gboolean
parse_operator_chain (Parser *parser, const char operators[2], gboolean (*parse_operand) (Parser *))
{
  if (!parse_operand (parser))
    return FALSE;
  while (peek_char (parser) == operators[0] || peek_char (parser) == operators[1])
    {
      char symbol = *parser->cursor++;

      if (!parse_operand (parser))
        return FALSE;
      emit_step (parser, (WgFormulaStep){ wg_formula_find_operator (symbol, 2) });
    }
  return TRUE;
}

static gboolean
parse_product (Parser *parser)
{
  return parse_operator_chain (parser, "*/", parse_power);
}

static gboolean
parse_sum (Parser *parser)
{
  return parse_operator_chain (parser, "+-", parse_product);
}

static void
set_syntax_error (const Parser *parser, const char *text, GError **error)
{
  const WgFormulaFunction *function = parser->miscalled_function;
  WgSpan unknown = parser->unknown_function;
  glong offset = g_utf8_strlen (text, (unknown.length > 0 ? unknown.text : parser->cursor) - text);
  g_autofree char *token =
      unknown.length > 0 ? g_strndup (unknown.text, unknown.length) : g_strdup (parser->cursor);

  if (unknown.length > 0)
    wg_set_error (error, WG_ERROR_USAGE, _ ("Unknown function “%1$s” at offset %2$ld"), token, offset);
  else if (function != NULL)
    wg_set_error (error, WG_ERROR_USAGE,
                  ngettext ("Function “%1$s” takes %2$u argument", "Function “%1$s” takes %2$u arguments",
                            function->arity),
                  function->name, function->arity);
  else if (parser->depth > WG_MAX_FORMULA_DEPTH)
    wg_set_error (error, WG_ERROR_USAGE, _ ("Nesting depth exceeds %1$d at offset %2$ld"),
                  WG_MAX_FORMULA_DEPTH, offset);
  else if (token[0] == '\0')
    wg_set_error (error, WG_ERROR_USAGE, _ ("Unexpected end of formula “%s”"), text);
  else
    wg_set_error (error, WG_ERROR_USAGE, _ ("Unexpected “%1$s” at offset %2$ld"), token, offset);
}

WgFormula *
wg_formula_new (void)
{
  WgFormula *formula = g_new0 (WgFormula, 1);

  formula->operands = g_ptr_array_new ();
  formula->steps = g_array_new (FALSE, FALSE, sizeof (WgFormulaStep));
  return formula;
}

WgFormula *
wg_formula_parse (const char *text, GError **error)
{
  g_autoptr (WgFormula) formula = wg_formula_new ();
  Parser parser = { formula, text };

  if (parse_sum (&parser) && parse_optional_unit (&parser) && peek_char (&parser) == '\0')
    return g_steal_pointer (&formula);
  set_syntax_error (&parser, text, error);
  return NULL;
}

void
wg_formula_free (WgFormula *formula)
{
  g_ptr_array_unref (formula->operands);
  g_array_unref (formula->steps);
  g_free (formula);
}

static void
evaluate_block (const WgFormula *formula, const double *const *operands, gsize first, gsize count,
                double *values)
{
  WgFormulaBlock stack[WG_FORMULA_STACK_SIZE];
  guint stack_depth = 0;

  for (guint s = 0; s < formula->steps->len; s++)
    {
      const WgFormulaStep *step = wg_formula_get_step (formula, s);

      if (step->function != NULL && stack_depth >= step->function->arity)
        {
          stack_depth -= step->function->arity - 1;
          step->function->evaluate (&stack[stack_depth - 1], count);
        }
      else if (step->is_operand)
        memcpy (stack[stack_depth++], operands[step->operand] + first, count * sizeof (double));
      else
        {
          for (gsize i = 0; i < count; i++)
            stack[stack_depth][i] = step->number;
          stack_depth++;
        }
    }
  for (gsize i = 0; i < count; i++)
    values[i] = stack_depth > 0 && isfinite (stack[0][i]) ? stack[0][i] : NAN;
}

void
wg_formula_evaluate_all (const WgFormula *formula, const double *const *operands, gsize n_rows,
                         double *values)
{
  for (gsize first = 0; first < n_rows; first += WG_FORMULA_BLOCK_SIZE)
    evaluate_block (formula, operands, first, MIN (WG_FORMULA_BLOCK_SIZE, n_rows - first), values + first);
}

double
wg_formula_evaluate (const WgFormula *formula, const double *const *operands, gsize row)
{
  double value;

  evaluate_block (formula, operands, row, 1, &value);
  return value;
}
